//! Par: what the computer's players make of the same game.

use serde::{Deserialize, Serialize};

use super::Coached;
use crate::files::Portable;
use crate::files::records::Score;
use crate::jobs::Work;
use crate::table::{Events, History};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParScore {
    /// It has reached this round.
    Playing(u32),
    Scored(Score),
    /// The rules refused a pilot's command, or the work crashed.
    Failed,
}

#[derive(Clone)]
pub struct Par<G: Coached> {
    side: usize,
    /// One for each of the stand-ins, unless it has failed.
    games: [Option<G>; 3],
}

/// A few rounds of one stand-in's game.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Leg<G: Coached>(Portable<G>);

impl<G: Coached> Work for Leg<G> {
    type Output = Option<Portable<G>>;

    fn run(self) -> Self::Output {
        let mut game: G = self.0.0;
        let until: u32 = game.round().saturating_add(game.rounds_at_once());
        while !game.is_over() && game.round() < until {
            let command: G::Command = game.unexplained()?;
            game.apply_or_forfeit(&command, &mut Events::muted()).ok()?;
        }
        Some(Portable(game))
    }
}

impl<G: Coached> Par<G> {
    pub fn new(history: &History<G>) -> Self {
        let side: usize = G::sides(history)[0];
        Self {
            side,
            games: [0, 1, 2].map(|stand_in| Some(G::stood_in(history, side, stand_in))),
        }
    }

    pub fn side(&self) -> usize {
        self.side
    }

    fn under_way(&self) -> Option<usize> {
        (self.games.iter()).position(|game| game.as_ref().is_some_and(|game| !game.is_over()))
    }

    /// What is to be played next. Give its result to `take` before asking again.
    pub fn next_leg(&self) -> Option<Leg<G>> {
        Some(Leg(Portable(self.games[self.under_way()?].clone()?)))
    }

    pub fn take(&mut self, played: Option<Portable<G>>) {
        if let Some(index) = self.under_way() {
            self.games[index] = played.map(|game| game.0);
        }
    }

    /// Plays whatever is left, here and now.
    pub fn finished(mut self) -> Self {
        while let Some(leg) = self.next_leg() {
            self.take(leg.run());
        }
        self
    }

    /// With each stand-in's name.
    pub fn scores(&self) -> [(&'static str, ParScore); 3] {
        [0, 1, 2].map(|index| {
            let score: ParScore = match &self.games[index] {
                Some(game) if game.is_over() => ParScore::Scored(game.score(self.side)),
                Some(game) => ParScore::Playing(game.round()),
                None => ParScore::Failed,
            };
            (G::STAND_INS[index], score)
        })
    }
}

impl std::fmt::Display for ParScore {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Playing(0) => write!(out, "Playing…"),
            Self::Playing(round) => write!(out, "Playing round {round}…"),
            Self::Scored(score) => score.fmt(out),
            Self::Failed => write!(out, "Could not finish"),
        }
    }
}
