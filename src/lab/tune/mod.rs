//! The search for a layout that meets a goal. Its budget is counted in games, so the same seed
//! finds the same layout on any machine.

mod freedom;
mod ideas;
mod layout;
mod race;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{EdgeLosses, Histogram, Imbalance, LabError, Progress};
use crate::files::records::counted;
use crate::horde::{Level, Seat, Setup};
pub use freedom::Freedom;

pub const USUAL_BUDGET: u64 = 9000;
pub const BUDGETS: RangeInclusive<u64> = 200..=1_000_000;
pub const ROUNDS: RangeInclusive<f64> = 1.0..=160.0;
/// The luck of the waves alone makes one edge seem a little deadlier than another.
pub const EDGE_RATIOS: RangeInclusive<f64> = 1.2..=10.0;
/// "About" so many rounds is within this.
pub const TOLERANCE: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// The mean of the rounds survived.
    pub rounds: Option<f64>,
    /// No edge is this many times as deadly as another.
    pub edge_ratio: Option<f64>,
}

impl Goal {
    fn is_met(self, measure: &Measure, level: &Level) -> bool {
        let (mean, imbalance) = (measure.rounds.mean().value, measure.imbalance(level));
        self.rounds
            .is_none_or(|goal| (mean - goal).abs() <= TOLERANCE)
            && (self.edge_ratio.zip(imbalance)).is_none_or(|(most, found)| found.ratio.value < most)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Search {
    pub level: Arc<Level>,
    pub setup: Setup,
    pub goal: Goal,
    pub freedom: Freedom,
    /// Whether sizes, heights and floors may change, once moves alone have fallen short.
    pub may_resize: bool,
    /// The most games that it plays, with those that confirm the result. Within `BUDGETS`.
    pub budget: u64,
    pub seed: u64,
    pub jobs: Option<u16>,
}

impl Search {
    /// Why it cannot be run, if it cannot.
    pub fn refusal(&self) -> Option<String> {
        let (Goal { rounds, edge_ratio }, start) = (self.goal, self.setup.start_round);
        Some(if rounds.is_none() && edge_ratio.is_none() {
            "there is no goal".into()
        } else if rounds.is_some() && self.level.file.mission.is_some() {
            "a mission is won or lost, so it cannot be tuned for rounds survived".into()
        } else if rounds.is_some_and(|goal| goal < f64::from(start - 1)) {
            format!(
                "a game that starts in round {start} has survived {} already",
                start - 1
            )
        } else if edge_ratio.is_some() && self.level.edges.len() < 2 {
            "waves come from only one edge, so there are no two to balance".into()
        } else if self.freedom.clumps.is_empty() {
            "no piece may move".into()
        } else {
            return None;
        })
    }

    /// Gives `tell` the best so far after each generation, and then the result, which is `None`
    /// if it is cancelled. It must have no `refusal`.
    pub fn run(
        &self,
        progress: &Progress,
        mut tell: impl FnMut(&Report),
    ) -> Result<Option<Report>, LabError> {
        race::run(self, progress, &mut tell)
    }
}

/// A layout's games, on seeds that count up from the first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub first_seed: u64,
    pub rounds: Histogram,
    pub edges: EdgeLosses,
}

impl Measure {
    pub fn imbalance(&self, level: &Level) -> Option<Imbalance> {
        self.edges.imbalance(&level.edges)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Reached,
    Missed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub goal: Goal,
    pub player: Seat,
    pub level: Arc<Level>,
    /// The level as it was.
    pub before: Measure,
    /// On fresh seeds once there is a verdict, and till then on those that chose it.
    pub after: Measure,
    pub changes: Vec<String>,
    /// Moves alone fell short.
    pub is_resized: bool,
    /// Played and tried so far.
    pub games: u64,
    pub layouts: usize,
    pub verdict: Option<Verdict>,
}

impl Report {
    /// The figures, in sentences.
    pub fn account(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let (player, [before, after]) = (self.player.name(), [&self.before, &self.after]);
        let goal = self
            .goal
            .rounds
            .map(|goal| format!(", for a goal of {goal}"));
        lines.push(format!(
            "Rounds with {player}: {}{}. Before: {}.",
            after.rounds.mean(),
            goal.unwrap_or_default(),
            before.rounds.mean()
        ));
        let imbalances = after
            .imbalance(&self.level)
            .zip(before.imbalance(&self.level));
        if let Some((most, (after, before))) = self.goal.edge_ratio.zip(imbalances) {
            lines.push(format!(
                "Edges: {after}, for a goal of under {most}. Before: {}.",
                before.ratio
            ));
        }
        let games = counted(after.rounds.games(), "game");
        lines.push(match self.verdict {
            Some(_) => format!(
                "Measured on {games} from seed {}, which the search never played. Ranges are 95% intervals.",
                after.first_seed
            ),
            None => format!("From the {games} that chose it, which flatter it a little."),
        });
        if self.is_resized {
            lines.push("Moving and turning fell short, so sizes or heights changed too.".into());
        }
        let (layouts, games) = (counted(self.layouts, "layout"), counted(self.games, "game"));
        lines.push(format!("Tried {layouts} in {games}."));
        lines
    }
}
