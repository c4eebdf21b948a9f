//! An upper floor or a roof as it is played: a level plane with holes.

use parry2d::shape::Segment;

use super::Piece;
use super::raster::Raster;
use crate::table::{Known, Vector, shapes};

#[derive(Clone, Debug, PartialEq)]
pub struct Deck {
    /// The index of the piece that it is part of.
    pub piece: usize,
    /// For a roof, one more than the floor that it covers.
    pub floor: u8,
    /// Above the table.
    pub height: f32,
    pub outline: Vec<Vector>,
    pub holes: Vec<Vec<Vector>>,
    /// The corners of its bounding box.
    pub min: Vector,
    pub max: Vector,
    pub is_roof: bool,
    /// The floors of a ruin that is broken through do not.
    pub blocks_sight: bool,
    pub cover: bool,
    raster: Known<Box<Raster>>,
}

impl Deck {
    pub(super) fn new(
        index: usize,
        piece: &Piece,
        floor: u8,
        height: f32,
        outline: Vec<Vector>,
        holes: Vec<Vec<Vector>>,
    ) -> Self {
        let (min, max) = shapes::bounds(outline.iter().copied());
        Self {
            piece: index,
            floor,
            height,
            outline,
            holes,
            min,
            max,
            is_roof: floor >= piece.levels().end,
            blocks_sight: piece.is_built(),
            cover: piece.cover,
            raster: Known::default(),
        }
    }

    #[inline]
    pub fn contains(&self, point: Vector) -> bool {
        self.box_meets(point, point)
            && self
                .raster()
                .contains(point)
                .unwrap_or_else(|| self.is_in_outline(point))
    }

    /// Whether a box is surely all in it, clear of its edges and holes.
    pub fn surrounds(&self, min: Vector, max: Vector) -> bool {
        self.raster().surrounds(min, max)
    }

    pub(super) fn is_in_outline(&self, point: Vector) -> bool {
        shapes::contains(&self.outline, point)
            && !self.holes.iter().any(|hole| shapes::contains(hole, point))
    }

    fn raster(&self) -> &Raster {
        self.raster.get(|| {
            Raster::new(self.min, self.max, self.edges(), |at| {
                self.is_in_outline(at)
            })
            .into()
        })
    }

    /// Its outline, and then each hole's.
    pub fn rims(&self) -> impl Iterator<Item = &Vec<Vector>> {
        std::iter::once(&self.outline).chain(&self.holes)
    }

    pub fn edges(&self) -> impl Iterator<Item = Segment> + '_ {
        self.rims().flat_map(|rim| shapes::edges(rim))
    }

    pub fn box_meets(&self, min: Vector, max: Vector) -> bool {
        shapes::boxes_meet((self.min, self.max), (min, max))
    }
}
