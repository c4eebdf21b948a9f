//! Events and questions, in the words that the player reads.

mod log;
mod questions;

pub use log::narrate;
mod terrain;

pub use terrain::blocker_name;
