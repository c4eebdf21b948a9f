//! One building from separate walls, such as those of an imported map.

use parry2d::shape::Segment;

use super::{footprint, stored};
use crate::horde::terrain::limits::MOST_WALLS;
use crate::horde::terrain::{FLOOR_HEIGHT, Opening, OpeningKind, Piece, Shape, Wall};
use crate::table::Vector;
use crate::table::shapes::{self, tidy};

/// An intact building of one floor, with these walls and their windows and doors. None where they
/// enclose nothing, or are more than one piece can hold.
pub fn building_from(walls: &[Piece]) -> Option<Piece> {
    let mut walls: Vec<Wall> = walls.iter().flat_map(walls_of).collect();
    walls.retain(|wall| wall.length() >= 0.1);
    if walls.len() > MOST_WALLS {
        return None;
    }
    let line = |wall: &Wall| Segment::new(wall.from.into(), wall.to.into());
    let outline = footprint::around(&Vec::from_iter(walls.iter().map(line)))?;
    let (min, max) = shapes::bounds(outline.iter().copied());
    let (centre, size) = (min.midpoint(max).map(tidy), (max - min).map(tidy));
    let shape = if shapes::signed_area(&outline) > 0.995 * size.element_product() {
        Shape::Rectangle(size.x, size.y)
    } else {
        Shape::Polygon(stored(&Vec::from_iter(
            outline.iter().map(|at| at - centre),
        )))
    };
    for wall in &mut walls {
        for end in [&mut wall.from, &mut wall.to] {
            *end = (Vector::from(*end) - centre).map(tidy).into();
        }
    }
    let building = Piece {
        walls,
        difficult: false,
        ..Piece::ruin(centre, shape, 1)
    };
    building.problems().next().is_none().then_some(building)
}

/// On the board: a rectangle's middle line, or each side of any other shape.
fn walls_of(piece: &Piece) -> Vec<Wall> {
    let wall = |from: Vector, to: Vector| Wall {
        height: piece.height.clamp(0.1, FLOOR_HEIGHT),
        ..Wall::new(piece.place(from), piece.place(to), 0)
    };
    let Shape::Rectangle(width, depth) = piece.shape else {
        let corners = piece.shape.corners();
        return Vec::from_iter(shapes::edges(&corners).map(|side| wall(side.a, side.b)));
    };
    let mut openings = piece.openings.clone();
    openings.extend((piece.gap > 0.0).then_some(Opening {
        kind: OpeningKind::Breach,
        at: tidy(width / 2.0),
        width: piece.gap,
    }));
    let half = match width >= depth || !openings.is_empty() {
        true => Vector::X * width / 2.0,
        false => Vector::Y * depth / 2.0,
    };
    vec![Wall {
        openings,
        ..wall(-half, half)
    }]
}
