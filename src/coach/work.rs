//! The pieces of the coach's work, which go to the background.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Coached;
use crate::files::Portable;
use crate::jobs::Work;

/// Asking what the adviser would do in the player's seat.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Advise<G: Coached>(Portable<G>);

impl<G: Coached> Advise<G> {
    pub fn new(game: &G) -> Self {
        Self(Portable(game.clone()))
    }
}

impl<G: Coached> Work for Advise<G> {
    type Output = Vec<G::Command>;

    fn run(self) -> Self::Output {
        self.0.0.advise()
    }
}

/// A part of a review.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Piece<G: Coached> {
    Advise(Advise<G>),
    Imagine {
        from: Portable<G>,
        side: usize,
        orders: Option<Vec<G::Command>>,
        numbers: Range<u32>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Finding<G: Coached> {
    Advice(Vec<G::Command>),
    Scores(Vec<f32>),
}

impl<G: Coached> Work for Piece<G> {
    type Output = Finding<G>;

    fn run(self) -> Finding<G> {
        match self {
            Self::Advise(advise) => Finding::Advice(advise.run()),
            Self::Imagine {
                from,
                side,
                orders,
                numbers,
            } => {
                let game: G = from.0;
                let score = |number: u32| game.imagine(side, orders.as_deref(), number);
                Finding::Scores(numbers.map(score).collect())
            }
        }
    }
}
