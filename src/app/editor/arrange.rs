//! Moving, turning, sizing and mirroring pieces.

use super::building::{self, Recipe};
use super::spans;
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
    building::scale(piece, signs);
}

/// Gives it this width and depth, holding still the side or corner opposite to `side`.
pub fn resize(piece: &mut Piece, size: Vector, side: Vector) {
    let anchor = |piece: &Piece| {
        let (min, max) = shapes::bounds(piece.shape.corners());
        min.midpoint(max) - side * (max - min) / 2.0
    };
    let (held, was) = (anchor(piece), piece.shape.size());
    match Recipe::of(piece) {
        Some(recipe) => recipe.rebuild(piece, size, piece.floors),
        None => building::scale(piece, size / was.max(Vector::splat(f32::EPSILON))),
    }
    if piece.gap >= size.x {
        piece.gap = tidy(size.x * WIDEST_GAP);
    }
    building::mend(piece);
    shift(piece, shapes::turned(held - anchor(piece), piece.turn));
}

/// Stretches the board under it, away from `about`. A wall or a road keeps its thickness, and a
/// turned piece is not sheared.
pub fn stretch(piece: &mut Piece, about: Vector, factor: Vector, least: f32) {
    let [along, across] =
        [Vector::X, Vector::Y].map(|axis| shapes::turned(axis, piece.turn) * factor);
    let mut size = piece.shape.size() * Vector::new(along.length(), across.length());
    let (min, max) = shapes::bounds(piece.shape.corners());
    let middle = about + (piece.place(min.midpoint(max)) - about) * factor;
    if spans::is_span(piece.kind)
        && matches!(piece.shape, Shape::Rectangle(width, depth) if width >= depth)
    {
        size.y = piece.shape.size().y;
        piece.turn = tidy(shapes::heading_of(along) - 90.0).rem_euclid(360.0);
    }
    resize(piece, size.max(Vector::splat(least)), Vector::ZERO);
    shift(piece, middle - piece.place(min.midpoint(max)));
}

/// A point of the board in the piece's own terms.
pub fn local(piece: &Piece, at: Vector) -> Vector {
    shapes::turned(at - piece.centre(), -piece.turn)
}

/// Changes its corners, given as they lie on the board. It becomes a polygon, without a gap or openings.
pub fn reshape(piece: &mut Piece, change: impl FnOnce(&mut Vec<Vector>)) {
    let mut outline = piece.outline();
    change(&mut outline);
    let corners = outline
        .into_iter()
        .map(|corner| local(piece, corner).map(tidy).into());
    piece.shape = Shape::Polygon(corners.collect());
    piece.gap = 0.0;
    piece.openings.clear();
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
    fn a_stretched_wall_keeps_its_ends_on_the_stretched_board_and_its_thickness() {
        let like = Piece::new(Kind::Wall, Vector::ZERO, Shape::Rectangle(1.0, 0.5));
        let (from, to, factor) = (
            Vector::new(1.0, 1.0),
            Vector::new(5.0, 4.0),
            Vector::new(3.0, 0.5),
        );
        let mut wall = spans::stretched(&like, from, to);
        stretch(&mut wall, Vector::ZERO, factor, 0.1);
        assert_corners(
            &wall,
            spans::stretched(&like, from * factor, to * factor).outline(),
        );
    }

    #[test]
    fn a_dragged_corner_lands_where_it_was_put() {
        let mut piece = wedge();
        reshape(&mut piece, |corners| corners[1] = Vector::new(12.0, 1.0));
        assert_corners(&piece, [Vector::new(12.0, 1.0), wedge().outline()[2]]);
    }
}
