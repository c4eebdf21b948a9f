//! The default deployment: light troops at the top of the ruin, heavy ones at the bottom.

use crate::horde::catalogue::{Body, ProfileId, Rule};
use crate::horde::formation::shortest;
use crate::horde::terrain::Spot;
use crate::horde::{Game, ModelId, Side, UnitId};
use crate::table::Vector;

/// How far from the middle a walker stands, so that its flamer clears its friends.
const WALKER_OFFSET: Vector = Vector::new(0.0, -4.0);

/// The middle of the tallest ruin in the deployment zone, or of the zone, on the top floor there.
pub fn keep(game: &Game) -> Spot {
    let zone = game.level().deployment;
    let ruins = game
        .terrain()
        .ruins()
        .filter(|ruin| zone.holds(ruin.centre(), 0.0));
    let best = shortest(ruins, |ruin| {
        ruin.centre().distance(zone.centre()) - 100.0 * f32::from(ruin.floors)
    });
    let at = best.map_or(zone.centre(), |ruin| ruin.centre());
    Spot::new(at, game.terrain().top_floor(at))
}

/// Where a unit of these models deploys.
pub fn post(game: &Game, profiles: &[ProfileId]) -> Spot {
    let (keep, profile) = (keep(game), &game[profiles[0]]);
    match (profile.body, profile.save) {
        (Body::Infantry, 2) => Spot::ground(keep.at),
        (Body::Infantry, 3) => Spot::new(keep.at, keep.floor.min(1)),
        (Body::Infantry, _) => keep,
        _ => Spot::ground(keep.at + WALKER_OFFSET),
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
        .filter(|unit| unit.models.len() == 1 && unit.rules.has(Rule::IndependentCharacter));
    lone.map(|unit| (unit.models[0], largest.id)).collect()
}
