//! The last places in a fight: those that are narrow, or that a squadmate has only just left.

use super::assault::Scrum;
use super::settle::is_vacant;
use super::{Base, COHERENCY, Stride, coherent};
use crate::horde::paths::{self, Path};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::Vector;

/// The cosine and sine of the turn from one place at an enemy's rim to the next: 3 degrees.
const STEP: Vector = Vector::new(0.998_629_5, 0.052_335_96);
const STEPS: usize = 120;
/// The gaps behind a squadmate in contact at which a place in the second rank is looked for.
const RANKS: [f32; 3] = [COHERENCY - TOLERANCE, 0.8 * COHERENCY, 0.5 * COHERENCY];

impl Scrum<'_> {
    /// Brings each of `starts` that `strides` left short into contact, or else into the second
    /// rank, if a straight way leads there from its start or on from its end.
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
            Some((number, self.step_up(start, strides, gaps)?))
        }) {
            late.remove(number);
            self.redirect(stride, strides);
        }
        let touching = self.mates.iter().filter(|mate| self.is_touching(mate));
        let front: Vec<Base> = touching.copied().collect();
        for start in late {
            let end = self.standing(start);
            if !front.iter().any(|mate| mate.linked(&end))
                && let Some(stride) = self.step_up(start, strides, &self.behind(&front, start))
            {
                self.redirect(stride, strides);
            }
        }
    }

    fn redirect(&mut self, stride: Stride, strides: &mut Vec<Stride>) {
        self.shift(&stride);
        strides.retain(|old| old.model != stride.model);
        strides.push(stride);
    }

    /// The places from which a model could strike past a squadmate of the `front` rank.
    fn behind(&self, front: &[Base], start: &Base) -> Vec<Spot> {
        let floor = self.standing(start).spot.floor;
        let in_reach = front.iter().filter(|mate| {
            start.gap(mate) <= self.allowance + COHERENCY && mate.spot.floor.abs_diff(floor) <= 1
        });
        in_reach
            .flat_map(|mate| RANKS.map(|gap| ring(start, mate, gap)))
            .flatten()
            .map(|at| Spot::new(at, floor))
            .collect()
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
            let places = ring(base, foe, TOLERANCE / 2.0).map(|at| Spot::new(at, foe.spot.floor));
            gaps.extend(places.filter(|&place| {
                let moved = base.moved_to(place);
                is_vacant(&beside, &moved, 0.0) && self.room.may_stop(&moved)
            }));
        }
        gaps
    }

    /// The shortest way to one of `gaps` that keeps the unit together.
    fn step_up(&self, start: &Base, strides: &[Stride], gaps: &[Spot]) -> Option<Stride> {
        let walked = strides.iter().find(|stride| stride.model == start.id);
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
                && self.room.may_stop(&moved)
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

/// The places for a base at `gap` from another's rim.
fn ring(base: &Base, other: &Base, gap: f32) -> impl Iterator<Item = Vector> + use<> {
    let (centre, first) = (
        other.spot.at,
        Vector::X * (base.radius + other.radius + gap),
    );
    let turns = std::iter::successors(Some(first), |turn| Some(turn.rotate(STEP)));
    turns.take(STEPS).map(move |turn| centre + turn)
}
