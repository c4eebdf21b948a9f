//! What a ship's tokens, health and standing abilities are worth to it.

use super::{ATTACK_DIE, Appraisal, CARD, DEFENCE_DIE, LOCK, SOME, STRESS};
use crate::dogfight::ai::priorities::Exposure;
use crate::dogfight::ai::targeting::{damage_worth, kill_worth};
use crate::dogfight::cards::dice::Stage;
use crate::dogfight::cards::{
    Ability, BarAction, Card, Difficulty, Effect, Rule, Span, Stat, Token, UpgradeCard, Window,
};
use crate::dogfight::geometry::{MAX_RANGE, Size};
use crate::dogfight::state::{Phase, Ship};

/// Ships that have yet to move may fight this round if they are this near.
const CLOSING: f32 = MAX_RANGE + 220.0;

impl Appraisal<'_> {
    /// How likely a ship is to fire in the rest of this round, and how many attacks it can expect.
    pub(super) fn prospects(&self, ship: &Ship) -> (f32, f32) {
        let battle = self.view.battle;
        match battle.phase {
            Phase::Deployment | Phase::End => (0.0, 0.0),
            Phase::Planning | Phase::Activation
                if battle.flying().any(|other| !other.round.moved) =>
            {
                let near = battle
                    .enemies_of(ship)
                    .filter(|enemy| enemy.pose.at().distance(ship.pose.at()) < CLOSING)
                    .count();
                (0.6 * f32::from(near > 0), (0.4 * near as f32).min(1.0))
            }
            _ => {
                let fires =
                    !ship.round.fought && Exposure::at(battle, ship, &ship.base()).shot.is_some();
                let aims = |enemy: &&Ship| {
                    !enemy.round.fought
                        && battle.would_fire(enemy, &enemy.base(), ship, &ship.base())
                };
                (
                    fires.into(),
                    battle.enemies_of(ship).filter(aims).count() as f32,
                )
            }
        }
    }

    /// The cost of being unable to attack. An attack that has been declared is not lost.
    pub(super) fn silence(&self, ship: &Ship) -> f32 {
        -3.0 * self.prospects(ship).0 * f32::from(self.view.battle.is_to_fire(ship))
    }

    /// What one more token is worth to a ship that has `held` of them.
    pub(super) fn token(&self, ship: &Ship, token: Token, held: u8) -> f32 {
        let ((fires, threats), share) = (
            self.prospects(ship),
            1.0 / f32::from(held.saturating_add(1)),
        );
        let keeps = 0.6 * f32::from(ship.has(Rule::Keeps(token)));
        match token {
            Token::Focus => (0.1 + keeps + 1.3 * fires + 0.9 * threats.min(1.5)) * share,
            Token::Evade => (0.05 + keeps + 1.3 * threats.min(1.5)) * share,
            Token::Fore | Token::Aft | Token::Cloak => 0.05 + 1.3 * threats,
            Token::Shield => damage_worth(ship),
            Token::Stress if ship.has(Rule::ActsUnderStress) => -SOME,
            Token::Stress => {
                // The first one costs an action that is still to come.
                let is_to_act = self.view.battle.phase == Phase::Activation
                    && ship.round.moved
                    && !ship.has_acted()
                    && !ship.round.skips_action;
                -STRESS * 1_f32.midpoint(share)
                    - f32::from(is_to_act && held == 0) * self.token(ship, Token::Focus, ship.focus)
            }
            Token::Ion if held == 0 && ship.size() == Size::Large => -SOME,
            Token::Ion if ship.is_ionised() && held == ship.ion => -0.05,
            Token::Ion => -1.0 - threats.min(1.0),
            Token::Disabled => (self.silence(ship) - 0.05) * f32::from(held == 0),
            Token::Tractor => -1.0 - threats,
            Token::Jam => -LOCK * share,
        }
    }

    pub(super) fn damage(&self, ship: &Ship, amount: f32) -> f32 {
        let is_lethal = amount >= f32::from(ship.health());
        -amount.min(ship.health().into()) * damage_worth(ship)
            - 3.0 * kill_worth(ship) * f32::from(is_lethal)
    }

    /// What one point of damage to whomever a ship attacks is worth to it.
    pub(super) fn strike(&self, ship: &Ship) -> f32 {
        match self.now.shot {
            Some(shot) if shot.attacker == ship.id => damage_worth(self.now.ship(shot.defender)),
            _ => 3.0 * self.prospects(ship).0,
        }
    }

    /// What a standing ability is worth to a ship, in the attack in progress or else this round.
    pub(super) fn ability(&self, ship: &Ship, ability: &Ability, span: Span) -> f32 {
        let threats = if span == Span::Attack {
            1.0
        } else {
            self.prospects(ship).1
        };
        let dial = self
            .view
            .dials
            .iter()
            .find(|(id, _)| *id == ship.id)
            .map(|(_, set)| *set);
        let is_red = dial.is_some_and(|set| ship.difficulty(set) == Some(Difficulty::Red));
        match *ability.core() {
            Ability::Bonus(Stat::AttackDice | Stat::Primary, by) => {
                ATTACK_DIE * f32::from(by) * self.strike(ship)
            }
            Ability::Bonus(Stat::Agility | Stat::DefenceDice, by) => {
                DEFENCE_DIE * f32::from(by) * threats * damage_worth(ship)
            }
            Ability::Bonus(Stat::Frozen(token), _) => {
                -DEFENCE_DIE * damage_worth(ship) * f32::from(ship.tokens(token) == 1)
            }
            Ability::Bonus(_, by) => SOME * f32::from(by),
            Ability::Dice(ref sentence) if sentence.stage == Some(Stage::Attack) => {
                ATTACK_DIE * self.strike(ship)
            }
            Ability::Dice(_) => DEFENCE_DIE * threats * damage_worth(ship),
            Ability::May(ref sentence) if sentence.then == [Effect::Treat(Difficulty::White)] => {
                1.5 * STRESS * f32::from(is_red)
            }
            Ability::Weapon(_) => 2.5,
            Ability::May(ref sentence)
                if sentence.pay.is_empty() && sentence.at == Some(Window::Acted) =>
            {
                LOCK
            }
            Ability::May(_) | Ability::Must(_) | Ability::Recolour(..) => 0.0,
            Ability::AddAction(action) => {
                if action == BarAction::Boost {
                    SOME
                } else {
                    SOME / 2.0
                }
            }
            Ability::Rule(Rule::Waived) => -SOME,
            Ability::Rule(Rule::NoAttacks) => -1.5,
            Ability::Rule(Rule::NoTokensOnDice) => {
                -1.5 * self.prospects(ship).0
                    * (f32::from(ship.focus > 0) + ship.locks.len() as f32)
            }
            Ability::Rule(Rule::Keeps(_)) => -1.0,
            Ability::Rule(Rule::Guards) => {
                let covers = self
                    .view
                    .battle
                    .friends_within(1, ship)
                    .any(|friend| self.prospects(friend).1 > 0.0);
                2.0 * f32::from(covers && threats > 0.0) - SOME
            }
            Ability::Rule(Rule::ActsUnderStress) => {
                3.0 * f32::from(is_red || ship.stress > 0) * threats.max(self.prospects(ship).0)
            }
            Ability::Rule(Rule::IgnoresObstacles) => {
                let flight = dial.map(|set| self.view.battle.flight(ship, set));
                flight.map_or(0.0, |flight| {
                    2.0 * (flight.asteroids.len() as f32 + f32::from(flight.debris))
                })
            }
            Ability::Rule(
                Rule::RedUnderStress
                | Rule::FiresFromRocks
                | Rule::NeverObstructed
                | Rule::NoSpendingLocks,
            ) => 0.0,
            _ => SOME,
        }
    }

    /// What turning a dual card over gains.
    pub(super) fn turning(&self, ship: &Ship, card: Card) -> f32 {
        let backs = card.abilities().iter().map(|ability| match ability {
            Ability::Front(inner) => -self.ability(ship, inner, Span::Round),
            Ability::Back(inner) => self.ability(ship, inner, Span::Round),
            _ => 0.0,
        });
        backs.sum::<f32>()
            * if card.upgrade().is_some_and(|card| ship.is_flipped(card)) {
                -1.0
            } else {
                1.0
            }
    }

    /// Firing earlier is good, and so is being placed later.
    pub(super) fn skill(&self, ship: &Ship, skill: u8) -> f32 {
        let weight = if self.view.battle.phase == Phase::Deployment {
            1.0
        } else {
            self.prospects(ship).0
        };
        0.15 * (f32::from(skill) - f32::from(ship.skill())) * weight
    }
}

/// What it is worth not to discard a card.
pub(super) fn keeping(ship: &Ship, card: UpgradeCard) -> f32 {
    (SOME + CARD * card.points.max(0) as f32) / f32::from(1 + ship.stock(card).min(1))
}
