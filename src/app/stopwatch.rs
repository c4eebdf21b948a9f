//! The scenes that the window's benchmarks time. Each runs in a process of its own, since a
//! process can open a window only once, and prints its figures on one line.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::{PresentMode, PrimaryWindow, RequestRedraw};
use bevy_egui::{EguiContexts, EguiInput, EguiPrimaryContextPass, egui};

use super::play::{self, Session};
use super::screen::Screen;
use crate::horde::Game;

const WARM_UP: usize = 40;
const FRAMES: usize = 200;
const DISCS: u16 = 500;
/// Long enough for the first pictures to be painted.
const SETTLING: Duration = Duration::from_secs(5);
const IDLE_SPELL: Duration = Duration::from_secs(15);

/// The yardstick: moving discs and one side panel. Prints the mean and the longest frame.
pub fn bare() {
    let mut app = super::window();
    app.add_systems(Startup, (resize, lay_discs))
        .add_systems(Update, turn_discs)
        .add_systems(EguiPrimaryContextPass, side_panel)
        .add_systems(Last, time_frames)
        .run();
}

/// A game that the computer plays on from here. Prints as `bare` does, and then the peak memory.
pub fn battle(game: Game) {
    playing(game)
        .add_systems(Update, open_panels.run_if(in_state(Screen::Horde)))
        .add_systems(Last, time_frames.run_if(in_state(Screen::Horde)))
        .run();
}

/// Presses the panels' keys, halfway through the warm-up.
fn open_panels(mut input: Single<&mut EguiInput>, mut frames: Local<usize>) {
    *frames += 1;
    if *frames == WARM_UP / 2 {
        let keys = [egui::Key::OpenBracket, egui::Key::CloseBracket];
        input
            .events
            .extend(keys.into_iter().flat_map(super::widgets::keystroke));
    }
}

/// A game that waits for its player. Prints the share of a core that it uses.
pub fn idle(game: Game) {
    std::thread::spawn(|| {
        std::thread::sleep(SETTLING);
        let before = processor_seconds();
        std::thread::sleep(IDLE_SPELL);
        println!(
            "{}",
            (processor_seconds() - before) / IDLE_SPELL.as_secs_f64()
        );
        std::process::exit(0);
    });
    playing(game).run();
}

/// Prints the seconds from `started` until the menu has been drawn.
pub fn menu(started: Instant) {
    let stop = move |mut frames: Local<u8>, mut redraw: MessageWriter<RequestRedraw>| {
        redraw.write(RequestRedraw);
        *frames += 1;
        // egui lays out in its first frame and draws in its second.
        if *frames == 3 {
            println!("{}", started.elapsed().as_secs_f64());
            std::process::exit(0);
        }
    };
    if super::preflight::check().is_ok() {
        super::window()
            .add_plugins(super::screens)
            .add_systems(First, stop)
            .run();
    }
}

fn playing(game: Game) -> App {
    let mut app = super::window();
    let begin =
        move |mut commands: Commands| play::begin(&mut commands, Session::new(game.clone()));
    app.add_plugins(super::screens)
        .add_systems(Startup, (resize, begin));
    app
}

fn resize(mut window: Single<&mut Window, With<PrimaryWindow>>) {
    window.resolution.set(1280.0, 800.0);
    window.present_mode = PresentMode::AutoNoVsync;
}

fn time_frames(mut ends: Local<Vec<Instant>>, mut redraw: MessageWriter<RequestRedraw>) {
    redraw.write(RequestRedraw);
    ends.push(Instant::now());
    if ends.len() > WARM_UP + FRAMES {
        let frames = ends[WARM_UP..]
            .windows(2)
            .map(|pair| (pair[1] - pair[0]).as_secs_f64());
        let (sum, longest) = frames.fold((0.0, 0.0), |(sum, longest), frame| {
            (sum + frame, frame.max(longest))
        });
        println!("{} {longest} {}", sum / FRAMES as f64, peak_megabytes());
        std::process::exit(0);
    }
}

#[derive(Component)]
struct Disc(f32);

fn lay_discs(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    commands.spawn((Camera2d, Msaa::Off));
    let (mesh, material) = (meshes.add(Circle::new(8.0)), materials.add(Color::WHITE));
    for number in 0..DISCS {
        commands.spawn((
            Disc(f32::from(number)),
            Mesh2d(mesh.clone()),
            MeshMaterial2d(material.clone()),
        ));
    }
}

fn turn_discs(time: Res<Time>, mut discs: Query<(&Disc, &mut Transform)>) {
    for (Disc(number), mut transform) in &mut discs {
        transform.translation =
            (Vec2::from_angle(number + time.elapsed_secs()) * number * 0.75).extend(0.0);
    }
}

fn side_panel(mut contexts: EguiContexts) -> Result {
    let mut ui = super::screen::root(&mut contexts)?;
    egui::Panel::left("side")
        .exact_size(300.0)
        .show(&mut ui, |ui| {
            ui.heading("A bare frame");
            let wave = egui_plot::PlotPoints::from_explicit_callback(f64::sin, 0.0..=9.0, 100);
            egui_plot::Plot::new("plot")
                .height(200.0)
                .show(ui, |plot| plot.line(egui_plot::Line::new("wave", wave)));
        });
    Ok(())
}

/// A number among the words of a file in Linux's `/proc`. Elsewhere it is not a number.
fn process_figure(file: &str, after: &str, word: usize) -> f64 {
    let text = std::fs::read_to_string(format!("/proc/self/{file}")).unwrap_or_default();
    let words = text
        .rsplit_once(after)
        .map(|(_, rest)| rest.split_whitespace());
    words
        .and_then(|mut words| words.nth(word)?.parse().ok())
        .unwrap_or(f64::NAN)
}

fn peak_megabytes() -> f64 {
    process_figure("status", "VmHWM:", 0) / 1024.0
}

fn processor_seconds() -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    (process_figure("stat", ")", 11) + process_figure("stat", ")", 12)) / TICKS_A_SECOND
}
