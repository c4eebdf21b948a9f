//! Putting one model down near where its trail leads, clear of everyone else.

use std::sync::LazyLock;

use super::Base;
use super::room::Room;
use super::trail::Trail;
use crate::horde::ids::ModelId;
use crate::horde::terrain::paths::{self, Path, climb};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::Vector;

/// The golden angle's cosine and sine. Points turned by it never line up in rows.
const GOLDEN_TURN: Vector = Vector::new(-0.737_368_9, 0.675_490_3);
/// How many spots are tried round the best place, and round each lesser one.
const WIDE_SEARCH: usize = 72;
const NARROW_SEARCH: usize = 14;
/// The lesser places, as shares of the way to the best.
const SHORTFALLS: [f32; 2] = [0.6, 0.3];
/// How much wider than deep a brood spreads.
const SPREAD: f32 = 1.2;
/// The distance between the spots tried, in base widths.
const PITCH: f32 = 0.36;
const WIDEST_PITCH: f32 = 0.7;
/// The least and the most room that a model likes to leave beside its squadmates.
const ELBOW_ROOM: (f32, f32) = (0.1, 0.42);
/// The share of that room which it keeps this near a wall, to squeeze through a gap or hug cover.
const SQUEEZE: f32 = 0.35;
const SQUEEZE_REACH: f32 = 2.0;
/// The sine of the widest angle by which a model leaves its trail to keep the brood broad.
const WIDEST_SWAY: f32 = 0.35;

/// A smaller move is a twitch, and is not made.
pub(super) const LEAST_MOVE: f32 = 0.15;

/// A sunflower's seeds: points that spread evenly from the origin, about 1.8 apart.
pub(super) fn spiral() -> impl Iterator<Item = Vector> {
    let turns = std::iter::successors(Some(Vector::X), |turn| Some(turn.rotate(GOLDEN_TURN)));
    (0_u16..)
        .zip(turns)
        .map(|(seed, turn)| turn * f32::from(seed).sqrt())
}

static OFFSETS: LazyLock<Vec<Vector>> = LazyLock::new(|| spiral().take(WIDE_SEARCH).collect());

/// The room that this model likes to leave. It varies, so that no two ranks look alike.
pub(super) fn elbow_room(model: ModelId) -> f32 {
    let share = f32::from((model.0.wrapping_mul(0x9E37_79B9) >> 24) as u8) / 255.0;
    ELBOW_ROOM.0 + (ELBOW_ROOM.1 - ELBOW_ROOM.0) * share
}

/// One model's search for a place.
pub(super) struct Settler<'a> {
    pub room: &'a Room<'a>,
    /// The whole unit, itself included, as it stands so far.
    pub mates: &'a [Base],
    pub base: Base,
    pub trail: &'a Trail,
    /// The floor that it is making for.
    pub floor: u8,
    pub allowance: f32,
    pub elbow_room: f32,
    /// How far to the left of its trail it would like to end.
    pub sway: f32,
}

