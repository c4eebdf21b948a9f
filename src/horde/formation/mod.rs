//! Where models go: moves, charges and placings that are legal and look made by hand.
//!
//! A model passes through its own unit, whose models a player would move in a handy order, and
//! through no other. Every search here is bounded, and standing still is always an answer.

mod arrange;
mod assault;
mod base;
mod check;
mod detour;
mod drag;
mod flow;
mod gaps;
mod hull;
mod leap;
mod march;
mod room;
mod settle;
#[cfg(test)]
mod tests;
mod trail;

pub use assault::Approach;
pub use base::{BERTH, Base, COHERENCY, coherent, middle};
pub use check::Obstruction;
pub use flow::Flow;
pub use hull::Hull;
pub use leap::leap_length;
pub use room::Manner;

use crate::horde::ids::{ModelId, UnitId};
use crate::horde::terrain::Spot;
use crate::horde::terrain::paths::{Path, Paths};

/// The most spots in one model's path.
const LONGEST_PATH: usize = 64;

/// One model's move.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Stride {
    pub model: ModelId,
    pub path: Path,
}

impl Stride {
    /// For a model that is put down directly.
    pub fn placing(model: ModelId, spot: Spot) -> Self {
        let path = [spot].into_iter().collect();
        Self { model, path }
    }

    /// Whether a path that came from outside is fit to be measured.
    pub fn is_sound(&self) -> bool {
        (1..=LONGEST_PATH).contains(&self.path.len())
            && self.path.iter().all(|spot| spot.at.is_finite())
    }

    /// Where it ends. Only an unchecked stride can have no path.
    pub fn end(&self) -> Spot {
        self.path.last().copied().unwrap_or_default()
    }

    /// Its length as seen from above, which is all that a flight takes.
    pub fn span(&self) -> f32 {
        self.path
            .windows(2)
            .map(|leg| leg[0].at.distance(leg[1].at))
            .sum()
    }

    /// The way that its last leg across the board goes.
    pub fn heading(&self) -> Option<f32> {
        let leg = self.path.windows(2).rfind(|leg| leg[0].at != leg[1].at)?;
        Some(crate::table::shapes::heading_of(leg[1].at - leg[0].at))
    }
}

/// Every base on the board.
#[derive(Clone, Debug)]
pub struct Crowd<'a> {
    paths: &'a Paths,
    bases: Vec<Base>,
}

impl<'a> Crowd<'a> {
    pub fn new(paths: &'a Paths, bases: Vec<Base>) -> Self {
        Self { paths, bases }
    }

    /// The same bases, finding their ways by other routes.
    pub fn on<'b>(&self, paths: &'b Paths) -> Crowd<'b> {
        Crowd::new(paths, self.bases.clone())
    }

    pub fn bases(&self) -> &[Base] {
        &self.bases
    }

    pub fn base(&self, model: ModelId) -> Option<&Base> {
        self.bases.iter().find(|base| base.id == model)
    }

    pub fn unit(&self, unit: UnitId) -> Vec<Base> {
        self.unit_after(unit, &[])
    }

    /// A unit's bases as they would stand after these strides.
    pub fn unit_after(&self, unit: UnitId, strides: &[Stride]) -> Vec<Base> {
        let mates = self.bases.iter().filter(|base| base.unit == unit);
        let moved = |base: &Base| {
            let stride = strides.iter().find(|stride| stride.model == base.id);
            stride.map_or(*base, |stride| base.after(stride))
        };
        mates.map(moved).collect()
    }

    /// Whether a base could end a move here, as far as other units and the terrain go.
    pub fn is_clear(&self, base: &Base) -> bool {
        base.can_stand(self.paths.terrain())
            && !self
                .bases
                .iter()
                .any(|other| base.crowds(other, BERTH) && other.unit != base.unit)
    }

    pub fn add(&mut self, bases: impl IntoIterator<Item = Base>) {
        self.bases.extend(bases);
    }

    /// Takes the bases that fail `keep` off the board.
    pub fn retain(&mut self, keep: impl FnMut(&Base) -> bool) {
        self.bases.retain(keep);
    }
}

/// Sorts by a length, keeping the order of ties.
pub fn sort_by_length<T>(items: &mut [T], length: impl Fn(&T) -> f32) {
    items.sort_by(|first, second| length(first).total_cmp(&length(second)));
}

/// The first of the items with the least length.
pub fn shortest<T>(
    items: impl IntoIterator<Item = T>,
    mut length: impl FnMut(&T) -> f32,
) -> Option<T> {
    let measured = items.into_iter().map(|item| (length(&item), item));
    let least = measured.min_by(|first, second| first.0.total_cmp(&second.0));
    least.map(|(_, item)| item)
}
