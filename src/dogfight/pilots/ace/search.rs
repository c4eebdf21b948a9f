//! Finds how each ship should mix its prospects, and then our side's best picks together.

use super::forecast::{Forecast, Watcher};
use super::prospect::Prospect;
use crate::dogfight::pilots::best;
use crate::table::Dice;

/// Rounds scored while learning the mixes, and again while picking.
const WORK: usize = 2000;
const LEAST_SAMPLES: usize = 24;
const MOST_SAMPLES: usize = 48;
/// In points: a prospect that is this much worse than another is taken e times less often.
const LOOSENESS: f32 = 1.5;
/// The same for our own dials, which are mixed so that they cannot be read.
const WHIM: f32 = 0.2;
/// The chance that an enemy goes by first sight, without a second thought.
const OBVIOUS: f32 = 0.7;
/// The points that a unit of appeal at first sight stands for.
const APPEAL: f32 = 7.0;
const SWEEPS: usize = 2;

pub struct Search {
    /// The chance of each track's prospects.
    pub mixes: Vec<Vec<f32>>,
    /// The prospect that each of our tracks takes.
    pub picks: Vec<usize>,
    /// Rounds in which our tracks take their picks, and the others draw from their mixes.
    samples: Vec<Vec<usize>>,
}

/// What one of our ships can expect of its pick.
#[derive(Default)]
pub struct Story {
    track: usize,
    /// Damage to each track.
    pub dealt: Vec<f32>,
    pub taken: f32,
    /// How much less damage it takes than with its average prospect.
    pub avoided: f32,
    /// The chance that an enemy bumps into it.
    pub blocks: f32,
    enemies: Vec<bool>,
    weight: f32,
}

impl Watcher for Story {
    fn shot(&mut self, attacker: usize, defender: usize, damage: f32) {
        if attacker == self.track {
            self.dealt[defender] += damage * self.weight;
        } else if defender == self.track {
            self.taken += damage * self.weight;
        }
    }

    fn block(&mut self, blocker: usize, bumped: usize) {
        if blocker == self.track && self.enemies[bumped] {
            self.blocks += self.weight;
        }
    }
}

impl Search {
    pub fn run(forecast: &Forecast, dice: &mut Dice) -> Self {
        let count = (WORK / forecast.prospects().max(1)).clamp(LEAST_SAMPLES, MOST_SAMPLES);
        let mixes = learn(forecast, count, dice);
        let picks: Vec<usize> = mixes
            .iter()
            .map(|mix| best(0..mix.len(), |&pick| mix[pick]).unwrap_or(0))
            .collect();
        let is_certain = forecast
            .tracks
            .iter()
            .all(|track| track.is_ours || track.prospects.len() == 1);
        let mut samples = vec![picks.clone(); if is_certain { 1 } else { count }];
        for (index, mix) in mixes
            .iter()
            .enumerate()
            .filter(|(index, _)| !forecast.tracks[*index].is_ours)
        {
            // Evenly spaced draws, shuffled, cover a mix better than independent ones.
            let offset = dice.fraction();
            let mut draws: Vec<_> = (0..samples.len())
                .map(|step| draw(mix, (step as f32 + offset) / samples.len() as f32))
                .collect();
            dice.shuffle(&mut draws);
            for (sample, pick) in samples.iter_mut().zip(draws) {
                sample[index] = pick;
            }
        }
        let mut search = Self {
            mixes,
            picks,
            samples,
        };
        search.pick(forecast, dice);
        search
    }

