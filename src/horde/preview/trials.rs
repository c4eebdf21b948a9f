//! An order played out many times by the rules themselves, where no sum gives its odds.

use crate::horde::game::Tally;
use crate::horde::{Events, Game, Seat, marines};
use crate::table::Dice;

pub const VOLLEY_TRIALS: u32 = 1000;
/// The least chance that is told from 0 or 1.
const SLIVER: f64 = 1e-9;

/// A chance that is known to be neither 0 nor 1, however the trials or the rounding fell.
pub fn uncertain(chance: f64) -> f64 {
    chance.clamp(SLIVER, 1.0 - SLIVER)
}

impl Game {
    /// Copies of the game, each with dice that owe nothing to its own.
    pub(super) fn trials(&self, count: u32) -> impl Iterator<Item = Self> + use<> {
        let lean = Self {
            tally: Tally::default(),
            reserves: Default::default(),
            march: Default::default(),
            moving: None,
            ..self.clone()
        };
        (0..count).map(move |number| Self {
            dice: Dice::stream(0, "trial", number.into()),
            ..lean.clone()
        })
    }

    /// Works through the agenda. What the player would be asked, the tactician answers.
    pub(super) fn play_out(&mut self) {
        loop {
            self.work(&mut Events::muted());
            let Some(question) = self.question.take() else {
                return;
            };
            self.answer = Some(marines::answer(self, Seat::Tactician, &question));
        }
    }
}
