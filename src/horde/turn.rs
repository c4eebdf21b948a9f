//! The turn: its phases, and the agenda of tasks that one command sets off.
//!
//! A task that needs a player's answer goes back on the agenda, so a game can be saved at any prompt.

use serde::{Deserialize, Serialize};

use super::attack::Wounds;
use super::catalogue::{Power, Rule};
use super::level::Objective;
use super::{
    Choice, Ending, Event, Events, Footing, Game, ModelId, MoveKind, Notice, Outcome, Phase, Side,
    Strength, ThisTurn, UnitId, Volley, Waiting,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// The side whose turn it is acts.
    Orders,
    Fights,
    Closing,
    /// The next step begins the next phase.
    Closed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    OpenPhase,
    ClosePhase,
    /// It stays first until the attacker has chosen.
    Choose(Choice),
    EndSwoops,
    Regroup(UnitId),
    Instinct(UnitId),
    Drift(UnitId),
    FreeMove {
        unit: UnitId,
        kind: MoveKind,
        allowance: u8,
    },
    Fire(Volley),
    Cast {
        model: ModelId,
        power: Power,
        target: UnitId,
    },
    Bomb {
        model: ModelId,
        target: UnitId,
    },
    Wounds(Box<Wounds>),
    Pinning(UnitId),
    Grounding {
        unit: UnitId,
        by: UnitId,
    },
    Burst(ModelId),
    Explosion(ModelId),
    Backlash(ModelId),
    /// The tests for a phase's losses.
    CountLosses,
    Morale {
        unit: UnitId,
        penalty: u8,
    },
    Overwatch {
        unit: UnitId,
        target: UnitId,
    },
    Charge {
        unit: UnitId,
        target: UnitId,
    },
    Challenge,
    /// The next blows, at this Initiative or lower.
    Strike(u8),
    FightResult,
    Pursue,
    HitAndRun(UnitId),
    Settle,
}

