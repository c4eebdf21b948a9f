//! How long each event is on screen at normal speed.

use crate::app::horde::rolls::{is_rolled_singly, picks_a_place};
use crate::app::horde::takes_orders;
use crate::horde::{Event, Game, MoveKind, Notice, Phase, Side};

/// Up to this many broods, each gets its full time. With more, all are shown faster.
const UNHURRIED_BROODS: f32 = 3.2;
const FASTEST_PACE: f32 = 0.2;

/// `next` is the event that follows in the same step.
pub fn seconds(game: &Game, event: &Event, next: Option<&Event>) -> f32 {
    let hurried = |seconds: f32| seconds * pace(game);
    match event {
        Event::PhaseBegan {
            phase: Phase::Movement,
            side: Side::Attacker,
            ..
        } => 0.4,
        Event::Wave { .. } => 2.0,
        Event::Order { .. } => hurried(0.9),
        Event::Moved { unit, kind, .. } => match kind {
            // A move that is given again first puts its models back.
            MoveKind::Place
                if game[*unit].side == Side::Defender
                    && matches!(next, Some(Event::Moved { .. })) =>
            {
                0.0
            }
            MoveKind::Place if game[*unit].side == Side::Defender => 0.2,
            MoveKind::Move | MoveKind::Run if game[*unit].side == Side::Defender => 0.35,
            MoveKind::PileIn | MoveKind::Drift => hurried(0.35),
            MoveKind::Swoop | MoveKind::Glide | MoveKind::Enter => hurried(1.3),
            _ => hurried(0.9),
        },
        Event::Roll(roll) if picks_a_place(roll) => 0.0,
        Event::Roll(roll) if is_rolled_singly(roll.purpose) => pause_unless_more(game, next),
        Event::Roll(_) => hurried(0.4),
        Event::Fired { .. } | Event::Cast { .. } => hurried(0.7),
        Event::Template { .. } | Event::Blast { .. } => hurried(0.9),
        Event::Struck { .. } => hurried(0.5),
        Event::Wounded { .. } | Event::Casualty { .. } => pause_unless_more(game, next),
        Event::Notice {
            notice:
                Notice::SteppedIn { .. }
                | Notice::WoundsLost { .. }
                | Notice::Precise { .. }
                | Notice::Picked { .. }
                | Notice::Rent { .. }
                | Notice::Strikes { .. }
                | Notice::OutOfStep { .. }
                | Notice::FocusedFire { .. }
                | Notice::ScattersAgain
                | Notice::TakenBack
                | Notice::Fires { .. }
                | Notice::Harmless { .. }
                | Notice::Pierced { .. }
                | Notice::HammerOfWrath { .. },
            ..
        } => 0.0,
        Event::Notice { .. } if game.phase() != Phase::Deployment => hurried(0.5),
        Event::Ended(_) => 1.0,
        _ => 0.0,
    }
}

/// A run of saves and casualties is shown at once, and then given time to be read.
fn pause_unless_more(game: &Game, next: Option<&Event>) -> f32 {
    match next {
        Some(Event::Roll(roll)) if is_rolled_singly(roll.purpose) => 0.0,
        Some(Event::Wounded { .. } | Event::Casualty { .. }) => 0.0,
        Some(Event::Notice {
            notice: Notice::SteppedIn { .. },
            ..
        }) => 0.0,
        _ => 0.7 * pace(game),
    }
}

fn pace(game: &Game) -> f32 {
    if takes_orders(game) {
        return 1.0;
    }
    let broods = game.roster(Side::Attacker).len() as f32;
    (UNHURRIED_BROODS / broods).clamp(FASTEST_PACE, 1.0)
}

/// How long one step's events take in all.
#[cfg(feature = "bench")]
pub fn animation_seconds(game: &Game, events: &[Event]) -> f32 {
    let each = events.iter().enumerate();
    each.map(|(index, event)| seconds(game, event, events.get(index + 1)))
        .sum()
}
