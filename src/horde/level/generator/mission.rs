//! A table on the mission's terms: a ruin, area terrain on two sides and walls on the others.

use super::parts::{self, blob, block, building, inches, one_of, patch, quarter_turn};
use super::table::Table;
use crate::horde::level::blueprints::Blueprint;
use crate::horde::level::{Zone, survey};
use crate::horde::terrain::{Kind, Piece, Terrain};
use crate::table::{Dice, Vector, shapes};

/// Which of these hides a Warrior and shows a Carnifex depends on the ruin.
const WALL_HEIGHTS: [f32; 7] = [3.25, 3.0, 2.75, 3.5, 2.5, 3.75, 2.25];
/// Loose pieces keep this far from the centre.
const CLEAR: f32 = 17.0;

pub fn lay(table: &mut Table) {
    let dice = &mut table.dice;
    let (blueprint, floors) = one_of(
        dice,
        &[
            (Blueprint::Shell, 3),
            (Blueprint::Shell, 3),
            (Blueprint::Shell, 2),
            (Blueprint::U, 2),
            (Blueprint::L, 2),
        ],
    );
    let size = parts::size(dice, (10.0, 9.5), (13.0, 12.5));
    let (ruin, turn) = (building(blueprint, size, floors, dice), quarter_turn(dice));
    // The centre of an L is its inner corner, and the ruin has to cover the board's.
    let shift = Vector::new(1.0, -1.0) * if blueprint == Blueprint::L { 1.5 } else { 0.0 };
    table.place(ruin, shapes::turned(shift, turn), turn);

    let mut sides = [0.0, 90.0, 180.0, 270.0];
    table.dice.shuffle(&mut sides);
    for &side in &sides[..2] {
        let dice = &mut table.dice;
        let kind = one_of(
            dice,
            &[Kind::Woods, Kind::Woods, Kind::Rubble, Kind::Crater],
        );
        let shape = blob(inches(dice, 8.0, 11.0), inches(dice, 4.5, 6.0), dice);
        let at = Vector::new(inches(dice, -1.5, 1.5), inches(dice, 12.0, 14.0));
        table.place(Piece::new(kind, at, shape), shapes::turned(at, side), side);
    }
    let mut walls = Vec::new();
    for &side in &sides[2..] {
        let depth = inches(&mut table.dice, 12.0, 14.5);
        for (piece, offset) in screen(&mut table.dice) {
            let at = shapes::turned(Vector::new(offset, depth), side);
            walls.extend(table.place(piece, at, side));
        }
    }
    let mut unmet_at = |height: f32| {
        walls
            .iter()
            .for_each(|&wall| table.pieces[wall].height = height);
        unmet(table)
    };
    if !WALL_HEIGHTS.into_iter().any(|height| unmet_at(height) == 0) {
        unmet_at(WALL_HEIGHTS[0]);
    }

    table.strew(2, CLEAR + 3.0, parts::remnant);
    table.strew(2, CLEAR + 3.0, |dice| match dice.pick(3) {
        0 => patch(Kind::Woods, dice, 6.0, 8.0),
        _ => Piece {
            height: 1.5,
            ..patch(Kind::Hill, dice, 7.0, 10.0)
        },
    });
    table.strew(2, CLEAR, |dice| {
        one_of(dice, &[parts::rock, parts::wreck])(dice)
    });
    table.strew(4, CLEAR, |dice| {
        one_of(dice, &[parts::crater, parts::rubble])(dice)
    });
    table.missed += unmet(table);
}

fn unmet(table: &Table) -> usize {
    let zone = Zone::Circle {
        at: table.centre.into(),
        radius: survey::DEPLOYMENT_RADIUS,
    };
    let terms = survey::terms(&Terrain::new(table.board, table.pieces.clone()), zone);
    terms.iter().filter(|term| term.shortfall.is_some()).count()
}

/// A wall with a gap, a wall that ends at the middle, or two hulks with a way between. Each comes
/// with its distance along the side.
fn screen(dice: &mut Dice) -> Vec<(Piece, f32)> {
    match dice.pick(4) {
        0 | 1 => {
            let gap = inches(dice, 2.5, 3.5);
            let wall = block(Kind::Wall, inches(dice, 11.0, 12.0), 0.5);
            vec![(Piece { gap, ..wall }, 0.0)]
        }
        2 => {
            let length = inches(dice, 7.0, 10.0);
            vec![(
                block(Kind::Wall, length, 0.5),
                one_of(dice, &[-0.5, 0.5]) * length,
            )]
        }
        _ => Vec::from([-4.25, 4.25].map(|offset| (block(Kind::Wreck, 4.0, 2.25), offset))),
    }
}
