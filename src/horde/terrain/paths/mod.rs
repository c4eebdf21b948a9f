//! The shortest ways round impassable terrain, for a base of any size. Models are no obstacle here.

mod aloft;
mod easy;
mod field;
mod graph;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use smallvec::SmallVec;

pub use field::{Field, Plug};

use super::{FLOOR_HEIGHT, MOST_FLOORS, Spot, Terrain};
use crate::table::Vector;
use aloft::{Bends, WayAloft};
use graph::Graph;

/// The inches that a way may be longer, to spare a roll for difficult or dangerous terrain.
const WORTH_OF_EASE: f32 = 3.0;

/// The spots that a base passes, from start to end. A change of floor is a leg of its own.
pub type Path = SmallVec<[Spot; 4]>;

/// The point that is `along` a path, not counting climbs, or its end.
pub fn point_along(path: &[Spot], mut along: f32) -> Vector {
    for ends in path.windows(2) {
        let span = ends[0].at.distance(ends[1].at);
        if along < span {
            return ends[0].at.lerp(ends[1].at, along / span);
        }
        along -= span;
    }
    path.last().map_or(Vector::ZERO, |end| end.at)
}

/// What it costs to go from one floor to another.
pub fn climb(from: u8, to: u8) -> f32 {
    f32::from(from.abs_diff(to)) * FLOOR_HEIGHT
}

/// The path from `from` to `to` that passes `corners` on `floor`.
pub fn lay(from: Spot, floor: u8, corners: impl IntoIterator<Item = Vector>, to: Spot) -> Path {
    let level = [from.at].into_iter().chain(corners).chain([to.at]);
    let mut path: Path = [from].into_iter().collect();
    path.extend(level.map(|at| Spot::new(at, floor)));
    path.push(to);
    path.dedup();
    path
}

/// The square of the distance from a point to the line from `from` to `to`.
pub fn squared_miss(from: Vector, to: Vector, point: Vector) -> f32 {
    let (leg, offset) = (to - from, point - from);
    let share = offset.dot(leg) / leg.length_squared().max(f32::MIN_POSITIVE);
    offset.distance_squared(leg * share.clamp(0.0, 1.0))
}

/// A terrain with its routes. Those for each base size are worked out once, when first asked for.
#[derive(Clone, Debug)]
pub struct Paths {
    terrain: Terrain,
    graphs: Arc<RwLock<Vec<Arc<Graph>>>>,
    aloft: Arc<[OnceLock<Bends>; MOST_FLOORS as usize]>,
    easy: Arc<OnceLock<Option<Paths>>>,
}

impl Paths {
    pub fn new(terrain: &Terrain) -> Self {
        Self {
            terrain: terrain.clone(),
            graphs: Arc::default(),
            aloft: Arc::default(),
            easy: Arc::default(),
        }
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// How far a base of this radius is, from anywhere, from the nearest of `goals`. A goal where
    /// the base does not fit stands for the nearest spot where it does.
    pub fn field(&self, radius: f32, goals: &[Spot]) -> Field<'_> {
        Field::new(self, radius, goals)
    }

    /// The routes that keep to doors and off cliffs and dangerous ground, if the plain way between
    /// two spots does not, and they are not much longer.
    pub fn easier(&self, radius: f32, from: Spot, to: Spot) -> Option<&Self> {
        let easy = self
            .easy
            .get_or_init(|| easy::terrain(&self.terrain).as_ref().map(Self::new))
            .as_ref()?;
        let route = self.field(radius, &[to]).route(from)?;
        let mut legs = route.windows(2);
        if !easy.terrain.can_stand(from, radius)
            || legs.all(|leg| {
                easy.terrain
                    .obstacle_between(leg[0].at, leg[1].at, radius)
                    .is_none()
            })
        {
            return None;
        }
        let detour = easy.field(radius, &[to]).route(from)?;
        (self.terrain.path_length(&detour) <= self.terrain.path_length(&route) + WORTH_OF_EASE)
            .then_some(easy)
    }

    /// Whether a base can slide straight between two points of a floor.
    pub fn is_open(&self, from: Vector, to: Vector, floor: u8, radius: f32) -> bool {
        self.terrain.obstacle_between(from, to, radius).is_none()
            && self.terrain.stays_on_floor(from, to, floor)
    }

    /// The floor on which the way between two spots is walked: the highest that joins them, unless
    /// going down and up again is shorter.
    pub fn floor_between(&self, from: Spot, to: Spot) -> u8 {
        self.way_aloft(from, to).map_or(0, |way| way.floor)
    }

    /// The way between two spots that keeps off the ground, if that is the shortest.
    fn way_aloft(&self, from: Spot, to: Spot) -> Option<WayAloft> {
        (1..=from.floor.min(to.floor)).rev().find_map(|floor| {
            let way = self.aloft.get(usize::from(floor))?;
            let way = aloft::way(&self.terrain, way, floor, from.at, to.at)?;
            (way.length <= from.at.distance(to.at) + 2.0 * climb(0, floor)).then_some(way)
        })
    }

    fn graph(&self, radius: f32) -> Arc<Graph> {
        let find = |graphs: &[Arc<Graph>]| graphs.iter().find(|g| g.radius == radius).cloned();
        let known = find(&self.graphs.read().unwrap_or_else(PoisonError::into_inner));
        known.unwrap_or_else(|| {
            let graph = Arc::new(Graph::new(&self.terrain, radius));
            let mut graphs = self.graphs.write().unwrap_or_else(PoisonError::into_inner);
            graphs.push(Arc::clone(&graph));
            graph
        })
    }
}

impl PartialEq for Paths {
    fn eq(&self, other: &Self) -> bool {
        self.terrain == other.terrain
    }
}