    /// Improves each of our picks in turn, given the others.
    fn pick(&mut self, forecast: &Forecast, dice: &mut Dice) {
        let free = forecast
            .tracks
            .iter()
            .enumerate()
            .filter(|(_, track)| track.is_ours && track.prospects.len() > 1);
        let whims: Vec<(usize, Vec<f32>)> = free
            .map(|(index, track)| {
                let whim = |prospect: &Prospect| WHIM * gumbel(dice) * f32::from(prospect.is_ahead);
                (index, track.prospects.iter().map(whim).collect())
            })
            .collect();
        let sweeps = if whims.len() > 1 { SWEEPS } else { 1 };
        for (index, whims) in whims.iter().cycle().take(sweeps * whims.len()) {
            let count = self.samples.len() as f32;
            let pick = best(0..whims.len(), |&pick| {
                let scores = self.samples.iter_mut().map(|sample| {
                    sample[*index] = pick;
                    forecast.score(sample, &mut ())
                });
                scores.sum::<f32>() / count + whims[pick]
            });
            self.picks[*index] = pick.unwrap_or(0);
            for sample in &mut self.samples {
                sample[*index] = self.picks[*index];
            }
        }
    }

    pub fn story(&self, forecast: &Forecast, track: usize) -> Story {
        let blank = || Story {
            track,
            dealt: vec![0.0; forecast.tracks.len()],
            enemies: forecast.tracks.iter().map(|track| !track.is_ours).collect(),
            weight: 1.0 / self.samples.len() as f32,
            ..Story::default()
        };
        let (mut story, mut otherwise) = (blank(), blank());
        let prospects = forecast.tracks[track].prospects.len();
        for (number, sample) in self.samples.iter().enumerate() {
            forecast.score(sample, &mut story);
            let mut other = sample.clone();
            other[track] = number % prospects;
            forecast.score(&other, &mut otherwise);
        }
        Story {
            avoided: otherwise.taken - story.taken,
            ..story
        }
    }
}

/// Smoothed fictitious play: each ship leans toward what has done well against the others' draws.
fn learn(forecast: &Forecast, rounds: usize, dice: &mut Dice) -> Vec<Vec<f32>> {
    let tracks = &forecast.tracks;
    let mut mixes: Vec<Vec<f32>> = tracks
        .iter()
        .map(|track| {
            track
                .odds
                .clone()
                .unwrap_or_else(|| leaning(track.prospects.iter().map(|prospect| prospect.merit)))
        })
        .collect();
    let mut totals: Vec<Vec<f32>> = mixes.iter().map(|mix| vec![0.0; mix.len()]).collect();
    let obvious: Vec<_> = tracks
        .iter()
        .map(|track| leaning(track.appeal.iter().map(|score| score * APPEAL)))
        .collect();
    let is_free =
        |index: &usize| tracks[*index].odds.is_none() && tracks[*index].prospects.len() > 1;
    let free: Vec<usize> = (0..tracks.len()).filter(is_free).collect();
    for round in
        (1..=rounds).filter(|_| free.len() > 1 || free.iter().any(|&index| !tracks[index].is_ours))
    {
        let mut picks: Vec<usize> = mixes.iter().map(|mix| draw(mix, dice.fraction())).collect();
        for &index in &free {
            let (drawn, sign) = (picks[index], if tracks[index].is_ours { 1.0 } else { -1.0 });
            for (pick, total) in totals[index].iter_mut().enumerate() {
                picks[index] = pick;
                *total += sign * forecast.score(&picks, &mut ());
            }
            picks[index] = drawn;
            mixes[index] = leaning(totals[index].iter().map(|total| total / round as f32));
            for (chance, obvious) in mixes[index].iter_mut().zip(&obvious[index]) {
                *chance += OBVIOUS * (obvious - *chance);
            }
        }
    }
    mixes
}

/// Chances that rise steeply with the scores.
fn leaning(scores: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let top = scores.clone().fold(f32::MIN, f32::max);
    let weights: Vec<f32> = scores
        .map(|score| libm::expf((score - top) / LOOSENESS))
        .collect();
    let total: f32 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

/// Added to each of some scores, this noise makes the highest a fair draw from their `leaning`.
fn gumbel(dice: &mut Dice) -> f32 {
    -libm::logf(-libm::logf(dice.fraction().max(f32::EPSILON)))
}

/// The pick at `fraction` of the way through a mix.
fn draw(mix: &[f32], mut fraction: f32) -> usize {
    let passed = mix.iter().take_while(|&&chance| {
        fraction -= chance;
        fraction >= 0.0
    });
    passed.count().min(mix.len() - 1)
}
