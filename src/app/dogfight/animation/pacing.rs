//! How long each event is on screen at normal speed.

use super::Animation;
use crate::dogfight::{Cause, Game, Happening, Phase, Seat, Side, Token};
use crate::mission::News;

/// Up to this many ships, each move gets its full time. With more, all are shown faster.
const UNHURRIED_SHIPS: f32 = 4.0;
const FASTEST_PACE: f32 = 0.55;
/// For a watched game in which nobody has fired since the round before last.
const LULL_PACE: f32 = 0.16;
const FLIGHT: f32 = 1.2;

/// `next` is the event that follows in the same step.
pub fn seconds(
    game: &Game,
    animation: &Animation,
    what: &Happening,
    next: Option<&Happening>,
) -> f32 {
    let hurried = |seconds: f32| seconds * pace(game, animation);
    let is_own = |ship| game.setup().seats[game.battle()[ship].side] == Seat::Person;
    match *what {
        Happening::RolledOff { ref rolls, .. } => 1.8 + 0.8 * rolls.len() as f32,
        Happening::Deployed { ship, .. } if !is_own(ship) => hurried(0.35),
        Happening::Flew { ship, .. } if is_own(ship) => hurried(FLIGHT),
        Happening::Flew { ref cause, .. } => hurried(FLIGHT / (1.0 - lead_in(cause))),
        Happening::Acted { action, .. } if action.shift().is_some() => hurried(0.8),
        Happening::Shifted { .. } | Happening::Assigned { .. } => hurried(0.8),
        Happening::Obstacles(_) => 0.4,
        Happening::Mission(News::Extracted { .. }) => 0.9,
        Happening::Mission(news) if super::barrage(game, news).is_some() => 1.2,
        Happening::Tokens {
            token: Token::Shield,
            ..
        } => 0.45,
        Happening::Tokens { before, now, .. } if now > before => hurried(0.4),
        Happening::Tokens {
            token: Token::Stress,
            ..
        }
        | Happening::Locked { .. }
        | Happening::BombDropped { .. } => hurried(0.5),
        Happening::NoShot { ship, .. } if is_own(ship) => hurried(0.6),
        Happening::Used { .. } | Happening::Declared(..) => hurried(0.7),
        Happening::DiceRolled { .. } | Happening::DiceChanged { .. } => hurried(0.9),
        Happening::Rolled { .. } => hurried(1.4),
        Happening::Resolved {
            hits: 0, crits: 0, ..
        } => hurried(0.6),
        Happening::Resolved { .. } => hurried(0.7),
        Happening::Damaged { card: Some(_), .. }
        | Happening::Exposed { .. }
        | Happening::DialSeen { .. } => 2.0,
        Happening::Damaged { .. }
            if matches!(
                next,
                Some(Happening::Damaged { .. } | Happening::Removed { .. })
            ) =>
        {
            0.4
        }
        Happening::Damaged { .. } | Happening::BombExploded(_) | Happening::Lingers { .. } => 0.9,
        Happening::Removed { .. } => 1.6,
        Happening::PhaseBegan(Phase::End) if animation.tray.is_some() => 0.6,
        Happening::Ended(_) => 0.6,
        _ => 0.0,
    }
}

/// The share of a move's time in which its dice or its dial are shown.
pub fn lead_in(cause: &Cause) -> f32 {
    match cause {
        // A ruling has a sentence to be read.
        Cause::Chart(roll) if roll.ruling.is_some() => 0.7,
        Cause::Chart(_) => 0.55,
        Cause::Dial(None) | Cause::Card(_) | Cause::Slam => 0.0,
        Cause::TooStressed(_) | Cause::Reentry => 0.55,
        Cause::Dial(Some(_)) | Cause::Ion => 0.35,
    }
}

fn pace(game: &Game, animation: &Animation) -> f32 {
    let battle = game.battle();
    let is_lull = animation
        .last_shot
        .is_none_or(|round| round + 1 < battle.round);
    let all_chart =
        game.setup().seats.south == Seat::CHART && game.setup().seats.north == Seat::CHART;
    match Side::BOTH
        .into_iter()
        .find(|&side| game.setup().seats[side] == Seat::Person)
    {
        None if is_lull && all_chart => LULL_PACE,
        None if is_lull => 2.0 * LULL_PACE,
        _ => (UNHURRIED_SHIPS / battle.flying().count() as f32).clamp(FASTEST_PACE, 1.0),
    }
}
