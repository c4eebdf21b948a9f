//! The dogfight: two squads of starfighters on an open board, in millimetres.
//!
//! A [`Battle`] is everything that lies open on the table, and answers every question about the
//! rules. A [`Game`] adds the secrets and the order of play. The pilots are given only the former.

pub mod battle;
pub mod cards;
pub mod dice;
mod event;
mod game;
pub mod geometry;
pub mod level;
mod loss;
pub mod odds;
pub mod pilots;
mod setup;
mod side;
pub mod squad;
mod tactics;
mod tally;
#[cfg(test)]
mod tests;
pub mod words;

pub use battle::{Battle, Choice, Phase, Prompt, Question, Ship, ShipId};
pub use event::{Cause, Entrant, Event, Happening, Hazard, Token};
pub use game::{Command, DialSetting, Game, Refusal, Waiting};
pub use level::{Level, LevelFile};
pub use loss::{Blame, Fate, Loss};
pub use setup::{Options, PilotLevel, Seat, Setup};
pub use side::{BySide, Side};
pub use squad::{Loadout, Squad};
pub use tally::{Ending, Outcome, Tally};
pub use words::narrate;
