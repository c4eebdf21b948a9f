//! Whether a command is legal now.

use super::assault::{self, ChargeRoll};
use super::movement::{self, MovePlan};
use super::{arrivals, biomorphs, conditions, mission, officers, shooting, soundness, vehicles};
use crate::horde::army::Power;
use crate::horde::formation::{Base, Stride};
use crate::horde::ids::{ModelId, Models, Side};
use crate::horde::state::{
    Answer, Battle, Choice, Command, Phase, Refusal, Topic, Waiting, refuse_if,
};
use crate::horde::terrain::Spot;

/// What checking a command worked out, which carrying it out needs again.
pub enum Checked {
    Plain,
    Drag(MovePlan),
    Allowance(f32),
    Attach(Spot),
    Charge(ChargeRoll),
    Split([Vec<Base>; 2]),
    Caster(ModelId),
    Strides(Vec<Stride>),
    Places(Vec<Base>),
}

pub fn examine(battle: &Battle, command: &Command) -> Result<Checked, Refusal> {
    if let Command::Because(command, reason) = command {
        refuse_if([(
            !soundness::is_sound_reason(battle, reason, command),
            Refusal::Unknown,
        )])?;
    }
    let command = command.bare();
    let plain = match (command, battle.wanted()) {
        (_, Waiting::Over(_)) => Err(Refusal::Over),
        (Command::Resign | Command::TakeSeat(_), _) | (Command::Step, Waiting::Step) => Ok(()),
        (&Command::SetStanding { topic, standing }, _) => {
            refuse_if([(!standing.suits(topic), Refusal::NoSuchAnswer)])
        }
        (&Command::Instruct { unit, orders }, _) => {
            let is_unsuited = |topic| orders.get(topic).is_some_and(|own| !own.suits(topic));
            refuse_if([
                (
                    battle.unit_in_play(unit)?.side != Side::Defender,
                    Refusal::NotYours,
                ),
                (
                    Topic::ALL.into_iter().any(is_unsuited),
                    Refusal::NoSuchAnswer,
                ),
            ])
        }
        (&Command::Pick(pick), _) => mission::check_pick(battle, pick),
        (Command::Forfeit { .. }, Waiting::Pick) => Ok(()),
        (Command::Answer(answer), Waiting::Answer(question)) => {
            refuse_if([(!question.accepts(*answer), Refusal::NoSuchAnswer)])
        }
        (_, Waiting::Answer(_) | Waiting::Pick) => Err(Refusal::Unanswered),
        (&Command::Answer(answer), Waiting::Attacker(choice)) => {
            check_answer(battle, answer, choice)
        }
        (Command::Step | Command::Answer(_), _) | (_, Waiting::Step) => Err(Refusal::NotNow),
        (Command::Forfeit { .. }, _) => Ok(()),
        (_, Waiting::Attacker(choice)) => return examine_choice(battle, command, choice),
        (&Command::MoveSquad { grabbed, to }, _) => {
            return movement::plan_move(battle, grabbed, to, false).map(Checked::Drag);
        }
        (&Command::MoveModel { model, to }, _) => {
            return movement::plan_move(battle, model, to, true).map(Checked::Drag);
        }
        (&Command::Face { model, heading }, _) => movement::can_face(battle, model)
            .and_then(|()| movement::check_turning(battle, model, heading.into())),
        (Command::Plan(plan), Waiting::Orders(_)) if battle.side == Side::Defender => {
            refuse_if([(!soundness::is_sound_plan(battle, plan), Refusal::Unknown)])
        }
        (Command::TakeBack, _) => refuse_if([(battle.moving.is_none(), Refusal::NothingMoved)]),
        (Command::Done, Waiting::Orders(_)) if battle.is_wave_due() => Err(Refusal::WaveUncalled),
        (Command::Done, _) => movement::can_finish_move(battle),
        (
            Command::Move(order),
            Waiting::FreeMove {
                unit,
                kind,
                allowance,
            },
        ) if (order.unit, order.kind) == (unit, kind) && !battle.has_begun_move() => {
            return movement::check_move(battle, order, Some(allowance)).map(Checked::Allowance);
        }
        (_, Waiting::FreeMove { .. }) => Err(Refusal::NotNow),
        (Command::DeployDefault, Waiting::Orders(phase)) => refuse_if([(
            phase != Phase::Deployment,
            Refusal::WrongPhase(Phase::Deployment),
        )]),
        (_, Waiting::Orders(_)) => {
            // Any other order makes the last move final.
            movement::can_finish_move(battle)?;
            return match battle.side {
                Side::Defender => examine_defence(battle, command),
                Side::Attacker => examine_attack(battle, command),
            };
        }
    };
    plain.map(|()| Checked::Plain)
}

/// An order in the defender's turn.
fn examine_defence(battle: &Battle, command: &Command) -> Result<Checked, Refusal> {
    match *command {
        Command::CombatSquads { unit } => movement::plan_split(battle, unit).map(Checked::Split),
        Command::Attach { character, unit } => {
            movement::plan_attach(battle, character, unit).map(Checked::Attach)
        }
        Command::Combine { unit, other } => {
            movement::plan_combining(battle, unit, other).map(Checked::Places)
        }
        Command::Embark { unit, transport } => {
            vehicles::plan_embarking(battle, unit, transport).map(Checked::Strides)
        }
        Command::Disembark { unit, toward } => {
            vehicles::plan_disembarking(battle, unit, toward).map(Checked::Strides)
        }
        Command::TankShock { unit, toward } => {
            vehicles::plan_shock(battle, unit, toward).map(|_| Checked::Plain)
        }
        Command::Detach { character } => {
            movement::can_detach(battle, character).map(|()| Checked::Plain)
        }
        _ => examine_order(battle, command),
    }
}

