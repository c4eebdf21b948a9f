//! The last places in a fight: those that are narrow, round a bend, or only just vacated.

use super::assault::Melee;
use super::base::{CONTACT, OVERHEAD_REACH};
use super::settle::is_vacant;
use super::{Base, COHERENCY, Stride, coherent, sort_by_length};
use crate::horde::terrain::paths::Path;
use crate::horde::terrain::{FLOOR_HEIGHT, Spot, TOLERANCE};
use crate::table::Vector;

/// The cosine and sine of the turn between the places tried along a wall or a floor's edge: 3 degrees.
const STEP: Vector = Vector::new(0.998_629_5, 0.052_335_96);
const STEPS: usize = 120;
/// A way with more turns is looked for only over this length, which is a pile-in's.
const LONGEST_DETOUR: f32 = 3.0;

/// The circle that a base's centre keeps inside, or outside.
#[derive(Clone, Copy)]
struct Circle {
    at: Vector,
    radius: f32,
}

impl Circle {
    fn round(other: &Base, base: &Base, gap: f32) -> Self {
        Self {
            at: other.spot.at,
            radius: other.radius + base.radius + gap,
        }
    }

    fn nearest(self, to: Vector) -> Vector {
        self.at + (to - self.at).normalize_or(Vector::Y) * self.radius
    }

    fn crossings(self, other: Self) -> Option<[Vector; 2]> {
        let (line, span) = (other.at - self.at, self.at.distance(other.at));
        let along =
            (span * span + self.radius * self.radius - other.radius * other.radius) / (2.0 * span);
        let aside = self.radius * self.radius - along * along;
        (aside >= 0.0).then(|| {
            [1.0, -1.0]
                .map(|hand| self.at + (line * along + line.perp() * hand * aside.sqrt()) / span)
        })
    }

    fn points(self) -> impl Iterator<Item = Vector> {
        let ways =
            std::iter::successors(Some(Vector::X * self.radius), |way| Some(way.rotate(STEP)));
        ways.take(STEPS).map(move |way| self.at + way)
    }
}

