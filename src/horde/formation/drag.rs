//! The player's moves: a squad that follows a dragged model, or that model alone.

use super::march::{LOOKAHEAD, March};
use super::room::{Manner, Room};
use super::settle::{LEAST_MOVE, Settler, is_vacant, spiral};
use super::{Base, COHERENCY, Crowd, Flow, Stride, coherent, shortest, sort_by_length};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::terrain::Spot;

/// The search for a dragged model's place: how many spots, how far apart in radii, and the room
/// left beside its squadmates.
const PLACES_TRIED: usize = 160;
const PLACE_PITCH: f32 = 0.45;
const PLACE_GAP: f32 = 0.2;

impl Crowd<'_> {
    /// Moves a squad so that the grabbed model makes for `to` and the rest keep their places round
    /// it, as far as there is room.
    pub fn drag(&self, unit: UnitId, grabbed: ModelId, to: Spot, allowance: f32) -> Vec<Stride> {
        let Some(held) = self.base(grabbed) else {
            return Vec::new();
        };
        let terrain = self.paths.terrain();
        let to = terrain.landing(to);
        let place = |mate: &Base| {
            let offset = mate.spot.at - held.spot.at;
            let places = [1.0, 0.5].map(|share| Spot::new(to.at + offset * share, to.floor));
            let fits = |place: &Spot| {
                terrain.can_stand(*place, mate.radius)
                    && self.paths.is_open(to.at, place.at, 0, 0.0)
            };
            places.into_iter().find(fits).unwrap_or(to)
        };
        let mut mates = self.unit(unit);
        sort_by_length(&mut mates, |mate| mate.distance(held));
        let mut places: Vec<Base> = (mates.iter())
            .map(|mate| mate.moved_to(place(mate)))
            .collect();
        for (index, mate) in mates.iter().enumerate() {
            if !self.is_clear(&places[index]) {
                places[index] = self.make_way(mate, &places[index], &places);
            }
        }
        if let Some(strides) = self.slide(&mates, &places, allowance) {
            return strides;
        }
        let room = Room::new(self, &mates, allowance + LOOKAHEAD, Manner::Walk);
        let march = March {
            room: &room,
            flow: Flow::walk(allowance),
        };
        let mut pairs: Vec<(&Base, &Base)> = mates.iter().zip(&places).collect();
        // The front goes first, or those behind would find their places still taken.
        let ahead = to.at - held.spot.at;
        sort_by_length(&mut pairs, |(mate, _)| -mate.spot.at.dot(ahead));
        let walkers = pairs.iter().map(|(mate, place)| {
            march
                .lone_walker(mate, place.spot)
                .keeping_its_spacing(&mates)
        });
        march.strides_in_order(walkers.collect())
    }

    /// Each model straight to its very place, if nothing is in the way.
    fn slide(&self, mates: &[Base], places: &[Base], allowance: f32) -> Option<Vec<Stride>> {
        let pairs = mates.iter().zip(places);
        let is_plain = pairs.clone().all(|(mate, place)| {
            let way = mate.spot.at.distance(place.spot.at);
            mate.spot.floor == place.spot.floor && (LEAST_MOVE..=allowance).contains(&way)
        });
        let strides: Vec<Stride> = pairs
            .map(|(mate, place)| Stride {
                model: mate.id,
                path: [mate.spot, place.spot].into_iter().collect(),
            })
            .collect();
        let unit = mates.first()?.unit;
        let is_legal = || self.check(unit, &strides, allowance, Manner::Walk).is_ok();
        (is_plain && coherent(places) && is_legal()).then_some(strides)
    }

    /// Where a model stands when another unit has its place: close by, on its own side of that
    /// unit, and in the cover that the place has.
    fn make_way(&self, mate: &Base, place: &Base, places: &[Base]) -> Base {
        let terrain = self.paths.terrain();
        let is_covered = |base: &Base| terrain.cover_at(base.spot).is_some();
        let nearby = spiral().take(PLACES_TRIED).map(|offset| {
            let at = place.spot.at + offset * PLACE_PITCH * mate.radius;
            mate.moved_to(Spot::new(at, place.spot.floor))
        });
        let free = nearby.filter(|base| {
            self.is_clear(base)
                && is_vacant(places, base, PLACE_GAP)
                && self.paths.is_open(place.spot.at, base.spot.at, 0, 0.0)
        });
        let cost = |base: &Base| {
            let is_exposed = is_covered(place) && !is_covered(base);
            base.spot.at.distance(place.spot.at)
                + base.spot.at.distance(mate.spot.at) / 2.0
                + if is_exposed { COHERENCY } else { 0.0 }
        };
        shortest(free, cost).unwrap_or(*place)
    }

    /// Moves one model as near to `to` as it can get, whatever that does to its unit's chain.
    pub fn walk(&self, model: ModelId, to: Spot, allowance: f32) -> Option<Stride> {
        let base = self.base(model)?;
        let room = Room::new(self, &[*base], allowance + LOOKAHEAD, Manner::Walk);
        let march = March {
            room: &room,
            flow: Flow::walk(allowance),
        };
        let (walker, mates) = (march.lone_walker(base, to), self.unit(base.unit));
        let settler = Settler {
            elbow_room: 0.0,
            ..march.settler(&walker, &mates)
        };
        let path = settler.search(allowance, &|_| true)?;
        (path.len() > 1).then_some(Stride { model, path })
    }
}
