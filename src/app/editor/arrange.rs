//! Moving, turning, sizing and mirroring pieces.

use crate::horde::terrain::{Piece, Shape};
use crate::table::Vector;
use crate::table::shapes::{self, tidy};

/// The most of a wall's length that is left to its gap when the wall shrinks.
const WIDEST_GAP: f32 = 0.8;

/// The box that handles sit on: turned with a single piece, and upright around several.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub centre: Vector,
    pub half: Vector,
    pub turn: f32,
}

impl Frame {
    pub fn around(pieces: &[Piece], chosen: &[usize]) -> Option<Self> {
        let (origin, turn, (min, max)) = match *chosen {
            [] => return None,
            [one] => (
                pieces[one].centre(),
                pieces[one].turn,
                shapes::bounds(pieces[one].shape.corners()),
            ),
            _ => (
                Vector::ZERO,
                0.0,
                shapes::bounds(chosen.iter().flat_map(|&index| pieces[index].outline())),
            ),
        };
        Some(Self {
            centre: origin + shapes::turned(min.midpoint(max), turn),
            half: (max - min) / 2.0,
            turn,
        })
    }

    /// The point on a side or corner, such as (1, 0) for the right side, `margin` outside it.
    pub fn point(self, side: Vector, margin: f32) -> Vector {
        self.centre + shapes::turned(side * (self.half + margin), self.turn)
    }
}

pub fn shift(piece: &mut Piece, by: Vector) {
    piece.at = (piece.centre() + by).map(tidy).into();
}

pub fn turn(piece: &mut Piece, about: Vector, degrees: f32) {
    piece.at = (about + shapes::turned(piece.centre() - about, degrees))
        .map(tidy)
        .into();
    piece.turn = tidy(piece.turn + degrees).rem_euclid(360.0);
}

/// Reflects it through `about`, along each axis whose sign is negative.
pub fn mirror(piece: &mut Piece, about: Vector, signs: Vector) {
    piece.at = (about + (piece.centre() - about) * signs).map(tidy).into();
    piece.turn = tidy(360.0 - piece.turn).rem_euclid(360.0);
    if let Shape::Polygon(corners) = &mut piece.shape {
        corners.reverse();
        scale(corners, signs);
    }
}

/// Gives it this width and depth, holding still the side or corner opposite to `side`.
pub fn resize(piece: &mut Piece, size: Vector, side: Vector) {
    let (min, max) = shapes::bounds(piece.shape.corners());
    let factor = size / (max - min).max(Vector::splat(f32::EPSILON));
    let anchor = min.midpoint(max) - side * (max - min) / 2.0;
    match &mut piece.shape {
        Shape::Rectangle(width, depth) | Shape::Oval(width, depth) => {
            (*width, *depth) = size.map(tidy).into()
        }
        Shape::Polygon(corners) => scale(corners, factor),
    }
    if piece.gap >= size.x {
        piece.gap = tidy(size.x * WIDEST_GAP);
    }
    shift(piece, shapes::turned(anchor * (1.0 - factor), piece.turn));
}

fn scale(corners: &mut [(f32, f32)], factor: Vector) {
    for corner in corners {
        *corner = (Vector::from(*corner) * factor).map(tidy).into();
    }
}

/// Changes its corners, given as they lie on the board. It becomes a polygon, without a gap.
pub fn reshape(piece: &mut Piece, change: impl FnOnce(&mut Vec<Vector>)) {
    let mut outline = piece.outline();
    change(&mut outline);
    let local = |corner: Vector| {
        shapes::turned(corner - piece.centre(), -piece.turn)
            .map(tidy)
            .into()
    };
    piece.shape = Shape::Polygon(outline.into_iter().map(local).collect());
    piece.gap = 0.0;
}

/// The pieces at a point, the smallest first, since a large piece can be caught elsewhere.
pub fn under(pieces: &[Piece], at: Vector, slop: f32) -> Vec<usize> {
    let outlines = pieces.iter().map(Piece::outline).enumerate().rev();
    let mut found: Vec<(usize, f32)> = outlines
        .filter(|(_, outline)| shapes::distance_to(outline, at) <= slop)
        .map(|(index, outline)| (index, shapes::signed_area(&outline).abs()))
        .collect();
    found.sort_by(|first, second| first.1.total_cmp(&second.1));
    found.into_iter().map(|(index, _)| index).collect()
}

/// Whether any of a piece is in an outline.
pub fn meets(piece: &Piece, area: &[Vector]) -> bool {
    let outline = piece.outline();
    let crosses = |edge| shapes::edges(area).any(|side| shapes::segments_meet(&edge, &side));
    shapes::contains(area, outline[0]) || shapes::edges(&outline).any(crosses)
}

/// The corners of the upright box between two points.
pub fn rectangle(from: Vector, to: Vector) -> [Vector; 4] {
    [
        from,
        Vector::new(to.x, from.y),
        to,
        Vector::new(from.x, to.y),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::horde::terrain::Kind;

    fn wedge() -> Piece {
        let shape = Shape::Polygon(vec![(0.0, 0.0), (4.0, 0.0), (0.0, 2.0)]);
        Piece {
            turn: 30.0,
            ..Piece::new(Kind::Rock, Vector::new(5.0, 3.0), shape)
        }
    }

    fn assert_corners(piece: &Piece, expected: impl IntoIterator<Item = Vector>) {
        let outline = piece.outline();
        for corner in expected {
            assert!(
                outline.iter().any(|at| at.abs_diff_eq(corner, 0.02)),
                "{corner} in {outline:?}"
            );
        }
    }

    #[test]
    fn a_mirrored_piece_is_the_reflection_of_every_corner() {
        for signs in [Vector::new(-1.0, 1.0), Vector::new(1.0, -1.0)] {
            let mut piece = wedge();
            mirror(&mut piece, Vector::ZERO, signs);
            assert_corners(
                &piece,
                wedge().outline().into_iter().map(|corner| corner * signs),
            );
        }
    }

    #[test]
    fn turning_about_a_point_carries_the_piece_round_it() {
        let mut piece = wedge();
        turn(&mut piece, Vector::ZERO, 90.0);
        assert_corners(
            &piece,
            wedge().outline().into_iter().map(|corner| -corner.perp()),
        );
    }

    #[test]
    fn resizing_holds_the_opposite_corner_still() {
        let mut piece = wedge();
        resize(&mut piece, Vector::new(8.0, 1.0), Vector::new(-1.0, 1.0));
        assert_corners(&piece, [wedge().outline()[1]]);
        assert_eq!(piece.shape.size(), Vector::new(8.0, 1.0));
    }

    #[test]
    fn a_dragged_corner_lands_where_it_was_put() {
        let mut piece = wedge();
        reshape(&mut piece, |corners| corners[1] = Vector::new(12.0, 1.0));
        assert_corners(&piece, [Vector::new(12.0, 1.0), wedge().outline()[2]]);
    }
}
