//! Carrying out a command that has been checked, which cannot then fail.

use std::sync::Arc;

use super::check::{Checked, examine};
use super::{
    arrivals, assault, biomorphs, conditions, mission, movement, officers, replay, roster,
    shooting, turn, vehicles,
};
use crate::horde::ids::UnitId;
use crate::horde::level::Level;
use crate::horde::state::{
    Answer, Choice, Command, Ending, Event, Events, Game, Reason, Refusal, Reserve, Setup, Waiting,
};
use crate::mission::Pick;
use crate::table::Rules;

fn carry_out(game: &mut Game, command: &Command, checked: Checked, events: &mut Events) {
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
        (Command::Step, _) => turn::step(game, events),
        (Command::Resign, _) => turn::finish(game, Ending::Resigned, events),
        (&Command::TakeSeat(seat), _) => game.setup.defender = seat,
        (&Command::SetStanding { topic, standing }, _) => game.standing.set(topic, standing),
        (&Command::Plan(plan), _) => game.plan = plan,
        (&Command::Pick(pick), _) => mission::pick(game, pick, events),
        (&Command::Instruct { unit, orders }, _) => game.unit_mut(unit).orders = orders,
        (&Command::Answer(answer), _) => {
            if game.question.take().is_none() {
                game.agenda.pop_front();
            }
            game.answer = Some(answer);
        }
        (&Command::MoveSquad { grabbed, to }, Checked::Drag(plan)) => {
            movement::make_move(game, plan, grabbed, to, false, events)
        }
        (&Command::MoveModel { model, to }, Checked::Drag(plan)) => {
            movement::make_move(game, plan, model, to, true, events)
        }
        (&Command::Face { model, heading }, _) => {
            shooting::turn_to(game, model, f32::from(heading % 360), events)
        }
        (Command::TakeBack, _) => movement::take_back(game, events),
        (Command::DeployDefault, _) => redeploy(game, events),
        (Command::Forfeit { unit, cause }, _) => forfeit(game, *unit, cause, events),
        (_, checked) => match game.waiting() {
            Waiting::Attacker(choice) if choice != Choice::Orders => {
                carry_out_choice(game, command, checked, choice, reason, events)
            }
            Waiting::FreeMove { .. } => carry_out_order(game, command, checked, events),
            _ if *command == Command::Done => {
                movement::finish_move(game, events);
                turn::end_orders(game);
            }
            _ => carry_out_order(game, command, checked, events),
        },
    }
}

fn carry_out_choice(
    game: &mut Game,
    command: &Command,
    checked: Checked,
    choice: Choice,
    reason: Option<&Reason>,
    events: &mut Events,
) {
    // An arrival is on no agenda, which is then empty.
    game.agenda.pop_front();
    match (command, choice) {
        (&Command::AlterForm(form), Choice::Form(unit)) => {
            biomorphs::alter_form(game, unit, form, events)
        }
        (Command::Appear(spots), _) => arrivals::appear(game, choice, spots, reason, events),
        (Command::Enter(entry), Choice::Arrival(reserve)) => {
            arrivals::enter(game, reserve, entry, reason, events)
        }
        (&Command::RollToEnter(count), Choice::Arrival(reserve)) => {
            arrivals::roll_to_enter(game, reserve, count, events)
        }
        (Command::EdgeFull, Choice::Arrival(reserve)) => {
            let full = arrivals::entry_edge(game, reserve).map(|edge| Reserve { edge, ..reserve });
            game.reserves.turned_away.extend(full);
        }
        (Command::HoldBack, _) => arrivals::hold_back(game, events),
        _ => carry_out_order(game, command, checked, events),
    }
}

