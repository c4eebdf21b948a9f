//! What a game is made of: the level, the seats, the ships and all that lies open on the table.

mod action;
mod attack;
mod battle;
mod bomb;
mod deed;
mod dossier;
mod errand;
mod field;
pub mod generator;
mod holdings;
pub mod level;
mod loss;
mod muster;
mod prompt;
mod reason;
mod rival;
mod setup;
mod ship;
mod side;
mod tally;

pub use super::cards::Token;
pub use action::{Action, ActionKind};
pub use attack::{Arms, Attack, Call, Naming, Shot};
pub use battle::{Battle, Phase};
pub use bomb::Bomb;
pub use deed::{Deed, Detail, Flown, Hazard, Occasion};
pub use dossier::{Cue, Dossier, Leaning, Reply, Sighting};
pub use errand::{Errand, Job, Motive};
pub use field::{Crowding, crowding, random_place};
pub use level::{Level, LevelFile};
pub use loss::{Blame, Fate, Loss};
pub use muster::{
    MARKER_REACH, MOST_RECRUITS, MOST_SHIPS, MOST_SKILL, Recruit, WING_GAP, free_place,
};
pub use prompt::{Choice, Dropping, Prompt, Question};
pub use reason::{Aim, Expectation, Reason, Thought};
pub use rival::Rival;
pub use setup::{Draw, Options, PilotLevel, Seat, Setup};
pub use ship::{Incoming, STAT_CAP, Ship, ShipId, ShipIds, Whereabouts};
pub use side::{BySide, Side};
pub use tally::{Ending, Outcome, STALEMATE_ROUNDS, Tally};
