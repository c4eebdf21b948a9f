//! What the player reads: the log and the prompts.

mod debrief;
mod log;
mod prompts;

pub use debrief::Debrief;
pub use log::{Narration, narrate};
pub use prompts::{Label, label, question, way};

use crate::dogfight::cards::dice::{Colour, Face};
use crate::dogfight::rules::CardDice;

/// A sentence for each card, with a space before it: " Stealth Device: +1 agility."
pub fn card_dice(cards: &[CardDice]) -> String {
    let sentence = |&CardDice { card, colour, dice }: &CardDice| {
        let what = match colour {
            Colour::Red => "attack",
            Colour::Green => "agility",
        };
        format!(" {}: {dice:+} {what}.", card.name())
    };
    cards.iter().map(sentence).collect()
}

/// Such as "hit, hit, blank".
fn faces(faces: &[Face]) -> String {
    let names: Vec<_> = faces.iter().map(|face| face.name()).collect();
    if names.is_empty() {
        "no dice".into()
    } else {
        names.join(", ")
    }
}

/// Such as "1 hit" or "2 hits".
pub fn counted(count: impl Into<usize>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Such as "an ion" or "a jam".
fn with_article(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) {
        "an"
    } else {
        "a"
    };
    format!("{article} {noun}")
}
