//! The easy way: by the doors of intact buildings, and round cliffs and dangerous ground.

use crate::horde::terrain::{Kind, Panel, Piece, Shape, Terrain};
use crate::table::{Vector, shapes};

const WALL_THICKNESS: f32 = 0.05;

/// The terrain with all that is better avoided made impassable, if there is any such thing. A move
/// that is legal there is legal on the real one.
pub(super) fn terrain(terrain: &Terrain) -> Option<Terrain> {
    let pieces = terrain.pieces();
    let shunned = pieces
        .iter()
        .filter(|piece| piece.dangerous || piece.kind == Kind::Plateau);
    let rocks = shunned.map(|piece| Piece {
        turn: piece.turn,
        ..Piece::new(Kind::Rock, piece.centre(), piece.shape.clone())
    });
    let walls = terrain
        .panels()
        .iter()
        .filter(|panel| panel.floor == 0 && !pieces[panel.piece].difficult);
    let added: Vec<Piece> = rocks.chain(walls.map(solid)).collect();
    (!added.is_empty()).then(|| Terrain::new(terrain.size(), [pieces, &added].concat()))
}

fn solid(panel: &Panel) -> Piece {
    let ways = panel
        .openings
        .iter()
        .filter(|opening| opening.kind.can_be_walked_through());
    let along: Vector = panel.to - panel.from;
    Piece {
        turn: shapes::heading_of(along.perp()),
        openings: ways.copied().collect(),
        ..Piece::new(
            Kind::Wall,
            panel.from.midpoint(panel.to),
            Shape::Rectangle(panel.length, WALL_THICKNESS),
        )
    }
}
