//! What a vehicle does besides driving and firing: its facing, tank shock, smoke and repairs.

use super::{arms, fire};
use crate::horde::army::{Attack, Defence, Profile};
use crate::horde::formation::{shortest, sort_by_length};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::rules::conditions;
use crate::horde::rules::movement::{self, MOVE};
use crate::horde::rules::vehicles::{self, Course};
use crate::horde::state::{Battle, Command, Model, Unit, Volley};
use crate::horde::terrain::{Spot, sight};
use crate::table::{Vector, shapes};

/// A hull that points within this many degrees of the threat does not turn.
const NEAR_ENOUGH: f32 = 10.0;
/// An enemy whose guns can pierce it counts as this much nearer.
const GUNS_LOOM: f32 = 0.5;
/// A volley that takes fewer points than this is given up for smoke or repairs.
const SLIGHT_VOLLEY: f64 = 4.0;
/// The share of its points that a unit is out of the game for when it flees, and that a tank's
/// volley takes.
const FLIGHT: f64 = 0.5;
const VOLLEY: f64 = 0.15;
/// How far past the first of the enemy a shock drives.
const FOLLOW_THROUGH: f32 = 1.0;

/// A distance that turning does not change, or a hull might turn back and forth for ever.
fn from_centre(battle: &Battle, unit: UnitId, enemy: UnitId) -> f32 {
    let centre: Vector = battle[battle[unit].models[0]].spot.at;
    battle
        .members(enemy)
        .map(|model| model.spot.at.distance(centre) - model.radius)
        .fold(f32::INFINITY, f32::min)
}

/// Whether an enemy has a gun that could reach a vehicle after a move, and pierce its side.
fn is_outgunned(battle: &Battle, unit: UnitId, enemy: &Unit) -> bool {
    let own: &Profile = &battle[battle[unit].profile];
    let side: Defence = Defence {
        armour: own.armour().map(|armour| armour[1]),
        ..Defence::of(own)
    };
    let distance: f32 = from_centre(battle, unit, enemy.id) - own.half_length() - MOVE;
    battle.members(enemy.id).any(|model| {
        let profile: &Profile = &battle[model.profile];
        profile.kit.guns.iter().map(|&gun| &battle[gun]).any(|gun| {
            distance <= gun.reach()
                && Attack::shot(profile, profile.kit.rules, gun, profile.ballistic_skill)
                    .can_hurt(&side)
        })
    })
}

/// Turns a hull's front to the nearest enemy that it sees, counting guns that can hurt it as nearer.
pub fn face(battle: &Battle, unit: UnitId) -> Option<Command> {
    let hull: &Model = battle
        .members(unit)
        .next()
        .filter(|_| battle.has_hull(unit))?;
    movement::can_face(battle, hull.id).ok()?;
    let nearness = |enemy: &Unit| {
        let weight: f32 = if is_outgunned(battle, unit, enemy) {
            GUNS_LOOM
        } else {
            1.0
        };
        (enemy.id, weight * from_centre(battle, unit, enemy.id))
    };
    let mut enemies: Vec<(UnitId, f32)> = arms::targets(battle).map(nearness).collect();
    sort_by_length(&mut enemies, |enemy| enemy.1);
    let sees = |&model: &ModelId| {
        sight::sees(
            battle.terrain(),
            &[],
            battle.eye(hull.id),
            battle.body(model),
        )
    };
    let seen = enemies
        .iter()
        .find(|enemy| battle[enemy.0].models.iter().any(sees));
    let threat: &Model = shortest(battle.members(seen.or(enemies.first())?.0), |model| {
        model.spot.at.distance(hull.spot.at)
    })?;
    let heading: u16 = shapes::heading_of(threat.spot.at - hull.spot.at)
        .rem_euclid(360.0)
        .round() as u16
        % 360;
    let turn: f32 = (f32::from(heading) - hull.facing + 180.0).rem_euclid(360.0) - 180.0;
    (turn.abs() > NEAR_ENOUGH && movement::check_turning(battle, hull.id, heading.into()).is_ok())
        .then_some(Command::Face {
            model: hull.id,
            heading,
        })
}

/// The points that a unit should be out of the game for, when a tank makes it test its nerve.
fn scattered(battle: &Battle, enemy: UnitId) -> f64 {
    if conditions::is_fearless(battle, enemy) || battle[enemy].falling_back {
        return 0.0;
    }
    let leadership: u8 = conditions::leadership(battle, enemy);
    let ways: u8 = (leadership + 1..=12).map(|roll| 6 - roll.abs_diff(7)).sum();
    f64::from(ways) / 36.0 * FLIGHT * arms::points(battle, enemy)
}

/// A shock over clear ground, if it should scatter more than it costs in fire and in risk.
pub fn shock(battle: &Battle, unit: UnitId) -> Option<Command> {
    vehicles::can_shock(battle, unit).ok()?;
    let (tank, points): (&Model, f64) =
        (&battle[battle[unit].models[0]], arms::points(battle, unit));
    let risk = |enemy: UnitId| {
        let chance = |&hero: &ModelId| {
            let (attack, front) = vehicles::last_blow(battle, hero, tank.id);
            attack.harm_chance(&front)
        };
        let kinds = battle[enemy]
            .models
            .chunk_by(|a, b| battle[*a].profile == battle[*b].profile);
        kinds.map(|alike| chance(&alike[0])).fold(0.0, f64::max) * points / f64::from(tank.wounds)
    };
    let near = arms::targets(battle).filter(|enemy| {
        battle.distance(unit, enemy.id) < movement::move_allowance(battle, unit)
            && scattered(battle, enemy.id) > 0.0
    });
    let drives = near.filter_map(|enemy| {
        let first: &Model = shortest(battle.members(enemy.id), |model| battle.apart(tank, model))?;
        let way: Vector = (first.spot.at - tank.spot.at).normalize_or(Vector::Y);
        let toward: Vector = first.spot.at + way * (FOLLOW_THROUGH - tank.half_length);
        let course: Course = vehicles::plan_shock(battle, unit, toward).ok()?;
        let is_safe: bool = course.rammed.is_none()
            && !movement::crosses_difficult(battle, &[tank.spot, Spot::ground(course.end)]);
        let gains = course
            .victims
            .iter()
            .map(|victim| scattered(battle, victim.0) - risk(victim.0));
        is_safe.then(|| (toward, gains.sum::<f64>() - VOLLEY * points))
    });
    let (toward, _) = drives
        .filter(|drive| drive.1 > 0.0)
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Command::TankShock { unit, toward })
}

/// The volley, or else repairs or smoke if it is not worth giving them up for.
pub fn fire_or_tend(battle: &Battle, unit: UnitId, volley: Option<Volley>) -> Option<Command> {
    let is_slight = || {
        volley.as_ref().is_none_or(|volley| {
            fire::mean_wounds(battle, volley) * fire::points_per_wound(battle, volley.target)
                < SLIGHT_VOLLEY
        })
    };
    if vehicles::can_repair(battle, unit).is_ok() && is_slight() {
        Some(Command::Repair { unit })
    } else if vehicles::can_launch_smoke(battle, unit).is_ok()
        && arms::targets(battle).any(|enemy| is_outgunned(battle, unit, enemy))
        && is_slight()
    {
        Some(Command::Smoke { unit })
    } else {
        volley.map(Command::Shoot)
    }
}
