//! Pieces of every kind with random figures, for property tests.

use super::{Kind, Opening, OpeningKind, Piece, Shape, Slab, Wall};
use crate::table::{Dice, Vector};

fn openings(length: f32, dice: &mut Dice) -> Vec<Opening> {
    use OpeningKind::{Breach, Door, Window};
    let bays = (length / 3.0).floor();
    let each = (0..bays as u8).filter_map(|bay| {
        let kind = *[Window, Window, Door, Breach].get(dice.pick(7))?;
        let at = (f32::from(bay) + 0.5) * length / bays;
        Some(Opening {
            kind,
            at,
            width: dice.between(1.0, 2.6),
        })
    });
    each.collect()
}

pub fn building(at: Vector, dice: &mut Dice) -> Piece {
    let (x, y) = (dice.between(2.0, 5.5), dice.between(2.0, 5.5));
    let mut piece = Piece::ruin(
        at,
        Shape::Rectangle(2.0 * x, 2.0 * y),
        1 + dice.pick(3) as u8,
    );
    (piece.turn, piece.roof, piece.difficult) = (
        dice.between(-180.0, 180.0),
        dice.pick(4) == 0,
        dice.pick(3) > 0,
    );
    let corners = [(-x, -y), (x, -y), (x, y), (-x, y)].map(Vector::from);
    for floor in 0..piece.floors {
        for side in 0..4 {
            let mut wall = Wall::new(corners[side], corners[(side + 1) % 4], floor);
            wall.openings = openings(wall.length(), dice);
            wall.height = [3.0, 3.0, 3.0, dice.between(0.4, 3.0)][dice.pick(4)];
            piece.walls.extend((dice.pick(5) > 0).then_some(wall));
        }
        if floor > 0 {
            let (cut, hole) = (dice.between(-0.5, 0.8), dice.between(0.2, 0.6));
            let outline = vec![
                (-x, -y),
                (x, -y),
                (x, cut * y),
                (cut * x, cut * y),
                (cut * x, y),
                (-x, y),
            ];
            let hole = vec![
                (-hole * x, -hole * y),
                (0.1, -hole * y),
                (0.0, -0.1),
                (-hole * x, 0.0),
            ];
            let holes = Vec::from_iter((dice.pick(2) == 0).then_some(hole));
            piece.slabs.push(Slab {
                floor,
                outline,
                holes,
            });
        }
    }
    piece
        .ladders
        .extend((dice.pick(2) == 0).then_some((0.5 - x, 0.5 - y)));
    piece
}

pub fn piece(at: Vector, dice: &mut Dice) -> Piece {
    let kind = Kind::ALL[dice.pick(Kind::ALL.len())];
    let (long, wide) = (dice.between(4.0, 11.0), dice.between(3.0, 7.0));
    let shape = match kind {
        Kind::Ruin => return building(at, dice),
        Kind::Wall | Kind::Barricade => Shape::Rectangle(long, 0.4),
        Kind::Walkway | Kind::Road => Shape::Rectangle(long + 4.0, 2.5),
        Kind::Tower | Kind::Rock | Kind::Wreck => Shape::Rectangle(long / 3.0, wide / 2.0),
        _ => Shape::Oval(long, wide),
    };
    let mut piece = Piece {
        turn: dice.between(-180.0, 180.0),
        ..Piece::new(kind, at, shape)
    };
    match kind {
        Kind::Wall => piece.openings = openings(long, dice),
        Kind::Walkway => piece.height = [3.0, 6.0][dice.pick(2)],
        Kind::Hill | Kind::Plateau => piece.height = dice.between(0.5, 4.0),
        _ => {}
    }
    piece
}

/// Some buildings and some other pieces, heaped anyhow within `reach` of the centre.
pub fn table(buildings: usize, others: usize, reach: f32, dice: &mut Dice) -> Vec<Piece> {
    let each = (0..buildings + others).map(|number| {
        let at = Vector::new(dice.between(-reach, reach), dice.between(-reach, reach));
        if number < buildings {
            building(at, dice)
        } else {
            piece(at, dice)
        }
    });
    each.collect()
}
