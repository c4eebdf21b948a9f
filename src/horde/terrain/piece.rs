//! A piece of terrain as a level stores it.

use serde::{Deserialize, Serialize};

use super::shape::rectangle;
use super::stored::StoredPiece;
use super::{FLOOR_HEIGHT, Kind, Opening, Shape, Slab, Wall};
use crate::table::{Vector, shapes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredPiece", into = "StoredPiece")]
pub struct Piece {
    pub kind: Kind,
    /// Empty to go by its kind.
    pub name: String,
    /// Pieces with the same group are selected and moved together. Empty for none.
    pub group: String,
    /// Neither the editor nor a search moves it.
    pub locked: bool,
    pub at: (f32, f32),
    /// Degrees clockwise.
    pub turn: f32,
    pub shape: Shape,
    /// The width of an opening in the middle of a rectangle; 0 for none.
    pub gap: f32,
    /// Those of an impassable rectangle, measured from its west end.
    pub openings: Vec<Opening>,
    /// Counting the ground. Only a ruin has more than one.
    pub floors: u8,
    /// Above the ground at its centre. For a hill or a plateau, above the table.
    pub height: f32,
    pub blocks_movement: bool,
    pub blocks_sight: bool,
    pub cover: bool,
    /// Whether its ground and floors slow a move. Its walls, and climbing it, always do.
    pub difficult: bool,
    pub dangerous: bool,
    pub walls: Vec<Wall>,
    /// An upper floor with no slab listed is whole.
    pub slabs: Vec<Slab>,
    /// It covers the top floor, and nobody stands on it.
    pub roof: bool,
    pub ladders: Vec<(f32, f32)>,
}

impl Piece {
    /// A piece that does what its kind usually does.
    pub fn new(kind: Kind, at: Vector, shape: Shape) -> Self {
        Self {
            kind,
            name: String::new(),
            group: String::new(),
            locked: false,
            at: at.into(),
            turn: 0.0,
            shape,
            gap: 0.0,
            openings: Vec::new(),
            floors: 1,
            height: kind.usual_height(1),
            blocks_movement: kind.is_solid(),
            blocks_sight: kind.usually_blocks_sight(),
            cover: kind.usually_covers(),
            difficult: kind.is_usually_difficult(),
            dangerous: kind.is_usually_dangerous(),
            walls: Vec::new(),
            slabs: Vec::new(),
            roof: false,
            ladders: Vec::new(),
        }
    }

    /// A ruin that is broken through: it has floors to stand on, and hides nothing.
    pub fn ruin(at: Vector, shape: Shape, floors: u8) -> Self {
        Self {
            floors,
            height: Kind::Ruin.usual_height(floors),
            ..Self::new(Kind::Ruin, at, shape)
        }
    }

    /// The barricade that a mission offers.
    pub fn barricade(at: Vector, turn: f32) -> Self {
        Self {
            turn,
            ..Self::new(Kind::Barricade, at, Shape::Rectangle(9.0, 0.6))
        }
    }

    /// Its own name, or else its kind's.
    pub fn title(&self) -> &str {
        match self.name.trim() {
            "" => self.kind.title(),
            name => name,
        }
    }

    pub fn centre(&self) -> Vector {
        self.at.into()
    }

    /// Whether its walls and floors decide sight and cover, rather than its footprint.
    pub fn is_built(&self) -> bool {
        self.kind == Kind::Walkway || self.roof || !self.walls.is_empty() || !self.slabs.is_empty()
    }

    /// The floors that it has to stand on.
    pub fn levels(&self) -> std::ops::Range<u8> {
        let walkway = (self.height / FLOOR_HEIGHT).round() as u8;
        match self.kind {
            Kind::Walkway => walkway..walkway.saturating_add(1),
            _ => 0..self.floors,
        }
    }

    /// The footprint on the board, ignoring any gap.
    pub fn outline(&self) -> Vec<Vector> {
        self.placed(self.shape.corners())
    }

    /// The outlines that it stands on, anticlockwise: two for a piece with a gap, otherwise one.
    pub fn parts(&self) -> Vec<Vec<Vector>> {
        if let Shape::Rectangle(width, depth) = self.shape
            && self.gap > 0.0
        {
            let (inner, outer) = (self.gap / 2.0, width / 2.0);
            return [(-outer, -inner), (inner, outer)]
                .map(|(left, right)| self.placed(rectangle(left, right, depth)))
                .to_vec();
        }
        let mut outline = self.outline();
        if shapes::signed_area(&outline) < 0.0 {
            outline.reverse();
        }
        vec![outline]
    }

    /// Where one of its own points is on the board.
    pub fn place(&self, point: impl Into<Vector>) -> Vector {
        self.centre() + shapes::turned(point.into(), self.turn)
    }

    pub(super) fn placed(&self, corners: Vec<Vector>) -> Vec<Vector> {
        corners.into_iter().map(|at| self.place(at)).collect()
    }
}
