//! A grid of streets, a building in each block, and walkways from one to the next.

use super::parts::{self, Course, building, inches, named, one_of, patch, quarter_turn};
use super::table::Table;
use super::walkway;
use crate::horde::level::blueprints::Blueprint;
use crate::horde::terrain::{Kind, Piece};
use crate::table::{Dice, Vector, shapes};

/// Blocks are built up this far out from the middle one.
const RINGS: i8 = 2;
/// Between a street and a building.
const PAVEMENT: f32 = 0.75;

struct Streets {
    /// From one street's middle to the next, going east and going north.
    pitch: Vector,
    width: f32,
}

impl Streets {
    /// The ground that one block has to build on.
    fn lot(&self) -> Vector {
        self.pitch - self.width - 2.0 * PAVEMENT
    }
}

pub fn lay(table: &mut Table) {
    table.turn = one_of(
        &mut table.dice,
        &[0.0, 0.0, 0.0, 0.0, 10.0, -10.0, 15.0, -15.0],
    );
    let streets = Streets {
        pitch: parts::size(&mut table.dice, (15.0, 15.0), (18.0, 18.0)),
        width: one_of(&mut table.dice, &[3.5, 4.0]),
    };
    for line in -RINGS..RINGS {
        for (axis, heading) in [(Vector::X, 0.0), (Vector::Y, 90.0)] {
            let through = axis * streets.pitch * (f32::from(line) + 0.5);
            let street = Course {
                kind: Kind::Road,
                through,
                heading,
                width: streets.width,
                sway: 0.0,
                is_spur: false,
            };
            // One along the rim would be a sliver.
            if (table.point(through).abs() + 4.0)
                .cmplt(table.board / 2.0)
                .all()
            {
                street.lay(table);
            }
        }
    }
    let built = blocks(table, &streets);
    walkways(table, &built);
    furnish(table, &streets);
}

/// Gives each new ruin's number, with its block.
fn blocks(table: &mut Table, streets: &Streets) -> Vec<(Vector, usize)> {
    let turn = quarter_turn(&mut table.dice);
    let lot = shapes::turned(streets.lot(), turn).abs();
    let hall = building(Blueprint::Shell, lot, 3, &mut table.dice);
    let hall = table.place(hall, Vector::ZERO, turn);
    let mut built = Vec::from_iter(hall.map(|hall| (Vector::ZERO, hall)));
    let mut corners = [tall_block, park, corner_house, corner_house, tall_block];
    table.dice.shuffle(&mut corners);
    let mut corners = corners.iter().cycle();
    let rows = (-RINGS..=RINGS).flat_map(|x| (-RINGS..=RINGS).map(move |y| (x, y)));
    for (x, y) in rows.filter(|&block| block != (0, 0)) {
        let block = Vector::new(x.into(), y.into());
        let is_corner = x != 0 && y != 0 && (x + y) % 2 == 0;
        let make = is_corner.then(|| corners.next()).flatten().copied();
        // Smaller and smaller, until one fits between the streets and the board's edge.
        let placed = [1.0, 0.9, 0.8, 0.7, 0.6, 0.5]
            .into_iter()
            .find_map(|share| {
                let dice = &mut table.dice;
                let wanted = streets.lot()
                    * share
                    * Vector::new(dice.between(0.8, 1.0), dice.between(0.8, 1.0));
                let size = (wanted * 2.0).round() / 2.0;
                let inward = -Vector::new(x.signum().into(), y.signum().into());
                let facing = (shapes::heading_of(inward) / 90.0).ceil() * 90.0;
                let turn = facing + one_of(dice, &[0.0, 0.0, 90.0, 90.0, 180.0]);
                let piece = make.unwrap_or(house)(shapes::turned(size, turn).abs(), dice);
                let slack = (streets.lot() - size) / 2.0;
                let drift = (Vector::ONE - inward.abs()) * one_of(dice, &[-1.0, 0.0, 1.0]);
                table.place(
                    piece,
                    block * streets.pitch + (inward + drift) * slack,
                    turn,
                )
            });
        let ruin = placed.filter(|&piece| table.pieces[piece].floors > 1);
        built.extend(ruin.map(|piece| (block, piece)));
    }
    built
}

