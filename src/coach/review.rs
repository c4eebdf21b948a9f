//! A review under way: which games it imagines, in what order, and their scores so far.
//!
//! Every decision is first measured on the same few trials, the player's orders against the
//! adviser's. The worst of many noisy measurements looks worse than it is, so the worst are then
//! measured again on fresh trials, and only those can blame one.

use std::collections::VecDeque;
use std::ops::Range;

use super::decisions::Played;
use super::{Advise, Coached, Decision, Finding, Piece};
use crate::files::Portable;
use crate::table::History;

/// How many decisions are measured again.
const SUSPECTS: usize = 5;
/// The share of the budget that goes to the first measurement, in per cent.
const SURVEY_SHARE: u32 = 55;
/// However long or short the game, a series has this many trials at least, and at most.
const SURVEY_TRIALS: (u32, u32) = (8, 200);
const FRESH_TRIALS: (u32, u32) = (24, 400);
/// The budget is spent in about this many pieces, so that each is short.
const PIECES: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Advice,
    Survey,
    SecondLook,
    Done,
}

/// The imagined games that go on from one position in one way.
#[derive(Clone, Copy)]
pub(super) enum Series {
    /// With the stand-in making this decision too.
    Before,
    Own,
    Advised,
    FreshOwn,
    FreshAdvised,
}

/// What has been learned of one decision.
pub(super) struct Study<G: Coached> {
    pub advice: Vec<G::Command>,
    /// The advice is not what the player did.
    pub differs: bool,
    scores: [Vec<f32>; 5],
}

impl<G: Coached> Study<G> {
    pub fn scores(&self, series: Series) -> &[f32] {
        &self.scores[series as usize]
    }

    /// What the player's orders lost in each trial that both series have finished.
    pub fn losses(&self, advised: Series, own: Series) -> impl Iterator<Item = f32> + Clone {
        let pairs = self.scores(advised).iter().zip(self.scores(own));
        pairs.map(|(advised, own)| advised - own)
    }
}

/// Each names a decision by its index. The one after the last is the last position.
enum Task {
    Advise(usize),
    Imagine(usize, Series, Range<u32>),
}

pub struct Review<G: Coached> {
    pub side: usize,
    pub(super) played: Played<G>,
    /// One for each decision, and one for the last position.
    pub(super) studies: Vec<Study<G>>,
    /// In each series of the survey.
    pub(super) trials: u32,
    budget: u32,
    stage: Stage,
    waiting: VecDeque<Task>,
    handed_out: VecDeque<Task>,
    /// How many tasks this stage began with.
    tasks: usize,
}

impl<G: Coached> Review<G> {
    /// `budget` is about how many games it will imagine.
    pub fn new(history: &History<G>, side: usize, budget: u32) -> Self {
        let played: Played<G> = Played::of(history, side);
        let count: usize = played.decisions.len();
        let blank = |_| Study {
            advice: Vec::new(),
            differs: false,
            scores: Default::default(),
        };
        Self {
            side,
            played,
            studies: (0..=count).map(blank).collect(),
            trials: 0,
            budget,
            stage: [Stage::Advice, Stage::Done][usize::from(count == 0)],
            waiting: (0..count).map(Task::Advise).collect(),
            handed_out: VecDeque::new(),
            tasks: count,
        }
    }

    pub fn decisions(&self) -> &[Decision<G>] {
        &self.played.decisions
    }

    /// The adviser's commands for one of those.
    pub fn advice(&self, decision: usize) -> &[G::Command] {
        &self.studies[decision].advice
    }

    /// Whether it stops short, since the rest was played under other rules or was not kept.
    pub fn is_partial(&self) -> bool {
        self.played.is_partial
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let (from, to): (f32, f32) = match self.stage {
            Stage::Advice => (0.0, 0.15),
            Stage::Survey => (0.15, 0.6),
            Stage::SecondLook => (0.6, 1.0),
            Stage::Done => return 1.0,
        };
        let left: usize = self.waiting.len() + self.handed_out.len();
        to - (to - from) * left as f32 / self.tasks as f32
    }

