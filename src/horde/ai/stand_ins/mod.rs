//! The stand-ins who play the defenders when nobody does. Each command follows from the game alone,
//! so one can take over at any moment.

pub(in crate::horde) mod fire;
mod footing;
mod tactician;

use crate::horde::formation::Flow;
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::{movement, shooting};
use crate::horde::state::{
    Answer, Battle, Command, Move, MoveKind, Phase, Question, Seat, Topic, Waiting,
};

/// A stand-in's next command.
pub fn command(battle: &Battle, seat: Seat) -> Command {
    let order = match battle.waiting() {
        Waiting::Answer(question) => Some(Command::Answer(answer(battle, seat, question))),
        _ if movement::can_finish_move(battle).is_err() => Some(Command::TakeBack),
        Waiting::FreeMove {
            unit,
            kind,
            allowance,
        } if !battle.has_begun_move() => free_move(battle, seat, unit, kind, allowance),
        Waiting::Orders(phase) if seat == Seat::Tactician => tactician::order(battle, phase),
        Waiting::Orders(Phase::Shooting) => hold_and_fire(battle),
        _ => None,
    };
    order.unwrap_or(Command::Done)
}

/// The next unit fires at whatever it should take the most points from.
fn hold_and_fire(battle: &Battle) -> Option<Command> {
    let unit = *battle
        .roster(Side::Defender)
        .iter()
        .find(|&&unit| shooting::can_shoot(battle, unit).is_ok())?;
    let volley = fire::best_volley(battle, unit, |target| {
        fire::points_per_wound(battle, target)
    });
    Some(volley.map_or(Command::Pass { unit }, Command::Shoot))
}

pub fn answer(battle: &Battle, seat: Seat, question: &Question) -> Answer {
    match question.topic {
        Topic::Overwatch
        | Topic::LookOutSir
        | Topic::Precision
        | Topic::FreeMove
        | Topic::Duel
        | Topic::Grenades
        | Topic::WoundOrder
        | Topic::Casualty => Answer::Yes,
        _ if seat == Seat::Tactician => tactician::answer(battle, question),
        Topic::GoToGround | Topic::Challenge | Topic::CombatTactics => Answer::No,
    }
}

/// A free move closes ranks if they are broken. The tactician also looks for better ground.
fn free_move(
    battle: &Battle,
    seat: Seat,
    unit: UnitId,
    kind: MoveKind,
    allowance: f32,
) -> Option<Command> {
    let better = match seat {
        Seat::Tactician => footing::better_spots(battle, unit, allowance),
        _ => Vec::new(),
    };
    let strides = match better.first() {
        Some(&goal) => battle.crowd().flow(unit, goal, Flow::walk(allowance)),
        None => movement::close_ranks(battle, unit, allowance),
    };
    (!strides.is_empty()).then_some(Command::Move(Move {
        unit,
        kind,
        strides,
        bombs: None,
    }))
}
