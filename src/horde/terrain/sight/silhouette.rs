//! The points of a body that an eye looks for.
//!
//! Five columns run across the body. Each has a point at the feet and at every quarter of the
//! height, and two on the top rim, near and far. A quarter of the points are then hidden just when
//! a quarter of the height or of the width is.

use super::{Body, Eye};
use crate::table::Vector;

/// Across the body, in radii.
const COLUMNS: [f32; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];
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

/// None when the eye is over or under the body, where nothing can come between them.
pub(super) fn columns(eye: Eye, body: Body) -> Option<[Column; COLUMNS.len()]> {
    let axis = body.at - eye.at;
    let (apart, radius) = (axis.length_squared(), body.radius * body.radius);
    if apart <= radius {
        return None;
    }
    let across = axis.perp() * (radius / apart).sqrt();
    let [feet, knee, waist, chest] = ROWS.map(|row| body.bottom + row * body.height - eye.height);
    let top = body.top() - eye.height;
    Some(COLUMNS.map(|column| {
        // Where the ray enters and leaves the base.
        let length = apart + column * column * radius;
        let half_chord = (apart * apart - length * (apart - radius)).max(0.0).sqrt();
        let (near, far) = ((apart - half_chord) / length, (apart + half_chord) / length);
        Column {
            ray: axis + across * column,
            reach: [1.0, 1.0, 1.0, 1.0, near, far],
            rise: [feet, knee, waist, chest, top, top],
        }
    }))
}
