//! Bases, templates, arcs and asteroids, in millimetres.

mod asteroid;
mod base;
mod maneuver;
mod measure;
mod pose;
mod shift;
mod template;

pub use asteroid::{Asteroid, EDGE_MARGIN, SPACING, rock_outline, scatter};
pub use base::{Base, Size};
pub use maneuver::{Bearing, Course, Hand, Maneuver};
pub use measure::{Arc as FiringArc, Line, MAX_RANGE, RANGE_BAND, band};
pub use pose::Pose;
pub use shift::{Reposition, Shift};
pub use template::{Template, UNIT};

/// Lengths that differ by no more than this are equal.
pub const TOLERANCE: f32 = 0.001;
