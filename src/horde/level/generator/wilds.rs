//! One ruin in open country: a wasteland, or a jungle.

use super::parts::{self, Course, building, inches, named, one_of, patch};
use super::table::Table;
use crate::horde::level::blueprints::Blueprint;
use crate::horde::terrain::{Kind, Piece, Shape};
use crate::table::{Dice, Vector, shapes};

pub fn wasteland(table: &mut Table) {
    table.turn = 15.0 * table.dice.pick(24) as f32;
    let dice = &mut table.dice;
    let blueprint = one_of(
        dice,
        &[
            Blueprint::Shell,
            Blueprint::Shell,
            Blueprint::U,
            Blueprint::L,
        ],
    );
    let size = parts::size(dice, (9.0, 8.0), (11.0, 9.5));
    let ruin = building(blueprint, size, one_of(dice, &[2, 2, 3]), dice);
    table.place(ruin, Vector::ZERO, 0.0);
    let road = Course {
        kind: Kind::Road,
        through: Vector::new(0.0, -size.y / 2.0 - 5.5),
        heading: 90.0,
        width: 3.0,
        sway: inches(&mut table.dice, 1.0, 2.0),
        is_spur: false,
    };
    road.lay(table);
    for side in [0.0, 90.0, 180.0, 270.0] {
        let dice = &mut table.dice;
        let depth = shapes::turned(size, side).y.abs() / 2.0 + inches(dice, 1.75, 2.5);
        let at = shapes::turned(Vector::new(inches(dice, -3.0, 3.0), depth), side);
        let (length, askew) = (inches(dice, 3.5, 5.0), 5.0 * dice.pick(5) as f32 - 10.0);
        table.place(parts::barricade(length), at, side + askew);
    }
    table.strew(2, 16.0, parts::hill);
    table.strew(2, 16.0, |dice| {
        let mesa = Piece {
            height: one_of(dice, &[1.5, 2.0, 2.5, 3.0]),
            ..patch(Kind::Plateau, dice, 7.0, 11.0)
        };
        named("Mesa", mesa)
    });
    table.strew(1, 16.0, parts::remnant);
    table.strew(2, 13.0, |dice| {
        named("Toxic pool", patch(Kind::Hazard, dice, 4.5, 7.5))
    });
    table.strew(2, 12.0, parts::wreck);
    table.strew(3, 13.0, parts::rock);
    table.strew(5, 10.0, parts::crater);
    table.strew(3, 9.0, parts::rubble);
}

pub fn jungle(table: &mut Table) {
    table.turn = 15.0 * table.dice.pick(24) as f32;
    let dice = &mut table.dice;
    let size = parts::size(dice, (8.0, 8.0), (9.5, 9.0));
    let blueprint = one_of(dice, &[Blueprint::Shell, Blueprint::Shell, Blueprint::U]);
    let temple = building(blueprint, size, one_of(dice, &[2, 2, 3]), dice);
    let terrace = Piece {
        height: 1.0,
        ladders: Vec::from([-1.0, 1.0].map(|side| (side * (size.x / 2.0 + 2.0), 0.0))),
        ..Piece::new(
            Kind::Plateau,
            Vector::ZERO,
            Shape::Rectangle(size.x + 4.0, size.y + 4.0),
        )
    };
    if dice.pick(2) == 0 {
        table.place(named("Terrace", terrace), Vector::ZERO, 0.0);
    }
    table.place(named("Temple", temple), Vector::ZERO, 0.0);
    let dice = &mut table.dice;
    let river = Course {
        kind: Kind::Water,
        through: Vector::new(0.0, inches(dice, 12.5, 14.0)),
        heading: 90.0,
        width: inches(dice, 2.5, 3.5),
        sway: inches(dice, 2.0, 3.0),
        is_spur: false,
    };
    let trail = Course {
        kind: Kind::Road,
        through: Vector::new(one_of(dice, &[-1.0, 1.0]) * (size.x / 2.0 + 5.0), 0.0),
        heading: 0.0,
        width: 2.0,
        sway: 1.5,
        is_spur: false,
    };
    for (name, course) in [("River", river), ("Trail", trail)] {
        let piece = course.piece(table).map(|piece| named(name, piece));
        table.run(piece);
    }
    table.strew(1, 16.0, parts::hill);
    table.strew(8, 13.0, |dice| thicket(dice, 7.0, 12.0));
    table.strew(1, 13.0, |dice| {
        named("Bog", patch(Kind::Hazard, dice, 4.0, 6.0))
    });
    table.strew(2, 11.0, parts::rock);
    table.strew(8, 12.0, |dice| thicket(dice, 4.5, 7.0));
    table.strew(8, 9.0, |dice| {
        named("Undergrowth", patch(Kind::Woods, dice, 3.0, 5.0))
    });
}

fn thicket(dice: &mut Dice, least: f32, most: f32) -> Piece {
    let trees = Piece {
        height: 6.0,
        blocks_sight: true,
        ..patch(Kind::Woods, dice, least, most)
    };
    named("Jungle", trees)
}
