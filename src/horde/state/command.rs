//! What can be asked of a game, and what it waits for.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    Answer, Directive, Event, Form, March, MoveKind, OrderRule, Outcome, Question, Reserve, Seat,
    Standing, Topic, TurnPlan, UnitOrders,
};
use crate::horde::army::{Power, Rule, WeaponId};
use crate::horde::formation::Stride;
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::terrain::Spot;
use crate::mission::Pick;
use crate::table::Vector;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// What needs nobody's decision: a phase begins or ends, or a fight is fought.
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
    /// These models, along these paths. It is final at once.
    Move(Move),
    /// Turns a vehicle on the spot, whenever it may move. That is not a move.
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
    /// Movement phase: casts Catalyst on a friend, or Dominion on the caster.
    Bless {
        unit: UnitId,
        power: Power,
        target: UnitId,
    },
    /// Shooting phase: a Swarm Leader gives a friend Preferred Enemy or Furious Charge.
    Lead {
        unit: UnitId,
        gift: Rule,
        target: UnitId,
    },
    /// Deployment: puts another squad's models into this one.
    Combine {
        unit: UnitId,
        other: UnitId,
    },
    /// Gets into a transport: in deployment from anywhere, and later by a move to within 2" of a door.
    Embark {
        unit: UnitId,
        transport: UnitId,
    },
    /// Gets out by the door nearest to a point, and gathers as near to it as it may.
    Disembark {
        unit: UnitId,
        toward: Vector,
    },
    /// Drives a tank straight at a point, through any enemy on the way.
    TankShock {
        unit: UnitId,
        toward: Vector,
    },
    /// In place of firing.
    Smoke {
        unit: UnitId,
    },
    Repair {
        unit: UnitId,
    },
    /// Rolls what rokkit packs add to a jump. Dragging the unit into a jump does so too.
    FirePacks {
        unit: UnitId,
    },
    /// Shooting phase: the officer of one unit gives another, or his own, an order.
    Direct {
        officer: UnitId,
        unit: UnitId,
        order: Directive,
    },
    /// Any unit with the rule calls it for its whole side.
    Waaagh {
        unit: UnitId,
    },
    AlterForm(Form),
    /// Rolls the size of a spawner's brood, which must then appear.
    GiveBirth {
        unit: UnitId,
    },
    /// Rolls this round's wave. Its units then arrive one by one, after any that have waited.
    CallWave,
    /// Puts down a brood that is born or lay hidden. Any model without a spot is lost.
    Appear(Vec<Spot>),
    /// Rolls for difficult terrain, for this many models of the arriving unit.
    RollToEnter(usize),
    /// The arriving unit comes on over its edge. If every edge is full, part of it may.
    Enter(Entry),
    /// The arriving unit finds no room, and tries the next edge clockwise.
    EdgeFull,
    /// The arriving unit has found every edge full, and waits a turn.
    HoldBack,
    /// Notes the order in which the attackers mean to act. It binds nobody.
    Marshal(March),
    /// Notes what the expert means to do this turn. It binds nobody either.
    Plan(TurnPlan),
    /// Ends deployment, a phase's orders or a free move, or passes up Dominion.
    Done,
    Answer(Answer),
    /// Answers a mission's choice between waves.
    Pick(Pick),
    /// For every defending unit that has no order of its own on the topic.
    SetStanding {
        topic: Topic,
        standing: Standing,
    },
    /// Gives a defending unit standing orders of its own.
    Instruct {
        unit: UnitId,
        orders: UnitOrders,
    },
    TakeSeat(Seat),
    Resign,
    /// A command of the computer's, with why it was chosen.
    Because(Box<Command>, Box<Reason>),
    /// In place of a command of the computer's that was refused: the decision is given up, and
    /// counted as a fault.
    Forfeit {
        unit: Option<UnitId>,
        cause: String,
    },
}

impl Command {
    /// Without its reason.
    pub fn bare(&self) -> &Self {
        match self {
            Self::Because(command, _) => command,
            command => command,
        }
    }

