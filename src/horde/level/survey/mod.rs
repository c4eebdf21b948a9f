//! What a layout is like to play, found before any game: its faults, the mission's terms, and
//! what it hides.

mod grid;
mod kit;
mod mission;
#[cfg(test)]
mod piece_tests;
mod placement;
mod places;
mod probe;
mod reach;
mod regions;
mod soundness;
mod terms;
#[cfg(test)]
mod tests;
mod unused;

pub use grid::Grid;
pub use mission::{MARKER_REACH, starting_bases};
pub use places::fixed_places;
#[cfg(test)]
use probe::exposure;
pub use probe::{BlindSpot, Exposure, Shading, best_view};
pub use reach::{Approach, ways_in};
pub use terms::{BOARD, DEPLOYMENT_RADIUS, Term, terms};

use super::{Level, Zone};
use crate::horde::army::Profile;
use crate::horde::terrain::{MOST_FLOORS, Spot, TOLERANCE};
use crate::table::Problem;

/// The spacing of the places tried in a deployment zone, which widens in a large one.
const ZONE_STEP: f32 = 0.25;
const MOST_ZONE_STEPS: f32 = 64.0;
/// Squads must also keep together, which needs some slack between bases.
const ELBOW_ROOM: f32 = 0.25;

/// What stops a level being played. It is quick, as every level is held to it on loading.
pub fn errors(level: &Level) -> Vec<Problem> {
    Vec::from_iter(faults(level).into_iter().filter(Problem::is_error))
}

/// The errors, and then the mission's warnings.
fn faults(level: &Level) -> Vec<Problem> {
    let mut errors = Vec::new();
    let (room, needed) = (room(level), defenders(level).len());
    if room < needed {
        let cause =
            format!("there is no room to deploy: the zone holds {room} of the {needed} models");
        errors.push(Problem::error("deployment", cause).at(level.deployment.centre()));
    }
    if !reach::can_enter(level, &level.edges) {
        let middle = level.edges[0].point(level.terrain.size(), 0.0, 0.0);
        errors.push(
            Problem::error(
                "edges",
                "none of the edges that waves come from can be entered",
            )
            .at(middle),
        );
    }
    errors.extend(mission::problems(level));
    errors.sort_by_key(|problem| problem.severity);
    errors
}

/// Errors, then what would play other than it was probably meant to.
pub fn problems(level: &Level) -> Vec<Problem> {
    let (terrain, pieces) = (&level.terrain, level.terrain.pieces());
    let footprints = Vec::from_iter(pieces.iter().map(placement::Footprint::of));
    let strays = pieces.iter().enumerate().filter_map(|(index, piece)| {
        let fault = placement::misplacement(terrain, index)
            .or_else(|| placement::overlap(&footprints, index))
            .or_else(|| soundness::fault(terrain, index))?;
        let cause = format!("this {} {fault}", placement::noun(piece));
        Some(Problem::warning(format!("terrain[{index}]"), cause).at(piece.centre()))
    });
    let zone = level.deployment;
    let overhangs =
        (zone.centre().abs() + zone.half()).cmpgt(level.terrain.size() / 2.0 + TOLERANCE);
    let overhang = overhangs.any().then(|| {
        Problem::warning("deployment", "the deployment zone is partly off the board")
            .at(zone.centre())
    });
    [
        faults(level),
        overhang.into_iter().collect(),
        fixed_places(level)
            .into_iter()
            .filter_map(Result::err)
            .collect(),
        reach::problems(level),
        strays.collect(),
        kit::problems(level),
        unused::problems(level),
    ]
    .concat()
}

pub fn has_room(level: &Level) -> bool {
    room(level) == defenders(level).len()
}

/// The level's deployment zone, grown until its force has room to form up.
pub fn roomy_zone(mut level: Level) -> Zone {
    /// Terrain and coherency leave much of a zone unused.
    const SLACK: f32 = 2.0;
    let square = |profile: &&Profile| (2.0 * span(profile) + ELBOW_ROOM).powi(2);
    let needed: f32 = SLACK * defenders(&level).iter().map(square).sum::<f32>();
    while level.deployment.area() < needed || !has_room(&level) {
        let grown: Zone = level.deployment.grown(level.terrain.size());
        if grown.area() <= level.deployment.area() {
            break;
        }
        level.deployment = grown;
    }
    level.deployment
}

/// The radius of its base, or of a circle with as much ground as its hull.
fn span(profile: &Profile) -> f32 {
    match profile.has_hull() {
        true => (profile.hull.0 * profile.hull.1 / std::f32::consts::PI).sqrt(),
        false => profile.radius(),
    }
}

/// Every defender, from the largest base to the smallest.
fn defenders(level: &Level) -> Vec<&Profile> {
    let models = level.force.iter().flat_map(|unit| &unit.models);
    let mut profiles: Vec<&Profile> = models.map(|&id| &level.catalogue[id]).collect();
    profiles.sort_by(|first, second| span(second).total_cmp(&span(first)));
    profiles
}

fn zone_grid(zone: Zone) -> Grid {
    let size = zone.half() * 2.0;
    Grid::over(size, ZONE_STEP.max(size.max_element() / MOST_ZONE_STEPS)).about(zone.centre())
}

/// How many defenders fit in the zone when they are packed in rows, on every floor.
fn room(level: &Level) -> usize {
    let grid = zone_grid(level.deployment);
    let mut placed: Vec<(Spot, f32)> = Vec::new();
    for alike in defenders(level).chunk_by(|first, second| span(first) == span(second)) {
        let (radius, goal) = (span(alike[0]), placed.len() + alike.len());
        let floors: u8 = if alike[0].has_hull() { 1 } else { MOST_FLOORS };
        let mut spots =
            (0..floors).flat_map(|floor| grid.points().map(move |at| Spot::new(at, floor)));
        while placed.len() < goal
            && let Some(spot) = spots.next()
        {
            let crowds = |&(other, reach): &(Spot, f32)| {
                other.floor == spot.floor
                    && other.at.distance(spot.at) < reach + radius + ELBOW_ROOM
            };
            if level.deployment.holds(spot.at, radius)
                && level.terrain.can_stand(spot, radius)
                && !placed.iter().any(crowds)
            {
                placed.push((spot, radius));
            }
        }
    }
    placed.len()
}
