//! Seeded layouts that meet the mission's terms.

use super::{Level, LevelFile, survey};
use crate::horde::terrain::{Edge, Kind, Piece, Shape, Terrain};
use crate::table::{Dice, Vector, shapes};

/// Most drafts pass. After this many the mission's own layout stands in.
const MOST_DRAFTS: u64 = 64;
/// The room left around a loose piece, which lets the largest base by.
const LANE: f32 = 4.5;
const AREAS: [Kind; 3] = [Kind::Woods, Kind::Rubble, Kind::Crater];

/// `file` with a new board, zone and terrain. Its force, waves and objective stay.
pub fn surprise(file: &LevelFile, seed: u64) -> LevelFile {
    let mission = LevelFile::last_stand();
    let drafts = (0..MOST_DRAFTS).map(|draft| LevelFile {
        terrain: draft_terrain(&mut Dice::stream(seed, "layout", draft)),
        ..mission.clone()
    });
    let layout = drafts.into_iter().find(is_sound).unwrap_or(mission.clone());
    LevelFile {
        board: layout.board,
        deployment: layout.deployment,
        edges: layout.edges,
        terrain: layout.terrain,
        mat: None,
        ..file.clone()
    }
}

fn is_sound(file: &LevelFile) -> bool {
    Level::new(file.clone()).is_ok_and(|level| {
        let terms = survey::terms(&level.terrain, level.deployment);
        terms.iter().all(|term| term.shortfall.is_none()) && survey::problems(&level).is_empty()
    })
}

fn draft_terrain(dice: &mut Dice) -> Vec<Piece> {
    let floors = if dice.pick(4) == 0 { 2 } else { 3 };
    let mut pieces = vec![Piece::ruin(Vector::ZERO, ruin_shape(dice), floors)];
    let mut edges = Edge::ALL;
    dice.shuffle(&mut edges);
    for edge in &edges[..2] {
        let shape = blob(inches(dice, 8.0, 11.0), inches(dice, 4.5, 6.0), dice);
        let piece = Piece::new(AREAS[dice.pick(AREAS.len())], Vector::ZERO, shape);
        pieces.push(on_side(
            piece,
            *edge,
            inches(dice, -1.5, 1.5),
            inches(dice, 12.0, 14.0),
        ));
    }
    for edge in &edges[2..] {
        // The heights that hide a Warrior and show a Carnifex from each top floor.
        let height = if floors == 3 { 3.25 } else { 2.75 };
        pieces.extend(
            screen(*edge, dice)
                .into_iter()
                .map(|piece| Piece { height, ..piece }),
        );
    }
    for _ in 0..4 + dice.pick(6) {
        scatter(&mut pieces, dice);
    }
    pieces
}

/// A length on a quarter-inch grid, so that the file stays tidy.
fn inches(dice: &mut Dice, low: f32, high: f32) -> f32 {
    (dice.between(low, high) * 4.0).round() / 4.0
}

fn ruin_shape(dice: &mut Dice) -> Shape {
    let (x, y) = (inches(dice, 4.5, 6.25), inches(dice, 4.5, 6.25));
    let notch = inches(dice, 2.0, 3.5);
    let (a, b) = (x - notch, y - notch);
    match dice.pick(3) {
        0 => Shape::Rectangle(2.0 * x, 2.0 * y),
        1 => Shape::Polygon(vec![(-x, -y), (x, -y), (x, b), (a, b), (a, y), (-x, y)]),
        _ => Shape::Polygon(vec![(-a, -y), (x, -y), (x, b), (a, y), (-x, y), (-x, -b)]),
    }
}

/// A rough oval.
pub fn blob(width: f32, depth: f32, dice: &mut Dice) -> Shape {
    const CORNERS: u8 = 9;
    let corners = (0..CORNERS).map(|corner| {
        let direction = shapes::toward(-360.0 * f32::from(corner) / f32::from(CORNERS));
        let at = direction * Vector::new(width, depth) / 2.0 * dice.between(0.85, 1.05);
        ((at * 10.0).round() / 10.0).into()
    });
    Shape::Polygon(corners.collect())
}

