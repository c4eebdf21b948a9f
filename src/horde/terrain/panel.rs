//! A wall of a ruin or a walkway as it is played: an upright plane with openings.

use parry2d::query::PointQuery;
use parry2d::shape::Segment;

use super::{FLOOR_HEIGHT, Opening, Piece, Wall};
use crate::table::{Vector, shapes};

#[derive(Clone, Debug, PartialEq)]
pub struct Panel {
    /// The index of the piece that it is part of.
    pub piece: usize,
    pub from: Vector,
    pub to: Vector,
    pub length: f32,
    pub floor: u8,
    /// Its foot and its top, above the table. On the ground floor it also fills any dip beneath.
    pub foot: f32,
    pub top: f32,
    pub openings: Vec<Opening>,
    pub cover: bool,
}

impl Panel {
    pub(super) fn new(index: usize, piece: &Piece, wall: &Wall, ground: f32) -> Self {
        let foot = ground + f32::from(wall.floor) * FLOOR_HEIGHT;
        Self {
            piece: index,
            from: piece.place(wall.from),
            to: piece.place(wall.to),
            length: wall.length(),
            floor: wall.floor,
            foot,
            top: foot + wall.height,
            openings: wall.openings.clone(),
            cover: piece.cover,
        }
    }

    /// How far above the table it starts.
    pub fn bottom(&self) -> f32 {
        if self.floor == 0 { 0.0 } else { self.foot }
    }

    pub fn bounds(&self) -> (Vector, Vector) {
        (self.from.min(self.to), self.from.max(self.to))
    }

    pub fn point(&self, along: f32) -> Vector {
        self.from.lerp(self.to, along / self.length)
    }

    pub fn opening_at(&self, along: f32) -> Option<&Opening> {
        let holds = |opening: &&Opening| 2.0 * (along - opening.at).abs() < opening.width;
        self.openings.iter().find(holds)
    }

    /// Where a line meets it, seen from above: how many `ray`s from `from`, and how far along it.
    pub fn crossing(&self, from: Vector, ray: Vector) -> Option<(f32, f32)> {
        let reach = shapes::crossing(from, ray, Segment::new(self.from, self.to))?;
        let along = (from + ray * reach - self.from).dot(self.to - self.from) / self.length;
        Some((reach, along))
    }

    fn way_through(&self, along: f32) -> Option<&Opening> {
        self.opening_at(along)
            .filter(|opening| opening.kind.can_be_walked_through())
    }

    /// Whether a straight move passes through it, other than by a door or a breach.
    pub fn is_scaled(&self, from: Vector, to: Vector) -> bool {
        self.crossing(from, to - from)
            .is_some_and(|(reach, along)| reach <= 1.0 && self.way_through(along).is_none())
    }

    /// How far a point is from it, or in a doorway from the nearer side of that.
    pub fn distance_to(&self, point: Vector) -> f32 {
        let nearest = Segment::new(self.from, self.to)
            .project_local_point(point, true)
            .point;
        match self
            .way_through(nearest.distance(self.from))
            .map(|opening| opening.span())
        {
            Some((start, end)) => point
                .distance(self.point(start))
                .min(point.distance(self.point(end))),
            None => point.distance(nearest),
        }
    }
}
