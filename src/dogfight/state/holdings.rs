//! A ship's cards: which it holds, in what state, and the abilities that they put in force.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::ship::{Critical, ThisRound};
use super::{Ship, ShipId, Whereabouts};
use crate::dogfight::cards::{
    Ability, Card, ConditionCard, DamageCard, DamageTrait, Effect, Loadout, Part, PilotCard, Rule,
    Sentence, Slot, Span, Stat, Test, Token, UpgradeCard, Window,
};

type InForce = (Card, &'static Ability);
pub(super) type Known = OnceLock<Arc<Abilities>>;

/// A ship's abilities, sorted for the questions that the rules ask at every step.
#[derive(Debug)]
pub(super) struct Abilities {
    all: Vec<InForce>,
    /// Those that are neither a sentence nor a weapon. Most ships have none.
    passive: Vec<InForce>,
    /// The windows in which they act.
    windows: Vec<Window>,
}

impl Abilities {
    fn new(all: Vec<InForce>) -> Self {
        let is_passive = |(_, ability): &InForce| {
            ability.sentence().is_none() && !matches!(ability, Ability::Weapon(_))
        };
        Self {
            passive: all.iter().copied().filter(is_passive).collect(),
            windows: all
                .iter()
                .filter_map(|(_, ability)| ability.sentence()?.at)
                .collect(),
            all,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Holdings {
    discarded: Vec<UpgradeCard>,
    /// The dual cards that show their backs.
    flipped: Vec<UpgradeCard>,
    /// An entry for each token that lies on a card.
    stock: Vec<UpgradeCard>,
    /// Each with the ship that assigned it.
    conditions: Vec<(ConditionCard, ShipId)>,
    /// `Lasting` effects, and how long each has left.
    lasting: Vec<(Part, Span)>,
    /// An entry for each use of a sentence that has a limit.
    uses: Vec<Part>,
    /// Pilots whose abilities it has: for good, and for as long as they share them.
    borrowed: Vec<PilotCard>,
    shared: Vec<PilotCard>,
    /// A weapon's abilities last through its attack, though it is discarded at the start.
    firing: Option<UpgradeCard>,
}

fn take_one<T: PartialEq>(list: &mut Vec<T>, item: &T) -> bool {
    let index = list.iter().position(|held| held == item);
    index.map(|index| list.remove(index)).is_some()
}

impl Ship {
    /// The upgrades that have not been discarded.
    pub fn upgrades(&self) -> &[UpgradeCard] {
        &self.upgrades
    }

    pub fn discarded(&self) -> &[UpgradeCard] {
        &self.holdings.discarded
    }

    pub fn conditions(&self) -> &[(ConditionCard, ShipId)] {
        &self.holdings.conditions
    }

    pub fn is_flipped(&self, card: UpgradeCard) -> bool {
        self.holdings.flipped.contains(&card)
    }

    /// The tokens on a card.
    pub fn stock(&self, card: UpgradeCard) -> u8 {
        self.holdings
            .stock
            .iter()
            .filter(|held| **held == card)
            .count() as u8
    }

    pub fn loadout(&self) -> Loadout {
        Loadout {
            pilot: self.pilot,
            upgrades: self.upgrades.to_vec(),
        }
    }

    pub fn faceup(&self) -> impl Iterator<Item = DamageCard> + Clone + '_ {
        self.faceup.iter().map(|critical| critical.card)
    }

    /// The ship that dealt it a faceup card, or assigned it a condition: the latest, of two alike.
    pub fn dealer_of(&self, card: Card) -> Option<ShipId> {
        let dealt = self
            .faceup
            .iter()
            .map(|critical| (Card::Damage(critical.card), critical.dealt_by));
        let assigned = self
            .conditions()
            .iter()
            .map(|&(held, giver)| (Card::Condition(held), Some(giver)));
        dealt.chain(assigned).rfind(|(held, _)| *held == card)?.1
    }

    /// The cards whose lasting effects are on it.
    pub fn cards_in_effect(&self) -> Vec<Card> {
        let mut cards = Vec::from_iter(self.holdings.lasting.iter().map(|(part, _)| part.card));
        cards.dedup();
        cards
    }

    /// The abilities that are in force, each with its card. Their conditions have yet to be tested.
    pub fn abilities(&self) -> &[InForce] {
        &self.known().all
    }

    /// Those of them that hold without being used.
    pub fn passive(&self) -> &[InForce] {
        &self.known().passive
    }

    #[inline]
    fn known(&self) -> &Abilities {
        self.in_force
            .get_or_init(|| Arc::new(Abilities::new(self.gather_abilities())))
    }

    /// The passive ones, with the conditions that depend on this ship alone seen to.
    pub fn standing(&self) -> impl DoubleEndedIterator<Item = InForce> + '_ {
        self.passive().iter().map(|&(card, ability)| match ability {
            Ability::If(tests, inner)
                if tests.iter().all(|test| self.passes(test) == Some(true)) =>
            {
                (card, &**inner)
            }
            _ => (card, ability),
        })
    }

    /// Whether damage has put one of its cards out of use.
    pub fn ignores(&self, card: Card) -> bool {
        let injures = |card: DamageCard| card.abilities.contains(&Ability::Rule(Rule::NoTalents));
        (matches!(card, Card::Pilot(_)) || card.is_in(&[Slot::Elite])) && self.faceup().any(injures)
    }

    fn gather_abilities(&self) -> Vec<InForce> {
        let held = &self.holdings;
        let pilots = [self.pilot]
            .into_iter()
            .chain(held.borrowed.iter().chain(&held.shared).copied());
        let mut cards = Vec::from_iter(pilots.map(|pilot| (Card::Pilot(pilot), false)));
        for &upgrade in self.upgrades.iter().chain(&held.firing) {
            // Only one copy of a weapon is fired at a time.
            let card = (Card::Upgrade(upgrade), false);
            if upgrade.weapon().is_none() || !cards.contains(&card) {
                cards.push(card);
            }
        }
        cards.extend(
            self.faceup
                .iter()
                .map(|critical| (Card::Damage(critical.card), critical.dealt_this_round)),
        );
        cards.extend(
            held.conditions
                .iter()
                .map(|(card, _)| (Card::Condition(*card), false)),
        );
        let printed = cards.into_iter().flat_map(|(card, is_new)| {
            let is_flipped = card.upgrade().is_some_and(|card| self.is_flipped(card));
            card.abilities()
                .iter()
                .filter_map(move |ability| match ability {
                    Ability::Front(inner) => (!is_flipped).then_some((card, &**inner)),
                    Ability::Back(inner) => is_flipped.then_some((card, &**inner)),
                    Ability::Delayed(inner) => (!is_new).then_some((card, &**inner)),
                    _ => Some((card, ability)),
                })
        });
        let lasting = held
            .lasting
            .iter()
            .filter_map(|(part, _)| Some((part.card, part.lasting()?.1)));
        let is_waived = |&(card, ability): &InForce| {
            let waives =
                |(by, given): InForce| by == card && matches!(given, Ability::Rule(Rule::Waived));
            ability.sentence().is_none() && lasting.clone().any(waives)
        };
        printed
            .filter(|own| !is_waived(own))
            .chain(lasting.clone())
            .filter(|&(card, _)| !self.ignores(card))
            .collect()
    }

    /// The verdict of a test that depends on this ship alone. Any other gives `None`.
    pub fn passes(&self, test: &Test) -> Option<bool> {
        Some(match test {
            Test::Holds(token) => self.tokens(*token) > 0,
            Test::Stressed => self.stress > 0,
            Test::WantsStress => self.abilities().iter().any(|(_, ability)| {
                matches!(ability, Ability::Dice(sentence) if sentence.when.contains(&Test::Stressed) || sentence.pay.contains(&Effect::Lose(Token::Stress)))
            }),
            Test::StressUpTo(most) => self.stress <= *most,
            Test::Damaged => self.damage_cards() > 0,
            Test::DamageUpTo(most) => self.damage_cards() <= *most,
            Test::Battered => self.shields == 0 && self.damage_cards() > 0,
            Test::Unique => self.pilot.unique,
            Test::Serves(subfaction) => self.pilot.subfaction == *subfaction,
            Test::Flies(id) => self.pilot.ship.id == *id,
            Test::Carries(id) => {
                self.upgrades.iter().any(|card| card.id == *id)
                    || self.conditions().iter().any(|(card, _)| card.id == *id)
            }
            Test::Equips(slot) => self.upgrades.iter().any(|card| card.slot == *slot),
            Test::IsPlaced => self.whereabouts != Whereabouts::Undeployed,
            Test::Carrying => self.carries.is_some(),
            Test::HasAttacked => self.round.attacks > 0,
            Test::Not(test) => !self.passes(test)?,
            _ => return None,
        })
    }

    /// The card that gives the ship a rule, whatever else is on the table.
    pub fn card_with(&self, rule: Rule) -> Option<Card> {
        let gives =
            |(_, ability): &InForce| matches!(ability, Ability::Rule(given) if *given == rule);
        self.standing().find(gives).map(|(card, _)| card)
    }

    #[inline]
    pub fn has(&self, rule: Rule) -> bool {
        !self.passive().is_empty() && self.card_with(rule).is_some()
    }

    #[inline]
    pub fn bonus(&self, stat: Stat) -> i32 {
        if self.passive().is_empty() {
            return 0;
        }
        let amounts = self.standing().map(|(_, ability)| match *ability {
            Ability::Bonus(changed, amount) if changed == stat => i32::from(amount),
            _ => 0,
        });
        amounts.sum()
    }

    /// What its cards do in a window, and whether each is optional.
    pub fn triggers(
        &self,
        window: Window,
    ) -> impl DoubleEndedIterator<Item = (Card, &'static Sentence, bool)> + '_ {
        self.abilities()
            .iter()
            .filter_map(move |&(card, ability)| match ability {
                Ability::Must(sentence) if sentence.at == Some(window) => Some((
                    card,
                    sentence,
                    card.is_in(&[Slot::Title]) && self.has(Rule::MayIgnoreTitle),
                )),
                Ability::May(sentence) if sentence.at == Some(window) => {
                    Some((card, sentence, true))
                }
                _ => None,
            })
    }

    #[inline]
    pub fn reacts_to(&self, window: Window) -> bool {
        let heard = &self.known().windows;
        !heard.is_empty() && heard.contains(&window)
    }

    /// The first of its cards that has this effect in this window.
    pub fn card_for(&self, window: Window, effect: &Effect) -> Option<Card> {
        let mut triggers = self.triggers(window);
        triggers
            .find(|(_, sentence, _)| sentence.effects().contains(&effect))
            .map(|(card, ..)| card)
    }

    /// The card of its own by which it discards a damage card that reaches it faceup.
    pub fn discards(&self, card: DamageCard) -> Option<Card> {
        let is_resisted = card.kind == DamageTrait::Pilot && !self.has(Rule::TurnsCardsFacedown);
        self.card_with(Rule::DiscardsPilotCards)
            .filter(|_| is_resisted)
    }

    /// Whether the sentence is in force, and some copy of its card has not met its limit.
    pub fn may_use(&self, part: Part) -> bool {
        let is_this = |(_, ability): &&InForce| {
            ability
                .sentence()
                .is_some_and(|own| std::ptr::eq(own, part.sentence))
        };
        let uses = self
            .holdings
            .uses
            .iter()
            .filter(|used| used.card == part.card && part.sentence.once.is_some())
            .count();
        self.abilities().iter().filter(is_this).count() > uses
    }

    pub fn count_use(&mut self, part: Part) {
        if part.sentence.once.is_some() {
            self.holdings.uses.push(part);
        }
    }

    fn changed(&mut self) -> &mut Holdings {
        self.in_force.take();
        &mut self.holdings
    }

    pub fn discard(&mut self, card: UpgradeCard) {
        if let Some(index) = self.upgrades.iter().position(|held| *held == card) {
            self.upgrades.remove(index);
            self.changed().discarded.push(card);
            self.shields = self.shields.min(self.full_shields());
        }
    }

    /// Brings a discarded card back, or a new one into the game.
    pub fn restore(&mut self, card: UpgradeCard) {
        take_one(&mut self.changed().discarded, &card);
        self.upgrades.push(card);
    }

    pub fn flip_over(&mut self, card: UpgradeCard) {
        let flipped = &mut self.changed().flipped;
        if !take_one(flipped, &card) {
            flipped.push(card);
        }
    }

    pub fn set_stock(&mut self, card: UpgradeCard, count: u8) {
        self.holdings.stock.retain(|held| *held != card);
        self.holdings
            .stock
            .extend(std::iter::repeat_n(card, count.into()));
    }

    /// Puts a token on each of its cards in these slots, but for the one that gives them.
    pub(super) fn stock_up(&mut self, slots: &[Slot], giver: Card) {
        let takes =
            |card: &&UpgradeCard| slots.contains(&card.slot) && Card::Upgrade(**card) != giver;
        self.holdings
            .stock
            .extend(self.upgrades.iter().filter(takes));
    }

    pub fn assign(&mut self, card: ConditionCard, giver: ShipId) {
        self.changed().conditions.push((card, giver));
    }

    pub fn remove_condition(&mut self, card: ConditionCard) {
        if let Some(index) = self.conditions().iter().position(|(held, _)| *held == card) {
            self.changed().conditions.remove(index);
        }
    }

    pub fn add_lasting(&mut self, part: Part) {
        if let Some((span, _)) = part.lasting() {
            self.changed().lasting.push((part, span));
        }
    }

    pub fn borrow_ability(&mut self, pilot: PilotCard) {
        self.changed().borrowed.push(pilot);
    }

    pub(super) fn set_shared(&mut self, pilots: Vec<PilotCard>) {
        self.changed().shared = pilots;
    }

    pub fn set_firing(&mut self, card: Option<UpgradeCard>) {
        if self.holdings.firing != card {
            self.changed().firing = card;
        }
    }

    pub fn take_critical(&mut self, card: DamageCard) {
        self.faceup.push(Critical {
            card,
            dealt_this_round: true,
            dealt_by: self.hurt_by,
        });
        self.changed();
    }

    /// Takes a faceup card off the ship, and says whether it was there.
    pub fn remove_critical(&mut self, card: DamageCard) -> bool {
        let index = self.faceup().position(|held| held == card);
        self.changed();
        index.map(|index| self.faceup.remove(index)).is_some()
    }

    /// Ends the effects, and lifts the limits, that last no longer than this.
    pub fn end_span(&mut self, span: Span) {
        if self.holdings.uses.is_empty() && self.holdings.lasting.is_empty() {
            return;
        }
        self.holdings
            .uses
            .retain(|part| part.sentence.once > Some(span));
        if self.holdings.lasting.iter().any(|(_, left)| *left <= span) {
            self.changed().lasting.retain(|(_, left)| *left > span);
        }
    }

    pub fn forget_round(&mut self) {
        self.end_span(Span::Round);
        for (_, left) in self
            .holdings
            .lasting
            .iter_mut()
            .filter(|(_, left)| *left == Span::NextRound)
        {
            *left = Span::Round;
        }
        self.round = ThisRound::default();
        self.performed.clear();
        if self.faceup.iter().any(|critical| critical.dealt_this_round) {
            self.faceup
                .iter_mut()
                .for_each(|critical| critical.dealt_this_round = false);
            self.changed();
        }
        self.sit_out();
    }
}
