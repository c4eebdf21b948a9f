//! The default deployment: light troops at the top of the ruin and heavy ones at the bottom, each
//! squad in a corner of its own.

use crate::horde::army::{Body, ProfileId, Rule};
use crate::horde::formation::shortest;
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
        .filter(|unit| !is_lone_character(unit))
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
        (Body::Infantry, 3) => Spot::new(at, top.min(1)),
        (Body::Infantry, 0 | 4..) => Spot::new(at, top),
        _ => Spot::ground(at),
    }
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
