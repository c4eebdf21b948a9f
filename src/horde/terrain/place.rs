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
