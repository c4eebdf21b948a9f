//! Carrying out actions, and the other moves that are no maneuver.

use super::agenda::Step;
use super::engine::Engine;
use crate::dogfight::cards::{Rule, Scope, Stat, Token, Window};
use crate::dogfight::geometry::{FiringArc, Reposition, Shift};
use crate::dogfight::rules::action::is_reloaded;
use crate::dogfight::rules::{Cause, Happening, Shifting};
use crate::dogfight::state::{Action, Deed, Detail, Hazard, Occasion, Question, ShipId};
use crate::table::Vector;

impl Engine<'_> {
    pub(super) fn action_step(&mut self, id: ShipId) {
        let ship = &self.battle[id];
        if ship.is_flying() && !ship.round.skips_action {
            for _ in 0..ship.modified(Stat::Actions, 1) {
                self.ask(id, Question::Action(Scope::Any));
            }
        }
    }

    pub(super) fn act(&mut self, ship: ShipId, action: Action) {
        let from = self.battle[ship].pose;
        let step = action.reposition(self.battle[ship].base());
        let to = step.map_or(from, |step| step.end.pose);
        self.battle[ship].perform(action.kind());
        self.tell(|_| Happening::Acted {
            ship,
            action,
            from,
            to,
        });
        let detail = Detail::Action {
            kind: action.kind(),
            is_veer: matches!(action, Action::RollAlong { .. }),
            is_stressed: self.battle[ship].stress > 0,
        };
        let occasion = Occasion {
            actor: ship,
            them: action.target(),
            detail,
        };
        self.then_open(Window::Acted, occasion);
        match action {
            Action::Focus => self.gain(ship, Token::Focus, None),
            Action::Evade => self.gain(ship, Token::Evade, None),
            Action::Cloak => self.gain(ship, Token::Cloak, None),
            Action::Reinforce { fore } => {
                self.gain(ship, if fore { Token::Fore } else { Token::Aft }, None)
            }
            Action::Jam(target) => self.gain(target, Token::Jam, Some(ship)),
            Action::Lock(target) => self.lock(ship, target, true),
            Action::Roll { .. } | Action::RollAlong { .. } | Action::Boost(_) => {
                step.iter().for_each(|step| self.shift(ship, step))
            }
            Action::Slam(maneuver) => {
                self.next(ship, Step::Receive(Token::Disabled, None));
                self.fly(
                    ship,
                    &self.battle.flight(&self.battle[ship], maneuver),
                    &Cause::Slam,
                );
            }
            Action::Coordinate(friend) => {
                self.ask(friend, Question::Action(Scope::Free));
                self.open(Window::Coordinates, occasion);
            }
            Action::Reload => {
                let spent = self.battle[ship].discarded().to_vec().into_iter();
                spent
                    .filter(|card| is_reloaded(card.slot))
                    .for_each(|card| self.restore(ship, card));
                self.gain(ship, Token::Disabled, None);
            }
            Action::RotateArc(arc) => self.turn_arc(ship, arc),
            Action::Card(card) => {
                let deed = card
                    .action()
                    .map(|part| Deed::new(part, ship, Occasion::of(ship)));
                deed.into_iter()
                    .for_each(|deed| self.ask(ship, Question::ability(deed, false)));
            }
        }
    }

    /// Makes a move, and meets whatever lies in its way.
    fn shift(&mut self, ship: ShipId, step: &Reposition) {
        self.place(ship, step.end.pose);
        if !self.battle[ship].has(Rule::IgnoresObstacles) {
            for rock in Vec::from_iter(self.battle.obstacles_met(step)) {
                self.meet_obstacle(ship, self.battle.asteroids[rock].is_debris);
            }
        }
        if !self.battle.bombs.is_empty() {
            self.set_off_mines(ship, &step.outline());
        }
    }

    /// What an obstacle does outside a maneuver.
    pub(super) fn meet_obstacle(&mut self, ship: ShipId, is_debris: bool) {
        self.next(
            ship,
            Step::RollDamage(
                if is_debris {
                    Hazard::Debris
                } else {
                    Hazard::Asteroid
                },
                1,
                None,
            ),
        );
        if is_debris {
            self.gain(ship, Token::Stress, None);
        }
    }

    fn shift_by(&mut self, ship: ShipId, shift: Shift, kind: Shifting) {
        let step = shift.from(self.battle[ship].base());
        self.tell(|_| Happening::Shifted {
            ship,
            kind,
            from: step.start.pose,
            to: step.end.pose,
        });
        self.shift(ship, &step);
    }

    /// In rising order of skill.
    pub(super) fn offer_decloaks(&mut self) {
        let mut cloaked = Vec::from_iter(
            self.battle
                .flying()
                .filter(|ship| ship.cloak > 0)
                .map(|ship| (self.battle.moving_rank(ship), ship.id)),
        );
        cloaked.sort();
        cloaked
            .into_iter()
            .rev()
            .for_each(|(_, ship)| self.ask(ship, Question::Decloak));
    }

    pub(super) fn decloak(&mut self, ship: ShipId, shift: Shift) {
        self.change_tokens(ship, Token::Cloak, -1);
        self.then_open(Window::Decloaked, Occasion::of(ship));
        self.shift_by(ship, shift, Shifting::Decloak);
    }

    pub(super) fn tug(&mut self, ship: ShipId, shift: Shift) {
        self.shift_by(ship, shift, Shifting::Tractor);
    }

    pub(super) fn spin(&mut self, ship: ShipId, degrees: f32) {
        let from = self.battle[ship].pose;
        let to = from.advanced(Vector::ZERO, degrees);
        self.tell(|_| Happening::Shifted {
            ship,
            kind: Shifting::Rotate,
            from,
            to,
        });
        self.place(ship, to);
    }

    pub(super) fn turn_arc(&mut self, ship: ShipId, arc: FiringArc) {
        self.battle[ship].mobile = arc;
        self.tell(|_| Happening::ArcTurned { ship, arc });
    }
}
