//! What both games' attacks have in common: how a weapon looks, and what it leaves on the table.

mod look;
pub mod remains;
#[cfg(test)]
mod tests;

pub use look::{Flight, LOOKS, Look};
