//! Where each building is cut, and which models that leaves to be shown as outlines.

use std::collections::{BTreeMap, BTreeSet};

use crate::app::art::BASE_SHARE;
use crate::app::board::Scenery;
use crate::horde::terrain::{MOST_FLOORS, Spot, Terrain};
use crate::horde::{ModelId, UnitId};
use crate::table::{Vector, shapes};

/// A model where it is shown.
#[derive(Clone, Copy)]
pub struct Standing {
    pub id: ModelId,
    pub unit: UnitId,
    pub spot: Spot,
    pub radius: f32,
}

/// The ruins and walkways that a point is in or under.
pub fn buildings(terrain: &Terrain, at: Vector) -> BTreeSet<usize> {
    let decks = terrain.decks_near(at, at);
    let over = decks.filter(|deck| shapes::contains(&deck.outline, at));
    let ruins = terrain
        .underfoot(Spot::ground(at))
        .filter(|ground| ground.is_ruin());
    let pieces = over.map(|deck| deck.piece);
    pieces.chain(ruins.map(|ruin| ruin.piece)).collect()
}

/// The models in each building that has any.
pub fn occupants(terrain: &Terrain, models: &[Standing]) -> BTreeMap<usize, Vec<Standing>> {
    let mut occupants = BTreeMap::<usize, Vec<Standing>>::new();
    for &model in models {
        for piece in buildings(terrain, model.spot.at) {
            occupants.entry(piece).or_default().push(model);
        }
    }
    occupants
}

/// The floor to cut each building at: where a drag would land, or else where most of the first
/// unit of `attention` that is in it stand, or else the highest that anyone is on. An empty one is
/// left whole.
pub fn cuts(
    terrain: &Terrain,
    models: &[Standing],
    attention: &[UnitId],
    drop: Option<Spot>,
) -> BTreeMap<usize, u8> {
    let cut = |(piece, inside): (usize, Vec<Standing>)| {
        let count = |unit: UnitId, floor: u8| {
            let is_counted = |model: &&Standing| (model.unit, model.spot.floor) == (unit, floor);
            inside.iter().filter(is_counted).count()
        };
        let of_unit = |&unit: &UnitId| {
            let floors = (0..MOST_FLOORS).filter(|&floor| count(unit, floor) > 0);
            floors.max_by_key(|&floor| count(unit, floor))
        };
        let highest = inside.iter().map(|model| model.spot.floor).max();
        Some((piece, attention.iter().find_map(of_unit).or(highest)?))
    };
    let mut cuts = BTreeMap::from_iter(occupants(terrain, models).into_iter().filter_map(cut));
    if let Some(drop) = drop {
        let pieces = buildings(terrain, drop.at).into_iter();
        cuts.extend(pieces.map(|piece| (piece, drop.floor)));
    }
    cuts
}

/// The models that cannot be drawn where they stand: under a floor or a roof, on a floor that is
/// cut away, or under a model that is higher up.
pub fn outlined(terrain: &Terrain, scenery: &Scenery, models: &[Standing]) -> BTreeSet<ModelId> {
    let is_in_view = |model: &&Standing| {
        let (Spot { at, floor }, mut is_cut, mut is_held) = (model.spot, false, false);
        for deck in terrain.decks_over(at) {
            let is_drawn = !scenery.is_cut(deck.piece, deck.floor);
            if deck.floor > floor && is_drawn {
                return false;
            } else if deck.floor == floor && !deck.is_roof {
                (is_cut, is_held) = (is_cut || !is_drawn, is_held || is_drawn);
            }
        }
        is_held || !is_cut
    };
    let upstairs = models.iter().filter(|model| model.spot.floor > 0);
    let upstairs = Vec::from_iter(upstairs.filter(is_in_view));
    let is_covered = |model: &Standing| {
        upstairs.iter().any(|over| {
            // Wings and claws overhang a base.
            let reach = over.radius / BASE_SHARE - model.radius / 2.0;
            over.spot.floor > model.spot.floor && over.spot.at.distance(model.spot.at) < reach
        })
    };
    let hidden = models
        .iter()
        .filter(|model| !is_in_view(model) || is_covered(model));
    hidden.map(|model| model.id).collect()
}
