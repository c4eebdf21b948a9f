//! What can be asked of a game, and what it waits for.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::catalogue::{Power, WeaponId};
use super::terrain::Spot;
use super::{Answer, ModelId, MoveKind, Outcome, Question, Seat, Standing, Topic, UnitId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// The game's own next small step.
    Step,
    /// Deployment: puts the whole force back where it stood at first.
    DeployDefault,
    /// Deployment: splits a squad of ten into two of five.
    CombatSquads {
        unit: UnitId,
    },
    /// Joins an independent character to a unit: in deployment from anywhere, and in the Movement
    /// phase from within 2".
    Attach {
        character: ModelId,
        unit: UnitId,
    },
    /// Makes a joined character a unit of its own again.
    Detach {
        character: ModelId,
    },
    /// Rolls for difficult terrain before moving. The roll stands even if the unit keeps out.
    RollTerrain {
        unit: UnitId,
    },
    /// Shooting phase: rolls to run instead of firing. The unit can then be moved that far.
    Run {
        unit: UnitId,
    },
    /// Takes `grabbed` as near `to` as it can get, with its unit in formation around it. It
    /// deploys, moves, runs or consolidates, whichever is due. A move into difficult terrain rolls
    /// for it if it has not. Until another unit acts the move can be given again, and is measured
    /// from where it began.
    MoveSquad {
        grabbed: ModelId,
        to: Spot,
    },
    /// The same for one model. In deployment it goes exactly there or not at all.
    MoveModel {
        model: ModelId,
        to: Spot,
    },
    /// Turns a walker on the spot, whenever it may move. That is not a move.
    Face {
        model: ModelId,
        heading: u16,
    },
    /// Puts the unit that is being moved back where it began.
    TakeBack,
    Shoot(Volley),
    Charge {
        unit: UnitId,
        target: UnitId,
    },
    /// The unit does nothing more in this phase.
    Pass {
        unit: UnitId,
    },
    /// Ends deployment, a phase's orders, or a free move.
    Done,
    Answer(Answer),
    SetStanding {
        topic: Topic,
        standing: Standing,
    },
    TakeSeat(Seat),
    Resign,
}

/// One unit's shooting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Volley {
    pub unit: UnitId,
    pub target: UnitId,
    /// Models that carry this weapon fire it first. The rest fire their usual ones.
    pub weapon: Option<WeaponId>,
    /// One model throws this instead of firing.
    pub grenade: Option<WeaponId>,
    /// A template points here, on this floor; a blast is centred on the model nearest to here.
    /// Without it, each goes where it covers the most.
    pub aim: Option<Spot>,
    /// Focus Fire: only models with this cover save or worse can be hurt; 7 for none.
    pub focus: Option<u8>,
    /// Cast first, each in place of a weapon.
    pub powers: SmallVec<[Power; 2]>,
}

impl Volley {
    /// Every model fires its usual weapons.
    pub fn new(unit: UnitId, target: UnitId) -> Self {
        Self {
            unit,
            target,
            weapon: None,
            grenade: None,
            aim: None,
            focus: None,
            powers: SmallVec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Deployment,
    Movement,
    Shooting,
    Assault,
}

impl Phase {
    pub fn name(self) -> &'static str {
        ["Deployment", "Movement", "Shooting", "Assault"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waiting<'a> {
    /// The Marines' orders for this phase, ending with [`Command::Done`].
    Orders(Phase),
    /// A Marine unit may consolidate, regroup or break off, ending with [`Command::Done`].
    FreeMove {
        unit: UnitId,
        kind: MoveKind,
        allowance: f32,
    },
    Answer(&'a Question),
    /// [`Command::Step`].
    Step(StepKind),
    Over(Outcome),
}

/// What the next step will be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum StepKind {
    /// A turn begins or a phase ends.
    Upkeep,
    Spawning,
    Advance,
    CoverSeeking,
    Shooting,
    Assault,
}
