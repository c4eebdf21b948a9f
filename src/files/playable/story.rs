//! What happened in a game, in terms that both games share.

use serde::{Deserialize, Serialize};

use crate::files::notebook::ENDINGS;
use crate::mission::{Join, News, Scene};
use crate::table::Vector;

/// Sides are numbered: 0 is the Marines or the Rebels, and 1 their enemy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Story {
    /// In a horde without a mission, the rounds survived. Otherwise the rounds played.
    pub rounds: u32,
    /// It ended in the middle of the last of those rounds, which was then not survived.
    pub is_cut_short: bool,
    /// How it ended, in the battle log's word for it.
    #[serde(deserialize_with = "ending")]
    pub ending: Word,
    /// Only a dogfight or a mission has one.
    pub winner: Option<usize>,
    /// Why it was a stalemate, if it was.
    #[serde(skip)]
    pub stalemate: Option<&'static str>,
    /// Each side's. In a horde, an enemy that fled is no kill.
    pub kills: [u32; 2],
    /// The computer's own orders that the rules refused.
    pub refused: u32,
    pub casualties: Vec<Casualty>,
    /// Each side's strength at the end of each round, after an entry for the start.
    pub strength: Vec<(u32, [u32; 2])>,
    #[serde(skip)]
    pub luck: Vec<Luck>,
    /// The first side's squads or pilots.
    #[serde(skip)]
    pub company: Vec<Company>,
    /// Why a mission was won or lost.
    #[serde(skip)]
    pub verdict: Option<String>,
    /// A mission's objectives that were met.
    #[serde(skip)]
    pub met: Vec<Met>,
    /// And those that failed, each with its round.
    #[serde(skip)]
    pub failed: Vec<(u32, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Met {
    pub round: u32,
    pub name: String,
    pub is_bonus: bool,
}

/// A squad, or one model or ship by itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Company {
    pub name: String,
    /// How many it started with.
    pub size: u32,
}

/// By another name, serde does not try to borrow it.
type Word = &'static str;

fn ending<'a, D: serde::Deserializer<'a>>(from: D) -> Result<Word, D::Error> {
    let word = String::deserialize(from)?;
    let known = ENDINGS.into_iter().find(|known| *known == word);
    known.ok_or_else(|| serde::de::Error::unknown_variant(&word, &ENDINGS))
}

impl Story {
    /// With the result of the game's mission, if it has one.
    pub(super) fn of_mission(mut self, scene: Option<Scene>) -> Self {
        let Some(Scene {
            mission, progress, ..
        }) = scene
        else {
            return self;
        };
        for &(round, news) in progress.dated() {
            match news {
                News::Met(index) => self.met.push(Met {
                    round,
                    name: mission.objectives[index].name.clone(),
                    is_bonus: mission.objectives[index].join == Join::Bonus,
                }),
                News::Failed(index) => self
                    .failed
                    .push((round, mission.objectives[index].name.clone())),
                _ => {}
            }
        }
        self.verdict = progress.verdict().map(|verdict| verdict.words(mission));
        self
    }

    pub fn losses(&self, side: usize) -> u32 {
        self.casualties
            .iter()
            .filter(|lost| lost.side == side)
            .count() as u32
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Casualty {
    pub round: u32,
    pub side: usize,
    /// That of its squad or its pilot.
    pub name: String,
    /// The name of its profile or its kind of ship.
    pub species: String,
    pub at: Vector,
    /// The enemy that is credited with it.
    pub by: Option<Killer>,
    /// In a few words, the same for every loss of its kind.
    pub cause: String,
    /// It left the board.
    pub fled: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Killer {
    /// The name of the unit or the pilot.
    pub name: String,
    pub species: String,
}

/// One side's dice against what they should have given.
#[derive(Clone, Debug, PartialEq)]
pub struct Luck {
    pub side: usize,
    /// What is counted, such as "hits".
    pub counting: &'static str,
    pub actual: f64,
    pub expected: f64,
    pub variance: f64,
}

impl Luck {
    /// The share of games with these rolls that would have gone worse, by the normal curve.
    pub fn percentile(&self) -> f64 {
        if self.variance <= 0.0 {
            return 0.5;
        }
        let surplus = self.actual - self.expected;
        // Counts are whole numbers, and a tie is neither luckier nor unluckier.
        let surplus = surplus - surplus.clamp(-0.5, 0.5);
        0.5 * libm::erfc(-surplus / (2.0 * self.variance).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn luck_is_the_share_of_games_that_roll_less() {
        let luck = Luck {
            side: 0,
            counting: "hits",
            actual: 55.0,
            expected: 50.0,
            variance: 25.0,
        };
        // Fewer than 55 heads in 100 tosses.
        assert!((luck.percentile() - 0.8159).abs() < 0.0001);
    }
}
