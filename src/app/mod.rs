//! The window: Bevy for the table, egui for the panels.

mod armies;
mod art;
mod board;
mod campaign;
mod charts;
mod coach;
#[cfg(not(target_family = "wasm"))]
mod crash;
mod cue;
mod dogfight;
mod editor;
mod ending;
mod export;
#[cfg(not(target_family = "wasm"))]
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
mod mission;
mod notices;
mod opening;
mod play;
mod preferences;
#[cfg(not(target_family = "wasm"))]
mod preflight;
mod records;
mod reference;
mod screen;
mod sharing;
mod shortcuts;
#[cfg(any(
    feature = "sound",
    windows,
    target_os = "macos",
    target_family = "wasm"
))]
mod sound;
mod squads;
#[cfg(feature = "bench")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
pub mod stopwatch;
mod theme;
mod topic;
mod touch;
#[cfg(target_family = "wasm")]
mod web;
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

const IS_IN_A_BROWSER: bool = cfg!(target_family = "wasm");
const HAS_SOUND: bool =
    cfg!(any(feature = "sound", windows, target_os = "macos")) || IS_IN_A_BROWSER;
/// How often an idle window wakes, to notice a changed file. Nothing else changes a browser's.
const HEARTBEAT: Duration = Duration::from_secs(if IS_IN_A_BROWSER { 24 * 3600 } else { 4 });

/// Opens the window, and returns when it closes.
#[cfg(not(target_family = "wasm"))]
pub fn open(launch: Launch) -> Result<(), String> {
    preflight::check()?;
    crash::install(crate::files::Home::find().saves());
    let mut app = window();
    app.add_plugins(screens);
    app.world_mut().write_message(launch);
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err("the window closed after an error".into()),
    }
}

/// Bevy and egui, drawing only when something asks for it.
fn window() -> App {
    let window = match IS_IN_A_BROWSER {
        // The page sizes the canvas, and decides which keys the browser keeps.
        true => Window {
            canvas: Some("canvas".into()),
            fit_canvas_to_parent: true,
            prevent_default_event_handling: false,
            resize_constraints: WindowResizeConstraints {
                min_width: 1.0,
                min_height: 1.0,
                ..default()
            },
            ..default()
        },
        false => Window {
            title: "Empty Chair".into(),
            resolution: WindowResolution::new(1280, 720),
            resize_constraints: WindowResizeConstraints {
                min_width: 800.0,
                min_height: 480.0,
                ..default()
            },
            ..default()
        },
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
        });
    // It would show each frame one frame late, and the last one never.
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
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
        .add_plugins((
            ending::plugin,
            lab::plugin,
            records::plugin,
            campaign::plugin,
        ))
        .add_plugins((menu::plugin, horde::plugin, editor::plugin))
        .add_plugins((reference::plugin, shortcuts::plugin))
        .add_plugins((dogfight::plugin, squads::plugin, armies::plugin))
        .add_plugins((opening::plugin, sharing::plugin, touch::plugin))
        .add_systems(Update, install_theme);
    #[cfg(any(
        feature = "sound",
        windows,
        target_os = "macos",
        target_family = "wasm"
    ))]
    app.add_plugins(sound::plugin);
}

/// Fonts take effect in the pass after they are set, so this runs before the first.
fn install_theme(mut context: Single<&mut EguiContext, Added<EguiContext>>) {
    theme::install(context.get_mut());
    #[cfg(not(target_family = "wasm"))]
    {
        crash::note_start();
        (context.get_mut()).add_plugin(fallback_fonts::FallbackFonts::default());
    }
}
