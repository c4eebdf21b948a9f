//! The veteran: it picks a target, assumes that it will fly straight on, and leads it.

use super::bombing::bomb_worth;
use super::priorities::{self, Exposure, offered};
use super::safety::{peril, peril_of_plan, stress_after};
use super::{Decision, best};
use crate::dogfight::cards::{Ability, Difficulty, Effect};
use crate::dogfight::geometry::{Base, Bearing, MAX_RANGE, Maneuver, Template, band};
use crate::dogfight::rules::{DialSetting, Flight, View};
use crate::dogfight::state::{
    Action, Aim, Battle, Choice, Expectation, Prompt, Reason, Ship, ShipId, Side, Thought,
};
use crate::table::Dice;

const CRUISE: Maneuver = Maneuver::new(2, Bearing::Straight);

// What it likes and dislikes about the end of a maneuver. A shot at range 2 is worth 1.
const SHOT_BY_RANGE: [f32; 3] = [1.2, 1.0, 0.8];
const FACING: f32 = 1.0;
const PER_BAND_AWAY: f32 = 0.15;
const IDEAL_DISTANCE: f32 = 170.0;
const UNDER_FIRE: f32 = 0.3;
const PER_STRESS: f32 = 0.6;
const BUMP: f32 = 0.9;
const PER_ASTEROID: f32 = 1.2;
const PERIL: f32 = 20.0;
/// Up to this much is added to each score at random, so that a good move may beat the best.
const NOISE: f32 = 0.8;

/// The maneuver that it expects of an enemy.
fn expected(battle: &Battle, enemy: &Ship) -> Maneuver {
    let stays = |maneuver: &Maneuver| {
        Template::new(enemy.base(), *maneuver)
            .landing()
            .is_on(battle.board())
    };
    let turns = Bearing::TURNS.map(|bearing| Maneuver::new(2, bearing));
    if enemy.is_ionised() {
        return Maneuver::DRIFT;
    }
    let mut likeliest = [CRUISE].into_iter().chain(turns);
    likeliest.find(stays).unwrap_or(CRUISE)
}

/// Where it expects an enemy to be when Combat opens.
fn lead(battle: &Battle, enemy: &Ship) -> Base {
    if enemy.round.moved {
        enemy.base()
    } else {
        Template::new(enemy.base(), expected(battle, enemy)).landing()
    }
}

/// The nearest enemy, counting one behind it as further off and a damaged one as nearer.
fn target<'a>(battle: &'a Battle, ship: &Ship) -> Option<&'a Ship> {
    best(battle.enemies_of(ship), |enemy| {
        let at = lead(battle, enemy).at();
        let wear = 1.0 - f32::from(enemy.health()) / f32::from(enemy.full_health());
        (ship.pose.facing(at) + wear) * MAX_RANGE / 2.0 - at.distance(ship.pose.at())
    })
}

fn score(battle: &Battle, ship: &Ship, flight: &Flight) -> f32 {
    let (end, stress) = (flight.end, stress_after(ship.stress, flight.difficulty));
    let rocks =
        flight.asteroids.len() + usize::from(flight.ends_on_asteroid) + usize::from(flight.mines);
    let is_friend = |&other: &ShipId| battle[other].side == ship.side;
    let mut score = -PERIL * peril_of_plan(battle, ship, flight)
        - PER_STRESS * f32::from(stress)
        - BUMP * f32::from(flight.bumped)
        - BUMP * f32::from(flight.touching.iter().any(is_friend))
        - PER_ASTEROID * rocks as f32;
    if let Some(enemy) = target(battle, ship) {
        let there = lead(battle, enemy);
        score += ship.reach(&end, &there).map_or(0.0, |distance| {
            SHOT_BY_RANGE[usize::from(band(distance)) - 1]
        });
        score += FACING * end.pose.facing(there.at());
        score -= PER_BAND_AWAY * (end.at().distance(there.at()) - IDEAL_DISTANCE).abs()
            / (MAX_RANGE / 3.0);
        score -= UNDER_FIRE * f32::from(enemy.reach(&there, &end).is_some());
    }
    score
}

