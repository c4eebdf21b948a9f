//! The veteran: it picks a target, assumes that it will fly straight on, and leads it.

use super::appraisal::Appraisal;
use super::errand::Pull;
use super::priorities::{self, offered};
use super::safety::{hazards, peril, peril_of_plan, stress_after_flight};
use super::steering::{course, pending, starts};
use super::targeting::reach;
use super::{Decision, best};
use crate::dogfight::cards::{Difficulty, Need};
use crate::dogfight::geometry::{Base, Bearing, MAX_RANGE, Maneuver, Template, band};
use crate::dogfight::rules::{DialSetting, Flight, View};
use crate::dogfight::state::{
    Action, Aim, Battle, Choice, Expectation, Prompt, Question, Reason, Ship, ShipId, Side, Thought,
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
const ON_ASTEROID: f32 = 1.2;
const PER_DAMAGE: f32 = 2.4;
/// A move that costs an action, or its attack, must gain this much.
const WORTH_AN_ACTION: f32 = 0.6;
const PERIL: f32 = 20.0;
/// The points of a squad that such a shot stands for, when it weighs an errand.
const SHOT_POINTS: f32 = 4.0;
/// Up to this much is added to each score at random, so that a good move may beat the best.
const NOISE: f32 = 0.8;

/// The maneuver that it expects of an enemy.
pub fn expected(battle: &Battle, enemy: &Ship) -> Maneuver {
    let stays = |maneuver: &Maneuver| {
        Template::new(enemy.base(), *maneuver)
            .landing()
            .is_on(battle.board())
    };
    let turns = Bearing::TURNS.map(|bearing| Maneuver::new(2, bearing));
    if let Some(known) = enemy
        .is_ionised()
        .then_some(Maneuver::DRIFT)
        .or(enemy.round.known_dial)
    {
        return known;
    }
    let mut likeliest = [CRUISE].into_iter().chain(turns);
    likeliest.find(stays).unwrap_or(CRUISE)
}

/// Where it expects an enemy to be when Combat opens.
pub fn lead(battle: &Battle, enemy: &Ship) -> Base {
    if enemy.round.moved {
        enemy.base()
    } else {
        Template::new(starts(battle, enemy)[0].0, expected(battle, enemy)).landing()
    }
}

/// The nearest enemy, counting one behind it as further off and a damaged one as nearer.
fn target<'a>(battle: &'a Battle, ship: &Ship) -> Option<&'a Ship> {
    battle.quarry(ship).or_else(|| {
        best(battle.enemies_of(ship), |enemy| {
            let at = lead(battle, enemy).at();
            let wear = 1.0 - f32::from(enemy.health()) / f32::from(enemy.full_health());
            (ship.pose.facing(at) + wear) * MAX_RANGE / 2.0 - at.distance(ship.pose.at())
        })
    })
}

pub fn score(battle: &Battle, ship: &Ship, flight: &Flight) -> f32 {
    let is_friend = |&other: &ShipId| battle[other].side == ship.side;
    placing(battle, ship, &flight.end)
        - PERIL * peril_of_plan(battle, ship, flight)
        - PER_STRESS * f32::from(stress_after_flight(ship, flight))
        - BUMP * f32::from(flight.bumped)
        - BUMP * f32::from(flight.touching.iter().any(is_friend))
        - ON_ASTEROID * f32::from(flight.ends_on_asteroid)
        - PER_DAMAGE * hazards(battle, ship, flight)
}

/// The same for a place that it has reached already.
pub fn standing(battle: &Battle, ship: &Ship, base: &Base) -> f32 {
    placing(battle, ship, base)
        - PERIL * peril(ship, *base, ship.stress, battle.board())
        - PER_STRESS * f32::from(ship.stress)
        - ON_ASTEROID * f32::from(battle.is_grounded(ship, base))
}

/// How a place lies to its errand and to its target.
fn placing(battle: &Battle, ship: &Ship, end: &Base) -> f32 {
    errand(battle, ship, end) + fighting(battle, ship, end)
}

fn errand(battle: &Battle, ship: &Ship, end: &Base) -> f32 {
    Pull::of(battle, ship).map_or(0.0, |pull| pull.at_a_glance(end) / SHOT_POINTS)
}

fn fighting(battle: &Battle, ship: &Ship, end: &Base) -> f32 {
    let Some(enemy) = target(battle, ship) else {
        return 0.0;
    };
    let there = lead(battle, enemy);
    if !ship.is_armed() {
        return -UNDER_FIRE * f32::from(reach(enemy, &there, end).is_some());
    }
    shot(battle, ship, end) + FACING * end.pose.facing(there.at())
        - PER_BAND_AWAY * (end.at().distance(there.at()) - IDEAL_DISTANCE).abs() / (MAX_RANGE / 3.0)
        - UNDER_FIRE * f32::from(reach(enemy, &there, end).is_some())
}

