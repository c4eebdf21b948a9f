//! The outline around some walls, across their doorways.

use parry2d::query::PointQuery;
use parry2d::shape::Segment;

use crate::table::Vector;
use crate::table::shapes::{self, distance_to_segment};

/// Points this close are one.
const SAME: f32 = 0.03;
/// A wall that ends this near another is meant to meet it.
const JOINED: f32 = 0.6;
/// A corner that stands out less than this is no corner.
const STRAIGHT: f32 = 0.12;
const LEAST_AREA: f32 = 1.0;

/// Anticlockwise. Walls that do not close, even across their gaps, give their convex hull.
pub fn around(walls: &[Segment]) -> Option<Vec<Vector>> {
    let ends: Vec<Vector> = walls.iter().flat_map(|wall| [wall.a, wall.b]).collect();
    let first = walls.first()?;
    let is_aside = |end: &Vector| first.scaled_direction().perp_dot(end - first.a).abs() > SAME;
    if !ends.iter().any(is_aside) {
        return None;
    }
    let is_sound = |outline: &Vec<Vector>| {
        let is_held =
            |wall: &&Segment| shapes::distance_to(outline, wall.a.midpoint(wall.b)) <= JOINED;
        let held: f32 = walls.iter().filter(is_held).map(Segment::length).sum();
        shapes::signed_area(outline) >= LEAST_AREA
            && !shapes::crosses_itself(outline)
            && held >= 0.8 * walls.iter().map(Segment::length).sum::<f32>()
    };
    let traced = Graph::new(&[walls, &links(walls)].concat()).outer_face();
    let outlines = [traced, parry2d::transformation::convex_hull(&ends)];
    outlines.into_iter().map(straightened).find(is_sound)
}

/// Lines that close the joints and the doorways.
fn links(walls: &[Segment]) -> Vec<Segment> {
    let (mut links, mut loose) = (Vec::new(), Vec::new());
    for wall in walls {
        for (end, start) in [(wall.a, wall.b), (wall.b, wall.a)] {
            let others = walls.iter().filter(|other| *other != wall);
            let nearest = others.map(|other| other.project_local_point(end, true).point);
            match closest(end, nearest).filter(|at| at.distance(end) <= JOINED) {
                Some(at) => links.push(Segment::new(end, at)),
                None => loose.push((end, (end - start).normalize(), start)),
            }
        }
    }
    for &(end, way, start) in &loose {
        let is_ahead = |at: &Vector| way.dot(at - end) > SAME && way.perp_dot(at - end).abs() < 0.3;
        let jambs = walls.iter().flat_map(|wall| [wall.a, wall.b]);
        let hits = walls
            .iter()
            .filter_map(|&wall| shapes::crossing(end, way, wall));
        let hits = hits.map(|reach| end + way * reach);
        let others = loose.iter().map(|other| other.0);
        let across = closest(end, jambs.chain(hits).filter(is_ahead))
            .or_else(|| closest(end, others.filter(|&at| at != end && at != start)));
        links.extend(across.map(|at| Segment::new(end, at)));
    }
    links.retain(|link| link.length() > SAME);
    links
}

fn closest(to: Vector, points: impl Iterator<Item = Vector>) -> Option<Vector> {
    points.min_by(|first, second| first.distance(to).total_cmp(&second.distance(to)))
}

/// Lines cut wherever they meet.
struct Graph {
    points: Vec<Vector>,
    neighbours: Vec<Vec<usize>>,
}

impl Graph {
    fn new(lines: &[Segment]) -> Self {
        let crossings = lines.iter().flat_map(|line| {
            let cuts = shapes::stretches(line.a, line.b, lines.iter().copied());
            cuts.map(|(share, _)| line.a.lerp(line.b, share))
        });
        let mut points: Vec<Vector> = Vec::new();
        for at in lines.iter().map(|line| line.b).chain(crossings) {
            if points.iter().all(|other| other.distance(at) > SAME) {
                points.push(at);
            }
        }
        let mut neighbours = vec![Vec::new(); points.len()];
        for &line in lines {
            let is_on = |point: &usize| distance_to_segment(line, points[*point]) <= SAME;
            let mut on: Vec<usize> = (0..points.len()).filter(is_on).collect();
            let along = |point: &usize| points[*point].distance(line.a);
            on.sort_by(|first, second| along(first).total_cmp(&along(second)));
            for pair in on.windows(2) {
                neighbours[pair[0]].push(pair[1]);
                neighbours[pair[1]].push(pair[0]);
            }
        }
        Self { points, neighbours }
    }

    /// From the southernmost point, always taking the turn furthest to the right.
    fn outer_face(&self) -> Vec<Vector> {
        let points = &self.points;
        let lowest = (0..points.len()).min_by(|&a, &b| points[a].y.total_cmp(&points[b].y));
        let (mut at, mut back) = (lowest.unwrap_or(0), Vector::NEG_Y);
        let (mut walk, mut first_leg) = (Vec::new(), None);
        for _ in 0..self.neighbours.iter().map(Vec::len).sum::<usize>() {
            let turn = |next: &usize| {
                let heading = shapes::heading_of(points[*next] - points[at]);
                (shapes::heading_of(back) - heading - 0.01).rem_euclid(360.0)
            };
            let ways = self.neighbours[at].iter().copied();
            let next = ways.min_by(|a, b| turn(a).total_cmp(&turn(b)));
            let Some(next) = next.filter(|&next| first_leg != Some((at, next))) else {
                break;
            };
            first_leg.get_or_insert((at, next));
            walk.push(points[at]);
            (at, back) = (next, points[at] - points[next]);
        }
        walk
    }
}

/// Without the corners that lie on a straight side, or at the tip of a wall that sticks out.
fn straightened(mut outline: Vec<Vector>) -> Vec<Vector> {
    loop {
        let count = outline.len();
        let stands_out = |index: usize| {
            let [before, at, after] = [count - 1, 0, 1].map(|step| outline[(index + step) % count]);
            let side = (after - before).normalize_or_zero();
            side.perp_dot(at - before).abs()
        };
        let least = (0..count).min_by(|&a, &b| stands_out(a).total_cmp(&stands_out(b)));
        match least.filter(|&index| stands_out(index) < STRAIGHT) {
            Some(index) => outline.remove(index),
            None => return outline,
        };
    }
}
