//! Bases, templates, arcs and asteroids, in millimetres.

mod asteroid;
mod base;
mod measure;
mod pose;
mod template;

pub use asteroid::{Asteroid, rock_outline, scatter};
pub use base::{Base, Size};
pub use measure::{Arc as FiringArc, Line, MAX_RANGE, RANGE_BAND, band};
pub use pose::Pose;
pub use template::{Bearing, Hand, Maneuver, Template, UNIT};

/// Lengths that differ by no more than this are equal.
pub const TOLERANCE: f32 = 0.001;