fn carry_out_order(game: &mut Game, command: &Command, checked: Checked, events: &mut Events) {
    match checked {
        // The halves were planned with any character who is still in the squad.
        Checked::Split(_) => game.moving = None,
        _ => movement::finish_move(game, events),
    }
    match (command, checked) {
        (&Command::CombatSquads { unit }, Checked::Split(halves)) => {
            movement::split(game, unit, halves, events)
        }
        (&Command::Attach { character, unit }, Checked::Attach(spot)) => {
            movement::attach(game, character, unit, spot, events)
        }
        (&Command::Detach { character }, _) => movement::detach(game, character, events),
        (Command::Move(order), Checked::Allowance(inches)) => {
            movement::move_unit(game, order, inches, events)
        }
        (&Command::RollTerrain { unit }, _) => drop(movement::roll_terrain(game, unit, events)),
        (&Command::Run { unit }, _) => movement::roll_run(game, unit, events),
        (Command::Shoot(volley), _) => shooting::declare_volley(game, volley.clone()),
        (&Command::Charge { unit, target }, Checked::Charge(roll)) => {
            assault::declare_charge(game, unit, target, roll, events)
        }
        (&Command::Bless { power, target, .. }, Checked::Caster(model)) => {
            shooting::bless(game, model, power, target)
        }
        (&Command::Lead { unit, gift, target }, _) => {
            biomorphs::lead(game, unit, target, gift, events)
        }
        (&Command::GiveBirth { unit }, _) => arrivals::roll_birth(game, unit, events),
        (Command::CallWave, _) => arrivals::call_wave(game, events),
        (Command::Marshal(march), _) => (game.march, game.is_marshalled) = (march.clone(), true),
        (&Command::Combine { unit, other }, Checked::Places(bases)) => {
            movement::combine(game, unit, other, &bases, events)
        }
        (&Command::Embark { unit, transport }, Checked::Strides(strides)) => {
            vehicles::embark(game, unit, transport, strides, events)
        }
        (&Command::Disembark { unit, toward }, Checked::Strides(strides)) => {
            vehicles::disembark(game, unit, toward, strides, events)
        }
        (&Command::TankShock { unit, toward }, _) => {
            vehicles::declare_shock(game, unit, toward, events)
        }
        (&Command::Smoke { unit }, _) => vehicles::launch_smoke(game, unit, events),
        (&Command::Repair { unit }, _) => vehicles::repair(game, unit, events),
        (&Command::FirePacks { unit }, _) => movement::fire_packs(game, unit, events),
        (&Command::Direct { unit, order, .. }, Checked::Caster(officer)) => {
            officers::direct(game, officer, unit, order, events)
        }
        (&Command::Waaagh { unit }, _) => officers::waaagh(game, unit, events),
        (&Command::Pass { unit }, _) => game.unit_mut(unit).turn.passed = true,
        _ => {}
    }
}

/// Gives up as little as lets the game go on: one choice, one unit's action, or else the phase.
fn forfeit(game: &mut Game, unit: Option<UnitId>, cause: &str, events: &mut Events) {
    roster::count_refusal(game, cause, events);
    if game.waiting() == Waiting::Pick {
        return mission::pick(game, Pick::default(), events);
    }
    let waiting = match game.waiting() {
        Waiting::Attacker(choice) => Some(choice),
        Waiting::Orders(_) => Some(Choice::Orders),
        _ => None,
    };
    if movement::can_finish_move(game).is_err() {
        movement::take_back(game, events);
    }
    movement::finish_move(game, events);
    match (
        waiting,
        unit.filter(|&unit| conditions::acting_anywhere(game, unit, game.phase).is_ok()),
    ) {
        (Some(Choice::Orders), Some(unit)) => game.unit_mut(unit).turn.passed = true,
        (Some(Choice::Orders), None) => turn::end_orders(game),
        (Some(Choice::Arrival(_)), _) => arrivals::hold_back(game, events),
        (Some(Choice::Duel { .. }), _) => {
            game.agenda.pop_front();
            game.answer = Some(Answer::No);
        }
        (Some(_), _) => drop(game.agenda.pop_front()),
        (None, _) => {}
    }
}

fn redeploy(game: &mut Game, events: &mut Events) {
    movement::deploy_default(game);
    for unit in game.roster(game.side).to_vec() {
        let spots: Vec<_> = game
            .members(unit)
            .map(|model| (model.id, model.spot))
            .collect();
        movement::place(game, unit, spots, events);
    }
}

impl Game {
    /// A game at deployment, with the defenders already in their default places.
    pub fn new(level: Arc<Level>, mut setup: Setup) -> Self {
        setup.start_round = setup.start_round.clamp(1, level.latest_start());
        let mut game = Self::empty(level, setup);
        movement::deploy_default(&mut game);
        mission::open(&mut game);
        game
    }
}

impl Rules for Game {
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;

    fn check(&self, command: &Command) -> Result<(), Refusal> {
        examine(self, command).map(drop)
    }

    fn apply(&mut self, command: &Command, events: &mut Events) -> Result<(), Refusal> {
        let checked = examine(self, command)?;
        carry_out(self, command, checked, events);
        turn::work(self, events);
        Ok(())
    }

    fn show(&mut self, event: &Event) -> bool {
        replay::show(self, event)
    }

    fn kept(event: &Event) -> Event {
        let mut event = event.clone();
        if let Event::PhaseEnded { models, .. } = &mut event {
            *models = Vec::new();
        }
        event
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
