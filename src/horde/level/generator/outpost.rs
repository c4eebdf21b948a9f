//! A bunker and two watchtowers inside a ring of barricades, with cleared ground beyond.

use super::parts::{self, Course, building, inches, named, one_of, patch};
use super::table::Table;
use super::walkway;
use crate::horde::level::blueprints::Blueprint;
use crate::horde::terrain::{Kind, Piece, Shape};
use crate::table::Vector;
use crate::table::shapes::{self, tidy};

pub fn lay(table: &mut Table) {
    table.turn = 15.0 * table.dice.pick(24) as f32;
    let sides: u8 = one_of(&mut table.dice, &[6, 8, 8]);
    let sector = 360.0 / f32::from(sides);
    // From the centre to the middle of a barricade.
    let ring = inches(&mut table.dice, 9.5, 10.25);
    let half = shapes::toward(sector / 2.0);
    let corner = |number: u8, reach: f32| {
        shapes::toward(-sector * (f32::from(number) + 0.5)) * reach / half.y
    };
    let gates = [0, sides / 2].map(|side| sector * f32::from(side));
    if table.dice.pick(2) == 0 {
        let rim = (0..sides).map(|number| corner(number, ring + 1.0).map(tidy).into());
        let ramps = gates.map(|gate| (shapes::toward(gate) * (ring + 1.0)).map(tidy).into());
        let mound = Piece {
            height: one_of(&mut table.dice, &[1.0, 1.5]),
            ladders: ramps.to_vec(),
            ..Piece::new(Kind::Plateau, Vector::ZERO, Shape::Polygon(rim.collect()))
        };
        table.place(named("Earthwork", mound), Vector::ZERO, 0.0);
    }
    buildings(table);
    let length = 2.0 * ring * half.x / half.y;
    for side in (0..sides).map(|side| sector * f32::from(side)) {
        let stretches: &[(f32, f32)] = match gates.contains(&side) {
            true => &[(-0.32, 0.24), (0.32, 0.24)],
            false => &[(0.0, 0.76)],
        };
        for (offset, share) in stretches {
            let at = shapes::turned(Vector::new(offset * length, ring), side);
            table.place(
                parts::barricade((share * length * 4.0).round() / 4.0),
                at,
                side,
            );
        }
    }
    for gate in gates {
        let road = Course {
            kind: Kind::Road,
            through: shapes::toward(gate) * (ring + 1.6),
            heading: gate,
            width: 3.0,
            sway: one_of(&mut table.dice, &[0.0, 1.0, 1.25]),
            is_spur: true,
        };
        road.lay(table);
    }
    table.strew(2, 18.0, parts::hill);
    table.strew(2, 18.0, |dice| patch(Kind::Woods, dice, 6.0, 9.0));
    table.strew(2, 14.0, |dice| {
        named("Acid pool", patch(Kind::Hazard, dice, 4.0, 6.0))
    });
    table.strew(2, 15.0, parts::wreck);
    table.strew(2, 17.0, parts::rock);
    table.strew(5, 14.0, parts::crater);
    table.strew(2, 14.0, parts::rubble);
}

/// The towers flank the way in, or stand at opposite corners with the bunker between them.
fn buildings(table: &mut Table) {
    let dice = &mut table.dice;
    let (floors, side) = (one_of(dice, &[2, 3, 3]), one_of(dice, &[4.0, 4.5]));
    let tower = building(Blueprint::Tower, Vector::splat(side), floors, dice);
    let (size, storeys, bunker_at, towers_at) = match dice.pick(2) {
        0 => (
            parts::size(dice, (7.0, 5.0), (9.0, 6.0)),
            1,
            (0.0, -3.75),
            (4.25, 3.5),
        ),
        _ => (
            parts::size(dice, (5.0, 7.0), (5.0, 8.5)),
            2,
            (0.0, 0.0),
            (6.5, 0.0),
        ),
    };
    let bunker = building(Blueprint::Bunker, size, storeys, dice);
    let bunker = table.place(bunker, bunker_at.into(), 180.0);
    let [west, east] = [(-1.0, 270.0), (1.0, 90.0)].map(|(hand, turn)| {
        table.place(
            tower.clone(),
            Vector::new(hand * towers_at.0, towers_at.1),
            turn,
        )
    });
    let spans = match storeys {
        1 => vec![(west, east)],
        _ => vec![(west, bunker), (bunker, east)],
    };
    for span in spans {
        if let (Some(from), Some(to)) = span {
            table.missed += usize::from(!walkway::join(table, [from, to], 1));
        }
    }
}
