//! A piece of terrain as a level stores it.

use serde::{Deserialize, Serialize};

use super::FLOOR_HEIGHT;
use super::stored::StoredPiece;
use crate::table::{Vector, shapes};

/// An oval is played as a polygon with this many corners.
const OVAL_CORNERS: u8 = 12;

/// What a piece looks like, and the defaults for what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Ruin,
    Wall,
    Tower,
    Rock,
    Wreck,
    Rubble,
    Woods,
    Crater,
}

impl Kind {
    pub const ALL: [Self; 8] = [
        Self::Ruin,
        Self::Wall,
        Self::Tower,
        Self::Rock,
        Self::Wreck,
        Self::Rubble,
        Self::Woods,
        Self::Crater,
    ];

    pub fn name(self) -> String {
        self.title().to_lowercase()
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Ruin => "Ruin",
            Self::Wall => "Wall",
            Self::Tower => "Tower",
            Self::Rock => "Rock",
            Self::Wreck => "Wreck",
            Self::Rubble => "Rubble",
            Self::Woods => "Woods",
            Self::Crater => "Crater",
        }
    }

    /// Whether it blocks movement and sight unless the level says otherwise.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Tower | Self::Rock | Self::Wreck)
    }

    pub fn usual_height(self, floors: u8) -> f32 {
        match self {
            Self::Ruin => f32::from(floors) * FLOOR_HEIGHT,
            Self::Wall | Self::Rock => 3.25,
            Self::Tower => 8.0,
            Self::Wreck => 2.5,
            Self::Woods => 3.0,
            Self::Rubble | Self::Crater => 0.5,
        }
    }
}

/// A footprint about the piece's own centre, before it is turned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// Width (east to west) and depth.
    Rectangle(f32, f32),
    Oval(f32, f32),
    Polygon(Vec<(f32, f32)>),
}

impl Shape {
    /// Its width and depth.
    pub fn size(&self) -> Vector {
        match *self {
            Self::Rectangle(width, depth) | Self::Oval(width, depth) => Vector::new(width, depth),
            Self::Polygon(_) => {
                let (min, max) = shapes::bounds(self.corners());
                max - min
            }
        }
    }

    pub fn corners(&self) -> Vec<Vector> {
        match *self {
            Self::Rectangle(width, depth) => rectangle(-width / 2.0, width / 2.0, depth),
            Self::Oval(width, depth) => (0..OVAL_CORNERS)
                .map(|corner| shapes::toward(-360.0 * f32::from(corner) / f32::from(OVAL_CORNERS)))
                .map(|direction| direction * Vector::new(width, depth) / 2.0)
                .collect(),
            Self::Polygon(ref corners) => corners.iter().map(|&corner| corner.into()).collect(),
        }
    }
}

fn rectangle(left: f32, right: f32, depth: f32) -> Vec<Vector> {
    let top = depth / 2.0;
    [(left, -top), (right, -top), (right, top), (left, top)]
        .map(Vector::from)
        .to_vec()
}

/// A piece that does not block movement is difficult ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredPiece", into = "StoredPiece")]
pub struct Piece {
    pub kind: Kind,
    pub at: (f32, f32),
    /// Degrees clockwise.
    pub turn: f32,
    pub shape: Shape,
    /// The width of an opening in the middle of a rectangle; 0 for none.
    pub gap: f32,
    /// Counting the ground. Only a ruin has more than one.
    pub floors: u8,
    pub height: f32,
    pub blocks_movement: bool,
    pub blocks_sight: bool,
    pub cover: bool,
}

impl Piece {
    /// A piece that does what its kind usually does.
    pub fn new(kind: Kind, at: Vector, shape: Shape) -> Self {
        Self {
            kind,
            at: at.into(),
            turn: 0.0,
            shape,
            gap: 0.0,
            floors: 1,
            height: kind.usual_height(1),
            blocks_movement: kind.is_solid(),
            blocks_sight: kind.is_solid(),
            cover: true,
        }
    }

    pub fn ruin(at: Vector, shape: Shape, floors: u8) -> Self {
        Self {
            floors,
            height: Kind::Ruin.usual_height(floors),
            ..Self::new(Kind::Ruin, at, shape)
        }
    }

    pub fn centre(&self) -> Vector {
        self.at.into()
    }

    /// The footprint on the board, ignoring any gap.
    pub fn outline(&self) -> Vec<Vector> {
        self.placed(self.shape.corners())
    }

    /// The outlines that are played, anticlockwise: two for a piece with a gap, otherwise one.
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

    fn placed(&self, mut corners: Vec<Vector>) -> Vec<Vector> {
        for corner in &mut corners {
            *corner = self.centre() + shapes::turned(*corner, self.turn);
        }
        corners
    }
}
