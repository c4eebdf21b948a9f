//! Every way in which damage can fall on a ship, card by card.
//!
//! The pilots know no more of the deck than a player does, so every card that is not faceup is
//! taken to be as likely as any other.

use smallvec::SmallVec;

use super::{Odds, tactics};
use crate::dogfight::cards::dice::{Colour, Face};
use crate::dogfight::cards::{Ability, Card, DamageCard, Effect, Rule, Stat, Token, Window};
use crate::dogfight::state::{Battle, Ship};

/// The cards that have been drawn faceup since the battle stood as it does.
pub type Drawn = SmallVec<[DamageCard; 6]>;

#[derive(Clone, Copy)]
pub struct DamageTree<'a> {
    pub battle: &'a Battle,
    /// Each faceup card is the worst of so many.
    pub draws: u8,
    /// Another attack follows. If none does, all that is followed is whether the ship survives.
    pub are_lasting: bool,
}

impl DamageTree<'_> {
    /// Shows `visit` every state that the damage may leave the ship in, with its chance.
    pub fn each(
        self,
        mut ship: Ship,
        drawn: &Drawn,
        (hits, crits): (u8, u8),
        chance: f64,
        visit: &mut dyn FnMut(Ship, &Drawn, f64),
    ) {
        // No card is worth more than two damage.
        let is_settled = ship.hull() == 0 || ship.health() > hits + 2 * crits;
        let rest = match (hits, crits) {
            (0, 0) => return visit(ship, drawn, chance),
            _ if is_settled && !self.are_lasting => return visit(ship, drawn, chance),
            (0, _) => (0, crits - 1),
            _ => (hits - 1, crits),
        };
        let cards = if hits > 0 || ship.shields > 0 {
            Vec::new()
        } else {
            self.cards(&ship, drawn)
        };
        if cards.is_empty() {
            if ship.shields > 0 {
                ship.shields -= 1;
            } else if !shrug_off(&mut ship, false) {
                ship.facedown = ship.facedown.saturating_add(1);
            }
            return self.each(ship, drawn, rest, chance, visit);
        }
        for (card, share) in cards {
            let (mut ship, mut drawn) = (ship.clone(), drawn.clone());
            drawn.push(card);
            let mut chance = chance * share;
            if let Some((hits, crits)) = take_faceup(&mut ship, card) {
                let hit = Colour::Red.chance(Face::Hit);
                self.each(
                    ship.clone(),
                    &drawn,
                    (hits, rest.1 + crits),
                    chance * hit,
                    visit,
                );
                chance *= 1.0 - hit;
            }
            self.each(ship, &drawn, rest, chance, visit);
        }
    }

    /// The chance of each faceup card. One card stands for all that would do the same here.
    fn cards(self, ship: &Ship, drawn: &Drawn) -> Vec<(DamageCard, f64)> {
        let left = |card: DamageCard| {
            let copies_drawn = drawn.iter().filter(|&&other| other == card).count();
            (
                card,
                self.battle
                    .copies_left(card, ship.side)
                    .saturating_sub(copies_drawn),
            )
        };
        let mut deck: Vec<_> = DamageCard::all()
            .map(left)
            .filter(|(_, copies)| *copies > 0)
            .collect();
        deck.sort_by_cached_key(|&(card, _)| tactics::severity(card, ship));
        let total: usize = deck.iter().map(|(_, copies)| copies).sum();
        // The chance that every card of a draw is among the mildest `count`.
        let all_among = |count: usize| -> f64 {
            let draws = 0..total.min(self.draws.into());
            draws
                .map(|taken| count.saturating_sub(taken) as f64 / (total - taken) as f64)
                .product()
        };
        let effect = |card| {
            (
                self.tells(card).then_some(card),
                ship.discards(card).is_some(),
            )
        };
        let (mut cards, mut milder) = (Vec::<(DamageCard, f64)>::new(), 0);
        for (card, copies) in deck {
            let chance = all_among(milder + copies) - all_among(milder);
            milder += copies;
            match cards
                .iter_mut()
                .find(|(other, _)| effect(*other) == effect(card))
            {
                Some((_, sum)) => *sum += chance,
                None if chance > 0.0 => cards.push((card, chance)),
                None => {}
            }
        }
        cards
    }

    /// Whether a card may do more to the outcome than take one hull point.
    fn tells(self, card: DamageCard) -> bool {
        let lasts = |ability: &Ability| {
            matches!(
                ability,
                Ability::Bonus(Stat::Agility, _) | Ability::Rule(Rule::NoTalents)
            )
        };
        tactics::extra_damage(card) > 0
            || tactics::explosion(card).is_some()
            || (self.are_lasting && (tactics::stresses(card) || card.abilities.iter().any(lasts)))
    }
}

pub fn gains_focus_with_stress(ship: &Ship) -> bool {
    ship.card_for(Window::Gained(Token::Stress), &Effect::Gain(Token::Focus))
        .is_some()
}

pub fn gain_stress(ship: &mut Ship) {
    let gains_focus = gains_focus_with_stress(ship);
    ship.stress = ship.stress.saturating_add(1);
    ship.focus = ship.focus.saturating_add(gains_focus.into());
}

/// Says whether the ship gives up a card to be rid of the one that it is being dealt.
fn shrug_off(ship: &mut Ship, is_faceup: bool) -> bool {
    match ship.card_for(Window::CardDealt, &Effect::Ignore) {
        Some(Card::Upgrade(card)) if tactics::shrugs_off(ship, is_faceup) => {
            ship.shields = ship.full_shields().min(ship.shields + 1);
            ship.discard(card);
            true
        }
        _ => false,
    }
}

/// Gives the damage that the card then rolls for.
fn take_faceup(ship: &mut Ship, card: DamageCard) -> Option<(u8, u8)> {
    if shrug_off(ship, true) || ship.discards(card).is_some() {
        return None;
    }
    if ship.has(Rule::TurnsCardsFacedown) {
        ship.facedown = ship.facedown.saturating_add(1);
        return None;
    }
    ship.take_critical(card);
    if tactics::stresses(card) {
        gain_stress(ship);
    }
    tactics::explosion(card)
}

impl Battle {
    /// The chance that damage with these odds, from anything but an attack, destroys a ship.
    pub fn kill_chance(&self, odds: &Odds, ship: &Ship) -> f64 {
        let tree = DamageTree {
            battle: self,
            draws: 1,
            are_lasting: false,
        };
        let mut kill = 0.0;
        for (hits, crits, chance) in odds.each() {
            let mut count =
                |ship: Ship, _: &Drawn, chance| kill += chance * f64::from(ship.hull() == 0);
            let (ship, drawn) = (ship.clone(), Drawn::new());
            tree.each(ship, &drawn, (hits, crits), chance, &mut count);
        }
        kill
    }
}
