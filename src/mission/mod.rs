//! The language of missions, and the judge of how one is going. Both games use it alike.
//!
//! A game shows the judge its pieces as a [`Scene`], and gets [`News`] back. It notes each piece of
//! news in its [`Progress`], tells it as an event, and does whatever that asks of its pieces.

mod aims;
mod check;
mod file;
mod judge;
mod names;
mod progress;
mod scene;
#[cfg(test)]
mod tests;
mod words;

pub use aims::{Aim, Task};
pub use check::{Cast, Group, LAST_ROUNDS, MOST_ENTRIES, MOST_LETTERS, MOST_OFFERS};
pub use file::*;
pub use judge::Moment;
pub use names::{Noun, free_name};
pub use progress::{News, Pick, Progress, Status, Verdict};
pub use scene::{Arrival, Fate, MarkerState, Piece, Scene};

use crate::table::{Rules, Vector};

/// A game whose levels may have a mission.
pub trait OnMission: Rules {
    /// How the mission stands, if there is one.
    fn scene(&self) -> Option<Scene<'_>>;

    fn news(event: &Self::Event) -> Option<News>;

    /// The command that answers the choice between waves.
    fn pick(pick: Pick) -> Self::Command;

    /// The outline of the ground that a barricade or a barrage put here would cover.
    fn footprint(&self, boon: &Boon, at: Vector) -> Vec<Vector>;

    /// The enemies that come in the next round, if the mission shows them early.
    fn coming(&self) -> Vec<Arrival>;

    /// What the player is doing now, as a lesson's tips name it.
    fn activity(&self) -> Option<Activity>;
}
