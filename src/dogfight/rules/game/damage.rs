//! Shields, damage cards and destruction.

use super::engine::{Engine, Step, Task};
use crate::dogfight::cards::dice::{Colour, Face, Pool};
use crate::dogfight::cards::{Ability, BombKind, Card, DamageCard, Rule, Window};
use crate::dogfight::rules::{Happening, Hazard};
use crate::dogfight::state::{
    Battle, Blame, Fate, Incoming, Loss, Phase, Question, ShipId, Token, Whereabouts,
};

impl Engine<'_> {
    /// Rolls dice outside an attack.
    pub(super) fn roll(&mut self, ship: ShipId, cause: Hazard, colour: Colour, count: u8) -> Pool {
        let pool = Pool::roll(colour, count, &mut self.secrets.dice);
        self.tell(|_| Happening::Rolled {
            ship,
            cause,
            colour,
            faces: pool.faces.to_vec(),
        });
        pool
    }

    pub(super) fn roll_damage(
        &mut self,
        ship: ShipId,
        hazard: Hazard,
        dice: u8,
        by: Option<ShipId>,
    ) {
        let pool = self.roll(ship, hazard, Colour::Red, dice);
        let fate = match hazard {
            Hazard::Asteroid => Fate::Asteroid,
            Hazard::Mine => Fate::Bomb(BombKind::Mine),
            Hazard::Card(card) => Fate::Card(card),
        };
        let (hits, crits) = (pool.count(Face::Hit), pool.count(Face::Crit));
        self.hurt(ship, hits, crits, Blame::on(fate, by));
    }

    /// Deals damage. During an attack, nobody is removed until all of its damage is dealt.
    pub(super) fn hurt(&mut self, ship: ShipId, hits: u8, crits: u8, blame: Blame) {
        if self.battle.attack.is_none() {
            self.agenda.push(Task::Casualties);
        }
        let blame = Some(blame);
        self.next(ship, Step::Suffer { hits, crits, blame });
    }

    /// Takes the next point of damage: hits come before critical hits.
    pub(super) fn suffer(&mut self, ship: ShipId, hits: u8, crits: u8, blame: Option<Blame>) {
        let rest = |hits, crits| Step::Suffer { hits, crits, blame };
        match (hits, crits) {
            (0, 0) => return,
            (0, _) => self.next(ship, rest(0, crits - 1)),
            _ => self.next(ship, rest(hits - 1, crits)),
        }
        let shot = self.battle.shot();
        let victim = &mut self.battle[ship];
        if victim.hull() > 0 {
            let by_attack = shot.map(|shot| Blame::on(Fate::Attack, Some(shot.attacker)));
            let Blame { fate, by } = blame.or(by_attack).unwrap_or_default();
            (victim.hurt_with, victim.hurt_by) = (fate, by);
        }
        let picker = shot.filter(|shot| {
            shot.defender == ship && self.battle[shot.attacker].has(Rule::PicksCriticals)
        });
        let mut draw = || self.secrets.deck.draw(&mut self.secrets.dice);
        if self.battle[ship].shields > 0 {
            self.change_tokens(ship, Token::Shield, -1);
        } else if hits > 0 {
            self.deal(ship, Incoming::Facedown);
        } else {
            match (draw(), picker) {
                (None, _) => self.deal(ship, Incoming::Facedown),
                (Some(card), None) => self.deal(ship, Incoming::Faceup(card)),
                (first, Some(shot)) => {
                    let drawn = [first, draw(), draw()];
                    self.ask(shot.attacker, Question::Critical(drawn));
                }
            }
        }
    }

    pub(super) fn pick_critical(&mut self, drawn: [Option<DamageCard>; 3], card: DamageCard) {
        let picked = drawn.iter().position(|other| *other == Some(card));
        for (index, other) in drawn.into_iter().flatten().enumerate() {
            if Some(index) != picked {
                self.secrets.deck.discard(other);
            }
        }
        if let Some(shot) = self.battle.shot() {
            self.deal(shot.defender, Incoming::Faceup(card));
        }
    }

    fn deal(&mut self, ship: ShipId, card: Incoming) {
        self.battle[ship].incoming = Some(card);
        self.next(ship, Step::TakeCard);
        self.open(ship, Window::CardDealt);
    }

    pub(super) fn take_card(&mut self, ship: ShipId) {
        match self.battle[ship].incoming.take() {
            None => {}
            Some(Incoming::Facedown) => {
                self.secrets
                    .deck
                    .deal_facedown(ship, &mut self.secrets.dice);
                self.add_facedown(ship);
            }
            Some(Incoming::Faceup(card)) => self.take_faceup(ship, card),
        }
    }

    fn add_facedown(&mut self, ship: ShipId) {
        self.battle[ship].facedown = self.battle[ship].facedown.saturating_add(1);
        self.tell(|battle| Happening::Damaged {
            ship,
            card: None,
            hull: battle[ship].hull(),
        });
    }

    fn take_faceup(&mut self, ship: ShipId, card: DamageCard) {
        let on = None;
        let used = |card| move |_: &Battle| Happening::Used { ship, card, on };
        if let Some(guard) = self.battle[ship].card_with(Rule::TurnsCardsFacedown) {
            self.tell(used(guard));
            self.secrets.deck.lay_facedown(ship, card);
            self.add_facedown(ship);
        } else if let Some(guard) = self.battle[ship].discards(card) {
            self.tell(used(guard));
            self.discard_unresolved(ship, card);
        } else {
            self.battle[ship].take_critical(card);
            self.tell(|battle| Happening::Damaged {
                ship,
                card: Some(card),
                hull: battle[ship].hull(),
            });
            for ability in card.abilities.iter().rev() {
                if let Ability::On(Window::Revealed, effect) = *ability {
                    self.next(ship, Step::effect(Card::Damage(card), effect));
                }
            }
        }
    }

    pub(super) fn discard_unresolved(&mut self, ship: ShipId, card: DamageCard) {
        self.secrets.deck.discard(card);
        self.tell(|_| Happening::Discarded {
            ship,
            card: Card::Damage(card),
        });
    }

    pub(super) fn flip(&mut self, ship: ShipId, card: DamageCard) {
        if self.battle[ship].remove_critical(card) {
            self.secrets.deck.lay_facedown(ship, card);
            self.battle[ship].facedown = self.battle[ship].facedown.saturating_add(1);
            self.tell(|battle| Happening::Flipped {
                ship,
                card,
                hull: battle[ship].hull(),
            });
        }
    }

    pub(super) fn casualties(&mut self) {
        let shot = self.battle.shot();
        let attacker_skill = shot.map(|shot| self.battle[shot.attacker].skill());
        let is_combat_over = self.battle.phase == Phase::End;
        for id in (0..self.battle.ships.len() as u8).map(ShipId) {
            let ship = &mut self.battle[id];
            if !ship.is_alive() || ship.hull() > 0 {
                continue;
            }
            let is_news = !std::mem::replace(&mut ship.round.is_wreck, true);
            ship.round.fires_back |= attacker_skill == Some(ship.skill());
            if is_combat_over || !ship.lingers() {
                let blame = Blame::on(ship.hurt_with, ship.hurt_by);
                self.remove(id, blame);
            } else if is_news {
                self.tell(|_| Happening::Lingers { ship: id });
            }
        }
    }

    pub(super) fn remove(&mut self, id: ShipId, blame: Blame) {
        let ship = &mut self.battle[id];
        let pose = ship.pose;
        let side = ship.side;
        ship.whereabouts = Whereabouts::Gone;
        (ship.focus, ship.evade, ship.stress, ship.ion) = (0, 0, 0, 0);
        self.secrets.deck.discard_facedown(id, u8::MAX);
        for card in ship.faceup().collect::<Vec<_>>() {
            ship.remove_critical(card);
            ship.facedown = ship.facedown.saturating_add(1);
            self.secrets.deck.discard(card);
        }
        self.place(id, pose);
        self.tally.losses.push(Loss {
            ship: id,
            side,
            round: self.battle.round,
            at: pose.at(),
            by: blame.by,
            fled: blame.fate.leaves_the_board(),
            fate: blame.fate,
        });
        self.tell(|_| Happening::Removed {
            ship: id,
            pose,
            blame,
        });
        for other in (0..self.battle.ships.len() as u8).map(ShipId) {
            self.unlock(id, other);
            self.unlock(other, id);
        }
    }
}
