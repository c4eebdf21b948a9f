//! What is chosen before a game starts.

use serde::{Deserialize, Serialize};

use super::{BySide, Dossier, Level, Rival, Side, random_place};
use crate::dogfight::cards::{Faction, ObstacleToken, Squad};
use crate::dogfight::geometry::{Asteroid, scatter};
use crate::table::Dice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PilotLevel {
    #[default]
    Chart,
    Veteran,
    Ace,
    Jouster,
    Flanker,
    Blocker,
    Sniper,
}

impl PilotLevel {
    pub const ALL: [Self; 7] = [
        Self::Chart,
        Self::Veteran,
        Self::Ace,
        Self::Jouster,
        Self::Flanker,
        Self::Blocker,
        Self::Sniper,
    ];
    /// From the weakest to the strongest. The rivals stand beside the ace.
    pub const LADDER: [Self; 3] = [Self::Chart, Self::Veteran, Self::Ace];

    pub fn rival(self) -> Option<Rival> {
        match self {
            Self::Chart | Self::Veteran | Self::Ace => None,
            Self::Jouster => Some(Rival::Jouster),
            Self::Flanker => Some(Rival::Flanker),
            Self::Blocker => Some(Rival::Blocker),
            Self::Sniper => Some(Rival::Sniper),
        }
    }

    /// Whether it plays the round out before it decides.
    pub fn searches(self) -> bool {
        self >= Self::Ace
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Chart => "chart",
            Self::Veteran => "veteran",
            Self::Ace => "ace",
            Self::Jouster => "jouster",
            Self::Flanker => "flanker",
            Self::Blocker => "blocker",
            Self::Sniper => "sniper",
        }
    }

    pub fn blurb(self) -> &'static str {
        match self {
            Self::Chart => "Rolls its moves on the mission's chart.",
            Self::Veteran => "Leads its target, and keeps clear of rocks, friends and edges.",
            Self::Ace => "Weighs each of its moves against all of yours.",
            Self::Jouster => "An ace who comes straight at you, and K-turns for another pass.",
            Self::Flanker => "An ace who splits the squad, and comes at your sides.",
            Self::Blocker => "An ace who rushes in, and stands where you meant to land.",
            Self::Sniper => "An ace who waits in a corner, and fires from long range.",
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
    /// The players place six obstacles in turn, on a level that has none of its own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub place_obstacles: bool,
    /// The cheaper squad's player says who has the initiative.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub bid: bool,
    /// After this round the higher score wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_limit: Option<u8>,
}

impl Options {
    /// The options that are not as the mission has them.
    pub fn changes(&self) -> Vec<String> {
        let all = [
            (self.asteroids, "asteroids"),
            (self.choose_for_enemy, "you choose for the enemy"),
            (self.place_obstacles, "obstacles placed in turn"),
        ];
        all.into_iter()
            .filter(|(on, _)| *on)
            .map(|(_, name)| name.into())
            .chain(
                self.round_limit
                    .map(|last| format!("scored after round {last}")),
            )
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

impl<T> BySide<Option<T>> {
    pub fn is_empty(&self) -> bool {
        self.south.is_none() && self.north.is_none()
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
    /// That of a drawn squad, in place of the level's.
    #[serde(skip_serializing_if = "BySide::is_empty")]
    pub factions: BySide<Option<Faction>>,
    /// A game that is undecided after this round is a draw.
    pub max_rounds: Option<u32>,
    pub options: Options,
    /// What a rival knows of its opponent as the game starts.
    #[serde(skip_serializing_if = "Dossier::is_empty")]
    pub dossier: Dossier,
}

impl Setup {
    /// The level's own asteroids, or else any that the seed scatters.
    pub fn asteroids(&self, level: &Level) -> Vec<Asteroid> {
        let mut rocks: Vec<Asteroid> = self.laid(level);
        rocks.retain(|rock| !level.recruits().iter().any(|it| rock.is_under(&it.base)));
        rocks
    }

    fn laid(&self, level: &Level) -> Vec<Asteroid> {
        let dice = &mut Dice::stream(self.seed, "asteroids", 0);
        let brings = |side| !self.listed(level, side).obstacles.is_empty();
        let scatters = level.scatters() || (self.options.asteroids && level.asteroids().is_empty());
        if !scatters || self.places_obstacles(level) {
            return level.asteroids().into();
        } else if !Side::BOTH.into_iter().any(brings) {
            return scatter(level.board(), dice);
        }
        let mut placed = Vec::new();
        for token in self.obstacles(level) {
            let pose = random_place(level.board(), &placed, token, dice);
            placed.extend(pose.map(|pose| token.placed(pose)));
        }
        placed
    }

    pub fn places_obstacles(&self, level: &Level) -> bool {
        self.options.place_obstacles && level.asteroids().is_empty() && level.mission().is_none()
    }

    /// The three tokens that each squad brings, or that the seed picks for it.
    pub fn obstacles(&self, level: &Level) -> Vec<ObstacleToken> {
        let brought = Side::BOTH.into_iter().flat_map(|side| {
            let mut spare = Vec::from_iter(ObstacleToken::all());
            Dice::stream(self.seed, "obstacles", side as u64).shuffle(&mut spare);
            let own = self.listed(level, side).obstacles.clone();
            own.into_iter().chain(spare).take(ObstacleToken::PER_SQUAD)
        });
        brought.collect()
    }

    /// The squad that a side flies.
    pub fn squad(&self, level: &Level, side: Side) -> Squad {
        if self.drawn[side].is_none() {
            return self.listed(level, side).clone();
        }
        let dice = &mut Dice::stream(self.seed, "squad", side as u64);
        let faction = self.factions[side].unwrap_or(level.factions()[side]);
        Squad::random(faction, self.budget(level), dice)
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
