//! The parts of a piece that are picked one at a time. Points are the piece's own.

use parry2d::shape::Segment;

use super::{openings, takes_openings};
use crate::horde::terrain::{Opening, OpeningKind, Piece, Slab, Wall};
use crate::table::Vector;
use crate::table::shapes::{self, tidy};

/// Corners this near are one.
const JOINED: f32 = 0.05;
/// How far from its point a ladder is drawn.
const LADDER_RADIUS: f32 = 0.45;

/// Each number is an index. An outline or a hole is of the floor that is being worked on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Wall(usize),
    Opening(usize, usize),
    Outline,
    Hole(usize),
    Ladder(usize),
}

/// A solid wall as a piece that holds one wall, with its gap as a breach, so that one tool serves both.
pub fn unfolded(piece: &Piece) -> Piece {
    let mut piece = piece.clone();
    if takes_openings(&piece) {
        let half = Vector::X * piece.shape.size().x / 2.0;
        let mut wall = Wall::new(-half, half, 0);
        (wall.height, wall.openings) = (piece.height, std::mem::take(&mut piece.openings));
        wall.openings
            .extend((piece.gap > 0.0).then(|| gap(&piece, piece.gap)));
        piece.walls = vec![wall];
    }
    piece
}

fn gap(piece: &Piece, width: f32) -> Opening {
    Opening {
        kind: OpeningKind::Breach,
        at: tidy(piece.shape.size().x / 2.0),
        width,
    }
}

/// Changes a piece as it is when [`unfolded`].
pub fn edit<R>(piece: &mut Piece, change: impl FnOnce(&mut Piece) -> R) -> R {
    let before = unfolded(piece);
    let mut after = before.clone();
    let result = change(&mut after);
    if after == before {
        return result;
    }
    if takes_openings(&after) {
        let openings = after.walls.pop().map_or(Vec::new(), |wall| wall.openings);
        (after.gap, after.openings) = match openings[..] {
            [only] if only == gap(&after, only.width) => (only.width, Vec::new()),
            _ => (0.0, openings),
        };
    }
    *piece = after;
    result
}

fn slab(piece: &Piece, floor: u8) -> Option<&Slab> {
    piece.slabs.iter().find(|slab| slab.floor == floor)
}

pub fn slab_mut(piece: &mut Piece, floor: u8) -> &mut Slab {
    let found = piece.slabs.iter().position(|slab| slab.floor == floor);
    let index = found.unwrap_or_else(|| {
        piece.slabs.push(Slab {
            floor,
            outline: Vec::new(),
            holes: Vec::new(),
        });
        piece.slabs.len() - 1
    });
    &mut piece.slabs[index]
}

/// Moves the ends of walls that meet at a point, on one floor; or on all, with the floors' corners.
pub fn move_point(piece: &mut Piece, floor: Option<u8>, from: Vector, to: Vector) {
    let moved = |at: (f32, f32)| match from.distance(at.into()) < JOINED {
        true => to.map(tidy).into(),
        false => at,
    };
    for wall in &mut piece.walls {
        if floor.is_none_or(|floor| floor == wall.floor) {
            move_ends(wall, moved(wall.from), moved(wall.to));
        }
    }
    let slabs = piece.slabs.iter_mut().filter(|_| floor.is_none());
    for corner in slabs.flat_map(|slab| &mut slab.outline) {
        *corner = moved(*corner);
    }
}

/// Its openings keep their distance from the end that stays.
fn move_ends(wall: &mut Wall, from: (f32, f32), to: (f32, f32)) {
    let (before, keeps_end) = (wall.length(), wall.to == to);
    (wall.from, wall.to) = (from, to);
    let length = wall.length();
    for opening in wall.openings.iter_mut().filter(|_| keeps_end) {
        opening.at = tidy(opening.at + length - before);
    }
    openings::trim(&mut wall.openings, length);
}

