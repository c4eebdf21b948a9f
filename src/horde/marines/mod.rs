//! The stand-ins who play the Marines when nobody does.

mod fire;
mod posts;

pub(super) use posts::{escorts, post};

use super::formation::{Flow, Stride, coherent, middle};
use super::{Answer, Command, Game, Phase, Question, Seat, Side, Topic, UnitId, Waiting};

/// A stand-in's next command.
pub(super) fn command(game: &Game, seat: Seat) -> Command {
    let order = match game.waiting() {
        Waiting::Answer(question) => Some(Command::Answer(answer(game, seat, question))),
        _ if game.can_finish_move().is_err() => Some(Command::TakeBack),
        Waiting::Orders(Phase::Shooting) => shoot(game),
        _ => None,
    };
    order.unwrap_or(Command::Done)
}

/// The next unit's shooting.
fn shoot(game: &Game) -> Option<Command> {
    let unit = *game
        .roster(Side::Marines)
        .iter()
        .find(|&&unit| game.can_shoot(unit).is_ok())?;
    let volley = fire::best_volley(game, unit, |target| fire::points_per_wound(game, target));
    Some(volley.map_or(Command::Pass { unit }, Command::Shoot))
}

pub(super) fn answer(_game: &Game, _seat: Seat, question: &Question) -> Answer {
    match question.topic {
        Topic::Overwatch | Topic::LookOutSir | Topic::Precision | Topic::FreeMove => Answer::Yes,
        Topic::GoToGround | Topic::Challenge | Topic::CombatTactics => Answer::No,
    }
}

/// A free move closes ranks, if they are broken.
pub(super) fn free_move(game: &Game, _seat: Seat, unit: UnitId, allowance: f32) -> Vec<Stride> {
    let bases = game.bases(unit);
    let rally = middle(&bases).filter(|_| !coherent(&bases));
    rally.map_or_else(Vec::new, |base| {
        game.crowd().flow(unit, base.spot, Flow::walk(allowance))
    })
}
