//! What a piece's walls, floors and ladders must be.

use std::ops::RangeInclusive;

use super::{PIECE_SIDE, length_problem, point_problem, polygon_problem};
use crate::horde::terrain::{Kind, Opening, Piece, Shape, Slab, Wall};
use crate::table::Problem;

pub const WALL_HEIGHT: RangeInclusive<f32> = 0.1..=12.0;
pub const OPENING_WIDTH: RangeInclusive<f32> = 0.1..=240.0;
/// In one piece, one wall, one floor and one piece.
pub const MOST_WALLS: usize = 256;
pub const MOST_OPENINGS: usize = 64;
pub const MOST_HOLES: usize = 16;
pub const MOST_LADDERS: usize = 16;
/// How far an opening may overrun its wall or its neighbour, since files hold hundredths.
const ROUNDING: f32 = 0.03;

impl Piece {
    /// What it counts for against the limit on corners.
    pub(super) fn corner_count(&self) -> usize {
        let walls = self.walls.iter().map(|wall| 2 + wall.openings.len());
        let rims = self
            .slabs
            .iter()
            .flat_map(|slab| slab.holes.iter().chain([&slab.outline]));
        self.shape.corners().len()
            + 4 * self.openings.len()
            + walls.sum::<usize>()
            + rims.map(Vec::len).sum::<usize>()
    }

    /// The first fault in its walls, floors and ladders.
    pub(super) fn building_problem(&self) -> Option<Problem> {
        let each_wall = self.walls.iter().enumerate();
        let each_slab = self.slabs.iter().enumerate();
        (self.misplaced())
            .or_else(|| too_many("walls", self.walls.len(), MOST_WALLS))
            .or_else(|| too_many("ladders", self.ladders.len(), MOST_LADDERS))
            .or_else(|| {
                self.ladders
                    .iter()
                    .find_map(|&at| point_problem("ladders", at))
            })
            .or_else(|| openings_problem("openings", &self.openings, self.shape.size().x))
            .or_else(|| { each_wall }.find_map(|(index, wall)| self.wall_problem(index, wall)))
            .or_else(|| { each_slab }.find_map(|(index, slab)| self.slab_problem(index, slab)))
    }

    /// A field that this kind of piece cannot have.
    fn misplaced(&self) -> Option<Problem> {
        let is_building = matches!(self.kind, Kind::Ruin | Kind::Walkway) && !self.blocks_movement;
        let is_wall = matches!(self.shape, Shape::Rectangle(..))
            && self.blocks_movement
            && self.kind.is_solid();
        let building = "only a ruin or a walkway that can be entered has this";
        let faults = [
            ("walls", !self.walls.is_empty() && !is_building, building),
            ("slabs", !self.slabs.is_empty() && !is_building, building),
            ("roof", self.roof && !is_building, building),
            (
                "ladders",
                !self.ladders.is_empty() && !is_building && self.kind != Kind::Plateau,
                "only a ruin, a walkway or a plateau has ladders",
            ),
            (
                "openings",
                !self.openings.is_empty() && !is_wall,
                "only a rectangular wall, tower, rock or wreck that blocks movement has these: a ruin's go in its walls",
            ),
            (
                "gap",
                !self.openings.is_empty() && self.gap != 0.0,
                "cannot go with openings: make it a Breach among them",
            ),
            (
                "blocks_movement",
                self.kind == Kind::Walkway && self.blocks_movement,
                "a walkway cannot be solid",
            ),
            (
                "difficult",
                self.kind == Kind::Walkway && self.difficult,
                "a walkway is always clear",
            ),
            (
                "dangerous",
                self.dangerous && (self.blocks_movement || self.kind == Kind::Walkway),
                "only ground that can be entered is dangerous",
            ),
        ];
        let (field, _, cause) = faults.into_iter().find(|fault| fault.1)?;
        Some(Problem::error(field, cause))
    }

    fn wall_problem(&self, index: usize, wall: &Wall) -> Option<Problem> {
        let field = |name: &str| format!("walls[{index}].{name}");
        point_problem(&field("from"), wall.from)
            .or_else(|| point_problem(&field("to"), wall.to))
            .or_else(|| length_problem(&format!("walls[{index}]"), wall.length(), PIECE_SIDE))
            .or_else(|| length_problem(&field("height"), wall.height, WALL_HEIGHT))
            .or_else(|| self.floor_problem(&field("floor"), wall.floor))
            .or_else(|| openings_problem(&field("openings"), &wall.openings, wall.length()))
    }

    fn slab_problem(&self, index: usize, slab: &Slab) -> Option<Problem> {
        let field = |name: &str| format!("slabs[{index}].{name}");
        let fault = |holds: bool, cause: &str| holds.then(|| Problem::error(field("floor"), cause));
        let is_repeated = self.slabs[..index]
            .iter()
            .any(|other| other.floor == slab.floor);
        let outline = Some(&slab.outline).filter(|outline| !outline.is_empty());
        fault(
            slab.floor == 0,
            "the ground has no slab: the first floor above it is 1",
        )
        .or_else(|| self.floor_problem(&field("floor"), slab.floor))
        .or_else(|| fault(is_repeated, "that floor has a slab already"))
        .or_else(|| polygon_problem(&field("outline"), outline?))
        .or_else(|| too_many(&field("holes"), slab.holes.len(), MOST_HOLES))
        .or_else(|| {
            slab.holes
                .iter()
                .find_map(|hole| polygon_problem(&field("holes"), hole))
        })
    }

    fn floor_problem(&self, field: &str, floor: u8) -> Option<Problem> {
        let floors = self.levels();
        let (lowest, highest) = (floors.start, floors.end.saturating_sub(1));
        let cause = match lowest == highest {
            true => format!("this piece has only floor {lowest}, not {floor}; the ground is 0"),
            false => {
                format!("this piece has floors {lowest} to {highest}, not {floor}; the ground is 0")
            }
        };
        (!floors.contains(&floor)).then(|| Problem::error(field, cause))
    }
}

fn too_many(field: &str, count: usize, most: usize) -> Option<Problem> {
    (count > most)
        .then(|| Problem::error(field, format!("{count} are more than the limit of {most}")))
}

fn openings_problem(field: &str, openings: &[Opening], length: f32) -> Option<Problem> {
    let problem = |(index, opening): (usize, &Opening)| {
        let (field, (start, end)) = (format!("{field}[{index}]"), opening.span());
        let overlaps =
            |other: &Opening| other.span().0.max(start) + ROUNDING < other.span().1.min(end);
        length_problem(&format!("{field}.width"), opening.width, OPENING_WIDTH).or_else(|| {
            let cause = if !(start >= -ROUNDING && end <= length + ROUNDING) {
                format!(
                    "runs from {start:.2}\" to {end:.2}\" along a wall that is {length:.2}\" long"
                )
            } else {
                format!(
                    "overlaps opening {}",
                    openings[..index].iter().position(overlaps)?
                )
            };
            Some(Problem::error(field, cause))
        })
    };
    too_many(field, openings.len(), MOST_OPENINGS)
        .or_else(|| openings.iter().enumerate().find_map(problem))
}
