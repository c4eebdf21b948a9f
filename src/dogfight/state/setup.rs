//! What is chosen before a game starts.

use serde::{Deserialize, Serialize};

use super::{BySide, Side};
use crate::dogfight::cards::Squad;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PilotLevel {
    #[default]
    Chart,
    Veteran,
    Ace,
}

impl PilotLevel {
    pub const ALL: [Self; 3] = [Self::Chart, Self::Veteran, Self::Ace];

    pub fn id(self) -> &'static str {
        match self {
            Self::Chart => "chart",
            Self::Veteran => "veteran",
            Self::Ace => "ace",
        }
    }

    pub fn blurb(self) -> &'static str {
        match self {
            Self::Chart => "Rolls its moves on the mission's chart.",
            Self::Veteran => "Leads its target, and keeps clear of rocks, friends and edges.",
            Self::Ace => "Weighs each of its moves against all of yours.",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    Person,
    Computer(PilotLevel),
}

impl Seat {
    pub const CHART: Self = Self::Computer(PilotLevel::Chart);

    pub fn pilot(self) -> Option<PilotLevel> {
        match self {
            Self::Person => None,
            Self::Computer(level) => Some(level),
        }
    }
}

impl Default for Seat {
    fn default() -> Self {
        Self::CHART
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Scatter six asteroids over a level that has none of its own.
    pub asteroids: bool,
    /// The player picks the enemy's actions, targets and dice changes. Its moves stay its own.
    pub choose_for_enemy: bool,
}

impl Options {
    /// The options that are not as the mission has them.
    pub fn changes(&self) -> Vec<String> {
        let all = [
            (self.asteroids, "asteroids"),
            (self.choose_for_enemy, "you choose for the enemy"),
        ];
        all.into_iter()
            .filter(|(on, _)| *on)
            .map(|(_, name)| name.into())
            .collect()
    }
}

/// By default two chart pilots fly the level's own squads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub seed: u64,
    pub seats: BySide<Seat>,
    /// With one person seated, the first step rolls for the side that they fly.
    pub roll_off: bool,
    /// In place of the level's own.
    pub squads: BySide<Option<Squad>>,
    /// A game that is undecided after this round is a draw.
    pub max_rounds: Option<u32>,
    pub options: Options,
}

impl Setup {
    pub fn player_chooses_for_enemy(&self) -> bool {
        self.options.choose_for_enemy && self.player().is_some()
    }

    /// Whether the chart makes a side's choices over dice and cards.
    pub fn chart_chooses_for(&self, side: Side) -> bool {
        self.seats[side] == Seat::CHART && !self.player_chooses_for_enemy()
    }

    /// The side that a person flies, if exactly one is.
    pub fn player(&self) -> Option<Side> {
        let is_alone = |&side: &Side| {
            self.seats[side] == Seat::Person && self.seats[side.other()] != Seat::Person
        };
        Side::BOTH.into_iter().find(is_alone)
    }
}
