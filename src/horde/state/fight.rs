//! Units that are locked together.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Battle;
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::table::is_default;

pub type Units = SmallVec<[UnitId; 8]>;

/// Units locked together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fight {
    pub units: Units,
    /// The defenders' duellist and the swarm's.
    pub duel: Option<[ModelId; 2]>,
    /// It has been resolved in this phase.
    pub fought: bool,
    /// While it is resolved: each model with the Initiative that it strikes at.
    pub order: Vec<(ModelId, u8)>,
    /// Wounds caused, by `side as usize`.
    pub score: [u16; 2],
    /// Re-rolls that onlookers give each side's duellist.
    pub support: [u8; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub parley: Parley,
}

/// How far the challenges of a fight have come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Parley {
    /// Each side has had its chance to issue one.
    pub is_past: [bool; 2],
    /// One that waits for its answer.
    pub challenger: Option<ModelId>,
    /// The character who refused.
    pub shamed: Option<ModelId>,
}

impl Fight {
    pub fn is_duelling(&self, model: ModelId) -> bool {
        self.duel.is_some_and(|pair| pair.contains(&model))
    }

    pub fn score_for(&mut self, side: Side, wounds: u8) {
        let score = &mut self.score[side as usize];
        *score = score.saturating_add(wounds.into());
    }
}

impl Battle {
    /// A duellist's opponent. It stays so until the phase ends, even if it has died.
    pub fn rival(&self, model: ModelId) -> Option<ModelId> {
        let pair = self.fight.duel.filter(|pair| pair.contains(&model))?;
        Some(pair[usize::from(pair[0] == model)])
    }

    /// The fights on the board.
    pub fn fights(&self) -> impl Iterator<Item = &Fight> {
        self.fights
            .iter()
            .chain([&self.fight])
            .filter(|fight| !fight.units.is_empty())
    }

    pub fn next_fight(&self) -> Option<usize> {
        self.fights.iter().position(|fight| !fight.fought)
    }

    /// Duellists count as touching, even where there was no room to meet.
    pub fn in_contact(&self, model: ModelId, other: ModelId) -> bool {
        self.base(&self[model]).touches(&self.base(&self[other]))
            || self.rival(model) == Some(other)
    }
}
