//! The shortest of the short ways through a press of bases, where a trail's swerves find none.

use super::room::Room;
use crate::horde::terrain::paths::Path;
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::Vector;

/// The cosine and sine of the turn between two turning points round a base: 15 degrees.
const TURN: Vector = Vector::new(0.965_925_8, 0.258_819_04);
const TURNS: usize = 24;
/// They stand this much wide of it, so that the leg from one to the next clears it.
const BULGE: f32 = 1.009;
/// How far from the corner of a floor or a hole they stand.
const BRINK: f32 = 0.01;

/// A point on the way, with the length of the best way to it so far and the point before it.
struct Turn {
    at: Vector,
    /// No way on from it to a goal is shorter.
    left: f32,
    along: f32,
    before: Option<usize>,
    is_done: bool,
}

impl Room<'_> {
    /// The way from a spot to any of `goals` on its floor, of at most `allowance`.
    pub fn detour(
        &self,
        from: Spot,
        radius: f32,
        goals: &[Vector],
        allowance: f32,
    ) -> Option<Path> {
        let turn = |at: Vector| Turn {
            at,
            left: goals
                .iter()
                .map(|goal| goal.distance(at))
                .fold(f32::INFINITY, f32::min),
            along: f32::INFINITY,
            before: None,
            is_done: false,
        };
        let points = self.turning_points(from, radius, allowance).into_iter();
        let useful = points.map(turn).filter(|turn| {
            from.at.distance(turn.at) + turn.left <= allowance
                && self.may_pass(Spot::new(turn.at, from.floor), radius)
        });
        let mut turns = vec![Turn {
            along: 0.0,
            ..turn(from.at)
        }];
        turns.extend(useful.chain(goals.iter().copied().map(turn)));
        loop {
            let hope = |index: &usize| turns[*index].along + turns[*index].left;
            let open = (0..turns.len()).filter(|&index| !turns[index].is_done);
            let next = super::shortest(open, hope).filter(|next| hope(next) <= allowance)?;
            let Turn {
                at, along, left, ..
            } = turns[next];
            if left == 0.0 {
                let back = std::iter::successors(Some(next), |&index| turns[index].before);
                let mut path: Path = back
                    .map(|index| Spot::new(turns[index].at, from.floor))
                    .collect();
                path.reverse();
                return Some(path);
            }
            turns[next].is_done = true;
            for other in turns.iter_mut().filter(|other| !other.is_done) {
                let leg = [at, other.at].map(|at| Spot::new(at, from.floor));
                let way = along + self.paths.terrain().path_length(&leg);
                if way < other.along - TOLERANCE / 10.0
                    && way + other.left <= allowance
                    && self.may_slide(Spot::new(at, from.floor), other.at, radius)
                {
                    (other.along, other.before) = (way, Some(next));
                }
            }
        }
    }

    /// Round each base and each corner of a wall or a floor, and in the middle of each squeeze between two.
    fn turning_points(&self, from: Spot, radius: f32, allowance: f32) -> Vec<Vector> {
        let reach = allowance + radius;
        let (min, max) = (from.at - reach, from.at + reach);
        let bases = self
            .near(min, max)
            .filter(|other| other.base.spot.floor == from.floor);
        let walls = self.paths.terrain().impassable_near(min, max);
        let corners = walls
            .flat_map(|wall| &wall.outline)
            .map(|&corner| (corner, radius));
        let floors = self
            .paths
            .terrain()
            .decks_near(min, max)
            .filter(|deck| deck.floor == from.floor && deck.blocks_sight);
        let brinks = floors
            .flat_map(|deck| deck.rims().flatten())
            .map(|&corner| (corner, BRINK));
        let mut posts: Vec<(Vector, f32)> = bases
            .map(|other| (other.base.spot.at, other.reach(radius)))
            .chain(corners)
            .chain(brinks)
            .collect();
        posts.retain(|&(at, reach)| at.distance(from.at) - reach < allowance);
        let mut points = Vec::new();
        for (index, &(at, reach)) in posts.iter().enumerate() {
            let ways = std::iter::successors(Some(Vector::X * reach * BULGE), |way| {
                Some(way.rotate(TURN))
            });
            points.extend(ways.take(TURNS).map(|way| at + way));
            for &(other, other_reach) in &posts[..index] {
                let spare = at.distance(other) - reach - other_reach;
                if (-TOLERANCE..radius / 4.0).contains(&spare) {
                    points.push(at + (other - at).normalize_or_zero() * (reach + spare / 2.0));
                }
            }
        }
        points
    }

    fn may_pass(&self, spot: Spot, radius: f32) -> bool {
        let is_on = |other: &super::room::Neighbour| {
            other.base.spot.floor == spot.floor
                && other.base.spot.at.distance(spot.at) < other.reach(radius) - TOLERANCE / 2.0
        };
        !self.near(spot.at - radius, spot.at + radius).any(is_on)
            && self.paths.terrain().can_stand(spot, radius)
    }
}
