//! What the table is laid with. A screen says what it wants, and the entities follow.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::app::art;
use crate::horde::level::Mat;
use crate::horde::terrain::Piece;
use crate::table::Vector;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Surface {
    Mat(Option<Mat>),
    Starfield,
}

/// A piece about its own centre, so that moving it needs no new picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Prop {
    Terrain(Piece),
    /// Or, if marked so, a debris cloud.
    Asteroid(Vec<Vector>, bool),
}

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Scenery {
    pub(super) table: Option<(Surface, Vector)>,
    pub(super) props: Vec<(Prop, Vector)>,
    /// Whether each piece lies in a ruin.
    pub(super) indoors: Vec<bool>,
    /// Every piece is cut away above this floor, roofs too. `None` leaves them whole.
    pub floor: Option<u8>,
    /// The same for single pieces, by their indexes.
    pub cuts: BTreeMap<usize, u8>,
}

impl Scenery {
    /// The north-east corner of the table's frame.
    pub fn edge(&self) -> Vector {
        (self.table.as_ref()).map_or(Vector::ZERO, |(surface, size)| *size / 2.0 + surface.rim())
    }

    pub fn horde(size: Vector, mat: Option<&Mat>, pieces: &[Piece]) -> Self {
        let centred = |piece: &Piece| {
            Prop::Terrain(Piece {
                at: (0.0, 0.0),
                name: String::new(),
                group: String::new(),
                locked: false,
                ..piece.clone()
            })
        };
        Self {
            table: Some((Surface::Mat(mat.cloned()), size)),
            props: pieces
                .iter()
                .map(|piece| (centred(piece), piece.centre()))
                .collect(),
            indoors: art::indoors(pieces),
            ..default()
        }
    }

    pub fn dogfight(
        size: Vector,
        asteroids: impl IntoIterator<Item = (Vec<Vector>, bool)>,
    ) -> Self {
        let centred = |(outline, is_debris): (Vec<Vector>, bool)| {
            let centre = outline.iter().sum::<Vector>() / outline.len().max(1) as f32;
            // Rounded, so that a moved rock is still the same rock.
            let corners = outline
                .iter()
                .map(|&corner| ((corner - centre) * 8.0).round() / 8.0);
            (Prop::Asteroid(corners.collect(), is_debris), centre)
        };
        Self {
            table: Some((Surface::Starfield, size)),
            props: asteroids.into_iter().map(centred).collect(),
            ..default()
        }
    }

    /// Whether a floor of a piece is cut away.
    pub fn is_cut(&self, piece: usize, floor: u8) -> bool {
        let cut = self.cuts.get(&piece).copied().or(self.floor);
        cut.is_some_and(|cut| floor > cut)
    }
}

impl Surface {
    /// The width of the frame round it.
    pub(super) fn rim(&self) -> f32 {
        match self {
            Self::Starfield => crate::app::art::STARFIELD_RIM,
            Self::Mat(_) => crate::app::art::MAT_RIM,
        }
    }
}
