//! What a game is made of: the level, the seats, the ships and all that lies open on the table.

mod action;
mod attack;
mod battle;
mod bomb;
pub mod generator;
pub mod level;
mod loss;
mod prompt;
mod reason;
mod setup;
mod ship;
mod side;
mod tally;

pub use action::{Action, ActionKind, Reposition};
pub use attack::{Arms, Attack, Shot};
pub use battle::{Battle, Phase};
pub use bomb::Bomb;
pub use level::{Level, LevelFile};
pub use loss::{Blame, Fate, Loss};
pub use prompt::{Choice, Prompt, Question};
pub use reason::{Aim, Expectation, Reason, Thought};
pub use setup::{Draw, Options, PilotLevel, Seat, Setup};
pub use ship::{Incoming, Ship, ShipId, ShipIds, Token, Whereabouts};
pub use side::{BySide, Side};
pub use tally::{Ending, Outcome, STALEMATE_ROUNDS, Tally};
