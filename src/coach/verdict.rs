//! What a review's imagined games say so far. Every figure has its 95% interval.

use super::review::{Series, Study};
use super::{Coached, Review, Stage};
use crate::lab::Estimate;

const MOST_MISTAKES: usize = 3;
/// A cost must exceed its interval's reach this many times over. Each of five suspects that cost
/// nothing is then blamed once in a hundred reviews.
const DOUBT: f64 = 1.2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// The turns that have been measured, and then the last position.
    pub turns: Vec<Turn>,
    /// How many of those there will be.
    pub length: usize,
    /// The whole game's cost and luck, once every turn is in.
    pub totals: Option<[Estimate; 2]>,
    /// The dearest first. There are none until the review is done.
    pub mistakes: Vec<Mistake>,
    /// How many decisions were not the adviser's.
    pub differences: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    /// `None` for the last position.
    pub round: Option<u32>,
    /// How many steps come before it.
    pub step: usize,
    /// The score to expect as it begins.
    pub prospects: Estimate,
    /// What its decisions lost against the adviser's.
    pub cost: Option<Estimate>,
    /// What the real dice and the real enemy then gave, up to the next turn.
    pub luck: Option<Estimate>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// An index into `Review::decisions`.
    pub decision: usize,
    pub round: u32,
    pub cost: Estimate,
    /// The mean score after the player's orders, over so many trials.
    pub own: f64,
    pub trials: usize,
}

fn mean(scores: impl Iterator<Item = f32> + Clone) -> Estimate {
    Estimate::mean(scores.map(|score| (f64::from(score), 1)))
}

fn add(sums: &mut [f32], scores: impl Iterator<Item = f32>) {
    (sums.iter_mut().zip(scores)).for_each(|(sum, score)| *sum += score);
}

impl<G: Coached> Review<G> {
    pub fn verdict(&self) -> Verdict {
        let count: usize = self.decisions().len();
        let starts: Vec<usize> = (0..=count)
            .filter(|&index| index == count || self.opens_a_turn(index))
            .collect();
        let mut verdict: Verdict = Verdict {
            length: starts.len(),
            mistakes: self.mistakes(),
            differences: self.studies.iter().filter(|study| study.differs).count(),
            ..Verdict::default()
        };
        // Trials of one number may share their dice, so sums are taken trial by trial.
        let mut totals: [Vec<f32>; 2] = [(); 2].map(|()| vec![0.0; self.trials as usize]);
        for (place, &first) in starts.iter().enumerate() {
            let Some(before) = self.prospects(first) else {
                return verdict;
            };
            let parts = (starts.get(place + 1)).and_then(|&next| self.cost_and_luck(first, next));
            for (total, part) in totals.iter_mut().zip(parts.iter().flatten()) {
                add(total, part.iter().copied());
            }
            let [cost, luck]: [Option<Estimate>; 2] =
                [0, 1].map(|part| Some(mean(parts.as_ref()?[part].iter().copied())));
            let decision = self.decisions().get(first);
            verdict.turns.push(Turn {
                round: decision.map(|decision| decision.game.round()),
                step: decision.map_or(self.played.steps, |decision| decision.step),
                prospects: mean(before.iter().copied()),
                cost,
                luck,
            });
        }
        verdict.totals = Some(totals.map(|total| mean(total.into_iter())));
        verdict
    }

    /// The survey goes in order, so all that comes before these is in too.
    fn prospects(&self, index: usize) -> Option<&[f32]> {
        let scores: &[f32] = self.studies[index].scores(Series::Before);
        (self.trials > 0 && scores.len() == self.trials as usize).then_some(scores)
    }

    /// In each trial. Luck is what the next turn began with, less what the player's orders led one
    /// to expect, so that playing better than the stand-in does not pass for luck.
    fn cost_and_luck(&self, first: usize, next: usize) -> Option<[Vec<f32>; 2]> {
        let mut luck: Vec<f32> = self.prospects(next)?.to_vec();
        let mut cost: Vec<f32> = vec![0.0; luck.len()];
        let opening: &[f32] = self.studies[first].scores(Series::Own);
        add(&mut luck, opening.iter().map(|score| -score));
        for index in first..next {
            let losses = self.studies[index].losses(Series::Advised, Series::Own);
            add(&mut cost, losses.clone());
            if index != first {
                add(&mut luck, losses);
            }
        }
        Some([cost, luck])
    }

    fn mistakes(&self) -> Vec<Mistake> {
        let blame = |(decision, study): (usize, &Study<G>)| {
            let own: &[f32] = study.scores(Series::FreshOwn);
            let cost: Estimate = mean(study.losses(Series::FreshAdvised, Series::FreshOwn));
            (cost.value > DOUBT * (cost.value - cost.low)).then(|| Mistake {
                decision,
                round: self.decisions()[decision].game.round(),
                cost,
                own: mean(own.iter().copied()).value,
                trials: own.len(),
            })
        };
        let studies = (self.studies.iter().enumerate()).filter(|_| self.stage() == Stage::Done);
        let mut mistakes: Vec<Mistake> = studies.filter_map(blame).collect();
        mistakes.sort_by(|a, b| b.cost.value.total_cmp(&a.cost.value));
        mistakes.truncate(MOST_MISTAKES);
        mistakes
    }
}
