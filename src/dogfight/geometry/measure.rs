//! Range, arcs and obstruction.

use parry2d::query::PointQuery;
use parry2d::query::details::clip_halfspace_polygon;
use parry2d::shape::Segment;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Asteroid, Base, Size, TOLERANCE};
use crate::table::{Vector, shapes};

pub const RANGE_BAND: f32 = 100.0;
pub const MAX_RANGE: f32 = 3.0 * RANGE_BAND;
/// Lines tried between two parallel edges, where all are equally short.
const PARALLEL_LINES: u8 = 40;
/// So far beyond an arc's line, in square millimetres, no rounding brings a corner back inside.
const WELL_OUTSIDE: f32 = 1.0;
const BULLSEYE_HALF_WIDTH: f32 = 7.88;

/// The range band of a distance: 4 and up are out of range. A boundary belongs to the nearer band.
pub fn band(distance: f32) -> u8 {
    (((distance - TOLERANCE) / RANGE_BAND) as u8).saturating_add(1)
}

/// The directions in which a weapon fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arc {
    #[default]
    Front,
    Rear,
    AllRound,
    /// What the front and rear arcs leave on that side.
    Left,
    Right,
    /// Everything ahead of the ship's centre.
    Wide,
    /// A narrow strip straight ahead.
    Bullseye,
}

impl Arc {
    /// Where a mobile arc may point.
    pub const QUADRANTS: [Self; 4] = [Self::Front, Self::Left, Self::Right, Self::Rear];

    pub fn name(self) -> &'static str {
        [
            "front", "rear", "turret", "left", "right", "wide", "bullseye",
        ][self as usize]
    }
}

/// A measurement, from the measuring ship to the other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub from: Vector,
    pub to: Vector,
}

impl Line {
    pub fn length(&self) -> f32 {
        self.from.distance(self.to)
    }
}

impl Size {
    /// The tangent of half the front arc, which spans 80.90 degrees, or 84.05 on a large base.
    fn arc_slope(self) -> f32 {
        match self {
            Self::Small => 0.852_573,
            Self::Large => 0.901_194,
        }
    }
}

impl Base {
    /// The two points at which an arc's lines leave the base: the left one first, looking out.
    pub fn arc_edge(&self, arc: Arc) -> [Vector; 2] {
        let half = self.size.half();
        let reach = half * self.size.arc_slope();
        let ends = match arc {
            Arc::Front | Arc::AllRound => [(-reach, half), (reach, half)],
            Arc::Rear => [(reach, -half), (-reach, -half)],
            Arc::Left => [(-reach, -half), (-reach, half)],
            Arc::Right => [(reach, half), (reach, -half)],
            Arc::Wide => [(-half, 0.0), (half, 0.0)],
            Arc::Bullseye => [(-BULLSEYE_HALF_WIDTH, half), (BULLSEYE_HALF_WIDTH, half)],
        };
        ends.map(|end| self.pose.point(end.into()))
    }

    /// The part of an outline that is inside an arc.
    pub fn part_in(&self, arc: Arc, outline: &[Vector]) -> Vec<Vector> {
        let ends = self.arc_edge(arc);
        let [left, right] = ends.map(|end| end - self.at());
        let is_beyond = |outward: Vector| {
            outline
                .iter()
                .all(|&corner| (corner - self.at()).dot(outward) > WELL_OUTSIDE)
        };
        if arc != Arc::Bullseye && (is_beyond(-right.perp()) || is_beyond(left.perp())) {
            return Vec::new();
        }
        // Each cut may add corners.
        let room = outline.len() + 4;
        let (mut half, mut part) = (Vec::with_capacity(room), Vec::with_capacity(room));
        if arc == Arc::Bullseye {
            clip_halfspace_polygon(ends[0], -self.pose.right(), outline, &mut part);
            clip_halfspace_polygon(ends[1], self.pose.right(), &part, &mut half);
            clip_halfspace_polygon(self.at(), -self.pose.ahead(), &half, &mut part);
        } else {
            clip_halfspace_polygon(self.at(), -right.perp(), outline, &mut half);
            clip_halfspace_polygon(self.at(), left.perp(), &half, &mut part);
        }
        part
    }

    /// Whether any part of `target` is in the arc, however far away.
    pub fn has_in(&self, arc: Arc, target: &Self) -> bool {
        arc == Arc::AllRound || !self.part_in(arc, &target.corners()).is_empty()
    }

    /// Shows `visit` every line that may be the shortest one to `target` in the arc.
    fn lines(&self, arc: Arc, target: &Self, mut visit: impl FnMut(Line)) {
        let mut line = |from, to| visit(Line { from, to });
        if arc == Arc::AllRound {
            for (ours, theirs) in self.corners().into_iter().zip(target.corners()) {
                line(ours, target.nearest_to(ours));
                line(self.nearest_to(theirs), theirs);
            }
            return;
        }
        let part = self.part_in(arc, &target.corners());
        let nearest = |edge: Segment, point| edge.project_local_point(point, true).point;
        // These arcs take in corners of the base, where the others span part of one edge.
        if matches!(arc, Arc::Left | Arc::Right | Arc::Wide) {
            for ours in shapes::edges(&self.part_in(arc, &self.corners())) {
                for theirs in shapes::edges(&part) {
                    line(nearest(ours, theirs.a), theirs.a);
                    line(ours.a, nearest(theirs, ours.a));
                }
            }
            return;
        }
        let [left, right] = self.arc_edge(arc);
        for edge in shapes::edges(&part) {
            line(nearest(Segment::new(left, right), edge.a), edge.a);
            line(left, nearest(edge, left));
            line(right, nearest(edge, right));
        }
    }

    /// The distance to the part of `target` that is in the arc, if any is.
    pub fn distance_in(&self, arc: Arc, target: &Self) -> Option<f32> {
        let mut least = f32::INFINITY;
        self.lines(arc, target, |line| {
            least = least.min(line.from.distance_squared(line.to));
        });
        least.is_finite().then(|| least.sqrt())
    }

    /// Whether `other` is at plain range `range` or nearer.
    pub fn is_within(&self, range: u8, other: &Self) -> bool {
        self.may_be_within(other, f32::from(range) * RANGE_BAND) && band(self.gap(other)) <= range
    }

    /// The line that an attack is measured along, and whether it is obstructed. Among equally
    /// short lines it is a clear one, if there is one.
    pub fn sight_line(&self, arc: Arc, target: &Self, rocks: &[Asteroid]) -> Option<(Line, bool)> {
        let (mut shortest, mut least) = (SmallVec::<[Line; 32]>::new(), f32::INFINITY);
        self.lines(arc, target, |line| {
            least = least.min(line.from.distance_squared(line.to));
            shortest.push(line);
        });
        let most = least.sqrt() + TOLERANCE;
        shortest.retain(|line| line.length() <= most);
        let first = *shortest.first()?;
        let is_clear = |line: &Line| !rocks.iter().any(|rock| rock.obstructs(line));
        if is_clear(&first) {
            return Some((first, false));
        }
        let apart = |line: &&Line| line.from.distance(first.from) > 1.0;
        let mut between = shortest.iter().filter(apart).flat_map(|last| {
            (1..=PARALLEL_LINES).map(move |step| {
                let share = f32::from(step) / f32::from(PARALLEL_LINES);
                Line {
                    from: first.from.lerp(last.from, share),
                    to: first.to.lerp(last.to, share),
                }
            })
        });
        Some(
            between
                .find(is_clear)
                .map_or((first, true), |line| (line, false)),
        )
    }
}
