//! Commands: each is checked, and then carried out in a way that cannot fail.

use super::{Ending, Game};
use crate::horde::catalogue::Power;
use crate::horde::formation::Base;
use crate::horde::movement::{MovePlan, refuse_if};
use crate::horde::terrain::Spot;
use crate::horde::{
    ChargeRoll, Choice, Command, Event, Events, ModelId, Phase, Reason, Refusal, Reserve, UnitId,
    Waiting,
};
use crate::table::Rules;

/// What checking a command worked out, which carrying it out needs again.
enum Checked {
    Plain,
    Drag(MovePlan),
    Allowance(f32),
    Attach(Spot),
    Charge(ChargeRoll),
    Split([Vec<Base>; 2]),
    Caster(ModelId),
}

impl Game {
    fn examine(&self, command: &Command) -> Result<Checked, Refusal> {
        if let Command::Because(command, reason) = command {
            refuse_if([(!self.is_sound_reason(reason, command), Refusal::Unknown)])?;
        }
        let command = command.bare();
        let plain = match (command, self.waiting()) {
            (_, Waiting::Over(_)) => Err(Refusal::Over),
            (Command::Resign | Command::TakeSeat(_) | Command::SetStanding { .. }, _)
            | (Command::Step, Waiting::Step) => Ok(()),
            (Command::Answer(answer), Waiting::Answer(question)) => {
                refuse_if([(!question.accepts(*answer), Refusal::NoSuchAnswer)])
            }
            (_, Waiting::Answer(_)) => Err(Refusal::Unanswered),
            (Command::Step | Command::Answer(_), _) | (_, Waiting::Step) => Err(Refusal::NotNow),
            (Command::Forfeit { .. }, _) => Ok(()),
            (_, Waiting::Attacker(choice)) => return self.examine_choice(command, choice),
            (&Command::MoveSquad { grabbed, to }, _) => {
                return self.plan_move(grabbed, to, false).map(Checked::Drag);
            }
            (&Command::MoveModel { model, to }, _) => {
                return self.plan_move(model, to, true).map(Checked::Drag);
            }
            (&Command::Face { model, .. }, _) => self.can_face(model),
            (Command::TakeBack, _) => refuse_if([(self.moving.is_none(), Refusal::NothingMoved)]),
            (Command::Done, _) => self.can_finish_move(),
            (
                Command::Move(order),
                Waiting::FreeMove {
                    unit,
                    kind,
                    allowance,
                },
            ) if (order.unit, order.kind) == (unit, kind) && !self.has_begun_move() => {
                return self
                    .check_move(order, Some(allowance))
                    .map(Checked::Allowance);
            }
            (_, Waiting::FreeMove { .. }) => Err(Refusal::NotNow),
            (Command::DeployDefault, Waiting::Orders(phase)) => refuse_if([(
                phase != Phase::Deployment,
                Refusal::WrongPhase(Phase::Deployment),
            )]),
            (_, Waiting::Orders(_)) => return self.examine_defence(command),
        };
        plain.map(|()| Checked::Plain)
    }

    /// An order to one of the defender's units, which makes the last move final.
    fn examine_defence(&self, command: &Command) -> Result<Checked, Refusal> {
        self.can_finish_move()?;
        match *command {
            Command::CombatSquads { unit } => self.plan_split(unit).map(Checked::Split),
            Command::Attach { character, unit } => {
                self.plan_attach(character, unit).map(Checked::Attach)
            }
            Command::Detach { character } => self.can_detach(character).map(|()| Checked::Plain),
            _ => self.examine_order(command),
        }
    }

