//! The four edges of a board.

use serde::{Deserialize, Serialize};

use super::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Edge {
    North,
    East,
    South,
    West,
}

impl Edge {
    /// Clockwise, as the die numbers them.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    pub fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// The unit vector from this edge into the board.
    pub fn inward(self) -> Vector {
        [Vector::NEG_Y, Vector::NEG_X, Vector::Y, Vector::X][self as usize]
    }

    /// The unit vector along this edge, toward the higher coordinate.
    pub fn along(self) -> Vector {
        self.inward().perp().abs()
    }

    pub fn length(self, board: Vector) -> f32 {
        board.dot(self.along())
    }

    /// The point `offset` along the edge from its middle, and `inset` into the board.
    pub fn point(self, board: Vector, offset: f32, inset: f32) -> Vector {
        self.inward() * (Vector::splat(inset) - board / 2.0) + self.along() * offset
    }

    /// How far into the board a point is from this edge.
    pub fn inset_of(self, board: Vector, point: Vector) -> f32 {
        (point - self.point(board, 0.0, 0.0)).dot(self.inward())
    }
}
