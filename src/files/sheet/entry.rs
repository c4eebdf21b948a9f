//! One piece as the sheet lists it.

use super::tape::Tape;
use crate::dogfight::level::AsteroidEntry;
use crate::horde::terrain::{Kind, Opening, OpeningKind, Piece, Shape};
use crate::table::{Vector, shapes};

/// A crooked piece that is longer than this share of the board is measured at several points.
const LONG: f32 = 0.35;
const MOST_MARKS: usize = 8;

pub struct Entry {
    pub title: String,
    /// What its kind and its figures do not tell.
    pub notes: Vec<String>,
    pub outline: Vec<Vector>,
    pub size: Vector,
    pub centre: Vector,
    /// Points of its outline that fix where it lies and which way, lettered from A.
    pub marks: Vec<Vector>,
    /// None for an asteroid.
    pub piece: Option<Piece>,
}

impl Entry {
    pub fn of_piece(piece: &Piece, tape: Tape) -> Self {
        let outline = piece.outline();
        let (low, high) = shapes::bounds(piece.shape.corners());
        let is_long = piece.shape.size().max_element() > LONG * tape.board.min_element();
        let marks = match piece.shape {
            Shape::Oval(width, depth) if width == depth => Vec::new(),
            Shape::Rectangle(..) => long_side(&outline, tape),
            Shape::Polygon(_) if piece.kind == Kind::Ruin => long_side(&outline, tape),
            Shape::Polygon(_) if is_long => {
                let every = outline.len().div_ceil(MOST_MARKS);
                outline.iter().copied().step_by(every).collect()
            }
            _ => tips(&outline),
        };
        Self {
            title: piece.title().to_owned(),
            notes: notes(piece, tape),
            size: piece.shape.size(),
            centre: piece.place(low.midpoint(high)),
            marks,
            outline,
            piece: Some(piece.clone()),
        }
    }

    pub fn of_asteroid(rock: &AsteroidEntry) -> Self {
        let outline = rock.corners();
        let marks = tips(&outline);
        let heading = shapes::heading_of(marks[1] - marks[0]);
        let (low, high) =
            shapes::bounds(outline.iter().map(|&at| shapes::turned(at, 90.0 - heading)));
        let name = Some(rock.name.trim()).filter(|name| !name.is_empty());
        Self {
            title: name
                .unwrap_or(if rock.debris { "Debris" } else { "Asteroid" })
                .to_owned(),
            notes: Vec::new(),
            size: high - low,
            centre: shapes::turned(low.midpoint(high), heading - 90.0),
            marks,
            outline,
            piece: None,
        }
    }

    pub fn lettered(&self) -> impl Iterator<Item = (char, Vector)> {
        ('A'..).zip(self.marks.iter().copied())
    }
}

/// The ends of its longest side. Of several, the one that is easiest to reach from the edges.
fn long_side(outline: &[Vector], tape: Tape) -> Vec<Vector> {
    let reach = |at: Vector| tape.insets(at).element_sum();
    let sides = shapes::edges(outline).flat_map(|side| [[side.a, side.b], [side.b, side.a]]);
    let merit =
        |[from, to]: &[Vector; 2]| (from.distance(*to) * 10.0).round() - reach(*from) / 1000.0;
    Vec::from_iter(
        sides
            .max_by(|a, b| merit(a).total_cmp(&merit(b)))
            .into_iter()
            .flatten(),
    )
}

/// The two corners that are furthest apart.
fn tips(outline: &[Vector]) -> Vec<Vector> {
    let pairs = outline
        .iter()
        .flat_map(|&a| outline.iter().map(move |&b| [a, b]));
    let span = |[from, to]: &[Vector; 2]| from.distance(*to);
    Vec::from_iter(
        pairs
            .max_by(|a, b| span(a).total_cmp(&span(b)))
            .into_iter()
            .flatten(),
    )
}

fn notes(piece: &Piece, tape: Tape) -> Vec<String> {
    let usual = Piece::new(piece.kind, Vector::ZERO, piece.shape.clone());
    let unusual = |own: bool, usual: bool, words: [&str; 2]| {
        (own != usual).then(|| words[usize::from(own)].to_owned())
    };
    let opening = |opening: &Opening| {
        let kind = match opening.kind {
            OpeningKind::Window => "window",
            OpeningKind::Door => "door",
            OpeningKind::Breach => "breach",
        };
        format!("{} {kind}", tape.length(opening.width))
    };
    let notes = [
        (piece.title() != piece.kind.title()).then(|| piece.kind.name()),
        (piece.gap > 0.0).then(|| format!("{} gap in the middle", tape.length(piece.gap))),
        piece.roof.then(|| "roofed".to_owned()),
        unusual(
            piece.blocks_movement,
            usual.blocks_movement,
            ["can be entered", "impassable"],
        ),
        unusual(
            piece.blocks_sight,
            usual.blocks_sight,
            ["hides nothing", "blocks sight"],
        ),
        unusual(piece.cover, usual.cover, ["no cover", "cover"]),
        unusual(
            piece.difficult,
            usual.difficult,
            ["not difficult", "difficult"],
        ),
        unusual(
            piece.dangerous,
            usual.dangerous,
            ["not dangerous", "dangerous"],
        ),
    ];
    let openings = piece.openings.iter().map(opening);
    notes.into_iter().flatten().chain(openings).collect()
}
