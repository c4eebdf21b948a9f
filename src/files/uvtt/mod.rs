//! Universal VTT maps (`.dd2vtt`, `.uvtt`, `.df2vtt`) as horde levels.

mod lines;
mod map;
mod plan;
mod portals;
#[cfg(test)]
mod tests;

use std::path::Path;

use parry2d::shape::Segment;

use self::map::Map;
use self::plan::Plan;
use self::portals::Portals;
use super::records::counted;
use super::{Fault, FileError, Text};
use crate::horde::level::limits::LONGEST_NAME;
use crate::horde::level::{Mat, Zone, decode_base64};
use crate::horde::terrain::Kind;
use crate::horde::terrain::limits::{BOARD_SIDE, PIECE_HEIGHT, length_problem};
use crate::horde::{Level, LevelFile, survey};
use crate::table::{Vector, shapes};

pub const EXTENSIONS: [&str; 3] = ["dd2vtt", "uvtt", "df2vtt"];
/// The largest built-in base, in inches.
const WIDE_DOOR: f32 = 4.2;
/// A map is not stretched past this for the sake of its doors.
const LARGE_TABLE: f32 = 72.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// Inches to a square. Without one, a scale is chosen to suit the map.
    pub scale: Option<f32>,
    pub wall_height: f32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            scale: None,
            wall_height: Kind::Wall.usual_height(1),
        }
    }
}

#[derive(Debug)]
pub struct Import {
    /// It is playable.
    pub level: LevelFile,
    /// Inches to a square.
    pub scale: f32,
    /// What was chosen, changed or dropped, a sentence each.
    pub notes: Vec<String>,
}

pub fn import(text: &Text, options: Options) -> Result<Import, FileError> {
    if let Some(problem) = length_problem("the wall height", options.wall_height, PIECE_HEIGHT) {
        return Err(text.error(format!("{} {}", problem.field, problem.cause)));
    }
    let map: Map = text.json()?;
    let mut notes = Notes::default();
    let portals = Portals::of(&map, &mut notes);
    let scale = scale(map.squares(), &portals.doors, options)
        .map_err(|cause| text.error_at("resolution.map_size", cause))?;
    let mut plan = Plan::new(&map, &portals, scale, options, &mut notes);
    let Vector { x, y } = plan.board();
    notes.0.insert(
        0,
        format!("One square is {scale}\", so the board is {x}\" by {y}\"."),
    );
    if plan.pieces().is_empty() {
        notes.0.push(
            "The map has no walls, so the board is open ground. Add terrain in the editor.".into(),
        );
    }
    notes.dropped(map.lights.len(), "light", "as the game has no darkness");
    let mut level = lay_out(text, &plan)?;
    if survey::ways_in(&level).is_empty() {
        plan.breach(&mut notes);
        level = lay_out(text, &plan)?;
    }
    let edges = survey::ways_in(&level);
    if edges.is_empty() {
        return Err(text.error("nothing can get from an edge to the centre; try a larger scale"));
    }
    for edge in level.edges.iter().filter(|edge| !edges.contains(edge)) {
        notes.0.push(format!(
            "No waves come from the {} edge, which is walled off.",
            edge.name()
        ));
    }
    let mat = mat(&map.image, &mut notes);
    Ok(Import {
        level: LevelFile {
            edges,
            mat,
            ..level.file
        },
        scale,
        notes: notes.0,
    })
}

/// An inch a square, or more to fill the mission's board, or more again if that is all it takes
/// to let every base through every door.
fn usual_scale(squares: Vector, doors: &[Segment]) -> f32 {
    let (least, most) = BOARD_SIDE.into_inner();
    let for_side = |inches: f32| (inches / squares.max_element() * 100.0).floor() / 100.0;
    let at_least = |inches: f32, squares: f32| (inches / squares * 100.0).ceil() / 100.0;
    let doors = doors
        .iter()
        .map(|door| at_least(WIDE_DOOR + 0.1, door.length()));
    let for_doors = doors.filter(|&scale| scale <= for_side(LARGE_TABLE));
    let fitting = [
        for_side(survey::BOARD),
        at_least(least, squares.min_element()),
    ];
    for_doors
        .chain(fitting)
        .fold(1.0, f32::max)
        .min(for_side(most))
}

