//! The stand-ins in a mission. Each unit is given a job for one of its aims, and moves, fires and
//! charges for that. A unit with no job plays as it would in any other level.

mod attacks;
mod jobs;
mod moves;
mod picks;
mod plans;

pub use picks::pick;
pub use plans::{gain, ideas};

use super::stand_ins::{deployment, officers, tactician, tanks};
use crate::horde::formation::{Base, shortest};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::{movement, vehicles};
use crate::horde::state::{Battle, Command, Idea, Phase, Seat, Waiting};
use crate::horde::terrain::Spot;
use crate::mission::{Scene, Who};
use crate::table::{Area, Vector, shapes};
use jobs::Briefing;

/// A stand-in's next order, unless the mission has no bearing on it.
pub fn order(battle: &Battle, seat: Seat, idea: Idea) -> Option<Command> {
    battle.level().mission()?;
    let Waiting::Orders(phase) = battle.waiting() else {
        return None;
    };
    movement::can_finish_move(battle).ok()?;
    let briefing: Briefing = Briefing::new(battle, seat, idea)?;
    match phase {
        Phase::Deployment if seat == Seat::Expert => {
            deployment::order(battle).or_else(|| moves::deploy(&briefing))
        }
        Phase::Deployment => None,
        Phase::Movement => next_move(&briefing),
        Phase::Shooting => officers::order(battle)
            .or_else(|| attacks::shoot_or_run(&briefing, tactician::next_to_fire(battle)?)),
        Phase::Assault => attacks::next_charge(&briefing),
    }
}

/// Passengers get out, since only those on foot can do a job. Errands go
/// first, and a ward last, once its guards have made way.
fn next_move(briefing: &Briefing) -> Option<Command> {
    let battle: &Battle = briefing.battle;
    let turn = || tanks::face(battle, battle.unit_being_moved()?);
    let unload = |&unit: &UnitId| {
        let toward: Vector = briefing.job(battle[unit].aboard?)?.area.centre();
        let plan = vehicles::plan_disembarking(battle, unit, toward);
        plan.is_ok().then_some(Command::Disembark { unit, toward })
    };
    turn()
        .or_else(|| battle.riders().iter().find_map(unload))
        .or_else(|| {
            let is_due = |unit: UnitId| {
                movement::can_move(battle, unit).is_ok() && !battle[unit].turn.has_moved()
            };
            let due = briefing.jobs.iter().filter(|job| is_due(job.unit));
            let job = due.min_by_key(|job| {
                let is_ward: bool = briefing.wards.contains(&job.unit);
                (
                    is_ward,
                    !job.is_errand(),
                    gap(battle, job.unit, job.area).to_bits(),
                )
            })?;
            Some(moves::go(briefing, job))
        })
}

/// The units in play that have any of these pieces.
pub fn units_of(battle: &Battle, scene: &Scene, who: &Who) -> Vec<UnitId> {
    let models = scene.present(who).map(|piece| &battle[ModelId(piece.id)]);
    let mut units: Vec<UnitId> = models
        .filter(|it| it.is_alive())
        .map(|it| it.unit)
        .collect();
    units.sort_unstable();
    units.dedup();
    units
}

/// From a unit's nearest model to an area.
pub fn gap(battle: &Battle, unit: UnitId, area: Area) -> f32 {
    let each = battle
        .members(unit)
        .map(|model| area.distance(model.spot.at));
    each.fold(f32::INFINITY, f32::min)
}

/// The spot in an area to make for: `depth` in from its near side, or the closest that has room.
pub fn way_into(battle: &Battle, base: &Base, area: Area, depth: f32) -> Spot {
    const RINGS: [f32; 4] = [0.25, 0.5, 0.75, 0.98];
    let ideal: Vector = area
        .nearest(base.spot.at)
        .move_towards(area.centre(), depth);
    let has_room = |at: &Vector| battle.terrain().can_stand(Spot::ground(*at), base.radius);
    let others = || {
        let ways = (0..12_u8).map(|step| shapes::toward(30.0 * f32::from(step)));
        let points =
            ways.flat_map(|way| RINGS.map(|ring| area.centre() + way * area.half() * ring));
        shortest(points.filter(has_room), |at| at.distance(ideal))
    };
    Spot::ground(
        Some(ideal)
            .filter(has_room)
            .or_else(others)
            .unwrap_or(ideal),
    )
}

fn centre(battle: &Battle, unit: UnitId) -> Vector {
    let spots = battle.members(unit).map(|model| model.spot.at);
    spots.sum::<Vector>() / battle[unit].models.len().max(1) as f32
}

fn circle(at: Vector, radius: f32) -> Area {
    Area::Circle {
        at: at.into(),
        radius,
    }
}

fn enemies(battle: &Battle) -> impl Iterator<Item = UnitId> {
    let all = battle.roster(Side::Attacker).iter().copied();
    all.filter(|&unit| !battle.is_mine(unit))
}
