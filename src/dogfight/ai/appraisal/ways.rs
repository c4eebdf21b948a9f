//! What each way of an effect that is a choice is worth.

use super::holdings::keeping;
use super::{Appraisal, CARD, LOCK, SOME};
use crate::dogfight::ai::bombing::best_drop;
use crate::dogfight::ai::targeting::damage_worth;
use crate::dogfight::ai::veteran;
use crate::dogfight::cards::dice::{Colour, Face};
use crate::dogfight::cards::{Card, Effect, Rolling};
use crate::dogfight::odds::tactics::harm;
use crate::dogfight::state::{Choice, Deed, Detail, Dropping, Hazard, Question};

impl Appraisal<'_> {
    /// The worth of the best way for whoever chooses.
    pub(super) fn best_way(&self, deed: &Deed, effect: &'static Effect, is_ours: bool) -> f32 {
        let worths = self
            .now
            .ways(deed)
            .into_iter()
            .map(|choice| self.way(deed, effect, choice));
        worths
            .reduce(if is_ours { f32::max } else { f32::min })
            .unwrap_or_default()
    }

    /// The worth of one way of an effect that is a choice.
    pub(super) fn way(&self, deed: &Deed, effect: &'static Effect, choice: Choice) -> f32 {
        let (battle, ship) = (self.view.battle, self.now.ship(deed.subject));
        let own = match (effect, choice) {
            (Effect::Pick(_, effects) | Effect::PickUpTo(.., effects), Choice::Ship(other)) => {
                return self.effects(&deed.on(other), effects);
            }
            (Effect::Either(ways), Choice::Number(way)) => {
                return self.effects(deed, &ways[usize::from(way)].1);
            }
            (Effect::Shatter(effects), Choice::Number(rock)) => {
                let near = battle.flying().filter(|other| {
                    battle.asteroids[usize::from(rock)].range_to(&other.base()) == 1
                });
                return near
                    .map(|other| self.effects(&deed.on(other.id), effects))
                    .sum();
            }
            (Effect::Lock(_), Choice::Ship(target)) => self.lock(ship, target),
            (Effect::ShedLock, _) => LOCK,
            (Effect::FreeAction(_), Choice::Act(action)) => self.action(ship, action),
            (_, Choice::Attack { target, .. }) => {
                let (target, shots) = (&battle[target], self.now.granted_shots(deed, effect));
                let volley = |shot| {
                    battle
                        .volley((ship, &ship.base()), (target, &target.base()), shot, false)
                        .mean()
                };
                let mean = shots
                    .iter()
                    .find(|shot| shot.choice() == choice)
                    .map_or(0.0, volley);
                return -self.sign(target) * mean * damage_worth(target);
            }
            (Effect::Repair, Choice::Card(damage)) => (harm(damage) + 0.01) * damage_worth(ship),
            (Effect::Foretell, Choice::Card(damage)) => -harm(damage),
            (Effect::DiscardOne(_), Choice::Card(Card::Upgrade(card))) => -keeping(ship, card),
            (Effect::Restore(_) | Effect::Swap(_), Choice::Card(Card::Upgrade(card))) => {
                CARD * card.points as f32 + f32::from(card.is_ordnance())
            }
            (Effect::DropTimed | Effect::DropAhead | Effect::LayMines, Choice::Card(card))
                if let Some(kind) = card.bomb() =>
            {
                match effect {
                    Effect::LayMines => {
                        if kind.is_timed() {
                            -1.0
                        } else {
                            1.0
                        }
                    }
                    Effect::DropAhead => {
                        2.0 * best_drop(self.view, ship, kind, Dropping::Ahead).1 - 1.0
                    }
                    _ => 2.0 * best_drop(self.view, ship, kind, Dropping::Usual).1 - 1.0,
                }
            }
            (Effect::Guess(_), Choice::Fly(guess)) => {
                -SOME - f32::from(guess == veteran::expected(battle, ship))
            }
            (_, Choice::Fly(maneuver)) => self.steering(
                ship,
                &battle.offered_flight(ship, Question::ability(*deed, true), maneuver),
            ),
            (Effect::RotateArc, Choice::Arc(arc)) => {
                self.arc(ship, arc) - self.arc(ship, ship.mobile)
            }
            (Effect::Name, Choice::Face(face)) => self.naming(deed, face),
            // With few dice none is the likeliest count, and the one that needs help most.
            (Effect::GuessEvades, Choice::Number(evades)) => {
                1.0 - f32::from(
                    evades.abs_diff(battle.shot().map_or(0, |shot| shot.defence_dice / 3)),
                ) / 20.0
            }
            _ => SOME,
        };
        self.sign(ship) * own
    }

    /// A named result is kept for a defence while one is to come, and else spent on an attack.
    fn naming(&self, deed: &Deed, face: Face) -> f32 {
        let (battle, roller) = (self.view.battle, self.now.ship(deed.occasion.actor));
        let is_needed_later = || {
            battle
                .flying()
                .any(|ship| ship.side == roller.side && self.prospects(ship).1 > 0.0)
        };
        let is_wanted = match deed.occasion.detail {
            Detail::Roll(Rolling::Attack, ..) => face == Face::Crit && !is_needed_later(),
            Detail::Roll(Rolling::Defence, ..) => {
                face == Face::Evade
                    && battle.attack.iter().any(|attack| {
                        2 * attack.red.strikes() > attack.shot.defence_dice.saturating_sub(1)
                    })
            }
            Detail::Roll(_, Colour::Red, Some(Hazard::Asteroid | Hazard::Bomb(_))) => {
                face == Face::Blank && roller.health() <= 2
            }
            _ => false,
        };
        if is_wanted { 1.0 } else { -1.0 }
    }
}
