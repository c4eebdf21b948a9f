//! The points of a body that an eye looks for.
//!
//! Five columns run across the body. Each has a point at the feet and at every quarter of the
//! height, and two on the top rim, near and far. A quarter of the points are then hidden just when
//! a quarter of the height or of the width is.

use super::{Body, Eye};
use crate::table::Vector;

/// Across the body, in radii.
const COLUMNS: [f32; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];
/// Where the columns stand, in radii, for an eye that is right over or under the body.
const OVERHEAD: [Vector; COLUMNS.len()] = [
    Vector::NEG_X,
    Vector::NEG_Y,
    Vector::ZERO,
    Vector::Y,
    Vector::X,
];
/// Up the body, in heights.
const ROWS: [f32; 4] = [0.0, 0.25, 0.5, 0.75];

pub(super) const COLUMN_POINTS: usize = ROWS.len() + 2;

pub(super) const POINTS: usize = COLUMNS.len() * COLUMN_POINTS;

/// The points that lie on one line from the eye, seen from above.
pub(super) struct Column {
    /// From the eye to where the line is level with the body's axis.
    pub ray: Vector,
    /// For each point, how many `ray`s away it is.
    pub reach: [f32; COLUMN_POINTS],
    /// For each point, how far above the eye it is.
    pub rise: [f32; COLUMN_POINTS],
}

impl Column {
    /// The points, as bits, whose lines are between two heights when they are `along` rays out.
    #[inline]
    pub fn passing(&self, eye: Eye, along: f32, bottom: f32, top: f32) -> u32 {
        let (bottom, top) = (bottom - eye.height, top - eye.height);
        let points = self.reach.iter().zip(&self.rise).enumerate();
        points.fold(0, |points, (point, (&reach, &rise))| {
            let height = rise * along;
            let passes = (along < reach) & (height < top * reach) & (height >= bottom * reach);
            points | u32::from(passes) << point
        })
    }
}

pub(super) type Silhouette = [Column; COLUMNS.len()];

pub(super) fn columns(eye: Eye, body: Body) -> Silhouette {
    let axis = body.at - eye.at;
    let (apart, radius) = (axis.length_squared(), body.radius * body.radius);
    let [feet, knee, waist, chest] = ROWS.map(|row| body.bottom + row * body.height - eye.height);
    let top = body.top() - eye.height;
    let rise = [feet, knee, waist, chest, top, top];
    if apart <= radius {
        return OVERHEAD.map(|offset| Column {
            ray: axis + offset * body.radius,
            reach: [1.0; COLUMN_POINTS],
            rise,
        });
    }
    let across = axis.perp() * (radius / apart).sqrt();
    COLUMNS.map(|column| {
        // Where the ray enters and leaves the base.
        let length = apart + column * column * radius;
        let half_chord = (apart * apart - length * (apart - radius)).max(0.0).sqrt();
        let (near, far) = ((apart - half_chord) / length, (apart + half_chord) / length);
        Column {
            ray: axis + across * column,
            reach: [1.0, 1.0, 1.0, 1.0, near, far],
            rise,
        }
    })
}
