//! Putting a unit down: deployment, births, ambushes and arrivals over an edge.

use super::room::{Manner, Room};
use super::settle::{elbow_room, is_vacant, spiral};
use super::{Base, Crowd, Stride, shortest};
use crate::horde::terrain::{Edge, Spot};
use crate::table::Vector;

/// The spacing of the spots tried, as a share of the smallest base's radius.
const PITCH: f32 = 0.6;
const WIDEST_PITCH: f32 = 0.4;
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
        let (terrain, board) = (self.paths.terrain(), self.paths.terrain().size());
        let area: f32 = newcomers
            .iter()
            .map(|base| (2.0 * base.radius + 0.5).powi(2))
            .sum();
        let within = allowance + area / allowance;
        let room = self.room_at(newcomers, around, within + allowance);
        let doorstep =
            |base: &Base| Spot::ground(edge.point(board, base.spot.at.dot(edge.along()), 0.0));
        let placed = gather(newcomers, around, within, &[0], |base| {
            edge.inset_of(board, base.spot.at) + base.radius <= allowance
                && room.may_stop(base)
                && room.may_slide(doorstep(base), base.spot.at, base.radius)
                && terrain.path_length(&[doorstep(base), base.spot]) <= allowance
        });
        let stride = |base: &Base| Stride {
            model: base.id,
            path: [doorstep(base), base.spot].into_iter().collect(),
        };
        (placed.len() == newcomers.len()).then(|| placed.iter().map(stride).collect())
    }

    /// [`Self::is_clear`] for many spots, each within `reach` of one of `points`.
    pub fn clearance(
        &self,
        like: &Base,
        points: &[Vector],
        reach: f32,
    ) -> impl Fn(&Base) -> bool + use<'_> {
        let bases: Vec<Base> = points
            .iter()
            .map(|&at| like.moved_to(Spot::ground(at)))
            .collect();
        let room = Room::new(self, &bases, reach, Manner::Walk);
        move |base| room.may_stop(base)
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
    let Some(smallest) = shortest(newcomers, |base| base.radius) else {
        return Vec::new();
    };
    let pitch = (smallest.radius * PITCH)
        .min(WIDEST_PITCH)
        .max(within / MOST_SPOTS.sqrt());
    let count = (within / pitch).powi(2) as usize + 1;
    let on_floor = |&floor: &u8| {
        spiral()
            .take(count)
            .map(move |offset| Spot::new(around + offset * pitch, floor))
    };
    let mut open = Vec::new();
    let spots = floors
        .iter()
        .flat_map(on_floor)
        .filter(|&spot| fits(&smallest.moved_to(spot)));
    let mut best = Vec::with_capacity(newcomers.len());
    fill(
        &mut best,
        newcomers,
        spots.inspect(|&spot| open.push(spot)),
        true,
        &fits,
    );
    let mut placed = best.clone();
    for _ in 0..MOST_STARTS {
        for is_loose in [true, true, false] {
            fill(
                &mut placed,
                newcomers,
                open.iter().copied(),
                is_loose,
                &fits,
            );
        }
        if placed.len() == newcomers.len() {
            return placed;
        }
        open.retain(|&spot| {
            !placed
                .iter()
                .any(|mate| mate.linked(&smallest.moved_to(spot)))
        });
        if placed.len() > best.len() {
            best.clone_from(&placed);
        }
        placed.clear();
    }
    best
}

/// Gives each spot in turn to the next newcomer, if it fits there beside those already placed.
fn fill(
    placed: &mut Vec<Base>,
    newcomers: &[Base],
    mut spots: impl Iterator<Item = Spot>,
    is_loose: bool,
    fits: impl Fn(&Base) -> bool,
) {
    while let Some(next) = newcomers.get(placed.len())
        && let Some(spot) = spots.next()
    {
        let base = next.moved_to(spot);
        let gap = if is_loose { elbow_room(base.id) } else { 0.0 };
        if is_vacant(placed, &base, gap)
            && (placed.is_empty() || placed.iter().any(|mate| mate.linked(&base)))
            && fits(&base)
        {
            placed.push(base);
        }
    }
}
