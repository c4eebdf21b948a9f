//! The expert's notes on a turn. Like the attacker's order of march they are kept in the game, so
//! that a save, a rewind and a replay all go on alike, and no rule reads them.

use serde::{Deserialize, Serialize};

use crate::horde::ids::UnitId;
use crate::horde::terrain::Spot;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TurnPlan {
    /// It holds for the defender's turn of this round, and for the answers that follow.
    pub round: u32,
    pub idea: Idea,
}

/// Where a plan parts from the expert's judgement of each unit by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Idea {
    #[default]
    None,
    /// Everyone plays as the tactician would.
    ByTheBook,
    /// Nobody moves, and all fire.
    StandFast,
    /// In a mission: everyone makes for the objective, and runs.
    Rush,
    /// In a mission: everyone picks a way on with care, and nobody runs who has a shot.
    Press,
    /// This unit goes first, and the rest arrange themselves round it.
    Go {
        unit: UnitId,
        to: Spot,
    },
    Stay(UnitId),
    /// Whoever can hurt this enemy fires at it.
    Focus(UnitId),
    Charge {
        unit: UnitId,
        target: UnitId,
    },
}

impl Idea {
    /// The units that it names.
    pub fn units(self) -> [Option<UnitId>; 2] {
        match self {
            Self::None | Self::ByTheBook | Self::StandFast | Self::Rush | Self::Press => [None; 2],
            Self::Go { unit, .. } | Self::Stay(unit) | Self::Focus(unit) => [Some(unit), None],
            Self::Charge { unit, target } => [Some(unit), Some(target)],
        }
    }
}
