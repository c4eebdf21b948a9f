//! Putting a unit down: deployment, births, ambushes and arrivals over an edge.

use super::room::{Manner, Room};
use super::settle::{elbow_room, is_vacant, spiral};
use super::{Base, Crowd, Stride};
use crate::horde::terrain::{Edge, Spot};
use crate::table::Vector;

/// The spacing of the spots tried, as a share of the smallest base's radius.
const PITCH: f32 = 0.6;
/// The most spots tried on a floor.
const MOST_SPOTS: f32 = 6000.0;
/// How often a unit starts afresh because its first models found only a pocket.
const MOST_STARTS: usize = 4;

impl Crowd<'_> {
    /// Places newcomers, all of one unit, in one chain as near to `around` as they fit and at most
    /// `within` from it, filling `floors` in order. Those left out of the answer found no room.
    pub fn arrange(
        &self,
        newcomers: &[Base],
        around: Vector,
        within: f32,
        floors: &[u8],
        allowed: impl Fn(&Base) -> bool,
    ) -> Vec<Base> {
        let room = self.room_at(newcomers, around, within);
        gather(newcomers, around, within, floors, |base| {
            room.may_stop(base) && allowed(base)
        })
    }

    /// Walks newcomers on from an edge to gather round a point, with no part of a base more than
    /// `allowance` in. `None` unless all of them fit.
    pub fn enter(
        &self,
        newcomers: &[Base],
        edge: Edge,
        around: Vector,
        allowance: f32,
    ) -> Option<Vec<Stride>> {
        let board = self.paths.terrain().size();
        let area: f32 = newcomers
            .iter()
            .map(|base| (2.0 * base.radius + 0.5).powi(2))
            .sum();
        let within = allowance + 2.0 * area / allowance;
        let room = self.room_at(newcomers, around, within + allowance);
        let doorstep =
            |base: &Base| Spot::ground(edge.point(board, base.spot.at.dot(edge.along()), 0.0));
        let placed = gather(newcomers, around, within, &[0], |base| {
            edge.inset_of(board, base.spot.at) + base.radius <= allowance
                && room.may_stop(base)
                && room.may_slide(doorstep(base), base.spot.at, base.radius)
        });
        let stride = |base: &Base| Stride {
            model: base.id,
            path: [doorstep(base), base.spot].into_iter().collect(),
        };
        (placed.len() == newcomers.len()).then(|| placed.iter().map(stride).collect())
    }

    fn room_at(&self, newcomers: &[Base], around: Vector, within: f32) -> Room<'_> {
        let centred: Vec<Base> = newcomers
            .iter()
            .map(|base| base.moved_to(Spot::ground(around)))
            .collect();
        Room::new(self, &centred, within, Manner::Walk)
    }
}

fn gather(
    newcomers: &[Base],
    around: Vector,
    within: f32,
    floors: &[u8],
    fits: impl Fn(&Base) -> bool,
) -> Vec<Base> {
    let smallest = newcomers
        .iter()
        .map(|base| base.radius)
        .fold(f32::INFINITY, f32::min);
    let pitch = (smallest * PITCH).max(within / MOST_SPOTS.sqrt());
    let count = (within / pitch).powi(2) as usize + 1;
    let spots = || {
        let on_floor = move |&floor: &u8| {
            spiral()
                .take(count)
                .map(move |offset| Spot::new(around + offset * pitch, floor))
        };
        floors.iter().flat_map(on_floor)
    };
    let mut pockets: Vec<Base> = Vec::new();
    let mut best = Vec::new();
    for _ in 0..MOST_STARTS {
        let is_fresh = |base: &Base| !pockets.iter().any(|tried| tried.linked(base));
        let mut placed = Vec::with_capacity(newcomers.len());
        for is_loose in [true, true, false] {
            fill(
                &mut placed,
                newcomers,
                spots(),
                is_loose,
                |base, is_first| fits(base) && (!is_first || is_fresh(base)),
            );
            if placed.is_empty() || placed.len() == newcomers.len() {
                return if placed.is_empty() { best } else { placed };
            }
        }
        pockets.extend(&placed);
        if placed.len() > best.len() {
            best = placed;
        }
    }
    best
}

/// Gives each spot in turn to the next newcomer, if it fits there beside those already placed.
fn fill(
    placed: &mut Vec<Base>,
    newcomers: &[Base],
    spots: impl Iterator<Item = Spot>,
    is_loose: bool,
    fits: impl Fn(&Base, bool) -> bool,
) {
    for spot in spots {
        let Some(next) = newcomers.get(placed.len()) else {
            return;
        };
        let base = next.moved_to(spot);
        let gap = if is_loose { elbow_room(base.id) } else { 0.0 };
        if fits(&base, placed.is_empty())
            && is_vacant(placed, &base, gap)
            && (placed.is_empty() || placed.iter().any(|mate| mate.linked(&base)))
        {
            placed.push(base);
        }
    }
}