impl Melee<'_> {
    /// Brings each of `starts` that `strides` left short into contact, or else into the second
    /// rank, if any way leads there from its start or on from its end.
    pub(super) fn fill_gaps(&mut self, starts: &[Base], strides: &mut Vec<Stride>) {
        // Each one that moves up may leave room for another. None moves up more than twice.
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for is_front in [true, false] {
                for start in starts {
                    if let Some(stride) = self.step_up(start, strides, is_front) {
                        self.shift(&stride);
                        strides.retain(|old| old.model != stride.model);
                        strides.push(stride);
                        has_moved = true;
                    }
                }
            }
        }
    }

    /// A better move for a model that has yet to reach the front rank, or else the second.
    fn step_up(&self, start: &Base, strides: &[Stride], is_front: bool) -> Option<Stride> {
        let now = self.mates.iter().find(|mate| mate.id == start.id)?;
        if self.is_touching(now) {
            return None;
        }
        let anchors: Vec<Base> = match is_front {
            true => self.foes.clone(),
            false => self
                .mates
                .iter()
                .filter(|mate| self.is_touching(mate))
                .copied()
                .collect(),
        };
        let suits = |base: &Base| {
            anchors.iter().any(|anchor| {
                if is_front {
                    anchor.touches(base)
                } else {
                    anchor.linked(base)
                }
            })
        };
        if suits(now) {
            return None;
        }
        let walked = strides.iter().find(|stride| stride.model == start.id);
        let unmoved: Path = [start.spot].into_iter().collect();
        let terrain = self.room.paths.terrain();
        let climbs = [start.spot.floor.checked_sub(1), Some(start.spot.floor + 1)]
            .into_iter()
            .flatten();
        let climbs = climbs
            .map(|floor| Spot::new(start.spot.at, floor))
            .filter(|&spot| self.allowance >= FLOOR_HEIGHT && terrain.has_floor(spot));
        // Over a short way, a detour from the start reaches all that a walk on from the end would.
        let walked = walked
            .map(|old| old.path.clone())
            .filter(|_| self.allowance > LONGEST_DETOUR);
        let mut beginnings = [unmoved]
            .into_iter()
            .chain(walked)
            .chain(climbs.map(|spot| [start.spot, spot].into_iter().collect()));
        beginnings.find_map(|mut path: Path| {
            let (from, left) = (
                start.moved_to(*path.last()?),
                (self.allowance - terrain.path_length(&path)).max(0.0),
            );
            let mut places = self.places(&from, left, &anchors, is_front);
            places.retain(|&at| {
                let moved = start.moved_to(Spot::new(at, from.spot.floor));
                suits(&moved) && self.room.may_stop(&moved) && self.holds_together(&moved)
            });
            path.extend(self.way_to_any(&from, places, left)?.into_iter().skip(1));
            path.dedup();
            (terrain.path_length(&path) <= self.allowance + TOLERANCE).then_some(Stride {
                model: start.id,
                path,
            })
        })
    }

    /// The vacant points within `reach` of a base at which it might come near enough to one of
    /// `anchors`. However small a gap is, it has a corner where two of the circles round it cross.
    fn places(&self, base: &Base, reach: f32, anchors: &[Base], is_front: bool) -> Vec<Vector> {
        let (from, floor) = (base.spot.at, base.spot.floor);
        let zones = anchors.iter().filter_map(|anchor| {
            let gap = match (anchor.spot.floor.abs_diff(floor), is_front) {
                (0, true) => CONTACT,
                (1, true) => OVERHEAD_REACH,
                (0 | 1, false) => COHERENCY,
                _ => return None,
            };
            (base.gap(anchor) <= reach + gap).then(|| Circle::round(anchor, base, gap - TOLERANCE))
        });
        let zones: Vec<Circle> = zones.collect();
        if zones.is_empty() {
            return Vec::new();
        }
        let meets_a_zone = |post: &Circle| {
            post.at.distance(from) <= post.radius + reach
                && zones
                    .iter()
                    .any(|zone| zone.at.distance(post.at) <= zone.radius + post.radius)
        };
        let span = reach + base.radius;
        let others = self
            .room
            .near(from - span, from + span)
            .map(|other| (&other.base, other.stopping));
        let mates = self
            .mates
            .iter()
            .filter(|mate| mate.id != base.id)
            .map(|mate| (mate, 0.0));
        let level = others
            .chain(mates)
            .filter(|(other, _)| other.spot.floor == floor);
        let posts = level.map(|(other, gap)| Circle::round(other, base, gap + TOLERANCE / 4.0));
        let mut circles: Vec<Circle> = posts.filter(meets_a_zone).collect();
        circles.extend(&zones);
        let terrain = self.room.paths.terrain();
        let is_hemmed = floor > 0
            || terrain.has_hills()
            || self.room.keeps_out
            || !terrain.on_board(from, span)
            || terrain
                .impassable_near(from - span, from + span)
                .next()
                .is_some();
        let mut points = vec![from];
        for (index, &circle) in circles.iter().enumerate() {
            points.push(circle.nearest(from));
            points.extend(
                circles[..index]
                    .iter()
                    .filter_map(|&other| circle.crossings(other))
                    .flatten(),
            );
            points.extend(circle.points().take(if is_hemmed { STEPS } else { 0 }));
        }
        let is_inside = |circle: &Circle, at: Vector, give: f32| {
            circle.at.distance_squared(at) < (circle.radius + give).powi(2)
        };
        let posts = &circles[..circles.len() - zones.len()];
        points.retain(|&at| {
            at.distance_squared(from) <= reach * reach
                && zones
                    .iter()
                    .any(|zone| is_inside(zone, at, TOLERANCE / 2.0))
                && !posts
                    .iter()
                    .any(|post| is_inside(post, at, -TOLERANCE / 4.0))
                && is_vacant(&self.mates, &base.moved_to(Spot::new(at, floor)), 0.0)
        });
        points
    }

    fn way_to_any(&self, base: &Base, mut places: Vec<Vector>, allowance: f32) -> Option<Path> {
        let (from, radius) = (base.spot, base.radius);
        sort_by_length(&mut places, |at| at.distance_squared(from.at));
        let terrain = self.room.paths.terrain();
        let is_in_reach =
            |at: Vector| terrain.path_length(&[from, Spot { at, ..from }]) <= allowance + TOLERANCE;
        match places
            .iter()
            .find(|&&at| is_in_reach(at) && self.room.may_slide(from, at, radius))
        {
            Some(&at) => Some([from, Spot::new(at, from.floor)].into_iter().collect()),
            None if places.is_empty() => None,
            None => self
                .room
                .detour(from, radius, &places, allowance.min(LONGEST_DETOUR)),
        }
    }

    fn holds_together(&self, moved: &Base) -> bool {
        if !self.is_charge {
            return true;
        }
        let mut after = self.mates.clone();
        after.retain(|mate| mate.id != moved.id);
        let is_linked = after.is_empty() || after.iter().any(|mate| mate.linked(moved));
        after.push(*moved);
        is_linked && (coherent(&after) || !coherent(&self.mates))
    }
}
