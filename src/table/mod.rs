//! What both games stand on: dice, shapes, the one way into a game, and its history.
//!
//! Both boards have the origin at their centre, +x east and +y north. Headings are degrees
//! clockwise from north.

mod area;
mod chance;
mod dice;
mod edge;
mod history;
mod known;
mod problem;
mod rules;
pub mod shapes;
mod undo;

pub use area::Area;
pub use chance::{percent, percent_to};
pub use dice::{Dice, fresh_seed};
pub use edge::Edge;
pub use history::{Drift, History, Marks, RULES_VERSION, Step};
pub use known::Known;
pub use parry2d::math::Vector;
pub use problem::{Problem, nearest_name, plain_id};
pub use rules::{Events, Players, Rules};
pub use undo::Undo;

/// For a field that a file leaves out when it has nothing to say.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
