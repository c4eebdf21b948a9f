//! The board and what stands on it.
//!
//! A model is in a piece of terrain when its base's centre is. Impassable terrain keeps the whole
//! base out, on every floor.

mod building;
mod deck;
mod enclosure;
mod feature;
mod floors;
mod going;
mod heights;
mod index;
mod kind;
pub mod limits;
mod panel;
pub mod paths;
mod piece;
mod place;
pub mod queries;
#[cfg(test)]
pub mod random;
mod raster;
mod shape;
pub mod sight;
mod stored;
mod structure;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};

pub use crate::table::Edge;
pub use building::{Opening, OpeningKind, SILL, Slab, Wall};
pub use deck::Deck;
pub use enclosure::Fence;
pub use feature::{Feature, HARD_SAVE};
pub use floors::SEAM;
pub use going::LADDER_REACH;
pub use index::Index;
pub use kind::Kind;
pub use panel::Panel;
pub use piece::Piece;
pub use place::Spot;
pub use shape::Shape;
pub use stored::bare;
pub use structure::Structure;

use crate::table::{Problem, Vector};

/// Lengths this close are equal, in every check of the horde's rules.
pub const TOLERANCE: f32 = 0.002;
/// The height of one floor, which is also what it costs to climb.
pub const FLOOR_HEIGHT: f32 = 3.0;
/// Counting the ground.
pub const MOST_FLOORS: u8 = 3;
/// A wreck lies this high.
const WRECK_HEIGHT: f32 = 1.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Layout", into = "Layout")]
pub struct Terrain {
    layout: Layout,
    features: Vec<Feature>,
    panels: Vec<Panel>,
    decks: Vec<Deck>,
    /// Each with the index of its piece.
    ladders: Vec<(usize, Vector)>,
    indexes: Indexes,
    /// Only its copies share it, so answers about it can be kept under it.
    number: u32,
}

#[derive(Clone, Debug)]
struct Indexes {
    impassable: Index,
    ground: Index,
    raised: Index,
    obscuring: Index,
    panels: Index,
    decks: Index,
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
        static MADE: AtomicU32 = AtomicU32::new(0);
        let raised = pieces.iter().filter(|piece| piece.kind.is_raised());
        let steps: Vec<Feature> = raised
            .flat_map(|hill| hill.structure(0, 0.0).features)
            .collect();
        let (mut features, mut panels, mut decks, mut ladders) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (index, piece) in pieces.iter().enumerate() {
            let under = steps
                .iter()
                .filter(|step| step.is_raised() && !piece.kind.is_raised());
            let structure = piece.structure(index, heights::highest(under, piece.centre()));
            features.extend(structure.features);
            panels.extend(structure.panels);
            decks.extend(structure.decks);
            ladders.extend(structure.ladders.into_iter().map(|at| (index, at)));
        }
        let index = |boxes: &mut dyn Iterator<Item = (usize, (Vector, Vector))>| {
            let boxes = boxes.map(|(number, (min, max))| (number, min, max));
            Index::new(-size / 2.0, size / 2.0, boxes)
        };
        let those = |wanted: fn(&Feature) -> bool| {
            let held = features.iter().enumerate().filter(|(_, f)| wanted(f));
            index(&mut held.map(|(number, feature)| (number, (feature.min, feature.max))))
        };
        Self {
            indexes: Indexes {
                impassable: those(|feature| feature.blocks_movement),
                ground: those(Feature::is_ground),
                raised: those(Feature::is_raised),
                obscuring: those(Feature::obscures),
                panels: index(&mut panels.iter().map(Panel::bounds).enumerate()),
                decks: index(&mut decks.iter().map(|deck| (deck.min, deck.max)).enumerate()),
            },
            layout: Layout { size, pieces },
            number: MADE.fetch_add(1, Ordering::Relaxed),
            features,
            panels,
            decks,
            ladders,
        }
    }

    /// Leaves a destroyed vehicle on the ground, as area terrain that hides what is beyond it.
    pub fn add_wreck(&mut self, at: Vector, shape: Shape, turn: f32) {
        self.add(Piece {
            height: WRECK_HEIGHT,
            blocks_movement: false,
            turn,
            ..Piece::new(Kind::Wreck, at, shape)
        });
    }

    /// Adds a piece that bars no way, so that the routes found without it still hold.
    pub fn add(&mut self, piece: Piece) {
        let mut pieces = std::mem::take(&mut self.layout.pieces);
        pieces.push(piece);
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

    pub fn panels(&self) -> &[Panel] {
        &self.panels
    }

    pub fn decks(&self) -> &[Deck] {
        &self.decks
    }

    /// Whether it has walls, solid floors, hills or barricades, so that what a model sees and what
    /// shelters it turn on just where it stands.
    pub fn is_built_up(&self) -> bool {
        self.features
            .iter()
            .any(|feature| feature.is_built || feature.kind.only_screens())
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
        self.near(&self.indexes.impassable, min, max)
    }

    /// The walls that may meet this box.
    pub fn panels_near(&self, min: Vector, max: Vector) -> impl Iterator<Item = &Panel> {
        let numbers = self.indexes.panels.near(min, max);
        numbers.map(|number| &self.panels[number])
    }

    /// The upper floors and roofs whose bounding boxes meet this box.
    pub fn decks_near(&self, min: Vector, max: Vector) -> impl Iterator<Item = &Deck> {
        let numbers = self.indexes.decks.near(min, max);
        numbers
            .map(|number| &self.decks[number])
            .filter(move |deck| deck.box_meets(min, max))
    }

    /// What may hide or screen something, among the features whose bounding boxes meet this box.
    pub fn obscuring_near(&self, min: Vector, max: Vector) -> impl Iterator<Item = &Feature> {
        self.near(&self.indexes.obscuring, min, max)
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
