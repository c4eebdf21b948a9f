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

/// Any maneuvers, from the slowest up and from left to right. It is written as groups such as
/// `(1, green, [bank_left, straight])`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<(u8, Difficulty, Vec<Bearing>)>")]
pub struct Dial {
    cells: Vec<(Maneuver, Difficulty)>,
    /// Where the cells of each speed begin, and last where they all end.
    starts: Vec<usize>,
}

impl Dial {
    fn new(cells: Vec<(Maneuver, Difficulty)>) -> Self {
        let speeds = 0..=cells.last().map_or(0, |(fastest, _)| fastest.speed + 1);
        let starts = speeds
            .map(|speed| cells.partition_point(|(maneuver, _)| maneuver.speed < speed))
            .collect();
        Self { cells, starts }
    }

    /// The maneuvers of one speed.
    pub fn row(&self, speed: u8) -> &[(Maneuver, Difficulty)] {
        match self.starts.get(usize::from(speed)..) {
            Some(&[start, end, ..]) => &self.cells[start..end],
            _ => &[],
        }
    }

    /// The colour of a maneuver, if it is on the dial.
    pub fn get(&self, maneuver: Maneuver) -> Option<Difficulty> {
        let cell = self
            .row(maneuver.speed)
            .iter()
            .find(|(other, _)| other.bearing == maneuver.bearing);
        cell.map(|(_, colour)| *colour)
    }

    pub fn maneuvers(&self) -> impl Iterator<Item = (Maneuver, Difficulty)> + '_ {
        self.cells.iter().copied()
    }

    /// The two maneuvers on either side of one, as the dial turns.
    pub fn beside(&self, maneuver: Maneuver) -> Vec<Maneuver> {
        let (count, place) = (
            self.cells.len(),
            self.cells.iter().position(|(other, _)| *other == maneuver),
        );
        let places = place
            .into_iter()
            .flat_map(|place| [place + count - 1, place + 1]);
        places.map(|place| self.cells[place % count].0).collect()
    }

    /// Those that a ship may fly with so many stress tokens.
    pub fn legal(&self, stress: u8) -> impl Iterator<Item = (Maneuver, Difficulty)> + '_ {
        self.maneuvers()
            .filter(move |(_, colour)| stress == 0 || *colour != Difficulty::Red)
    }

    /// The dial with each maneuver given a new colour, or taken off.
    pub fn changed(&self, change: impl Fn(Maneuver, Difficulty) -> Option<Difficulty>) -> Self {
        let cell = |(maneuver, colour)| Some((maneuver, change(maneuver, colour)?));
        Self::new(self.maneuvers().filter_map(cell).collect())
    }
}

impl From<Vec<(u8, Difficulty, Vec<Bearing>)>> for Dial {
    fn from(groups: Vec<(u8, Difficulty, Vec<Bearing>)>) -> Self {
        let mut cells = Vec::new();
        for (speed, colour, bearings) in groups {
            cells.extend(
                bearings
                    .into_iter()
                    .map(|way| (Maneuver::new(speed, way), colour)),
            );
        }
        cells.sort_by_key(|(maneuver, _)| (maneuver.speed, maneuver.bearing as u8));
        Self::new(cells)
    }
}
