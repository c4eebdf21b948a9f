//! A ship's maneuver dial.

use serde::{Deserialize, Serialize};

use crate::dogfight::geometry::{Bearing, Maneuver};

/// From the easiest to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Green,
    White,
    Red,
}

impl Difficulty {
    pub fn name(self) -> &'static str {
        match self {
            Self::Green => "green",
            Self::White => "white",
            Self::Red => "red",
        }
    }
}

/// A row for each speed and a column for each bearing. It is written as rows such as `"-GGG--"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Dial([[Option<Difficulty>; 6]; Dial::TOP_SPEED as usize]);

impl Dial {
    pub const TOP_SPEED: u8 = 5;

    /// The colour of a maneuver, if it is on the dial.
    pub fn get(&self, maneuver: Maneuver) -> Option<Difficulty> {
        let row = self.0.get(usize::from(maneuver.speed).checked_sub(1)?)?;
        row[maneuver.bearing as usize]
    }

    /// Every maneuver, from the slowest up and from left to right.
    pub fn maneuvers(self) -> impl Iterator<Item = (Maneuver, Difficulty)> {
        (1..=Self::TOP_SPEED)
            .flat_map(|speed| Bearing::ALL.map(|bearing| Maneuver::new(speed, bearing)))
            .filter_map(move |maneuver| Some((maneuver, self.get(maneuver)?)))
    }

    /// The dial with each maneuver given a new colour, or taken off.
    pub fn changed(self, change: impl Fn(Maneuver, Difficulty) -> Option<Difficulty>) -> Self {
        let mut dial = self;
        for (maneuver, colour) in self.maneuvers() {
            dial.0[usize::from(maneuver.speed) - 1][maneuver.bearing as usize] =
                change(maneuver, colour);
        }
        dial
    }
}

impl TryFrom<Vec<String>> for Dial {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let mut dial = Self::default();
        if rows.len() > dial.0.len() || rows.iter().any(|row| row.len() != Bearing::ALL.len()) {
            return Err("a dial has up to five rows of six letters".into());
        }
        for (cells, row) in dial.0.iter_mut().zip(rows) {
            for (cell, letter) in cells.iter_mut().zip(row.chars()) {
                *cell = match letter {
                    'G' => Some(Difficulty::Green),
                    'W' => Some(Difficulty::White),
                    'R' => Some(Difficulty::Red),
                    '-' => None,
                    other => return Err(format!("\"{other}\" is not G, W, R or -")),
                };
            }
        }
        Ok(dial)
    }
}
