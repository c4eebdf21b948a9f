//! The order of play, from the roll-off to victory.

use super::agenda::{Step, Task};
use super::engine::Engine;
use crate::dogfight::cards::dice::{Colour, Pool};
use crate::dogfight::cards::{ObstacleToken, Rule, Span, SpecialArc, Token, Window};
use crate::dogfight::geometry::Pose;
use crate::dogfight::rules::{Entrant, Happening};
use crate::dogfight::state::{
    BySide, Ending, Occasion, Outcome, Phase, Question, Seat, Ship, ShipId, Side, Whereabouts,
};
use crate::mission::Moment;

impl Engine<'_> {
    pub(super) fn roll_off(&mut self) {
        self.agenda
            .extend([Task::Deploy, Task::Everyone(Window::Setup), Task::Obstacles]);
        self.offer_initiative();
        self.open_mission();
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

    /// The cheaper squad's player says who has it. Between equals, a die says who that is.
    fn offer_initiative(&mut self) {
        if !self.setup.options.bid {
            return;
        }
        let cost = |side| {
            self.battle
                .ships
                .iter()
                .filter(|ship| ship.side == side)
                .map(|ship| ship.cost)
                .sum::<u32>()
        };
        let is_tie = cost(Side::South) == cost(Side::North);
        let chooser = if is_tie {
            Side::BOTH[self.secrets.dice.pick(2)]
        } else {
            self.battle.initiative
        };
        self.battle.initiative = chooser.other();
        self.ask_side(chooser, Question::Initiative);
    }

    fn ask_side(&mut self, side: Side, question: Question) {
        let first = self.battle.ids().find(|&id| self.battle[id].side == side);
        first.into_iter().for_each(|ship| self.ask(ship, question));
    }

    /// Once the players have placed the obstacles, the one without the initiative picks an edge.
    pub(super) fn offer_edges(&mut self) {
        self.battle.unplaced.clear();
        if self.setup.places_obstacles(&self.battle.level) && !self.battle.asteroids.is_empty() {
            self.ask_side(self.battle.initiative.other(), Question::Edge);
        }
    }

    /// The seats stay where they are, so it is the table that turns.
    pub(super) fn take_edge(&mut self, side: Side, edge: u8) {
        let turned = self.battle.obstacles_from(side, edge);
        if turned != self.battle.asteroids {
            self.set_obstacles(turned);
        }
    }

    pub(super) fn place_obstacle(&mut self, token: ObstacleToken, pose: Pose) {
        let is_news = self.setup.seats[self.battle.placer()] != Seat::Person;
        self.secrets.dials_shown = self.secrets.dials_shown.wrapping_add(is_news.into());
        if let Some(index) = self
            .battle
            .unplaced
            .iter()
            .position(|other| *other == token)
        {
            self.battle.unplaced.remove(index);
        }
        self.set_obstacles(
            self.battle
                .asteroids
                .iter()
                .cloned()
                .chain([token.placed(pose)])
                .collect(),
        );
    }

    /// Whether a ship waits to be deployed, and has room.
    pub(super) fn can_deploy(&self) -> bool {
        let next = self.battle.next_up().first().map(|&id| &self.battle[id]);
        next.is_some_and(|ship| self.battle.has_room_for(ship))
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
        self.welcome(ship);
    }

    /// What a ship does as it is first put on the board.
    pub(super) fn welcome(&mut self, ship: ShipId) {
        self.open(Window::Placed, Occasion::of(ship));
        if self.battle[ship].pilot.ship.special == Some(SpecialArc::Mobile) {
            self.ask(ship, Question::Arc);
        }
    }

    /// Launches the game, or first sets aside a ship that has no room, to fly in over its edge.
    pub(super) fn go_on_deploying(&mut self) {
        if let Some(&ship) = self.battle.next_up().first() {
            let crowded_out = &self.battle[ship];
            self.battle[ship].pose = self.battle.return_pose(crowded_out, crowded_out.pose.at());
            self.battle[ship].whereabouts = Whereabouts::Away;
            return self.agenda.push(Task::Deploy);
        }
        self.tell_launch();
        self.end_phase();
        self.agenda.push(Task::Begin(Phase::Planning));
        self.then_judge(Moment::BetweenRounds);
        self.agenda.push(Task::Everyone(Window::Launched));
    }

    pub(super) fn tell_launch(&mut self) {
        let (seed, seats) = (self.setup.seed, self.setup.seats);
        let entrant = |ship: &Ship| Entrant {
            id: ship.id,
            side: ship.side,
            loadout: ship.loadout(),
            flown_by: seats[ship.side].pilot(),
            pose: ship.pose,
            is_docked: ship.whereabouts == Whereabouts::Docked,
            is_reserve: ship.whereabouts == Whereabouts::Reserve,
        };
        self.tell(|battle| Happening::Launched {
            level: battle.level.id.clone(),
            seed,
            board: battle.board(),
            initiative: battle.initiative,
            ships: battle.ships.iter().map(entrant).collect(),
        });
    }

    /// Ends what lasts for a phase.
    fn end_phase(&mut self) {
        self.end_span(Span::Phase);
        self.battle
            .ships
            .iter_mut()
            .for_each(|ship| ship.round.lent_skill = None);
    }

    fn then_open_for_all(&mut self, window: Window) {
        if self.is_heard(window) {
            self.agenda.push(Task::Everyone(window));
        }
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
                self.then_judge(Moment::PhaseEnds);
                self.then_open_for_all(Window::PlanningEnds);
                self.agenda
                    .extend([Side::North, Side::South].map(Task::Plan));
                if self.battle.level.mission().is_some() {
                    self.agenda.push(Task::Everyone(Window::PlanningOpens));
                    self.open_round();
                } else {
                    self.open_for_all(Window::PlanningOpens);
                }
            }
            Phase::Activation => {
                self.agenda.extend([Task::NextTurn, Task::Decloaks]);
                self.open_for_all(Window::ActivationOpens);
            }
            Phase::Combat => {
                self.agenda.push(Task::NextTurn);
                self.open_for_all(Window::CombatOpens);
            }
            Phase::End => {
                self.end_phase();
                self.agenda.push(Task::EndRound);
                self.then_open_for_all(Window::RoundEnds);
                self.then_open_for_all(Window::EndPhase);
                self.then_judge(Moment::PhaseEnds);
                self.agenda.push(Task::Casualties);
            }
        }
    }

    /// What lies between the last ship's turn and the next phase.
    pub(super) fn close_phase(&mut self) {
        if self.battle.phase == Phase::Activation {
            self.end_phase();
            self.agenda.push(Task::Begin(Phase::Combat));
            self.then_judge(Moment::PhaseEnds);
            self.then_open_for_all(Window::ActivationEnds);
            self.agenda.push(Task::DetonateCharges);
        } else {
            self.agenda.push(Task::Begin(Phase::End));
            self.open_for_all(Window::CombatEnds);
        }
    }

    pub(super) fn next_turn(&mut self) {
        let Some(&ship) = self.battle.next_up().first() else {
            return self.close_phase();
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
        if self.battle.phase != Phase::Combat {
            return self.next(ship, Step::Activate);
        }
        self.tell_no_shot(ship);
        if self.is_heard(Window::Engages)
            || self
                .battle
                .targets_near(&self.battle[ship])
                .next()
                .is_some()
        {
            self.next(ship, Step::EndTurn);
            self.ask(ship, Question::Attack);
            self.open(Window::Engages, Occasion::of(ship));
        } else {
            self.end_turn(ship);
        }
    }

    pub(super) fn end_turn(&mut self, ship: ShipId) {
        self.battle[ship].round.fought = true;
        if self.battle[ship].round.fires_back {
            self.agenda.push(Task::Casualties);
        }
    }

    pub(super) fn end_round(&mut self) {
        for ship in self.battle.ids() {
            for token in Token::FLEETING {
                if self.battle[ship].tokens(token) > 0 && !self.battle[ship].has(Rule::Keeps(token))
                {
                    self.change_tokens(ship, token, i8::MIN);
                }
            }
            self.battle[ship].forget_round();
        }
        self.secrets.dials.clear();
        let strength = BySide::from_fn(|side| self.battle.strength(side));
        self.tally.strength.push(strength);
        if self.battle.level.mission().is_some() {
            return self.close_round();
        }
        let alive = || self.battle.ships.iter().filter(|ship| ship.is_alive());
        let survives = |side| alive().any(|ship| ship.side == side);
        let last_round = self.setup.max_rounds;
        if !Side::BOTH.into_iter().all(survives) {
            let winner = Side::BOTH.into_iter().find(|&side| survives(side));
            self.finish(winner, Ending::WipedOut);
        } else if self
            .setup
            .options
            .round_limit
            .is_some_and(|last| self.battle.round >= last.into())
        {
            self.score();
        } else if self.tally.is_stalemate() {
            self.finish(None, Ending::Stalemate);
        } else if last_round.is_some_and(|cap| self.battle.round >= cap) {
            self.finish(None, Ending::RoundCap);
        } else {
            self.agenda.push(Task::Begin(Phase::Planning));
        }
    }

    /// The higher score wins. A tie goes to a final salvo, of each survivor's printed attack.
    fn score(&mut self) {
        let points = BySide::from_fn(|side| self.battle.score(side));
        let (mut deciding, mut salvos) = (points, Vec::new());
        while deciding.south == deciding.north {
            deciding = BySide::from_fn(|side| {
                let survivors = self
                    .battle
                    .ships
                    .iter()
                    .filter(|ship| ship.side == side && ship.is_alive());
                let rolls = survivors.map(|ship| {
                    Pool::roll(
                        Colour::Red,
                        ship.pilot.stats().attack,
                        &mut self.secrets.dice,
                    )
                });
                rolls.map(|pool| u32::from(pool.strikes())).sum()
            });
            salvos.push(deciding);
        }
        self.tell(|_| Happening::Scored { points, salvos });
        let winner = Side::BOTH.into_iter().max_by_key(|&side| deciding[side]);
        self.finish(winner, Ending::Points);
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
