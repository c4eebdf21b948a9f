//! A maneuver template: a strip of clear plastic, white so that it can be tinted.

use super::canvas::{Canvas, Picture};
use super::figures::bounds;
use super::ink::Ink;
use crate::table::Vector;

pub fn template(outline: &[Vector], pixels_per_millimetre: f32) -> Picture {
    const MARGIN: f32 = 2.0;
    let (low, high) = bounds(outline);
    let mut canvas = Canvas::new(low - MARGIN, high + MARGIN, pixels_per_millimetre);
    canvas.fill(outline, Ink::WHITE.opacity(0.26));
    canvas.within(outline, |canvas| {
        canvas.outline(outline, 6.0, Ink::WHITE.opacity(0.16))
    });
    canvas.outline(outline, 1.3, Ink::WHITE.opacity(0.95));
    canvas.picture
}
