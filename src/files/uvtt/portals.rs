//! A map's doors and windows, in squares from its centre.

use parry2d::shape::Segment;

use super::Notes;
use super::lines::{clipped, joined, run_together};
use super::map::Map;

/// Portals this near, in squares, are parts of one opening.
const TOUCHING: f32 = 0.1;
const MOST_PORTALS: usize = 2000;

#[derive(Default)]
pub(super) struct Portals {
    pub doors: Vec<Segment>,
    pub windows: Vec<Segment>,
}

impl Portals {
    pub fn of(map: &Map, notes: &mut Notes) -> Self {
        let mut found = Self::default();
        let (mut outside, mut unusable) = (0, 0);
        for portal in &map.portals {
            let ends = Vec::from_iter(portal.bounds.iter().map(|&end| map.centred(end)));
            let has_room = found.doors.len() + found.windows.len() < MOST_PORTALS;
            match ends[..] {
                [a, b] if has_room && a != b && a.distance(b).is_finite() => {
                    let line = Segment::new(a, b);
                    match portal.closed {
                        _ if clipped(line, map.squares()).is_none() => outside += 1,
                        Some(false) => add(&mut found.windows, line),
                        _ => add(&mut found.doors, line),
                    }
                }
                _ => unusable += 1,
            }
        }
        // A door's frame stops no light either, and lies on the door.
        found.windows.retain(|&window| {
            let holds = |door: &&mut Segment| {
                let apart = door
                    .a
                    .midpoint(door.b)
                    .distance(window.a.midpoint(window.b));
                run_together(**door, window, TOUCHING)
                    && apart < door.length().max(window.length()) / 2.0
            };
            let door = found.doors.iter_mut().find(holds);
            door.map(|door| *door = joined(*door, window)).is_none()
        });
        notes.dropped(outside, "opening", "outside the map");
        notes.dropped(unusable, "opening", "without two ends, or past the limit");
        found
    }
}

/// The leaves of a double door make one opening.
fn add(openings: &mut Vec<Segment>, line: Segment) {
    let touching = openings.extract_if(.., |other| run_together(line, *other, TOUCHING));
    let whole = touching.fold(line, joined);
    openings.push(whole);
}
