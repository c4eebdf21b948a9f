//! Short games for the tests of saves and of damaged files.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Level, Playable, Save, levels};
use crate::dogfight::{BySide, PilotLevel};
use crate::table::{Events, History};
use crate::{dogfight, horde};

/// The same cases on every run. `PROPTEST_CASES` asks for more of them.
pub fn seeded(cases: u32) -> ProptestConfig {
    let asked = std::env::var("PROPTEST_CASES")
        .ok()
        .and_then(|asked| asked.parse().ok());
    ProptestConfig {
        cases: asked.unwrap_or(cases),
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

/// A new game that the computer plays, for three rounds at most.
pub fn horde(level: &str, seed: u64) -> Save {
    let Ok(Level::Horde(level)) = Level::load(level) else {
        panic!("{level} is no horde")
    };
    let setup = horde::Setup {
        seed,
        defender: [horde::Seat::Hold, horde::Seat::Tactician][seed as usize % 2],
        max_rounds: Some(3),
        ..Default::default()
    };
    History::new(horde::Game::new(level, setup)).into()
}

/// A new game that the computer plays.
pub fn dogfight(level: &str, seed: u64) -> Save {
    let Ok(Level::Dogfight(level)) = Level::load(level) else {
        panic!("{level} is no dogfight")
    };
    let pilot = [PilotLevel::Chart, PilotLevel::Veteran][seed as usize % 2];
    let setup = dogfight::Setup {
        seed,
        seats: BySide::from_fn(|_| dogfight::Seat::Computer(pilot)),
        ..Default::default()
    };
    History::new(dogfight::Game::new(level, setup)).into()
}

/// A new game of any built-in level.
pub fn games() -> impl Strategy<Value = Save> {
    (0..levels::built_in().len(), 0..1000_u64).prop_map(|(index, seed)| {
        match &levels::built_in()[index] {
            Level::Horde(level) => horde(&level.id, seed),
            Level::Dogfight(level) => dogfight(&level.id, seed),
        }
    })
}

/// What the window would do with a game: log it, save it and tell its story.
pub fn play<G: Playable>(mut history: History<G>, steps: usize) -> Save {
    let mut events = Events::recording();
    for _ in 0..steps {
        let Some(command) = history.game().automatic() else {
            break;
        };
        if let Err(refusal) = history.step(command, &mut events) {
            panic!("the computer's own command was refused: {refusal}");
        }
        events
            .take()
            .iter()
            .for_each(|event| history.game().log_event(event, &mut Vec::new()));
    }
    history.game().story();
    history.into()
}

pub fn play_on(save: Save, steps: usize) -> Save {
    match save {
        Save::Horde(history) => play(*history, steps),
        Save::Dogfight(history) => play(*history, steps),
    }
}

impl std::fmt::Debug for Save {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.summary().fmt(out)
    }
}
