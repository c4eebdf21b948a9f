//! Two runs on the same seeds. One seed sends the same waves to any layout, so pairing the games
//! takes much of the luck out of the difference.

use serde::{Deserialize, Serialize};

use super::{Estimate, Findings, Row};
use crate::files::Level;
use crate::files::levels::Scoring;

/// With fewer pairs than this the interval cannot be trusted, since scores are far from normal.
const FEWEST_PAIRS: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub pairs: u64,
    /// The new run's score less the old one's.
    pub difference: Estimate,
}

impl Comparison {
    /// The levels whose scoring each run is judged by, if the two can be compared. A game of
    /// survival passes any goal of kills on its way, so it can be held to the other level's.
    pub fn yardsticks<'a>(old: &'a Level, new: &'a Level) -> Option<[&'a Level; 2]> {
        match (old.scoring(), new.scoring()) {
            (Scoring::Kills, Scoring::Rounds) => Some([old; 2]),
            (Scoring::Rounds, Scoring::Kills) => Some([new; 2]),
            (one, other) => (one == other && old.mode() == new.mode()).then_some([old, new]),
        }
    }

    pub fn of_runs(old: &Findings, new: &Findings) -> Option<Self> {
        let [was, is] = Self::yardsticks(old.level(), new.level())?;
        Self::new((was, &old.rows), (is, &new.rows))
    }

    /// Uses the seeds that both runs played. `None` if there are none.
    pub fn new(
        (old_level, old): (&Level, &[Row]),
        (new_level, new): (&Level, &[Row]),
    ) -> Option<Self> {
        let start = |rows: &[Row], other: &[Row]| {
            let first = other.first()?.seed;
            rows.iter().position(|row| row.seed == first)
        };
        let (old, new) = match start(old, new) {
            Some(start) => (&old[start..], new),
            None => (old, &new[start(new, old)?..]),
        };
        let differences = (old.iter().zip(new))
            .map(|(old, new)| (new.score(new_level) - old.score(old_level), 1));
        Some(Self {
            pairs: differences.len() as u64,
            difference: Estimate::mean(differences),
        })
    }

    pub fn is_more_than_noise(&self) -> bool {
        self.pairs >= FEWEST_PAIRS && (self.difference.low > 0.0 || self.difference.high < 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::LevelFile;
    use crate::horde::{self, level::Objective};

    fn level(objective: Objective) -> Level {
        let file = horde::LevelFile {
            objective,
            ..horde::LevelFile::last_stand()
        };
        Level::new(LevelFile::Horde(file.into()), "test").unwrap()
    }

    fn by_rounds(old: &[Row], new: &[Row]) -> Option<Comparison> {
        let level = level(Objective::Survive);
        Comparison::new((&level, old), (&level, new))
    }

    #[test]
    fn a_nearer_goal_is_easier_though_its_games_end_on_fewer_kills() {
        let killing = |kills| {
            let mut rows = rows(0..20, |_| 5);
            rows.iter_mut().for_each(|row| row.kills = kills);
            rows
        };
        let [far, near] = [40, 10].map(|goal| level(Objective::Kill(goal)));
        let comparison = Comparison::new((&far, &killing(30)), (&near, &killing(12)));
        assert_eq!(comparison.unwrap().difference.value, 0.25);
    }

    #[test]
    fn survival_is_held_to_the_other_levels_goal_and_a_dogfight_to_nothing() {
        let [survive, kill] = [Objective::Survive, Objective::Kill(40)].map(level);
        for (old, new) in [(&survive, &kill), (&kill, &survive)] {
            let yardsticks = Comparison::yardsticks(old, new).unwrap();
            assert_eq!(yardsticks.map(Level::goal), [Some(40); 2]);
        }
        let mut levels = crate::files::levels::built_in().iter();
        let dogfight = levels
            .find(|level| level.scoring() == Scoring::Wins)
            .unwrap();
        assert!(Comparison::yardsticks(&kill, dogfight).is_none());
    }

    fn rows(seeds: std::ops::Range<u64>, rounds: impl Fn(u64) -> u64) -> Vec<Row> {
        let row = |seed| Row {
            seed,
            rounds: rounds(seed) as u32,
            is_cut_short: false,
            kills: 0,
            losses: 0,
            ending: "wiped_out",
            winner: None,
        };
        seeds.map(row).collect()
    }

    #[test]
    fn pairing_finds_a_small_steady_gain_among_large_luck() {
        let old = rows(0..30, |seed| seed * 7 % 20);
        let new = rows(10..60, |seed| seed * 7 % 20 + seed % 2);
        let comparison = by_rounds(&old, &new).unwrap();
        assert_eq!((comparison.pairs, comparison.difference.value), (20, 0.5));
        assert!(comparison.is_more_than_noise());
        let reversed = by_rounds(&new, &old).unwrap();
        assert_eq!(reversed.difference.value, -0.5);
    }

    #[test]
    fn swings_that_cancel_and_too_few_pairs_are_noise() {
        let compare = |new: Vec<Row>| by_rounds(&rows(0..30, |_| 5), &new);
        assert!(
            !compare(rows(0..29, |seed| 4 + seed % 2 * 2))
                .unwrap()
                .is_more_than_noise()
        );
        assert!(!compare(rows(0..3, |_| 9)).unwrap().is_more_than_noise());
        assert_eq!(compare(rows(30..40, |_| 9)), None);
    }
}
