//! The default deployment: light troops at the top of the ruin and heavy ones at the bottom, each
//! squad in a corner of its own.

use crate::horde::army::{Body, ProfileId, Rule};
use crate::horde::formation::{Base, Crowd, shortest, sort_by_length};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::state::{Battle, Unit};
use crate::horde::terrain::Spot;
use crate::table::Vector;

const CORNERS: [Vector; 4] = [
    Vector::new(-1.0, 1.0),
    Vector::ONE,
    Vector::new(1.0, -1.0),
    Vector::NEG_ONE,
];
/// How far toward its corner a squad stands, and the most that this may be in inches.
const CORNER_SHARE: f32 = 0.45;
const FARTHEST_CORNER: f32 = 3.0;
/// The spacing of the places tried for a hull.
const PARKING_PITCH: f32 = 0.5;
const DOORWAY: f32 = 1.05;

/// The middle of the tallest ruin in the deployment zone, or else of the zone, and half of its size.
pub fn keep(battle: &Battle) -> (Vector, Vector) {
    let zone = battle.level().deployment;
    let ruins = || {
        battle
            .terrain()
            .ruins()
            .filter(|ruin| zone.holds(ruin.centre(), 0.0))
    };
    let floors = ruins().map(|ruin| ruin.floors).max();
    let tallest = ruins().filter(|ruin| Some(ruin.floors) == floors);
    let best = shortest(tallest, |ruin| ruin.centre().distance(zone.centre()));
    best.map_or((zone.centre(), zone.half()), |ruin| {
        (ruin.centre(), (ruin.max - ruin.min) / 2.0)
    })
}

fn is_lone_character(unit: &Unit) -> bool {
    unit.models.len() == 1 && unit.rules.has(Rule::IndependentCharacter)
}

/// Where the next unit deploys, which has these models.
pub fn post(battle: &Battle, profiles: &[ProfileId]) -> Spot {
    let ((centre, half), profile) = (keep(battle), &battle[profiles[0]]);
    let squads = battle
        .units(Side::Defender)
        .filter(|unit| !is_lone_character(unit) && !battle.has_hull(unit.id))
        .count();
    let is_squad = profiles.len() > 1 || !profile.has(Rule::IndependentCharacter);
    let corner =
        CORNERS[squads % CORNERS.len()] * (half * CORNER_SHARE).min(Vector::splat(FARTHEST_CORNER));
    let at = if is_squad { centre + corner } else { centre };
    // A broken floor may not reach this corner, and the squad then finds what is left of it.
    let built = battle
        .terrain()
        .underfoot(Spot::ground(at))
        .filter(|ruin| ruin.is_built);
    let top = built
        .map(|ruin| ruin.floors - 1)
        .fold(battle.terrain().top_floor(at), u8::max);
    match (profile.body, profile.save) {
        _ if profile.kit.rules.has_any(&[Rule::Bike, Rule::Beast]) => Spot::ground(at),
        (Body::Infantry, 3) => Spot::new(at, top.min(1)),
        (Body::Infantry, 0 | 4..) => Spot::new(at, top),
        _ => Spot::ground(at),
    }
}

/// A hull's place: on open ground beside the keep if there is any, each on a side of its own and
/// pointing outward.
pub fn park(battle: &Battle, crowd: &Crowd, hull: Base) -> Option<Base> {
    let ((centre, half), zone, terrain) =
        (keep(battle), battle.level().deployment, battle.terrain());
    let parked: usize = battle
        .units(Side::Defender)
        .filter(|unit| battle.has_hull(unit.id))
        .count();
    let side: Vector = [Vector::X, Vector::NEG_X, Vector::Y, Vector::NEG_Y][parked % 4];
    let wanted: Vector =
        centre + side * (half.min(zone.half() / 2.0) + hull.extent()) + side.perp() * hull.extent();
    let steps = (terrain.size() / (2.0 * PARKING_PITCH)).as_ivec2();
    let grid = (-steps.x..=steps.x).flat_map(|x| {
        (-steps.y..=steps.y).map(move |y| Vector::new(x as f32, y as f32) * PARKING_PITCH)
    });
    let mut places: Vec<Vector> = grid.collect();
    sort_by_length(&mut places, |at| at.distance(wanted));
    let poses = || {
        places
            .iter()
            .map(|&at| hull.moved_to(Spot::ground(at)).turned_to(zone.outward(at)))
    };
    let in_zone = |base: &Base| super::deploy::is_in_zone(zone, base, 0.0);
    let is_snug = |base: &Base| {
        base.can_stand(terrain)
            && !crowd
                .bases()
                .iter()
                .any(|other| base.crowds(other, PARKING_PITCH / 2.0))
    };
    let in_the_open =
        |base: &Base| in_zone(base) && !terrain.is_difficult_at(base.spot) && crowd.is_clear(base);
    // With room to turn, and for a man at its rear door.
    let is_free = |base: &Base| {
        [45.0, 90.0].into_iter().all(|turn| {
            let turned: Base = base.turned_to(zone.outward(base.spot.at) + turn);
            let longer: Base = Base {
                ahead: base.ahead + base.ahead.normalize() * DOORWAY,
                ..*base
            };
            longer.can_stand(terrain) && turned.can_stand(terrain) && crowd.is_clear(&turned)
        })
    };
    poses()
        .filter(in_the_open)
        .find(is_free)
        .or_else(|| poses().find(in_the_open))
        .or_else(|| poses().filter(in_zone).find(is_snug))
        .or_else(|| poses().find(is_snug))
}

/// Each lone character, with the largest squad for it to join.
pub fn escorts(battle: &Battle) -> Vec<(ModelId, UnitId)> {
    let squads = battle
        .units(Side::Defender)
        .filter(|unit| unit.models.len() > 1);
    let Some(largest) = squads.max_by_key(|unit| unit.models.len()) else {
        return Vec::new();
    };
    let lone = battle
        .units(Side::Defender)
        .filter(|unit| is_lone_character(unit));
    lone.map(|unit| (unit.models[0], largest.id)).collect()
}
