//! Where the defenders may deploy.

use crate::horde::terrain::TOLERANCE;
use crate::horde::terrain::limits::{PIECE_SIDE, length_problem, point_problem};
use crate::table::{Area, Problem, Vector, shapes};

pub type Zone = Area;

impl Zone {
    /// Whether a base is wholly inside it.
    pub fn holds(self, at: Vector, base_radius: f32) -> bool {
        let (offset, room) = (at - self.centre(), self.half() - base_radius + TOLERANCE);
        match self {
            Self::Circle { .. } => offset.length() <= room.x,
            Self::Rectangle { .. } => offset.abs().cmple(room).all(),
        }
    }

    pub(super) fn area(self) -> f32 {
        let corners: f32 = match self {
            Self::Circle { .. } => std::f32::consts::PI,
            Self::Rectangle { .. } => 4.0,
        };
        corners * self.half().element_product()
    }

    /// An inch wider all round, as far as a board of this size allows, and kept on it.
    pub(super) fn grown(self, board: Vector) -> Self {
        let most: Vector = match self {
            Self::Circle { .. } => Vector::splat(board.min_element()),
            Self::Rectangle { .. } => board,
        };
        let half: Vector =
            (self.half() + 1.0).min(most.min(Vector::splat(*PIECE_SIDE.end())) / 2.0);
        let play: Vector = board / 2.0 - half;
        let at: (f32, f32) = self.centre().clamp(-play, play).into();
        match self {
            Self::Circle { .. } => Self::Circle { at, radius: half.x },
            Self::Rectangle { .. } => Self::Rectangle {
                at,
                size: (half * 2.0).into(),
            },
        }
    }

    /// The way that a hull deployed here points: north, east, south or west, away from the middle.
    pub fn outward(self, at: Vector) -> f32 {
        (shapes::heading_of(at - self.centre()) / 90.0).round() * 90.0
    }

    pub(super) fn problem(self) -> Option<Problem> {
        let size = |inches| length_problem("deployment", inches, PIECE_SIDE);
        point_problem("deployment.at", self.centre().into()).or_else(|| match self {
            Self::Circle { radius, .. } => size(radius),
            Self::Rectangle {
                size: (width, depth),
                ..
            } => size(width).or_else(|| size(depth)),
        })
    }
}
