//! The small language in which cards are written. `docs/cards.md` explains it.

mod ability;
mod effect;
mod part;
mod rule;
mod test;
mod window;

pub use ability::{Ability, Need, Placement, Sentence, Span, Stat, Weapon};
pub use effect::{Cards, Effect, Keep, Scope};
pub use part::Part;
pub use rule::Rule;
pub use test::{Amount, Maneuvers, Rolling, Test, Who, Zone};
pub use window::Window;
