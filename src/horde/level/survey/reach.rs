//! Where the swarm can get to.

use super::regions::{regions, roaming};
use super::{Grid, defenders, zone_grid};
use crate::horde::army::Profile;
use crate::horde::level::{Level, Muster};
use crate::horde::terrain::paths::{Field, Path};
use crate::horde::terrain::{Edge, Spot, Terrain};
use crate::table::{Problem, Vector};

/// The spacing of the places tried, which widens on a large board.
const STEP: f32 = 0.5;
const MOST_STEPS: f32 = 144.0;
/// A model this near to another is as good as in contact, given the spacing.
const NEAR: f32 = 1.0;
/// Square inches. A nook smaller than this holds nobody.
const LEAST_REFUGE: f32 = 1.5;
const MOST_REFUGES: usize = 4;

/// The places along an edge where a base can step onto the board, in unbroken runs.
fn gates(terrain: &Terrain, edge: Edge, radius: f32) -> Vec<Vec<Spot>> {
    let board = terrain.size();
    let steps = (edge.length(board) / 2.0 / STEP) as i16;
    let places: Vec<Option<Spot>> = (-steps..=steps)
        .map(|step| {
            let [outside, inside] =
                [0.0, radius].map(|inset| edge.point(board, f32::from(step) * STEP, inset));
            let is_clear = terrain.obstacle_between(outside, inside, radius).is_none();
            (is_clear && terrain.on_board(inside, radius)).then_some(Spot::ground(inside))
        })
        .collect();
    let runs = places.split(Option::is_none).filter(|run| !run.is_empty());
    runs.map(|run| run.iter().flatten().copied().collect())
        .collect()
}

/// A base size, and the ways that it has to the deployment zone.
pub struct Approach<'a> {
    level: &'a Level,
    profile: &'a Profile,
    to_zone: Field<'a>,
}

impl<'a> Approach<'a> {
    pub fn new(level: &'a Level, profile: &'a Profile) -> Self {
        let (zone, radius) = (level.deployment, profile.radius());
        let grid = zone_grid(zone);
        let off_centre = |cell: &&usize| grid.point(**cell).distance(zone.centre()).to_bits();
        let goals: Vec<Spot> = roaming(&level.terrain, grid, radius, |at| zone.holds(at, 0.0))
            .iter()
            .filter_map(|region| region.iter().min_by_key(off_centre))
            .map(|&cell| Spot::ground(grid.point(cell)))
            .chain([Spot::ground(zone.centre())])
            .collect();
        let to_zone = level.paths().field(radius, &goals);
        Self {
            level,
            profile,
            to_zone,
        }
    }

    fn gates(&self, edge: Edge) -> Vec<Vec<Spot>> {
        gates(&self.level.terrain, edge, self.profile.radius())
    }

    /// Whether it can walk between the zone and a spot.
    pub fn reaches(&self, spot: Spot) -> bool {
        self.to_zone.distance(spot).is_some()
    }

    pub fn leads_in(&self, edge: Edge) -> bool {
        let mut gates = self.gates(edge).into_iter();
        gates.any(|run| self.to_zone.distance(run[0]).is_some())
    }

    /// The shortest ways in from points `spacing` apart along an edge.
    pub fn routes(&self, edge: Edge, spacing: f32) -> Vec<Path> {
        let every = (spacing / STEP).max(1.0) as usize;
        let starts = self.gates(edge).into_iter().flat_map(|run| {
            let first = (run.len() - 1) % every / 2;
            run.into_iter().skip(first).step_by(every)
        });
        starts
            .filter_map(|start| self.to_zone.route(start))
            .collect()
    }

    fn edge_problem(&self, edge: Edge) -> Option<Problem> {
        let (side, name) = (edge.name(), self.profile.name_for(2));
        let cause = if self.gates(edge).is_empty() {
            format!("the {side} edge cannot be entered by {name}")
        } else if !self.leads_in(edge) {
            format!("{name} have no way from the {side} edge to the deployment zone")
        } else {
            return None;
        };
        let middle = edge.point(self.level.terrain.size(), 0.0, 0.0);
        Some(Problem::warning("edges", cause).at(middle))
    }
}

/// The profiles in the wave table from the smallest base up, leaving out units that fly if any walks.
fn by_size(level: &Level) -> Vec<&Profile> {
    let units = level.waves.iter().flatten().flatten();
    let walks = |unit: &&Muster| unit.models.iter().any(|&id| !level.catalogue[id].flies());
    let all_fly = !units.clone().any(|unit| walks(&unit));
    let models = units
        .filter(|unit| all_fly || walks(unit))
        .flat_map(|unit| &unit.models);
    let mut profiles: Vec<&Profile> = models.map(|&id| &level.catalogue[id]).collect();
    profiles.sort_by(|first, second| first.base.total_cmp(&second.base));
    profiles
}

