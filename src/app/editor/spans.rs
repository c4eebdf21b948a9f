//! Pieces that run from one point to another: walls, walkways and roads.

use parry2d::shape::Segment;

use super::arrange;
use super::building::{along, openings};
use crate::horde::terrain::{Deck, Kind, Opening, OpeningKind, Piece};
use crate::table::Vector;
use crate::table::shapes::{self, tidy};

/// A walkway that ends this near to a floor is taken on to it.
const DOCKING_REACH: f32 = 1.5;
/// How far it then lies over that floor.
const LAP: f32 = 0.05;

/// Whether it keeps its depth when its length changes.
pub fn is_span(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Wall | Kind::Barricade | Kind::Walkway | Kind::Road
    )
}

pub fn stretched(like: &Piece, from: Vector, to: Vector) -> Piece {
    let mut piece = like.clone();
    let size = Vector::new(from.distance(to), piece.shape.size().y);
    arrange::resize(&mut piece, size, Vector::ZERO);
    piece.turn = tidy((shapes::heading_of(to - from) + 270.0) % 180.0);
    piece.at = from.midpoint(to).map(tidy).into();
    piece
}

/// A stretch between each two points, each long enough to fill the outside of its bends.
pub fn road(like: &Piece, points: &[Vector]) -> Vec<Piece> {
    let half = like.shape.size().y / 2.0;
    let way =
        |leg: usize| Some((*points.get(leg.checked_add(1)?)? - points[leg]).normalize_or_zero());
    let stretch = |leg: usize| {
        let ahead = way(leg)?;
        let mitre =
            |other: Vector| half * (ahead.distance(other) / (ahead + other).length()).min(1.0);
        let [back, on] = [leg.wrapping_sub(1), leg + 1].map(|other| way(other).map_or(0.0, mitre));
        Some(stretched(
            like,
            points[leg] - ahead * back,
            points[leg + 1] + ahead * on,
        ))
    };
    (0..points.len()).filter_map(stretch).collect()
}

fn floors_at(pieces: &[Piece], floor: u8) -> Vec<Deck> {
    let decks = (0..)
        .zip(pieces)
        .flat_map(|(index, piece)| piece.structure(index, 0.0).decks);
    decks
        .filter(|deck| deck.floor == floor && !deck.is_roof)
        .collect()
}

/// The ends of a walkway on this floor, each brought to the edge of a floor that it is on or near,
/// and how many were.
pub fn docked(pieces: &[Piece], floor: u8, ends: [Vector; 2]) -> ([Vector; 2], usize) {
    let (decks, way) = (
        floors_at(pieces, floor),
        (ends[1] - ends[0]).normalize_or_zero(),
    );
    let (from, to) = (ends[0] - way * DOCKING_REACH, ends[1] + way * DOCKING_REACH);
    let edges = decks.iter().flat_map(|deck| shapes::edges(&deck.outline));
    let is_open = |&(start, end): &(f32, f32)| {
        let middle = from.lerp(to, start.midpoint(end));
        !decks
            .iter()
            .any(|deck| shapes::contains(&deck.outline, middle))
    };
    let gaps = shapes::stretches(from, to, edges).filter(is_open);
    let gaps = gaps.map(|(start, end)| [start, end].map(|share| share * from.distance(to)));
    let (first, last) = (DOCKING_REACH, from.distance(to) - DOCKING_REACH);
    // Only what was drawn over counts, so that the reach beyond an end finds no gap of its own.
    let drawn = gaps.filter(|[start, end]| end.min(last) - start.max(first) > 1.0);
    let Some([start, end]) = drawn.reduce(|all, gap| [all[0], gap[1]]) else {
        return (ends, 0);
    };
    let docks = [
        (start > 0.0).then(|| from + way * (start - LAP)),
        (end < from.distance(to)).then(|| from + way * (end + LAP)),
    ];
    let count = docks.iter().flatten().count();
    ([0, 1].map(|end| docks[end].unwrap_or(ends[end])), count)
}

