//! A battle together with what no player may see.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Answer, Battle, Setup};
use crate::horde::level::Level;
use crate::table::Dice;

/// An AI is given only the [`Battle`], so it can neither read the dice nor copy them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    pub(in crate::horde) battle: Battle,
    /// Its seed decides the waves to come.
    pub(in crate::horde) setup: Setup,
    pub(in crate::horde) dice: Dice,
    /// Held only between being given and being read by the task that asked.
    #[serde(skip)]
    pub(in crate::horde) answer: Option<Answer>,
}

impl Game {
    pub(in crate::horde) fn empty(level: Arc<Level>, setup: Setup) -> Self {
        let dice = Dice::stream(setup.seed, "battle", 0);
        let battle = Battle::empty(level, &setup);
        Self {
            setup,
            ..Self::imagined(battle, dice)
        }
    }

    /// A game to look ahead in, with dice that owe nothing to the real ones.
    pub(in crate::horde) fn imagined(battle: Battle, dice: Dice) -> Self {
        let setup = Setup {
            options: battle.options,
            ..Setup::default()
        };
        Self {
            battle,
            setup,
            dice,
            answer: None,
        }
    }

    /// Gives a game that has just been read its level.
    pub fn with_level(mut self, level: Arc<Level>) -> Self {
        self.battle.level = level;
        self
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }
}

impl Deref for Game {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.battle
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Battle {
        &mut self.battle
    }
}
