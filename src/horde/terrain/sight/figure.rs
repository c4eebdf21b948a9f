//! A model as sight knows it: an eye, and an upright cylinder.
//!
//! Movement ignores headroom and lets a base lie across a wall. Sight does not: a model stoops
//! under the floor above it, and keeps to the side of a wall that its centre is on.

use crate::horde::ids::ModelId;
use crate::horde::terrain::{Spot, Terrain};
use crate::table::Vector;

/// How far up its body a model's eye is.
const EYE_LEVEL: f32 = 0.9;
/// What a body keeps between itself and a ceiling or a wall.
const CLEARANCE: f32 = 0.02;
/// A wall lower than this, and than half of a body, does not hold that body back.
const PARAPET: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub at: Vector,
    /// Above the table.
    pub height: f32,
}

impl Eye {
    /// The eye of a model of this height.
    pub fn of(terrain: &Terrain, spot: Spot, model_height: f32) -> Self {
        let bottom = terrain.elevation(spot);
        Self {
            at: spot.at,
            height: bottom + EYE_LEVEL * stooped(terrain, spot.at, bottom, model_height),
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
    pub fn new(terrain: &Terrain, spot: Spot, radius: f32, height: f32) -> Self {
        let (at, bottom) = (spot.at, terrain.elevation(spot));
        let waist = bottom + (height / 2.0).min(PARAPET);
        let walls = terrain.panels_near(at - radius, at + radius);
        let gaps = walls
            .filter(|panel| panel.bottom() < waist && waist < panel.top)
            .map(|panel| panel.distance_to(at))
            .map(|gap| (gap - CLEARANCE).max(gap / 2.0));
        Self {
            at,
            radius: gaps.fold(radius, f32::min),
            bottom,
            height: stooped(terrain, at, bottom, height),
        }
    }

    pub fn top(self) -> f32 {
        self.bottom + self.height
    }
}

fn stooped(terrain: &Terrain, at: Vector, bottom: f32, height: f32) -> f32 {
    let ceilings = terrain.decks_near(at, at).filter(|deck| deck.blocks_sight);
    ceilings.fold(height, |height, deck| {
        let headroom = deck.height - bottom - CLEARANCE;
        let is_over = headroom > 0.0 && headroom < height && deck.contains(at);
        if is_over { headroom } else { height }
    })
}

/// A monster or a walker, which hides what is behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Giant {
    pub id: ModelId,
    pub body: Body,
}
