//! What a game is made of, what can be asked of it, and what it tells. No rule is here.

mod agenda;
mod battle;
mod command;
mod directive;
mod event;
mod fight;
mod game;
mod lookup;
mod march;
mod moving;
mod pieces;
mod question;
mod refusal;
mod reserves;
mod setup;
mod tally;
mod this_turn;
mod wounds;

pub use agenda::*;
pub use battle::*;
pub use command::*;
pub use directive::*;
pub use event::*;
pub use fight::*;
pub use game::*;
pub use march::*;
pub use moving::*;
pub use pieces::*;
pub use question::*;
pub use refusal::*;
pub use reserves::*;
pub use setup::*;
pub use tally::*;
pub use this_turn::*;
pub use wounds::*;
