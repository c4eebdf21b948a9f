//! The default deployment: light troops at the top of the ruin and heavy ones at the bottom, each
//! squad in a corner of its own.

use crate::horde::catalogue::{Body, ProfileId, Rule};
use crate::horde::formation::shortest;
use crate::horde::terrain::Spot;
use crate::horde::{Game, ModelId, Side, Unit, UnitId};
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
pub fn keep(game: &Game) -> (Vector, Vector) {
    let zone = game.level().deployment;
    let ruins = || {
        game.terrain()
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
pub fn post(game: &Game, profiles: &[ProfileId]) -> Spot {
    let ((centre, half), profile) = (keep(game), &game[profiles[0]]);
    let squads = game
        .units(Side::Marines)
        .filter(|unit| !is_lone_character(unit))
        .count();
    let is_squad = profiles.len() > 1 || !profile.has(Rule::IndependentCharacter);
    let corner =
        CORNERS[squads % CORNERS.len()] * (half * CORNER_SHARE).min(Vector::splat(FARTHEST_CORNER));
    let at = if is_squad { centre + corner } else { centre };
    let top = game.terrain().top_floor(at);
    match (profile.body, profile.save) {
        (Body::Infantry, 3) => Spot::new(at, top.min(1)),
        (Body::Infantry, 0 | 4..) => Spot::new(at, top),
        _ => Spot::ground(at),
    }
}

/// Each lone character, with the largest squad for it to join.
pub fn escorts(game: &Game) -> Vec<(ModelId, UnitId)> {
    let squads = game
        .units(Side::Marines)
        .filter(|unit| unit.models.len() > 1);
    let Some(largest) = squads.max_by_key(|unit| unit.models.len()) else {
        return Vec::new();
    };
    let lone = game
        .units(Side::Marines)
        .filter(|unit| is_lone_character(unit));
    lone.map(|unit| (unit.models[0], largest.id)).collect()
}
