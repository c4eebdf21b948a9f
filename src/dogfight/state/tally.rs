//! The story of a game in numbers, and how it ended.

use serde::{Deserialize, Serialize};

use super::{BySide, Loss, Side};
use crate::dogfight::cards::dice::{Colour, Face};

/// After this many rounds without lasting damage, a game is cut off as a draw.
pub const STALEMATE_ROUNDS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    WipedOut,
    RoundCap,
    Stalemate,
    Resigned,
    /// The round limit came, and the score decided, or else a final salvo.
    Points,
    /// A mission was won or lost.
    Objective,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Side>,
    pub rounds: u32,
    pub reason: Ending,
}

/// A side's attack and defence dice, as first rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Luck {
    pub attack_dice: u32,
    /// Hits and critical hits.
    pub strikes: u32,
    pub defence_dice: u32,
    pub evades: u32,
}

impl Luck {
    pub fn expected_strikes(&self) -> f64 {
        f64::from(self.attack_dice)
            * (Colour::Red.chance(Face::Hit) + Colour::Red.chance(Face::Crit))
    }

    pub fn expected_evades(&self) -> f64 {
        f64::from(self.defence_dice) * Colour::Green.chance(Face::Evade)
    }

    pub fn count(&mut self, colour: Colour, faces: &[Face]) {
        let (dice, good) = match colour {
            Colour::Red => (&mut self.attack_dice, &mut self.strikes),
            Colour::Green => (&mut self.defence_dice, &mut self.evades),
        };
        let good_faces = faces
            .iter()
            .filter(|face| !matches!(face, Face::Blank | Face::Focus));
        *dice = dice.saturating_add(faces.len() as u32);
        *good = good.saturating_add(good_faces.count() as u32);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub losses: Vec<Loss>,
    /// Hull and shields left: at the start, and then after each round.
    pub strength: Vec<BySide<u32>>,
    pub luck: BySide<Luck>,
}

impl Tally {
    /// Whether the fight has stopped getting anywhere, as when ships jam each other at an edge.
    pub fn is_stalemate(&self) -> bool {
        let mut latest_first = self
            .strength
            .iter()
            .rev()
            .map(|left| left.south.saturating_add(left.north));
        let now = latest_first.next();
        latest_first
            .nth(STALEMATE_ROUNDS - 1)
            .is_some_and(|then| Some(then) <= now)
    }
}
