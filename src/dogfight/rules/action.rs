//! The actions that a ship may take.

use crate::dogfight::cards::{Ability, BarAction, Rule, Scope, Stat, Window};
use crate::dogfight::geometry::{Bearing, Hand};
use crate::dogfight::state::{Action, ActionKind, Battle, Choice, Reposition, Ship, ShipId};

/// When a barrel roll is blocked at both ends and in the middle, this many steps each way are tried.
const SLIDE_STEPS: i8 = 10;

/// What forbids a barrel roll or a boost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("the ship would leave the board")]
    Edge,
    #[error("the ship would overlap another")]
    Ship,
    #[error("an asteroid is in the way")]
    Asteroid,
}

impl Ship {
    /// The level barrel rolls and the boosts that are on its bar.
    pub fn plain_moves(&self) -> impl Iterator<Item = Action> {
        let rolls = Hand::BOTH.map(|hand| Action::Roll { hand, slide: 0.0 });
        let all = rolls.into_iter().chain(Bearing::BOOSTS.map(Action::Boost));
        all.filter(|action| matches!(action.kind(), ActionKind::Bar(kind) if self.has_on_bar(kind)))
    }
}

impl Battle {
    /// The edge or the asteroid that forbids a move, wherever the ships stand.
    pub fn fixed_obstacle(&self, step: &Reposition) -> Option<Obstacle> {
        let reach = step.start.at().distance(step.end.at());
        let mut near = self
            .asteroids
            .iter()
            .filter(|rock| rock.centre().distance(step.end.at()) <= reach + rock.radius());
        if !step.end.is_on(self.board()) {
            Some(Obstacle::Edge)
        } else if near.any(|rock| rock.is_under(&step.end) || rock.meets(&step.outline())) {
            Some(Obstacle::Asteroid)
        } else {
            None
        }
    }

    pub fn obstacle(&self, ship: &Ship, step: &Reposition) -> Option<Obstacle> {
        let blocks = |other: &Ship| other.id != ship.id && other.base().overlaps(&step.end);
        self.fixed_obstacle(step)
            .or_else(|| self.flying().any(blocks).then_some(Obstacle::Ship))
    }

    /// The enemies that the ship could lock and has some reason to.
    pub fn lockable<'a>(&'a self, ship: &'a Ship) -> impl Iterator<Item = ShipId> + 'a {
        let renews = ship.bonus(Stat::Locks) > 0 || ship.reacts_to(Window::LockGained);
        self.enemies_of(ship)
            .filter(move |enemy| renews || !ship.locks.contains(&enemy.id))
            .filter(|enemy| ship.base().is_within(3, &enemy.base()))
            .map(|enemy| enemy.id)
    }

    /// Adds the actions within `scope` that the ship can take now.
    pub(super) fn offer_actions(&self, ship: &Ship, scope: Scope, options: &mut Vec<Choice>) {
        if !ship.is_flying() || (ship.stress > 0 && !ship.has(Rule::ActsUnderStress)) {
            return;
        }
        for action in BarAction::ALL {
            let on_bar = ship.has_on_bar(action);
            let in_scope = match scope {
                Scope::Any | Scope::Bar => on_bar,
                Scope::Focus => action == BarAction::Focus,
                Scope::BoostOrRoll => matches!(action, BarAction::Boost | BarAction::BarrelRoll),
                Scope::Roll => action == BarAction::BarrelRoll,
            };
            let is_barred = || on_bar && ship.has(Rule::NoBarActions);
            if in_scope && !is_barred() && !ship.has_performed(ActionKind::Bar(action)) {
                self.offer_bar_action(ship, action, options);
            }
        }
        if scope != Scope::Any {
            return;
        }
        for &(card, ability) in ship.abilities() {
            let choice = Choice::Act(Action::Card(card));
            if let Ability::Action(effect) = *ability
                && !ship.has_performed(ActionKind::Card(card))
                && !options.contains(&choice)
                && !self.uses(ship, card, effect).is_empty()
            {
                options.push(choice);
            }
        }
    }

    fn offer_bar_action(&self, ship: &Ship, action: BarAction, options: &mut Vec<Choice>) {
        let is_clear = |action: &Action| {
            let step = action.reposition(ship.base());
            step.is_some_and(|step| self.obstacle(ship, &step).is_none())
        };
        match action {
            BarAction::Focus => options.push(Choice::Act(Action::Focus)),
            BarAction::Evade => options.push(Choice::Act(Action::Evade)),
            BarAction::TargetLock => {
                options.extend(self.lockable(ship).map(Action::Lock).map(Choice::Act))
            }
            BarAction::Boost => {
                let boosts = Bearing::BOOSTS.map(Action::Boost).into_iter();
                options.extend(boosts.filter(is_clear).map(Choice::Act));
            }
            BarAction::BarrelRoll => {
                for hand in Hand::BOTH {
                    let roll = |share: f32| Action::Roll {
                        hand,
                        slide: share * ship.size().roll_play(),
                    };
                    let (before, rolls) = (options.len(), [0.0, 1.0, -1.0].map(roll));
                    options.extend(rolls.into_iter().filter(is_clear).map(Choice::Act));
                    if options.len() == before {
                        let shares = (-SLIDE_STEPS..SLIDE_STEPS)
                            .map(|step| f32::from(step) / f32::from(SLIDE_STEPS));
                        options.extend(shares.map(roll).find(is_clear).map(Choice::Act));
                    }
                }
            }
        }
    }
}
