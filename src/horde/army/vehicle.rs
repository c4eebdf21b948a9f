//! What only a vehicle has: where its guns sit, and room for passengers.

use serde::{Deserialize, Serialize};

use crate::table::Vector;

/// Where a gun sits on a hull. A profile writes it after the gun's id: `heavy-bolter@left`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mount {
    #[default]
    Turret,
    Hull,
    Left,
    Right,
}

impl Mount {
    pub const ALL: [Self; 4] = [Self::Turret, Self::Hull, Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        ["turret", "hull", "left", "right"][self as usize]
    }

    /// A carried weapon's id, and its mount unless that is misspelt.
    pub fn split(entry: &str) -> (&str, Option<Self>) {
        let (id, place) = entry.split_once('@').unwrap_or((entry, "turret"));
        let is_named = |mount: &Self| mount.name().eq_ignore_ascii_case(place.trim());
        (id.trim(), Self::ALL.into_iter().find(is_named))
    }

    /// Right and ahead of the hull's centre, in half widths and half lengths.
    pub fn place(self) -> Vector {
        [Vector::ZERO, Vector::Y, Vector::NEG_X, Vector::X][self as usize]
    }

    /// The middle of its arc from straight ahead, and half of its width, in degrees.
    pub fn arc(self) -> Option<(f32, f32)> {
        [
            None,
            Some((0.0, 22.5)),
            Some((-90.0, 90.0)),
            Some((90.0, 90.0)),
        ][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hold {
    pub seats: u8,
    /// How many passengers may fire. From an open top they all may.
    #[serde(default)]
    pub fire_points: u8,
    /// An open top is a door all round.
    #[serde(default)]
    pub doors: Vec<Door>,
    #[serde(default)]
    pub refuses_bulky: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Door {
    Front,
    Rear,
    Left,
    Right,
}

impl Door {
    /// As [`Mount::place`].
    pub fn place(self) -> Vector {
        [Vector::Y, Vector::NEG_Y, Vector::NEG_X, Vector::X][self as usize]
    }
}
