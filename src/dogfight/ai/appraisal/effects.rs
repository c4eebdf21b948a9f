//! What each effect of a card is worth.

use super::holdings::keeping;
use super::{ATTACK_DIE, Appraisal, CRIT, LOCK, SOME, STRESS};
use crate::dogfight::ai::bombing::best_drop;
use crate::dogfight::ai::targeting::damage_worth;
use crate::dogfight::cards::dice::Face;
use crate::dogfight::cards::{Card, ConditionCard, Difficulty, Effect, Token, Window};
use crate::dogfight::odds::tactics;
use crate::dogfight::odds::tactics::harm;
use crate::dogfight::state::{Deed, Detail, Dropping, Incoming, Question};

impl Appraisal<'_> {
    pub(super) fn effect(&self, deed: &Deed, effect: &'static Effect) -> f32 {
        let (battle, reading) = (self.view.battle, self.now.read(deed));
        let (ship, owner, card) = (
            self.now.ship(deed.subject),
            self.now.ship(deed.owner),
            deed.card(),
        );
        let attack = battle.attack.as_ref();
        let defender = self
            .now
            .shot
            .map_or(ship, |shot| self.now.ship(shot.defender));
        let through = attack.map_or(0, |attack| {
            attack
                .red
                .strikes()
                .saturating_sub(attack.green.count(Face::Evade))
        });
        if !self.now.can(deed) {
            return 0.0;
        }
        let own = match effect {
            Effect::To(who, effects) => {
                return reading
                    .ships(who, ship.id)
                    .iter()
                    .map(|&other| self.effects(&deed.on(other), effects))
                    .sum();
            }
            Effect::When(_, effects) => return self.effects(deed, effects),
            Effect::Times(amount, effects) => {
                return f32::from(reading.count(amount, ship.id)) * self.effects(deed, effects);
            }
            Effect::Maybe(effects) => (self.sign(ship) * self.effects(deed, effects)).max(0.0),
            Effect::Theirs(effects) => {
                return effects
                    .iter()
                    .map(|effect| {
                        self.best_way(&deed.at(effect), effect, ship.side == self.view.side)
                    })
                    .sum();
            }
            Effect::Roll(colour, dice, results) => {
                let chance = |faces: &[Face]| {
                    faces
                        .iter()
                        .map(|&face| colour.chance(face) as f32)
                        .sum::<f32>()
                };
                return results
                    .iter()
                    .map(|(faces, effects)| {
                        f32::from(*dice) * chance(faces) * self.effects(deed, effects)
                    })
                    .sum();
            }
            Effect::PickUpTo(most, ..) => {
                let mut worths = Vec::from_iter(
                    self.now
                        .ways(deed)
                        .into_iter()
                        .map(|choice| self.way(deed, effect, choice).max(0.0)),
                );
                worths.sort_by(|a, b| b.total_cmp(a));
                return worths.into_iter().take((*most).into()).sum();
            }
            Effect::FreeAction(_) => SOME + self.token(ship, Token::Focus, ship.focus),
            _ if effect.is_choice() => {
                return self.best_way(
                    deed,
                    effect,
                    (if effect.is_the_subjects() {
                        ship
                    } else {
                        owner
                    })
                    .side
                        == self.view.side,
                );
            }

            Effect::Gain(token) => self.token(ship, *token, ship.tokens(*token)),
            // The friend's last stress token is all that keeps it from its free action.
            Effect::Lose(Token::Stress)
                if deed.part.sentence.at == Some(Window::Coordinates) && ship.stress == 1 =>
            {
                STRESS + SOME + self.token(ship, Token::Focus, ship.focus)
            }
            Effect::Lose(token) | Effect::Spend(token) => {
                -self.token(ship, *token, ship.tokens(*token).saturating_sub(1))
            }
            Effect::LoseAll(token) => -(0..ship.tokens(*token))
                .map(|held| self.token(ship, *token, held))
                .sum::<f32>(),
            Effect::Instead => return self.prevention(deed),
            Effect::SpendLock => return -self.sign(owner) * LOCK,
            Effect::DropLock => -LOCK,
            Effect::TakeLock => LOCK * (self.prospects(ship).0 - self.prospects(owner).0),
            Effect::TakeAll => {
                let moved = |token: Token| {
                    f32::from(owner.tokens(token))
                        * (self.token(ship, token, ship.tokens(token))
                            - self.token(owner, token, 0))
                };
                moved(Token::Focus) + moved(Token::Evade)
            }

            Effect::Suffer(hits, crits) => {
                self.damage(ship, f32::from(*hits) + CRIT * f32::from(*crits))
            }
            Effect::RollDamage(dice) => self.damage(ship, ATTACK_DIE * f32::from(*dice)),
            Effect::Deal => self.damage(ship, 1.0),
            Effect::DealFaceup => self.damage(ship, CRIT),
            Effect::Alter(hits, crits) => {
                return -self.sign(defender)
                    * (f32::from(*hits) + CRIT * f32::from(*crits))
                    * damage_worth(defender);
            }
            Effect::Ignore => {
                3.0 * damage_worth(ship)
                    * f32::from(tactics::shrugs_off(
                        ship,
                        ship.incoming != Some(Incoming::Facedown),
                    ))
            }
            Effect::Muffle if let Some(Incoming::Faceup(damage)) = ship.incoming => {
                harm(Card::Damage(damage)) * damage_worth(ship)
            }
            Effect::Mend => damage_worth(ship),
            Effect::Expose => -0.6 * damage_worth(ship),
            Effect::ExposeDealt => {
                -0.6 * damage_worth(ship)
                    * attack.map_or(0.0, |attack| attack.toll.facedown.into())
                    * f32::from(ship.hull() > 0)
            }

            Effect::Discard | Effect::Flip if let Card::Damage(_) | Card::Condition(_) = card => {
                (harm(card) + SOME) * damage_worth(ship)
            }
            Effect::Discard => {
                return -self.sign(owner) * card.upgrade().map_or(0.0, |card| keeping(owner, card));
            }
            Effect::Flip => self.turning(owner, card),
            Effect::FlipOther(id) => ship
                .upgrades()
                .iter()
                .find(|other| other.id == *id)
                .map_or(0.0, |&other| self.turning(ship, Card::Upgrade(other))),
            Effect::Store => SOME,
            Effect::Unstore => -SOME,
            Effect::Assign(id)
                if ConditionCard::find(id, "").is_ok_and(|card| {
                    Card::Condition(card)
                        .effects()
                        .any(|effect| *effect == Effect::LendSkill)
                }) =>
            {
                return self.sign(owner)
                    * 0.6
                    * (f32::from(ship.skill()) - f32::from(owner.skill()));
            }
            Effect::Assign(_) => {
                return self.sign(owner)
                    * (1.5 + damage_worth(ship) / 10.0 + self.prospects(ship).0);
            }
            Effect::Peek => -LOCK,
            Effect::Mark => return self.sign(owner) * ship.cost as f32,
            Effect::SetSkill(skill) => self.skill(ship, *skill),
            Effect::ShareSkill => self.skill(ship, owner.skill()),
            Effect::SwapSkill => self.skill(ship, owner.skill()) + self.skill(owner, ship.skill()),
            Effect::Lasting(span, ability) => self.ability(ship, ability, *span),

            Effect::SkipAction => -0.9 * (SOME + self.token(ship, Token::Focus, ship.focus)),
            Effect::EndAttacks => -ATTACK_DIE * 2.0 * self.strike(ship),
            Effect::Treat(colour) => {
                let stress = |colour| match colour {
                    Difficulty::Green => -f32::from(ship.stress > 0),
                    Difficulty::White => 0.0,
                    Difficulty::Red => 1.0,
                };
                let planned = ship.round.revealed.map(|set| ship.revealed_colour(set));
                1.5 * STRESS * (planned.map_or(0.0, stress) - stress(*colour))
            }
            Effect::TurnAround => self.turning_round(ship),
            Effect::Spin(_) if let Some(set) = ship.round.revealed => self.steering(
                ship,
                &battle.offered_flight(ship, Question::ability(*deed, true), set),
            ),
            Effect::Launch => {
                if ship.hull() <= 2 {
                    5.0
                } else {
                    -1.0
                }
            }
            Effect::Drop(kind) => {
                2.0 * best_drop(self.view, ship, *kind, Dropping::WithDial).1 - 0.1
            }

            Effect::CancelEvade => {
                damage_worth(defender)
                    * attack.map_or(0.0, |attack| {
                        f32::from(attack.green.count(Face::Evade) <= attack.red.strikes())
                    })
            }
            Effect::CancelAll => {
                return -self.sign(defender) * self.damage(defender, through.into());
            }
            _ => SOME,
        };
        self.sign(ship) * own
    }

    /// The worth of stopping what a window has announced.
    fn prevention(&self, deed: &Deed) -> f32 {
        let (battle, actor) = (self.view.battle, self.now.ship(deed.occasion.actor));
        match (deed.part.sentence.at, deed.occasion.detail) {
            (Some(Window::Receiving(token)), _) => {
                -self.sign(actor)
                    * self.token(actor, token, actor.tokens(token))
                    * (actor.cost as f32 / self.now.ship(deed.owner).cost.max(1) as f32).sqrt()
            }
            (Some(Window::Detonating), Detail::Bomb(bomb)) => {
                let caught = battle.flying().filter(|ship| bomb.is_near(&ship.base()));
                SOME + caught
                    .map(|ship| self.sign(ship) * damage_worth(ship))
                    .sum::<f32>()
            }
            _ => self.sign(actor) * damage_worth(actor),
        }
    }
}