impl Settler<'_> {
    /// The way to the best spot that `suits`, at most about `limit` along the trail. It is a single
    /// spot if the model is best off where it is.
    pub fn search(&self, limit: f32, suits: &dyn Fn(&Base) -> bool) -> Option<Path> {
        self.close_search(limit, WIDE_SEARCH, suits).or_else(|| {
            let farthest = limit.min(self.allowance).min(self.trail.length());
            let lesser = |share: f32| self.close_search(farthest * share, NARROW_SEARCH, suits);
            SHORTFALLS.into_iter().find_map(lesser)
        })
    }

    /// The same, among only the first `tries` spots on each floor.
    pub fn close_search(
        &self,
        limit: f32,
        tries: usize,
        suits: &dyn Fn(&Base) -> bool,
    ) -> Option<Path> {
        let mut floors = (self.trail.floor..=self.floor.max(self.trail.floor)).rev();
        floors.find_map(|floor| self.on_floor(floor, limit, tries, suits))
    }

    fn on_floor(
        &self,
        floor: u8,
        limit: f32,
        tries: usize,
        suits: &dyn Fn(&Base) -> bool,
    ) -> Option<Path> {
        let from = self.base.spot;
        let budget =
            self.allowance - climb(from.floor, self.trail.floor) - climb(self.trail.floor, floor);
        let (terrain, points) = (self.room.paths.terrain(), &self.trail.points);
        let reach = match self.trail.floor {
            0 => terrain.reach_along(points.iter().map(|point| point.0), budget),
            _ => budget,
        };
        let (leg, wanted, ahead) = self.trail.locate(limit.min(reach - TOLERANCE));
        if budget < 0.0 || !terrain.has_floor(Spot::new(wanted, floor)) {
            return None;
        }
        let walls = terrain
            .impassable_near(wanted - SQUEEZE_REACH, wanted + SQUEEZE_REACH)
            .next();
        let elbow_room = self.elbow_room * walls.map_or(1.0, |_| SQUEEZE);
        let pitch = (PITCH * (2.0 * self.base.radius + elbow_room)).min(WIDEST_PITCH);
        let wanted = self.swayed(leg, wanted, ahead);
        let hand = if self.base.id.0.is_multiple_of(2) {
            SPREAD
        } else {
            -SPREAD
        };
        let (ahead, aside) = (ahead * pitch, ahead.perp() * pitch * hand);
        let standing = (from.at.distance(wanted) - LEAST_MOVE).max(0.0);
        let mut may_stand = floor == from.floor;
        for offset in &OFFSETS[..tries] {
            let at = wanted + ahead * offset.x + aside * offset.y;
            if may_stand && at.distance_squared(wanted) >= standing * standing {
                if suits(&self.base) {
                    return Some([from].into_iter().collect());
                }
                may_stand = false;
            }
            if at.distance_squared(from.at) > budget * budget {
                continue;
            }
            let moved = self.base.moved_to(Spot::new(at, floor));
            if is_vacant(self.mates, &moved, elbow_room)
                && self.room.may_stop(&moved)
 // A spot across a wall from the wanted one is no substitute for it.
 && (walls.is_none() || self.room.paths.is_open(wanted, at, 0, 0.0))
                && let Some(path) = self.path_to(moved.spot, leg, budget)
                && suits(&moved)
            {
                return Some(path);
            }
        }
        None
    }

    /// A point as far from the last turning point as `wanted`, but off to one side if there is room.
    fn swayed(&self, leg: usize, wanted: Vector, ahead: Vector) -> Vector {
        if self.sway == 0.0 {
            return wanted;
        }
        let turn = Spot::new(self.trail.points[leg].0, self.trail.floor);
        let span = turn.at.distance(wanted);
        let sway = self.sway.clamp(-WIDEST_SWAY * span, WIDEST_SWAY * span);
        let swayed = turn.at + ahead * (span * span - sway * sway).sqrt() + ahead.perp() * sway;
        if self.room.may_slide(turn, swayed, self.base.radius) {
            swayed
        } else {
            wanted
        }
    }

    /// The trail as far as one of its turning points up to `leg`, then straight to the spot.
    fn path_to(&self, to: Spot, leg: usize, budget: f32) -> Option<Path> {
        let (floor, points) = (self.trail.floor, &self.trail.points);
        let turn = (0..=leg).find(|&turn| {
            let (at, along) = points[turn];
            along + at.distance(to.at) <= budget
                && self
                    .room
                    .may_slide(Spot::new(at, floor), to.at, self.base.radius)
        })?;
        let corners = &points[..=turn];
        let terrain = self.room.paths.terrain();
        let on_floor = |ends: &[(Vector, f32)]| terrain.stays_on_floor(ends[0].0, ends[1].0, floor);
        let corner_points = corners.iter().map(|corner| corner.0);
        corners
            .windows(2)
            .all(on_floor)
            .then(|| paths::lay(self.base.spot, floor, corner_points, to))
            .filter(|path| !terrain.has_hills() || terrain.path_length(path) <= self.allowance)
    }
}

/// Whether a base leaves `gap` to each of its squadmates.
pub(super) fn is_vacant(mates: &[Base], base: &Base, gap: f32) -> bool {
    !mates
        .iter()
        .any(|mate| base.crowds(mate, gap) && mate.id != base.id)
}
