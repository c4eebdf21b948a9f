//! A piece in a file, where whatever is usual for its kind is left out.

use serde::{Deserialize, Serialize};

use super::{Kind, Piece, Shape};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Piece", deny_unknown_fields)]
pub(super) struct StoredPiece {
    kind: Kind,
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
}

impl From<StoredPiece> for Piece {
    fn from(stored: StoredPiece) -> Self {
        let (kind, floors) = (stored.kind, stored.floors.unwrap_or(1));
        Self {
            kind,
            at: stored.at,
            turn: stored.turn.unwrap_or(0.0),
            shape: stored.shape,
            gap: stored.gap.unwrap_or(0.0),
            floors,
            height: stored.height.unwrap_or(kind.usual_height(floors)),
            blocks_movement: stored.blocks_movement.unwrap_or(kind.is_solid()),
            blocks_sight: stored.blocks_sight.unwrap_or(kind.is_solid()),
            cover: stored.cover.unwrap_or(true),
        }
    }
}

impl From<Piece> for StoredPiece {
    fn from(piece: Piece) -> Self {
        let kind = piece.kind;
        Self {
            kind,
            at: piece.at,
            turn: unless(piece.turn, 0.0),
            shape: piece.shape,
            gap: unless(piece.gap, 0.0),
            floors: unless(piece.floors, 1),
            height: unless(piece.height, kind.usual_height(piece.floors)),
            blocks_movement: unless(piece.blocks_movement, kind.is_solid()),
            blocks_sight: unless(piece.blocks_sight, kind.is_solid()),
            cover: unless(piece.cover, true),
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
