//! Short wording for buttons and captions.

use crate::dogfight::cards::Card;
use crate::dogfight::dice::Cost;
use crate::dogfight::geometry::Shift;
use crate::dogfight::rules::CardDice;
use crate::dogfight::state::{Arms, Shot};
use crate::dogfight::words::card_dice;
pub use crate::dogfight::words::counted;

pub fn capitalised(text: impl ToString) -> String {
    let mut text = text.to_string();
    text.get_mut(..1)
        .into_iter()
        .for_each(str::make_ascii_uppercase);
    text
}

/// A pilot's card has its ship's name, which would say nothing.
pub fn card(card: Card) -> &'static str {
    match card {
        Card::Pilot(_) => "pilot's ability",
        _ => card.name(),
    }
}

pub fn strikes(hits: u8, crits: u8) -> String {
    let parts = [
        (hits, "hit", "hits"),
        (crits, "critical hit", "critical hits"),
    ];
    let landed = parts.into_iter().filter(|(count, ..)| *count > 0);
    let landed: Vec<String> = landed
        .map(|(count, one, many)| counted(count, one, many))
        .collect();
    if landed.is_empty() {
        "Miss".into()
    } else {
        landed.join(" and ")
    }
}

/// The range and the price, with whatever the range and the cards do to the dice.
pub fn range(shot: &Shot, cards: &[CardDice]) -> String {
    let bonus = match (shot.arms, shot.counted_range()) {
        (Arms::Primary, 1) => " (+1 attack die)",
        (Arms::Primary, 3) => " (+1 defence die)",
        _ => "",
    };
    let paid = match shot.arms.cost() {
        Some(Cost::Lock) => ", for the lock",
        Some(_) => ", for a focus token",
        None => "",
    };
    let twice = if shot.arms.attacks_twice() {
        "; it attacks twice"
    } else {
        ""
    };
    let cover = if shot.obstructed {
        ", obstructed (+1 defence die)"
    } else {
        ""
    };
    format!(
        "Range {}{bonus}{cover}{paid}{twice}.{}",
        shot.range,
        card_dice(cards)
    )
}

/// Which way a barrel roll or a boost goes.
pub fn way(shift: Shift) -> String {
    capitalised(crate::dogfight::words::way(shift))
        .replace(", and ", ", ")
        .replace(" and ", ", ")
}
