//! Whether walls close all round a point, so that not even a line gets through.

use parry2d::query::PointQuery;
use parry2d::shape::Segment;

use super::{Edge, Feature, Terrain};
use crate::table::{Vector, shapes};

/// Walls this close are joined: pieces that are turned never meet exactly.
const HAIR: f32 = 1e-4;
/// The way out from a point, chosen to run along no likely wall.
const WAY_OUT: Vector = Vector::new(0.618_034, 0.786_151);

/// The outlines of some impassable pieces and the board's closed edges, with where they meet.
pub struct Fence {
    corners: Vec<Vector>,
    /// Two corners, and the point by which the fence leads from one to the other.
    rails: Vec<(usize, Vector, usize)>,
}

impl Fence {
    pub fn new(terrain: &Terrain, open: &[Edge], counts: impl Fn(&Feature) -> bool) -> Self {
        let board = terrain.size();
        let closed = Edge::ALL.into_iter().filter(|edge| !open.contains(edge));
        let rims = closed.map(|edge| {
            [-0.5, 0.5]
                .map(|end| edge.point(board, end * edge.length(board), 0.0))
                .to_vec()
        });
        let walls = terrain.impassable().filter(|wall| counts(wall));
        let (mut corners, mut rails, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        for outline in walls.map(|wall| wall.outline.clone()).chain(rims) {
            let first = corners.len();
            for (number, edge) in shapes::edges(&outline).enumerate() {
                rails.push((first + number, edge.a, first + (number + 1) % outline.len()));
                edges.push(edge);
            }
            corners.extend(outline);
        }
        let span = |edge: &Segment| (edge.a.min(edge.b) - HAIR, edge.a.max(edge.b) + HAIR);
        let boxes = edges
            .iter()
            .map(span)
            .enumerate()
            .map(|(number, (min, max))| (number, min, max));
        let index = super::Index::new(-board / 2.0, board / 2.0, boxes);
        for (number, edge) in edges.iter().enumerate() {
            let (min, max) = span(edge);
            let earlier = index.near(min, max).take_while(|&other| other < number);
            rails.extend(
                earlier.filter_map(|other| Some((number, meeting(edge, &edges[other])?, other))),
            );
        }
        Self { corners, rails }
    }

    /// It does if some loop of the fence crosses a line from the point an odd number of times.
    pub fn encloses(&self, point: Vector) -> bool {
        let crosses = |from: Vector, to: Vector| {
            let (from, to) = (from - point, to - point);
            let (before, after) = (WAY_OUT.perp_dot(from), WAY_OUT.perp_dot(to));
            (before > 0.0) != (after > 0.0) && from.perp_dot(to) / (after - before) > 0.0
        };
        // For each corner: one that it is joined to, and whether the way there crosses oddly.
        let mut joined: Vec<(usize, bool)> =
            (0..self.corners.len()).map(|own| (own, false)).collect();
        self.rails.iter().any(|&(from, by, to)| {
            let [(first, near), (second, far)] = [from, to].map(|corner| root(&mut joined, corner));
            let is_odd =
                near ^ far ^ crosses(self.corners[from], by) ^ crosses(by, self.corners[to]);
            if first != second {
                joined[first] = (second, is_odd);
            }
            first == second && is_odd
        })
    }
}

fn root(joined: &mut [(usize, bool)], mut corner: usize) -> (usize, bool) {
    let mut is_odd = false;
    while joined[corner].0 != corner {
        let (next, step) = joined[corner];
        joined[corner] = (joined[next].0, step ^ joined[next].1);
        is_odd ^= joined[corner].1;
        corner = joined[corner].0;
    }
    (corner, is_odd)
}

fn meeting(first: &Segment, second: &Segment) -> Option<Vector> {
    let ends = [
        (first.a, second),
        (first.b, second),
        (second.a, first),
        (second.b, first),
    ];
    let touch = ends
        .into_iter()
        .find(|(end, other)| other.distance_to_local_point(*end, true) <= HAIR);
    touch.map(|(end, _)| end).or_else(|| {
        let (line, other) = (first.b - first.a, second.b - second.a);
        let along = (second.a - first.a).perp_dot(other) / line.perp_dot(other);
        (shapes::segments_meet(first, second) && along.is_finite())
            .then(|| first.a + line * along.clamp(0.0, 1.0))
    })
}
