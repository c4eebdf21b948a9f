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
    /// The cunning swarm's plan for the turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errands: Vec<Errand>,
}

/// What one unit is sent to do. Its ids are looked for, and never taken on trust.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Errand {
    pub unit: UnitId,
    pub squad: UnitId,
    pub duty: Duty,
    /// How much of the squad it is counted on to kill.
    pub percent: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duty {
    Kill,
    TieUp,
    Shoot,
    /// It keeps out of sight until the swarm is stronger.
    Mass,
    /// It keeps out of sight until this unit has come up.
    Await(UnitId),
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
