//! Estimates with 95% confidence intervals.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::table::percent_to;

/// The normal distribution's two-sided 95% point.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub(super) const Z: f64 = Z;

    /// A share, with Wilson's interval, which stays honest near none and all.
    pub fn share(count: u64, of: u64) -> Self {
        let trials = of.max(1) as f64;
        let value = count as f64 / trials;
        let pull = Z * Z / trials;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let reach = Z * ((value * (1.0 - value) + pull / 4.0) / trials).sqrt() / (1.0 + pull);
        Self {
            value,
            low: (centre - reach).clamp(0.0, value),
            high: (centre + reach).clamp(value, 1.0),
        }
    }

    pub fn as_percent(self) -> String {
        let [low, high] = [self.low, self.high].map(|share| share * 100.0);
        format!("{} ({low:.1} to {high:.1})", percent_to(self.value, 1))
    }

    /// The mean of values that each occur some number of times, with Student's interval. A single
    /// value has no spread to judge by, and its interval has no width.
    pub fn mean(values: impl Iterator<Item = (f64, u64)> + Clone) -> Self {
        let count: u64 = values.clone().map(|(_, times)| times).sum();
        let total = |of: &dyn Fn(f64) -> f64| {
            (values.clone()).fold(0.0, |sum, (value, times)| sum + of(value) * times as f64)
        };
        let value = total(&|each| each) / count.max(1) as f64;
        let reach = match count {
            0 | 1 => 0.0,
            _ => {
                let variance = total(&|each| (each - value) * (each - value)) / (count - 1) as f64;
                student(count - 1) * (variance / count as f64).sqrt()
            }
        };
        Self {
            value,
            low: value - reach,
            high: value + reach,
        }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.2}", self.value)?;
        if self.low < self.high {
            write!(out, " ({:.2} to {:.2})", self.low, self.high)?;
        }
        Ok(())
    }
}

/// The two-sided 95% point of Student's distribution.
fn student(freedom: u64) -> f64 {
    const FIRST: [f64; 9] = [
        12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262,
    ];
    FIRST.get(freedom as usize - 1).copied().unwrap_or_else(|| {
        // The Cornish-Fisher series, good to 0.004 from here on.
        let (n, square) = (freedom as f64, Z * Z);
        Z + Z * (square + 1.0) / (4.0 * n)
            + Z * (5.0 * square * square + 16.0 * square + 3.0) / (96.0 * n * n)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Bin {
    games: u64,
    /// One game that gave this value, to watch.
    seed: u64,
}

/// One bar of a histogram.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub values: RangeInclusive<u32>,
    pub games: u64,
}

impl Group {
    pub fn label(&self) -> String {
        match (self.values.start(), self.values.end()) {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least}-{most}"),
        }
    }
}

/// How often each whole number came up. Its size does not grow with the number of games.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Histogram {
    bins: BTreeMap<u32, Bin>,
    games: u64,
}

impl Histogram {
    pub fn add(&mut self, value: u32, seed: u64) {
        self.bins
            .entry(value)
            .or_insert(Bin { games: 0, seed })
            .games += 1;
        self.games += 1;
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// Each value that came up, from the least, with its number of games.
    pub fn counts(&self) -> impl Iterator<Item = (u32, u64)> + Clone {
        self.bins.iter().map(|(value, bin)| (*value, bin.games))
    }

    /// About `most` bars at most, of one round width, from the least value to the greatest.
    pub fn grouped(&self, most: u32) -> Vec<Group> {
        self.grouped_over(&(self.min()..=self.max()), most)
    }

    /// The same over a span that another histogram shares.
    pub fn grouped_over(&self, values: &RangeInclusive<u32>, most: u32) -> Vec<Group> {
        let span = values.end() - values.start();
        let widths = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
        let width = widths
            .into_iter()
            .find(|width| span / width < most)
            .unwrap_or(span);
        let group = |index: u32| {
            let values = index * width..=(index * width).saturating_add(width - 1);
            let games = self
                .bins
                .range(values.clone())
                .map(|(_, bin)| bin.games)
                .sum();
            Group { values, games }
        };
        (values.start() / width..=values.end() / width)
            .map(group)
            .collect()
    }

    pub fn mean(&self) -> Estimate {
        Estimate::mean(
            self.counts()
                .map(|(value, games)| (f64::from(value), games)),
        )
    }

    pub fn median(&self) -> f64 {
        let middles = [self.games.saturating_sub(1) / 2, self.games / 2];
        middles
            .map(|rank| f64::from(self.ranked(rank)))
            .iter()
            .sum::<f64>()
            / 2.0
    }

    pub fn min(&self) -> u32 {
        self.ranked(0)
    }

    pub fn max(&self) -> u32 {
        self.ranked(self.games.saturating_sub(1))
    }

    /// The value of the game at this place, counting up from 0. Without games it is 0.
    fn ranked(&self, rank: u64) -> u32 {
        let mut passed = 0;
        let found = self.counts().find(|(_, games)| {
            passed += games;
            passed > rank
        });
        found.map_or(0, |(value, _)| value)
    }

    /// The share of games that reached `value` or more.
    pub fn at_least(&self, value: u32) -> Estimate {
        let reached = self.bins.range(value..).map(|(_, bin)| bin.games).sum();
        Estimate::share(reached, self.games)
    }

    /// The value and seed of the least, the median and the greatest game.
    pub fn landmarks(&self) -> Option<[(u32, u64); 3]> {
        let last = self.games.checked_sub(1)?;
        let values = [0, last / 2, last].map(|rank| self.ranked(rank));
        Some(values.map(|value| (value, self.bins[&value].seed)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_interval(estimate: Estimate, expected: [f64; 3]) {
        let found = [estimate.value, estimate.low, estimate.high];
        let is_near = found
            .iter()
            .zip(expected)
            .all(|(a, b)| (a - b).abs() < 0.001);
        assert!(is_near, "{found:?} is not {expected:?}");
    }

    fn histogram(values: &[u32]) -> Histogram {
        let mut histogram = Histogram::default();
        for (value, seed) in values.iter().zip(100..) {
            histogram.add(*value, seed);
        }
        histogram
    }

    #[test]
    fn shares_have_wilson_intervals() {
        assert_interval(Estimate::share(50, 100), [0.5, 0.4038, 0.5962]);
        assert_interval(Estimate::share(0, 10), [0.0, 0.0, 0.2775]);
    }

    #[test]
    fn means_have_student_intervals() {
        assert_interval(histogram(&[1, 2, 3, 4, 5]).mean(), [3.0, 1.037, 4.963]);
        assert!((student(10) - 2.228).abs() < 0.004);
        assert!((student(100) - 1.984).abs() < 0.001);
    }

    #[test]
    fn a_histogram_knows_its_middle_its_ends_and_their_seeds() {
        let rounds = histogram(&[7, 3, 4, 3, 9, 5]);
        assert_eq!((rounds.min(), rounds.median(), rounds.max()), (3, 4.5, 9));
        assert_eq!(rounds.landmarks(), Some([(3, 101), (4, 102), (9, 104)]));
        assert_eq!(rounds.at_least(5).value, 0.5);
        let bars = rounds
            .grouped(4)
            .into_iter()
            .map(|bar| format!("{}:{}", bar.label(), bar.games));
        assert_eq!(Vec::from_iter(bars), ["2-3:2", "4-5:2", "6-7:1", "8-9:1"]);
        assert_eq!(Histogram::default().landmarks(), None);
    }
}
