//! Events and questions, in the words that the player reads.

mod choices;
mod log;
mod questions;
mod terrain;

pub use log::{count, distance, movement, narrate, notice};
pub use terrain::{blocker_name, describe_piece, describe_trace};

pub use choices::Dilemma;