/// Cuts a door wherever a walkway's end meets a wall on its floor, and says how many it cut.
pub fn open_doors(pieces: &mut [Piece], walkway: &Piece) -> usize {
    const OVERRUN: f32 = 0.3;
    let (size, mut cut) = (walkway.shape.size(), 0);
    let ends =
        [-1.0, 1.0].map(|side: f32| walkway.place(Vector::X * side * (size.x / 2.0 + OVERRUN)));
    for piece in pieces.iter_mut().filter(|piece| !piece.locked) {
        let [from, to] = ends.map(|end| arrange::local(piece, end));
        for wall in piece
            .walls
            .iter_mut()
            .filter(|wall| wall.floor == walkway.levels().start)
        {
            let line = Segment::new(wall.from.into(), wall.to.into());
            let Some(share) = shapes::crossing(from, to - from, line).filter(|&share| share <= 1.0)
            else {
                continue;
            };
            let door = Opening {
                kind: OpeningKind::Door,
                at: along(wall, from.lerp(to, share)),
                width: size.y.min(openings::usual_width(OpeningKind::Door)),
            };
            let meets =
                |other: &Opening| 2.0 * (other.at - door.at).abs() < other.width + door.width;
            let is_a_way = |other: &Opening| {
                other.kind.can_be_walked_through() && 2.0 * (other.at - door.at).abs() < other.width
            };
            let mut kept = wall.openings.clone();
            kept.retain(|other| !meets(other));
            if !wall.openings.iter().any(is_a_way)
                && let Some(door) = openings::fitted(&kept, wall.length(), door)
            {
                kept.push(door);
                (wall.openings, cut) = (kept, cut + 1);
            }
        }
    }
    cut
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::horde::terrain::{Shape, Terrain, Wall};

    #[test]
    fn a_walkway_drawn_roughly_between_two_ruins_joins_their_floors_by_doors() {
        let ruin = |x: f32| Piece {
            walls: [-3.0, 3.0]
                .map(|x| Wall::new(Vector::new(x, -3.0), Vector::new(x, 3.0), 1))
                .into(),
            ..Piece::ruin(Vector::new(x, 0.0), Shape::Rectangle(6.0, 6.0), 2)
        };
        let mut pieces = vec![ruin(-8.0), ruin(8.0)];
        // From inside the one, to an inch short of the other.
        let ([from, to], count) =
            docked(&pieces, 1, [Vector::new(-8.0, 0.0), Vector::new(4.0, 1.0)]);
        let walkway = stretched(
            &Piece::new(Kind::Walkway, from, Shape::Rectangle(8.0, 2.0)),
            from,
            to,
        );
        assert_eq!((count, open_doors(&mut pieces, &walkway)), (2, 2));
        assert!((walkway.shape.size().x - 10.1).abs() < 0.1);
        pieces.push(walkway);
        let terrain = Terrain::new(Vector::splat(48.0), pieces);
        let [west, east] = [-0.1, 1.1].map(|share| from.lerp(to, share));
        assert!(terrain.stays_on_floor(west, east, 1));
        assert!(
            !terrain
                .panels()
                .iter()
                .any(|panel| panel.is_scaled(west, east))
        );
    }

    #[test]
    fn a_road_leaves_no_notch_at_a_bend() {
        let like = Piece::new(Kind::Road, Vector::ZERO, Shape::Rectangle(9.0, 4.0));
        for end in [
            Vector::new(10.0, 6.0),
            Vector::new(0.0, 10.0),
            Vector::new(-4.0, -9.0),
        ] {
            let road = road(&like, &[Vector::new(-10.0, 0.0), Vector::ZERO, end]);
            let is_paved = |at: Vector| {
                road.iter()
                    .any(|part| shapes::distance_to(&part.outline(), at) < 0.02)
            };
            assert!((0..36_u8).all(|step| is_paved(shapes::toward(10.0 * f32::from(step)) * 2.0)));
        }
    }
}
