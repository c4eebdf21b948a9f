//! What is wrong with a mission on this table, with these models.

use super::{Approach, fixed_places, reach};
use crate::horde::army::{Profile, Rule};
use crate::horde::formation::{Base, Crowd};
use crate::horde::level::{Level, Muster};
use crate::horde::terrain::Spot;
use crate::horde::terrain::paths::Field;
use crate::mission::{Cast, Goal, Group, Mission, Place, Team, Unit, Who, is_same_name};
use crate::table::{Area, Problem, Vector};

/// How far from its base a model handles a marker.
pub const MARKER_REACH: f32 = 2.0;
/// The places tried across a zone, and as many down it.
const SAMPLES: i8 = 9;
/// How far from its place a unit's models may start.
const LEEWAY: f32 = 6.0;

pub fn problems(level: &Level) -> Vec<Problem> {
    let Some(mission) = level.mission() else {
        return Vec::new();
    };
    let mut problems: Vec<Problem> = mission.problems(&cast(level));
    // What follows measures from the mission's points, so they must be sound.
    if !problems.iter().any(Problem::is_error) {
        problems.extend(stands(level).into_iter().filter_map(Result::err));
        problems.extend(closed_edges(level, mission));
        problems.extend(out_of_reach(level, mission));
    }
    problems
}

/// The bases of the mission's units that are there from the start.
pub fn starting_bases(level: &Level) -> Vec<Base> {
    stands(level).into_iter().flatten().flatten().collect()
}

/// Each unit's bases at the start, or why it cannot stand where it is put. A reserve has none, and
/// needs only the terrain to leave it room.
fn stands(level: &Level) -> Vec<Result<Vec<Base>, Problem>> {
    let Some(mission) = level.mission() else {
        return Vec::new();
    };
    let bare: Crowd = Crowd::new(level.paths(), Vec::new());
    let mut crowd: Crowd = bare.clone();
    crowd.add(fixed_places(level).into_iter().flatten().flatten());
    let each = mission.units.iter().enumerate().map(|(index, unit)| {
        let stand: Result<Vec<Base>, String> = match mission.is_reserve(unit) {
            true => level.stand(&bare, index).map(|_| Vec::new()),
            false => level.stand(&crowd, index),
        };
        crowd.add(stand.iter().flatten().copied());
        stand.map_err(|cause| {
            let cause: String =
                format!("{} cannot stand there: {}", unit.name, cause.to_lowercase());
            Problem::error(format!("mission.units[{index}].place"), cause).at(level.point_of(unit))
        })
    });
    each.collect()
}

fn profiles<'a>(level: &'a Level, muster: &'a Muster) -> impl Iterator<Item = &'a Profile> {
    muster.models.iter().map(|&id| &level.catalogue[id])
}

fn cast(level: &Level) -> Cast {
    let board: Vector = level.terrain.size();
    let all = || (level.force.iter().chain(&level.cast)).flat_map(|it| profiles(level, it));
    let has_transport: bool = all().any(|profile| profile.hold.seats > 0);
    // Its move and its run, at their best.
    let speed = |profile: &Profile| match profile.kit.rules {
        rules if rules.has(Rule::Fixed) => 0.0,
        _ if profile.is_fast() || profile.flies() => 36.0,
        rules if has_transport && !rules.has(Rule::Machine) => 30.0,
        rules if rules.has_any(&[Rule::Lumbering, Rule::SlowAndPurposeful]) => 6.0,
        _ => 12.0,
    };
    let group = |muster: &Muster, team: Team, start: Area| Group {
        name: muster.name.clone(),
        team,
        count: muster.models.len() as u32,
        speed: profiles(level, muster).map(speed).fold(0.0, f32::max),
        start,
    };
    let around = |at: Vector, half: Vector| Area::Rectangle {
        at: at.into(),
        size: (2.0 * half).into(),
    };
    let squads = level.force.iter().map(|squad| {
        let has = |rule: Rule| profiles(level, squad).any(|profile| profile.has(rule));
        let zone: Area = level.deployment;
        let start: Area = match (has(Rule::Infiltrate), has(Rule::Scout)) {
            (true, _) => around(Vector::ZERO, board / 2.0),
            (_, true) => around(zone.centre(), zone.half() + LEEWAY),
            _ => zone,
        };
        group(squad, Team::Player, start)
    });
    let units = level
        .mission_units()
        .iter()
        .zip(&level.cast)
        .map(|(unit, muster)| {
            let half: Vector = match unit.place {
                Place::At(_) if muster.models.len() == 1 => Vector::ZERO,
                Place::At(_) => Vector::splat(LEEWAY),
                Place::Edge(edge) => edge.along() * board / 2.0 + LEEWAY,
            };
            group(muster, unit.side, around(level.point_of(unit), half))
        });
    Cast {
        board,
        groups: squads.chain(units).collect(),
        has_waves: !level.waves.is_empty(),
        reach: MARKER_REACH + all().map(Profile::radius).fold(0.0, f32::max),
    }
}