    /// Something to work out, if anything can be before more findings are in.
    pub fn next_piece(&mut self) -> Option<Piece<G>> {
        let task: Task = self.waiting.pop_front()?;
        let piece: Piece<G> = match &task {
            &Task::Advise(index) => Piece::Advise(Advise::new(&self.decisions()[index].game)),
            Task::Imagine(index, series, numbers) => {
                let decision: Option<&Decision<G>> = self.decisions().get(*index);
                Piece::Imagine {
                    from: Portable(decision.map_or(&self.played.last, |it| &it.game).clone()),
                    side: self.side,
                    orders: match series {
                        Series::Before => None,
                        Series::Own | Series::FreshOwn => decision.map(|it| it.orders.clone()),
                        _ => Some(self.advised_orders(*index)),
                    },
                    numbers: numbers.clone(),
                }
            }
        };
        self.handed_out.push_back(task);
        Some(piece)
    }

    /// Findings must come in the order in which their pieces were handed out.
    pub fn take(&mut self, finding: Finding<G>) {
        match (self.handed_out.pop_front(), finding) {
            (Some(Task::Advise(index)), Finding::Advice(advice)) => {
                self.studies[index].advice = advice;
                self.studies[index].differs =
                    self.advised_orders(index) != self.decisions()[index].orders;
            }
            (Some(Task::Imagine(index, series, _)), Finding::Scores(scores)) => {
                self.studies[index].scores[series as usize].extend(scores);
            }
            _ => unreachable!("a finding answers the oldest piece"),
        }
        while self.stage != Stage::Done && self.waiting.is_empty() && self.handed_out.is_empty() {
            self.stage = match self.stage {
                Stage::Advice => self.survey(),
                Stage::Survey => self.look_again(),
                _ => Stage::Done,
            };
            self.tasks = self.waiting.len();
        }
    }

    fn advised_orders(&self, index: usize) -> Vec<G::Command> {
        self.advice(index).iter().filter_map(G::as_order).collect()
    }

    pub(super) fn opens_a_turn(&self, index: usize) -> bool {
        let round = |index: usize| self.decisions()[index].game.round();
        index == 0 || round(index - 1) != round(index)
    }

    fn survey(&mut self) -> Stage {
        let count: usize = self.decisions().len();
        let mut wanted: Vec<(usize, Series)> = Vec::new();
        for index in 0..count {
            let (opens, differs) = (self.opens_a_turn(index), self.studies[index].differs);
            wanted.extend(opens.then_some((index, Series::Before)));
            wanted.extend((opens || differs).then_some((index, Series::Own)));
            wanted.extend(differs.then_some((index, Series::Advised)));
        }
        wanted.push((count, Series::Before));
        let each: u32 = self.budget * SURVEY_SHARE / 100 / wanted.len() as u32;
        self.trials = each.clamp(SURVEY_TRIALS.0, SURVEY_TRIALS.1);
        self.queue(wanted, 0..self.trials);
        Stage::Survey
    }

    fn look_again(&mut self) -> Stage {
        let loss = |study: &Study<G>| study.losses(Series::Advised, Series::Own).sum::<f32>();
        let mut suspects: Vec<(usize, f32)> = self.studies.iter().map(loss).enumerate().collect();
        suspects.retain(|&(index, loss)| self.studies[index].differs && loss >= 0.0);
        suspects.sort_by(|a, b| b.1.total_cmp(&a.1));
        suspects.truncate(SUSPECTS);
        let both = |(index, _)| [(index, Series::FreshOwn), (index, Series::FreshAdvised)];
        let wanted: Vec<(usize, Series)> = suspects.into_iter().flat_map(both).collect();
        let each: u32 = self.budget * (100 - SURVEY_SHARE) / 100 / wanted.len().max(1) as u32;
        let trials: u32 = each.clamp(FRESH_TRIALS.0, FRESH_TRIALS.1);
        self.queue(wanted, self.trials..self.trials + trials);
        Stage::SecondLook
    }

    fn queue(&mut self, wanted: Vec<(usize, Series)>, numbers: Range<u32>) {
        let lot: u32 = (self.budget / PIECES).max(SURVEY_TRIALS.0);
        for (index, series) in wanted {
            for first in numbers.clone().step_by(lot as usize) {
                let part: Range<u32> = first..numbers.end.min(first + lot);
                self.waiting.push_back(Task::Imagine(index, series, part));
            }
        }
    }
}
