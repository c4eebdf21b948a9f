//! Finds the expert's weights by playing: a natural policy gradient for the merits, and least
//! squares for the signs of a position. `docs/expert.md` says how to run it.

use std::sync::Arc;

use super::judgement::{Judge, MERITS, Merits, Scales, TRAITS, Weights, by_weight};
use super::outlook::{self, SIGNS};
use super::search;
use crate::horde::level::Level;
use crate::horde::level::Objective;
use crate::horde::muster::{Force, fielded};
use crate::horde::state::{Game, Setup};
use crate::horde::tests::horde_levels;
use crate::table::Dice;
use std::iter::repeat_n;

/// Well clear of the seeds that the figures are measured on.
const FIRST_SEED: u64 = 1_000_000;
const ATTEMPTS: u64 = 5;
const LAST_ROUND: u32 = 25;
/// How much of the rest of the game a choice is blamed for, beside its own round.
const BLAME: f32 = 0.75;
/// How far a step goes, for each round that it should gain.
const PACE: f32 = 12.0;
const CAUTION: f64 = 100.0;

/// A least-squares fit, from rows given one at a time.
struct Fit {
    squares: Vec<Vec<f64>>,
    sums: Vec<f64>,
}

impl Fit {
    fn new(size: usize) -> Self {
        Self {
            squares: vec![vec![0.0; size]; size],
            sums: vec![0.0; size],
        }
    }

    fn add(&mut self, row: &[(usize, f32)], target: f32) {
        for &(place, value) in row {
            self.sums[place] += f64::from(value * target);
            let squares: &mut [f64] = &mut self.squares[place];
            row.iter()
                .for_each(|&(other, amount)| squares[other] += f64::from(value * amount));
        }
    }

    /// Lets the old rows count for less.
    fn fade(&mut self, share: f64) {
        self.squares
            .iter_mut()
            .flatten()
            .chain(&mut self.sums)
            .for_each(|sum| *sum *= share);
    }

    /// By Gauss-Seidel. `caution` holds back the weights that few rows speak for.
    fn solve(&self, caution: f64, sweeps: u32) -> Vec<f32> {
        let mut weights: Vec<f64> = vec![0.0; self.sums.len()];
        for _ in 0..sweeps {
            for (place, squares) in self.squares.iter().enumerate() {
                let fitted: f64 = squares
                    .iter()
                    .zip(&weights)
                    .map(|(square, weight)| square * weight)
                    .sum();
                weights[place] += (self.sums[place] - fitted - caution * weights[place])
                    / (squares[place] + caution);
            }
        }
        weights.into_iter().map(|weight| weight as f32).collect()
    }
}

/// Takes each option with a chance that grows with its weight, and notes how its choice differed
/// from the average one.
struct Learner<'a> {
    weights: &'a Weights,
    dice: Dice,
    choices: Vec<Vec<(usize, f32)>>,
}

impl Judge for Learner<'_> {
    fn weights(&self) -> &Weights {
        self.weights
    }

    fn rank<T>(&mut self, scales: &Scales, options: &[(T, Merits)]) -> Vec<usize> {
        let mut order: Vec<usize> = by_weight(scales, options);
        if order.len() < 2 {
            return order;
        }
        let best: f32 = scales.weigh(&options[order[0]].1);
        let odds: Vec<f32> = order
            .iter()
            .map(|&place| libm::expf(scales.weigh(&options[place].1) - best))
            .collect();
        let total: f32 = odds.iter().sum();
        let mut roll: f32 = self.dice.fraction() * total;
        let taken: usize = odds
            .iter()
            .position(|odds| {
                roll -= odds;
                roll < 0.0
            })
            .unwrap_or(0);
        let mut difference: [f32; MERITS] = [0.0; MERITS];
        for (rank, &place) in order.iter().enumerate() {
            for &(merit, amount) in &options[place].1.0 {
                difference[merit as usize] +=
                    amount * (f32::from(rank == taken) - odds[rank] / total);
            }
        }
        let row = (0..MERITS * TRAITS).map(|place| {
            (
                place,
                difference[place / TRAITS] * scales.situation[place % TRAITS],
            )
        });
        self.choices
            .push(row.filter(|term| term.1.abs() > 1e-4).collect());
        order[..=taken].rotate_right(1);
        order
    }
}

/// The choices of one round, and how much better the game then went than was expected.
type Lesson = (Vec<Vec<(usize, f32)>>, f32);