    fn examine_choice(&self, command: &Command, choice: Choice) -> Result<Checked, Refusal> {
        let is_uncalled = self.phase == Phase::Movement && self.reserves.called < self.round;
        let is_unrolled = self.reserves.roll.is_none();
        let only_if = |is_due: bool| refuse_if([(!is_due, Refusal::NotNow)]);
        let plain = match (command, choice) {
            (Command::Done, Choice::Orders) => refuse_if([(is_uncalled, Refusal::WaveUncalled)]),
            (Command::CallWave, Choice::Orders) => only_if(is_uncalled),
            (&Command::GiveBirth { unit }, Choice::Orders) => self.can_give_birth(unit),
            (Command::Marshal(march), Choice::Orders) => {
                refuse_if([(!self.is_sound_march(march), Refusal::Unknown)])
            }
            (_, Choice::Orders) => return self.examine_order(command),
            (Command::Done, Choice::FreeMove { .. } | Choice::Dominion(_)) => Ok(()),
            (
                Command::Move(order),
                Choice::FreeMove {
                    unit,
                    kind,
                    allowance,
                },
            ) if (order.unit, order.kind) == (unit, kind) => {
                return self
                    .check_move(order, Some(allowance.into()))
                    .map(Checked::Allowance);
            }
            (
                &Command::Bless {
                    unit,
                    power: Power::Dominion,
                    ..
                },
                Choice::Dominion(due),
            ) if unit == due => {
                return self.examine_order(command);
            }
            (&Command::AlterForm(form), Choice::Form(unit)) => {
                refuse_if([(self[unit].form == Some(form), Refusal::Unable)])
            }
            (Command::Appear(spots), _) => self.check_appearing(choice, spots),
            (Command::Enter(entry), Choice::Arrival(reserve)) => self.check_entry(reserve, entry),
            (&Command::RollToEnter(count), Choice::Arrival(reserve)) => {
                self.entrants(reserve, count).and(only_if(is_unrolled))
            }
            (Command::EdgeFull | Command::HoldBack, Choice::Arrival(reserve)) => {
                let has_edge = self.entry_edge(reserve).is_some();
                only_if(is_unrolled && has_edge == (*command == Command::EdgeFull))
            }
            _ => Err(Refusal::NotNow),
        };
        plain.map(|()| Checked::Plain)
    }

    /// An order that either side may give to one of its units.
    fn examine_order(&self, command: &Command) -> Result<Checked, Refusal> {
        let plain = match *command {
            Command::Move(ref order) if self.is_being_moved(order.unit) => Err(Refusal::Moved),
            Command::Move(ref order) => {
                return self.check_move(order, None).map(Checked::Allowance);
            }
            Command::RollTerrain { unit } => self.can_move(unit).and_then(|()| {
                let turn = &self[unit].turn;
                refuse_if([
                    (turn.terrain_roll.is_some(), Refusal::TerrainRolled),
                    (turn.has_moved(), Refusal::Moved),
                ])
            }),
            Command::Run { unit } => self
                .can_run(unit)
                .and_then(|()| refuse_if([(self[unit].turn.run_roll().is_some(), Refusal::Ran)])),
            Command::Shoot(ref volley) => self.check_volley(volley),
            Command::Charge { unit, target } => {
                return self.can_charge(unit, target).map(Checked::Charge);
            }
            Command::Bless {
                unit,
                power,
                target,
            } => {
                return self.can_bless(unit, power, target).map(Checked::Caster);
            }
            Command::Lead { unit, gift, target } => self.can_lead(unit, target, gift),
            Command::Pass { unit } => self.acting(unit, self.phase).map(drop),
            _ => Err(Refusal::NotNow),
        };
        plain.map(|()| Checked::Plain)
    }

    fn carry_out(&mut self, command: &Command, checked: Checked, events: &mut Events) {
        let reason = match command {
            Command::Because(_, reason) => Some(&**reason),
            _ => None,
        };
        let command = command.bare();
        // A unit that arrives does not exist until it has.
        if let Some(reason) = reason
            && !matches!(command, Command::Enter(_) | Command::Appear(_))
        {
            events.tell(|| reason.clone().into());
        }
        match (command, checked) {
            (Command::Step, _) => self.step(events),
            (Command::Resign, _) => self.finish(Ending::Resigned, events),
            (&Command::TakeSeat(seat), _) => self.setup.marines = seat,
            (&Command::SetStanding { topic, standing }, _) => self.standing.set(topic, standing),
            (&Command::Answer(answer), _) => (self.question, self.answer) = (None, Some(answer)),
            (&Command::MoveSquad { grabbed, to }, Checked::Drag(plan)) => {
                self.make_move(plan, grabbed, to, false, events)
            }
            (&Command::MoveModel { model, to }, Checked::Drag(plan)) => {
                self.make_move(plan, model, to, true, events)
            }
            (&Command::Face { model, heading }, _) => {
                self.turn_to(model, f32::from(heading % 360), events)
            }
            (Command::TakeBack, _) => self.take_back(events),
            (Command::DeployDefault, _) => self.redeploy(events),
            (Command::Forfeit { unit, cause }, _) => self.forfeit(*unit, cause, events),
            (_, checked) => match self.waiting() {
                Waiting::Attacker(choice) if choice != Choice::Orders => {
                    self.carry_out_choice(command, checked, choice, reason, events)
                }
                Waiting::FreeMove { .. } => self.carry_out_order(command, checked, events),
                _ if *command == Command::Done => {
                    self.finish_move(events);
                    self.end_orders();
                }
                _ => self.carry_out_order(command, checked, events),
            },
        }
    }

