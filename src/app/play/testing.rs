//! Games for testing the session and the turn's systems.

use bevy::prelude::*;

use super::headless::{FRAME, MOST_FRAMES};
pub use super::headless::{app, run_until, session};
use super::{Played, Session};
use crate::files::Level;
use crate::table::Events;
use crate::{dogfight, horde};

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
pub fn before_step<G: Played>(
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

/// Runs one system alone until it has shown its part of one step. The events that it leaves are
/// dropped and nothing settles the table, so whatever became of the entities is its doing.
pub fn run_alone<G: Played, M>(app: &mut App, system: impl IntoSystem<(), (), M> + Copy + 'static) {
    for _ in 0..MOST_FRAMES {
        let before = session::<G>(app).progress;
        app.world_mut().run_system_cached(system).unwrap();
        app.update();
        let mut session = app.world_mut().resource_mut::<Session<G>>();
        if session.progress == before && !session.end_gathering() {
            session.next_event(|_, _| true);
        }
        session.pass_time(FRAME);
        if session.is_still() {
            return app.update();
        }
    }
    panic!("the step never ended");
}
