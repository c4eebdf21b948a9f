//! Shields and damage cards.

use super::agenda::{Step, Task};
use super::deck::Deck;
use super::engine::Engine;
use crate::dogfight::cards::{Card, DamageCard, Effect, Rule, Token, Window};
use crate::dogfight::rules::Happening;
use crate::dogfight::state::{
    Battle, Blame, Detail, Fate, Incoming, Occasion, Question, ShipId, Side,
};
use crate::table::Dice;

impl Engine<'_> {
    /// The deck that a ship is dealt from, and the dice that pick from it.
    pub(super) fn deck(&mut self, ship: ShipId) -> (&mut Deck, &mut Dice) {
        let secrets = &mut *self.secrets;
        let own = secrets
            .north_deck
            .as_mut()
            .filter(|_| self.battle[ship].side == Side::North);
        (own.unwrap_or(&mut secrets.deck), &mut secrets.dice)
    }

    fn draw(&mut self, ship: ShipId) -> Option<DamageCard> {
        let (deck, dice) = self.deck(ship);
        deck.draw(dice)
    }

    /// Deals damage. Whoever calls this sees to the casualties.
    pub(super) fn hurt(&mut self, ship: ShipId, hits: u8, crits: u8, blame: Blame) {
        if hits > 0 || crits > 0 {
            let detail = if matches!(blame.fate, Fate::Bomb(_)) {
                Detail::Blast
            } else {
                Detail::None
            };
            self.then_open(Window::Hurt, Occasion::of(ship).about(detail));
            self.next(
                ship,
                Step::Suffer {
                    hits,
                    crits,
                    blame: Some(blame),
                },
            );
        }
    }

    /// Notes whose doing the damage is, unless the ship is past caring.
    fn note_blame(&mut self, ship: ShipId, Blame { fate, by }: Blame) {
        let victim = &mut self.battle[ship];
        if victim.hull() > 0 {
            (victim.hurt_with, victim.hurt_by) = (fate, by);
        }
    }

    /// Takes the next point of damage: hits come before critical hits.
    pub(super) fn suffer(&mut self, ship: ShipId, hits: u8, crits: u8, blame: Option<Blame>) {
        let rest = |hits, crits| Step::Suffer { hits, crits, blame };
        match (hits, crits) {
            (0, 0) => return,
            (0, _) => self.next(ship, rest(0, crits - 1)),
            _ => self.next(ship, rest(hits - 1, crits)),
        }
        let by_attack = self
            .battle
            .shot()
            .map(|shot| Blame::on(Fate::Attack, Some(shot.attacker)));
        self.note_blame(ship, blame.or(by_attack).unwrap_or_default());
        if let Some(attack) = self
            .battle
            .attack
            .as_mut()
            .filter(|attack| attack.shot.defender == ship)
        {
            attack.toll.damage = attack.toll.damage.saturating_add(1);
        }
        if let Some(card) = self.battle[ship]
            .foretold
            .take_if(|_| hits == 0 && by_attack.is_some())
        {
            let held = self.battle[ship]
                .conditions()
                .to_vec()
                .into_iter()
                .map(|(held, _)| held);
            for held in held.filter(|&held| {
                Card::Condition(held)
                    .effects()
                    .any(|effect| *effect == Effect::Foretell)
            }) {
                self.lift_condition(ship, held);
            }
            self.deal(ship, Incoming::Faceup(card));
        } else if self.battle[ship].shields > 0 {
            self.lose(ship, Token::Shield);
        } else {
            self.deal_card(ship, hits == 0);
        }
    }

    /// Deals a damage card, whatever the shields.
    pub(super) fn deal_outright(&mut self, ship: ShipId, is_faceup: bool, blame: Blame) {
        self.note_blame(ship, blame);
        self.deal_card(ship, is_faceup);
    }

    fn deal_card(&mut self, ship: ShipId, is_faceup: bool) {
        let is_faceup = is_faceup || self.battle[ship].has(Rule::TakesCardsFaceup);
        let picks = |attacker: &ShipId| self.battle[*attacker].has(Rule::PicksCriticals);
        let picker = self
            .battle
            .shot()
            .filter(|shot| shot.defender == ship)
            .map(|shot| shot.attacker)
            .filter(picks);
        match (is_faceup.then(|| self.draw(ship)).flatten(), picker) {
            (None, _) => self.deal(ship, Incoming::Facedown),
            (first, Some(attacker)) => {
                let drawn = [first, self.draw(ship), self.draw(ship)];
                self.ask(attacker, Question::Critical(drawn));
            }
            (first, None) if self.battle[ship].has(Rule::PicksOwnCriticals) => {
                let drawn = [first, self.draw(ship)];
                self.ask(ship, Question::OwnCritical(drawn));
            }
            (Some(card), None) => self.deal(ship, Incoming::Faceup(card)),
        }
    }

    pub(super) fn pick_critical(
        &mut self,
        victim: ShipId,
        drawn: &[Option<DamageCard>],
        card: DamageCard,
    ) {
        let picked = drawn.iter().position(|other| *other == Some(card));
        for (index, other) in drawn.iter().flatten().enumerate() {
            if Some(index) != picked {
                self.deck(victim).0.discard(*other);
            }
        }
        self.deal(victim, Incoming::Faceup(card));
    }

    fn deal(&mut self, ship: ShipId, card: Incoming) {
        // One card is dealt at a time.
        self.take_card(ship);
        self.battle[ship].incoming = Some(card);
        self.next(ship, Step::TakeCard);
        self.open(Window::CardDealt, Occasion::of(ship));
    }

    pub(super) fn take_card(&mut self, ship: ShipId) {
        let Some(incoming) = self.battle[ship].incoming.take() else {
            return;
        };
        if let Some(attack) = self
            .battle
            .attack
            .as_mut()
            .filter(|attack| attack.shot.defender == ship)
        {
            let count = if incoming == Incoming::Facedown {
                &mut attack.toll.facedown
            } else {
                &mut attack.toll.faceup
            };
            *count = count.saturating_add(1);
        }
        let on = None;
        let used = |card| move |_: &Battle| Happening::Used { ship, card, on };
        match incoming {
            Incoming::Facedown => {
                let (deck, dice) = self.deck(ship);
                deck.deal_facedown(ship, dice);
                self.add_facedown(ship);
            }
            Incoming::Faceup(card)
                if let Some(guard) = self.battle[ship].card_with(Rule::TurnsCardsFacedown) =>
            {
                self.tell(used(guard));
                self.deck(ship).0.lay_facedown(ship, card);
                self.add_facedown(ship);
            }
            Incoming::Faceup(card) if let Some(guard) = self.battle[ship].discards(card) => {
                self.tell(used(guard));
                self.discard_unresolved(ship, card);
            }
            Incoming::Faceup(card) => {
                self.battle[ship].take_critical(card);
                self.tell(|battle| Happening::Damaged {
                    ship,
                    card: Some(card),
                    hull: battle[ship].hull(),
                });
                self.reveal_card(ship, Card::Damage(card));
                self.check_hull(ship);
            }
        }
    }

    fn check_hull(&mut self, ship: ShipId) {
        if self.battle[ship].hull() == 0 {
            self.open(Window::Wrecked, Occasion::of(ship));
        }
    }

    fn add_facedown(&mut self, ship: ShipId) {
        self.battle[ship].facedown = self.battle[ship].facedown.saturating_add(1);
        self.tell(|battle| Happening::Damaged {
            ship,
            card: None,
            hull: battle[ship].hull(),
        });
        self.check_hull(ship);
    }

    fn discard_unresolved(&mut self, ship: ShipId, card: DamageCard) {
        self.deck(ship).0.discard(card);
        self.tell(|_| Happening::Discarded {
            ship,
            card: Card::Damage(card),
        });
    }

    pub(super) fn ignore_incoming(&mut self, ship: ShipId) {
        if let Some(Incoming::Faceup(card)) = self.battle[ship].incoming.take() {
            self.discard_unresolved(ship, card);
        }
    }

    pub(super) fn muffle(&mut self, ship: ShipId) {
        if let Some(Incoming::Faceup(card)) = self.battle[ship].incoming.take() {
            self.deck(ship).0.lay_facedown(ship, card);
            self.add_facedown(ship);
        }
    }

    pub(super) fn worsen(&mut self, ship: ShipId) {
        if let Some(card) = self.draw(ship) {
            self.battle[ship].incoming = Some(Incoming::Faceup(card));
        }
    }

    pub(super) fn flip(&mut self, ship: ShipId, card: DamageCard) {
        if self.battle[ship].remove_critical(card) {
            self.deck(ship).0.lay_facedown(ship, card);
            self.battle[ship].facedown = self.battle[ship].facedown.saturating_add(1);
            self.tell(|battle| Happening::Flipped {
                ship,
                card,
                hull: battle[ship].hull(),
            });
        }
    }

    pub(super) fn mend(&mut self, ship: ShipId) {
        self.battle[ship].facedown -= 1;
        self.deck(ship).0.discard_facedown(ship, 1);
        self.tell(|battle| Happening::Mended {
            ship,
            hull: battle[ship].hull(),
        });
    }

    /// Turns a facedown card faceup: the latest, or else one at random.
    pub(super) fn expose(&mut self, ship: ShipId, is_latest: bool, blame: Blame) {
        let has_any = self.battle[ship].facedown > 0;
        let (deck, dice) = self.deck(ship);
        let Some(card) = has_any
            .then(|| deck.take_facedown(ship, is_latest, dice))
            .flatten()
        else {
            return;
        };
        self.note_blame(ship, blame);
        self.battle[ship].facedown -= 1;
        self.battle[ship].take_critical(card);
        self.tell(|battle| Happening::Exposed {
            ship,
            card,
            hull: battle[ship].hull(),
        });
        self.reveal_card(ship, Card::Damage(card));
        self.check_hull(ship);
    }

    pub(super) fn revive(&mut self, ship: ShipId) {
        for task in self.agenda.iter_mut() {
            if let Task::Ship(victim, Step::Suffer { hits, crits, .. }) = task
                && *victim == ship
            {
                (*hits, *crits) = (0, 0);
            }
        }
        Vec::from_iter(self.battle[ship].faceup())
            .into_iter()
            .for_each(|card| self.flip(ship, card));
        (0..self.battle[ship].facedown).for_each(|_| self.mend(ship));
    }

    pub(super) fn foretell(&mut self, ship: ShipId, card: DamageCard) {
        self.deck(ship).0.take(card);
        self.battle[ship].foretold = Some(card);
    }
}
