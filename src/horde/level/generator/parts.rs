//! The pieces that the themes share, each at the origin and in a size of its own.

use super::table::Table;
use crate::horde::level::blueprints::Blueprint;
use crate::horde::terrain::{Kind, OpeningKind, Piece, Shape};
use crate::table::shapes::{self, tidy};
use crate::table::{Dice, Vector};

/// A length on a quarter-inch grid, which a tape can measure.
pub fn inches(dice: &mut Dice, low: f32, high: f32) -> f32 {
    (dice.between(low, high) * 4.0).round() / 4.0
}

/// A width and a depth in half inches.
pub fn size(dice: &mut Dice, least: (f32, f32), most: (f32, f32)) -> Vector {
    let size = Vector::new(dice.between(least.0, most.0), dice.between(least.1, most.1));
    (size * 2.0).round() / 2.0
}

pub fn one_of<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.pick(choices.len())]
}

pub fn quarter_turn(dice: &mut Dice) -> f32 {
    90.0 * dice.pick(4) as f32
}

/// A rough oval.
pub fn blob(width: f32, depth: f32, dice: &mut Dice) -> Shape {
    const CORNERS: u8 = 11;
    let corners = (0..CORNERS).map(|corner| {
        let direction = shapes::toward(-360.0 * f32::from(corner) / f32::from(CORNERS));
        let at = direction * Vector::new(width, depth) / 2.0 * dice.between(0.85, 1.05);
        ((at * 10.0).round() / 10.0).into()
    });
    Shape::Polygon(corners.collect())
}

pub fn named(name: &str, piece: Piece) -> Piece {
    Piece {
        name: name.into(),
        ..piece
    }
}

pub fn block(kind: Kind, width: f32, depth: f32) -> Piece {
    Piece::new(kind, Vector::ZERO, Shape::Rectangle(width, depth))
}

/// A rough oval that is from `least` to `most` long.
pub fn patch(kind: Kind, dice: &mut Dice, least: f32, most: f32) -> Piece {
    let length = dice.between(least, most);
    let shape = blob(length, length * dice.between(0.6, 0.85), dice);
    Piece::new(kind, Vector::ZERO, shape)
}

pub fn crater(dice: &mut Dice) -> Piece {
    let across = inches(dice, 3.0, 5.5);
    Piece::new(Kind::Crater, Vector::ZERO, Shape::Oval(across, across))
}

pub fn rubble(dice: &mut Dice) -> Piece {
    patch(Kind::Rubble, dice, 3.0, 6.0)
}

pub fn rock(dice: &mut Dice) -> Piece {
    Piece {
        height: inches(dice, 1.5, 4.0),
        ..patch(Kind::Rock, dice, 2.5, 5.0)
    }
}

pub fn wreck(dice: &mut Dice) -> Piece {
    Piece {
        height: inches(dice, 1.75, 2.5),
        ..block(Kind::Wreck, inches(dice, 4.0, 5.0), inches(dice, 2.0, 2.5))
    }
}

pub fn hill(dice: &mut Dice) -> Piece {
    Piece {
        height: one_of(dice, &[1.5, 2.0, 2.5]),
        ..patch(Kind::Hill, dice, 8.0, 13.0)
    }
}

pub fn barricade(length: f32) -> Piece {
    block(Kind::Barricade, length, 0.6)
}

/// A ready-made building. In a ruin, some windows are bricked up and some are blown wide.
pub fn building(blueprint: Blueprint, size: Vector, floors: u8, dice: &mut Dice) -> Piece {
    let mut piece = blueprint.build(Vector::ZERO, size, floors);
    if matches!(blueprint, Blueprint::Bunker | Blueprint::Tower) {
        return named(blueprint.title(), piece);
    }
    for wall in &mut piece.walls {
        let is_long = wall.openings.len() > 2;
        wall.openings.retain_mut(|opening| match dice.pick(9) {
            _ if opening.kind != OpeningKind::Window || !is_long => true,
            0 => false,
            1 => {
                opening.kind = OpeningKind::Breach;
                true
            }
            _ => true,
        });
    }
    piece
}

/// What is left of a small house.
pub fn remnant(dice: &mut Dice) -> Piece {
    let blueprint = one_of(dice, &[Blueprint::Corner, Blueprint::Corner, Blueprint::U]);
    let (size, floors) = (size(dice, (5.0, 4.5), (7.5, 6.0)), one_of(dice, &[1, 2, 2]));
    building(blueprint, size, floors, dice)
}

/// A road or a river, on the theme's plan.
pub struct Course {
    pub kind: Kind,
    pub through: Vector,
    pub heading: f32,
    pub width: f32,
    /// How far it winds to each side.
    pub sway: f32,
    /// It starts at `through`, rather than at an edge.
    pub is_spur: bool,
}

impl Course {
    /// From edge to edge, with its corners in pairs across it. None if it misses the board.
    pub fn piece(&self, table: &mut Table) -> Option<Piece> {
        let (start, reach) = (table.point(self.through), table.board.length());
        let way = shapes::toward(table.turn + self.heading);
        let step = (reach / 28.0).max(3.0);
        let steps = (reach / step).ceil() as i16;
        let wavelength = table.dice.between(30.0, 44.0) * one_of(&mut table.dice, &[-1.0, 1.0]);
        let rung = |station: i16| {
            let along = f32::from(station) * step;
            let wave = shapes::toward(360.0 * along / wavelength);
            let slope = self.sway * wave.y * std::f32::consts::TAU / wavelength;
            let middle = start + way * along + way.perp() * self.sway * wave.x;
            let across = (way.perp() - way * slope).normalize() * self.width / 2.0;
            [middle - across, middle + across]
        };
        let half = table.board / 2.0;
        let all = Vec::from_iter((if self.is_spur { 0 } else { -steps }..=steps).map(rung));
        let runs = all.split(|rung| rung.iter().any(|at| (at.abs() + 0.5).cmpgt(half).any()));
        let mut rungs = runs.max_by_key(|run| run.len())?.to_vec();
        let at_edge = |rung: [Vector; 2], way: Vector| {
            rung.map(|at| at + way * ((half - at * way.signum()) / way.abs()).min_element())
        };
        rungs.push(at_edge(*rungs.last()?, way));
        if !self.is_spur {
            rungs.insert(0, at_edge(rungs[0], -way));
        }
        if self.sway == 0.0 {
            rungs.drain(1..rungs.len() - 1);
        }
        let left = rungs.iter().rev().map(|rung| rung[1]);
        let outline = Vec::from_iter(rungs.iter().map(|rung| rung[0]).chain(left));
        let area = shapes::signed_area(&outline);
        if area < self.width * 6.0 {
            return None;
        }
        let (min, max) = shapes::bounds(outline.iter().copied());
        let (centre, size) = (min.midpoint(max).map(tidy), (max - min).map(tidy));
        if area > 0.999 * size.element_product() {
            return Some(Piece {
                at: centre.into(),
                turn: if size.y > size.x { 90.0 } else { 0.0 },
                ..block(self.kind, size.max_element(), size.min_element())
            });
        }
        let corners = outline.iter().map(|at| (at - centre).map(tidy).into());
        Some(Piece::new(
            self.kind,
            centre,
            Shape::Polygon(corners.collect()),
        ))
    }

    pub fn lay(&self, table: &mut Table) {
        let piece = self.piece(table);
        table.run(piece);
    }
}
