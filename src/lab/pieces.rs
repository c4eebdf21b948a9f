//! The pieces of a level of either game, and names that tell them apart.

use std::collections::BTreeMap;

use crate::files::Level;
use crate::horde::terrain::{Kind, Piece, Shape};
use crate::table::{Vector, shapes};

/// An asteroid is given about its middle, and turned by its first side, so that one which has
/// only moved keeps its shape.
pub fn of(level: &Level) -> Vec<Piece> {
    let asteroid = |corners: Vec<Vector>| {
        let middle = corners.iter().sum::<Vector>() / corners.len() as f32;
        let turn = shapes::heading_of(corners[1] - corners[0]);
        let own = corners
            .iter()
            .map(|&at| shapes::turned(at - middle, -turn).into());
        Piece {
            name: "Asteroid".into(),
            turn,
            ..Piece::new(Kind::Rock, middle, Shape::Polygon(own.collect()))
        }
    };
    match level {
        Level::Horde(level) => level.file.terrain.clone(),
        Level::Dogfight(level) => {
            let rocks = level.file().asteroids.iter();
            rocks.map(|rock| asteroid(rock.corners())).collect()
        }
    }
}

/// Each piece's title, with its part of the board or its place where another has the same.
pub fn names(pieces: &[Piece], board: Vector) -> Vec<String> {
    let quarter = |piece: &Piece| match piece.centre() {
        at if (at / board).length() < 0.1 => "centre",
        at => shapes::compass(at / board),
    };
    let mut counts: BTreeMap<(&str, &str), usize> = BTreeMap::new();
    for (piece, part) in pieces
        .iter()
        .flat_map(|piece| [(piece, ""), (piece, quarter(piece))])
    {
        *counts.entry((piece.title(), part)).or_default() += 1;
    }
    let name = |piece: &Piece| {
        let (title, part) = (piece.title(), quarter(piece));
        let [x, y] = (piece.centre().round() + 0.0).to_array();
        match (counts[&(title, "")], counts[&(title, part)]) {
            (1, _) => title.to_owned(),
            (_, 1) => format!("{title} ({part})"),
            _ => format!("{title} ({x}, {y})"),
        }
    };
    pieces.iter().map(name).collect()
}