impl Game {
    pub fn waiting(&self) -> Waiting<'_> {
        if let Some(outcome) = self.outcome {
            return Waiting::Over(outcome);
        }
        if let Some(question) = &self.question {
            return Waiting::Answer(question);
        }
        if let Some(free_move) = self.free_move() {
            return free_move;
        }
        if let Some(&Task::Choose(choice)) = self.agenda.front() {
            return Waiting::Attacker(choice);
        }
        match (self.stage, self.side, self.reserves.due.front()) {
            (Stage::Orders, Side::Marines, _) => Waiting::Orders(self.phase),
            (Stage::Orders, _, Some(&next)) => Waiting::Attacker(Choice::Arrival(next)),
            (Stage::Orders, _, None) => Waiting::Attacker(Choice::Orders),
            _ => Waiting::Step,
        }
    }

    pub(super) fn step(&mut self, events: &mut Events) {
        match (self.stage, self.next_fight()) {
            (Stage::Closed, _) => self.begin_phase(events),
            (Stage::Fights, Some(fight)) => self.begin_fight(fight),
            _ => self.wind_up_phase(events),
        }
    }

    pub(super) fn end_orders(&mut self) {
        self.stage = match self.phase {
            Phase::Assault => Stage::Fights,
            _ => Stage::Closing,
        };
    }

    /// Puts a task before all others.
    pub(super) fn follow_with(&mut self, task: Task) {
        self.agenda.push_front(task);
    }

    /// Puts tasks before all others, in this order.
    pub(super) fn follow_with_all(
        &mut self,
        tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>,
    ) {
        for task in tasks.into_iter().rev() {
            self.follow_with(task);
        }
    }

    /// Carries out tasks until none is left, a player is needed, or the game ends.
    pub(super) fn work(&mut self, events: &mut Events) {
        while self.outcome.is_none() && self.question.is_none() && self.free_move().is_none() {
            // Blows struck together all land, even if the last Marine falls to the first of them.
            let landing = matches!(self.agenda.front(), Some(Task::Wounds(_)));
            if let Some(reason) = self.ending().filter(|_| !landing) {
                self.tell_board(events);
                return self.finish(reason, events);
            }
            let Some(task) = self
                .agenda
                .pop_front_if(|task| !matches!(task, Task::Choose(_)))
            else {
                return;
            };
            self.perform(task, events);
            self.answer = None;
        }
    }

    fn perform(&mut self, task: Task, events: &mut Events) {
        match task {
            Task::OpenPhase => (self.stage, self.is_marshalled) = (Stage::Orders, false),
            Task::Choose(_) => {}
            Task::EndSwoops => self.end_swoops(),
            Task::ClosePhase => self.close_phase(events),
            Task::Regroup(unit) => self.regroup(unit, events),
            Task::Instinct(unit) => self.test_instinct(unit, events),
            Task::Drift(unit) => self.drift(unit, events),
            Task::FreeMove {
                unit,
                kind,
                allowance,
            } => self.offer_free_move(unit, kind, allowance, events),
            Task::Fire(volley) => self.fire(&volley, events),
            Task::Cast {
                model,
                power,
                target,
            } => self.manifest(model, power, target, events),
            Task::Bomb { model, target } => self.bomb(model, target, events),
            Task::Wounds(wounds) => self.allocate(wounds, events),
            Task::Pinning(unit) => self.test_pinning(unit, events),
            Task::Grounding { unit, by } => self.test_grounding(unit, by, events),
            Task::Burst(mine) => self.burst(mine, events),
            Task::Explosion(walker) => self.explode(walker, events),
            Task::Backlash(mother) => self.backlash(mother, events),
            Task::CountLosses => self.count_losses(),
            Task::Morale { unit, penalty } => self.test_morale(unit, penalty, events),
            Task::Overwatch { unit, target } => self.overwatch(unit, target, events),
            Task::Charge { unit, target } => self.roll_charge(unit, target, events),
            Task::Challenge => self.challenge(events),
            Task::Strike(initiative) => self.strike(initiative, events),
            Task::FightResult => self.judge_fight(events),
            Task::Pursue => self.pursue(events),
            Task::HitAndRun(unit) => self.hit_and_run(unit, events),
            Task::Settle => self.settle(events),
        }
    }

    fn begin_phase(&mut self, events: &mut Events) {
        match self.phase {
            Phase::Movement => self.phase = Phase::Shooting,
            Phase::Shooting => self.phase = Phase::Assault,
            Phase::Deployment | Phase::Assault => self.begin_turn(),
        }
        let (round, side, phase) = (self.round, self.side, self.phase);
        events.tell(|| Event::PhaseBegan { round, side, phase });
        self.for_each_unit(|game, id| {
            let unit = game.unit_mut(id);
            unit.phase_size = unit.models.len() as u16;
            (unit.turn.passed, unit.turn.shocks.harrowing) = (false, false);
        });
        match phase {
            Phase::Movement => self.upkeep(events),
            Phase::Assault => self.prepare_assault(),
            _ => {}
        }
        self.agenda.push_back(Task::OpenPhase);
    }

    fn begin_turn(&mut self) {
        self.part_from_the_fallen();
        self.side = self.side.enemy();
        self.phase = Phase::Movement;
        if self.side == Side::Tyranids {
            self.round = (self.round + 1).max(self.setup.start_round);
        }
        self.for_each_unit(|game, id| {
            let unit = &mut game.units[id.0 as usize];
            unit.turn = ThisTurn {
                footing: if unit.locked {
                    Footing::OffGuard
                } else {
                    Footing::Ready
                },
                ..ThisTurn::default()
            };
            for model in &unit.models {
                let model = &mut game.models[model.0 as usize];
                (model.moved, model.casts) = (false, 0);
            }
        });
    }

    /// Visits the units on the board. `visit` must neither add nor remove one.
    pub(super) fn for_each_unit(&mut self, mut visit: impl FnMut(&mut Self, UnitId)) {
        for side in Side::BOTH {
            for index in 0..self.roster(side).len() {
                visit(self, self.roster(side)[index]);
            }
        }
    }

    fn upkeep(&mut self, events: &mut Events) {
        self.for_each_unit(|game, unit| {
            if game[unit].side == game.side && game[unit].rules.has(Rule::Regeneration) {
                game.regenerate(unit, events);
            }
        });
        let own = || self.units(self.side);
        let instincts = self.setup.options.instinctive_behaviour;
        let blessings = own()
            .filter(|unit| {
                unit.side == Side::Tyranids
                    && self.can_bless(unit.id, Power::Dominion, unit.id).is_ok()
            })
            .map(|unit| Task::Choose(Choice::Dominion(unit.id)));
        let regroups = own()
            .filter(|unit| unit.falling_back)
            .map(|unit| Task::Regroup(unit.id));
        let tests = own()
            .filter(|_| instincts)
            .map(|unit| Task::Instinct(unit.id));
        let drifts = own()
            .filter(|unit| self.is_mine(unit.id))
            .map(|unit| Task::Drift(unit.id));
        let tasks: Vec<Task> = blessings
            .chain(regroups)
            .chain(tests)
            .chain(drifts)
            .collect();
        self.agenda.extend(tasks);
    }

    fn wind_up_phase(&mut self, events: &mut Events) {
        self.follow_with(Task::ClosePhase);
        match self.phase {
            Phase::Deployment => {}
            Phase::Assault => self.spread_miasma(events),
            Phase::Shooting => self.follow_with(Task::CountLosses),
            Phase::Movement => {
                self.follow_with(Task::CountLosses);
                self.join_nearby_characters(events);
                self.trip_mines(events);
            }
        }
    }

    fn close_phase(&mut self, events: &mut Events) {
        self.stage = Stage::Closed;
        self.release_idle_fights();
        self.tell_board(events);
        match (self.side, self.phase) {
            (_, Phase::Deployment) => self.record_strength(),
            (Side::Marines, Phase::Assault) => {
                self.tally.rounds_survived = self.round;
                self.record_strength();
                let is_last = self
                    .setup
                    .last_round()
                    .is_some_and(|last| self.round >= last);
                if self.stalemate().is_some() {
                    self.finish(Ending::Stalemate, events);
                } else if is_last {
                    self.finish(Ending::RoundCap, events);
                }
            }
            _ => {}
        }
    }

    fn tell_board(&self, events: &mut Events) {
        events.tell(|| Event::PhaseEnded {
            side: self.side,
            phase: self.phase,
            models: self.models().map(|model| self.figure(model)).collect(),
        });
    }

    fn record_strength(&mut self) {
        let round = self.round.max(self.setup.start_round - 1);
        let mut strength = Strength {
            round,
            ..Strength::default()
        };
        for side in Side::BOTH {
            for model in self
                .models_of(side)
                .filter(|model| !self[model.profile].is_mine())
            {
                strength.models[side as usize] += 1;
                strength.points[side as usize] += u32::from(self[model.profile].points);
            }
        }
        self.tally.strength.pop_if(|last| last.round == round);
        self.tally.strength.push(strength);
    }

    fn ending(&self) -> Option<Ending> {
        match self.level.objective {
            Objective::Kill(enough) if self.tally.kills >= enough => Some(Ending::Objective),
            _ => self
                .roster(Side::Marines)
                .is_empty()
                .then_some(Ending::WipedOut),
        }
    }

    pub(super) fn finish(&mut self, reason: Ending, events: &mut Events) {
        self.record_strength();
        let tally = &self.tally;
        let outcome = Outcome {
            reason,
            rounds_survived: tally.rounds_survived,
            kills: tally.kills,
            points_killed: tally.points_killed,
        };
        self.outcome = Some(outcome);
        (self.question, self.moving) = (None, None);
        self.agenda.clear();
        events.tell(|| Event::Ended(outcome));
    }
}

/// Tells of something that happened to a unit.
pub(super) fn notify(events: &mut Events, unit: UnitId, notice: Notice) {
    events.tell(|| Event::Notice { unit, notice });
}
