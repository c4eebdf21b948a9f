//! The window: Bevy for the table, egui for the panels.

mod art;
mod board;
mod charts;
mod crash;
mod cue;
mod dogfight;
mod editor;
mod ending;
mod export;
mod fallback_fonts;
#[allow(clippy::disallowed_types)]
mod file_dialog;
mod horde;
mod idle;
mod impact;
mod inspect;
mod lab;
mod launch;
mod memo;
mod menu;
mod notices;
mod play;
mod preferences;
mod preflight;
mod records;
mod reference;
mod screen;
mod shortcuts;
#[cfg(feature = "sound")]
mod sound;
mod squads;
#[cfg(feature = "bench")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
pub mod stopwatch;
mod theme;
mod topic;
mod widgets;

use std::time::Duration;

use bevy::asset::AssetEventSystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{WindowResizeConstraints, WindowResolution};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContext, EguiPlugin, EguiPostUpdateSet};

#[cfg(feature = "bench")]
pub use horde::time_the_swarm;
pub use launch::Launch;

use screen::Screen;

/// How often an idle window wakes, to let a toast go or notice a changed file.
const HEARTBEAT: Duration = Duration::from_secs(4);

/// Opens the window, and returns when it closes.
pub fn open(launch: Launch) -> Result<(), String> {
    preflight::check()?;
    crash::install(crate::files::Home::find().saves());
    let mut app = window();
    app.add_plugins(screens);
    #[cfg(feature = "sound")]
    app.add_plugins(sound::plugin);
    app.world_mut().write_message(launch);
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err("the window closed after an error".into()),
    }
}

/// Bevy and egui, drawing only when something asks for it.
fn window() -> App {
    let window = Window {
        title: "Empty Chair".into(),
        resolution: WindowResolution::new(1280, 720),
        resize_constraints: WindowResizeConstraints {
            min_width: 800.0,
            min_height: 480.0,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        // A pipeline that finishes in the background would not wake the window.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            ..default()
        })
        // It would show each frame one frame late, and the last one never.
        .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
    let on_demand = UpdateMode::reactive_low_power(HEARTBEAT);
    let mut app = App::new();
    app.add_plugins((plugins, EguiPlugin::default()))
        // Otherwise new glyphs reach the renderer a frame late, and that frame may never come.
        .configure_sets(
            PostUpdate,
            EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
        )
        .insert_resource(WinitSettings {
            focused_mode: on_demand,
            unfocused_mode: on_demand,
        });
    app
}

fn screens(app: &mut App) {
    app.init_state::<Screen>()
        .add_message::<cue::Cue>()
        .add_plugins((
            screen::plugin,
            notices::plugin,
            preferences::plugin,
            inspect::plugin,
        ))
        .add_plugins((launch::plugin, idle::plugin, board::plugin, play::plugin))
        .add_plugins((ending::plugin, lab::plugin, records::plugin))
        .add_plugins((menu::plugin, horde::plugin, editor::plugin))
        .add_plugins((reference::plugin, shortcuts::plugin))
        .add_plugins((dogfight::plugin, squads::plugin))
        .add_systems(Update, install_theme);
}

/// Fonts take effect in the pass after they are set, so this runs before the first.
fn install_theme(mut context: Single<&mut EguiContext, Added<EguiContext>>) {
    crash::note_start();
    theme::install(context.get_mut());
    context
        .get_mut()
        .add_plugin(fallback_fonts::FallbackFonts::default());
}
