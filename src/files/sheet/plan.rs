//! The sheet's drawings: the table from above, its key, and each building floor by floor.

use super::Sheet;
use super::entry::Entry;
use super::pen::{Pen, fill};
use super::tape::Units;
use crate::files::drafting::Stock;
use crate::horde::survey::Grid;
use crate::horde::terrain::{Edge, Kind, Piece, Shape};
use crate::mission::Mission;
use crate::table::{Vector, shapes};

/// In drawing units.
const BOARD: f32 = 1000.0;
const MARGIN: f32 = 58.0;
const BADGE: f32 = 13.0;

pub fn table(sheet: &Sheet, mission: Option<(&Mission, &Stock)>) -> String {
    let board = sheet.tape.board;
    let mut pen = Pen::new(BOARD / board.max_element());
    pen.svg += &Pen::patterns();
    grid(&mut pen, sheet);
    let mut entries = Vec::from_iter(&sheet.entries);
    entries.sort_by_key(|entry| entry.piece.as_ref().map(layer));
    for entry in entries {
        match &entry.piece {
            Some(piece) => pen.piece(piece, 0),
            None => pen.shape(&entry.outline, fill(Kind::Rock), 1.8),
        }
    }
    sheet.zones.iter().for_each(|zone| pen.dashes(zone));
    pen.shape(&Shape::Rectangle(board.x, board.y).corners(), "none", 3.0);
    labels(&mut pen, &sheet.entries);
    if let Some((mission, stock)) = mission {
        super::mission::draw(&mut pen, mission, stock);
    }
    let size = board + pen.span(2.0 * MARGIN);
    pen.finish(
        "class='plan' role='img' aria-label='The table'",
        Vector::ZERO,
        size,
    )
}

/// What stands on something is drawn after it.
fn layer(piece: &Piece) -> (u8, u32) {
    let tier = match piece.kind {
        Kind::Hill | Kind::Plateau => 0,
        Kind::Water | Kind::Hazard => 1,
        Kind::Woods | Kind::Rubble | Kind::Crater => 2,
        Kind::Road => 3,
        Kind::Ruin => 4,
        Kind::Walkway => 6,
        _ => 5,
    };
    (tier, piece.height.to_bits())
}

/// Lines at even distances from the nearer edge, and each edge's name.
fn grid(pen: &mut Pen, sheet: &Sheet) {
    let board = sheet.tape.board;
    let (fine, most) = match sheet.tape.units {
        Units::Inches => (6.0, 96.0),
        Units::Millimetres => (100.0, 1200.0),
    };
    let step = fine * (board.max_element() / most).ceil();
    for (edge, note) in Edge::ALL.into_iter().zip(&sheet.edges) {
        let (half, depth) = (edge.length(board) / 2.0, board.dot(edge.inward().abs()));
        let turn = [0.0, 90.0, 0.0, -90.0][edge as usize];
        let insets = (1..=(half / step) as u8).map(|line| f32::from(line) * step);
        for (inset, side) in insets.flat_map(|inset| [(inset, -1.0), (inset, 1.0)]) {
            let point = |depth: f32| edge.point(board, side * (half - inset), depth);
            pen.line(&[point(0.0), point(depth / 2.0)], "#c8c8c8", 0.8);
            pen.text(
                point(-pen.span(13.0)),
                14.0,
                turn,
                &sheet.tape.length(inset),
            );
        }
        let name = format!("{}{note}", edge.name().to_uppercase());
        pen.text(edge.point(board, 0.0, -pen.span(39.0)), 20.0, turn, &name);
    }
}

/// Each piece's marks, and its number where that covers no other and no smaller piece.
fn labels(pen: &mut Pen, entries: &[Entry]) {
    let area = |entry: &Entry| shapes::signed_area(&entry.outline).abs();
    let mut taken: Vec<Vector> = Vec::new();
    for entry in entries {
        for (letter, at) in entry.lettered() {
            let beside = at + (at - entry.centre).normalize_or_zero() * pen.span(11.0);
            pen.disc(at, 2.2, "#fff");
            pen.text(beside, 12.0, 0.0, &letter.to_string());
        }
    }
    let mut numbered = Vec::from_iter(entries.iter().zip(1..));
    numbered.sort_by(|a, b| area(a.0).total_cmp(&area(b.0)));
    for (rank, &(entry, number)) in numbered.iter().enumerate() {
        let (min, max) = shapes::bounds(entry.outline.iter().copied());
        let grid = Grid::over(max - min, (max - min).max_element() / 24.0).about(min.midpoint(max));
        let mut places = Vec::from_iter(grid.points().chain([entry.centre]));
        places.retain(|&at| shapes::contains(&entry.outline, at));
        places.sort_by(|a, b| {
            a.distance(entry.centre)
                .total_cmp(&b.distance(entry.centre))
        });
        let reach = pen.span(BADGE);
        let smaller = numbered[..rank].iter().map(|other| &other.0.outline);
        let near = Vec::from_iter(smaller.filter(|other| shapes::meet(other, &entry.outline)));
        let is_free = |at: &Vector| {
            taken.iter().all(|other| other.distance(*at) > 2.0 * reach)
                && near
                    .iter()
                    .all(|other| shapes::distance_to(other, *at) > reach)
        };
        let first = places.first().copied().unwrap_or(entry.centre);
        let at = places.into_iter().find(is_free).unwrap_or(first);
        pen.disc(at, BADGE, "#fff");
        pen.text(
            at,
            if number < 100 { 16.0 } else { 12.0 },
            0.0,
            &format!("{number}"),
        );
        taken.push(at);
    }
}

/// A small piece of one kind. Some printers find no pattern in another drawing, so it has its own.
pub fn swatch(kind: Kind) -> String {
    let mut pen = Pen::new(1.0);
    pen.svg += &Pen::patterns();
    pen.piece(
        &Piece::new(kind, Vector::ZERO, Shape::Rectangle(46.0, 20.0)),
        0,
    );
    pen.finish("", Vector::ZERO, Vector::new(52.0, 26.0))
}

pub fn floor(entry: &Entry, piece: &Piece, floor: u8) -> String {
    let (min, max) = shapes::bounds(entry.outline.iter().copied());
    let side = (max - min).max_element();
    let mut pen = Pen::new(200.0 / side);
    pen.shape(&entry.outline, "none", 0.5);
    pen.piece(piece, floor);
    pen.finish("", min.midpoint(max), Vector::splat(1.1 * side))
}
