//! Places on the board: a point on a floor, and the four edges.

use serde::{Deserialize, Serialize};

use super::FLOOR_HEIGHT;
use crate::table::Vector;

/// Where a base's centre stands. Floor 0 is the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub at: Vector,
    pub floor: u8,
}

impl Spot {
    pub fn new(at: Vector, floor: u8) -> Self {
        Self { at, floor }
    }

    pub fn ground(at: Vector) -> Self {
        Self::new(at, 0)
    }

    /// How far its floor is above the ground.
    pub fn elevation(self) -> f32 {
        f32::from(self.floor) * FLOOR_HEIGHT
    }
}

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
