//! Which separate walls belong to one building.

use crate::horde::terrain::{Kind, Piece, Shape};
use crate::table::{Vector, shapes};

const TOUCHING: f32 = 0.3;
/// Two walls in line, with ends no further apart than this, are the sides of a doorway.
const WIDEST_DOORWAY: f32 = 3.2;
/// The cosine of the angle within which they are in line.
const IN_LINE: f32 = 0.97;

pub fn is_loose_wall(piece: &Piece) -> bool {
    piece.kind == Kind::Wall
}

struct Run {
    outline: Vec<Vector>,
    /// Each with the way that it points.
    ends: Vec<(Vector, Vector)>,
}

impl Run {
    fn of(piece: &Piece) -> Self {
        let ends = match piece.shape {
            Shape::Rectangle(width, depth) if width >= depth => vec![Vector::X * width / 2.0],
            Shape::Rectangle(_, depth) => vec![Vector::Y * depth / 2.0],
            _ => Vec::new(),
        };
        let ends = ends.into_iter().flat_map(|half| [half, -half]);
        let outward = |end: Vector| shapes::turned(end.normalize_or_zero(), piece.turn);
        Self {
            outline: piece.outline(),
            ends: ends.map(|end| (piece.place(end), outward(end))).collect(),
        }
    }

    fn reaches(&self, other: &Self) -> bool {
        let touches = |&corner: &Vector| shapes::distance_to(&other.outline, corner) <= TOUCHING;
        let faces = |&(end, way): &(Vector, Vector)| {
            other.ends.iter().any(|&(far, back)| {
                end.distance(far) <= WIDEST_DOORWAY
                    && way.dot(-back).min(way.dot((far - end).normalize_or_zero())) > IN_LINE
            })
        };
        self.outline.iter().any(touches) || self.ends.iter().any(faces)
    }
}

/// The chosen walls and every unlocked wall that is joined to them, in order.
pub fn joined_walls(pieces: &[Piece], chosen: &[usize]) -> Vec<usize> {
    let walls = (0..)
        .zip(pieces)
        .filter(|(_, piece)| is_loose_wall(piece) && !piece.locked);
    let (mut found, mut rest): (Vec<(usize, Run)>, Vec<(usize, Run)>) = walls
        .map(|(index, piece)| (index, Run::of(piece)))
        .partition(|(index, _)| chosen.contains(index));
    let mut done = Vec::new();
    while let Some((index, run)) = found.pop() {
        let (min, max) = shapes::bounds(run.outline.iter().copied());
        found.extend(rest.extract_if(.., |(_, other)| {
            let (low, high) = shapes::bounds(other.outline.iter().copied());
            (low - max).max(min - high).max_element() <= WIDEST_DOORWAY
                && (run.reaches(other) || other.reaches(&run))
        }));
        done.push(index);
    }
    done.sort_unstable();
    done
}
