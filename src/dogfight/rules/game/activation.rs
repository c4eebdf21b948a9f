//! A ship's activation: reveal, move, stress, and what it flew into.

use super::engine::{Engine, Step};
use crate::dogfight::cards::{Difficulty, Scope, Stat, Window};
use crate::dogfight::geometry::{Bearing, Maneuver, Pose};
use crate::dogfight::rules::{Cause, Flight, Happening, Hazard, chart, why};
use crate::dogfight::state::{Blame, Fate, Question, Seat, ShipId, Token, Whereabouts};

/// Ships that bumped stay touching while they are no further apart than this.
const CONTACT: f32 = 0.05;
/// What a stressed ship flies in place of a red maneuver.
const STRESSED_MOVE: Maneuver = Maneuver::new(2, Bearing::Straight);

impl Engine<'_> {
    pub(super) fn activate(&mut self, id: ShipId) {
        let ship = &self.battle[id];
        let dial = self.secrets.dials.iter().position(|dial| dial.ship == id);
        let (maneuver, cause) = if ship.whereabouts == Whereabouts::Away {
            (chart::fastest_straight(ship), Cause::Reentry)
        } else if ship.is_ionised() {
            (Maneuver::DRIFT, Cause::Ion)
        } else if let Some(dial) = dial.map(|index| self.secrets.dials.remove(index)) {
            self.show(id);
            (dial.maneuver, Cause::Dial(dial.thought))
        } else {
            let (maneuver, roll) = chart::roll(self.battle, ship, &mut self.secrets.dice);
            (maneuver, Cause::Chart(roll))
        };
        let is_revealed = matches!(cause, Cause::Dial(_) | Cause::Chart(_));
        self.battle[id].round.started_at = Some(self.battle[id].pose);
        self.battle[id].round.moved = true;
        self.battle[id].round.revealed = Some(maneuver);
        self.next(id, Step::Fly(cause));
        if is_revealed {
            self.open(id, Window::DialRevealed);
        }
    }

    pub(super) fn fly_revealed(&mut self, id: ShipId, cause: Cause) {
        let ship = &self.battle[id];
        let Some(maneuver) = ship.round.revealed else {
            return;
        };
        let (flight, cause) = if cause == Cause::Ion {
            (self.battle.drift(ship), cause)
        } else if ship.can_fly(maneuver) {
            (self.battle.flight(ship, maneuver), cause)
        } else {
            let flight = self.battle.white_flight(ship, STRESSED_MOVE);
            (flight, Cause::TooStressed(maneuver))
        };
        if flight.keeps_action() && !flight.off_board {
            for _ in 0..ship.modified(Stat::Actions, 1) {
                self.ask(id, Question::Action(Scope::Any));
            }
        }
        self.fly(id, &flight, &cause);
    }

    pub(super) fn fly(&mut self, id: ShipId, flight: &Flight, cause: &Cause) {
        let is_lifted = match cause {
            Cause::Chart(_) | Cause::Reentry => true,
            Cause::Ion | Cause::Card(_) => self.setup.seats[self.battle[id].side] == Seat::CHART,
            _ => false,
        };
        self.tell(|battle| Happening::Flew {
            ship: id,
            flight: flight.clone(),
            stress: battle[id].stress,
            cause: cause.clone(),
            why: why::maneuver(battle, flight, cause),
        });
        if flight.off_board && *cause == Cause::Reentry {
            return;
        }
        self.battle[id].whereabouts = Whereabouts::Flying;
        self.place(id, flight.end.pose);
        if flight.off_board && !is_lifted {
            let blame = match cause {
                Cause::Ion => Blame::on(Fate::Drifted, self.battle[id].ionised_by),
                _ => Blame::on(Fate::Fled, None),
            };
            return self.remove(id, blame);
        } else if flight.off_board {
            self.battle[id].whereabouts = Whereabouts::Away;
            let pose = self.battle.return_pose(&self.battle[id], flight.end.at());
            self.place(id, pose);
        } else {
            self.collide(id, flight);
        }
        if *cause == Cause::Ion {
            self.change_tokens(id, Token::Ion, i8::MIN);
        }
        let (window, stress) = match flight.difficulty {
            Difficulty::Green => (Window::AfterGreenManeuver, -1),
            Difficulty::White => return,
            Difficulty::Red => (Window::AfterRedManeuver, 1),
        };
        if !flight.off_board {
            self.open(id, window);
        }
        self.change_tokens(id, Token::Stress, stress);
    }

    fn collide(&mut self, id: ShipId, flight: &Flight) {
        for &other in &flight.touching {
            if !self.battle[id].touching.contains(&other) {
                self.battle[id].touching.push(other);
                self.battle[other].touching.push(id);
            }
        }
        if flight.mines > 0 {
            self.set_off_mines(id, &flight.template.outline(flight.place));
        }
        if flight.bumped || flight.ends_on_asteroid {
            self.open(id, Window::AfterCollision);
        }
        for _ in &flight.asteroids {
            self.next(id, Step::RollDamage(Hazard::Asteroid, 1, None));
        }
    }

    /// Puts a ship down, and parts it from the ships that it no longer touches.
    pub(super) fn place(&mut self, id: ShipId, pose: Pose) {
        self.battle[id].pose = pose;
        for other in std::mem::take(&mut self.battle[id].touching) {
            let ship = &self.battle[id];
            if ship.is_flying() && ship.base().gap(&self.battle[other].base()) <= CONTACT {
                self.battle[id].touching.push(other);
            } else {
                self.battle[other].touching.retain(|touched| *touched != id);
            }
        }
    }
}
