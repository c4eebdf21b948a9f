//! Army lists, the forces that are picked from them, and putting a force or a horde into a level.

mod check;
mod fielding;
mod fitting;
mod force;
mod list;
mod random;
mod ready;
mod stock;
#[cfg(test)]
mod tests;
mod text;

pub use fielding::{carried, field, fielded};
pub use fitting::Fitted;
pub use force::{FORMAT, Force, LONGEST_NAME, POINT_LIMITS, Squad, colour_of};
pub use list::{Choice, List, Slot, Unit};
pub use text::kit_names;
