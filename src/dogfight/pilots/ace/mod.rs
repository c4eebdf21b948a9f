//! The ace: it plays the round out for every way in which both sides might fly it.
//!
//! Each ship has a [`Track`] of prospects, one for each thing that it might do. A [`Forecast`]
//! measures every prospect against every other once, so that a whole round can then be scored
//! from tables. The search lets each ship learn which of its prospects do well against the others'
//! mixes, and then picks the side's own together. All its budgets are counts.

mod forecast;
mod outlook;
mod prospect;
mod search;

use forecast::Forecast;
use prospect::{Move, Track};
use search::Search;

use super::{Aim, Decision, Expectation, Reason, Thought, View, best, veteran};
use crate::dogfight::battle::Action;
use crate::dogfight::cards::Card;
use crate::dogfight::geometry::{Base, Maneuver};
use crate::dogfight::{Choice, DialSetting, Prompt, ShipId};
use crate::table::Dice;

/// Below this much expected damage, a ship is not counting on a shot or fearing one.
const NOTABLE_DAMAGE: f32 = 0.25;
const NOTABLE_BLOCK: f32 = 0.3;

pub fn plan(view: &View<'_>, dice: &mut Dice) -> Vec<DialSetting> {
    let forecast = Forecast::new(view, Track::all(view, None));
    let search = Search::run(&forecast, dice);
    let own = forecast
        .tracks
        .iter()
        .enumerate()
        .filter(|(_, track)| track.is_ours && !track.ship().is_ionised());
    let dials = own.filter_map(|(index, track)| {
        let Move::Fly(maneuver) = track.prospects[search.picks[index]].taken else {
            return None;
        };
        let thought = Some(thought(view, &forecast, &search, index, maneuver));
        Some(DialSetting {
            ship: track.ship().id,
            maneuver,
            thought,
        })
    });
    dials.collect()
}

fn thought(
    view: &View<'_>,
    forecast: &Forecast,
    search: &Search,
    index: usize,
    maneuver: Maneuver,
) -> Thought {
    let track = &forecast.tracks[index];
    let (story, here) = (
        search.story(forecast, index),
        track.prospects[search.picks[index]].base.at(),
    );
    let enemies = forecast
        .tracks
        .iter()
        .enumerate()
        .filter(|(_, other)| !other.is_ours);
    let target = best(enemies, |(enemy, other)| {
        story.dealt[*enemy] - other.ship().pose.at().distance(here) / 1e4
    });
    let expects = target.and_then(|(enemy, other)| {
        let (prospect, chance) = best(
            other.prospects.iter().zip(&search.mixes[enemy]),
            |(_, chance)| **chance,
        )?;
        let Move::Fly(maneuver) = prospect.taken else {
            return None;
        };
        // A ship that sets a dial or rolls one may always do something else.
        let is_forced = other.ship().is_ionised() || !other.ship().is_flying();
        let most = if is_forced { 100.0 } else { 99.0 };
        Some(Expectation {
            ship: other.ship().id,
            maneuver,
            chance: Some((chance * 100.0).round().clamp(1.0, most) as u8),
        })
    });
    let dealt: f32 = story.dealt.iter().sum();
    let aim = match veteran::quiet_aim(view.battle, track.ship(), maneuver) {
        _ if story.blocks > NOTABLE_BLOCK => Aim::Block,
        _ if dealt > NOTABLE_DAMAGE => Aim::Attack,
        Aim::Close if story.avoided > NOTABLE_DAMAGE => Aim::Dodge,
        aim => aim,
    };
    let tenths = |damage: f32| (damage * 10.0).round() as u8;
    Thought {
        aim,
        expects,
        exchange: Some((tenths(dealt), tenths(story.taken))),
    }
}

/// Picks an action, or a maneuver that a card offers.
pub fn act(view: &View<'_>, prompt: &Prompt<'_>, dice: &mut Dice) -> Option<Decision> {
    let forecast = Forecast::new(view, Track::all(view, Some(prompt)));
    let search = Search::run(&forecast, dice);
    let index = forecast
        .tracks
        .iter()
        .position(|track| track.ship().id == prompt.ship)?;
    let Move::Choose(choice) = forecast.tracks[index].prospects[search.picks[index]].taken else {
        return None;
    };
    let story = search.story(&forecast, index);
    let dealt: f32 = story.dealt.iter().sum();
    let reason = match choice {
        Choice::Pass => Reason::NotWorthIt,
        Choice::Act(Action::Roll { .. } | Action::Boost(_)) if story.avoided > NOTABLE_DAMAGE => {
            Reason::MoveToEscape
        }
        Choice::Act(Action::Focus | Action::Lock(_)) if dealt > NOTABLE_DAMAGE => {
            Reason::ExpectsToFire
        }
        Choice::Act(Action::Focus | Action::Evade) if story.taken > NOTABLE_DAMAGE / 4.0 => {
            Reason::ExpectsFire
        }
        Choice::Act(Action::Lock(_)) => Reason::LockForLater,
        Choice::Act(Action::Card(Card::Damage(_))) => Reason::Repairs,
        _ => Reason::BestPosition,
    };
    Some((choice, reason))
}

/// Where each enemy that has yet to move may end up, and how likely the ace thinks it.
pub fn expectations(view: &View<'_>, dice: &mut Dice) -> Vec<(ShipId, Maneuver, Base, f32)> {
    let forecast = Forecast::new(view, Track::all(view, None));
    let search = Search::run(&forecast, dice);
    let enemies = forecast
        .tracks
        .iter()
        .zip(&search.mixes)
        .filter(|(track, _)| !track.is_ours);
    let all = enemies.flat_map(|(track, mix)| {
        track
            .prospects
            .iter()
            .zip(mix)
            .filter_map(|(prospect, chance)| match prospect.taken {
                Move::Fly(maneuver) => Some((track.ship().id, maneuver, prospect.base, *chance)),
                _ => None,
            })
    });
    all.collect()
}
