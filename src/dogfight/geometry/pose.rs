//! Where a ship stands and which way it faces.

use parry2d::math;
use serde::{Deserialize, Serialize};

use crate::table::{Vector, shapes};

/// Stored as `(x, y, heading)`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "(f32, f32, f32)", into = "(f32, f32, f32)")]
pub struct Pose {
    at: Vector,
    heading: f32,
    /// The heading as a unit vector, kept because nearly every measurement needs it.
    ahead: Vector,
}

impl Pose {
    pub fn new(at: Vector, heading: f32) -> Self {
        // The second remainder folds the 360 that a tiny negative heading rounds to.
        let heading = heading.rem_euclid(360.0) % 360.0;
        let ahead = shapes::toward(heading);
        Self { at, heading, ahead }
    }

    pub fn at(&self) -> Vector {
        self.at
    }

    /// Degrees clockwise from north, from 0 up to 360.
    pub fn heading(&self) -> f32 {
        self.heading
    }

    pub fn ahead(&self) -> Vector {
        self.ahead
    }

    pub fn right(&self) -> Vector {
        -self.ahead.perp()
    }

    /// The point of the board that lies at `offset`, given as (right, ahead).
    pub fn point(&self, offset: Vector) -> Vector {
        self.at + self.right() * offset.x + self.ahead * offset.y
    }

    /// A point of the board as (right, ahead).
    pub fn offset_of(&self, point: Vector) -> Vector {
        let away = point - self.at;
        Vector::new(away.dot(self.right()), away.dot(self.ahead))
    }

    /// As parry2d takes it: x is right and y is ahead.
    pub fn frame(&self) -> math::Pose {
        let turn = math::Rotation::from_cos_sin_unchecked(self.ahead.y, -self.ahead.x);
        math::Pose::from_parts(self.at, turn)
    }

    pub fn moved_to(&self, at: Vector) -> Self {
        Self { at, ..*self }
    }

    /// This pose shifted by `offset`, then turned clockwise.
    pub fn advanced(&self, offset: Vector, degrees: f32) -> Self {
        if degrees == 0.0 {
            self.moved_to(self.point(offset))
        } else {
            Self::new(self.point(offset), self.heading + degrees)
        }
    }

    /// The cosine of the angle between the heading and the way to `point`.
    pub fn facing(&self, point: Vector) -> f32 {
        (point - self.at).normalize_or_zero().dot(self.ahead)
    }

    pub fn is_finite(&self) -> bool {
        self.at.is_finite() && self.heading.is_finite()
    }
}

impl From<(f32, f32, f32)> for Pose {
    fn from((x, y, heading): (f32, f32, f32)) -> Self {
        Self::new(Vector::new(x, y), heading)
    }
}

impl From<Pose> for (f32, f32, f32) {
    fn from(pose: Pose) -> Self {
        (pose.at.x, pose.at.y, pose.heading)
    }
}