/// An order in the attacker's turn.
fn examine_attack(battle: &Battle, command: &Command) -> Result<Checked, Refusal> {
    let plain: Result<(), Refusal> = match command {
        Command::CallWave => refuse_if([(!battle.is_wave_due(), Refusal::NotNow)]),
        &Command::GiveBirth { unit } => arrivals::can_give_birth(battle, unit),
        Command::Marshal(march) => {
            refuse_if([(!soundness::is_sound_march(battle, march), Refusal::Unknown)])
        }
        _ => return examine_order(battle, command),
    };
    plain.map(|()| Checked::Plain)
}

fn examine_choice(battle: &Battle, command: &Command, choice: Choice) -> Result<Checked, Refusal> {
    let is_unrolled = battle.reserves.roll.is_none();
    let only_if = |is_due: bool| refuse_if([(!is_due, Refusal::NotNow)]);
    let plain = match (command, choice) {
        (Command::Done, Choice::FreeMove { .. } | Choice::Dominion(_)) => Ok(()),
        (
            Command::Move(order),
            Choice::FreeMove {
                unit,
                kind,
                allowance,
            },
        ) if (order.unit, order.kind) == (unit, kind) => {
            return movement::check_move(battle, order, Some(allowance.into()))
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
            return examine_order(battle, command);
        }
        (&Command::AlterForm(form), Choice::Form(unit)) => {
            refuse_if([(battle[unit].form == Some(form), Refusal::Unable)])
        }
        (Command::Appear(spots), _) => arrivals::check_appearing(battle, choice, spots),
        (Command::Enter(entry), Choice::Arrival(reserve)) => {
            arrivals::check_entry(battle, reserve, entry)
        }
        (&Command::RollToEnter(count), Choice::Arrival(reserve)) => {
            arrivals::entrants(battle, reserve, count).and(only_if(is_unrolled))
        }
        (Command::EdgeFull | Command::HoldBack, Choice::Arrival(reserve)) => {
            let has_edge = arrivals::entry_edge(battle, reserve).is_some();
            only_if(is_unrolled && has_edge == (*command == Command::EdgeFull))
        }
        _ => Err(Refusal::NotNow),
    };
    plain.map(|()| Checked::Plain)
}

/// An order that either side may give to one of its units.
fn examine_order(battle: &Battle, command: &Command) -> Result<Checked, Refusal> {
    let plain = match *command {
        Command::Move(ref order) if battle.is_being_moved(order.unit) => Err(Refusal::Moved),
        Command::Move(ref order) => {
            return movement::check_move(battle, order, None).map(Checked::Allowance);
        }
        Command::RollTerrain { unit } => movement::can_move(battle, unit).and_then(|()| {
            let turn = &battle[unit].turn;
            refuse_if([
                (turn.terrain_roll.is_some(), Refusal::TerrainRolled),
                (turn.has_moved(), Refusal::Moved),
                (movement::is_sure_footed(battle, unit), Refusal::Unable),
            ])
        }),
        Command::Run { unit } => movement::can_run(battle, unit)
            .and_then(|()| refuse_if([(battle[unit].turn.run_roll().is_some(), Refusal::Ran)])),
        Command::Shoot(ref volley) => shooting::check_volley(battle, volley),
        Command::Charge { unit, target } => {
            return assault::can_charge(battle, unit, target).map(Checked::Charge);
        }
        Command::Bless {
            unit,
            power,
            target,
        } => {
            return shooting::can_bless(battle, unit, power, target).map(Checked::Caster);
        }
        Command::Lead { unit, gift, target } => biomorphs::can_lead(battle, unit, target, gift),
        Command::Smoke { unit } => vehicles::can_launch_smoke(battle, unit),
        Command::Repair { unit } => vehicles::can_repair(battle, unit),
        Command::FirePacks { unit } => movement::can_fire_packs(battle, unit),
        Command::Direct {
            officer,
            unit,
            order,
        } => {
            return officers::can_direct(battle, officer, unit, order).map(Checked::Caster);
        }
        Command::Waaagh { unit } => officers::can_waaagh(battle, unit),
        Command::Pass { unit } => conditions::acting_anywhere(battle, unit, battle.phase).map(drop),
        _ => Err(Refusal::NotNow),
    };
    plain.map(|()| Checked::Plain)
}

fn check_answer(battle: &Battle, answer: Answer, choice: Choice) -> Result<(), Refusal> {
    let models: Models = match choice {
        Choice::Duel { .. } => assault::champions(battle, Side::Attacker),
        Choice::Stand { unit, .. } => vehicles::may_stand(battle, unit),
        _ => return Err(Refusal::NotNow),
    };
    let is_offered: bool =
        answer == Answer::No || matches!(answer, Answer::Model(model) if models.contains(&model));
    refuse_if([(!is_offered, Refusal::NoSuchAnswer)])
}
