//! The walls and floors of a piece, as a level stores them. Points are about the piece's centre,
//! before it is turned.

use serde::{Deserialize, Serialize};

use super::FLOOR_HEIGHT;
use crate::table::Vector;

/// A window starts at half a Marine's height, and under a Termagant's eye.
pub const SILL: f32 = 0.7;
const WINDOW_TOP: f32 = 2.2;
const DOOR_TOP: f32 = 2.4;

/// A straight wall of a ruin or a walkway. It blocks sight, and is difficult to pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wall {
    pub from: (f32, f32),
    pub to: (f32, f32),
    /// The floor that it stands on.
    #[serde(default, skip_serializing_if = "is_ground")]
    pub floor: u8,
    #[serde(default = "one_floor", skip_serializing_if = "is_one_floor")]
    pub height: f32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub openings: Vec<Opening>,
}

fn is_ground(floor: &u8) -> bool {
    *floor == 0
}

fn one_floor() -> f32 {
    FLOOR_HEIGHT
}

fn is_one_floor(height: &f32) -> bool {
    *height == FLOOR_HEIGHT
}

impl Wall {
    /// A whole wall, one floor high.
    pub fn new(from: Vector, to: Vector, floor: u8) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            floor,
            height: FLOOR_HEIGHT,
            openings: Vec::new(),
        }
    }

    pub fn length(&self) -> f32 {
        Vector::from(self.from).distance(self.to.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OpeningKind {
    Window,
    Door,
    /// The wall is gone from top to bottom.
    Breach,
}

impl OpeningKind {
    /// From how far above its wall's foot it is open, and up to how far.
    pub fn heights(self) -> (f32, f32) {
        match self {
            Self::Window => (SILL, WINDOW_TOP),
            Self::Door => (f32::NEG_INFINITY, DOOR_TOP),
            Self::Breach => (f32::NEG_INFINITY, f32::INFINITY),
        }
    }

    pub fn can_be_walked_through(self) -> bool {
        self != Self::Window
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    pub kind: OpeningKind,
    /// From the wall's start to the opening's middle.
    pub at: f32,
    pub width: f32,
}

impl Opening {
    /// How far along its wall it starts and ends.
    pub fn span(self) -> (f32, f32) {
        (self.at - self.width / 2.0, self.at + self.width / 2.0)
    }
}

/// What is left of an upper floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slab {
    /// 1 is the first above the ground.
    pub floor: u8,
    /// Empty for the whole of the piece's shape.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outline: Vec<(f32, f32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<Vec<(f32, f32)>>,
}
