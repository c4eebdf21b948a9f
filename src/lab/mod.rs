//! Many games at once, their statistics, and searches over layouts.

mod batch;
pub mod changes;
mod comparison;
mod edges;
mod export;
mod findings;
mod heat;
pub mod matchups;
pub mod pieces;
mod results;
mod statistics;
pub mod study;
#[cfg(test)]
mod tests;
mod trial;
pub mod tune;
pub mod worth;

use crate::files::FileError;
pub use batch::{Batch, Progress};
pub use comparison::Comparison;
pub use edges::{EdgeLosses, Imbalance};
pub use export::{as_text, csv_line, is_csv_heading};
pub use findings::Findings;
pub use heat::HeatMap;
pub use results::{Results, Row};
pub use statistics::{Estimate, Group, Histogram};
pub use trial::{Played, Players, Trial};

pub const MOST_GAMES: u64 = 10_000_000;
pub const MOST_JOBS: u16 = 256;
pub const MOST_ROUNDS: u32 = 10_000;

#[derive(Debug, thiserror::Error)]
pub enum LabError {
    #[error("the game with seed {seed} cannot go on: {cause}")]
    Stuck { seed: u64, cause: String },
    #[error("the lab cannot start its threads: {0}")]
    Threads(String),
    #[error(transparent)]
    File(#[from] FileError),
}