    /// With a line for the log that says why it was given.
    pub fn because(self, why: String) -> Self {
        Self::Because(self.into(), Reason::Remark(why).into())
    }

    pub fn remark(&self) -> Option<&str> {
        match self {
            Self::Because(_, reason) if let Reason::Remark(why) = &**reason => Some(why),
            _ => None,
        }
    }

    /// The unit that it gives an order to.
    pub fn unit(&self) -> Option<UnitId> {
        match *self.bare() {
            Self::Move(Move { unit, .. })
            | Self::Shoot(Volley { unit, .. })
            | Self::RollTerrain { unit }
            | Self::Run { unit }
            | Self::Charge { unit, .. }
            | Self::Embark { unit, .. }
            | Self::Disembark { unit, .. }
            | Self::TankShock { unit, .. }
            | Self::Smoke { unit }
            | Self::Repair { unit }
            | Self::FirePacks { unit }
            | Self::Pass { unit } => Some(unit),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub unit: UnitId,
    pub kind: MoveKind,
    pub strides: Vec<Stride>,
    /// The unit that a flyer bombs as it passes over.
    pub bombs: Option<UnitId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// From the edge, in the order of the unit's models.
    pub strides: Vec<Stride>,
    /// In inches. It may be more than a terrain roll, since the whole unit must come on.
    pub allowance: u8,
    pub bombs: Option<UnitId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    /// The rule of the script that fired, as [`Event::Order`] tells it.
    Order {
        unit: UnitId,
        rule: OrderRule,
        target: Option<ModelId>,
        why: String,
        route: Vec<Spot>,
    },
    Remark(String),
}

impl Reason {
    pub fn rule(&self) -> Option<OrderRule> {
        match *self {
            Self::Order { rule, .. } => Some(rule),
            Self::Remark(_) => None,
        }
    }
}

impl From<Reason> for Event {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Order {
                unit,
                rule,
                target,
                why,
                route,
            } => Self::Order {
                unit,
                rule,
                target,
                why,
                route,
            },
            Reason::Remark(remark) => Self::Remark(remark),
        }
    }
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
    /// These models fire just these weapons, the first at the best skill. With none they hold fire.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub picks: Vec<(ModelId, Vec<WeaponId>)>,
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
            picks: Vec::new(),
        }
    }

    pub fn pick_of(&self, model: ModelId) -> Option<&[WeaponId]> {
        self.picks
            .iter()
            .find(|pick| pick.0 == model)
            .map(|pick| &pick.1[..])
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

/// The first four are the defender's to answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waiting<'a> {
    /// The defenders' orders for this phase, ending with [`Command::Done`].
    Orders(Phase),
    /// A defending unit may consolidate, regroup or break off, ending with [`Command::Done`].
    FreeMove {
        unit: UnitId,
        kind: MoveKind,
        allowance: f32,
    },
    Answer(&'a Question),
    /// A mission's choice between waves: [`Command::Pick`].
    Pick,
    Attacker(Choice),
    /// [`Command::Step`].
    Step,
    Over(Outcome),
}

/// What the attacker must decide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    /// Its orders for this phase, ending with [`Command::Done`].
    Orders,
    /// [`Command::Move`] or [`Command::Done`].
    FreeMove {
        unit: UnitId,
        kind: MoveKind,
        allowance: u8,
    },
    /// [`Command::Bless`] or [`Command::Done`], before the turn's tests of instinct.
    Dominion(UnitId),
    /// [`Command::AlterForm`].
    Form(UnitId),
    /// [`Command::Appear`].
    Brood { mother: UnitId, count: u8 },
    /// [`Command::Appear`], or the commands for coming over an edge.
    Arrival(Reserve),
    /// [`Command::Answer`]: whether to issue a challenge, or with `from` to accept one.
    Duel { from: Option<ModelId> },
    /// [`Command::Answer`]: whether a model stands in the way of a tank.
    Stand { unit: UnitId, tank: ModelId },
}
