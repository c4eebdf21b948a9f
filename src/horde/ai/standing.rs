//! The questions that are answered for a person, each with its reason: going to ground when it
//! pays, and a choice with one sensible answer.

use super::stand_ins::fire;
use super::swarm::Reasons;
use super::trials;
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::morale::{self, Peril};
use crate::horde::state::{
    Answer, Battle, Command, Phase, Question, Reason, Standing, ThisTurn, Topic, Until,
};

const TRIALS: u32 = 200;
/// The least that is worth a unit's next move, in wounds.
const WORTH_A_MOVE: f64 = 0.5;

/// `None` if the choice is the person's.
pub fn answer(battle: &Battle, question: &Question, reasons: &mut Reasons) -> Option<Command> {
    let unit = question.unit;
    let (answer, why) = match (question.topic, battle.standing_of(unit, question.topic)) {
        (Topic::GoToGround, Standing::WhenItPays) => weigh_ducking(battle, unit),
        (Topic::CombatTactics, _)
            if morale::peril_of_flight(battle, unit) == Some(Peril::BoxedIn) =>
        {
            let why = "taking the morale test. It is boxed in, so falling back would destroy it";
            (Answer::No, why.to_owned())
        }
        _ => return None,
    };
    reasons.tell(|| Reason::Remark(format!("{}: {why}.", battle[unit].name)));
    Some(Command::Answer(answer))
}

/// It pays when the wounds that it spares are worth more points than the fire that it gives up.
fn weigh_ducking(battle: &Battle, unit: UnitId) -> (Answer, String) {
    let left = |answer: Answer| {
        let each = trials::trials(battle, TRIALS).map(|mut game| {
            (game.question, game.answer) = (None, Some(answer));
            trials::play_out(&mut game);
            game.wounds_left(unit)
        });
        each.sum::<f64>() / f64::from(TRIALS)
    };
    let spared = (left(Answer::Yes) - left(Answer::No)).max(0.0);
    let gain = spared * fire::points_per_wound(battle, unit);
    let cost = (next_fire(battle, unit, false) - next_fire(battle, unit, true)).max(0.0);
    let saving = format!("{spared:.1} wounds ({gain:.0} points)");
    if gain <= cost {
        let why = format!(
            "staying up. Going to ground would save {saving} and cost {cost:.0} points of fire"
        );
        (Answer::No, why)
    } else if spared < WORTH_A_MOVE && !battle[unit].orders.holds {
        let why =
            format!("staying up. Going to ground would save {spared:.1} wounds and cost its move");
        (Answer::No, why)
    } else {
        let why =
            format!("going to ground pays. It should save {saving} for {cost:.0} points of fire");
        (Answer::Yes, why)
    }
}

/// The points that a unit's best volley should take in its next turn, if nothing moves.
fn next_fire(battle: &Battle, unit: UnitId, is_down: bool) -> f64 {
    let mut then = Battle {
        side: Side::Defender,
        phase: Phase::Shooting,
        ..battle.clone()
    };
    let squad = then.unit_mut(unit);
    squad.turn = ThisTurn::default();
    squad.gone_to_ground = Until(if is_down { u32::MAX } else { 0 });
    let worth = |target| fire::points_per_wound(&then, target);
    fire::best_volley(&then, unit, worth).map_or(0.0, |volley| {
        worth(volley.target) * fire::mean_wounds(&then, &volley)
    })
}
