//! The order of play, from the roll-off to victory.

use super::engine::{Engine, Step, Task};
use crate::dogfight::cards::Window;
use crate::dogfight::geometry::Pose;
use crate::dogfight::rules::{Entrant, Happening};
use crate::dogfight::state::{
    BySide, Ending, Outcome, Phase, Question, Seat, Ship, ShipId, Side, Token, Whereabouts,
};

impl Engine<'_> {
    pub(super) fn roll_off(&mut self) {
        self.agenda.push(Task::Deploy);
        let Some(seated) = self.setup.player().filter(|_| self.setup.roll_off) else {
            return;
        };
        let mut rolls = Vec::new();
        let player = loop {
            let roll = BySide::from_fn(|_| self.secrets.dice.d6());
            rolls.push(roll);
            let is_higher = |&side: &Side| roll[side] > roll[side.other()];
            if let Some(higher) = Side::BOTH.into_iter().find(is_higher) {
                break higher;
            }
        };
        self.setup.seats[player.other()] = self.setup.seats[seated.other()];
        self.setup.seats[player] = Seat::Person;
        self.tell(|_| Happening::RolledOff { rolls, player });
    }

    /// Whether a ship waits to be deployed, and has room.
    pub(super) fn can_deploy(&self) -> bool {
        let next = self.battle.next_up().first().map(|&id| &self.battle[id]);
        next.is_some_and(|ship| self.battle.free_spot(ship, ship.pose.at()).is_some())
    }

    /// Counts what the computer shows the player, past which nothing may be undone.
    pub(super) fn show(&mut self, ship: ShipId) {
        let is_news = self.setup.seats[self.battle[ship].side] != Seat::Person;
        self.secrets.dials_shown = self.secrets.dials_shown.wrapping_add(is_news.into());
    }

    pub(super) fn deploy(&mut self, ship: ShipId, pose: Pose) {
        self.show(ship);
        self.battle[ship].pose = pose;
        self.battle[ship].whereabouts = Whereabouts::Flying;
        self.tell(|_| Happening::Deployed { ship, pose });
    }

    /// Launches the game, or first sets aside a ship that has no room, to fly in over its edge.
    pub(super) fn go_on_deploying(&mut self) {
        if let Some(&ship) = self.battle.next_up().first() {
            let crowded_out = &self.battle[ship];
            self.battle[ship].pose = self.battle.return_pose(crowded_out, crowded_out.pose.at());
            self.battle[ship].whereabouts = Whereabouts::Away;
            return self.agenda.push(Task::Deploy);
        }
        let (seed, seats) = (self.setup.seed, self.setup.seats);
        let entrant = |ship: &Ship| Entrant {
            id: ship.id,
            side: ship.side,
            loadout: ship.loadout(),
            flown_by: seats[ship.side].pilot(),
            pose: ship.pose,
        };
        self.tell(|battle| Happening::Launched {
            level: battle.level.id.clone(),
            seed,
            board: battle.board(),
            initiative: battle.initiative,
            ships: battle.ships.iter().map(entrant).collect(),
        });
        self.agenda.push(Task::Begin(Phase::Planning));
    }

    pub(super) fn begin(&mut self, phase: Phase) {
        self.battle.phase = phase;
        let is_new_round = phase == Phase::Planning;
        self.battle.round = self.battle.round.saturating_add(is_new_round.into());
        self.tell(|_| Happening::PhaseBegan(phase));
        match phase {
            Phase::Deployment => self.agenda.push(Task::Deploy),
            Phase::Planning => {
                self.agenda.push(Task::Begin(Phase::Activation));
                self.agenda
                    .extend([Side::North, Side::South].map(Task::Plan));
            }
            Phase::Activation => self.agenda.push(Task::NextTurn),
            Phase::Combat => {
                self.agenda.push(Task::NextTurn);
                self.open_for_all(Window::CombatOpens);
            }
            Phase::End => {
                self.agenda.push(Task::EndRound);
                self.open_for_all(Window::EndPhase);
                self.agenda.push(Task::Casualties);
            }
        }
    }

    /// The side with the initiative goes first, and each side's best pilot, so that a skill that
    /// is lent can be lent on.
    fn open_for_all(&mut self, window: Window) {
        let battle = &*self.battle;
        let mut ships = Vec::from_iter(battle.flying().filter(|ship| ship.reacts_to(window)));
        ships.sort_by_key(|ship| (ship.side != battle.initiative, battle.firing_rank(ship)));
        for ship in ships.iter().rev() {
            self.agenda.push(Task::Ship(ship.id, Step::Open(window)));
        }
    }

    pub(super) fn next_turn(&mut self) {
        let Some(&ship) = self.battle.next_up().first() else {
            return match self.battle.phase {
                Phase::Activation => self
                    .agenda
                    .extend([Task::Begin(Phase::Combat), Task::DetonateCharges]),
                _ => self.agenda.push(Task::Begin(Phase::End)),
            };
        };
        self.agenda.push(Task::NextTurn);
        // The computer's ships of equal skill always go in the order of their ids.
        if self.setup.seats[self.battle[ship].side] == Seat::Person {
            self.ask(ship, Question::Order);
        } else {
            self.start_turn(ship);
        }
    }

    pub(super) fn start_turn(&mut self, ship: ShipId) {
        if self.battle.phase == Phase::Combat {
            self.tell_no_shot(ship);
            self.next(ship, Step::EndTurn);
            self.ask(ship, Question::Attack);
        } else {
            self.next(ship, Step::Activate);
        }
    }

    pub(super) fn end_turn(&mut self, ship: ShipId) {
        self.battle[ship].round.fought = true;
        if self.battle[ship].round.fires_back {
            self.agenda.push(Task::Casualties);
        }
    }

    pub(super) fn end_round(&mut self) {
        for ship in (0..self.battle.ships.len() as u8).map(ShipId) {
            self.change_tokens(ship, Token::Focus, i8::MIN);
            self.change_tokens(ship, Token::Evade, i8::MIN);
            self.battle[ship].forget_round();
        }
        self.secrets.dials.clear();
        let strength = BySide::from_fn(|side| self.battle.strength(side));
        self.tally.strength.push(strength);
        let alive = || self.battle.ships.iter().filter(|ship| ship.is_alive());
        let survives = |side| alive().any(|ship| ship.side == side);
        let last_round = self.setup.max_rounds;
        if !Side::BOTH.into_iter().all(survives) {
            let winner = Side::BOTH.into_iter().find(|&side| survives(side));
            self.finish(winner, Ending::WipedOut);
        } else if self.tally.is_stalemate() {
            self.finish(None, Ending::Stalemate);
        } else if last_round.is_some_and(|cap| self.battle.round >= cap) {
            self.finish(None, Ending::RoundCap);
        } else {
            self.agenda.push(Task::Begin(Phase::Planning));
        }
    }

    pub(super) fn finish(&mut self, winner: Option<Side>, reason: Ending) {
        let outcome = Outcome {
            winner,
            rounds: self.battle.round,
            reason,
        };
        *self.outcome = Some(outcome);
        self.agenda.clear();
        self.battle.attack = None;
        self.tell(|_| Happening::Ended(outcome));
    }
}
