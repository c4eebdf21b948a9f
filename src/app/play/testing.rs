//! Games, and a Bevy `App` without a window, for testing the session and the turn's systems.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::{Mission, Session, turn};
use crate::app::board::{AnimationTime, Scenery, Viewport, motion};
use crate::app::cue::Cue;
use crate::app::notices::Notices;
use crate::app::preferences::Preferences;
use crate::files::Level;
use crate::table::Events;
use crate::{dogfight, horde};

const FRAME: f32 = 0.1;
/// Only there to turn a hang into a failure.
const MOST_FRAMES: usize = 100_000;

pub fn last_stand(defender: horde::Seat, start_round: u32) -> horde::Game {
    let Ok(Level::Horde(level)) = Level::load("last-stand") else {
        panic!("Last Stand is built in");
    };
    let setup = horde::Setup {
        seed: 3,
        defender,
        start_round,
        ..default()
    };
    horde::Game::new(level, setup)
}

pub fn training_sim(pilots: dogfight::PilotLevel) -> dogfight::Game {
    let Ok(Level::Dogfight(level)) = Level::load("training-sim") else {
        panic!("the training sim is built in");
    };
    let seats = dogfight::BySide::from_fn(|_| dogfight::Seat::Computer(pilots));
    dogfight::Game::new(
        level,
        dogfight::Setup {
            seed: 3,
            seats,
            ..default()
        },
    )
}

/// Lets the computer play on, and stops just before a step of this kind tells a wanted event.
pub fn before_step<G: Mission>(
    mut game: G,
    stage: G::Stage,
    wanted: impl Fn(&G::Event) -> bool,
) -> (G, Vec<G::Event>) {
    loop {
        let command = game
            .automatic()
            .expect("the game ended without such a step");
        let (before, mut events) = (game.clone(), Events::recording());
        game.apply(&command, &mut events).unwrap();
        let events = events.take();
        if before.stage(&command) == stage && events.iter().any(&wanted) {
            return (before, events);
        }
    }
}

/// An app with the game's pieces on its table, and no step taken.
pub fn app<G: Mission>(game: G, turn_plugin: fn(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), motion::plugin, turn_plugin))
        .add_message::<Cue>()
        .add_message::<RequestRedraw>()
        .init_resource::<Assets<Image>>()
        .init_resource::<Notices>()
        .init_resource::<Preferences>()
        .init_resource::<Scenery>()
        .init_resource::<Viewport>()
        .insert_resource(AnimationTime { seconds: FRAME })
        .insert_resource(Session::new(game));
    app.world_mut().run_schedule(turn::Turn);
    app
}

pub fn session<G: Mission>(app: &App) -> &Session<G> {
    app.world().resource()
}

/// Runs one system alone until it has shown its part of one step. The events that it leaves are
/// dropped and nothing settles the table, so whatever became of the entities is its doing.
pub fn run_alone<G: Mission, M>(
    app: &mut App,
    system: impl IntoSystem<(), (), M> + Copy + 'static,
) {
    for _ in 0..MOST_FRAMES {
        let before = session::<G>(app).progress;
        app.world_mut().run_system_cached(system).unwrap();
        app.update();
        let mut session = app.world_mut().resource_mut::<Session<G>>();
        if session.progress == before {
            session.next_event(|_, _| true);
        }
        session.pass_time(FRAME);
        if session.is_still() {
            return app.update();
        }
    }
    panic!("the step never ended");
}

/// Runs the whole `Turn` schedule, frame by frame.
pub fn run_until<G: Mission>(app: &mut App, done: impl Fn(&Session<G>) -> bool) {
    for _ in 0..MOST_FRAMES {
        turn::run_turn::<G>(app.world_mut());
        app.update();
        if done(session(app)) {
            return;
        }
    }
    panic!("the game is stuck");
}
