//! The two seats. What a side is called, and its colour, come from the squad that sits there.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::dogfight::cards::Faction;

/// A seat, by its edge of the table. Files and flags call them `rebel` and `imperial`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    #[serde(rename = "rebel")]
    South,
    #[serde(rename = "imperial")]
    North,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::South, Self::North];

    pub fn other(self) -> Self {
        [Self::North, Self::South][self as usize]
    }

    /// As files and the command line spell it.
    pub fn id(self) -> &'static str {
        ["rebel", "imperial"][self as usize]
    }

    /// The faction that a seat is offered to while no ship sits there.
    pub fn default_faction(self) -> Faction {
        Faction::ALL[self as usize]
    }

    pub fn edge(self) -> &'static str {
        ["South", "North"][self as usize]
    }

    /// The sign of y at the side's own edge.
    pub fn edge_sign(self) -> f32 {
        [-1.0, 1.0][self as usize]
    }

    /// The heading from the side's own edge to the far one.
    pub fn forward(self) -> f32 {
        [0.0, 180.0][self as usize]
    }
}

/// One value for each side, indexed by `Side`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BySide<T> {
    #[serde(rename = "rebel")]
    pub south: T,
    #[serde(rename = "imperial")]
    pub north: T,
}

impl BySide<Faction> {
    /// A word for a side: its faction's, or its edge where both sides are of one faction.
    pub fn word(self, side: Side, word: fn(Faction) -> &'static str) -> &'static str {
        if self.south == self.north {
            side.edge()
        } else {
            word(self[side])
        }
    }

    pub fn name(self, side: Side) -> &'static str {
        self.word(side, Faction::name)
    }

    /// The faction whose colour a side wears: its own, unless the south wears that already.
    pub fn colours(self, side: Side) -> Faction {
        let is_free = |faction: &Faction| side == Side::South || *faction != self.south;
        let mut wanted = [self[side]].into_iter().chain(Faction::ALL);
        wanted.find(is_free).unwrap_or(self[side])
    }

    /// A seat in which a faction sits: `wanted`, if it sits in both.
    pub fn seat_of(self, faction: Faction, wanted: Side) -> Option<Side> {
        let mut sides = [wanted, wanted.other()].into_iter();
        sides.find(|&side| self[side] == faction)
    }
}

impl<T> BySide<T> {
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self {
            south: value(Side::South),
            north: value(Side::North),
        }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::South => &self.south,
            Side::North => &self.north,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::South => &mut self.south,
            Side::North => &mut self.north,
        }
    }
}
