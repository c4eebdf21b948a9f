//! The dogfight: two squads of starfighters on an open board, in millimetres.

pub mod cards;
pub mod dice;
pub mod geometry;
pub mod level;
mod side;
pub mod squad;

pub use level::{Level, LevelFile};
pub use side::{BySide, Side};
pub use squad::{Loadout, Squad};
