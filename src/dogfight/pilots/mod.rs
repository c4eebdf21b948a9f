//! The computer's pilots. Each is given a [`View`], which holds nothing that a player could not
//! know, and dice of its own.

mod ace;
mod bombing;
pub mod chart;
pub mod coach;
mod deployment;
mod gunnery;
mod habits;
mod priorities;
mod reason;
mod safety;
mod veteran;

use smallvec::SmallVec;

pub use chart::{ChartRoll, Ruling};
pub use deployment::deploy;
pub use reason::{Aim, Expectation, Reason, Thought};

use super::geometry::Maneuver;
use super::{Battle, Choice, DialSetting, PilotLevel, Prompt, Question, ShipId, Side};
use crate::table::Dice;

/// What one side knows.
#[derive(Clone, Debug)]
pub struct View<'a> {
    pub battle: &'a Battle,
    pub side: Side,
    /// Its own dials that are still facedown.
    pub dials: SmallVec<[(ShipId, Maneuver); 8]>,
    /// The other side rolls its moves on the chart.
    pub against_chart: bool,
}

type Decision = (Choice, Reason);

pub fn plan(level: PilotLevel, view: &View<'_>, dice: &mut Dice) -> Vec<DialSetting> {
    match level {
        PilotLevel::Chart | PilotLevel::Veteran => veteran::plan(view, dice),
        PilotLevel::Ace => ace::plan(view, dice),
    }
}

pub fn choose(
    level: PilotLevel,
    view: &View<'_>,
    prompt: &Prompt<'_>,
    dice: &mut Dice,
) -> Decision {
    let (battle, options) = (view.battle, prompt.options);
    let ship = &battle[prompt.ship];
    let offers = |is_kind: fn(&Choice) -> bool| options.iter().any(is_kind);
    let decision = if offers(|choice| matches!(choice, Choice::Attack { .. })) {
        match level {
            PilotLevel::Chart => priorities::attack(battle, prompt, dice),
            PilotLevel::Veteran | PilotLevel::Ace => gunnery::attack(view, prompt),
        }
    } else if offers(|choice| matches!(choice, Choice::Act(_) | Choice::Fly(_))) {
        match level {
            PilotLevel::Ace => ace::act(view, prompt, dice),
            _ if offers(|choice| matches!(choice, Choice::Fly(_))) => {
                veteran::steer(battle, prompt)
            }
            _ if !options.contains(&Choice::Pass) => veteran::forced_move(battle, prompt),
            PilotLevel::Chart if prompt.costs_stress() => Some((Choice::Pass, Reason::NotWorthIt)),
            PilotLevel::Chart => priorities::action(battle, ship, options),
            PilotLevel::Veteran => veteran::act(battle, prompt),
        }
    } else if let Question::Dice(stage) = prompt.question {
        habits::dice(level, battle, stage)
    } else if let Question::Victim(mine) = prompt.question {
        bombing::victim(battle, ship, mine)
    } else if let Question::Critical(drawn) = prompt.question {
        habits::critical(battle, drawn)
    } else {
        habits::card(battle, prompt)
    };
    // A pilot with no answer passes. Where it may not, the game refuses that, for all to see.
    decision.unwrap_or((Choice::Pass, Reason::NotWorthIt))
}

/// The item with the highest score, and among equals the first.
fn best<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f32) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, item)| item)
}
