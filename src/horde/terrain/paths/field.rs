//! How far it is from anywhere to the nearest of some goals.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use smallvec::SmallVec;

use super::aloft::WayAloft;
use super::graph::Graph;
use super::{Path, Paths, climb, lay, squared_miss};
use crate::horde::terrain::Spot;
use crate::table::{Vector, shapes};

/// How many rings, and points in each, are tried for a spot beside a goal that the base does not fit.
const NUDGE_RINGS: u8 = 6;
const NUDGE_POINTS: u8 = 16;
/// How far past its own radius a base may stand from such a goal: the radius of the smallest base.
const NUDGE_REACH: f32 = 0.45;
/// The share of its distance from a plug's middle that a base inside it must keep.
const PLUG_SKIRT: f32 = 0.7;

/// A round obstacle that closes a way for one field, such as the models standing in a gap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plug {
    pub at: Vector,
    pub radius: f32,
}

impl Plug {
    pub(super) fn is_missed(&self, from: Vector, to: Vector) -> bool {
        squared_miss(from, to, self.at) >= self.radius * self.radius
    }

    /// A base that starts inside it may skirt its middle to get out.
    fn is_skirted(&self, from: Vector, to: Vector) -> bool {
        let away = from.distance(self.at);
        let radius = if away < self.radius {
            away * PLUG_SKIRT
        } else {
            self.radius
        };
        Self { radius, ..*self }.is_missed(from, to)
    }
}

/// Where a straight leg leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Aim {
    Goal(u32),
    Corner(u32),
}

/// For each corner of the graph, the distance left and the next leg.
#[derive(Debug)]
struct Onward {
    graph: Arc<Graph>,
    legs: Vec<Option<(f32, Aim)>>,
}

#[derive(Debug)]
pub struct Field<'a> {
    paths: &'a Paths,
    radius: f32,
    goals: SmallVec<[Spot; 1]>,
    plugs: Vec<Plug>,
    /// Worked out only once a straight line fails.
    onward: OnceCell<Onward>,
}

impl<'a> Field<'a> {
    pub(super) fn new(paths: &'a Paths, radius: f32, goals: &[Spot]) -> Self {
        let fitted = goals.iter().filter_map(|&goal| fit(paths, radius, goal));
        Self {
            paths,
            radius,
            goals: fitted.collect(),
            plugs: Vec::new(),
            onward: OnceCell::new(),
        }
    }

    /// The same goals, with one more way closed.
    pub fn plugged(&self, plug: Plug) -> Self {
        Self {
            goals: self.goals.clone(),
            plugs: self.plugs.iter().copied().chain([plug]).collect(),
            onward: OnceCell::new(),
            ..*self
        }
    }

    /// Another goal, with the same ways closed.
    pub fn aimed_at(&self, radius: f32, goal: Spot) -> Self {
        Self {
            plugs: self.plugs.clone(),
            ..Self::new(self.paths, radius, &[goal])
        }
    }

    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The length of the shortest way, or `None` if there is none.
    pub fn distance(&self, from: Spot) -> Option<f32> {
        self.first_leg(from).map(|(distance, _)| distance)
    }

    /// The point to walk straight at, and the length of the whole way.
    pub fn next(&self, from: Spot) -> Option<(Vector, f32)> {
        let (distance, mut aim) = self.first_leg(from)?;
        let bends = self
            .way_aloft(from, aim)
            .map(|way| way.bends)
            .unwrap_or_default();
        if let Some(&bend) = bends.iter().find(|bend| !bend.abs_diff_eq(from.at, 1e-3)) {
            return Some((bend, distance));
        }
        // Standing on a corner, the way leads on from it.
        if self.point(aim).abs_diff_eq(from.at, 1e-3) {
            aim = self.after(aim).unwrap_or(aim);
        }
        Some((self.point(aim), distance))
    }

    /// The shortest way to the nearest goal.
    pub fn route(&self, from: Spot) -> Option<Path> {
        let (_, first) = self.first_leg(from)?;
        let aims: SmallVec<[Aim; 8]> =
            std::iter::successors(Some(first), |&aim| self.after(aim)).collect();
        let &Aim::Goal(goal) = aims.last()? else {
            return None;
        };
        let goal = self.goals[goal as usize];
        Some(match self.way_aloft(from, first) {
            Some(way) => lay(from, way.floor, way.bends, goal),
            None => lay(from, 0, aims.iter().map(|&aim| self.point(aim)), goal),
        })
    }

    fn way_aloft(&self, from: Spot, aim: Aim) -> Option<WayAloft> {
        match aim {
            Aim::Goal(goal) => self.paths.way_aloft(from, self.goals[goal as usize]),
            Aim::Corner(_) => None,
        }
    }

    fn point(&self, aim: Aim) -> Vector {
        match aim {
            Aim::Goal(goal) => self.goals[goal as usize].at,
            Aim::Corner(corner) => self.onward().graph.corners[corner as usize].at,
        }
    }

    fn after(&self, aim: Aim) -> Option<Aim> {
        match aim {
            Aim::Goal(_) => None,
            Aim::Corner(corner) => self.onward().legs[corner as usize].map(|(_, next)| next),
        }
    }

    fn is_clear(&self, from: Vector, to: Vector) -> bool {
        self.plugs.iter().all(|plug| plug.is_skirted(from, to))
            && self.paths.is_open(from, to, 0, self.radius)
    }

