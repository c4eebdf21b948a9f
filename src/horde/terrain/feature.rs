//! One outline of terrain as it is played: an upright block, or a patch of ground.

use parry2d::query::PointQuery;
use parry2d::shape::Segment;

use super::{Kind, Piece};
use crate::table::{Vector, shapes};

/// The cover save for standing in area terrain, or behind raised ground.
const AREA_SAVE: u8 = 5;
/// The cover save from a ruin, or from being partly hidden by something solid.
pub const HARD_SAVE: u8 = 4;
/// The edges in one run.
const RUN: usize = 8;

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
    /// Its underside and its top, above the table. Only a lintel has an underside above 0.
    pub bottom: f32,
    pub height: f32,
    /// Counting the ground.
    pub floors: u8,
    pub blocks_movement: bool,
    pub blocks_sight: bool,
    pub cover: bool,
    pub difficult: bool,
    pub dangerous: bool,
    /// Its piece's walls and floors decide sight and cover, so this is only the ground under them.
    pub is_built: bool,
    is_box: bool,
    /// The box round each run of its edges, so that a query need not visit them all.
    runs: Vec<(Vector, Vector)>,
}

impl Feature {
    pub(super) fn new(index: usize, piece: &Piece, outline: Vec<Vector>, foot: f32) -> Self {
        let (min, max) = shapes::bounds(outline.iter().copied());
        let run = |first: usize| {
            let corners = first..=outline.len().min(first + RUN);
            shapes::bounds(corners.map(|corner| outline[corner % outline.len()]))
        };
        Self {
            runs: (0..outline.len()).step_by(RUN).map(run).collect(),
            is_box: outline.len() == 4
                && shapes::edges(&outline).all(|edge| edge.a.cmpeq(edge.b).any()),
            piece: index,
            kind: piece.kind,
            min,
            max,
            outline,
            bottom: 0.0,
            height: foot + piece.height,
            floors: piece.floors,
            blocks_movement: piece.blocks_movement,
            blocks_sight: piece.blocks_sight,
            cover: piece.cover,
            difficult: piece.difficult,
            dangerous: piece.dangerous,
            is_built: piece.is_built(),
        }
    }

    /// Whether a model on the ground can be in it.
    pub fn is_ground(&self) -> bool {
        !self.blocks_movement && self.bottom == 0.0 && self.kind != Kind::Walkway
    }

    pub fn is_raised(&self) -> bool {
        self.kind.is_raised() && self.is_ground()
    }

    pub fn is_ruin(&self) -> bool {
        self.kind == Kind::Ruin && self.is_ground()
    }

    /// Area terrain: ground other than a ruin that gives cover to whoever stands in it.
    pub fn is_area(&self) -> bool {
        self.kind != Kind::Ruin && !self.kind.only_screens() && self.is_ground() && self.cover
    }

    /// Whether it matters to a line of sight: it hides what is behind it, or gives that cover.
    pub fn obscures(&self) -> bool {
        !self.is_built && (self.blocks_sight || (self.cover && !self.is_area()))
    }

    /// The save for being behind it.
    pub fn cover_save(&self) -> Option<u8> {
        let is_soft = self.is_area() || self.kind.is_raised();
        self.cover
            .then_some(if is_soft { AREA_SAVE } else { HARD_SAVE })
    }

    /// The save for standing in it.
    pub fn save_inside(&self) -> Option<u8> {
        self.cover_save()
            .filter(|_| !self.is_built && !self.kind.only_screens())
    }

    pub fn centre(&self) -> Vector {
        self.min.midpoint(self.max)
    }

    pub fn contains(&self, point: Vector) -> bool {
        let fills_its_box =
            || self.is_box && point.cmpgt(self.min).all() && point.cmplt(self.max).all();
        self.box_meets(point, point) && (fills_its_box() || shapes::contains(&self.outline, point))
    }

    /// 0 inside it.
    pub fn distance_to(&self, point: Vector) -> f32 {
        shapes::distance_to(&self.outline, point)
    }

    /// Whether any of it is nearer than `reach` to a point.
    pub fn is_within(&self, point: Vector, reach: f32) -> bool {
        let is_near = |edge: Segment| edge.distance_to_local_point(point, true) < reach;
        self.box_meets(point - reach, point + reach)
            && (self.contains(point) || self.edges_near(point - reach, point + reach).any(is_near))
    }

    /// Its edges that may meet a box.
    fn edges_near(&self, min: Vector, max: Vector) -> impl Iterator<Item = Segment> {
        let runs = self.runs.iter().enumerate();
        let near = runs.filter(move |(_, run)| run.0.cmple(max).all() && min.cmple(run.1).all());
        let count = self.outline.len();
        near.flat_map(move |(run, _)| run * RUN..count.min((run + 1) * RUN))
            .map(|edge| {
                Segment::new(
                    self.outline[edge],
                    *self.outline.get(edge + 1).unwrap_or(&self.outline[0]),
                )
            })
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
        let grazes = |edge: Segment| {
            line.distance_to_local_point(edge.a, true) < reach
                || shapes::segments_meet(&edge, &line)
                || [from, to]
                    .into_iter()
                    .any(|end| edge.distance_to_local_point(end, true) < reach)
        };
        self.edges_near(from.min(to) - reach, from.max(to) + reach)
            .any(grazes)
            || self.contains(from)
    }

    /// Whether its whole box lies more than `reach` to one side of the line through two points.
    pub fn is_beside(&self, from: Vector, to: Vector, reach: f32) -> bool {
        let across = (to - from).perp();
        let spread = across.abs().dot(self.max - self.min) / 2.0;
        let gap = across.dot(self.centre() - from).abs() - spread;
        gap > 0.0 && gap * gap > reach * reach * across.length_squared()
    }

    pub(super) fn box_meets(&self, min: Vector, max: Vector) -> bool {
        shapes::boxes_meet((self.min, self.max), (min, max))
    }
}
