//! A piece in a file, where whatever is usual for its kind is left out.

use serde::{Deserialize, Serialize};

use super::{Kind, Opening, Piece, Shape, Slab, Wall};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Piece", deny_unknown_fields)]
pub(super) struct StoredPiece {
    kind: Kind,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    locked: Option<bool>,
    at: (f32, f32),
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    turn: Option<f32>,
    shape: Shape,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    gap: Option<f32>,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    floors: Option<u8>,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    height: Option<f32>,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    blocks_movement: Option<bool>,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    blocks_sight: Option<bool>,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    cover: Option<bool>,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    difficult: Option<bool>,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    dangerous: Option<bool>,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    roof: Option<bool>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ladders: Vec<(f32, f32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    openings: Vec<Opening>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    slabs: Vec<Slab>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    walls: Vec<Wall>,
}

impl From<StoredPiece> for Piece {
    fn from(stored: StoredPiece) -> Self {
        let (kind, floors) = (stored.kind, stored.floors.unwrap_or(1));
        Self {
            kind,
            name: stored.name.unwrap_or_default(),
            group: stored.group.unwrap_or_default(),
            locked: stored.locked.unwrap_or(false),
            at: stored.at,
            turn: stored.turn.unwrap_or(0.0),
            shape: stored.shape,
            gap: stored.gap.unwrap_or(0.0),
            floors,
            height: stored.height.unwrap_or(kind.usual_height(floors)),
            blocks_movement: stored.blocks_movement.unwrap_or(kind.is_solid()),
            blocks_sight: stored.blocks_sight.unwrap_or(kind.usually_blocks_sight()),
            cover: stored.cover.unwrap_or(kind.usually_covers()),
            difficult: stored.difficult.unwrap_or(kind.is_usually_difficult()),
            dangerous: stored.dangerous.unwrap_or(kind.is_usually_dangerous()),
            roof: stored.roof.unwrap_or(false),
            ladders: stored.ladders,
            openings: stored.openings,
            slabs: stored.slabs,
            walls: stored.walls,
        }
    }
}

impl From<Piece> for StoredPiece {
    fn from(piece: Piece) -> Self {
        let kind = piece.kind;
        Self {
            kind,
            name: unless(piece.name, String::new()),
            group: unless(piece.group, String::new()),
            locked: unless(piece.locked, false),
            at: piece.at,
            turn: unless(piece.turn, 0.0),
            shape: piece.shape,
            gap: unless(piece.gap, 0.0),
            floors: unless(piece.floors, 1),
            height: unless(piece.height, kind.usual_height(piece.floors)),
            blocks_movement: unless(piece.blocks_movement, kind.is_solid()),
            blocks_sight: unless(piece.blocks_sight, kind.usually_blocks_sight()),
            cover: unless(piece.cover, kind.usually_covers()),
            difficult: unless(piece.difficult, kind.is_usually_difficult()),
            dangerous: unless(piece.dangerous, kind.is_usually_dangerous()),
            roof: unless(piece.roof, false),
            ladders: piece.ladders,
            openings: piece.openings,
            slabs: piece.slabs,
            walls: piece.walls,
        }
    }
}

fn unless<T: PartialEq>(value: T, usual: T) -> Option<T> {
    (value != usual).then_some(value)
}

/// An optional field that is written without `Some(..)`.
pub mod bare {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<T: Serialize, S: Serializer>(
        value: &Option<T>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        match value {
            Some(value) => value.serialize(out),
            None => out.serialize_none(),
        }
    }

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<T>, D::Error> {
        T::deserialize(from).map(Some)
    }
}
