//! The board and what stands on it.
//!
//! A model is in a piece of terrain when its base's centre is. Impassable terrain keeps the whole
//! base out, on every floor.

mod enclosure;
mod feature;
mod index;
pub mod limits;
pub mod paths;
mod piece;
mod place;
pub mod queries;
pub mod sight;
mod stored;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use enclosure::Fence;
pub use feature::Feature;
pub use index::Index;
pub use piece::{Kind, Piece, Shape};
pub use place::{Edge, Spot};
pub use stored::bare;

use crate::table::{Problem, Vector};

/// Lengths this close are equal, in every check of the horde's rules.
pub const TOLERANCE: f32 = 0.002;
/// The height of one floor, which is also what it costs to climb.
pub const FLOOR_HEIGHT: f32 = 3.0;
/// Counting the ground.
pub const MOST_FLOORS: u8 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Layout", into = "Layout")]
pub struct Terrain {
    layout: Layout,
    features: Vec<Feature>,
    impassable: Index,
    difficult: Index,
    obscuring: Index,
}

/// All that a save needs to build the terrain again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Layout {
    size: Vector,
    pieces: Vec<Piece>,
}

impl Terrain {
    /// The size and the pieces must have passed [`limits::problems`].
    pub fn new(size: Vector, pieces: Vec<Piece>) -> Self {
        let parts = pieces.iter().enumerate().flat_map(|(index, piece)| {
            let outlines = piece.parts().into_iter();
            outlines.map(move |outline| Feature::new(index, piece, outline))
        });
        let features: Vec<Feature> = parts.collect();
        let index = |wanted: fn(&Feature) -> bool| {
            let held = features.iter().enumerate().filter(|(_, f)| wanted(f));
            let boxes = held.map(|(number, feature)| (number, feature.min, feature.max));
            Index::new(-size / 2.0, size / 2.0, boxes)
        };
        Self {
            impassable: index(|feature| feature.blocks_movement),
            difficult: index(Feature::is_difficult),
            obscuring: index(Feature::obscures),
            layout: Layout { size, pieces },
            features,
        }
    }

    /// Leaves a destroyed walker as area terrain. What is impassable or hidden does not change.
    pub fn add_wreck(&mut self, at: Vector, base: f32) {
        let mut pieces = std::mem::take(&mut self.layout.pieces);
        pieces.push(Piece {
            height: Kind::Rubble.usual_height(1),
            blocks_movement: false,
            blocks_sight: false,
            ..Piece::new(Kind::Wreck, at, Shape::Oval(base, base))
        });
        *self = Self::new(self.size(), pieces);
    }

    /// The board's width and depth.
    pub fn size(&self) -> Vector {
        self.layout.size
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.layout.pieces
    }

    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    pub fn impassable(&self) -> impl Iterator<Item = &Feature> {
        self.features
            .iter()
            .filter(|feature| feature.blocks_movement)
    }

    pub fn ruins(&self) -> impl Iterator<Item = &Feature> {
        self.features.iter().filter(|feature| feature.is_ruin())
    }

    /// The impassable features whose bounding boxes meet this box.
    pub fn impassable_near(&self, min: Vector, max: Vector) -> impl Iterator<Item = &Feature> {
        self.near(&self.impassable, min, max)
    }

    /// The ruins, area terrain and other difficult ground whose bounding boxes meet this box.
    pub fn difficult_near(&self, min: Vector, max: Vector) -> impl Iterator<Item = &Feature> {
        self.near(&self.difficult, min, max)
    }

    /// What may hide or screen something, among the features whose bounding boxes meet this box.
    pub fn obscuring_near(&self, min: Vector, max: Vector) -> impl Iterator<Item = &Feature> {
        self.near(&self.obscuring, min, max)
    }

    fn near<'a>(
        &'a self,
        index: &'a Index,
        min: Vector,
        max: Vector,
    ) -> impl Iterator<Item = &'a Feature> {
        let candidates = index.near(min, max).map(|number| &self.features[number]);
        candidates.filter(move |feature| feature.box_meets(min, max))
    }

    /// Whether a base is wholly on the board.
    pub fn on_board(&self, at: Vector, radius: f32) -> bool {
        (at.abs() + radius)
            .cmple(self.size() / 2.0 + TOLERANCE)
            .all()
    }

    /// The impassable feature that a base here would overlap. Touching is allowed.
    pub fn obstacle_at(&self, at: Vector, radius: f32) -> Option<&Feature> {
        self.impassable_near(at - radius, at + radius)
            .find(|feature| feature.is_within(at, clearance(radius)))
    }

    /// An impassable feature that a base would hit, sliding straight from `from` to `to`.
    pub fn obstacle_between(&self, from: Vector, to: Vector, radius: f32) -> Option<&Feature> {
        self.impassable_near(from.min(to) - radius, from.max(to) + radius)
            .find(|feature| feature.is_swept(from, to, clearance(radius)))
    }

    /// Whether a base is on the board, on a floor that exists, and clear of impassable terrain.
    pub fn can_stand(&self, spot: Spot, radius: f32) -> bool {
        self.on_board(spot.at, radius)
            && self.has_floor(spot)
            && self.obstacle_at(spot.at, radius).is_none()
    }

    pub fn has_floor(&self, spot: Spot) -> bool {
        spot.floor == 0 || spot.floor <= self.top_floor(spot.at)
    }

    /// The highest floor over a point: 0 outside ruins.
    pub fn top_floor(&self, at: Vector) -> u8 {
        let floors = self.difficult_at(at).map(|feature| feature.floors);
        floors.max().map_or(0, |floors| floors.saturating_sub(1))
    }

    /// The ruins, area terrain and other difficult ground that a point is in.
    pub fn difficult_at(&self, at: Vector) -> impl Iterator<Item = &Feature> {
        self.difficult_near(at, at)
            .filter(move |feature| feature.contains(at))
    }

    pub fn in_ruin(&self, at: Vector) -> bool {
        self.difficult_at(at).any(Feature::is_ruin)
    }

    pub fn in_area(&self, at: Vector) -> bool {
        self.difficult_at(at).any(Feature::is_area)
    }

    /// The best cover save for standing here, whoever is shooting.
    pub fn cover_at(&self, at: Vector) -> Option<u8> {
        self.difficult_at(at).filter_map(Feature::cover_save).min()
    }

    /// Whether a straight move starts in or enters difficult ground.
    pub fn crosses_difficult(&self, from: Vector, to: Vector) -> bool {
        self.difficult_near(from.min(to), from.max(to))
            .any(|feature| feature.is_crossed(from, to))
    }
}

/// How near to an obstacle a base's centre may come. Even a point may not be inside one.
fn clearance(radius: f32) -> f32 {
    (radius - TOLERANCE).max(f32::EPSILON)
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        self.layout == other.layout
    }
}

impl From<Terrain> for Layout {
    fn from(terrain: Terrain) -> Self {
        terrain.layout
    }
}

impl TryFrom<Layout> for Terrain {
    type Error = Problem;

    fn try_from(Layout { size, pieces }: Layout) -> Result<Self, Problem> {
        match limits::problems(size, &pieces).into_iter().next() {
            Some(problem) => Err(problem),
            None => Ok(Self::new(size, pieces)),
        }
    }
}
