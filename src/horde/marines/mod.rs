//! The stand-ins who play the Marines when nobody does. Each command follows from the game alone,
//! so one can take over at any moment.

mod fire;
mod footing;
mod tactician;

use super::formation::Flow;
use super::{
    Answer, Command, Game, Move, MoveKind, Phase, Question, Seat, Side, Topic, UnitId, Waiting,
};

/// A stand-in's next command.
pub(super) fn command(game: &Game, seat: Seat) -> Command {
    let order = match game.waiting() {
        Waiting::Answer(question) => Some(Command::Answer(answer(game, seat, question))),
        _ if game.can_finish_move().is_err() => Some(Command::TakeBack),
        Waiting::FreeMove {
            unit,
            kind,
            allowance,
        } if !game.has_begun_move() => free_move(game, seat, unit, kind, allowance),
        Waiting::Orders(phase) if seat == Seat::Tactician => tactician::order(game, phase),
        Waiting::Orders(Phase::Shooting) => hold_and_fire(game),
        _ => None,
    };
    order.unwrap_or(Command::Done)
}

/// The next unit fires at whatever it should take the most points from.
fn hold_and_fire(game: &Game) -> Option<Command> {
    let unit = *game
        .roster(Side::Marines)
        .iter()
        .find(|&&unit| game.can_shoot(unit).is_ok())?;
    let volley = fire::best_volley(game, unit, |target| fire::points_per_wound(game, target));
    Some(volley.map_or(Command::Pass { unit }, Command::Shoot))
}

pub(super) fn answer(game: &Game, seat: Seat, question: &Question) -> Answer {
    match question.topic {
        Topic::Overwatch | Topic::LookOutSir | Topic::Precision | Topic::FreeMove => Answer::Yes,
        _ if seat == Seat::Tactician => tactician::answer(game, question),
        Topic::GoToGround | Topic::Challenge | Topic::CombatTactics => Answer::No,
    }
}

/// A free move closes ranks if they are broken. The tactician also looks for better ground.
fn free_move(
    game: &Game,
    seat: Seat,
    unit: UnitId,
    kind: MoveKind,
    allowance: f32,
) -> Option<Command> {
    let better = match seat {
        Seat::Tactician => footing::better_spots(game, unit, allowance),
        _ => Vec::new(),
    };
    let strides = match better.first() {
        Some(&goal) => game.crowd().flow(unit, goal, Flow::walk(allowance)),
        None => game.close_ranks(unit, allowance),
    };
    (!strides.is_empty()).then_some(Command::Move(Move {
        unit,
        kind,
        strides,
        bombs: None,
    }))
}
