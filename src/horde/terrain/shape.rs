//! The footprint of a piece.

use serde::{Deserialize, Serialize};

use crate::table::{Vector, shapes};

/// An oval is played as a polygon with this many corners.
const OVAL_CORNERS: u8 = 12;

/// A footprint about the piece's own centre, before it is turned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// Width (east to west) and depth.
    Rectangle(f32, f32),
    Oval(f32, f32),
    Polygon(Vec<(f32, f32)>),
}

impl Shape {
    /// Its width and depth.
    pub fn size(&self) -> Vector {
        match *self {
            Self::Rectangle(width, depth) | Self::Oval(width, depth) => Vector::new(width, depth),
            Self::Polygon(_) => {
                let (min, max) = shapes::bounds(self.corners());
                max - min
            }
        }
    }

    pub fn corners(&self) -> Vec<Vector> {
        match *self {
            Self::Rectangle(width, depth) => rectangle(-width / 2.0, width / 2.0, depth),
            Self::Oval(width, depth) => (0..OVAL_CORNERS)
                .map(|corner| shapes::toward(-360.0 * f32::from(corner) / f32::from(OVAL_CORNERS)))
                .map(|direction| direction * Vector::new(width, depth) / 2.0)
                .collect(),
            Self::Polygon(ref corners) => corners.iter().map(|&corner| corner.into()).collect(),
        }
    }
}

pub(super) fn rectangle(left: f32, right: f32, depth: f32) -> Vec<Vector> {
    let top = depth / 2.0;
    [(left, -top), (right, -top), (right, top), (left, top)]
        .map(Vector::from)
        .to_vec()
}
