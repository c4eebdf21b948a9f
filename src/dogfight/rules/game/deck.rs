//! The damage deck. It has no order: a card is picked at random when it is needed.

use serde::{Deserialize, Serialize};

use crate::dogfight::cards::{DamageCard, DeckKind};
use crate::dogfight::state::ShipId;
use crate::table::Dice;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deck {
    pile: Vec<DamageCard>,
    discards: Vec<DamageCard>,
    facedown: Vec<(ShipId, DamageCard)>,
    /// The next faceup draws, last first.
    #[cfg(test)]
    #[serde(skip)]
    pub stacked: Vec<DamageCard>,
}

impl Deck {
    pub fn new(kind: DeckKind) -> Self {
        Self {
            pile: DamageCard::all()
                .flat_map(|card| std::iter::repeat_n(card, card.copies_in(kind)))
                .collect(),
            discards: Vec::new(),
            facedown: Vec::new(),
            #[cfg(test)]
            stacked: Vec::new(),
        }
    }

    /// A card to turn faceup, unless every card is on a ship.
    pub fn draw(&mut self, dice: &mut Dice) -> Option<DamageCard> {
        #[cfg(test)]
        if let Some(card) = self.stacked.pop() {
            return Some(card);
        }
        self.pick(dice)
    }

    fn pick(&mut self, dice: &mut Dice) -> Option<DamageCard> {
        if self.pile.is_empty() {
            self.pile.append(&mut self.discards);
        }
        (!self.pile.is_empty()).then(|| self.pile.swap_remove(dice.pick(self.pile.len())))
    }

    pub fn deal_facedown(&mut self, ship: ShipId, dice: &mut Dice) {
        if let Some(card) = self.pick(dice) {
            self.lay_facedown(ship, card);
        }
    }

    pub fn lay_facedown(&mut self, ship: ShipId, card: DamageCard) {
        self.facedown.push((ship, card));
    }

    /// Takes one card that has been named out of the deck.
    pub fn take(&mut self, card: DamageCard) {
        for pile in [&mut self.pile, &mut self.discards] {
            if let Some(index) = pile.iter().position(|other| *other == card) {
                pile.swap_remove(index);
                return;
            }
        }
    }

    /// Takes back a ship's latest facedown card, or else one at random.
    pub fn take_facedown(
        &mut self,
        ship: ShipId,
        is_latest: bool,
        dice: &mut Dice,
    ) -> Option<DamageCard> {
        #[cfg(test)]
        if let Some(card) = self.stacked.pop() {
            return Some(card);
        }
        let own = Vec::from_iter(
            (0..self.facedown.len()).filter(|&index| self.facedown[index].0 == ship),
        );
        match own.len() {
            // A pilot who tries a move out does not know them.
            0 => self.pick(dice),
            count => Some(
                self.facedown
                    .remove(
                        own[if is_latest {
                            count - 1
                        } else {
                            dice.pick(count)
                        }],
                    )
                    .1,
            ),
        }
    }

    pub fn discard(&mut self, card: DamageCard) {
        self.discards.push(card);
    }

    /// Discards up to `count` of a ship's facedown cards.
    pub fn discard_facedown(&mut self, ship: ShipId, count: u8) {
        let cards = self.facedown.extract_if(.., |(holder, _)| *holder == ship);
        self.discards
            .extend(cards.take(count.into()).map(|(_, card)| card));
    }
}
