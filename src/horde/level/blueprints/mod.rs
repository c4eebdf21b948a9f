//! Ready-made buildings, at any size. Each is an ordinary piece once it is built.

mod footprint;
mod from_walls;
mod plans;
#[cfg(test)]
mod tests;

pub use from_walls::building_from;

use self::plans::{Plan, Storey};
use crate::horde::terrain::limits::PIECE_SIDE;
use crate::horde::terrain::{
    FLOOR_HEIGHT, MOST_FLOORS, Opening, OpeningKind, Piece, Shape, Slab, Wall,
};
use crate::table::Vector;
use crate::table::shapes::{self, tidy};

/// The heights by which a broken wall steps down: the first hides a Marine, the second covers one.
const STEPS: [f32; 2] = [1.9, 0.6];
/// The length of wall that one window takes.
const BAY: f32 = 2.6;
const MOST_BAYS: f32 = 15.0;
/// A floor with fewer square inches than this cannot spare a hole.
const ROOMY: f32 = 34.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blueprint {
    /// Two walls, on the north and the west.
    Corner,
    /// Two wings, on the north and the west of a yard.
    L,
    /// Three walls, open to the south.
    U,
    /// Four walls, fallen in at the south-east.
    Shell,
    Tower,
    /// Whole and roofed, with its door to the south.
    Bunker,
}

impl Blueprint {
    pub const ALL: [Self; 6] = [
        Self::Corner,
        Self::L,
        Self::U,
        Self::Shell,
        Self::Tower,
        Self::Bunker,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Corner => "Corner ruin",
            Self::L => "L ruin",
            Self::U => "U ruin",
            Self::Shell => "Shell",
            Self::Tower => "Watchtower",
            Self::Bunker => "Bunker",
        }
    }

    pub fn usual_size(self) -> Vector {
        Vector::from(match self {
            Self::Corner => (7.0, 7.0),
            Self::L => (10.0, 10.0),
            Self::U => (10.0, 7.0),
            Self::Shell => (10.0, 8.0),
            Self::Tower => (5.0, 5.0),
            Self::Bunker => (7.0, 5.0),
        })
    }

    /// A smaller size is raised to this.
    pub fn least_size(self) -> Vector {
        Vector::splat(match self {
            Self::L => 6.0,
            Self::Corner | Self::U | Self::Shell => 4.0,
            Self::Tower | Self::Bunker => 3.0,
        })
    }

    /// Counting the ground.
    pub fn usual_floors(self) -> u8 {
        match self {
            Self::Bunker => 1,
            Self::Corner | Self::U => 2,
            Self::L | Self::Shell | Self::Tower => 3,
        }
    }

    pub fn build(self, at: Vector, size: Vector, floors: u8) -> Piece {
        let size = size.abs().max(self.least_size());
        // Tenths, so that half of it is whole hundredths.
        let size = (size.min(Vector::splat(*PIECE_SIDE.end())) * 10.0).round() / 10.0;
        let floors = floors.clamp(1, MOST_FLOORS);
        let plan = self.plan(size);
        let shape = match plan.corners.len() {
            4 => Shape::Rectangle(size.x, size.y),
            _ => Shape::Polygon(stored(&plan.corners)),
        };
        let is_whole = self == Self::Bunker;
        Piece {
            walls: (0..floors).flat_map(|floor| plan.walls(floor)).collect(),
            slabs: (1..floors).filter_map(|floor| plan.slab(floor)).collect(),
            ladders: Vec::from_iter((floors > 1).then(|| plan.ladder.map(tidy).into())),
            roof: is_whole,
            difficult: !is_whole,
            ..Piece::ruin(at.map(tidy), shape, floors)
        }
    }
}

fn stored(points: &[Vector]) -> Vec<(f32, f32)> {
    points.iter().map(|at| at.map(tidy).into()).collect()
}

impl Plan {
    /// A place on the outline, counted in corners from the first.
    fn point(&self, place: f32) -> Vector {
        let corner = |number: f32| self.corners[number as usize % self.corners.len()];
        let at = corner(place.floor()).lerp(corner(place.floor() + 1.0), place.fract());
        at.map(tidy)
    }

    /// Two places on the outline, with the corners between them.
    fn places(start: f32, end: f32) -> Vec<f32> {
        let corners = (start as u8 + 1..end.ceil() as u8).map(f32::from);
        [start].into_iter().chain(corners).chain([end]).collect()
    }

