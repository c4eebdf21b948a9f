//! What a board and its pieces must be before any geometry is done on them.

use std::ops::RangeInclusive;

mod building;

pub use building::{MOST_OPENINGS, MOST_WALLS, WALL_HEIGHT};

use super::{FLOOR_HEIGHT, Kind, MOST_FLOORS, Piece, Shape};
use crate::table::{Problem, Vector, shapes};

pub const BOARD_SIDE: RangeInclusive<f32> = 12.0..=240.0;
pub const PIECE_SIDE: RangeInclusive<f32> = 0.05..=240.0;
pub const PIECE_HEIGHT: RangeInclusive<f32> = 0.05..=48.0;
/// A higher cliff could not be climbed in one move.
pub const PLATEAU_HEIGHT: RangeInclusive<f32> = 0.05..=5.0;
pub const HILL_HEIGHT: RangeInclusive<f32> = 0.05..=12.0;
pub const LONGEST_NAME: usize = 80;
pub const COORDINATE: RangeInclusive<f32> = -240.0..=240.0;
pub const MOST_PIECES: usize = 1000;
pub const MOST_CORNERS: usize = 128;
pub const MOST_CORNERS_IN_ALL: usize = 8000;
/// Square inches. Less than this is a line, not a footprint.
const LEAST_AREA: f32 = 0.002;

/// The fault in a length, if it has one. NaN is in no range.
pub fn length_problem(field: &str, inches: f32, range: RangeInclusive<f32>) -> Option<Problem> {
    (!range.contains(&inches)).then(|| {
        let (least, most) = range.into_inner();
        Problem::error(
            field,
            format!("must be from {least}\" to {most}\", not {inches}"),
        )
    })
}

pub fn is_in_bounds(at: Vector) -> bool {
    COORDINATE.contains(&at.x) && COORDINATE.contains(&at.y)
}

/// The fault in a point, if it has one.
pub fn point_problem(field: &str, (x, y): (f32, f32)) -> Option<Problem> {
    length_problem(field, x, COORDINATE).or_else(|| length_problem(field, y, COORDINATE))
}

pub fn problems(board: Vector, pieces: &[Piece]) -> Vec<Problem> {
    let sides = [board.x, board.y].map(|side| length_problem("board", side, BOARD_SIDE));
    let mut problems: Vec<Problem> = sides.into_iter().flatten().collect();
    if let Some(cause) = too_much(pieces) {
        problems.push(Problem::error("terrain", cause));
        return problems;
    }
    for (index, piece) in pieces.iter().enumerate() {
        problems.extend(piece.faults().map(|problem| piece.locate(index, problem)));
    }
    problems
}

/// The polygons that are wider than a piece may be. Geometry on them is sound, so a saved game
/// that holds one may go on.
pub fn oversized(pieces: &[Piece]) -> impl Iterator<Item = Problem> {
    let each = pieces.iter().enumerate();
    each.filter_map(|(index, piece)| Some(piece.locate(index, piece.oversize()?)))
}

fn too_much(pieces: &[Piece]) -> Option<String> {
    let count = pieces.len();
    if count > MOST_PIECES {
        return Some(format!(
            "{count} pieces are more than the limit of {MOST_PIECES}"
        ));
    }
    let corners: usize = pieces.iter().map(Piece::corner_count).sum();
    (corners > MOST_CORNERS_IN_ALL)
        .then(|| format!("{corners} corners are more than the limit of {MOST_CORNERS_IN_ALL}"))
}

impl Piece {
    pub fn problems(&self) -> impl Iterator<Item = Problem> + use<> {
        self.faults().chain(self.oversize())
    }

    fn locate(&self, index: usize, problem: Problem) -> Problem {
        Problem {
            field: format!("terrain[{index}].{}", problem.field),
            at: Some(self.centre()).filter(|at| at.is_finite()),
            ..problem
        }
    }

    fn oversize(&self) -> Option<Problem> {
        let (across, most) = (self.shape.size().max_element(), *PIECE_SIDE.end());
        let is_polygon = matches!(self.shape, Shape::Polygon(_));
        (is_polygon && across > most && across <= 2.0 * *COORDINATE.end()).then(|| {
            Problem::error(
                "shape",
                format!("must be at most {most}\" across, not {across}"),
            )
        })
    }

