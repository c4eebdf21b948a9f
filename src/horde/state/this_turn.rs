//! What a unit has done, or been given, in this player turn.

use serde::{Deserialize, Serialize};

use crate::horde::army::RuleSet;
use crate::horde::ids::UnitId;
use crate::table::is_default;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ThisTurn {
    pub arrival: Option<Arrival>,
    pub instinct: Option<Instinct>,
    pub terrain_roll: Option<u8>,
    pub movement: Movement,
    pub shooting: Shooting,
    pub charge: Charge,
    pub footing: Footing,
    /// Rules from a Swarm Leader or an officer.
    pub granted: RuleSet,
    pub used: Used,
    pub shocks: Shocks,
    /// Its commander has nothing more for it in this phase.
    pub passed: bool,
}

impl ThisTurn {
    pub fn has_moved(&self) -> bool {
        matches!(self.movement, Movement::Moved | Movement::Straggled)
    }

    pub fn has_regrouped(&self) -> bool {
        self.movement == Movement::Regrouped
    }

    pub fn run_roll(&self) -> Option<u8> {
        match self.shooting {
            Shooting::Running(roll) | Shooting::Ran(roll) => Some(roll),
            Shooting::Ready | Shooting::Fired { .. } => None,
        }
    }

    pub fn has_run(&self) -> bool {
        matches!(self.shooting, Shooting::Ran(_))
    }

    pub fn shot_at(&self) -> Option<UnitId> {
        match self.shooting {
            Shooting::Fired { target, .. } => Some(target),
            _ => None,
        }
    }

    /// The unit that its charge reached.
    pub fn charged(&self) -> Option<UnitId> {
        match self.charge {
            Charge::Reached { target, .. } => Some(target),
            Charge::Undeclared | Charge::Declared => None,
        }
    }
}

/// Its Movement phase. Each leaves it less to do than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Movement {
    #[default]
    Still,
    Moved,
    /// Its move could not mend its broken chain.
    Straggled,
    Regrouped,
}

/// Its Shooting phase, in which it runs or fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shooting {
    #[default]
    Ready,
    /// It has rolled this many inches, and has yet to move them.
    Running(u8),
    Ran(u8),
    Fired {
        target: UnitId,
        /// With a rapid-fire or heavy weapon, which rules out a charge.
        braced: bool,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Charge {
    #[default]
    Undeclared,
    Declared,
    Reached {
        target: UnitId,
        /// Terrain delays its blows.
        slowed: bool,
    },
}

/// How a charge finds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Footing {
    #[default]
    Ready,
    /// It began the turn in a fight, or a charge found it gone to ground. Terrain slows nobody
    /// who charges it.
    OffGuard,
}

/// What it may do once a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Used {
    pub birth: bool,
    pub gift: bool,
    pub catalyst: bool,
    pub overwatch: bool,
    /// It passed its test to counter-attack.
    pub counter_attack: bool,
    /// It moved by its jump packs.
    #[serde(skip_serializing_if = "is_default")]
    pub jump: bool,
    /// The inches that its rokkit packs add.
    #[serde(skip_serializing_if = "is_default")]
    pub packs: Option<u8>,
    /// The orders that its officer has given.
    #[serde(skip_serializing_if = "is_default")]
    pub orders: u8,
    /// It has been given one, whether or not it obeyed.
    #[serde(skip_serializing_if = "is_default")]
    pub ordered: bool,
    /// The guns that a vehicle has fired, as bits.
    #[serde(skip_serializing_if = "is_default")]
    pub guns: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub machine_spirit: bool,
    /// Whether its psyker's test to wake a Force weapon passed.
    #[serde(skip_serializing_if = "is_default")]
    pub force: Option<bool>,
    /// It chose to fight without its grenades.
    #[serde(skip_serializing_if = "is_default")]
    pub spares_grenades: bool,
    /// It got out of this transport.
    #[serde(skip_serializing_if = "is_default")]
    pub left: Option<UnitId>,
    /// A transport that has let its passengers out, or made a tank shock, goes no farther.
    #[serde(skip_serializing_if = "is_default")]
    pub halt: bool,
}

/// What the enemy's weapons have left it with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shocks {
    pub screech: bool,
    /// It lost a model to a Harrowing weapon in this phase.
    pub harrowing: bool,
    /// A Pinning weapon has wounded it, and it has yet to test.
    pub pinning: bool,
    /// It failed its test for Fear.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fear: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arrival {
    /// Over an edge: that was its move, and it cannot charge.
    Entered,
    /// Out of hiding: it can neither move nor charge, unless it lay Dormant.
    Ambush,
    /// Born or sown: it acts as usual.
    Born,
}

/// What a brood does after failing Instinctive Behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Instinct {
    /// No move or charge; it shoots the nearest enemy in sight, or runs for area terrain.
    Lurk,
    /// No shooting; it has Rage.
    Feed,
}
