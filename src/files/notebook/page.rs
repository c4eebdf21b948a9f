//! One run as the notebook stores it.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::dogfight::PilotLevel;
use crate::files::Level;
use crate::horde::Swarm;
use crate::horde::{LATEST_START_ROUND, Options, Seat};
use crate::table::is_default;

pub const LONGEST_NAME: usize = 80;
/// A game's ending is stored as its place here, so a new one goes last.
pub const ENDINGS: [&str; 7] = [
    "wiped_out",
    "objective",
    "stalemate",
    "round_cap",
    "resigned",
    "failed",
    "points",
];
/// No game comes near this many rounds, kills or losses.
const MOST_IN_A_GAME: u32 = 10_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    /// Empty to go by its level's.
    pub name: String,
    pub time: Timestamp,
    /// The `RULES_VERSION` that it was played under.
    pub rules: u32,
    pub seating: Seating,
    pub first_seed: u64,
    pub games: Games,
    pub totals: Totals,
}

/// Who played, and under which rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Seating {
    Horde {
        marines: Seat,
        #[serde(default, skip_serializing_if = "is_default")]
        swarm: Swarm,
        options: Options,
        start_round: u32,
    },
    Dogfight {
        pilots: [PilotLevel; 2],
    },
}

/// Each list has an item for each game, in the order of the seeds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Games {
    pub rounds: Vec<u32>,
    pub kills: Vec<u32>,
    pub losses: Vec<u32>,
    pub endings: Vec<usize>,
    /// 0 for none, or else 1 or 2 for the side.
    pub winners: Vec<usize>,
    /// Only the places, in order, of a horde's missions that ended in the middle of a round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cut_short: Vec<usize>,
}

/// What cannot be worked out from the games. Each pair is by side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Totals {
    /// Kills and deaths.
    pub species: [BTreeMap<String, [u64; 2]>; 2],
    pub other_losses: [BTreeMap<String, u64>; 2],
    pub refused: u64,
    pub heat: [Vec<u64>; 2],
    /// The losses to each edge's broods, and the sums over the games of their products.
    pub edges: ([u64; 4], [[u64; 4]; 4]),
}

impl Page {
    pub(super) fn fault(&self, level: &Level) -> Option<&'static str> {
        let Games {
            cut_short: _,
            rounds,
            kills,
            losses,
            endings,
            winners,
        } = &self.games;
        let lengths = [kills.len(), losses.len(), endings.len(), winners.len()];
        let is_seated = match (self.seating, level) {
            (
                Seating::Horde {
                    marines,
                    swarm,
                    start_round,
                    ..
                },
                Level::Horde(_),
            ) => {
                marines != Seat::Person
                    && swarm != Swarm::Person
                    && (1..=LATEST_START_ROUND).contains(&start_round)
            }
            (Seating::Dogfight { .. }, Level::Dogfight(_)) => true,
            _ => false,
        };
        let mut counts = rounds.iter().chain(kills).chain(losses);
        let faults = [
            (rounds.is_empty(), "it holds no game"),
            (
                lengths != [rounds.len(); 4],
                "its lists of games differ in length",
            ),
            (
                counts.any(|count| *count > MOST_IN_A_GAME),
                "a game's figure is impossible",
            ),
            (
                endings.iter().any(|ending| *ending >= ENDINGS.len())
                    || winners.iter().any(|winner| *winner > 2),
                "a game has no such ending",
            ),
            (!is_seated, "its players cannot play its level"),
        ];
        faults
            .into_iter()
            .find(|fault| fault.0)
            .map(|fault| fault.1)
    }
}
