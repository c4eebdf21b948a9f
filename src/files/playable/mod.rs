//! The two games seen alike, so that saves, records and the lab are written once.

mod dogfight;
mod horde;
mod portable;
pub(super) mod story;
mod telling;

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::records::Score;
use super::{Level, Save};
use crate::mission::OnMission;
use crate::table::{History, Players, Vector};
pub use portable::Portable;
pub use story::{Casualty, Company, Killer, Luck, Story};
pub use telling::commonest;

pub trait Playable: Players + OnMission {
    type Level: Serialize + DeserializeOwned;

    fn playing(&self) -> Level;

    fn own_level(&self) -> &Arc<Self::Level>;

    /// A stored position comes without its level.
    fn on_level(self, level: Arc<Self::Level>) -> Self;

    fn seed(&self) -> u64;

    /// A new game with the same level and setup.
    fn restarted(&self, seed: u64) -> Self;

    /// Whether a game that was read from a file is fit to go on with.
    fn soundness(&self) -> Result<(), String>;

    /// The side that a person commands, or the first if two do.
    fn person(&self) -> Option<usize>;

    fn changes_seats(command: &Self::Command) -> bool;

    /// Whatever differs from the level's usual rules, in words.
    fn rule_changes(&self) -> Vec<String>;

    /// The level of the computer that plays against this side, where there is a choice.
    fn opponent_of(&self, side: usize) -> Option<String>;

    /// Where each piece stands, which way it faces, and how much it has left.
    fn pieces(&self) -> Vec<(Vector, f32, u32)>;

    fn story(&self) -> Story;

    fn score(&self, side: usize) -> Score;

    fn log_start(&self, out: &mut Vec<u8>);

    fn log_event(&self, event: &Self::Event, out: &mut Vec<u8>);

    fn saved(history: History<Self>) -> Save;
}