pub fn plan(view: &View<'_>, dice: &mut Dice) -> Vec<DialSetting> {
    fly(view.battle, view.side, |_, _, score| {
        score + NOISE * dice.fraction()
    })
}

/// How good each maneuver of a side's ships looked at first sight, when the dials were set.
pub fn appeal(battle: &Battle, side: Side) -> Vec<(ShipId, Maneuver, f32)> {
    let (mut then, mut all) = (battle.clone(), Vec::new());
    for ship in &mut then.ships {
        ship.pose = ship.round.started_at.unwrap_or(ship.pose);
        ship.round.moved = false;
    }
    fly(&then, side, |ship, maneuver, score| {
        all.push((ship, maneuver, score));
        score
    });
    all
}

/// The best dials for a side, after `judge` has seen every score.
fn fly(
    battle: &Battle,
    side: Side,
    mut judge: impl FnMut(ShipId, Maneuver, f32) -> f32,
) -> Vec<DialSetting> {
    let mut order: Vec<&Ship> = battle.flying().collect();
    order.sort_by_key(|ship| battle.moving_rank(ship));
    // Where each ship will stand by the time that the next one moves.
    let mut bases: Vec<(ShipId, Base)> = order.iter().map(|ship| (ship.id, ship.base())).collect();
    let mut dials = Vec::new();
    for (index, ship) in order.into_iter().enumerate() {
        if ship.side != side || ship.is_ionised() {
            bases[index].1 = lead(battle, ship);
            continue;
        }
        let others = bases.iter().copied().filter(|(id, _)| *id != ship.id);
        let dial = ship.dial();
        let flights = dial.legal(ship.stress).map(|(maneuver, colour)| {
            battle.flight_among(ship.base(), maneuver, colour, others.clone())
        });
        if let Some(flight) = best(flights, |flight| {
            judge(ship.id, flight.maneuver, score(battle, ship, flight))
        }) {
            bases[index].1 = flight.end;
            let thought = Some(thought(battle, ship, &flight));
            dials.push(DialSetting {
                ship: ship.id,
                maneuver: flight.maneuver,
                thought,
            });
        }
    }
    dials
}

fn thought(battle: &Battle, ship: &Ship, flight: &Flight) -> Thought {
    let target = target(battle, ship);
    let aim = if target.is_some_and(|enemy| ship.reach(&flight.end, &lead(battle, enemy)).is_some())
    {
        Aim::Attack
    } else {
        aim_without_shot(battle, ship, flight.maneuver)
    };
    let expects = target.map(|enemy| Expectation {
        ship: enemy.id,
        maneuver: expected(battle, enemy),
        chance: None,
    });
    Thought {
        aim,
        expects,
        exchange: None,
    }
}

/// What a maneuver that does not expect a shot is for.
pub fn aim_without_shot(battle: &Battle, ship: &Ship, maneuver: Maneuver) -> Aim {
    let straight_on = Template::new(ship.base(), CRUISE).landing();
    if maneuver.bearing == Bearing::Koiogran {
        Aim::TurnAround
    } else if ship.stress > 0 && ship.difficulty(maneuver) == Some(Difficulty::Green) {
        Aim::ClearStress
    } else if peril(&ship.dial(), straight_on, ship.stress, battle.board()) > 0.0 {
        Aim::StayOnBoard
    } else {
        Aim::Close
    }
}

/// Picks among maneuvers that a card offers. Passing keeps the one that was revealed.
pub fn steer(battle: &Battle, prompt: &Prompt<'_>) -> Option<Decision> {
    let ship = &battle[prompt.ship];
    let choice = best(prompt.options.iter().rev().copied(), |choice| {
        let maneuver = match *choice {
            Choice::Fly(maneuver) => Some(maneuver),
            _ => ship.round.revealed,
        };
        let flight = maneuver.map(|flown| battle.offered_flight(ship, prompt.question, flown));
        flight.map_or(f32::MIN, |flight| score(battle, ship, &flight))
    })?;
    Some((choice, Reason::BestPosition))
}