    /// Each goal with the length of the straight way to it. Lengths sort as their bits do.
    fn straight_legs(&self, from: Spot) -> impl Iterator<Item = (u32, Aim)> {
        (0..).zip(&self.goals).map(move |(number, &goal)| {
            let way = self.paths.way_aloft(from, goal);
            let (floor, across) = way.map_or((0, from.at.distance(goal.at)), |way| {
                (way.floor, way.length)
            });
            let climbs = climb(from.floor, floor) + climb(floor, goal.floor);
            ((across + climbs).to_bits(), Aim::Goal(number))
        })
    }

    fn first_leg(&self, from: Spot) -> Option<(f32, Aim)> {
        let (length, nearest) = self.straight_legs(from).min()?;
        let bends = self
            .way_aloft(from, nearest)
            .map(|way| way.bends)
            .unwrap_or_default();
        let mut last = from.at;
        let mut points = bends.into_iter().chain([self.point(nearest)]);
        if points.all(|next| self.is_clear(std::mem::replace(&mut last, next), next)) {
            return Some((f32::from_bits(length), nearest));
        }
        let onward = self.onward();
        let mut legs: SmallVec<[(u32, Aim); 32]> = SmallVec::new();
        legs.extend(self.straight_legs(from).filter(|&(_, aim)| aim != nearest));
        for ((number, corner), leg) in (0..).zip(&onward.graph.corners).zip(&onward.legs) {
            if let Some((left, _)) = leg
                && corner.is_grazed(from.at)
            {
                let length = climb(from.floor, 0) + from.at.distance(corner.at) + left;
                legs.push((length.to_bits(), Aim::Corner(number)));
            }
        }
        self.shortest_clear(from.at, &mut legs)
    }

    fn shortest_clear(&self, from: Vector, legs: &mut [(u32, Aim)]) -> Option<(f32, Aim)> {
        // One of the first few is nearly always clear, so the rest are sorted only if need be.
        const FEW: usize = 6;
        if legs.len() > FEW {
            legs.select_nth_unstable(FEW);
        }
        let (few, rest) = legs.split_at_mut(FEW.min(legs.len()));
        [few, rest].into_iter().find_map(|legs| {
            legs.sort_unstable();
            let clear = legs
                .iter()
                .find(|leg| self.is_clear(from, self.point(leg.1)));
            clear.map(|&(length, aim)| (f32::from_bits(length), aim))
        })
    }

    fn onward(&self) -> &Onward {
        self.onward.get_or_init(|| self.spread())
    }

    /// Dijkstra's search outward from the goals. A leg to a goal is tried only when its turn comes.
    fn spread(&self) -> Onward {
        let mut graph = self.paths.graph(self.radius);
        if !self.plugs.is_empty() {
            graph = Arc::new(graph.plugged(self.paths.terrain(), &self.plugs));
        }
        let mut open = Vec::new();
        for (number, corner) in graph.corners.iter().enumerate() {
            let legs = self.straight_legs(Spot::ground(corner.at));
            let taut = legs.filter(|&(_, goal)| corner.is_grazed(self.point(goal)));
            open.extend(taut.map(|(length, goal)| Reverse((length, number as u32, goal))));
        }
        let mut open = BinaryHeap::from(open);
        let mut legs = vec![None; graph.corners.len()];
        let mut best = vec![f32::INFINITY; graph.corners.len()];
        while let Some(Reverse((length, number, aim))) = open.pop() {
            let (corner, length) = (&graph.corners[number as usize], f32::from_bits(length));
            let is_shut =
                || matches!(aim, Aim::Goal(_)) && !self.is_clear(corner.at, self.point(aim));
            let is_plugged = |plug: &Plug| plug.at.distance(corner.at) < plug.radius;
            if legs[number as usize].is_some() || self.plugs.iter().any(is_plugged) || is_shut() {
                continue;
            }
            legs[number as usize] = Some((length, aim));
            best[number as usize] = length;
            for &(other, span) in &corner.links {
                if length + span < best[other as usize] {
                    best[other as usize] = length + span;
                    open.push(Reverse((
                        (length + span).to_bits(),
                        other,
                        Aim::Corner(number),
                    )));
                }
            }
        }
        Onward { graph, legs }
    }
}

/// The goal, or the nearest spot on its side of any wall where the base fits.
fn fit(paths: &Paths, radius: f32, goal: Spot) -> Option<Spot> {
    let terrain = paths.terrain();
    if terrain.can_stand(goal, radius) {
        return Some(goal);
    }
    let is_buried = terrain.obstacle_at(goal.at, 0.0).is_some();
    let ring = |ring: u8| {
        let reach = (radius + NUDGE_REACH) * f32::from(ring) / f32::from(NUDGE_RINGS);
        let heading = |point: u8| 360.0 * f32::from(point) / f32::from(NUDGE_POINTS);
        (0..NUDGE_POINTS).map(move |point| goal.at + shapes::toward(heading(point)) * reach)
    };
    let mut spots = (1..=NUDGE_RINGS)
        .flat_map(ring)
        .map(|at| Spot::new(at, goal.floor));
    spots.find(|&spot| {
        terrain.can_stand(spot, radius) && (is_buried || paths.is_open(goal.at, spot.at, 0, 0.0))
    })
}
