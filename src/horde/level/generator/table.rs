//! A table as it is being laid. A piece goes on only where it has room.

use crate::horde::level::{Level, survey};
use crate::horde::terrain::{Kind, Piece};
use crate::table::shapes::{self, tidy};
use crate::table::{Dice, Vector};

/// The room left round a solid piece, which lets the largest base by.
const LANE: f32 = 4.4;
/// A board of more than this many 48" squares is furnished more thinly.
const MOST_SCALE: f32 = 6.0;

pub struct Table {
    pub dice: Dice,
    pub pieces: Vec<Piece>,
    pub board: Vector,
    /// The middle of the deployment zone, about which a theme is laid out.
    pub centre: Vector,
    /// The heading that the theme takes for north.
    pub turn: f32,
    /// How many things that the theme needs found no room.
    pub missed: usize,
    outlines: Vec<Vec<Vector>>,
    /// The side that gets the next loose piece.
    side: usize,
}

impl Table {
    pub fn new(kept: &Level, mut dice: Dice) -> Self {
        let pieces = kept.file.terrain.clone();
        Self {
            side: dice.pick(4),
            dice,
            outlines: pieces.iter().map(Piece::outline).collect(),
            pieces,
            board: kept.terrain.size(),
            centre: kept.deployment.centre(),
            turn: 0.0,
            missed: 0,
        }
    }

    /// Its area, in boards of the mission's size.
    pub fn scale(&self) -> f32 {
        (self.board.element_product() / survey::BOARD.powi(2)).min(MOST_SCALE)
    }

    pub fn has_locked(&self, kind: Kind) -> bool {
        let mut pieces = self.pieces.iter();
        pieces.any(|piece| piece.locked && piece.kind == kind)
    }

    /// Where a point of the theme's plan is on the board.
    pub fn point(&self, at: Vector) -> Vector {
        self.centre + shapes::turned(at, self.turn)
    }

    /// Puts a piece at a point and a heading of the theme's plan, and gives its number.
    pub fn place(&mut self, piece: Piece, at: Vector, turn: f32) -> Option<usize> {
        self.put(posed(piece, self.point(at), self.turn + turn))
    }

    pub fn put(&mut self, piece: Piece) -> Option<usize> {
        self.room_for(&piece)?;
        self.outlines.push(piece.outline());
        self.pieces.push(piece);
        Some(self.pieces.len() - 1)
    }

    /// Puts down a road or a river, unless one is locked there already.
    pub fn run(&mut self, course: Option<Piece>) {
        if let Some(piece) = course.filter(|piece| !self.has_locked(piece.kind)) {
            self.missed += usize::from(self.put(piece).is_none());
        }
    }

    /// Deals loose pieces to each side in turn, at least `clear` from the centre. `count` is for
    /// the mission's board.
    pub fn strew(&mut self, count: usize, clear: f32, make: impl Fn(&mut Dice) -> Piece) {
        const TRIES: usize = 60;
        /// Of this many places that fit, the emptiest is taken.
        const CHOICES: usize = 3;
        for _ in 0..(count as f32 * self.scale()).round() as usize {
            self.side += 1;
            let mut fitting: Vec<(f32, Piece)> = Vec::new();
            for tried in 0..TRIES {
                let spread = if tried < TRIES * 3 / 4 { 45.0 } else { 180.0 };
                let heading = 90.0 * (self.side % 4) as f32 + self.dice.between(-spread, spread);
                let way = shapes::toward(heading);
                let rim =
                    ((self.board / 2.0 - self.centre * way.signum()) / way.abs()).min_element();
                let at =
                    self.centre + way * (clear + (rim - clear).max(0.0) * self.dice.fraction());
                let turn = 15.0 * self.dice.pick(24) as f32;
                let piece = posed(make(&mut self.dice), (at * 2.0).round() / 2.0, turn);
                fitting.extend(self.room_for(&piece).map(|room| (room, piece)));
                if fitting.len() == CHOICES {
                    break;
                }
            }
            if let Some((_, piece)) = fitting.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
                self.put(piece);
            }
        }
    }

    /// How far a piece would be from the nearest other, if it may go where it is.
    fn room_for(&self, piece: &Piece) -> Option<f32> {
        /// Further than any piece needs.
        const AMPLE: f32 = 6.0;
        let outline = piece.outline();
        let (min, max) = shapes::bounds(outline.iter().copied());
        let margin = (self.board / 2.0 - max.max(-min)).min_element();
        let least_margin = match piece.kind {
            Kind::Road | Kind::Water => -0.02,
            _ if piece.blocks_movement => LANE,
            _ => 0.5,
        };
        if margin < least_margin {
            return None;
        }
        let mut room = (margin + 2.0).min(AMPLE);
        for (other, around) in self.pieces.iter().zip(&self.outlines) {
            let (low, high) = shapes::bounds(around.iter().copied());
            if (low - max).max(min - high).max_element() > AMPLE {
                continue;
            }
            let is_on_top = match other.kind {
                Kind::Plateau => !piece.kind.is_raised() && !piece.kind.is_flat(),
                Kind::Hill => piece.kind == Kind::Woods,
                _ => false,
            };
            if is_on_top && outline.iter().all(|&at| shapes::contains(around, at)) {
                continue;
            }
            let gap = shapes::gap(&outline, around);
            if gap < clearance(piece, other).min(clearance(other, piece)) {
                return None;
            }
            room = room.min(gap);
        }
        piece.problems().next().is_none().then_some(room)
    }
}

fn posed(piece: Piece, at: Vector, turn: f32) -> Piece {
    Piece {
        at: at.map(tidy).into(),
        turn: tidy(turn.rem_euclid(360.0)),
        ..piece
    }
}

/// The least gap between two pieces: 0 where the first may lie across the second.
fn clearance(piece: &Piece, other: &Piece) -> f32 {
    use Kind::*;
    match (piece.kind, other.kind) {
        _ if piece.blocks_movement && other.blocks_movement => LANE,
        (Walkway, _) if other.blocks_movement => 1.0,
        (Walkway, Ruin | Road | Barricade | Water) => 0.0,
        (Road, Road | Water | Wreck | Barricade) => 0.0,
        (Road | Barricade, _) => 0.15,
        (Water | Rubble, _) => 0.4,
        _ => 0.9,
    }
}
