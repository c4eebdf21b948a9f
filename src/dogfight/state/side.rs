//! The two sides.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Rebel,
    Imperial,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Rebel, Self::Imperial];

    pub fn other(self) -> Self {
        match self {
            Self::Rebel => Self::Imperial,
            Self::Imperial => Self::Rebel,
        }
    }

    /// As files and the command line spell it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Rebel => "rebel",
            Self::Imperial => "imperial",
        }
    }

    /// The sign of y at the side's own edge: the Rebels start in the south.
    pub fn edge_sign(self) -> f32 {
        match self {
            Self::Rebel => -1.0,
            Self::Imperial => 1.0,
        }
    }

    /// The heading from the side's own edge to the far one.
    pub fn forward(self) -> f32 {
        match self {
            Self::Rebel => 0.0,
            Self::Imperial => 180.0,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Rebel => "Rebel",
            Self::Imperial => "Imperial",
        })
    }
}

/// One value for each side, indexed by `Side`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BySide<T> {
    pub rebel: T,
    pub imperial: T,
}

impl<T> BySide<T> {
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self {
            rebel: value(Side::Rebel),
            imperial: value(Side::Imperial),
        }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Rebel => &self.rebel,
            Side::Imperial => &self.imperial,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Rebel => &mut self.rebel,
            Side::Imperial => &mut self.imperial,
        }
    }
}
