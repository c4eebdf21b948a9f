//! A move that can still be adjusted.

use serde::{Deserialize, Serialize};

use super::{Battle, MoveKind, Waiting};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::terrain::Spot;

/// The defending unit whose move is not final yet.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Moving {
    pub unit: UnitId,
    pub kind: MoveKind,
    /// The allowance of a free move, which the game waits for.
    pub free: Option<u8>,
    /// Where each model began, and its facing there.
    pub origins: Vec<(ModelId, Spot, f32)>,
    /// The unit began out of coherency, and has done what it could to mend that.
    pub excused: bool,
}

impl Battle {
    pub fn free_move(&self) -> Option<Waiting<'_>> {
        let &Moving {
            unit, kind, free, ..
        } = self.moving.as_ref()?;
        Some(Waiting::FreeMove {
            unit,
            kind,
            allowance: free?.into(),
        })
    }

    /// The unit whose move can still be adjusted or taken back.
    pub fn unit_being_moved(&self) -> Option<UnitId> {
        self.moving.as_ref().map(|moving| moving.unit)
    }

    pub fn is_being_moved(&self, unit: UnitId) -> bool {
        self.unit_being_moved() == Some(unit)
    }

    /// Where a model's move is measured from.
    pub fn origin(&self, model: ModelId) -> Spot {
        let mut origins = self.moving.iter().flat_map(|moving| &moving.origins);
        origins
            .find(|origin| origin.0 == model)
            .map_or(self[model].spot, |origin| origin.1)
    }

    /// Whether any model of the unit being moved has left its place.
    pub fn has_begun_move(&self) -> bool {
        let mut origins = self.moving.iter().flat_map(|moving| &moving.origins);
        origins.any(|origin| self[origin.0].spot != origin.1)
    }
}

/// A model's move through one piece of dangerous terrain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Risk {
    pub model: ModelId,
    pub piece: usize,
    pub is_tested: bool,
}
