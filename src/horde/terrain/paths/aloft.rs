//! The shortest ways along an upper floor: round its holes, and over the walkways that join it.

use std::sync::OnceLock;

use parry2d::shape::Segment;
use smallvec::SmallVec;

use crate::horde::terrain::floors::SEAM;
use crate::horde::terrain::{Deck, Spot, Terrain};
use crate::table::{Vector, shapes};

/// How far from a corner the floor is felt for, and how wide of it a way would rather pass.
const FEEL: f32 = 2.0 * SEAM;
const BERTH: f32 = 0.6;
/// Bounds the work on a board of very many floors. A way that needs a later bend goes by the ground.
const MOST_BENDS: usize = 200;
const MOST_EDGES: usize = 2000;

#[derive(Clone, Debug)]
pub(super) struct WayAloft {
    pub floor: u8,
    pub bends: SmallVec<[Vector; 4]>,
    pub length: f32,
}

/// The points of one floor at which a way may turn.
#[derive(Debug)]
pub(super) struct Bends {
    points: Vec<Vector>,
    /// From each point to each other: the length, and the next point on the way.
    legs: Vec<Vec<(f32, usize)>>,
}

pub(super) fn way(
    terrain: &Terrain,
    bends: &OnceLock<Bends>,
    floor: u8,
    from: Vector,
    to: Vector,
) -> Option<WayAloft> {
    if terrain.stays_on_floor(from, to, floor) {
        return Some(WayAloft {
            floor,
            bends: SmallVec::new(),
            length: from.distance(to),
        });
    }
    if ![from, to]
        .iter()
        .all(|&at| terrain.has_floor(Spot::new(at, floor)))
    {
        return None;
    }
    let Bends { points, legs } = bends.get_or_init(|| Bends::new(terrain, floor));
    let in_sight = |end: Vector| -> SmallVec<[(usize, f32); 16]> {
        let seen = (0..)
            .zip(points)
            .filter(|(_, at)| terrain.stays_on_floor(end, **at, floor));
        seen.map(|(point, at)| (point, at.distance(end))).collect()
    };
    let (firsts, lasts) = (in_sight(from), in_sight(to));
    let ways = firsts.iter().flat_map(|&(first, start)| {
        lasts
            .iter()
            .map(move |&(last, end)| (start + legs[first][last].0 + end, first, last))
    });
    let (length, first, last) = ways
        .filter(|way| way.0.is_finite())
        .min_by(|one, other| one.0.total_cmp(&other.0))?;
    let passed = std::iter::successors(Some(first), |&point| {
        (point != last).then(|| legs[point][last].1)
    });
    Some(WayAloft {
        floor,
        bends: passed.map(|point| points[point]).collect(),
        length,
    })
}

impl Bends {
    fn new(terrain: &Terrain, floor: u8) -> Self {
        let decks = terrain.floor_near(floor, Vector::MIN, Vector::MAX);
        let edges: Vec<Segment> = decks.flat_map(Deck::edges).take(MOST_EDGES).collect();
        let pairs = edges
            .iter()
            .enumerate()
            .flat_map(|(index, edge)| edges[..index].iter().map(move |other| (edge, other)));
        let points: Vec<Vector> = pairs
            .filter_map(|(edge, other)| bend(terrain, floor, edge, other))
            .take(MOST_BENDS)
            .collect();
        let leg = |from: Vector, (next, &to): (usize, &Vector)| match terrain
            .stays_on_floor(from, to, floor)
        {
            true => (from.distance(to), next),
            false => (f32::INFINITY, next),
        };
        let row = |&from: &Vector| points.iter().enumerate().map(|to| leg(from, to)).collect();
        let mut legs: Vec<Vec<(f32, usize)>> = points.iter().map(row).collect();
        // Floyd and Warshall's method.
        for by in 0..points.len() {
            let onward = legs[by].clone();
            for row in &mut legs {
                let (before, next) = row[by];
                for (leg, after) in row.iter_mut().zip(&onward) {
                    if before + after.0 < leg.0 {
                        *leg = (before + after.0, next);
                    }
                }
            }
        }
        Self { points, legs }
    }
}

/// Where two edges meet with floor in three of the four angles between them, the point that passes
/// that corner.
fn bend(terrain: &Terrain, floor: u8, edge: &Segment, other: &Segment) -> Option<Vector> {
    let [one, two] = [edge, other].map(|edge| (edge.b - edge.a).normalize_or_zero());
    let longer =
        |edge: &Segment, way: Vector| Segment::new(edge.a - way * SEAM, edge.b + way * SEAM);
    let line = longer(edge, one);
    let share = shapes::crossing(line.a, line.b - line.a, longer(other, two))
        .filter(|&share| share <= 1.0)?;
    let corner = line.a.lerp(line.b, share);
    let holds = |at: Vector| terrain.has_floor(Spot::new(at, floor));
    let ways = [one + two, one - two, two - one, -one - two].map(Vector::normalize_or_zero);
    let mut drops = ways.into_iter().filter(|&way| !holds(corner + way * FEEL));
    let drop = drops.next().filter(|_| drops.next().is_none())?;
    [BERTH, FEEL]
        .map(|berth| corner - drop * berth)
        .into_iter()
        .find(|&at| holds(at))
}
