//! The attacker's notes on a phase. They are kept in the game so that a save, a rewind and a
//! replay all go on alike, but no rule reads them.

use serde::{Deserialize, Serialize};

use crate::horde::ids::UnitId;
use crate::table::Vector;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct March {
    /// In the order that they act.
    pub units: Vec<UnitId>,
    /// The ways that idle units keep out of.
    pub lanes: Vec<Lane>,
}

/// The way of a unit that can hurt its target in a fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    pub unit: UnitId,
    pub route: Vec<Vector>,
    pub half_width: f32,
    /// An idle unit leaves it no way round.
    pub is_barred: bool,
}