fn house(size: Vector, dice: &mut Dice) -> Piece {
    let blueprint = one_of(
        dice,
        &[Blueprint::U, Blueprint::U, Blueprint::L, Blueprint::Shell],
    );
    building(blueprint, size, one_of(dice, &[2, 2, 3]), dice)
}

fn corner_house(size: Vector, dice: &mut Dice) -> Piece {
    let blueprint = one_of(dice, &[Blueprint::Corner, Blueprint::L]);
    building(
        blueprint,
        size.min(Vector::splat(10.0)),
        one_of(dice, &[2, 3]),
        dice,
    )
}

fn tall_block(size: Vector, dice: &mut Dice) -> Piece {
    let size = size
        .map(shapes::tidy)
        .min(parts::size(dice, (6.0, 6.0), (8.0, 8.0)));
    let block = Piece {
        height: inches(dice, 6.0, 10.0),
        ..parts::block(Kind::Tower, size.x, size.y)
    };
    named("Tower block", block)
}

fn park(size: Vector, dice: &mut Dice) -> Piece {
    let shape = parts::blob(size.x * 0.95, size.y * 0.95, dice);
    named("Park", Piece::new(Kind::Woods, Vector::ZERO, shape))
}

/// Two or three, those from the middle block first.
fn walkways(table: &mut Table, built: &[(Vector, usize)]) {
    let mut pairs = Vec::new();
    for (index, first) in built.iter().enumerate() {
        let is_next_door = |second: &&(Vector, usize)| first.0.distance(second.0) == 1.0;
        let neighbours = built[index + 1..].iter().filter(is_next_door);
        pairs.extend(neighbours.map(|second| (first.0 != Vector::ZERO, [first.1, second.1])));
    }
    table.dice.shuffle(&mut pairs);
    pairs.sort_by_key(|pair| pair.0);
    let mut from_middle = 1 + table.dice.pick(2);
    let (mut laid, most) = (0, (3.0 * table.scale()).ceil() as usize);
    for (is_outer, ends) in pairs {
        let floors = one_of(&mut table.dice, &[[1, 2], [1, 2], [2, 1]]);
        if laid < most
            && (is_outer || from_middle > 0)
            && floors
                .into_iter()
                .any(|floor| walkway::join(table, ends, floor))
        {
            laid += 1;
            from_middle -= usize::from(!is_outer);
        }
    }
    table.missed += usize::from(laid == 0);
}

/// A barricade across each street that leads to the middle, and the litter of a battle.
fn furnish(table: &mut Table, streets: &Streets) {
    let hand = one_of(&mut table.dice, &[-1.0, 1.0]);
    for side in [0.0, 90.0, 180.0, 270.0] {
        let half = shapes::turned(streets.pitch, side).abs() / 2.0;
        let dice = &mut table.dice;
        let barrier = Vector::new(
            hand * half.x,
            half.y - streets.width / 2.0 - inches(dice, 0.5, 2.0),
        );
        let (askew, slewed) = (inches(dice, -12.0, 12.0).round(), 5.0 * dice.pick(9) as f32);
        let hulk = Vector::new(-hand * half.x, half.y + inches(dice, 5.0, 10.0));
        let wreck = (dice.pick(4) > 0).then(|| parts::wreck(dice));
        let barricade = parts::barricade(streets.width);
        table.place(barricade, shapes::turned(barrier, side), side + askew);
        wreck
            .and_then(|wreck| table.place(wreck, shapes::turned(hulk, side), side + 70.0 + slewed));
    }
    table.strew(1, 14.0, |dice| {
        named("Chemical spill", patch(Kind::Hazard, dice, 3.5, 6.0))
    });
    table.strew(3, 10.0, parts::crater);
    table.strew(7, 10.0, |dice| patch(Kind::Rubble, dice, 2.5, 5.5));
}