fn closed_edges(level: &Level, mission: &Mission) -> Vec<Problem> {
    let waves = mission.waves.iter().enumerate();
    let closed = waves.filter_map(|(index, wave)| {
        let mut edges = level
            .edges_in(wave.round)
            .into_iter()
            .filter(|it| wave.edges.contains(it));
        let edge = edges.find(|&edge| !reach::can_enter(level, &[edge]))?;
        let cause: String = format!("the {} edge cannot be entered", edge.name());
        let middle: Vector = edge.point(level.terrain.size(), 0.0, 0.0);
        Some(Problem::error(format!("mission.waves[{index}].edges"), cause).at(middle))
    });
    closed.collect()
}

/// One of the player's units, and the ground that it can walk to.
struct Walker<'a> {
    name: &'a str,
    /// Its smallest model's.
    profile: &'a Profile,
    start: Start<'a>,
}

enum Start<'a> {
    Deployed(Approach<'a>),
    Placed(Field<'a>),
}

impl<'a> Walker<'a> {
    fn new(level: &'a Level, muster: &'a Muster, placed: Option<usize>) -> Option<Self> {
        let movers = profiles(level, muster).filter(|profile| !profile.has(Rule::Fixed));
        let profile: &Profile = movers.min_by(|a, b| a.radius().total_cmp(&b.radius()))?;
        let start: Start = match placed {
            None => Start::Deployed(Approach::new(level, profile)),
            Some(index) => {
                let bases = level
                    .stand(&Crowd::new(level.paths(), Vec::new()), index)
                    .ok()?;
                Start::Placed(
                    level
                        .paths()
                        .field(profile.radius(), &[bases.first()?.spot]),
                )
            }
        };
        Some(Self {
            name: &muster.name,
            profile,
            start,
        })
    }

    fn reaches(&self, level: &Level, area: Area) -> bool {
        let steps = || (0..SAMPLES).map(|step| f32::from(2 * step + 1) / f32::from(SAMPLES) - 1.0);
        let points = steps().flat_map(|x| steps().map(move |y| Vector::new(x, y)));
        let mut spots = points.map(|point| Spot::ground(area.centre() + point * area.half()));
        spots.any(|spot| {
            area.contains(spot.at)
                && level.terrain.can_stand(spot, self.profile.radius())
                && (self.profile.leaps()
                    || self.profile.flies()
                    || match &self.start {
                        Start::Deployed(approach) => approach.reaches(spot),
                        Start::Placed(field) => field.distance(spot).is_some(),
                    })
        })
    }
}

/// The zones and markers that an objective needs, and none of those whom it is about can walk to.
fn out_of_reach(level: &Level, mission: &Mission) -> Vec<Problem> {
    let is_own = |&(index, _): &(usize, &Muster)| {
        matches!(
            mission.units[index],
            Unit {
                side: Team::Player,
                ..
            }
        )
    };
    let placed = level.cast.iter().enumerate().filter(is_own);
    let walkers: Vec<Walker> = (level.force.iter().map(|squad| (None, squad)))
        .chain(placed.map(|(index, muster)| (Some(index), muster)))
        .filter_map(|(placed, muster)| Walker::new(level, muster, placed))
        .collect();
    let each = mission
        .objectives
        .iter()
        .enumerate()
        .filter_map(|(index, objective)| {
            let goal: &Goal = &objective.goal;
            let (who, _) = goal.subject().unwrap_or_default();
            let sent = || {
                walkers.iter().filter(|walker| match &who {
                    Who::Named(name) => is_same_name(name, walker.name),
                    _ => true,
                })
            };
            let zone = goal
                .zone()
                .and_then(|name| Some((name, mission.zone(name)?)));
            let shut_zone =
                zone.filter(|&(_, area)| !sent().any(|walker| walker.reaches(level, area)));
            let shut_marker = || {
                let (Goal::Fetch { marker, count, .. } | Goal::Scan { marker, count }) = goal
                else {
                    return None;
                };
                let (open, shut): (Vec<Area>, Vec<Area>) = (mission.markers_named(marker))
                    .map(|it| Area::Circle {
                        at: mission.markers[it].at,
                        radius: MARKER_REACH,
                    })
                    .partition(|&area| sent().any(|walker| walker.reaches(level, area)));
                let is_short: bool = *count == 0 || open.len() < *count as usize;
                Some((marker.as_str(), *shut.first().filter(|_| is_short)?))
            };
            let (name, area): (&str, Area) = shut_zone.or_else(shut_marker)?;
            let cause: String = format!("there is no way for {} to walk to {name}", who.words());
            Some(
                Problem::error(format!("mission.objectives[{index}].goal"), cause)
                    .at(area.centre()),
            )
        });
    each.collect()
}
