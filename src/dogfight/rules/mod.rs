//! What is allowed on the table, and the [`Game`] that checks a command and carries it out.

mod action;
mod attack;
pub mod chart;
mod deployment;
mod errands;
mod event;
mod flight;
mod game;
mod mission;
mod modifiers;
mod options;
mod placing;
mod situation;
mod ways;
pub mod why;

pub use attack::{CardDice, Hindrance};
pub use chart::{ChartRoll, Ruling};
pub use deployment::Misplacement;
pub use event::{Cause, Declaration, Entrant, Event, Happening, Shifting};
pub use flight::Flight;
pub use game::{Command, DialSetting, Game, Refusal, View, Waiting};
pub use mission::{BARRAGE_DICE, BARRAGE_REACH};
pub use placing::Obstacle;
pub use situation::Situation;
