//! Windows, doors and breaches along a wall, which never overlap or overrun it.

use crate::horde::terrain::limits::MOST_OPENINGS;
use crate::horde::terrain::{Opening, OpeningKind};
use crate::table::shapes::tidy;

/// The editor makes no opening narrower than this.
pub const NARROWEST: f32 = 0.3;
/// Files hold hundredths, so a smaller overlap is none.
const ROUNDING: f32 = 0.02;

pub const KINDS: [OpeningKind; 3] = [OpeningKind::Window, OpeningKind::Door, OpeningKind::Breach];

pub fn title(kind: OpeningKind) -> &'static str {
    match kind {
        OpeningKind::Window => "Window",
        OpeningKind::Door => "Door",
        OpeningKind::Breach => "Breach",
    }
}

pub fn usual_width(kind: OpeningKind) -> f32 {
    match kind {
        OpeningKind::Window => 1.5,
        OpeningKind::Door => 2.0,
        OpeningKind::Breach => 3.0,
    }
}

fn between(kind: OpeningKind, start: f32, end: f32) -> Opening {
    Opening {
        kind,
        at: tidy(start.midpoint(end)),
        width: tidy(end - start),
    }
}

/// Cuts back those that overrun the wall or each other, and drops those with too little left.
pub fn trim(openings: &mut Vec<Opening>, length: f32) {
    let all = openings.clone();
    openings.retain_mut(|opening| {
        let earlier = all.iter().filter(|other| other.at < opening.at);
        let reached = earlier.map(|other| other.span().1).fold(0.0, f32::max);
        let (start, end) = opening.span();
        if start >= reached - ROUNDING && end <= length + ROUNDING {
            return true;
        }
        *opening = between(opening.kind, start.max(reached), end.min(length));
        opening.width >= NARROWEST
    });
}

/// Spreads them along a wall whose length has changed. They narrow only if they must.
pub fn stretch(openings: &mut Vec<Opening>, before: f32, after: f32) {
    if before == after {
        return;
    }
    let share = after / before;
    for opening in openings.iter_mut() {
        opening.at = tidy(opening.at * share);
    }
    let mut trimmed = openings.clone();
    trim(&mut trimmed, after);
    if trimmed != *openings {
        for opening in openings.iter_mut() {
            opening.width = tidy(opening.width * share.min(1.0));
        }
        openings.retain(|opening| opening.width >= NARROWEST);
        trim(openings, after);
    }
}

/// The stretch of whole wall around a place on it, leaving out the opening numbered `except`.
fn room(openings: &[Opening], length: f32, at: f32, except: Option<usize>) -> (f32, f32) {
    let others = (0..).zip(openings).filter(|other| Some(other.0) != except);
    others.fold((0.0, length), |(low, high), (_, other)| {
        match other.at < at {
            true => (low.max(other.span().1), high),
            false => (low, high.min(other.span().0)),
        }
    })
}

/// The opening, moved and narrowed no more than it must be to lie in that room.
fn within(opening: Opening, (low, high): (f32, f32)) -> Option<Opening> {
    let width = opening.width.min(high - low);
    let start = (opening.at - width / 2.0).min(high - width).max(low);
    (width >= NARROWEST - ROUNDING).then(|| between(opening.kind, start, start + width))
}

/// The nearest to this opening that the wall has room for.
pub fn fitted(openings: &[Opening], length: f32, opening: Opening) -> Option<Opening> {
    within(opening, room(openings, length, opening.at, None))
        .filter(|_| openings.len() < MOST_OPENINGS)
}

/// Moves one along its wall: past its neighbours if there is room beyond, or else up to them.
pub fn slide(openings: &mut [Opening], index: usize, length: f32, at: f32) {
    let old = openings[index];
    let moved = [at, old.at].into_iter().find_map(|around| {
        let room = room(openings, length, around, Some(index));
        within(Opening { at, ..old }, room).filter(|new| new.width >= old.width - ROUNDING)
    });
    openings[index] = moved.unwrap_or(old);
}

/// Gives one these ends, as far as its neighbours allow.
pub fn widen(openings: &mut [Opening], index: usize, length: f32, (start, end): (f32, f32)) {
    let old = openings[index];
    let (low, high) = room(openings, length, old.at, Some(index));
    let new = between(old.kind, start.max(low), end.min(high));
    if new.width >= NARROWEST {
        openings[index] = new;
    }
}