fn extremes(level: &Level) -> [&Profile; 2] {
    let profiles = by_size(level);
    [profiles[0], profiles[profiles.len() - 1]]
}

pub fn can_enter(level: &Level, edges: &[Edge]) -> bool {
    if level.waves.is_empty() {
        return true;
    }
    let radius = extremes(level)[0].radius();
    (edges.iter()).any(|&edge| !gates(&level.terrain, edge, radius).is_empty())
}

/// The level's edges from which its smallest base can walk to the deployment zone.
pub fn ways_in(level: &Level) -> Vec<Edge> {
    if level.waves.is_empty() {
        return Vec::new();
    }
    let approach = Approach::new(level, extremes(level)[0]);
    let edges = level.edges.iter().copied();
    edges.filter(|&edge| approach.leads_in(edge)).collect()
}

pub fn problems(level: &Level) -> Vec<Problem> {
    if level.waves.is_empty() {
        return Vec::new();
    }
    let large = Approach::new(level, extremes(level)[1]);
    let mut smaller = by_size(level);
    smaller.dedup_by_key(|profile| profile.base);
    smaller.pop();
    let smallest_barred = |&edge: &Edge| {
        let largest = large.edge_problem(edge)?;
        let mut each = smaller.iter().map(|profile| Approach::new(level, profile));
        Some(
            match each.find_map(|approach| approach.edge_problem(edge)) {
                Some(problem) => Problem {
                    cause: format!("{}, and that goes for every larger base", problem.cause),
                    ..problem
                },
                None => largest,
            },
        )
    };
    let mut problems = Vec::from_iter(level.edges.iter().filter_map(smallest_barred));
    problems.extend(refuges(level, &large));
    problems
}

/// For each cell, whether a base there has a way in this field.
fn connected(terrain: &Terrain, grid: Grid, field: &Field) -> Vec<bool> {
    let mut cells = vec![false; grid.cells()];
    for region in roaming(terrain, grid, field.radius(), |_| true) {
        if field
            .distance(Spot::ground(grid.point(region[0])))
            .is_some()
        {
            region.into_iter().for_each(|cell| cells[cell] = true);
        }
    }
    cells
}

/// The places that a defender can get to and the hunter cannot, largest first.
fn refuges(level: &Level, hunter: &Approach) -> Vec<Problem> {
    let terrain = &level.terrain;
    let step = STEP.max(terrain.size().max_element() / MOST_STEPS);
    let grid = Grid::over(terrain.size(), step);
    let Some(&prey) = defenders(level).last() else {
        return Vec::new();
    };
    let runs = level.edges.iter().flat_map(|&edge| hunter.gates(edge));
    let entries: Vec<Spot> = runs.map(|run| run[0]).collect();
    let hunted = connected(
        terrain,
        grid,
        &level.paths().field(hunter.profile.radius(), &entries),
    );
    let roamed = connected(terrain, grid, &Approach::new(level, prey).to_zone);
    let reach = hunter.profile.radius() + prey.radius() + NEAR.max(step);
    let is_caught = |cell: usize| {
        let at = grid.point(cell);
        let touches = |from: Vector| {
            from.distance(at) <= reach && terrain.obstacle_between(from, at, 0.0).is_none()
        };
        let mut near = grid.around(cell, (reach / step) as usize);
        hunted[cell] || near.any(|other| hunted[other] && touches(grid.point(other)))
    };
    let mut refuges = regions(grid, |cell| roamed[cell] && !is_caught(cell), |_, _| true);
    refuges.sort_by_key(|cells| std::cmp::Reverse(cells.len()));
    let measured = refuges
        .iter()
        .map(|cells| (cells.len() as f32 * step * step, cells));
    (measured.take(MOST_REFUGES).filter(|(area, _)| *area >= LEAST_REFUGE))
        .map(|(area, cells)| {
            let at = grid.middle_of(cells);
            let cause = format!(
                "the largest base ({}, {:.1}\") cannot reach {area:.0} square inches around ({:.0}, {:.0})",
                hunter.profile.name,
                2.0 * hunter.profile.radius(),
                at.x.round() + 0.0,
                at.y.round() + 0.0,
            );
            Problem::warning("terrain", cause).at(at)
        })
        .collect()
}
