//! The turning points round the obstacles for one base size, and which of them see each other.

use std::collections::BTreeSet;

use super::Plug;
use crate::horde::terrain::{Spot, Terrain};
use crate::table::Vector;

/// How far outside the padded obstacle a turning point stands.
const MARGIN: f32 = 0.02;
/// The cosine of the sharpest turn at one point: a sharper corner gets several.
const SHARPEST_TURN: f32 = 0.69;
/// Lets a base that hugs a wall inside the margin still count as passing a corner.
const TANGENT_SLACK: f32 = 0.05;
/// Bounds the work on a map of thousands of corners. Each point tries its nearest.
const MOST_LINKS: usize = 160;
/// Of the points in a square this small that face alike, one is enough. Stacked pieces give many.
const CELL: f32 = 0.1;

#[derive(Clone, Debug)]
pub(super) struct Corner {
    pub at: Vector,
    /// The directions of the padded outline before and after it.
    sides: [Vector; 2],
    pub links: Vec<(u32, f32)>,
}

impl Corner {
    fn cell(&self) -> [i16; 4] {
        let (at, way) = (self.at / CELL, (self.sides[0] + self.sides[1]) * 2.0);
        [at.x, at.y, way.x, way.y].map(|part| part.round() as i16)
    }

    /// Whether a line from `from` grazes the obstacle here. No shortest way turns here otherwise.
    pub fn is_grazed(&self, from: Vector) -> bool {
        let line = self.at - from;
        let span = line.length_squared();
        let [before, after] = self.sides.map(|side| line.perp_dot(side));
        span < 1.0 || before * after <= TANGENT_SLACK * span
    }
}

#[derive(Debug)]
pub(super) struct Graph {
    pub radius: f32,
    pub corners: Vec<Corner>,
}

impl Graph {
    pub fn new(terrain: &Terrain, radius: f32) -> Self {
        let mut corners = Vec::new();
        for obstacle in terrain.impassable() {
            pad(&obstacle.outline, radius + MARGIN, &mut corners);
        }
        let mut taken = BTreeSet::new();
        corners.retain(|corner| {
            !taken.contains(&corner.cell())
                && is_free(terrain, corner, radius)
                && taken.insert(corner.cell())
        });
        let pairs = pairs(&corners, 0);
        let mut graph = Self { radius, corners };
        graph.link(terrain, pairs);
        graph
    }

    /// The same with turning points round some plugs, and no link through one.
    pub fn plugged(&self, terrain: &Terrain, plugs: &[Plug]) -> Self {
        let mut corners = self.corners.clone();
        for plug in plugs {
            let ways = [Vector::X, Vector::Y, Vector::NEG_X, Vector::NEG_Y];
            for way in ways {
                round(
                    plug.at,
                    [way, way.perp()],
                    plug.radius + MARGIN,
                    &mut corners,
                );
            }
        }
        let mut added = corners.split_off(self.corners.len());
        added.retain(|corner| is_free(terrain, corner, self.radius));
        corners.extend(added);
        let pairs = pairs(&corners, self.corners.len());
        let mut graph = Self { corners, ..*self };
        graph.link(terrain, pairs);
        let points: Vec<Vector> = graph.corners.iter().map(|corner| corner.at).collect();
        for corner in &mut graph.corners {
            let from = corner.at;
            corner.links.retain(|&(to, _)| {
                plugs
                    .iter()
                    .all(|plug| plug.is_missed(from, points[to as usize]))
            });
        }
        graph
    }

    fn link(&mut self, terrain: &Terrain, pairs: Vec<(usize, usize)>) {
        for (first, second) in pairs {
            let (from, to) = (self.corners[first].at, self.corners[second].at);
            if terrain.obstacle_between(from, to, self.radius).is_none() {
                let length = from.distance(to);
                self.corners[first].links.push((second as u32, length));
                self.corners[second].links.push((first as u32, length));
            }
        }
    }
}

fn is_free(terrain: &Terrain, corner: &Corner, radius: f32) -> bool {
    terrain.can_stand(Spot::ground(corner.at), radius)
}

/// The pairs of corners that a taut string could join, where one is numbered `from` or more.
fn pairs(corners: &[Corner], from: usize) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for (first, corner) in corners.iter().enumerate().skip(from) {
        let taut = |&second: &usize| {
            let other = &corners[second];
            second != first && corner.is_grazed(other.at) && other.is_grazed(corner.at)
        };
        let mut others: Vec<usize> = (0..corners.len()).filter(taut).collect();
        if others.len() > MOST_LINKS {
            let span = |&other: &usize| (corners[other].at.distance(corner.at).to_bits(), other);
            others.select_nth_unstable_by_key(MOST_LINKS, span);
            others.truncate(MOST_LINKS);
        }
        pairs.extend(
            others
                .iter()
                .map(|&other| (first.min(other), first.max(other))),
        );
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// Adds the points that round each outward corner of an anticlockwise outline at `reach`.
fn pad(outline: &[Vector], reach: f32, corners: &mut Vec<Corner>) {
    for (index, &at) in outline.iter().enumerate() {
        let before =
            (at - outline[(index + outline.len() - 1) % outline.len()]).normalize_or_zero();
        let after = (outline[(index + 1) % outline.len()] - at).normalize_or_zero();
        if before.perp_dot(after) > 0.0 {
            round(at, [before, after], reach, corners);
        }
    }
}

fn round(at: Vector, sides: [Vector; 2], reach: f32, corners: &mut Vec<Corner>) {
    let [before, after] = sides;
    let middle = (before + after).normalize_or(before.perp());
    if before.dot(after) < SHARPEST_TURN {
        round(at, [before, middle], reach, corners);
        round(at, [middle, after], reach, corners);
    } else {
        corners.push(Corner {
            at: at - middle.perp() * (reach / middle.dot(before)),
            sides,
            links: Vec::new(),
        });
    }
}