fn scale(squares: Vector, doors: &[Segment], options: Options) -> Result<f32, String> {
    let Vector { x, y } = squares;
    if !(squares.is_finite() && squares.min_element() > 0.0) {
        return Err(format!("a map cannot be {x} by {y} squares"));
    }
    let (least, most) = BOARD_SIDE.into_inner();
    let scale = options.scale.unwrap_or_else(|| usual_scale(squares, doors));
    let board = (squares * scale).map(shapes::tidy);
    if BOARD_SIDE.contains(&board.x) && BOARD_SIDE.contains(&board.y) {
        return Ok(scale);
    }
    Err(format!(
        "at {scale}\" a square, {x} by {y} squares make a board {}\" by {}\", and each side must \
         be from {least}\" to {most}\"; try another scale",
        board.x, board.y
    ))
}

/// The mission on this plan, with the smallest of a few zones that has room for the force.
fn lay_out(text: &Text, plan: &Plan) -> Result<Level, FileError> {
    let stem = Path::new(text.name()).file_stem().unwrap_or_default();
    let name: String = stem
        .to_string_lossy()
        .trim()
        .chars()
        .filter(|letter| !letter.is_control())
        .take(LONGEST_NAME)
        .collect();
    let bare = LevelFile::bare_table();
    let file = LevelFile {
        name: if name.is_empty() || name == "-" {
            bare.name.clone()
        } else {
            name
        },
        blurb: "The mission on an imported map.".into(),
        board: plan.board().into(),
        terrain: plan.pieces(),
        ..bare
    };
    let side = plan.board().min_element();
    let radii = [
        (side / 4.0).min(survey::DEPLOYMENT_RADIUS),
        side / 3.0,
        side / 2.0,
    ];
    for radius in radii {
        let deployment = Zone::Circle {
            at: (0.0, 0.0),
            radius: shapes::tidy(radius),
        };
        let level = Level::assemble(LevelFile {
            deployment,
            ..file.clone()
        });
        let level = level.map_err(|problems| {
            let causes = problems
                .iter()
                .map(|problem| Fault::new(format!("it makes a level with a fault: {problem}")));
            FileError::listing(text.name(), causes.take(1).collect())
        })?;
        if survey::has_room(&level) {
            return Ok(level);
        }
    }
    Err(text.error(
        "walls and props leave no room to deploy round the map's centre; try a larger scale",
    ))
}

fn mat(image: &str, notes: &mut Notes) -> Option<Mat> {
    if image.trim().is_empty() {
        notes
            .0
            .push("The map has no picture, so the usual mat is used.".into());
        return None;
    }
    // Some converters write a whole data URL.
    let bare = image.split_once("base64,").map_or(image, |(_, data)| data);
    (decode_base64(bare).and_then(|bytes| Mat::from_picture(&bytes, None)))
        .inspect_err(|cause| notes.0.push(format!("Dropped the picture: {cause}.")))
        .ok()
}

#[derive(Default)]
struct Notes(Vec<String>);

impl Notes {
    fn dropped(&mut self, count: usize, thing: &str, why: &str) {
        if count > 0 {
            self.0
                .push(format!("Dropped {} {why}.", counted(count, thing)));
        }
    }

    fn openings(&mut self, doors: &[Segment], windows: usize) {
        if windows > 0 {
            let windows = counted(windows, "window");
            self.0.push(format!(
                "Kept {windows}, which can be fired through but not crossed."
            ));
        }
        let Some(narrowest) = doors.iter().map(Segment::length).min_by(f32::total_cmp) else {
            return;
        };
        self.0.push(format!(
            "Kept {}, standing open.",
            counted(doors.len(), "door")
        ));
        if narrowest < WIDE_DOOR {
            self.0.push(format!(
                "The narrowest door is {narrowest:.1}\" wide, which bars larger bases: a gaunt \
                 needs 1\" and a Trygon {WIDE_DOOR}\". A larger scale widens it."
            ));
        }
    }
}