impl Part {
    /// All that is on a floor of an unfolded piece, in the order that a click finds it.
    pub fn all(piece: &Piece, floor: u8) -> Vec<Self> {
        let walls = || (0..).zip(&piece.walls).filter(|wall| wall.1.floor == floor);
        let openings = walls().flat_map(|(index, wall)| {
            (0..wall.openings.len()).map(move |opening| Self::Opening(index, opening))
        });
        let holes = slab(piece, floor).map_or(0, |slab| slab.holes.len());
        ((0..piece.ladders.len()).map(Self::Ladder))
            .chain(openings)
            .chain(walls().map(|(index, _)| Self::Wall(index)))
            .chain((0..holes).map(Self::Hole))
            .chain((floor > 0).then_some(Self::Outline))
            .collect()
    }

    /// A ladder's point, the ends of a wall or an opening, or the corners of a floor or a hole.
    pub fn points(self, piece: &Piece, floor: u8) -> Vec<Vector> {
        let all = |points: &[(f32, f32)]| points.iter().map(|&at| at.into()).collect();
        match (self, slab(piece, floor)) {
            (Self::Wall(wall), _) => all(&[piece.walls[wall].from, piece.walls[wall].to]),
            (Self::Opening(wall, index), _) => {
                ends(&piece.walls[wall], piece.walls[wall].openings[index])
            }
            (Self::Ladder(index), _) => all(&[piece.ladders[index]]),
            (Self::Hole(index), Some(slab)) => all(&slab.holes[index]),
            (_, Some(slab)) if !slab.outline.is_empty() => all(&slab.outline),
            _ => piece.shape.corners(),
        }
    }

    pub fn distance_to(self, piece: &Piece, floor: u8, at: Vector) -> f32 {
        let thickness = match takes_openings(piece) {
            true => piece.shape.size().y,
            false => 0.0,
        };
        match self.points(piece, floor)[..] {
            [ladder] => ladder.distance(at) - LADDER_RADIUS,
            [a, b] => shapes::distance_to_segment(Segment::new(a, b), at) - thickness / 2.0,
            ref outline => shapes::distance_to(outline, at),
        }
    }

    /// Gives it new [`Self::points`]. An opening is moved by [`openings`] instead.
    pub fn set_points(self, piece: &mut Piece, floor: u8, points: &[Vector]) {
        let points: Vec<(f32, f32)> = points.iter().map(|at| at.map(tidy).into()).collect();
        match self {
            Self::Wall(wall) => move_ends(&mut piece.walls[wall], points[0], points[1]),
            Self::Opening(..) => {}
            Self::Outline => slab_mut(piece, floor).outline = points,
            Self::Hole(index) => slab_mut(piece, floor).holes[index] = points,
            Self::Ladder(index) => piece.ladders[index] = points[0],
        }
    }

    /// A floor without an outline of its own is whole.
    pub fn remove(self, piece: &mut Piece, floor: u8) {
        match self {
            Self::Wall(wall) => _ = piece.walls.remove(wall),
            Self::Opening(wall, index) => _ = piece.walls[wall].openings.remove(index),
            Self::Outline => slab_mut(piece, floor).outline.clear(),
            Self::Hole(index) => _ = slab_mut(piece, floor).holes.remove(index),
            Self::Ladder(index) => _ = piece.ladders.remove(index),
        }
    }

    pub fn title(self, piece: &Piece) -> &'static str {
        match self {
            Self::Wall(_) => "Wall",
            Self::Opening(wall, index) => openings::title(piece.walls[wall].openings[index].kind),
            Self::Outline => "Floor",
            Self::Hole(_) => "Hole",
            Self::Ladder(_) => "Ladder",
        }
    }
}

pub fn ends(wall: &Wall, opening: Opening) -> Vec<Vector> {
    let point = |along: f32| Vector::from(wall.from).lerp(wall.to.into(), along / wall.length());
    vec![point(opening.span().0), point(opening.span().1)]
}

/// How far along a wall a point is.
pub fn along(wall: &Wall, at: Vector) -> f32 {
    let from = Vector::from(wall.from);
    (at - from).dot(Vector::from(wall.to) - from) / wall.length()
}