    /// Whole where the storey above stands on them, and stepping down beyond.
    fn walls(&self, floor: u8) -> Vec<Wall> {
        let [(start, end), (whole_start, whole_end)] =
            [floor, floor + 1].map(|floor| self.storeys[usize::from(floor)].span);
        let (before, after) = (
            whole_start + (start - whole_start) * 0.4,
            whole_end + (end - whole_end) * 0.4,
        );
        let bands = [
            (start, before, STEPS[1]),
            (before, whole_start, STEPS[0]),
            (whole_start, whole_end, FLOOR_HEIGHT),
            (whole_end, after, STEPS[0]),
            (after, end, STEPS[1]),
        ];
        let mut walls = Vec::new();
        for (start, end, height) in bands {
            for ends in Self::places(start, end).windows(2) {
                let mut wall = Wall::new(self.point(ends[0]), self.point(ends[1]), floor);
                wall.height = height;
                if height == FLOOR_HEIGHT {
                    wall.openings = self.openings(&wall, ends[0] as usize);
                }
                walls.extend((wall.length() >= 0.1).then_some(wall));
            }
        }
        walls
    }

    /// A row of windows, with the side's way in among them on the ground.
    fn openings(&self, wall: &Wall, side: usize) -> Vec<Opening> {
        let length = wall.length();
        let way_in = self.ways_in.iter().find(|way| way.0 == side);
        let way_in = way_in.filter(|_| wall.floor == 0).map(|way| way.1);
        if length < 1.2 || (length < 1.8 && way_in.is_none() && !self.has_slits) {
            return Vec::new();
        }
        let bays = (length / BAY).floor().clamp(1.0, MOST_BAYS);
        let bay = length / bays;
        let opening = |number: u8| {
            let (kind, width) = match way_in.filter(|_| number == (bays / 2.0) as u8) {
                Some(OpeningKind::Breach) => (OpeningKind::Breach, (0.8 * bay).min(2.8)),
                Some(kind) => (kind, (0.75 * bay).min(2.0)),
                None if self.has_slits => (OpeningKind::Window, (0.5 * bay).min(1.0)),
                None => (OpeningKind::Window, (0.6 * bay).min(1.7)),
            };
            Opening {
                kind,
                at: tidy((f32::from(number) + 0.5) * bay),
                width: (width * 10.0).round() / 10.0,
            }
        };
        (0..bays as u8).map(opening).collect()
    }

    /// None for a floor that is whole.
    fn slab(&self, floor: u8) -> Option<Slab> {
        let Storey { span, broken, hole } = &self.storeys[usize::from(floor)];
        if broken.is_empty() {
            return None;
        }
        let places = Self::places(span.0, span.1);
        let mut outline: Vec<Vector> = places.iter().map(|&place| self.point(place)).collect();
        let mut edge = vec![self.point(span.1)];
        edge.extend(broken);
        edge.push(outline[0]);
        outline.extend(jagged(&edge, floor));
        outline.reverse();
        let has_room = |at: &Vector| {
            let mut edges = shapes::edges(&outline);
            shapes::signed_area(&outline) >= ROOMY
                && shapes::contains(&outline, *at)
                && at.distance(self.ladder) > 2.0
                && edges.all(|edge| shapes::distance_to_segment(edge, *at) > 1.5)
        };
        let rim = [
            (-0.8, -0.3),
            (0.1, -0.8),
            (0.8, -0.1),
            (0.4, 0.7),
            (-0.5, 0.6),
        ];
        let hole = hole.filter(has_room);
        Some(Slab {
            floor,
            outline: stored(&outline),
            holes: Vec::from_iter(hole.map(|at| stored(&rim.map(|rim| at + Vector::from(rim))))),
        })
    }
}

/// The corners between the ends of a broken edge, with bites out of the floor on its right.
fn jagged(edge: &[Vector], floor: u8) -> Vec<Vector> {
    const BITES: [f32; 5] = [0.2, 0.03, 0.28, 0.1, 0.0];
    let mut bites = BITES.iter().cycle().skip(2 * usize::from(floor));
    let mut corners = Vec::new();
    for ends in edge.windows(2) {
        let line = ends[1] - ends[0];
        let count = (line.length() / 1.1).round().clamp(1.0, 6.0);
        let inward = -line.perp().normalize() * (line.length() / count).min(1.5);
        for (step, bite) in (1..count as u8).zip(&mut bites) {
            corners.push(ends[0] + line * f32::from(step) / count + inward * *bite);
        }
        corners.push(ends[1]);
    }
    corners.pop();
    corners
}
