//! The defender who looks ahead. It judges each unit's options by their merits, and once a turn
//! tries other ideas against that judgement on copies of the game.

mod attacks;
mod ground;
mod judgement;
mod moves;
mod outlook;
mod search;
mod threats;
#[cfg(test)]
mod training;
mod why;

use super::{mission, stand_ins};
use crate::horde::level::Objective;
use crate::horde::rules::movement;
use crate::horde::state::{Battle, Command, Game, Idea, Phase, Seat, Waiting};
use crate::mission::Verdict;
use judgement::{Judge, Weights};
use why::Order;

/// The expert's next command, with its reason.
pub fn command(battle: &Battle) -> Command {
    let mut weights: &Weights = Weights::shipped();
    if thinks_long(battle) {
        return search::plan(battle, weights);
    }
    order(battle, &mut weights).explained(battle)
}

/// Its judgement was learned for staying alive, which is not what a quota of kills needs.
fn usual_idea(battle: &Battle) -> Idea {
    match battle.level().objective {
        Objective::Survive => Idea::None,
        Objective::Kill(_) => Idea::ByTheBook,
    }
}

/// The next order by this turn's plan, if there is one.
fn order(battle: &Battle, judge: &mut impl Judge) -> Order {
    let idea: Idea = if battle.plan.round == battle.round && battle.round > 0 {
        battle.plan.idea
    } else {
        usual_idea(battle)
    };
    if let Some(command) = mission::order(battle, Seat::Expert, idea) {
        return command.into();
    }
    let order: Option<Order> = match battle.waiting() {
        _ if idea == Idea::ByTheBook => Some(stand_ins::command(battle, Seat::Tactician).into()),
        Waiting::Answer(question) => {
            Some(Command::Answer(attacks::answer(battle, question, judge)).into())
        }
        _ if movement::can_finish_move(battle).is_err() => Some(Command::TakeBack.into()),
        Waiting::Orders(Phase::Deployment) if battle.level().mission().is_some() => None,
        Waiting::Orders(Phase::Deployment) => moves::deploy(battle, judge),
        Waiting::Orders(Phase::Movement) if idea == Idea::StandFast => {
            stand_ins::hold_ground(battle).map(Order::from)
        }
        Waiting::Orders(Phase::Movement) => moves::next(battle, idea, judge),
        Waiting::Orders(Phase::Shooting) => attacks::next_volley(battle, idea, judge),
        Waiting::Orders(Phase::Assault) => attacks::next_charge(battle, idea, judge),
        _ => Some(stand_ins::command(battle, Seat::Tactician).into()),
    };
    order.unwrap_or(Command::Done.into())
}

/// The expert's next order for the defenders, or `None` when it would end the phase. Giving
/// each in turn fills in the phase; the later ones depend on the dice of the earlier.
pub fn suggest(battle: &Battle) -> Option<Command> {
    let is_defenders_call = matches!(battle.waiting(), Waiting::Orders(_) | Waiting::Answer(_));
    is_defenders_call
        .then(|| command(battle))
        .filter(|command| *command.bare() != Command::Done)
}

/// Whether its next order needs a search, which takes longer than a frame.
pub fn thinks_long(battle: &Battle) -> bool {
    battle.waiting() == Waiting::Orders(Phase::Movement) && battle.plan.round != battle.round
}

/// One guess at the defenders' final score from any position: rounds survived, or kills where the
/// level counts those. A mission is played out, for 1 if it is won and else 0. Guesses of the same number share their dice and waves, which owe nothing to
/// the real ones.
pub fn prospect(battle: &Battle, number: u32) -> f32 {
    const ROUNDS: u32 = 2;
    let (mut game, mut weights): (Game, &Weights) = (
        search::imagine(battle, "prospect", number),
        Weights::shipped(),
    );
    if let Some(mission) = battle.level().mission() {
        for _ in battle.round..=mission.rounds {
            search::play_round(&mut game, &mut weights);
        }
        return game.progress.verdict().is_some_and(Verdict::is_win).into();
    }
    for _ in 0..ROUNDS {
        search::play_round(&mut game, &mut weights);
    }
    outlook::final_score(&game, weights)
}
