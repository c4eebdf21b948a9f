//! Carrying a squad to where it can fight, and letting it out there.

use super::{arms, brawlers};
use crate::horde::army::{Profile, Rule};
use crate::horde::formation::{Base, Stride, shortest};
use crate::horde::ids::UnitId;
use crate::horde::rules::movement::{self, MOVE, posts};
use crate::horde::rules::vehicles;
use crate::horde::state::{Battle, Command, Model};
use crate::horde::terrain::Spot;
use crate::table::{Vector, shapes};

/// A squad stays aboard while this share of its points can fire from there.
const ENOUGH_FIRE: f64 = 0.5;
/// A squad that cannot charge from the door gets out this far from the enemy, to charge next turn.
const NEXT_TURN: f32 = 14.0;
/// How far short of the enemy a transport stops.
const STANDOFF: f32 = 4.0;
/// The turns from the straight way that a transport tries, in degrees.
const SWERVES: [f32; 5] = [0.0, 30.0, -30.0, 60.0, -60.0];

fn nearest_enemy(battle: &Battle, transport: UnitId) -> Option<(&Model, f32)> {
    let enemies = arms::targets(battle).flat_map(|enemy| battle.members(enemy.id));
    shortest(
        enemies.map(|model| (model, battle.distance_to_unit(model, transport))),
        |enemy| enemy.1,
    )
}

/// Whether the dearest of its models, who would man the fire points, are most of a squad.
fn fires_from_inside(battle: &Battle, unit: UnitId, transport: &Profile) -> bool {
    let mut points: Vec<u16> = battle
        .members(unit)
        .map(|model| battle[model.profile].points.max(1))
        .collect();
    points.sort_unstable();
    let manned = points.iter().rev().take(transport.hold.fire_points.into());
    transport.has(Rule::OpenTopped)
        || manned.map(|&points| f64::from(points)).sum::<f64>()
            >= ENOUGH_FIRE * arms::points(battle, unit)
}

/// Where passengers would get out toward, if they should now.
fn exit(battle: &Battle, unit: UnitId, transport: UnitId) -> Option<Vector> {
    let (vehicle, profile): (&Model, &Profile) = (
        &battle[battle[transport].models[0]],
        &battle[battle[transport].profile],
    );
    let (enemy, distance) = nearest_enemy(battle, transport)?;
    let is_doomed: bool = vehicle.wounds == 1 && distance <= NEXT_TURN;
    let shelter: Vector = posts::keep(battle).0;
    if !arms::is_brawler(battle, unit) {
        let in_range: bool = distance <= arms::reach(battle, &battle[battle[unit].profile]);
        return (is_doomed || (in_range && !fires_from_inside(battle, unit, profile)))
            .then_some(shelter);
    }
    let reach: f32 = if profile.has(Rule::AssaultVehicle) {
        2.0 * MOVE
    } else {
        NEXT_TURN
    };
    match brawlers::mark(battle, unit, MOVE) {
        Some(mark) if battle.distance_to_unit(mark, transport) <= reach => Some(mark.spot.at),
        _ if battle[transport].immobilised => Some(enemy.spot.at),
        _ => {
            (is_doomed || (distance <= reach && !profile.has(Rule::OpenTopped))).then_some(shelter)
        }
    }
}

/// Lets out passengers who have arrived, or whose transport is about to be lost.
pub fn unload(battle: &Battle, unit: UnitId) -> Option<Command> {
    let toward: Vector = exit(battle, unit, vehicles::can_disembark(battle, unit).ok()?)?;
    vehicles::plan_disembarking(battle, unit, toward)
        .is_ok()
        .then_some(Command::Disembark { unit, toward })
}

/// Whether a transport should stand still, for its passengers to get out.
pub fn has_arrived(battle: &Battle, transport: UnitId) -> bool {
    battle
        .passengers(transport)
        .is_some_and(|unit| unload(battle, unit).is_some())
}

/// A drive over clear ground that brings passengers toward a fight, or their guns into range.
pub fn deliver(battle: &Battle, transport: UnitId) -> Option<Command> {
    let unit: UnitId = battle.passengers(transport)?;
    let (enemy, wanted): (&Model, f32) = if arms::is_brawler(battle, unit) {
        let mark: &Model = brawlers::mark(battle, unit, 2.0 * MOVE)?;
        (mark, battle.distance_to_unit(mark, transport) - STANDOFF)
    } else {
        let (enemy, distance) = nearest_enemy(battle, transport)?;
        (
            enemy,
            (distance - arms::reach(battle, &battle[battle[unit].profile])).min(MOVE),
        )
    };
    // Up to 6" leaves them free to get out, so it goes faster only if that would not be enough.
    let inches: f32 = if wanted > 2.0 * MOVE {
        wanted
    } else {
        wanted.min(MOVE)
    }
    .min(movement::move_allowance(battle, transport));
    let hull: &Model = battle.members(transport).next().filter(|_| inches >= 1.0)?;
    let heading: f32 = shapes::heading_of(enemy.spot.at - hull.spot.at);
    SWERVES.into_iter().find_map(|swerve| {
        let to: Spot = Spot::ground(hull.spot.at + shapes::toward(heading + swerve) * inches);
        let stride: Stride = movement::plan_move(battle, hull.id, to, false)
            .ok()?
            .strides
            .pop()?;
        let after: Base = battle.base(hull).after(&stride);
        let gains: bool = after.spot.at.distance(enemy.spot.at)
            < hull.spot.at.distance(enemy.spot.at) - inches / 3.0;
        (gains && !movement::crosses_difficult(battle, &stride.path)).then_some(
            Command::MoveSquad {
                grabbed: hull.id,
                to,
            },
        )
    })
}