/// Plays a game and adds its positions to `signs`. It gives its score, and a lesson for each round.
fn study(
    level: &Arc<Level>,
    seed: u64,
    attempt: u64,
    weights: &Weights,
    signs: &mut Fit,
) -> (u32, Vec<Lesson>) {
    let mut game: Game = Game::new(
        level.clone(),
        Setup {
            seed,
            max_rounds: Some(LAST_ROUND),
            ..Setup::default()
        },
    );

    let mut learner: Learner = Learner {
        weights,
        dice: Dice::stream(seed, "learner", attempt),
        choices: Vec::new(),
    };
    let mut rounds = Vec::new();
    while game.outcome.is_none() {
        let before = (
            outlook::signs(&game),
            game.tally.rounds_survived as f32,
            outlook::final_score(&game, weights),
            game.round,
        );
        search::play_round(&mut game, &mut learner);
        rounds.push((before, std::mem::take(&mut learner.choices)));
    }
    let mut returned: f32 = game.tally.rounds_survived as f32;
    let mut lessons: Vec<Lesson> = Vec::new();

    for ((facts, survived, expected, round), choices) in rounds.into_iter().rev() {
        lessons.insert(0, (choices, returned - expected));
        if round > 0 {
            signs.add(
                &Vec::from_iter(facts.into_iter().enumerate()),
                returned - survived,
            );
        }
        returned = BLAME * returned + (1.0 - BLAME) * expected;
    }
    (game.tally.rounds_survived, lessons)
}

/// One step of training, with a few attempts at one seed of each of these levels. It gives their scores.
fn improve(weights: &mut Weights, levels: &[Arc<Level>], batch: u64, signs: &mut Fit) -> Vec<u32> {
    let (mut merits, mut scores): (Fit, Vec<u32>) = (Fit::new(MERITS * TRAITS), Vec::new());
    signs.fade(0.85);
    for (level, seed) in levels
        .iter()
        .zip(FIRST_SEED + batch * levels.len() as u64..)
    {
        let games: Vec<(u32, Vec<Lesson>)> = (0..ATTEMPTS)
            .map(|attempt| study(level, seed, attempt, weights, signs))
            .collect();
        // What all attempts share is the luck of the waves and dice, which no choice earned.
        let shared = |round: usize| {
            games
                .iter()
                .filter_map(|game| Some(game.1.get(round)?.1))
                .sum::<f32>()
                / ATTEMPTS as f32
        };
        for (score, lessons) in &games {
            scores.push(*score);
            for (round, (choices, gain)) in lessons.iter().enumerate() {
                choices
                    .iter()
                    .for_each(|choice| merits.add(choice, gain - shared(round)));
            }
        }
    }
    let steps: Vec<f32> = merits.solve(CAUTION, 200);

    for (weight, step) in weights.merits.values_mut().flatten().zip(steps) {
        *weight += PACE * step;
    }
    weights.signs = signs.solve(0.5, 20_000);
    scores
}

/// Mostly the founding mission, with every other level of survival and every force now and then.
fn curriculum() -> Vec<Arc<Level>> {
    let mission: Arc<Level> = Level::last_stand().into();
    let others = horde_levels()
        .into_iter()
        .filter(|level| level.objective == Objective::Survive);
    let pairs = Force::ready_made()
        .iter()
        .zip(Force::hordes().iter().cycle());
    let armies =
        pairs.map(|(force, horde)| fielded(&mission, Some(force), Some(horde)).unwrap().into());
    (others
        .flat_map(|level| repeat_n(level, 3))
        .chain(armies)
        .chain(repeat_n(mission.clone(), 70)))
    .collect()
}

#[test]
#[ignore = "plays for minutes, and rewrites assets/horde/expert.ron"]
fn train_the_expert() {
    const STEPS: u64 = 10;
    let (mut weights, mut signs, levels) =
        (Weights::shipped().clone(), Fit::new(SIGNS), curriculum());
    for batch in 0..STEPS {
        let scores: Vec<u32> = improve(&mut weights, &levels, batch, &mut signs);
        println!(
            "step {batch}: {:.2} rounds",
            f64::from(scores.iter().sum::<u32>()) / scores.len() as f64
        );
    }
    let layout = ron::ser::PrettyConfig::new().compact_arrays(true);
    let text: String = ron::ser::to_string_pretty(&weights, layout).unwrap();
    let heading: &str = "// Written by src/horde/ai/expert/training.rs. See docs/expert.md.";
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/assets/horde/expert.ron"),
        format!("{heading}\n{text}\n"),
    )
    .unwrap();
}

#[test]
fn every_merit_and_sign_has_its_weight() {
    let weights = Weights::shipped();
    assert_eq!((weights.merits.len(), weights.signs.len()), (MERITS, SIGNS));
}

#[test]
fn a_fit_finds_the_line_through_its_rows() {
    let mut fit = Fit::new(2);
    for x in 0..5 {
        fit.add(&[(0, 1.0), (1, x as f32)], 3.0 - 2.0 * x as f32);
    }
    let line = fit.solve(0.0, 200);
    assert!(
        (line[0] - 3.0).abs() < 1e-3 && (line[1] + 2.0).abs() < 1e-3,
        "{line:?}"
    );
}
