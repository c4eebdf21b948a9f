//! A Bevy `App` without a window, in which tests and benchmarks run the turn's systems.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::{Played, Session, turn};
use crate::app::board::{AnimationTime, Scenery, motion, viewport};
use crate::app::cue::Cue;
use crate::app::notices::Notices;
use crate::app::preferences::Preferences;

pub(super) const FRAME: f32 = 0.1;
/// Only there to turn a hang into a failure.
pub(super) const MOST_FRAMES: usize = 100_000;

/// An app with the game's pieces on its table, and no step taken.
pub fn app<G: Played>(game: G, turn_plugin: fn(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        motion::plugin,
        viewport::plugin,
        turn_plugin,
    ))
    .add_message::<Cue>()
    .add_message::<RequestRedraw>()
    .init_resource::<Assets<Image>>()
    .init_resource::<Notices>()
    .init_resource::<Preferences>()
    .init_resource::<Scenery>()
    .insert_resource(AnimationTime { seconds: FRAME })
    .insert_resource(Session::new(game));
    app.world_mut().run_schedule(turn::Turn);
    app
}

pub fn session<G: Played>(app: &App) -> &Session<G> {
    app.world().resource()
}

/// Runs the whole `Turn` schedule, frame by frame.
pub fn run_until<G: Played>(app: &mut App, done: impl Fn(&Session<G>) -> bool) {
    for _ in 0..MOST_FRAMES {
        turn::run_turn::<G>(app.world_mut());
        app.update();
        if done(session(app)) {
            return;
        }
    }
    panic!("the game is stuck");
}
