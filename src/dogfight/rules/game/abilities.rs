//! What each effect of a card does, once its ship has chosen how to use it.

use super::engine::{Engine, Step};
use crate::dogfight::cards::dice::{Colour, Cost, Face, Stage};
use crate::dogfight::cards::{BarAction, Card, Effect, Scope, UpgradeCard};
use crate::dogfight::geometry::Maneuver;
use crate::dogfight::rules::{Cause, Happening, Hazard};
use crate::dogfight::state::{ActionKind, Blame, Choice, Fate, Incoming, Question, ShipId, Token};

const HARD_TURN_DICE: u8 = 2;

impl Engine<'_> {
    pub(super) fn use_card(&mut self, ship: ShipId, card: Card, effect: Effect, choice: Choice) {
        // A damage card announced itself when it was dealt, and a card's action when it was taken.
        let is_told = matches!(card, Card::Damage(_)) && effect != Effect::SufferDamage;
        let on = match choice {
            Choice::Ship(other) => Some(other),
            _ => None,
        };
        if on.is_some() || !(is_told || self.battle[ship].has_performed(ActionKind::Card(card))) {
            self.tell(|_| Happening::Used { ship, card, on });
        }
        match choice {
            Choice::Accept => self.take_effect(ship, card, effect),
            Choice::Ship(other) => self.use_on(ship, effect, other),
            Choice::Act(action) => {
                if effect == Effect::PushOn {
                    self.battle[ship].round.pushed = true;
                    self.next(ship, Step::Stress);
                }
                self.act(ship, action);
            }
            Choice::Attack { target, arms } => {
                self.battle[ship].round.attacks_over = true;
                self.declare(ship, target, arms, Some(card));
            }
            Choice::Card(Card::Damage(damage)) => self.flip(ship, damage),
            Choice::Card(Card::Upgrade(weapon)) => self.discard(ship, weapon),
            Choice::Fly(turn) if effect == Effect::HardTurn => self.hard_turn(ship, card, turn),
            Choice::Fly(bank) => self.battle[ship].round.revealed = Some(bank),
            Choice::Pass | Choice::Card(Card::Pilot(_)) | Choice::Modify { .. } => {}
        }
    }

    /// The effects that need no choice but whether to use them.
    fn take_effect(&mut self, ship: ShipId, card: Card, effect: Effect) {
        let defender = self.battle.shot().map(|shot| shot.defender);
        let blame = Blame::on(Fate::Card(card), self.battle[ship].dealer_of(card));
        match (effect, card, defender) {
            (Effect::GainFocus, ..) => self.change_tokens(ship, Token::Focus, 1),
            (Effect::GainStress, ..) => self.change_tokens(ship, Token::Stress, 1),
            (Effect::RegainShield, ..) => self.regain_shield(ship),
            (Effect::SufferDamage, ..) => self.hurt(ship, 1, 0, blame),
            (Effect::RollForDamage, ..) => {
                let is_hit = self.roll_for(ship, card, Colour::Red, &[Face::Hit]);
                self.hurt(ship, is_hit.into(), 0, blame);
            }
            (Effect::Flip, Card::Damage(damage), _) => self.flip(ship, damage),
            (Effect::RollToFlip { on_crit }, Card::Damage(damage), _) => {
                let faces = [Face::Hit, if on_crit { Face::Crit } else { Face::Hit }];
                if self.roll_for(ship, card, Colour::Red, &faces) {
                    self.flip(ship, damage);
                }
            }
            (Effect::RollToMend, ..) => self.roll_to_mend(ship, card),
            (Effect::Discard, Card::Upgrade(upgrade), _) => self.discard(ship, upgrade),
            (Effect::ShrugOff, Card::Upgrade(upgrade), _) => self.shrug_off(ship, upgrade),
            (Effect::Drop(kind), Card::Upgrade(upgrade), _) => {
                self.discard(ship, upgrade);
                self.drop_bomb(ship, kind);
            }
            (Effect::RollToRelock, _, Some(defender)) => self.roll_to_relock(ship, card, defender),
            (Effect::StressDefender, _, Some(defender)) => {
                self.change_tokens(defender, Token::Stress, 1)
            }
            (Effect::TakeCrit, ..) => {
                if let Some(attack) = &mut self.battle.attack {
                    attack.uncancelled.1 -= 1;
                    let by = Some(attack.shot.attacker);
                    self.hurt(ship, 0, 1, Blame { by, ..blame });
                }
            }
            (Effect::Guard, ..) => {
                self.battle[ship].has_guarded = true;
                self.battle[ship].round.guarding = true;
            }
            (Effect::RollAway, ..) => {
                self.next(ship, Step::ability((card, Effect::ShedLock, true)));
                if !self.battle[ship].has_on_bar(BarAction::BarrelRoll) {
                    self.next(ship, Step::Stress);
                }
                self.next(ship, Step::effect(card, Effect::FreeAction(Scope::Roll)));
            }
            _ => {}
        }
    }

    /// The effects that are aimed at another ship.
    fn use_on(&mut self, ship: ShipId, effect: Effect, other: ShipId) {
        match effect {
            Effect::GrantAction { scope, .. } => self.ask(other, Question::Action(scope)),
            Effect::GiveFocus(_) => self.change_tokens(other, Token::Focus, 1),
            Effect::GrantLock(_) => self.ask(other, Question::Lock { besides: None }),
            Effect::LendSkill => {
                self.battle[other].round.lent_skill = Some(self.battle[ship].skill())
            }
            Effect::ShedLock => self.unlock(other, ship),
            _ => {}
        }
    }

    pub(super) fn discard(&mut self, ship: ShipId, card: UpgradeCard) {
        self.battle[ship].discard(card);
        self.tell(|_| Happening::Discarded {
            ship,
            card: Card::Upgrade(card),
        });
    }

    /// Rolls one die for a card, and says whether it shows one of `faces`.
    fn roll_for(&mut self, ship: ShipId, card: Card, colour: Colour, faces: &[Face]) -> bool {
        let pool = self.roll(ship, Hazard::Card(card), colour, 1);
        faces.iter().any(|&face| pool.count(face) > 0)
    }

    fn regain_shield(&mut self, ship: ShipId) {
        if self.battle[ship].shields < self.battle[ship].full_shields() {
            self.change_tokens(ship, Token::Shield, 1);
        }
    }

    fn roll_to_mend(&mut self, ship: ShipId, card: Card) {
        if self.roll_for(ship, card, Colour::Green, &[Face::Evade, Face::Focus]) {
            self.battle[ship].facedown -= 1;
            self.secrets.deck.discard_facedown(ship, 1);
            self.tell(|battle| Happening::Mended {
                ship,
                hull: battle[ship].hull(),
            });
        }
    }

    fn roll_to_relock(&mut self, ship: ShipId, card: Card, defender: ShipId) {
        if self.roll_for(ship, card, Colour::Green, &[Face::Evade]) {
            if let Some(attack) = &mut self.battle.attack {
                attack.used.push((Stage::Attack, Cost::Lock));
            }
            self.lock(ship, defender, true);
        }
    }

    fn shrug_off(&mut self, ship: ShipId, card: UpgradeCard) {
        if let Some(Incoming::Faceup(damage)) = self.battle[ship].incoming.take() {
            self.discard_unresolved(ship, damage);
        }
        self.regain_shield(ship);
        self.discard(ship, card);
    }

    fn hard_turn(&mut self, ship: ShipId, card: Card, turn: Maneuver) {
        if !self.battle[ship].has_on_bar(BarAction::Boost) {
            let damage = Step::RollDamage(Hazard::Card(card), HARD_TURN_DICE, None);
            self.next(ship, damage);
        }
        self.next(ship, Step::Stress);
        let flight = self.battle.white_flight(&self.battle[ship], turn);
        self.fly(ship, &flight, &Cause::Card(card));
    }
}