fn shot(battle: &Battle, ship: &Ship, end: &Base) -> f32 {
    let distance = target(battle, ship).and_then(|enemy| reach(ship, end, &lead(battle, enemy)));
    distance.map_or(0.0, |distance| {
        SHOT_BY_RANGE[usize::from(band(distance)) - 1]
    })
}

pub fn plan(view: &View<'_>, dice: &mut Dice) -> Vec<DialSetting> {
    fly(view.battle, view.side, usize::MAX, |_, _, score| {
        score + NOISE * dice.fraction()
    })
}

/// How good each maneuver of a side's ships looked at first sight, when the dials were set.
pub fn appeal(battle: &Battle, side: Side) -> Vec<(ShipId, Maneuver, f32)> {
    let (mut then, mut all) = (battle.clone(), Vec::new());
    for ship in &mut then.ships {
        ship.pose = ship.round.started_at.take().unwrap_or(ship.pose);
        ship.sit_out();
    }
    fly(&then, side, 1, |ship, maneuver, score| {
        all.push((ship, maneuver, score));
        score
    });
    all
}

/// The best dials for a side, from so many of each ship's starts, after `judge` has seen every score.
fn fly(
    battle: &Battle,
    side: Side,
    most_starts: usize,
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
        let flights =
            starts(battle, ship)
                .into_iter()
                .take(most_starts)
                .flat_map(|(start, is_cloaked)| {
                    let fly = move |(maneuver, colour), others| {
                        (
                            battle
                                .flight_among(start, maneuver, colour, others)
                                .by(ship),
                            is_cloaked,
                        )
                    };
                    let others = &others;
                    dial.legal(ship.stress)
                        .map(move |cell| fly(cell, others.clone()))
                });
        if let Some((flight, _)) = best(flights, |(flight, is_cloaked)| {
            let forgone = if *is_cloaked {
                shot(battle, ship, &flight.end)
            } else {
                0.0
            };
            let strays = PERIL * f32::from(!flight.start().is_on(battle.board()));
            judge(
                ship.id,
                flight.maneuver,
                score(battle, ship, flight) - forgone - strays,
            )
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
    let aim =
        if target.is_some_and(|enemy| reach(ship, &flight.end, &lead(battle, enemy)).is_some()) {
            Aim::Attack
        } else {
            aim_without_shot(battle, ship, flight.maneuver)
        };
    let expects = target.map(|enemy| Expectation {
        ship: enemy.id,
        maneuver: expected(battle, enemy),
        chance: None,
        habit: None,
    });
    Thought {
        aim,
        expects,
        exchange: None,
        errand: ship.round.errand,
    }
}

/// What a maneuver that does not expect a shot is for.
pub fn aim_without_shot(battle: &Battle, ship: &Ship, maneuver: Maneuver) -> Aim {
    let straight_on = Template::new(ship.base(), CRUISE).landing();
    if maneuver.bearing.turns_round() {
        Aim::TurnAround
    } else if ship.stress > 0 && ship.difficulty(maneuver) == Some(Difficulty::Green) {
        Aim::ClearStress
    } else if peril(ship, straight_on, ship.stress, battle.board()) > 0.0 {
        Aim::StayOnBoard
    } else {
        Aim::Close
    }
}

/// How good a ship's place would be at the end of its turn, if it gave an answer.
fn outlook(view: &View<'_>, prompt: &Prompt<'_>, choice: Choice) -> f32 {
    let (battle, ship) = (view.battle, &view.battle[prompt.ship]);
    let shifted = choice
        .shift()
        .map_or(ship.base(), |shift| shift.from(ship.base()).end);
    let (end, score) = course(view, prompt, choice).map_or_else(
        || (shifted, standing(battle, ship, &shifted)),
        |flight| (flight.end, score(battle, ship, &flight)),
    );
    let holds_fire = matches!(
        (choice, prompt.question),
        (Choice::Act(Action::Slam(_)), _) | (Choice::Pass, Question::Decloak)
    );
    if holds_fire {
        score - shot(battle, ship, &end)
    } else {
        score
    }
}

/// Picks among the moves that a card offers or demands.
pub fn steer(view: &View<'_>, prompt: &Prompt<'_>) -> Option<Decision> {
    let answers = prompt
        .options
        .iter()
        .rev()
        .copied()
        .filter(|&choice| choice != Choice::Later);
    Some((
        best(answers, |&choice| outlook(view, prompt, choice))?,
        Reason::BestPosition,
    ))
}

/// Drags an enemy to where it is worst off, or a friend to where it is best.
pub fn tug(view: &View<'_>, prompt: &Prompt<'_>, other: &Ship) -> Option<Decision> {
    let battle = view.battle;
    let worth = |choice: &Choice| {
        let step = choice.shift().map(|shift| shift.from(other.base()));
        let rocks = step
            .as_ref()
            .map_or(0, |step| battle.obstacles_met(step).count());
        let own = standing(battle, other, &step.map_or(other.base(), |step| step.end))
            - PER_DAMAGE / 2.0 * rocks as f32;
        if other.side == view.side { own } else { -own }
    };
    Some((
        best(prompt.options.iter().rev().copied(), worth)?,
        Reason::Helps,
    ))
}

pub fn act(view: &View<'_>, prompt: &Prompt<'_>) -> Option<Decision> {
    let (battle, options) = (view.battle, prompt.options);
    let (ship, appraisal) = (&battle[prompt.ship], Appraisal::new(view));
    let take = |action, reason| offered(options, action, reason);
    let enemies = battle.enemies_of(ship);
    let here = course(view, prompt, Choice::Pass).map_or(ship.base(), |flight| flight.end);
    let will_fire = battle.is_to_fire(ship)
        && enemies
            .clone()
            .any(|enemy| reach(ship, &here, &lead(battle, enemy)).is_some());
    let is_aimed_at = enemies
        .clone()
        .any(|enemy| reach(enemy, &lead(battle, enemy), &here).is_some());
    if prompt.costs_stress() && !will_fire && !is_aimed_at {
        return None;
    }
    // It only rolls or boosts against enemies that have finished moving, or to mend its own course.
    let is_settled =
        enemies.clone().all(|enemy| enemy.round.moved) && pending(view, ship).is_none();
    let is_clear = |action: &Action| {
        let stress = ship.stress.saturating_add(prompt.costs_stress().into());
        let step = action.reposition(ship.base());
        step.is_some_and(|step| {
            peril(ship, step.end, stress, battle.board()) == 0.0
                && battle.obstacles_met(&step).next().is_none()
        })
    };
    let progress = |action: &Action| {
        let step = ship
            .round
            .errand
            .and_then(|_| action.reposition(ship.base()));
        step.map_or(0.0, |step| {
            errand(battle, ship, &step.end) - errand(battle, ship, &ship.base())
        })
    };
    let is_safe =
        |action: &Action| is_settled && is_clear(action) && progress(action) > -WORTH_AN_ACTION;
    let hurries = |action: &Action| {
        progress(action) > WORTH_AN_ACTION && pending(view, ship).is_none() && is_clear(action)
    };
    let hurrying: Option<Action> = best(priorities::actions(options).filter(hurries), progress);
    let changes_course = |action: &Action| {
        matches!(action, Action::Slam(_))
            || (action.shift().is_some() && pending(view, ship).is_some())
    };
    let gain = |action: &Action| {
        outlook(view, prompt, Choice::Act(*action)) - outlook(view, prompt, Choice::Pass)
    };
    let mending = best(priorities::actions(options).filter(changes_course), gain)
        .filter(|action| gain(action) > WORTH_AN_ACTION);
    let lock = priorities::lock_target(battle, ship)
        .filter(|target| !ship.locks.contains(target))
        .map(Action::Lock);
    let has_ordnance = ship.upgrades().iter().any(|card| {
        card.weapon()
            .is_some_and(|weapon| weapon.needs == Some(Need::Lock))
    });
    let (needs_lock, repair) = (will_fire && has_ordnance, priorities::repair(options));
    // Any other action must be worth more than the token that it would take.
    let is_token =
        |action: &Action| matches!(action, Action::Focus | Action::Evade | Action::Lock(_));
    let worth = |action: &Action| appraisal.action(ship, *action);
    let to_beat = priorities::actions(options)
        .filter(is_token)
        .map(|action| worth(&action))
        .fold(0.0, f32::max);
    let special = priorities::actions(options)
        .filter(|action| !is_token(action) && action.shift().is_none() && Some(*action) != repair);
    let special = best(special, worth).filter(|action| worth(action) > to_beat);
    priorities::reposition(battle, ship, priorities::actions(options).filter(is_safe))
        .or_else(|| take(hurrying?, Reason::MoveForMission))
        .or_else(|| take(mending?, Reason::BestPosition))
        .or_else(|| take(lock.filter(|_| needs_lock)?, Reason::ExpectsToFire))
        .or_else(|| take(special?, Reason::Helps))
        .or_else(|| take(Action::Focus, Reason::ExpectsToFire).filter(|_| will_fire))
        .or_else(|| take(Action::Evade, Reason::ExpectsFire).filter(|_| is_aimed_at))
        .or_else(|| take(repair.filter(|_| !is_aimed_at)?, Reason::Repairs))
        .or_else(|| take(lock.filter(|_| !is_aimed_at)?, Reason::LockForLater))
        .or_else(|| take(Action::Focus, Reason::NoBetterUse))
        .or_else(|| take(lock?, Reason::NoBetterUse))
        .or_else(|| take(Action::Evade, Reason::NoBetterUse))
        .or_else(|| take(repair?, Reason::Repairs))
}
