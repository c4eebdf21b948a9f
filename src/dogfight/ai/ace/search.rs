//! Finds how each ship should mix its candidates, and then our side's best picks together.

use super::candidates::{Candidate, Move};
use super::scorer::{Scorer, Watcher};
use crate::dogfight::ai::best;
use crate::table::Dice;

/// Rounds scored while learning the mixes, and again while picking.
const WORK: usize = 2000;
const LEAST_SAMPLES: usize = 24;
const MOST_SAMPLES: usize = 48;
/// In points: a candidate that is this much worse than another is taken e times less often.
const LOOSENESS: f32 = 1.5;
/// The same for our own dials, which are mixed so that they cannot be read.
const DIAL_NOISE: f32 = 0.1;
/// The chance that an enemy goes by first sight, without a second thought.
const OBVIOUS: f32 = 0.8;
/// The points that a unit of appeal at first sight stands for.
const APPEAL: f32 = 12.0;
const SWEEPS: usize = 2;

/// Each of our tracks that has a choice, with the noise on each of its candidates.
type Noises = [(usize, Vec<f32>)];

pub struct Search {
    /// The chance of each track's candidates.
    pub mixes: Vec<Vec<f32>>,
    /// The candidate that each of our tracks takes.
    pub picks: Vec<usize>,
    /// Rounds in which our tracks take their picks, and the others draw from their mixes.
    samples: Vec<Vec<usize>>,
}

/// What one of our ships can expect of its pick.
#[derive(Default)]
pub struct Expected {
    track: usize,
    /// Damage to each track.
    pub dealt: Vec<f32>,
    pub taken: f32,
    /// How much less damage it takes than with its average candidate.
    pub avoided: f32,
    /// The chance that an enemy bumps into it.
    pub blocks: f32,
    enemies: Vec<bool>,
    weight: f32,
}

impl Watcher for Expected {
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
    pub fn run(scorer: &Scorer, dice: &mut Dice) -> Self {
        let count = (WORK / scorer.candidates().max(1)).clamp(LEAST_SAMPLES, MOST_SAMPLES);
        let mixes = learn(scorer, count, dice);
        let picks: Vec<usize> = mixes
            .iter()
            .map(|mix| best(0..mix.len(), |&pick| mix[pick]).unwrap_or(0))
            .collect();
        let is_certain = scorer
            .tracks
            .iter()
            .all(|track| track.is_ours || track.candidates.len() == 1);
        let mut samples = vec![picks.clone(); if is_certain { 1 } else { count }];
        for (index, mix) in mixes
            .iter()
            .enumerate()
            .filter(|(index, _)| !scorer.tracks[*index].is_ours)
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
        search.pick(scorer, dice);
        search
    }

    /// No one ship's change of mind turns a whole formation, so that is tried apart.
    fn pick(&mut self, scorer: &Scorer, dice: &mut Dice) {
        let free = scorer
            .tracks
            .iter()
            .enumerate()
            .filter(|(_, track)| track.is_ours && track.candidates.len() > 1);
        let noises: Vec<(usize, Vec<f32>)> = free
            .map(|(index, track)| {
                let noise = |candidate: &Candidate| {
                    DIAL_NOISE * gumbel(dice) * f32::from(candidate.is_ahead)
                };
                (index, track.candidates.iter().map(noise).collect())
            })
            .collect();
        let apart = self.improve(scorer, &noises);
        if let Some(start) = self.in_step(scorer, &noises) {
            let before = self.picks.clone();
            self.take(&noises, &start);
            if self.improve(scorer, &noises) <= apart {
                self.take(&noises, &before);
            }
        }
    }

    /// The best picks in which all our ships that can do so fly one and the same maneuver.
    fn in_step(&mut self, scorer: &Scorer, noises: &Noises) -> Option<Vec<usize>> {
        let candidates = |index: usize| scorer.tracks[index].candidates.iter();
        let mut starts = Vec::new();
        for (index, _) in noises
            .iter()
            .filter(|_| noises.len() > 1 && scorer.cohesion.binds_us())
        {
            for taken in candidates(*index).map(|candidate| candidate.taken) {
                if matches!(taken, Move::Fly(_)) && !starts.contains(&taken) {
                    starts.push(taken);
                }
            }
        }
        let before = self.picks.clone();
        let alike = starts.into_iter().map(|taken| {
            let mut picks = before.clone();
            for &(index, _) in noises {
                let same = candidates(index).position(|candidate| candidate.taken == taken);
                picks[index] = same.unwrap_or(picks[index]);
            }
            picks
        });
        let start = best(alike, |picks| {
            self.take(noises, picks);
            self.mean(scorer)
        });
        self.take(noises, &before);
        start
    }