    fn carry_out_choice(
        &mut self,
        command: &Command,
        checked: Checked,
        choice: Choice,
        reason: Option<&Reason>,
        events: &mut Events,
    ) {
        // An arrival is on no agenda, which is then empty.
        self.agenda.pop_front();
        match (command, choice) {
            (&Command::AlterForm(form), Choice::Form(unit)) => self.alter_form(unit, form, events),
            (Command::Appear(spots), _) => self.appear(choice, spots, reason, events),
            (Command::Enter(entry), Choice::Arrival(reserve)) => {
                self.enter(reserve, entry, reason, events)
            }
            (&Command::RollToEnter(count), Choice::Arrival(reserve)) => {
                self.roll_to_enter(reserve, count, events)
            }
            (Command::EdgeFull, Choice::Arrival(reserve)) => {
                let full = self
                    .entry_edge(reserve)
                    .map(|edge| Reserve { edge, ..reserve });
                self.reserves.turned_away.extend(full);
            }
            (Command::HoldBack, _) => self.hold_back(events),
            _ => self.carry_out_order(command, checked, events),
        }
    }

    fn carry_out_order(&mut self, command: &Command, checked: Checked, events: &mut Events) {
        match checked {
            // The halves were planned with any character who is still in the squad.
            Checked::Split(_) => self.moving = None,
            _ => self.finish_move(events),
        }
        match (command, checked) {
            (&Command::CombatSquads { unit }, Checked::Split(halves)) => {
                self.split(unit, halves, events)
            }
            (&Command::Attach { character, unit }, Checked::Attach(spot)) => {
                self.attach(character, unit, spot, events)
            }
            (&Command::Detach { character }, _) => self.detach(character, events),
            (Command::Move(order), Checked::Allowance(inches)) => {
                self.move_unit(order, inches, events)
            }
            (&Command::RollTerrain { unit }, _) => drop(self.roll_terrain(unit, events)),
            (&Command::Run { unit }, _) => self.roll_run(unit, events),
            (Command::Shoot(volley), _) => self.declare_volley(volley.clone()),
            (&Command::Charge { unit, target }, Checked::Charge(roll)) => {
                self.declare_charge(unit, target, roll, events)
            }
            (&Command::Bless { power, target, .. }, Checked::Caster(model)) => {
                self.bless(model, power, target)
            }
            (&Command::Lead { unit, gift, target }, _) => self.lead(unit, target, gift, events),
            (&Command::GiveBirth { unit }, _) => self.roll_birth(unit, events),
            (Command::CallWave, _) => self.call_wave(events),
            (Command::Marshal(march), _) => {
                (self.march, self.is_marshalled) = (march.clone(), true)
            }
            (&Command::Pass { unit }, _) => self.unit_mut(unit).turn.passed = true,
            _ => {}
        }
    }

    /// Gives up as little as lets the game go on: one choice, one unit's action, or else the phase.
    fn forfeit(&mut self, unit: Option<UnitId>, cause: &str, events: &mut Events) {
        self.count_refusal(cause, events);
        let waiting = match self.waiting() {
            Waiting::Attacker(choice) => Some(choice),
            Waiting::Orders(_) => Some(Choice::Orders),
            _ => None,
        };
        if self.can_finish_move().is_err() {
            self.take_back(events);
        }
        self.finish_move(events);
        match (
            waiting,
            unit.filter(|&unit| self.acting(unit, self.phase).is_ok()),
        ) {
            (Some(Choice::Orders), Some(unit)) => self.unit_mut(unit).turn.passed = true,
            (Some(Choice::Orders), None) => self.end_orders(),
            (Some(Choice::Arrival(_)), _) => self.hold_back(events),
            (Some(_), _) => drop(self.agenda.pop_front()),
            (None, _) => {}
        }
    }

    fn redeploy(&mut self, events: &mut Events) {
        self.deploy_default();
        for unit in self.roster(self.side).to_vec() {
            let spots: Vec<_> = self
                .members(unit)
                .map(|model| (model.id, model.spot))
                .collect();
            self.place(unit, spots, events);
        }
    }
}

impl Rules for Game {
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;

    fn check(&self, command: &Command) -> Result<(), Refusal> {
        self.examine(command).map(drop)
    }

    fn apply(&mut self, command: &Command, events: &mut Events) -> Result<(), Refusal> {
        let checked = self.examine(command)?;
        self.carry_out(command, checked, events);
        self.work(events);
        Ok(())
    }

    /// A new turn counts, because its wave comes from dice of its own.
    fn reveals(&self) -> u64 {
        self.dice.rolled() + u64::from(self.turn())
    }

    fn round(&self) -> u32 {
        self.round
    }

    fn is_over(&self) -> bool {
        self.outcome.is_some()
    }
}
