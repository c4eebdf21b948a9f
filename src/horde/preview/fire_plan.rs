//! Everyone fire: a target for each unit, and the volleys one after another.

use std::collections::{BTreeMap, VecDeque};

use super::{Direction, force, range, unused_units};
use crate::horde::ai::stand_ins::fire;
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::shooting;
use crate::horde::state::{Battle, Command, Refusal, Shooting, Volley};

/// A brood is left to the other units once they should take this share of its wounds.
const DOOMED: f64 = 0.9;
/// What a wound on it then counts for, so that it is still better than no target.
const OVERKILL: f64 = 0.05;
/// More units than this that are left with a choice are only counted.
const MOST_NAMED: usize = 4;

/// What the player wants of a unit, in place of the proposal.
#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    Hold,
    Fire(Volley),
}

#[derive(Clone, Debug, PartialEq)]
pub struct FireOrder {
    pub unit: UnitId,
    pub volley: Result<Volley, Silence>,
    /// By the player, and not proposed.
    pub is_chosen: bool,
}

/// Why a unit will not fire.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Silence {
    #[error("It holds its fire")]
    Held,
    #[error("It sees nothing in range that it could hurt")]
    NoTarget,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// An order for each unit that has neither fired nor run. Unless the player wishes otherwise, it
/// fires at whatever it should take the most points from.
pub fn fire_plan(battle: &Battle, wishes: &BTreeMap<UnitId, Wish>) -> Vec<FireOrder> {
    let mut tolls: BTreeMap<UnitId, f64> = BTreeMap::new();
    let mut units: Vec<UnitId> = force(battle, battle.side);
    // A Machine Spirit may have a gun left after its tank has fired.
    units.retain(|&unit| match battle[unit].turn.shooting {
        Shooting::Ready => true,
        _ => super::readiness(battle, unit).is_ok() && shooting::can_shoot(battle, unit).is_ok(),
    });

    // The proposals allow for what the player has chosen.
    units.sort_by_key(|unit| !wishes.contains_key(unit));
    let orders = units.into_iter().map(|unit| {
        let volley = match (shooting::can_shoot(battle, unit), wishes.get(&unit)) {
            (Err(refusal), _) => Err(refusal.into()),
            (_, Some(Wish::Hold)) => Err(Silence::Held),
            (_, Some(Wish::Fire(volley))) => legal(battle, volley).map_err(Silence::from),
            (_, None) => propose(battle, unit, &tolls).ok_or(Silence::NoTarget),
        };
        if let Ok(volley) = &volley {
            *tolls.entry(volley.target).or_default() += fire::mean_wounds(battle, volley);
        }
        FireOrder {
            unit,
            volley,
            is_chosen: wishes.contains_key(&unit),
        }
    });
    let mut plan = Vec::from_iter(orders);
    plan.sort_by_key(|order| order.unit);
    plan
}

/// The broods that a unit could fire its usual weapons at, the nearest first.
pub fn targets(battle: &Battle, unit: UnitId) -> Vec<UnitId> {
    let mut broods = battle.roster(battle[unit].side.enemy()).to_vec();
    broods.retain(|&brood| shooting::check_volley(battle, &Volley::new(unit, brood)).is_ok());
    broods.sort_by_cached_key(|&brood| range(battle, unit, brood).to_bits());
    broods
}

fn propose(battle: &Battle, unit: UnitId, tolls: &BTreeMap<UnitId, f64>) -> Option<Volley> {
    fire::best_volley(battle, unit, |target| {
        let is_doomed = tolls.get(&target) >= Some(&(DOOMED * battle.wounds_left(target)));
        fire::points_per_wound(battle, target) * if is_doomed { OVERKILL } else { 1.0 }
    })
}

/// The volley, with its marker's best aim if casualties have spoilt the one given.
fn legal(battle: &Battle, volley: &Volley) -> Result<Volley, Refusal> {
    let checked = |volley: Volley| shooting::check_volley(battle, &volley).map(|()| volley);
    checked(volley.clone()).or_else(|_| {
        checked(Volley {
            aim: None,
            ..volley.clone()
        })
    })
}

/// A plan being carried out.
#[derive(Debug)]
pub struct Firing {
    /// The orders that come before any volley.
    directions: VecDeque<Direction>,
    /// Each volley to come, and whether the player chose it.
    queue: VecDeque<(Volley, bool)>,
    /// The units that have lost the target that the player chose.
    thwarted: Vec<UnitId>,
}

#[derive(Debug, PartialEq)]
pub enum Next {
    Order(Command),
    /// All have fired, and the phase can end.
    End,
    /// The plan is carried out, but this is left to decide.
    Ask(String),
}

impl Firing {
    pub fn new(plan: &[FireOrder]) -> Self {
        let volleys = plan
            .iter()
            .filter_map(|order| Some((order.volley.clone().ok()?, order.is_chosen)));
        Self {
            directions: VecDeque::new(),
            queue: volleys.collect(),
            thwarted: Vec::new(),
        }
    }

    pub fn after(self, directions: &[Direction]) -> Self {
        Self {
            directions: directions.iter().copied().collect(),
            ..self
        }
    }

    /// A unit whose proposed target is gone takes the next best. One whose target the player chose
    /// waits to be told.
    pub fn next(&mut self, battle: &Battle) -> Next {
        while let Some(direction) = self.directions.pop_front() {
            if direction.is_legal(battle) {
                return Next::Order(direction.command());
            }
        }
        let other_shot = |unit| propose(battle, unit, &BTreeMap::new());
        while let Some((volley, is_chosen)) = self.queue.pop_front() {
            let Volley { unit, target, .. } = volley;
            if shooting::can_shoot(battle, unit).is_err() {
                continue;
            } else if let Ok(volley) = legal(battle, &volley) {
                return Next::Order(Command::Shoot(volley));
            }
            let fate = if battle[target].is_alive() {
                "out of reach now"
            } else {
                "destroyed"
            };
            let (command, sequel) = match other_shot(unit) {
                None => (Command::Pass { unit }, "and it has no other".into()),
                Some(_) if is_chosen => {
                    self.thwarted.push(unit);
                    continue;
                }
                Some(other) if other.target == target => {
                    let why = format!("{}: too far now for a grenade.", battle[unit].name);
                    return Next::Order(Command::Shoot(other).because(why));
                }
                Some(other) => {
                    let sequel = format!("so it fires at the {}", battle[other.target].name);
                    (Command::Shoot(other), sequel)
                }
            };
            let why = format!("{}: its target is {fate}, {sequel}.", battle[unit].name);
            return Next::Order(command.because(why));
        }
        let left = unused_units(battle).into_iter().filter_map(|unit| {
            let choice = match shooting::can_shoot(battle, unit) {
                Err(_) => "it can still run",
                Ok(()) if other_shot(unit).is_none() => match battle.side {
                    Side::Attacker => "it can still run",
                    Side::Defender => return None,
                },
                Ok(()) if self.thwarted.contains(&unit) => "the target that you chose is gone",
                Ok(()) => "it can still fire",
            };
            Some(format!("{}: {choice}.", battle[unit].name))
        });
        let left: Vec<String> = left.collect();
        match left.len() {
            0 => Next::End,
            1..=MOST_NAMED => Next::Ask(left.join(" ")),
            many => Next::Ask(format!("{many} units can still run or fire.")),
        }
    }
}