    /// Improves each of our picks in turn, given the others. Gives what they are then worth.
    fn improve(&mut self, scorer: &Scorer, noises: &Noises) -> f32 {
        let sweeps = if noises.len() > 1 { SWEEPS } else { 1 };
        for (index, noises) in noises.iter().cycle().take(sweeps * noises.len()) {
            let pick = best(0..noises.len(), |&pick| {
                self.set(*index, pick);
                self.mean(scorer) + noises[pick]
            });
            self.set(*index, pick.unwrap_or(0));
        }
        let noise = noises
            .iter()
            .map(|(index, noises)| noises[self.picks[*index]]);
        self.mean(scorer) + noise.sum::<f32>()
    }

    fn set(&mut self, track: usize, pick: usize) {
        self.picks[track] = pick;
        for sample in &mut self.samples {
            sample[track] = pick;
        }
    }

    fn take(&mut self, noises: &Noises, picks: &[usize]) {
        for &(track, _) in noises {
            self.set(track, picks[track]);
        }
    }

    fn mean(&self, scorer: &Scorer) -> f32 {
        let scores = self
            .samples
            .iter()
            .map(|sample| scorer.score(sample, &mut ()));
        scores.sum::<f32>() / self.samples.len() as f32
    }

    pub fn expected(&self, scorer: &Scorer, track: usize) -> Expected {
        let blank = || Expected {
            track,
            dealt: vec![0.0; scorer.tracks.len()],
            enemies: scorer.tracks.iter().map(|track| !track.is_ours).collect(),
            weight: 1.0 / self.samples.len() as f32,
            ..Expected::default()
        };
        let (mut expected, mut otherwise) = (blank(), blank());
        let candidates = scorer.tracks[track].candidates.len();
        for (number, sample) in self.samples.iter().enumerate() {
            scorer.score(sample, &mut expected);
            let mut other = sample.clone();
            other[track] = number % candidates;
            scorer.score(&other, &mut otherwise);
        }
        Expected {
            avoided: otherwise.taken - expected.taken,
            ..expected
        }
    }
}

/// Smoothed fictitious play: each ship leans toward what has done well against the others' draws.
fn learn(scorer: &Scorer, rounds: usize, dice: &mut Dice) -> Vec<Vec<f32>> {
    let tracks = &scorer.tracks;
    let mut mixes: Vec<Vec<f32>> = tracks
        .iter()
        .map(|track| {
            track.odds.clone().unwrap_or_else(|| {
                softmax(track.candidates.iter().map(|candidate| candidate.merit))
            })
        })
        .collect();
    let mut totals: Vec<Vec<f32>> = mixes.iter().map(|mix| vec![0.0; mix.len()]).collect();
    let obvious: Vec<_> = tracks
        .iter()
        .map(|track| softmax(track.appeal.iter().map(|score| score * APPEAL)))
        .collect();
    let is_free =
        |index: &usize| tracks[*index].odds.is_none() && tracks[*index].candidates.len() > 1;
    let free: Vec<usize> = (0..tracks.len()).filter(is_free).collect();
    for round in
        (1..=rounds).filter(|_| free.len() > 1 || free.iter().any(|&index| !tracks[index].is_ours))
    {
        let mut picks: Vec<usize> = mixes.iter().map(|mix| draw(mix, dice.fraction())).collect();
        for &index in &free {
            let (drawn, sign) = (picks[index], if tracks[index].is_ours { 1.0 } else { -1.0 });
            for (pick, total) in totals[index].iter_mut().enumerate() {
                picks[index] = pick;
                *total += sign * scorer.score(&picks, &mut ());
            }
            picks[index] = drawn;
            mixes[index] = softmax(totals[index].iter().map(|total| total / round as f32));
            for (chance, obvious) in mixes[index].iter_mut().zip(&obvious[index]) {
                *chance += OBVIOUS * (obvious - *chance);
            }
            if let Some(hunch) = &tracks[index].hunch {
                hunch.sway(&mut mixes[index]);
            }
        }
    }
    mixes
}

/// Chances that rise steeply with the scores.
fn softmax(scores: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let top = scores.clone().fold(f32::MIN, f32::max);
    let weights: Vec<f32> = scores
        .map(|score| libm::expf((score - top) / LOOSENESS))
        .collect();
    let total: f32 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

/// Added to each of some scores, this noise makes the highest a fair draw from their `softmax`.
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