/// Lays a piece along a side, `depth` from the board's centre.
fn on_side(piece: Piece, edge: Edge, offset: f32, depth: f32) -> Piece {
    Piece {
        at: (edge.along() * offset - edge.inward() * depth).into(),
        turn: if edge.along() == Vector::X { 0.0 } else { 90.0 },
        ..piece
    }
}

/// A wall with a gap, a wall that ends at the middle, or two hulks with a way between.
fn screen(edge: Edge, dice: &mut Dice) -> Vec<Piece> {
    let depth = inches(dice, 12.0, 14.5);
    let block = |kind, length, thickness, offset| {
        let piece = Piece::new(kind, Vector::ZERO, Shape::Rectangle(length, thickness));
        on_side(piece, edge, offset, depth)
    };
    match dice.pick(4) {
        0 | 1 => {
            let gap = inches(dice, 2.5, 3.5);
            vec![Piece {
                gap,
                ..block(Kind::Wall, inches(dice, 11.0, 12.0), 0.5, 0.0)
            }]
        }
        2 => {
            let length = inches(dice, 7.0, 10.0);
            vec![block(
                Kind::Wall,
                length,
                0.5,
                [-0.5, 0.5][dice.pick(2)] * length,
            )]
        }
        _ => [-3.75, 3.75]
            .map(|offset| block(Kind::Wreck, 4.5, 2.0, offset))
            .to_vec(),
    }
}

/// Adds a loose piece toward a corner, if there is room for it.
fn scatter(pieces: &mut Vec<Piece>, dice: &mut Dice) {
    const TRIES: usize = 12;
    let terrain = Terrain::new(Vector::splat(survey::BOARD), pieces.clone());
    for _ in 0..TRIES {
        let mut coordinate = || inches(dice, 9.0, 20.0) * [-1.0, 1.0][dice.pick(2)];
        let at = Vector::new(coordinate(), coordinate());
        let piece = loose_piece(at, dice);
        let radius = piece.shape.size().length() / 2.0;
        let gap = |solid: bool| {
            radius
                + if solid && piece.blocks_movement {
                    LANE
                } else {
                    0.5
                }
        };
        let mut others = terrain.features().iter();
        if terrain.on_board(at, gap(true))
            && others.all(|other| !other.is_within(at, gap(other.blocks_movement)))
        {
            pieces.push(piece);
            return;
        }
    }
}

fn loose_piece(at: Vector, dice: &mut Dice) -> Piece {
    let (width, depth) = (inches(dice, 4.0, 6.0), inches(dice, 3.0, 4.5));
    let piece = match dice.pick(7) {
        0 => Piece::new(Kind::Rock, at, blob(width, depth, dice)),
        1 => Piece::new(Kind::Tower, at, Shape::Oval(depth, depth)),
        2 => Piece::new(Kind::Wreck, at, Shape::Rectangle(width, 2.5)),
        3 => Piece::ruin(at, Shape::Rectangle(width, depth), 1),
        4 => Piece::new(Kind::Crater, at, Shape::Oval(width, width)),
        5 => Piece::new(Kind::Rubble, at, blob(width, depth, dice)),
        _ => Piece::new(Kind::Woods, at, blob(width + 1.0, depth + 1.0, dice)),
    };
    let turn = 15.0 * dice.pick(12) as f32;
    Piece { turn, ..piece }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_gives_its_own_layout_that_meets_the_terms() {
        let mut seen = vec![LevelFile::last_stand().terrain];
        for seed in 0..20 {
            let file = surprise(&LevelFile::bare_table(), seed);
            assert!(is_sound(&file), "seed {seed}");
            assert!(!seen.contains(&file.terrain), "seed {seed}");
            seen.push(file.terrain);
        }
    }

    #[test]
    fn a_seed_repeats_its_layout_and_keeps_the_mission() {
        let mut file = LevelFile::bare_table();
        file.force.truncate(1);
        assert_eq!(surprise(&file, 3), surprise(&file, 3));
        assert_eq!(surprise(&file, 3).force, file.force);
    }
}
