//! What an action, or a change of course, is worth to the ship that makes it.

use super::{Appraisal, LOCK, SOME};
use crate::dogfight::ai::priorities::lock_target;
use crate::dogfight::ai::targeting::reach;
use crate::dogfight::ai::veteran;
use crate::dogfight::cards::{Part, Scope, Token, Window};
use crate::dogfight::geometry::{Base, FiringArc, MAX_RANGE};
use crate::dogfight::rules::Flight;
use crate::dogfight::state::{Action, Choice, Deed, Occasion, Ship, ShipId};
use crate::table::Vector;

/// A point of the veteran's score for a position.
const POSITION: f32 = 2.0;

impl Appraisal<'_> {
    /// What an action is worth to the ship that takes it, leaving aside any move.
    pub fn action(&self, ship: &Ship, action: Action) -> f32 {
        let battle = self.view.battle;
        match action {
            Action::Focus => self.token(ship, Token::Focus, ship.focus),
            Action::Evade => self.token(ship, Token::Evade, ship.evade),
            Action::Lock(target) => self.lock(ship, target),
            Action::Cloak => self.token(ship, Token::Cloak, 0) + SOME + self.silence(ship),
            Action::Reinforce { fore } => {
                let is_ahead = |enemy: &Ship| {
                    ship.printed_arcs()
                        .iter()
                        .any(|&arc| ship.base().has_in(arc, &veteran::lead(battle, enemy)))
                };
                let aims = |enemy: &&Ship| {
                    reach(enemy, &veteran::lead(battle, enemy), &ship.base()).is_some()
                };
                1.6 * battle
                    .enemies_of(ship)
                    .filter(aims)
                    .filter(|enemy| is_ahead(enemy) == fore)
                    .count() as f32
            }
            Action::Coordinate(friend) => {
                let (help, friend) = (self.helping(ship, &battle[friend]), &battle[friend]);
                let can_act = !battle.actions(friend, Scope::Free).is_empty();
                help + f32::from(can_act)
                    * (SOME + self.token(friend, Token::Focus, 0))
                    * (friend.cost as f32 / ship.cost.max(1) as f32)
                        .sqrt()
                        .min(1.3)
            }
            Action::Reload => 2.0 + self.token(ship, Token::Disabled, ship.disabled),
            Action::RotateArc(arc) => self.arc(ship, arc) - self.arc(ship, ship.mobile),
            Action::Jam(enemy) => {
                -self.token(&battle[enemy], Token::Jam, battle[enemy].jam)
                    + 0.5 * self.prospects(&battle[enemy]).0
            }
            Action::Card(card) if let Some(part) = card.action() => {
                let deed = Deed::new(part, ship.id, Occasion::of(ship.id));
                let worths = self
                    .now
                    .ways(&deed)
                    .into_iter()
                    .map(|choice| self.sign(ship) * self.answer(&deed, choice));
                worths.reduce(f32::max).unwrap_or_default()
            }
            _ => 0.0,
        }
    }

    /// What a ship's cards add when it coordinates a friend, by which time it has had its action.
    fn helping(&self, ship: &Ship, friend: &Ship) -> f32 {
        let worths = ship
            .triggers(Window::Coordinates)
            .map(|(card, sentence, _)| {
                let (mut after, bases) = (ship.clone(), (ship.base(), friend.base()));
                after.perform(Action::Coordinate(friend.id).kind());
                let then = Appraisal {
                    view: self.view,
                    now: self
                        .view
                        .battle
                        .supposing(None, (&after, &bases.0), (friend, &bases.1)),
                };
                let occasion = Occasion::of(ship.id).with(friend.id);
                then.answer(
                    &Deed::new(Part::whole(card, sentence), ship.id, occasion),
                    Choice::Accept,
                )
            });
        worths.fold(0.0, f32::max)
    }

    pub fn lock(&self, ship: &Ship, target: ShipId) -> f32 {
        let (battle, wanted) = (self.view.battle, lock_target(self.view.battle, ship));
        let is_settled = ship.lock_at_stake().is_some()
            && wanted.is_none_or(|wanted| ship.locks.contains(&wanted));
        match () {
            () if battle[target].side == ship.side => 0.01 * f32::from(ship.locks.is_empty()),
            () if is_settled => {
                -SOME + f32::from(ship.reacts_to(Window::Locked) && ship.locks.contains(&target))
            }
            () => LOCK * (0.6 + 0.6 * f32::from(wanted == Some(target))),
        }
    }

    /// What a mobile arc is worth on one side: a shot that the front arc lacks, or enemies to come.
    pub fn arc(&self, ship: &Ship, arc: FiringArc) -> f32 {
        let (battle, base) = (self.view.battle, ship.base());
        let covers = |arc, enemy: &Base| {
            base.distance_in(arc, enemy)
                .is_some_and(|distance| distance <= MAX_RANGE)
        };
        let enemies = Vec::from_iter(
            battle
                .enemies_of(ship)
                .map(|enemy| veteran::lead(battle, enemy)),
        );
        let gains_shot = enemies.iter().any(|enemy| covers(arc, enemy))
            && !enemies.iter().any(|enemy| covers(FiringArc::Front, enemy));
        let inward =
            base.pose.offset_of(Vector::ZERO).x * if arc == FiringArc::Right { 1.0 } else { -1.0 };
        4.0 * f32::from(gains_shot && self.view.battle.is_to_fire(ship))
            + 0.2 * f32::from(matches!(arc, FiringArc::Left | FiringArc::Right) && inward >= 0.0)
    }

    /// What it gains by flying this in place of what it has revealed.
    pub(super) fn steering(&self, ship: &Ship, flight: &Flight) -> f32 {
        let battle = self.view.battle;
        let planned = match ship.round.revealed.filter(|_| !ship.round.moved) {
            Some(set) => veteran::score(battle, ship, &battle.flight(ship, set)),
            None => veteran::standing(battle, ship, &ship.base()),
        };
        POSITION * (veteran::score(battle, ship, flight) - planned)
    }

    pub(super) fn turning_round(&self, ship: &Ship) -> f32 {
        let turned = ship.base().placed(ship.pose.advanced(Vector::ZERO, 180.0));
        POSITION
            * (veteran::standing(self.view.battle, ship, &turned)
                - veteran::standing(self.view.battle, ship, &ship.base()))
    }
}
