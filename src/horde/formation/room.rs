//! What is in one unit's way: the terrain, and the other units' bases round about.

use super::base::CONTACT;
use super::{BERTH, Base, Crowd, Hull};
use crate::horde::ids::{Side, UnitId};
use crate::horde::terrain::paths::{Paths, squared_miss};
use crate::horde::terrain::{FLOOR_HEIGHT, Index, Spot, TOLERANCE, queries};
use crate::table::Vector;

/// Which distances a move must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// A move, a run, a consolidation or a placing.
    Walk,
    /// A charge or a pile-in, which may come up against any base.
    Assault,
    /// Falling back, which slips past the enemies that it starts beside.
    Flee,
    /// Over everything, to land as a walk would end.
    Fly,
    /// The same, paying for height.
    Leap,
}

/// Another unit's base, with the gaps to keep from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub base: Base,
    /// `None` if it may be passed through.
    pub passing: Option<f32>,
    pub stopping: f32,
}

pub(super) struct Room<'a> {
    pub paths: &'a Paths,
    neighbours: Vec<Neighbour>,
    index: Index,
    /// How much of a gap may be given up. Searches give less than the check, so they always pass it.
    slack: f32,
    /// Difficult terrain is barred, to a charge that did not roll for it.
    pub keeps_out: bool,
}

impl<'a> Room<'a> {
    /// The room within `reach` of some bases of one unit.
    pub fn new(crowd: &Crowd<'a>, movers: &[Base], reach: f32, manner: Manner) -> Self {
        let ends = movers
            .iter()
            .map(|base| (base.spot.at, base.extent() + reach + BERTH));
        let (min, max) = ends.fold((Vector::MAX, Vector::MIN), |(min, max), (at, reach)| {
            (min.min(at - reach), max.max(at + reach))
        });
        let is_near = |other: &&Base| {
            let (at, extent) = (other.spot.at, other.extent());
            (at + extent).cmpge(min).all() && (at - extent).cmple(max).all()
        };
        let near = crowd.bases.iter().filter(is_near);
        let mut neighbours = Vec::with_capacity(crowd.bases.len().min(256));
        neighbours.extend(near.filter_map(|base| neighbour(movers, base, manner)));
        fill_hulls(&mut neighbours);
        let boxes = neighbours.iter().enumerate().map(|(number, other)| {
            let gap = other.stopping.max(2.0 * CONTACT);
            let (at, reach) = (other.base.spot.at, other.base.extent() + gap);
            (number, at - reach, at + reach)
        });
        Self {
            paths: crowd.paths,
            index: Index::new(min, max, boxes),
            neighbours,
            slack: TOLERANCE / 2.0,
            keeps_out: false,
        }
    }

    pub fn for_checking(self) -> Self {
        Self {
            slack: TOLERANCE,
            ..self
        }
    }

    /// The same room without the gaps that a base can pass but not stop in.
    pub fn without_squeezes(mut self) -> Self {
        for other in &mut self.neighbours {
            other.passing = Some(other.stopping);
        }
        self
    }

    /// The same room, in which a fighter stops short of touching an enemy that is none of `foes`.
    pub fn shunning_others(mut self, side: Side, foes: &[UnitId]) -> Self {
        for other in &mut self.neighbours {
            if other.base.side != side && !foes.contains(&other.base.unit) {
                other.stopping = CONTACT + 2.0 * TOLERANCE;
            }
        }
        self
    }

    /// Where a model starts its walk: on the floor of the way, or as far down as it can get.
    pub fn start(&self, base: &Base, goal: Spot, allowance: f32) -> Spot {
        let lowest = base
            .spot
            .floor
            .saturating_sub((allowance / FLOOR_HEIGHT) as u8);
        let floors = self.paths.floor_between(base.spot, goal).max(lowest)..base.spot.floor;
        let mut spots = floors.map(|floor| Spot::new(base.spot.at, floor));
        spots
            .find(|&spot| self.paths.terrain().has_floor(spot))
            .unwrap_or(base.spot)
    }

    pub fn near(&self, min: Vector, max: Vector) -> impl Iterator<Item = &Neighbour> {
        queries::count();
        let numbers = self.index.near(min, max);
        numbers.map(|number| &self.neighbours[number])
    }

