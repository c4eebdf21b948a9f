//! The dogfight: two squads of starfighters on an open board, in millimetres.
//!
//! A [`Battle`] is everything that lies open on the table. A [`Game`] adds the secrets and the
//! order of play. A layer uses only those after it here: `ai` or `words`, `odds`, `rules`, `state`,
//! `cards`, `geometry`.

pub mod ai;
pub mod cards;
pub mod geometry;
pub mod odds;
pub mod rules;
pub mod state;
#[cfg(test)]
mod tests;
pub mod words;

pub use cards::{Faction, Loadout, Squad, dice, squad};
pub use rules::{
    Cause, Command, DialSetting, Entrant, Event, Game, Happening, Refusal, Shifting, Waiting,
};
pub use state::*;
pub use words::narrate;
