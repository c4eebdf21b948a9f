//! What the computer's best players can tell a person about a game: advice, the review and par.

pub mod daily;
mod decisions;
mod dogfight;
mod horde;
mod par;
mod review;
#[cfg(test)]
mod tests;
mod verdict;
mod work;

use crate::files::Playable;
use crate::table::History;
pub use decisions::Decision;
pub use horde::follow;
#[cfg(target_family = "wasm")]
pub use par::Leg;
pub use par::{Par, ParScore};
pub use review::{Review, Stage};
pub use verdict::{Mistake, Turn, Verdict};
pub use work::{Advise, Finding, Piece};

/// What the coach needs to know of a game. Sides are numbered as in a `Story`.
pub trait Coached: Playable<Level: Send + Sync + 'static> {
    /// The players that set par, the weakest first. The last is the one who advises.
    const STAND_INS: [&'static str; 3];

    /// The sides of a finished game that can be reviewed. The first is the one that par is for.
    fn sides(history: &History<Self>) -> Vec<usize>;

    /// What the decision that this side must now make is called, if it is one to review.
    fn decides(&self, side: usize) -> Option<&'static str>;

    /// A command as one of a decision's orders, without its reason. `None` if it is no order.
    fn as_order(command: &Self::Command) -> Option<Self::Command>;

    /// Whether a decision has been made in full by now.
    fn has_settled(&self, decision: &Decision<Self>) -> bool;

    /// The adviser's commands, with their reasons, for the decision that is due.
    fn advise(&self) -> Vec<Self::Command>;

    /// How the side ends up in one imagined game from here, which opens with these orders if there
    /// are any. Games of the same number share their dice, which owe nothing to the real ones.
    fn imagine(&self, side: usize, orders: Option<&[Self::Command]>, number: u32) -> f32;

    /// How many games a review may imagine. `self` is the opening.
    fn review_budget(&self) -> u32;

    /// The same game from its start, with one of the `STAND_INS` in this side's seat.
    fn stood_in(history: &History<Self>, side: usize, stand_in: usize) -> Self;

    /// How many rounds the computer plays of this game in a second or less.
    fn rounds_at_once(&self) -> u32;

    /// What seats a person at this side, unless one is there.
    fn seat(&self, side: usize) -> Option<Self::Command>;
}

/// An imagined game's seed, far from any that a person would type.
fn imagined_seed(number: u32) -> u64 {
    0xC0AC_4000_0000_0000 | u64::from(number)
}
