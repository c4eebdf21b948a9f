//! The attacker's units that have been rolled and have yet to come.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::WavePick;
use crate::horde::army::ProfileId;
use crate::horde::level::{Level, Muster};
use crate::horde::terrain::Edge;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reserves {
    /// The last round whose wave was called.
    pub called: u32,
    /// Those still to arrive in this turn.
    pub due: VecDeque<Reserve>,
    /// Those that found no room, and come before the next wave.
    pub waiting: Vec<Reserve>,
    /// How many of those have found none since a unit last arrived. Their like wait untried.
    pub stuck: usize,
    /// The units of this wave that found an edge full. It is not tried again for their like.
    pub turned_away: Vec<Reserve>,
    /// The arriving unit's roll for difficult terrain.
    pub roll: Option<EntryRoll>,
    /// The next wave, where a mission shows it early.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub foretold: Vec<Reserve>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntryRoll {
    pub models: usize,
    pub inches: u8,
}

/// A unit that has been rolled and has not come to the board yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reserve {
    pub pick: WavePick,
    /// Which of its cell's units it is.
    pub place: usize,
    pub edge: Edge,
    /// How many of its models have gone on ahead, through a way too narrow for them all.
    pub ahead: usize,
}

impl Reserve {
    /// The models that have yet to come. There are none only in a damaged save.
    pub fn models(self, level: &Level) -> &[ProfileId] {
        let whole = cell(level, self.pick).and_then(|cell| cell.get(self.place));
        whole
            .and_then(|whole| whole.models.get(self.ahead..))
            .unwrap_or_default()
    }

    pub fn is_like(self, other: Self, level: &Level) -> bool {
        self.edge == other.edge && self.models(level) == other.models(level)
    }

    /// Its models with their unit's name, if there are any.
    pub fn muster(self, level: &Level) -> Option<Muster> {
        let (whole, left) = (cell(level, self.pick)?.get(self.place)?, self.models(level));
        (!left.is_empty()).then(|| Muster {
            name: whole.name.clone(),
            models: left.to_vec(),
        })
    }
}

pub fn cell(level: &Level, pick: WavePick) -> Option<&Vec<Muster>> {
    let rows = level.waves.get(usize::from(pick.worth).checked_sub(1)?)?;
    rows.get(usize::from(pick.row).checked_sub(1)?)
}