    /// A base that is too near for this one to stop.
    pub fn crowder(&self, base: &Base) -> Option<&Neighbour> {
        let extent: f32 = base.extent();
        self.near(base.spot.at - extent, base.spot.at + extent)
            .find(|other| base.crowds(&other.base, other.stopping - self.slack))
    }

    pub fn may_stop(&self, base: &Base) -> bool {
        self.crowder(base).is_none()
            && base.can_stand(self.paths.terrain())
            && self.may_cross(base.spot, base.spot)
    }

    fn may_cross(&self, from: Spot, to: Spot) -> bool {
        !self.keeps_out || !self.paths.terrain().crosses_difficult(from, to)
    }

    pub fn may_tread(&self, path: &[Spot]) -> bool {
        path.windows(2).all(|leg| self.may_cross(leg[0], leg[1]))
    }

    /// The bases in the way of a straight slide. One that is already too near may be left behind.
    pub fn blockers(
        &self,
        from: Spot,
        to: Vector,
        radius: f32,
    ) -> impl Iterator<Item = &Neighbour> {
        let near = self.near(from.at.min(to) - radius, from.at.max(to) + radius);
        near.filter(move |other| {
            let Some(gap) = other.passing else {
                return false;
            };
            let (at, rims) = (other.base.spot.at, other.base.radius + radius - self.slack);
            other.base.spot.floor == from.floor
                && (to - from.at).dot(at - from.at) > 0.0
                && squared_miss(from.at, to, at) < (rims + gap) * (rims + gap)
                // Only a model on its way between floors can start on top of another. No slack
                // applies here, or a search would let through what the check stops.
                && from.at.distance(at) > other.base.radius + radius - BERTH / 10.0
        })
    }

    /// The first base in the way, and how far the slide gets.
    pub fn first_blocker(&self, from: Spot, to: Vector, radius: f32) -> Option<(f32, &Neighbour)> {
        let hits = self.blockers(from, to, radius).map(|other| {
            let offset = other.base.spot.at - from.at;
            let ahead = offset.dot((to - from.at).normalize_or_zero());
            let reach = other.reach(radius);
            let inside = reach * reach - (offset.length_squared() - ahead * ahead);
            ((ahead - inside.max(0.0).sqrt()).max(0.0), other)
        });
        super::shortest(hits, |hit| hit.0)
    }

    pub fn may_slide(&self, from: Spot, to: Vector, radius: f32) -> bool {
        self.blockers(from, to, radius).next().is_none()
            && self.paths.is_open(from.at, to, from.floor, radius)
            && self.may_cross(from, Spot::new(to, from.floor))
    }
}

impl Neighbour {
    /// How far from its centre the centre of a passing base keeps.
    pub fn reach(&self, radius: f32) -> f32 {
        self.base.radius + radius + self.passing.unwrap_or(0.0)
    }
}

fn neighbour(movers: &[Base], base: &Base, manner: Manner) -> Option<Neighbour> {
    let mover = movers.first().filter(|mover| mover.unit != base.unit)?;
    let is_enemy = base.side != mover.side;
    let berth = |kept: bool| if kept { BERTH } else { 0.0 };
    let (passing, stopping) = (
        berth(is_enemy),
        berth(is_enemy || base.side == Side::Attacker),
    );
    let is_beside = || movers.iter().any(|mover| mover.crowds(base, BERTH));
    let (passing, stopping) = match manner {
        Manner::Assault => (Some(0.0), 0.0),
        Manner::Fly | Manner::Leap => (None, stopping),
        Manner::Flee if is_beside() => (None, stopping),
        Manner::Walk | Manner::Flee => (Some(passing), stopping),
    };
    Some(Neighbour {
        base: *base,
        passing,
        stopping,
    })
}

/// A way goes round circles, so each hull gets some inside it. Where a base may stop is exact.
fn fill_hulls(neighbours: &mut Vec<Neighbour>) {
    for index in 0..neighbours.len() {
        let whole: Neighbour = neighbours[index];
        for (at, radius) in whole.base.hull().into_iter().flat_map(Hull::discs) {
            let base: Base = Base {
                spot: Spot::ground(at),
                radius,
                ahead: Vector::ZERO,
                ..whole.base
            };
            neighbours.push(Neighbour { base, ..whole });
        }
    }
}