/// Picks among barrel rolls, when a card leaves no choice but to make one.
pub fn forced_move(battle: &Battle, prompt: &Prompt<'_>) -> Option<Decision> {
    let ship = &battle[prompt.ship];
    let steps = priorities::actions(prompt.options)
        .filter_map(|action| Some((action, action.reposition(ship.base())?.end)));
    let (action, _) = best(steps, |(_, end)| {
        let then = Exposure::at(battle, ship, end);
        f32::from(then.shot.is_some())
            - UNDER_FIRE * then.threats as f32
            - PERIL * peril(&ship.dial(), *end, ship.stress, battle.board())
    })?;
    Some((Choice::Act(action), Reason::BestPosition))
}

pub fn act(battle: &Battle, prompt: &Prompt<'_>) -> Option<Decision> {
    let (ship, options) = (&battle[prompt.ship], prompt.options);
    let take = |action, reason| offered(options, action, reason);
    let enemies = battle.enemies_of(ship);
    let will_fire = enemies
        .clone()
        .any(|enemy| ship.reach(&ship.base(), &lead(battle, enemy)).is_some());
    let is_aimed_at = enemies
        .clone()
        .any(|enemy| enemy.reach(&lead(battle, enemy), &ship.base()).is_some());
    if prompt.costs_stress() && !will_fire && !is_aimed_at {
        return None;
    }
    // It only rolls or boosts against enemies that have finished moving.
    let is_settled = enemies.clone().all(|enemy| enemy.round.moved);
    let is_safe = |action: &Action| {
        let stress = ship.stress.saturating_add(prompt.costs_stress().into());
        let step = action.reposition(ship.base()).filter(|_| is_settled);
        step.is_some_and(|step| peril(&ship.dial(), step.end, stress, battle.board()) == 0.0)
    };
    let lock = priorities::lock_target(battle, ship)
        .filter(|target| !ship.locks.contains(target))
        .map(Action::Lock);
    let has_ordnance = ship.upgrades().iter().any(|card| card.is_ordnance());
    let (needs_lock, repair) = (will_fire && has_ordnance, priorities::repair(options));
    let card = priorities::actions(options).find(|action| is_card_useful(battle, ship, *action));
    priorities::reposition(battle, ship, priorities::actions(options).filter(is_safe))
        .or_else(|| take(lock.filter(|_| needs_lock)?, Reason::ExpectsToFire))
        .or_else(|| take(card?, Reason::Helps))
        .or_else(|| take(Action::Focus, Reason::ExpectsToFire).filter(|_| will_fire))
        .or_else(|| take(Action::Evade, Reason::ExpectsFire).filter(|_| is_aimed_at))
        .or_else(|| take(repair.filter(|_| !is_aimed_at)?, Reason::Repairs))
        .or_else(|| take(lock.filter(|_| !is_aimed_at)?, Reason::LockForLater))
        .or_else(|| take(Action::Focus, Reason::NoBetterUse))
        .or_else(|| take(lock?, Reason::NoBetterUse))
        .or_else(|| take(repair?, Reason::Repairs))
}

fn is_card_useful(battle: &Battle, ship: &Ship, action: Action) -> bool {
    let Action::Card(card) = action else {
        return false;
    };
    let exposure = Exposure::at(battle, ship, &ship.base());
    card.abilities().iter().any(|ability| match ability {
        Ability::Action(Effect::Drop(kind)) => bomb_worth(battle, ship, *kind) > 0,
        Ability::Action(Effect::RollToMend | Effect::GrantAction { .. }) => {
            exposure.shot.is_none() && exposure.threats == 0
        }
        Ability::Primed(primed) => {
            matches!(**primed, Ability::Dice(..))
                && exposure.shot.is_some()
                && exposure.threats == 0
        }
        _ => false,
    })
}
