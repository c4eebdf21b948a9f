//! The last places in a fight: those that are narrow, or that a squadmate has only just left.

use super::assault::Scrum;
use super::settle::is_vacant;
use super::{Base, Stride, coherent};
use crate::horde::paths::{self, Path};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::Vector;

/// The cosine and sine of the turn from one place at an enemy's rim to the next: 3 degrees.
const STEP: Vector = Vector::new(0.998_629_5, 0.052_335_96);
const STEPS: usize = 120;

impl Scrum<'_> {
    /// Brings into contact each of `starts` that `strides` left short, if a straight way leads
    /// there from its start or on from its end.
    pub(super) fn fill_gaps(&mut self, starts: &[Base], strides: &mut Vec<Stride>) {
        let mut late: Vec<&Base> = starts
            .iter()
            .filter(|start| !self.is_touching(&self.standing(start)))
            .collect();
        let mut gaps: Vec<(f32, Vec<Spot>)> = Vec::new();
        for start in &late {
            if gaps.iter().all(|known| known.0 != start.radius) {
                gaps.push((start.radius, self.gaps(start, &late)));
            }
        }
        // Each one that moves up may leave room for another.
        while let Some((number, stride)) = late.iter().enumerate().find_map(|(number, start)| {
            let gaps = &gaps.iter().find(|known| known.0 == start.radius)?.1;
            let walked = strides.iter().find(|stride| stride.model == start.id);
            Some((number, self.step_up(start, walked, gaps)?))
        }) {
            late.remove(number);
            self.shift(&stride);
            strides.retain(|old| old.model != stride.model);
            strides.push(stride);
        }
    }

    fn standing(&self, base: &Base) -> Base {
        let mate = self.mates.iter().find(|mate| mate.id == base.id);
        *mate.unwrap_or(base)
    }

    /// The places in contact for a base of this size, if the `late` ones stood aside.
    fn gaps(&self, base: &Base, late: &[&Base]) -> Vec<Spot> {
        let is_late = |mate: &&Base| late.iter().any(|late| late.id == mate.id);
        let mut gaps = Vec::new();
        for foe in &self.foes {
            if late.iter().all(|late| late.gap(foe) > self.allowance) {
                continue;
            }
            let beside: Vec<Base> = (self.mates.iter())
                .filter(|mate| mate.crowds(foe, 2.0 * base.radius) && !is_late(mate))
                .copied()
                .collect();
            let first = Vector::X * (base.radius + foe.radius + TOLERANCE / 2.0);
            let round = std::iter::successors(Some(first), |turn| Some(turn.rotate(STEP)));
            let places = round.map(|turn| Spot::new(foe.spot.at + turn, foe.spot.floor));
            gaps.extend(places.take(STEPS).filter(|&place| {
                let moved = base.moved_to(place);
                is_vacant(&beside, &moved, 0.0) && self.room.may_stop(&moved)
            }));
        }
        gaps
    }

    /// The shortest way to one of `gaps` that keeps the unit together.
    fn step_up(&self, start: &Base, walked: Option<&Stride>, gaps: &[Spot]) -> Option<Stride> {
        let unmoved: Path = [start.spot].into_iter().collect();
        let mut ways: Vec<(f32, &Path, Spot, Spot)> = Vec::new();
        for path in [&unmoved].into_iter().chain(walked.map(|old| &old.path)) {
            let (from, spent) = (*path.last()?, paths::length(path));
            let level = gaps.iter().filter(|gap| gap.floor == from.floor);
            let all = level.map(|&gap| (spent + from.at.distance(gap.at), path, from, gap));
            ways.extend(all.filter(|way| way.0 <= self.allowance));
        }
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (_, path, _, gap) = ways.into_iter().find(|&(_, _, from, gap)| {
            let moved = start.moved_to(gap);
            is_vacant(&self.mates, &moved, 0.0)
                && self.room.may_slide(from, gap.at, start.radius)
                && self.holds_together(&moved)
        })?;
        Some(Stride {
            model: start.id,
            path: path.iter().copied().chain([gap]).collect(),
        })
    }

    fn holds_together(&self, moved: &Base) -> bool {
        let mut after = self.mates.clone();
        after.retain(|mate| mate.id != moved.id);
        let is_linked = after.is_empty() || after.iter().any(|mate| mate.linked(moved));
        after.push(*moved);
        is_linked && (coherent(&after) || !coherent(&self.mates))
    }
}
