//! Campaigns, for both games. Each battle is played as an ordinary level, made from a mission and
//! the roster, so neither game knows of campaigns.

mod aftermath;
mod casting;
mod check;
pub mod chronicle;
mod fielding;
mod file;
mod map;
mod rewards;
mod run;
pub mod sim;
mod source;
pub mod store;
#[cfg(test)]
mod tests;
mod veteran;

pub use aftermath::{Chapter, Tiding, Turn};
pub use file::{Award, CampaignFile, Mode};
pub use map::{Map, Road};
pub use rewards::Reward;
pub use run::{Run, Seats, Stage};
pub use source::{Campaign, built_in, built_in_text, players_own};
pub use veteran::{RANKS, Veteran};
