//! A circle or an upright rectangle on the board.

use serde::{Deserialize, Serialize};

use super::{Vector, shapes};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Area {
    Circle { at: (f32, f32), radius: f32 },
    Rectangle { at: (f32, f32), size: (f32, f32) },
}

impl Area {
    pub fn centre(self) -> Vector {
        let (Self::Circle { at, .. } | Self::Rectangle { at, .. }) = self;
        at.into()
    }

    /// Half of its width and depth.
    pub fn half(self) -> Vector {
        match self {
            Self::Circle { radius, .. } => Vector::splat(radius),
            Self::Rectangle { size, .. } => Vector::from(size) / 2.0,
        }
    }

    pub fn outline(self) -> Vec<Vector> {
        let offsets: Vec<Vector> = match self {
            Self::Circle { .. } => {
                Vec::from_iter((0..72_u8).map(|step| shapes::toward(f32::from(step) * 5.0)))
            }
            Self::Rectangle { .. } => {
                Vec::from([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(Vector::from))
            }
        };
        Vec::from_iter(offsets.iter().map(|&it| self.centre() + it * self.half()))
    }

    pub fn contains(self, point: Vector) -> bool {
        let offset: Vector = point - self.centre();
        match self {
            Self::Circle { radius, .. } => offset.length() <= radius,
            Self::Rectangle { .. } => offset.abs().cmple(self.half()).all(),
        }
    }

    /// Its point that is nearest to this one.
    pub fn nearest(self, point: Vector) -> Vector {
        let offset: Vector = point - self.centre();
        self.centre()
            + match self {
                Self::Circle { radius, .. } => offset.clamp_length_max(radius.max(0.0)),
                Self::Rectangle { .. } => offset.min(self.half()).max(-self.half()),
            }
    }

    pub fn distance(self, point: Vector) -> f32 {
        self.nearest(point).distance(point)
    }
}
