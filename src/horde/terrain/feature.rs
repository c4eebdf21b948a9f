//! One outline of terrain as it is played.

use parry2d::query::PointQuery;
use parry2d::shape::Segment;

use super::{Kind, Piece};
use crate::table::{Vector, shapes};

/// The cover save for standing in area terrain.
const AREA_SAVE: u8 = 5;
/// The cover save from a ruin, or from being partly hidden by something solid.
const HARD_SAVE: u8 = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    /// The index of the piece that it is part of.
    pub piece: usize,
    pub kind: Kind,
    /// Anticlockwise, and not always convex.
    pub outline: Vec<Vector>,
    /// The corners of its bounding box.
    pub min: Vector,
    pub max: Vector,
    pub height: f32,
    /// Counting the ground.
    pub floors: u8,
    pub blocks_movement: bool,
    pub blocks_sight: bool,
    pub cover: bool,
}

impl Feature {
    pub(super) fn new(index: usize, piece: &Piece, outline: Vec<Vector>) -> Self {
        let (min, max) = shapes::bounds(outline.iter().copied());
        Self {
            piece: index,
            kind: piece.kind,
            min,
            max,
            outline,
            height: piece.height,
            floors: piece.floors,
            blocks_movement: piece.blocks_movement,
            blocks_sight: piece.blocks_sight,
            cover: piece.cover,
        }
    }

    pub fn is_difficult(&self) -> bool {
        !self.blocks_movement
    }

    pub fn is_ruin(&self) -> bool {
        self.kind == Kind::Ruin && self.is_difficult()
    }

    /// Area terrain: ground other than a ruin that gives cover to whoever stands in it.
    pub fn is_area(&self) -> bool {
        self.kind != Kind::Ruin && self.is_difficult() && self.cover
    }

    /// Whether it matters to a line of sight: it hides what is behind it, or gives that cover.
    pub fn obscures(&self) -> bool {
        self.blocks_sight || (self.cover && !self.is_area())
    }

    pub fn cover_save(&self) -> Option<u8> {
        self.cover
            .then(|| if self.is_area() { AREA_SAVE } else { HARD_SAVE })
    }

    pub fn centre(&self) -> Vector {
        self.min.midpoint(self.max)
    }

    pub fn contains(&self, point: Vector) -> bool {
        self.box_meets(point, point) && shapes::contains(&self.outline, point)
    }

    /// 0 inside it.
    pub fn distance_to(&self, point: Vector) -> f32 {
        shapes::distance_to(&self.outline, point)
    }

    /// Whether any of it is nearer than `reach` to a point.
    pub fn is_within(&self, point: Vector, reach: f32) -> bool {
        self.box_meets(point - reach, point + reach) && self.distance_to(point) < reach
    }

    /// Whether the line from `from` to `to` starts in it or enters it.
    pub fn is_crossed(&self, from: Vector, to: Vector) -> bool {
        let line = Segment::new(from, to);
        self.contains(from)
            || shapes::edges(&self.outline).any(|edge| shapes::segments_meet(&edge, &line))
    }

    /// Whether any of it is nearer than `reach` to the line from `from` to `to`.
    pub fn is_swept(&self, from: Vector, to: Vector, reach: f32) -> bool {
        if self.is_beside(from, to, reach) {
            return false;
        }
        let line = Segment::new(from, to);
        let grazes = |&corner: &Vector| line.distance_to_local_point(corner, true) < reach;
        self.outline.iter().any(grazes)
            || self.is_crossed(from, to)
            || self.is_within(from, reach)
            || self.is_within(to, reach)
    }

    /// Whether its whole box lies more than `reach` to one side of the line through two points.
    pub fn is_beside(&self, from: Vector, to: Vector, reach: f32) -> bool {
        let across = (to - from).perp();
        let spread = across.abs().dot(self.max - self.min) / 2.0;
        let gap = across.dot(self.centre() - from).abs() - spread;
        gap > 0.0 && gap * gap > reach * reach * across.length_squared()
    }

    pub(super) fn box_meets(&self, min: Vector, max: Vector) -> bool {
        self.min.cmple(max).all() && min.cmple(self.max).all()
    }
}
