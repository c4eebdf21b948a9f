//! Commands: each is checked into a deed, which cannot then fail.

use super::{Ending, Game, Seat};
use crate::horde::formation::Base;
use crate::horde::movement::{MovePlan, refuse_if};
use crate::horde::terrain::Spot;
use crate::horde::{ChargeRoll, Command, Event, Events, Phase, Refusal, Waiting, marines};
use crate::table::{Players, Rules};

/// What checking a command worked out, which carrying it out needs again.
enum Deed {
    Plain,
    Move(MovePlan),
    Attach(Spot),
    Charge(ChargeRoll),
    Split([Vec<Base>; 2]),
}

impl Game {
    fn examine(&self, command: &Command) -> Result<Deed, Refusal> {
        let plain = match (command, self.waiting()) {
            (_, Waiting::Over(_)) => Err(Refusal::Over),
            (Command::Resign | Command::TakeSeat(_) | Command::SetStanding { .. }, _)
            | (Command::Step, Waiting::Step(_)) => Ok(()),
            (Command::Answer(answer), Waiting::Answer(question)) => {
                refuse_if([(!question.accepts(*answer), Refusal::NoSuchAnswer)])
            }
            (_, Waiting::Answer(_)) => Err(Refusal::Unanswered),
            (Command::Step | Command::Answer(_), _) | (_, Waiting::Step(_)) => Err(Refusal::NotNow),
            (&Command::MoveSquad { grabbed, to }, _) => {
                return self.plan_move(grabbed, to, false).map(Deed::Move);
            }
            (&Command::MoveModel { model, to }, _) => {
                return self.plan_move(model, to, true).map(Deed::Move);
            }
            (&Command::Face { model, .. }, _) => self.can_face(model),
            (Command::TakeBack, _) => refuse_if([(self.moving.is_none(), Refusal::NothingMoved)]),
            (Command::Done, _) => self.can_finish_move(),
            (_, Waiting::FreeMove { .. }) => Err(Refusal::NotNow),
            (_, Waiting::Orders(_)) => return self.examine_order(command),
        };
        plain.map(|()| Deed::Plain)
    }

    /// An order to one unit, which makes the last move final.
    fn examine_order(&self, command: &Command) -> Result<Deed, Refusal> {
        if *command == Command::DeployDefault {
            return refuse_if([(
                self.phase != Phase::Deployment,
                Refusal::WrongPhase(Phase::Deployment),
            )])
            .map(|()| Deed::Plain);
        }
        self.can_finish_move()?;
        let plain = match *command {
            Command::CombatSquads { unit } => return self.plan_split(unit).map(Deed::Split),
            Command::Attach { character, unit } => {
                return self.plan_attach(character, unit).map(Deed::Attach);
            }
            Command::Detach { character } => self.can_detach(character),
            Command::RollTerrain { unit } => self.can_move(unit).and_then(|()| {
                let turn = &self[unit].turn;
                refuse_if([
                    (turn.terrain_roll.is_some(), Refusal::TerrainRolled),
                    (turn.moved, Refusal::Moved),
                ])
            }),
            Command::Run { unit } => self
                .can_run(unit)
                .and_then(|()| refuse_if([(self[unit].turn.run_roll.is_some(), Refusal::Ran)])),
            Command::Shoot(ref volley) => self.check_volley(volley),
            Command::Charge { unit, target } => {
                return self.can_charge(unit, target).map(Deed::Charge);
            }
            Command::Pass { unit } => self.acting(unit, self.phase).map(drop),
            _ => Err(Refusal::NotNow),
        };
        plain.map(|()| Deed::Plain)
    }

    fn carry_out(
        &mut self,
        command: &Command,
        deed: Deed,
        events: &mut Events,
    ) -> Result<(), Refusal> {
        match (command, deed) {
            (Command::Step, _) => self.step(events),
            (Command::Resign, _) => self.finish(Ending::Resigned, events),
            (&Command::TakeSeat(seat), _) => self.setup.marines = seat,
            (&Command::SetStanding { topic, standing }, _) => self.standing.set(topic, standing),
            (&Command::Answer(answer), _) => (self.question, self.answer) = (None, Some(answer)),
            (&Command::MoveSquad { grabbed, to }, Deed::Move(plan)) => {
                self.make_move(plan, grabbed, to, false, events)
            }
            (&Command::MoveModel { model, to }, Deed::Move(plan)) => {
                self.make_move(plan, model, to, true, events)
            }
            (&Command::Face { model, heading }, _) => {
                self.turn_to(model, f32::from(heading % 360), events)
            }
            (Command::TakeBack, _) => self.take_back(events),
            (Command::DeployDefault, _) => self.redeploy(events),
            (_, deed) => return self.carry_out_order(command, deed, events),
        }
        Ok(())
    }

    fn carry_out_order(
        &mut self,
        command: &Command,
        deed: Deed,
        events: &mut Events,
    ) -> Result<(), Refusal> {
        let was_free = self.free_move().is_some();
        match deed {
            // The halves were planned with any character who is still in the squad.
            Deed::Split(_) => self.moving = None,
            _ => self.finish_move(events),
        }
        match (command, deed) {
            (&Command::CombatSquads { unit }, Deed::Split(halves)) => {
                self.split(unit, halves, events)
            }
            (&Command::Attach { character, unit }, Deed::Attach(spot)) => {
                self.attach(character, unit, spot, events)
            }
            (&Command::Detach { character }, _) => self.detach(character, events),
            (&Command::RollTerrain { unit }, _) => drop(self.roll_terrain(unit, events)),
            (&Command::Run { unit }, _) => drop(self.roll_run(unit, events)?),
            (Command::Shoot(volley), _) => self.declare_volley(volley.clone()),
            (&Command::Charge { unit, target }, Deed::Charge(roll)) => {
                self.declare_charge(unit, target, roll, events)
            }
            (&Command::Pass { unit }, _) => self.unit_mut(unit).turn.passed = true,
            (Command::Done, _) if !was_free => self.end_orders(),
            _ => {}
        }
        Ok(())
    }

    /// Gives an order of the computer's own, which should be legal. If it is not, the unit loses
    /// its action, and the refusal is counted and told.
    pub(in crate::horde) fn attempt<T>(
        &mut self,
        events: &mut Events,
        order: impl FnOnce(&mut Self, &mut Events) -> Result<T, Refusal>,
    ) -> Option<T> {
        let outcome = order(self, events);
        if let Err(refusal) = &outcome {
            self.tally.refused = self.tally.refused.saturating_add(1);
            events.tell(|| Event::Remark(format!("The computer's order was refused. {refusal}.")));
        }
        outcome.ok()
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
        let deed = self.examine(command)?;
        self.carry_out(command, deed, events)?;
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

impl Players for Game {
    fn automatic(&self) -> Option<Command> {
        match (self.waiting(), self.setup.marines) {
            (Waiting::Step(_), _) => Some(Command::Step),
            (Waiting::Over(_), _) | (_, Seat::Person) => None,
            (_, seat) => Some(marines::command(self, seat)),
        }
    }
}
