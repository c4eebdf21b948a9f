//! A ship's activation: reveal, move, stress, and what it flew into.

use super::agenda::{Step, Task};
use super::engine::Engine;
use crate::dogfight::cards::{Card, Difficulty, Rule, Token, Window};
use crate::dogfight::geometry::{Bearing, Course, Maneuver, Pose};
use crate::dogfight::rules::{Cause, Flight, Happening, Shifting, chart, why};
use crate::dogfight::state::{
    Blame, Detail, Fate, Flown, Hazard, Occasion, Phase, Question, Seat, ShipId, Whereabouts,
};

/// Ships that bumped stay touching while they are no further apart than this.
const CONTACT: f32 = 0.05;
/// What a stressed ship flies in place of a red maneuver.
const STRESSED_MOVE: Maneuver = Maneuver::new(2, Bearing::Straight);

impl Engine<'_> {
    pub(super) fn activate(&mut self, id: ShipId) {
        if self.battle[id].is_fixed() {
            return;
        }
        let has_dial = self.secrets.dials.iter().any(|dial| dial.ship == id);
        let ship = &mut self.battle[id];
        let round = &mut ship.round;
        round.started_at = round.started_at.or(Some(ship.pose));
        (
            round.has_dial,
            round.moved,
            round.revealed,
            round.colour,
            round.dial_card,
        ) = (has_dial, false, None, None, None);
        let is_there = ship.is_flying();
        self.next(id, Step::Reveal);
        if is_there && !self.battle[id].is_ionised() {
            self.then_open(Window::BeforeDial, Occasion::of(id));
        }
        if is_there {
            self.open(Window::Activates, Occasion::of(id));
        }
    }

    pub(super) fn reveal(&mut self, id: ShipId) {
        let ship = &self.battle[id];
        let dial = self.secrets.dials.iter().position(|dial| dial.ship == id);
        // A card's move has just lifted it off the board.
        if ship.round.moved {
            return;
        }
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
        self.battle[id].round.revealed = Some(maneuver);
        if is_revealed
            && (self.is_heard(Window::DialRevealed) || maneuver.bearing.course() == Course::Tallon)
        {
            self.next(id, Step::Fly(cause));
            self.ask(id, Question::Slide);
            self.open(Window::DialRevealed, Occasion::of(id));
        } else {
            self.fly_revealed(id, cause);
        }
    }

    pub(super) fn peek(&mut self, ship: ShipId) {
        if let Some(dial) = self.secrets.dials.iter().find(|dial| dial.ship == ship) {
            let maneuver = dial.maneuver;
            self.show(ship);
            self.battle[ship].round.known_dial = Some(maneuver);
            self.tell(|_| Happening::DialSeen { ship, maneuver });
        }
    }

    /// Turns a dial that is still facedown.
    pub(super) fn reset_dial(&mut self, ship: ShipId, maneuver: Maneuver, card: Card) {
        if let Some(dial) = self.secrets.dials.iter_mut().find(|dial| dial.ship == ship) {
            (dial.maneuver, dial.thought) = (maneuver, None);
            let round = &mut self.battle[ship].round;
            (round.known_dial, round.dial_card) = (None, Some(card));
        }
    }

    pub(super) fn fly_revealed(&mut self, id: ShipId, cause: Cause) {
        let ship = &self.battle[id];
        let Some(maneuver) = ship.round.revealed else {
            return;
        };
        let colour = ship.revealed_colour(maneuver);
        let (flight, cause) = if cause == Cause::Ion {
            (self.battle.drift(ship), cause)
        } else if ship.is_too_stressed_for(colour) {
            (
                self.battle.white_flight(ship, STRESSED_MOVE),
                Cause::TooStressed(maneuver),
            )
        } else {
            (
                self.battle.flight_from(ship, ship.base(), maneuver, colour),
                cause,
            )
        };
        let round = &mut self.battle[id].round;
        (round.moved, round.colour, round.slide) = (true, None, None);
        round.skips_action |= !flight.keeps_action();
        if flight.bumped || matches!(cause, Cause::TooStressed(_)) {
            round.spin = 0.0;
        }
        self.fly(id, &flight, &cause);
    }

    pub(super) fn fly(&mut self, id: ShipId, flight: &Flight, cause: &Cause) {
        if self.battle[id].is_fixed() {
            return;
        }
        let is_lifted = match cause {
            Cause::Chart(_) | Cause::Reentry => true,
            Cause::Ion | Cause::Card(_) | Cause::Slam => {
                self.setup.seats[self.battle[id].side] == Seat::CHART
            }
            _ => false,
        };
        let ship = &mut self.battle[id];
        let (is_extra, card) = match *cause {
            Cause::Card(card) => (true, Some(card)),
            Cause::Slam => (true, None),
            _ => (false, ship.round.dial_card),
        };
        let defies_stress = ship.stress > 0 && flight.difficulty == Difficulty::Red;
        let card = card.or_else(|| {
            ship.card_with(Rule::RedUnderStress)
                .filter(|_| defies_stress)
        });
        let flown = flight.summary(matches!(cause, Cause::Dial(_) | Cause::Chart(_)));
        ship.round.flown = Some(flown);
        self.tell(|battle| Happening::Flew {
            ship: id,
            flight: flight.clone(),
            stress: battle[id].stress,
            cause: cause.clone(),
            why: why::maneuver(battle, flight, cause),
            card,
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
            (self.battle[id].whereabouts, self.battle[id].round.moved) = (Whereabouts::Away, true);
            let pose = self.battle.return_pose(&self.battle[id], flight.end.at());
            self.place(id, pose);
            if *cause == Cause::Ion {
                self.shed_ion(id);
            }
            return self.check_stress(id, Flown { debris: 0, ..flown });
        }
        let spin = std::mem::take(&mut self.battle[id].round.spin);
        if spin != 0.0 {
            self.spin(id, spin);
        }
        self.land(id, flight, flown, !is_extra, *cause == Cause::Ion);
    }

    /// All that follows a move, in reverse: the stress check, mines, cards, asteroids, the action
    /// step, and debris.
    fn land(&mut self, id: ShipId, flight: &Flight, flown: Flown, acts: bool, is_drift: bool) {
        for &other in &flight.touching {
            if !self.battle[id].touching.contains(&other) {
                self.battle[id].touching.push(other);
                self.battle[other].touching.push(id);
            }
        }
        let occasion = Occasion::of(id).about(Detail::Flight(flown));
        (0..flown.debris).for_each(|_| self.next(id, Step::RollDamage(Hazard::Debris, 1, None)));
        if acts {
            self.next(id, Step::ActionStep);
        }
        (0..flown.asteroids)
            .for_each(|_| self.next(id, Step::RollDamage(Hazard::Asteroid, 1, None)));
        self.then_open(Window::Moved, occasion);
        if is_drift {
            self.next(id, Step::ShedIon);
        }
        if flight.mines > 0 {
            self.set_off_mines(id, &flight.template.outline(flight.place));
        }
        if flown.colour != Difficulty::White || flown.debris > 0 {
            self.next(id, Step::CheckStress(flown));
        }
        if acts {
            self.open(Window::Landed, occasion);
        }
    }

    pub(super) fn check_stress(&mut self, id: ShipId, flown: Flown) {
        match flown.colour {
            Difficulty::Green => self.lose(id, Token::Stress),
            Difficulty::White => {}
            Difficulty::Red => self.gain(id, Token::Stress, None),
        }
        (0..flown.debris).for_each(|_| self.gain(id, Token::Stress, None));
    }

    /// Moves a ship's stress check to just after its action step.
    pub(super) fn postpone_stress(&mut self, id: ShipId) {
        let check = self.agenda.iter().rposition(
            |task| matches!(task, Task::Ship(ship, Step::CheckStress(_)) if *ship == id),
        );
        let step = self
            .agenda
            .iter()
            .rposition(|task| *task == Task::Ship(id, Step::ActionStep));
        if let Some((step, check)) = step.zip(check).filter(|(step, check)| step < check) {
            self.agenda[step..=check].rotate_right(1);
        }
    }

    pub(super) fn shed_ion(&mut self, id: ShipId) {
        self.change_tokens(id, Token::Ion, i8::MIN);
    }

    /// A docked ship leaves its carrier.
    pub(super) fn launch(
        &mut self,
        id: ShipId,
        carrier: ShipId,
        maneuver: Maneuver,
        is_ahead: bool,
    ) {
        let flight =
            self.battle
                .launch(&self.battle[id], &self.battle[carrier], maneuver, is_ahead);
        let (pilot, skill, is_escape) = (
            self.battle[carrier].pilot,
            self.battle[carrier].skill(),
            self.battle[carrier].hull() == 0,
        );
        self.battle[carrier].carries = None;
        let acts = self.battle.phase == Phase::Activation;
        let (ship, flown) = (&mut self.battle[id], flight.summary(false));
        (ship.whereabouts, ship.pose) = (Whereabouts::Flying, flight.end.pose);
        (ship.round.moved, ship.round.flown) = (true, Some(flown));
        (ship.round.attacks_over, ship.round.skips_action) = (is_escape, !flight.keeps_action());
        let is_heir = ship.pilot.carried;
        if is_heir {
            ship.own_skill = Some(skill);
            ship.borrow_ability(pilot);
        }
        self.tell(|_| Happening::Shifted {
            ship: id,
            kind: Shifting::Launch,
            from: flight.start().pose,
            to: flight.end.pose,
        });
        self.land(id, &flight, flown, acts, false);
        if is_escape && !is_heir {
            self.deal_outright(id, false, Blame::on(Fate::Carrier, None));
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
