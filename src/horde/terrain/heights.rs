//! How high the ground is, and what it costs to climb. Every inch up or down is an inch of a move.

use super::{Feature, Spot, Terrain};
use crate::table::{Vector, shapes};

/// The top of the highest of some hills' steps at a point.
pub(super) fn highest<'a>(steps: impl Iterator<Item = &'a Feature>, at: Vector) -> f32 {
    let under = steps.filter(|step| step.contains(at));
    under.map(|step| step.height).fold(0.0, f32::max)
}

impl Terrain {
    pub fn has_hills(&self) -> bool {
        !self.indexes.raised.is_empty()
    }

    /// How far above the table the ground is.
    pub fn ground_height(&self, at: Vector) -> f32 {
        highest(self.near(&self.indexes.raised, at, at), at)
    }

    /// How far above the table a base stands.
    #[inline]
    pub fn elevation(&self, spot: Spot) -> f32 {
        if self.has_hills() {
            self.elevation_among_hills(spot)
        } else {
            spot.elevation()
        }
    }

    fn elevation_among_hills(&self, spot: Spot) -> f32 {
        let on_ground = || self.ground_height(spot.at) + spot.elevation();
        self.deck_at(spot)
            .map_or_else(on_ground, |deck| deck.height)
    }

    /// Each step up or down on a line along the ground: how far along the line, and by how much.
    fn steps(&self, from: Vector, to: Vector) -> impl Iterator<Item = (f32, f32)> {
        let near = self.near(&self.indexes.raised, from.min(to), from.max(to));
        let edges = near.flat_map(|step| shapes::edges(&step.outline));
        let middles = shapes::stretches(from, to, edges)
            .map(move |(start, end)| (start, from.lerp(to, start.midpoint(end))));
        let mut height = self.ground_height(from);
        middles.chain([(1.0, to)]).map(move |(share, at)| {
            let before = std::mem::replace(&mut height, self.ground_height(at));
            (share * from.distance(to), (height - before).abs())
        })
    }

    /// All that one leg of a path climbs and descends.
    pub fn rise(&self, from: Spot, to: Spot) -> f32 {
        if self.has_hills() && (from.floor, to.floor) == (0, 0) {
            self.steps(from.at, to.at).map(|(_, rise)| rise).sum()
        } else {
            (self.elevation(from) - self.elevation(to)).abs()
        }
    }

    /// What a path takes of a move: its length, and all that it climbs and descends.
    pub fn path_length(&self, path: &[Spot]) -> f32 {
        let leg = |ends: &[Spot]| ends[0].at.distance(ends[1].at) + self.rise(ends[0], ends[1]);
        path.windows(2).map(leg).sum()
    }

    /// How far along some points on the ground, seen from above, a move of `budget` gets.
    pub fn reach_along(&self, points: impl IntoIterator<Item = Vector>, mut budget: f32) -> f32 {
        /// How far short of a step too high a move ends.
        const SHORT: f32 = 0.05;
        if !self.has_hills() {
            return budget;
        }
        let (mut walked, mut last) = (0.0, None);
        for to in points {
            let from = last.replace(to).unwrap_or(to);
            for (along, rise) in self.steps(from, to).filter(|&(_, rise)| rise > 0.0) {
                if walked + along + rise > budget {
                    return budget.min(walked + along - SHORT).max(0.0);
                }
                budget -= rise;
            }
            walked += from.distance(to);
        }
        budget
    }
}
