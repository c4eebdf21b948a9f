//! Asking the defender, unless a standing order answers.

use crate::horde::ids::UnitId;
use crate::horde::state::{Answer, Game, Question, Seat, Standing, StandingOrders, Topic};

/// The defenders' answer, or `None` while it has yet to be given. The task that asked then
/// runs again, so it must have changed nothing since it began.
pub fn decide(game: &mut Game, question: &Question) -> Option<Answer> {
    if let Some(answer) = game.answer.take() {
        return Some(answer);
    }
    match standing_order(game, question.unit, question.topic) {
        Standing::Always => Some(Answer::Yes),
        Standing::Never => Some(Answer::No),
        Standing::Ask | Standing::WhenItPays => {
            game.question = Some(question.clone());
            None
        }
    }
}

/// A person's standing orders do not bind a stand-in, which has the usual ones.
pub fn standing_order(game: &Game, unit: UnitId, topic: Topic) -> Standing {
    match game.setup.defender {
        Seat::Person => game.standing_of(unit, topic),
        _ => StandingOrders::default().get(topic),
    }
}
