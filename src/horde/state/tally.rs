//! The running story of a game, for the end screen and the lab.

use serde::{Deserialize, Serialize};

use crate::horde::army::ProfileId;
use crate::horde::ids::{Side, UnitId};
use crate::horde::terrain::Spot;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// In order. Spore mines are left out.
    pub deaths: Vec<Death>,
    /// After deployment, and at the end of each round.
    pub strength: Vec<Strength>,
    /// Each side's rolls to hit, wound and save. Index it with `side as usize`.
    pub luck: [Luck; 2],
    /// The last round that ended with a defender on the board.
    pub rounds_survived: u32,
    pub kills: u32,
    pub points_killed: u32,
    /// The computer's own orders that the rules refused. Each is a fault in the program.
    #[serde(default)]
    pub refused: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Death {
    pub round: u32,
    pub side: Side,
    pub profile: ProfileId,
    pub unit: UnitId,
    pub spot: Spot,
    /// The unit that caused it, if one did.
    pub by: Option<UnitId>,
    /// The kind of model in that unit, unless the unit did it as a whole.
    #[serde(default)]
    pub striker: Option<ProfileId>,
    /// It ran off the board, which is a loss but no kill.
    #[serde(default)]
    pub fled: bool,
}

/// What is on the board. Index both with `side as usize`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strength {
    pub round: u32,
    pub models: [u32; 2],
    pub points: [u32; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Luck {
    pub rolls: u32,
    pub passed: u32,
    pub expected: f64,
    pub variance: f64,
}

impl Luck {
    pub fn record(&mut self, rolls: u32, passed: u32, chance: f64) {
        self.rolls = self.rolls.saturating_add(rolls);
        self.passed = self.passed.saturating_add(passed);
        self.expected += f64::from(rolls) * chance;
        self.variance += f64::from(rolls) * chance * (1.0 - chance);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub reason: Ending,
    pub rounds_survived: u32,
    pub kills: u32,
    /// Breaks ties between equal scores.
    pub points_killed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    WipedOut,
    Objective,
    /// A mission was lost with models left.
    Failed,
    /// Neither side can ever harm the other: `rules::stalemate` says why.
    Stalemate,
    RoundCap,
    Resigned,
}
