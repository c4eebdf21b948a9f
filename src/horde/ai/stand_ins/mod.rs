//! The stand-ins who play the defenders when nobody does. Each command follows from the game alone,
//! so one can take over at any moment.

pub(super) mod arms;
pub(super) mod brawlers;
pub(super) mod deployment;
pub(in crate::horde) mod fire;
pub(super) mod footing;
pub(super) mod officers;
pub(super) mod tactician;
pub(super) mod tanks;
pub(super) mod transports;

use super::{duels, expert, mission};
use crate::horde::formation::Flow;
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::{movement, shooting};
use crate::horde::state::{
    Answer, Battle, Command, Idea, Move, MoveKind, Phase, Question, Seat, Topic, Waiting,
};

/// A stand-in's next command.
pub fn command(battle: &Battle, seat: Seat) -> Command {
    if seat == Seat::Expert {
        return expert::command(battle);
    }
    if let Some(command) = mission::order(battle, seat, Idea::None) {
        return command;
    }
    let order = match battle.waiting() {
        Waiting::Answer(question) => Some(Command::Answer(answer(battle, seat, question))),
        _ if movement::can_finish_move(battle).is_err() => Some(Command::TakeBack),
        Waiting::FreeMove {
            unit,
            kind,
            allowance,
        } if !battle.has_begun_move() => free_move(battle, seat, unit, kind, allowance),
        Waiting::Orders(phase) if seat == Seat::Tactician => tactician::order(battle, phase),
        Waiting::Orders(Phase::Movement) => hold_ground(battle),
        Waiting::Orders(Phase::Shooting) => {
            officers::order(battle).or_else(|| hold_and_fire(battle))
        }
        _ => None,
    };
    order.unwrap_or(Command::Done)
}

/// The defending units, and then those who ride.
pub(super) fn everyone(battle: &Battle) -> impl Iterator<Item = UnitId> {
    let riders = battle
        .riders()
        .iter()
        .filter(|&&unit| battle[unit].side == Side::Defender);
    battle.roster(Side::Defender).iter().chain(riders).copied()
}

/// Hulls turn on the spot, and passengers get out if they must.
pub(super) fn hold_ground(battle: &Battle) -> Option<Command> {
    everyone(battle)
        .find_map(|unit| tanks::face(battle, unit).or_else(|| transports::unload(battle, unit)))
}

/// The next unit fires at whatever it should take the most points from.
fn hold_and_fire(battle: &Battle) -> Option<Command> {
    let unit: UnitId = everyone(battle).find(|&unit| shooting::can_shoot(battle, unit).is_ok())?;
    let volley = fire::best_volley(battle, unit, |target| {
        fire::points_per_wound(battle, target)
    });
    Some(tanks::fire_or_tend(battle, unit, volley).unwrap_or(Command::Pass { unit }))
}

pub fn answer(battle: &Battle, seat: Seat, question: &Question) -> Answer {
    match question.topic {
        Topic::Overwatch
        | Topic::LookOutSir
        | Topic::Precision
        | Topic::FreeMove
        | Topic::Grenades
        | Topic::WoundOrder
        | Topic::Casualty => Answer::Yes,
        Topic::Duel => {
            let challenger = battle.fight.parley.challenger;
            challenger
                .and_then(|from| duels::champion(battle, from))
                .map_or(Answer::No, Answer::Model)
        }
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
