//! Line of sight. Bodies are upright cylinders and terrain is a footprint with a height: rays are
//! cast as seen from above, then heights are compared along them.
//!
//! A piece that can be entered never hides or screens anything from an eye inside it, nor a body
//! inside it.

#[cfg(any(test, feature = "bench"))]
pub mod plain;
mod silhouette;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::{Feature, Spot, Terrain};
use crate::table::{Vector, shapes};
use silhouette::{COLUMN_POINTS, Column, POINTS};

/// How far up its body a model's eye is.
const EYE_LEVEL: f32 = 0.9;
/// How much of a body must be hidden for it to have cover.
pub const COVER_FRACTION: f32 = 0.25;
/// Every point of a silhouette, as bits.
const WHOLE: u32 = (1 << POINTS) - 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub at: Vector,
    /// Above the table.
    pub height: f32,
}

impl Eye {
    /// The eye of a model of this height.
    pub fn of(spot: Spot, model_height: f32) -> Self {
        Self {
            at: spot.at,
            height: spot.elevation() + EYE_LEVEL * model_height,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub at: Vector,
    pub radius: f32,
    /// Above the table.
    pub bottom: f32,
    pub height: f32,
}

impl Body {
    pub fn new(spot: Spot, radius: f32, height: f32) -> Self {
        Self {
            at: spot.at,
            radius,
            bottom: spot.elevation(),
            height,
        }
    }

    fn top(self) -> f32 {
        self.bottom + self.height
    }
}

/// What one eye sees of one body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// The silhouette's points that cannot be seen.
    hidden: u32,
    /// Those behind something that gives cover, whether or not it can be seen through.
    screened: u32,
    /// The best save that any of those things gives.
    save: Option<u8>,
}

impl View {
    pub fn is_visible(self) -> bool {
        self.hidden != WHOLE
    }

    /// From 0, in full view, to 1, unseen.
    pub fn hidden_fraction(self) -> f32 {
        fraction(self.hidden)
    }

    /// The save for being a quarter behind a wall, a ruin or the like. For the ground that the
    /// body stands on, see [`Terrain::cover_at`].
    pub fn cover_save(self) -> Option<u8> {
        self.save
            .filter(|_| fraction(self.screened) >= COVER_FRACTION)
    }

    fn add(&mut self, feature: &Feature, points: u32) {
        if feature.blocks_sight {
            self.hidden |= points;
        }
        if let Some(save) = feature.cover_save().filter(|_| points != 0) {
            self.screened |= points;
            self.save = Some(self.save.map_or(save, |best| best.min(save)));
        }
    }
}

fn fraction(points: u32) -> f32 {
    points.count_ones() as f32 / POINTS as f32
}

/// What stops a line of sight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blocker {
    /// An index into [`Terrain::pieces`].
    pub piece: usize,
    /// Where the line to the body's middle ends.
    pub at: Vector,
}

pub fn view(terrain: &Terrain, eye: Eye, body: Body) -> View {
    look(between(terrain, eye, body), eye, body)
}

/// The same as `view(..).is_visible()`, without the work of finding cover.
pub fn sees(terrain: &Terrain, eye: Eye, body: Body) -> bool {
    let blockers = between(terrain, eye, body).filter(|feature| feature.blocks_sight);
    look(blockers, eye, body).is_visible()
}

/// The first thing in the way of a body that cannot be seen at all.
pub fn blocker(terrain: &Terrain, eye: Eye, body: Body) -> Option<Blocker> {
    if sees(terrain, eye, body) {
        return None;
    }
    let columns = silhouette::columns(eye, body)?;
    let middle = &columns[columns.len() / 2];
    between(terrain, eye, body)
        .filter(|feature| feature.blocks_sight && covered_points(feature, eye, middle) != 0)
        .flat_map(|feature| crossings(feature, eye, middle.ray).map(|reach| (reach, feature.piece)))
        .min_by(|first, second| first.0.total_cmp(&second.0))
        .map(|(reach, piece)| Blocker {
            piece,
            at: eye.at + middle.ray * reach,
        })
}

/// The features that may come between an eye and a body.
fn between(terrain: &Terrain, eye: Eye, body: Body) -> impl Iterator<Item = &Feature> {
    super::queries::count();
    let min = eye.at.min(body.at - body.radius);
    let max = eye.at.max(body.at + body.radius);
    terrain.obscuring_near(min, max).filter(move |feature| {
        feature.height > eye.height.min(body.bottom)
            && !feature.is_beside(eye.at, body.at, body.radius)
            && !is_entered(feature, eye, body)
    })
}

fn is_entered(feature: &Feature, eye: Eye, body: Body) -> bool {
    feature.is_difficult() && (feature.contains(eye.at) || feature.contains(body.at))
}

fn look<'a>(mut features: impl Iterator<Item = &'a Feature>, eye: Eye, body: Body) -> View {
    let mut view = View::default();
    let Some(first) = features.next() else {
        return view;
    };
    let Some(columns) = silhouette::columns(eye, body) else {
        return view;
    };
    for feature in std::iter::once(first).chain(features) {
        let points = columns.iter().rev().fold(0, |points, column| {
            points << COLUMN_POINTS | covered_points(feature, eye, column)
        });
        view.add(feature, points);
    }
    view
}

/// The points of a column that a feature stands in front of. A ray is lowest over a footprint
/// where it crosses the outline, so only the crossings are tried.
fn covered_points(feature: &Feature, eye: Eye, column: &Column) -> u32 {
    let top = feature.height - eye.height;
    let mut points = 0;
    for crossing in crossings(feature, eye, column.ray) {
        for (point, (&reach, &rise)) in column.reach.iter().zip(&column.rise).enumerate() {
            points |= u32::from((crossing < reach) & (rise * crossing < top * reach)) << point;
        }
    }
    points
}

/// How many `ray`s from the eye each crossing of a feature's outline is.
fn crossings(feature: &Feature, eye: Eye, ray: Vector) -> impl Iterator<Item = f32> {
    shapes::edges(&feature.outline).filter_map(move |edge| {
        let (from, to) = (edge.a - eye.at, edge.b - eye.at);
        let (before, after) = (ray.perp_dot(from), ray.perp_dot(to));
        ((before > 0.0) != (after > 0.0))
            .then(|| from.perp_dot(to) / (after - before))
            .filter(|&reach| reach > 0.0)
    })
}