    fn faults(&self) -> impl Iterator<Item = Problem> + use<> {
        let turn = !(-360.0..=360.0).contains(&self.turn);
        [
            point_problem("at", self.at),
            turn.then(|| {
                let cause = format!("must be from -360 to 360 degrees, not {}", self.turn);
                Problem::error("turn", cause)
            }),
            shape_problem(&self.shape),
            self.gap_fault().map(|cause| Problem::error("gap", cause)),
            self.floors_fault()
                .map(|cause| Problem::error("floors", cause)),
            self.height_problem(),
            name_problem("name", &self.name),
            name_problem("group", &self.group),
            self.building_problem(),
        ]
        .into_iter()
        .flatten()
    }

    /// The heights that its kind may have. A walkway's must also be a whole number of floors.
    pub fn heights(&self) -> RangeInclusive<f32> {
        match self.kind {
            Kind::Plateau => PLATEAU_HEIGHT,
            Kind::Hill => HILL_HEIGHT,
            Kind::Walkway => FLOOR_HEIGHT..=f32::from(MOST_FLOORS - 1) * FLOOR_HEIGHT,
            _ => PIECE_HEIGHT,
        }
    }

    fn height_problem(&self) -> Option<Problem> {
        let height = self.height;
        let is_between_floors = self.kind == Kind::Walkway && height % FLOOR_HEIGHT != 0.0;
        length_problem("height", height, self.heights()).or_else(|| {
            let cause = format!("a walkway is level with a floor, 3\" or 6\" up, not {height}");
            is_between_floors.then(|| Problem::error("height", cause))
        })
    }

    fn gap_fault(&self) -> Option<String> {
        let gap = self.gap;
        match self.shape {
            _ if gap == 0.0 => None,
            Shape::Rectangle(width, _) if gap > 0.0 && gap < width => None,
            Shape::Rectangle(width, _) => Some(format!(
                "must be from 0 to less than the piece's {width}\" width, not {gap}"
            )),
            _ => Some("only a rectangle can have a gap".into()),
        }
    }

    fn floors_fault(&self) -> Option<String> {
        match self.floors {
            1 => None,
            2..=MOST_FLOORS if self.kind == Kind::Ruin && !self.blocks_movement => None,
            2..=MOST_FLOORS => Some("only a ruin that can be entered has upper floors".into()),
            floors => Some(format!("must be from 1 to {MOST_FLOORS}, not {floors}")),
        }
    }
}

fn name_problem(field: &str, name: &str) -> Option<Problem> {
    let count = name.chars().count();
    let cause = || format!("{count} characters are more than the limit of {LONGEST_NAME}");
    (count > LONGEST_NAME).then(|| Problem::error(field, cause()))
}

fn shape_problem(shape: &Shape) -> Option<Problem> {
    match shape {
        Shape::Rectangle(width, depth) | Shape::Oval(width, depth) => {
            length_problem("shape", *width, PIECE_SIDE)
                .or_else(|| length_problem("shape", *depth, PIECE_SIDE))
        }
        Shape::Polygon(corners) => polygon_problem("shape", corners),
    }
}

fn polygon_problem(field: &str, corners: &[(f32, f32)]) -> Option<Problem> {
    let fault = |cause: &str| Some(Problem::error(field, cause));
    if !(3..=MOST_CORNERS).contains(&corners.len()) {
        let count = corners.len();
        return fault(&format!(
            "a polygon has from 3 to {MOST_CORNERS} corners, not {count}"
        ));
    }
    if let Some(problem) = corners.iter().find_map(|&at| point_problem(field, at)) {
        return Some(problem);
    }
    let outline: Vec<Vector> = corners.iter().map(|&at| at.into()).collect();
    if shapes::edges(&outline).any(|edge| edge.a == edge.b) {
        fault("the polygon repeats a corner")
    } else if shapes::crosses_itself(&outline) {
        fault("the polygon crosses itself")
    } else if shapes::signed_area(&outline).abs() < LEAST_AREA {
        fault("the polygon has no area")
    } else {
        None
    }
}
