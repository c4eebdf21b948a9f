//! The running sum of a batch of games.

use std::collections::BTreeMap;

use super::{EdgeLosses, Estimate, HeatMap, Histogram, Played, Players, Trial};
use crate::files::Level;
use crate::files::levels::Scoring;

/// One game in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub seed: u64,
    pub rounds: u32,
    /// A horde's mission that ended in the middle of its last round.
    pub is_cut_short: bool,
    /// The first side's.
    pub kills: u32,
    pub losses: u32,
    pub ending: &'static str,
    pub winner: Option<usize>,
}

impl Row {
    pub fn rounds_survived(&self) -> u32 {
        self.rounds.saturating_sub(self.is_cut_short.into())
    }

    /// The first side's score. A draw is half a win, and kills count as a share of the goal, since
    /// a game stops there.
    pub fn score(&self, level: &Level) -> f64 {
        match level.scoring() {
            Scoring::Rounds => f64::from(self.rounds),
            Scoring::Kills => {
                (f64::from(self.kills) / level.goal().map_or(1.0, f64::from)).min(1.0)
            }
            Scoring::Wins => self.winner.map_or(0.5, |side| [1.0, 0.0][side]),
        }
    }
}

/// Totals for one species over every game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Toll {
    pub deaths: u64,
    /// Enemies only.
    pub kills: u64,
}

/// A game worth watching.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landmark {
    pub name: &'static str,
    pub seed: u64,
    /// Kills where the level is scored in kills, and otherwise rounds.
    pub value: u32,
}

/// Its size does not grow with the number of games.
#[derive(Clone, Debug)]
pub struct Results {
    pub level: Level,
    pub players: Players,
    pub first_seed: u64,
    pub rounds: Histogram,
    pub rounds_survived: Histogram,
    /// The first side's.
    pub kills: Histogram,
    /// The length of the games that each side won.
    pub wins: [Histogram; 2],
    pub endings: BTreeMap<&'static str, u64>,
    /// For each side, by name.
    pub species: [BTreeMap<String, Toll>; 2],
    /// Each side's losses that no enemy is credited with, by their cause.
    pub other_losses: [BTreeMap<String, u64>; 2],
    /// The computer's own orders that the rules refused.
    pub refused: u64,
    /// Where each side's losses fell.
    pub heat: [HeatMap; 2],
    /// Only a horde has any.
    pub edges: EdgeLosses,
}

impl Results {
    pub fn new(trial: &Trial, first_seed: u64) -> Self {
        let level = trial.level();
        Self {
            heat: [(); 2].map(|()| HeatMap::new(level.board())),
            level,
            players: trial.players(),
            first_seed,
            rounds: Histogram::default(),
            rounds_survived: Histogram::default(),
            kills: Histogram::default(),
            wins: Default::default(),
            endings: BTreeMap::new(),
            species: Default::default(),
            other_losses: Default::default(),
            refused: 0,
            edges: EdgeLosses::default(),
        }
    }

    pub fn add(
        &mut self,
        Played {
            seed,
            story,
            by_edge,
            ..
        }: Played,
    ) -> Row {
        let row = Row {
            seed,
            rounds: story.rounds,
            is_cut_short: story.is_cut_short,
            kills: story.kills[0],
            losses: story.losses(0),
            ending: story.ending,
            winner: story.winner,
        };
        self.count(&row);
        self.edges.add(by_edge);
        self.refused += u64::from(story.refused);
        for lost in story.casualties {
            self.heat[lost.side].add(lost.at);
            self.species[lost.side]
                .entry(lost.species)
                .or_default()
                .deaths += 1;
            if let Some(killer) = lost.by {
                self.species[1 - lost.side]
                    .entry(killer.species)
                    .or_default()
                    .kills += 1;
            } else {
                *self.other_losses[lost.side].entry(lost.cause).or_default() += 1;
            }
        }
        row
    }

    pub(super) fn count(&mut self, row: &Row) {
        self.rounds.add(row.rounds, row.seed);
        self.rounds_survived.add(row.rounds_survived(), row.seed);
        self.kills.add(row.kills, row.seed);
        if let Some(winner) = row.winner {
            self.wins[winner].add(row.rounds, row.seed);
        }
        *self.endings.entry(row.ending).or_default() += 1;
    }

    pub fn games(&self) -> u64 {
        self.rounds.games()
    }

    pub fn per_game(&self, total: u64) -> f64 {
        total as f64 / self.games().max(1) as f64
    }

    /// The games that ended on the level's number of kills.
    pub fn goals_reached(&self) -> u64 {
        self.endings.get("objective").copied().unwrap_or(0)
    }

    /// Wins of the first side, wins of the second, and draws.
    pub fn verdicts(&self) -> [u64; 3] {
        let [first, second] = self.wins.each_ref().map(Histogram::games);
        [first, second, self.games() - first - second]
    }

    pub fn verdict_shares(&self) -> [Estimate; 3] {
        self.verdicts()
            .map(|count| Estimate::share(count, self.games()))
    }

    /// What the games are ranked by: kills where the level says so, and otherwise rounds.
    pub fn scores(&self) -> &Histogram {
        match self.level.scoring() {
            Scoring::Kills => &self.kills,
            Scoring::Rounds | Scoring::Wins => &self.rounds,
        }
    }

    /// The best, the median and the worst game for the first side. In a dogfight those are its
    /// quickest win, a game of median length and its quickest loss, where there are such games.
    pub fn landmarks(&self) -> Vec<Landmark> {
        let Some([least, median, greatest]) = self.scores().landmarks() else {
            return Vec::new();
        };
        let quickest = |side: usize| self.wins[side].landmarks().map(|[least, ..]| least);
        let (best, worst) = match self.level.scoring() {
            Scoring::Wins => (quickest(0), quickest(1)),
            Scoring::Rounds | Scoring::Kills => (Some(greatest), Some(least)),
        };
        [("best", best), ("median", Some(median)), ("worst", worst)]
            .into_iter()
            .filter_map(|(name, game)| game.map(|(value, seed)| Landmark { name, seed, value }))
            .collect()
    }

    /// One side's species, the deadliest first.
    pub fn deadliest(&self, side: usize) -> Vec<(&str, Toll)> {
        let species = self.species[side].iter();
        let mut species: Vec<_> = species.map(|(name, toll)| (name.as_str(), *toll)).collect();
        species.sort_by_key(|(_, toll)| std::cmp::Reverse((toll.kills, toll.deaths)));
        species
    }
}
