//! A ready-made building that nobody has altered is built afresh when its size or floors change,
//! so that it gains windows rather than stretching them.

use crate::horde::level::blueprints::Blueprint;
use crate::horde::terrain::{Kind, Piece};
use crate::table::Vector;

const MIRRORS: [Vector; 2] = [Vector::new(-1.0, 1.0), Vector::new(1.0, -1.0)];

#[derive(Clone, Copy)]
pub struct Recipe {
    blueprint: Blueprint,
    mirrors: &'static [Vector],
}

impl Recipe {
    pub fn of(piece: &Piece) -> Option<Self> {
        if piece.kind != Kind::Ruin || piece.walls.is_empty() {
            return None;
        }
        let mut recipes = Blueprint::ALL.into_iter().flat_map(|blueprint| {
            let ways: [&'static [Vector]; 4] = [&[], &MIRRORS[..1], &MIRRORS[1..], &MIRRORS];
            ways.map(|mirrors| Self { blueprint, mirrors })
        });
        recipes.find(|recipe| {
            let built = recipe.build(piece.shape.size(), piece.floors);
            (&built.shape, &built.walls, &built.slabs, &built.ladders)
                == (&piece.shape, &piece.walls, &piece.slabs, &piece.ladders)
        })
    }

    fn build(self, size: Vector, floors: u8) -> Piece {
        let mut piece = self.blueprint.build(Vector::ZERO, size, floors);
        for &signs in self.mirrors {
            super::scale(&mut piece, signs);
        }
        piece
    }

    /// A size that is too small for it is raised.
    pub fn rebuild(self, piece: &mut Piece, size: Vector, floors: u8) {
        let built = self.build(size, floors);
        (piece.shape, piece.floors, piece.height) = (built.shape, built.floors, built.height);
        (piece.walls, piece.slabs, piece.ladders) = (built.walls, built.slabs, built.ladders);
    }
}
