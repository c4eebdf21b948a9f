//! A model as movement knows it, and the measures between two of them.

use smallvec::SmallVec;

use super::shortest;
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::Vector;

/// How far a move keeps from an enemy, and an attacking unit ends from another.
pub const BERTH: f32 = 1.0;
/// The widest gap in a unit's chain.
pub const COHERENCY: f32 = 2.0;

/// Bases this close are touching: nobody can push them together more exactly.
pub(super) const CONTACT: f32 = 0.03;

/// The gap, seen from above, across which a model fights one on the next floor.
pub(super) const OVERHEAD_REACH: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Base {
    pub id: ModelId,
    pub unit: UnitId,
    pub side: Side,
    pub spot: Spot,
    /// Half of a hull's width.
    pub radius: f32,
    /// From a hull's centre to the middle of its front; zero for a round base.
    pub ahead: Vector,
    /// It cannot leave the ground floor.
    pub is_grounded: bool,
}

impl Base {
    pub fn moved_to(&self, spot: Spot) -> Self {
        Self { spot, ..*self }
    }

    /// The gap between the rims as seen from above: negative where they overlap.
    pub fn gap(&self, other: &Self) -> f32 {
        if self.has_hull() || other.has_hull() {
            return self.gap_with_hull(other);
        }
        self.spot.at.distance(other.spot.at) - self.radius - other.radius
    }

    /// The rules' distance: between the closest edges of the bases, in three dimensions.
    pub fn distance(&self, other: &Self) -> f32 {
        let (gap, rise) = (
            self.gap(other).max(0.0),
            self.spot.elevation() - other.spot.elevation(),
        );
        (gap * gap + rise * rise).sqrt()
    }

    /// In contact for a fight: rim to rim, or close by on the next floor.
    pub fn touches(&self, other: &Self) -> bool {
        match self.spot.floor.abs_diff(other.spot.floor) {
            0 => self.is_nearer(other, CONTACT),
            1 => self.is_nearer(other, OVERHEAD_REACH + TOLERANCE),
            _ => false,
        }
    }

    /// Close enough for coherency, or to fight past a squadmate.
    pub fn linked(&self, other: &Self) -> bool {
        self.is_nearer(other, COHERENCY + TOLERANCE)
            && self.spot.floor.abs_diff(other.spot.floor) <= 1
    }

    /// Whether the two share a floor with less than `gap` between them.
    pub fn crowds(&self, other: &Self, gap: f32) -> bool {
        self.is_nearer(other, gap) && self.spot.floor == other.spot.floor
    }

    fn is_nearer(&self, other: &Self, gap: f32) -> bool {
        if self.has_hull() || other.has_hull() {
            return self.gap_with_hull(other) < gap;
        }
        let reach = self.radius + other.radius + gap;
        self.spot.at.distance_squared(other.spot.at) < reach * reach
    }
}

/// Whether the bases form one chain.
pub fn coherent(bases: &[Base]) -> bool {
    let mut bases: SmallVec<[&Base; 32]> = bases.iter().collect();
    let (mut followed, mut reached) = (0, bases.len().min(1));
    while followed < reached && reached < bases.len() {
        let unreached = reached..bases.len();
        for other in unreached {
            if bases[followed].linked(bases[other]) {
                bases.swap(reached, other);
                reached += 1;
            }
        }
        followed += 1;
    }
    reached == bases.len()
}

/// The base nearest the middle of some.
pub fn middle(bases: &[Base]) -> Option<&Base> {
    let centre = bases.iter().map(|base| base.spot.at).sum::<Vector>() / bases.len() as f32;
    shortest(bases, |base| base.spot.at.distance_squared(centre))
}
