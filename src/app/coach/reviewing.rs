//! One side's review: its jobs, its verdict so far, and the mistake that is on the board.

use std::collections::VecDeque;

use super::sketch::Sketch;
use crate::app::board::Overlay;
use crate::app::play::{Played, Session};
use crate::coach::{Decision, Finding, Review, Stage, Verdict};
use crate::jobs::Job;
use crate::table::History;

/// Enough to keep the background busy between two frames, and few enough to hold nothing else up.
const JOBS: usize = 4;

pub struct Reviewing<G: Played> {
    pub review: Review<G>,
    pub verdict: Verdict,
    pub picked: Option<Picked>,
    pub has_crashed: bool,
    jobs: VecDeque<Job<Finding<G>>>,
}

pub struct Picked {
    /// An index into the verdict's mistakes.
    pub mistake: usize,
    step: usize,
    pub own: Sketch,
    pub better: Sketch,
}

impl<G: Played> Reviewing<G> {
    pub fn new(finished: &History<G>, side: usize) -> Self {
        Self {
            review: Review::new(finished, side, finished.opening().review_budget()),
            verdict: Verdict::default(),
            picked: None,
            has_crashed: false,
            jobs: VecDeque::new(),
        }
    }

    /// Says whether there is more to do.
    pub fn work(&mut self, session: &mut Session<G>) -> bool {
        let mut has_news: bool = false;
        while let Some(found) = self.jobs.front_mut().and_then(Job::try_poll) {
            self.jobs.pop_front();
            let Ok(finding) = found else {
                (self.has_crashed, self.jobs) = (true, VecDeque::new());
                break;
            };
            self.review.take(finding);
            has_news = true;
        }
        while self.jobs.len() < JOBS
            && !self.has_crashed
            && let Some(piece) = self.review.next_piece()
        {
            self.jobs.push_back(Job::apart(piece));
        }
        if has_news {
            self.verdict = self.review.verdict();
            // Unless the player has begun to look through the game.
            let is_idle: bool = session.is_finished() || session.history().steps().is_empty();
            if self.review.stage() == Stage::Done && !self.verdict.mistakes.is_empty() && is_idle {
                self.pick(0, session);
            }
        }
        !self.jobs.is_empty()
    }

    pub fn decision(&self, mistake: usize) -> &Decision<G> {
        &self.review.decisions()[self.verdict.mistakes[mistake].decision]
    }

    /// Puts the position before a mistake on the board.
    pub fn pick(&mut self, mistake: usize, session: &mut Session<G>) {
        let Decision {
            step, game, orders, ..
        } = self.decision(mistake);
        let advice: &[G::Command] = self.review.advice(self.verdict.mistakes[mistake].decision);
        go_to(session, *step);
        self.picked = Some(Picked {
            mistake,
            step: *step,
            own: game.sketch(orders),
            better: game.sketch(advice),
        });
    }

    pub fn draw(&self, overlay: &Overlay, session: &Session<G>) {
        if let Some(picked) = &self.picked
            && picked.step == session.history().steps().len()
        {
            picked.own.draw_as_played(overlay);
            picked.better.draw(overlay);
        }
    }
}

/// Shows the game after so many steps, and leaves it there.
pub fn go_to<G: Played>(session: &mut Session<G>, steps: usize) {
    session.look_back(steps);
    session.set_paused(true);
}
