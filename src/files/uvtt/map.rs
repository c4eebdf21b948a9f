//! A Universal VTT file. Lengths are squares, y runs down, and unknown keys are ignored.

use serde::{Deserialize, Deserializer};

use crate::table::Vector;

#[derive(Deserialize)]
pub(super) struct Map {
    pub resolution: Resolution,
    #[serde(default, deserialize_with = "or_empty")]
    pub line_of_sight: Vec<Vec<Point>>,
    #[serde(default, deserialize_with = "or_empty")]
    pub objects_line_of_sight: Vec<Vec<Point>>,
    #[serde(default, deserialize_with = "or_empty")]
    pub portals: Vec<Portal>,
    #[serde(default, deserialize_with = "or_empty")]
    pub lights: Vec<serde::de::IgnoredAny>,
    #[serde(default, deserialize_with = "or_empty")]
    pub image: String,
}

#[derive(Deserialize)]
pub(super) struct Resolution {
    #[serde(default)]
    pub map_origin: Point,
    pub map_size: Point,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Point {
    x: f32,
    y: f32,
}

#[derive(Deserialize)]
pub(super) struct Portal {
    #[serde(default, deserialize_with = "or_empty")]
    pub bounds: Vec<Point>,
    /// Whether it stops light, so a window is `false`.
    pub closed: Option<bool>,
}

impl Map {
    /// A point in squares from the map's centre, with y running up.
    pub fn centred(&self, point: Point) -> Vector {
        let centre = Vector::from(self.resolution.map_origin) + self.squares() / 2.0;
        (Vector::from(point) - centre) * Vector::new(1.0, -1.0)
    }

    pub fn squares(&self) -> Vector {
        self.resolution.map_size.into()
    }
}

/// Some converters write `null` for a list with nothing in it.
fn or_empty<'de, T: Default + Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

impl From<Point> for Vector {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}
