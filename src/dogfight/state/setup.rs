//! What is chosen before a game starts.

use serde::{Deserialize, Serialize};

use super::{BySide, Level, Side};
use crate::dogfight::cards::Squad;
use crate::dogfight::geometry::{Asteroid, scatter};
use crate::table::Dice;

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

/// A squad that is drawn from the game's seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Draw {
    Random,
    /// Only whoever flies it is shown a ship before that is deployed.
    Hidden,
}

impl Draw {
    pub fn name(self) -> &'static str {
        ["Random", "Hidden"][self as usize]
    }
}

impl BySide<Option<Draw>> {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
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
    /// In place of either.
    #[serde(skip_serializing_if = "BySide::is_empty")]
    pub drawn: BySide<Option<Draw>>,
    /// A game that is undecided after this round is a draw.
    pub max_rounds: Option<u32>,
    pub options: Options,
}

impl Setup {
    /// The level's own asteroids, or else any that the seed scatters.
    pub fn asteroids(&self, level: &Level) -> Vec<Asteroid> {
        match level.scatters() || (self.options.asteroids && level.asteroids().is_empty()) {
            true => scatter(level.board(), &mut Dice::stream(self.seed, "asteroids", 0)),
            false => level.asteroids().into(),
        }
    }

    /// The squad that a side flies.
    pub fn squad(&self, level: &Level, side: Side) -> Squad {
        if self.drawn[side].is_none() {
            return self.listed(level, side).clone();
        }
        let dice = &mut Dice::stream(self.seed, "squad", side as u64);
        Squad::random(level.factions()[side], self.budget(level), dice)
    }

    /// The points of a drawn squad: those of the dearer of the squads that would fly otherwise. The
    /// level's limit alone would set a full squadron on the mission's one X-wing.
    pub fn budget(&self, level: &Level) -> u32 {
        let [south, north] = Side::BOTH.map(|side| self.listed(level, side).points());
        south.max(north)
    }

    fn listed<'a>(&'a self, level: &'a Level, side: Side) -> &'a Squad {
        let chosen = self.squads[side]
            .as_ref()
            .filter(|_| self.drawn[side].is_none());
        chosen.unwrap_or(level.squad(side))
    }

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
