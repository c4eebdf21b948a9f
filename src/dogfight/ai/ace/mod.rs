//! The ace: it plays the round out for every way in which both sides might fly it.
//!
//! Each ship has a [`Track`] of candidates, one for each thing that it might do. A [`Scorer`]
//! measures every candidate against every other once, so that a whole round can then be scored
//! from tables. The search lets each ship learn which of its candidates do well against the others'
//! mixes, and then picks the side's own together. All its budgets are counts.
//!
//! A rival is the ace with a `style` and, from its dossier, a `hunch` about each enemy.

mod candidates;
mod cohesion;
mod hunch;
mod next_round;
mod scorer;
mod search;
mod style;

use candidates::{Candidate, Move};
use scorer::Scorer;
use search::Search;

use super::coach::Threat;
use super::errand::Pull;
use super::{Decision, best, veteran};
use crate::dogfight::cards::Card;
use crate::dogfight::geometry::Maneuver;
use crate::dogfight::rules::{DialSetting, View};
use crate::dogfight::state::{
    Action, Aim, Choice, Cue, Expectation, Prompt, Reason, Rival, Ship, Thought,
};
use crate::table::Dice;

/// Below this much expected damage, a ship is not counting on a shot or fearing one.
const NOTABLE_DAMAGE: f32 = 0.25;
const NOTABLE_BLOCK: f32 = 0.3;
/// In points.
const NOTABLE_GROUND: f32 = 1.0;

pub fn plan(view: &View<'_>, rival: Option<Rival>, dice: &mut Dice) -> Vec<DialSetting> {
    let scorer = Scorer::new(view, rival, None);
    let search = Search::run(&scorer, dice);
    let own = scorer
        .tracks
        .iter()
        .enumerate()
        .filter(|(_, track)| track.is_ours && !track.ship().is_ionised());
    let dials = own.filter_map(|(index, track)| {
        let Move::Fly(maneuver) = track.candidates[search.picks[index]].taken else {
            return None;
        };
        let thought = Some(thought(view, &scorer, &search, index, maneuver));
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
    scorer: &Scorer,
    search: &Search,
    index: usize,
    maneuver: Maneuver,
) -> Thought {
    let track = &scorer.tracks[index];
    let (expected, here) = (
        search.expected(scorer, index),
        track.candidates[search.picks[index]].base.at(),
    );
    let enemies = scorer
        .tracks
        .iter()
        .enumerate()
        .filter(|(_, other)| !other.is_ours);
    let target = best(enemies, |(enemy, other)| {
        expected.dealt[*enemy] - other.ship().pose.at().distance(here) / 1e4
    });
    let likeliest = target.and_then(|(enemy, other)| {
        let all = other.candidates.iter().zip(&search.mixes[enemy]);
        Some((other, best(all, |(_, chance)| **chance)?))
    });
    let expects = likeliest.and_then(|(other, (candidate, chance))| {
        let Move::Fly(maneuver) = candidate.taken else {
            return None;
        };
        // A ship that sets a dial or rolls one may always do something else.
        let is_forced = other.ship().is_ionised()
            || !other.ship().is_flying()
            || other.ship().round.known_dial.is_some();
        let most = if is_forced { 100.0 } else { 99.0 };
        Some(Expectation {
            ship: other.ship().id,
            maneuver,
            chance: Some((chance * 100.0).round().clamp(1.0, most) as u8),
            habit: (other.hunch.as_ref()).and_then(|hunch| hunch.explains(other.ship(), maneuver)),
        })
    });
    let dealt: f32 = expected.dealt.iter().sum();
    let in_style: Option<Aim> = likeliest.and_then(|(_, (target, _))| {
        let pick: &Candidate = &track.candidates[search.picks[index]];
        style::aim(
            scorer.rival?,
            Cue::of(view.battle, track.ship()),
            pick,
            &target.base,
        )
    });
    let aim = match veteran::aim_without_shot(view.battle, track.ship(), maneuver) {
        _ if expected.blocks > NOTABLE_BLOCK => Aim::Block,
        _ if let Some(aim) = in_style => aim,
        _ if dealt > NOTABLE_DAMAGE => Aim::Attack,
        Aim::Close if expected.avoided > NOTABLE_DAMAGE => Aim::Dodge,
        Aim::Close if let Some(leader) = scorer.cohesion.leader_of(index, &search.picks) => {
            Aim::Formation(scorer.tracks[leader].ship().id)
        }
        aim => aim,
    };
    let tenths = |damage: f32| (damage * 10.0).round() as u8;
    Thought {
        aim,
        expects,
        exchange: Some((tenths(dealt), tenths(expected.taken))),
        errand: track.ship().round.errand,
    }
}

/// Picks an action, or a maneuver that a card offers.
pub fn act(
    view: &View<'_>,
    rival: Option<Rival>,
    prompt: &Prompt<'_>,
    dice: &mut Dice,
) -> Option<Decision> {
    let scorer = Scorer::new(view, rival, Some(prompt));
    let search = Search::run(&scorer, dice);
    let index = scorer
        .tracks
        .iter()
        .position(|track| track.ship().id == prompt.ship)?;
    let Move::Choose(choice) = scorer.tracks[index].candidates[search.picks[index]].taken else {
        return None;
    };
    let expected = search.expected(&scorer, index);
    let dealt: f32 = expected.dealt.iter().sum();
    let ship: &Ship = &view.battle[prompt.ship];
    let gains_ground: bool =
        Pull::of(view.battle, ship)
            .zip(choice.shift())
            .is_some_and(|(pull, shift)| {
                pull.at_a_glance(&shift.from(ship.base()).end)
                    > pull.at_a_glance(&ship.base()) + NOTABLE_GROUND
            });
    let reason = match choice {
        Choice::Pass => Reason::NotWorthIt,
        _ if gains_ground => Reason::MoveForMission,
        Choice::Act(
            Action::Roll { .. } | Action::RollAlong { .. } | Action::Boost(_) | Action::Slam(_),
        ) if expected.avoided > NOTABLE_DAMAGE => Reason::MoveToEscape,
        Choice::Act(Action::Focus | Action::Lock(_)) if dealt > NOTABLE_DAMAGE => {
            Reason::ExpectsToFire
        }
        Choice::Act(Action::Focus | Action::Evade) if expected.taken > NOTABLE_DAMAGE / 4.0 => {
            Reason::ExpectsFire
        }
        Choice::Act(Action::Lock(_)) => Reason::LockForLater,
        Choice::Act(Action::Card(Card::Damage(_))) => Reason::Repairs,
        _ => Reason::BestPosition,
    };
    Some((choice, reason))
}

/// Where each enemy that has yet to move may end up, and how likely the ace thinks it.
pub fn threats(view: &View<'_>, dice: &mut Dice) -> Vec<Threat> {
    let scorer = Scorer::new(view, None, None);
    let search = Search::run(&scorer, dice);
    let mut threats = Vec::new();
    for (track, mix) in scorer.tracks.iter().zip(&search.mixes) {
        for (candidate, &chance) in track.candidates.iter().zip(mix) {
            if let (Move::Fly(maneuver), false) = (candidate.taken, track.is_ours) {
                threats.push(Threat {
                    ship: track.ship().id,
                    maneuver,
                    end: candidate.base,
                    chance,
                });
            }
        }
    }
    threats
}
