//! Keeping a piece's walls, floors and ladders whole while it is changed.

mod joining;
pub mod openings;
mod parts;
mod recipe;
#[cfg(test)]
mod tests;

pub use joining::{is_loose_wall, joined_walls};
pub use parts::{Part, along, edit, ends, move_point, slab_mut, unfolded};
pub use recipe::Recipe;

use crate::horde::terrain::{FLOOR_HEIGHT, Kind, OpeningKind, Piece, Shape, Slab, Wall};
use crate::table::Vector;
use crate::table::shapes::tidy;

/// A shorter wall is dropped.
pub const SHORTEST_WALL: f32 = 0.1;
/// Where no wall reaches the floor above, the tallest are raised to it, if they are this high.
const LOWEST_BEARING: f32 = 2.0;

pub fn takes_walls(piece: &Piece) -> bool {
    matches!(piece.kind, Kind::Ruin | Kind::Walkway) && !piece.blocks_movement
}

/// Whether it is itself a wall that windows and doors can be cut in.
pub fn takes_openings(piece: &Piece) -> bool {
    matches!(piece.shape, Shape::Rectangle(..)) && piece.blocks_movement && piece.kind.is_solid()
}

pub fn takes_ladders(piece: &Piece) -> bool {
    takes_walls(piece) || piece.kind == Kind::Plateau
}

/// Whether it has parts to edit. One that breaks a limit must be mended first.
pub fn can_be_edited(piece: &Piece) -> bool {
    (takes_ladders(piece) || takes_openings(piece)) && piece.problems().next().is_none()
}

/// Drops or trims whatever its kind, size and floors no longer allow.
pub fn mend(piece: &mut Piece) {
    let heights = piece.heights();
    piece.height = piece.height.clamp(*heights.start(), *heights.end());
    if piece.kind == Kind::Walkway {
        piece.height = (piece.height / FLOOR_HEIGHT).round() * FLOOR_HEIGHT;
        (piece.blocks_movement, piece.difficult, piece.dangerous) = (false, false, false);
        let floor = piece.levels().start;
        piece.walls.iter_mut().for_each(|wall| wall.floor = floor);
        piece.slabs.truncate(1);
        piece.slabs.iter_mut().for_each(|slab| slab.floor = floor);
    }
    piece.dangerous &= !piece.blocks_movement;
    if piece.kind != Kind::Ruin || piece.blocks_movement {
        piece.floors = 1;
    }
    let (floors, is_building) = (piece.levels(), takes_walls(piece));
    let stands = |floor: u8| is_building && floors.contains(&floor);
    piece.roof &= is_building;
    piece.slabs.retain(|slab| stands(slab.floor));
    let is_kept = |wall: &Wall| stands(wall.floor) && wall.length() >= SHORTEST_WALL;
    piece.walls.retain(is_kept);
    for wall in &mut piece.walls {
        let length = wall.length();
        openings::trim(&mut wall.openings, length);
    }
    if !takes_ladders(piece) {
        piece.ladders.clear();
    }
    if !takes_openings(piece) {
        piece.openings.clear();
    }
    openings::trim(&mut piece.openings, piece.shape.size().x);
}

/// Scales its shape and all that is in it about its centre. A negative factor mirrors.
pub fn scale(piece: &mut Piece, factor: Vector) {
    let point = |at: &mut (f32, f32)| *at = (Vector::from(*at) * factor).map(tidy).into();
    let polygon = |corners: &mut Vec<(f32, f32)>| {
        corners.iter_mut().for_each(point);
        corners.dedup();
        if factor.element_product() < 0.0 {
            corners.reverse();
        }
    };
    match &mut piece.shape {
        Shape::Rectangle(width, depth) | Shape::Oval(width, depth) => {
            let before = *width;
            (*width, *depth) = (Vector::new(*width, *depth) * factor.abs())
                .map(tidy)
                .into();
            openings::stretch(&mut piece.openings, before, *width);
            for opening in piece.openings.iter_mut().filter(|_| factor.x < 0.0) {
                opening.at = tidy(*width - opening.at);
            }
        }
        Shape::Polygon(corners) => polygon(corners),
    }
    for wall in &mut piece.walls {
        let before = wall.length();
        point(&mut wall.from);
        point(&mut wall.to);
        let after = wall.length();
        openings::stretch(&mut wall.openings, before, after);
    }
    for slab in &mut piece.slabs {
        polygon(&mut slab.outline);
        slab.holes.iter_mut().for_each(polygon);
    }
    piece.ladders.iter_mut().for_each(point);
}

/// A new floor is like the one under it, with windows for its doors.
pub fn set_floors(piece: &mut Piece, floors: u8) {
    if let Some(recipe) = Recipe::of(piece) {
        return recipe.rebuild(piece, piece.shape.size(), floors);
    }
    piece.blocks_movement &= floors == 1;
    for floor in piece.floors.max(1)..floors {
        copy_walls_up(piece, floor);
        let below = piece.slabs.iter().find(|slab| slab.floor == floor - 1);
        let slab = below.cloned().map(|slab| Slab { floor, ..slab });
        piece.slabs.extend(slab);
    }
    (piece.floors, piece.height) = (floors, piece.kind.usual_height(floors));
    mend(piece);
}

/// Puts on a floor, in place of its own, those walls of the floor below that reach up to it.
pub fn copy_walls_up(piece: &mut Piece, floor: u8) {
    piece.walls.retain(|wall| wall.floor != floor);
    let under = piece.walls.iter().filter(|wall| wall.floor + 1 == floor);
    let tallest = under.map(|wall| wall.height).fold(0.0, f32::max);
    let (bearing, mut copies) = (tallest.clamp(LOWEST_BEARING, FLOOR_HEIGHT), Vec::new());
    for below in &mut piece.walls {
        if below.floor + 1 == floor && below.height >= bearing {
            below.height = FLOOR_HEIGHT;
            let mut wall = below.clone();
            wall.floor = floor;
            for opening in &mut wall.openings {
                if opening.kind == OpeningKind::Door {
                    opening.kind = OpeningKind::Window;
                }
            }
            copies.push(wall);
        }
    }
    piece.walls.extend(copies);
}

/// It does what that kind usually does, and keeps whatever that kind can have.
pub fn set_kind(piece: &mut Piece, kind: Kind) {
    let old = piece.clone();
    let lowest = old.levels().start;
    let walls = old.walls.into_iter().filter(|wall| wall.floor == lowest);
    *piece = Piece {
        name: old.name,
        group: old.group,
        turn: old.turn,
        gap: old.gap,
        openings: old.openings,
        walls: walls.map(|wall| Wall { floor: 0, ..wall }).collect(),
        roof: old.roof,
        ladders: old.ladders,
        ..Piece::new(kind, old.at.into(), old.shape)
    };
    mend(piece);
}

/// Takes back a change that would leave a sound piece unsound, and says why. Otherwise it tells
/// what a piece has lost, if that is more than was asked.
pub fn review(before: &[Piece], after: &mut [Piece]) -> Result<Option<&'static str>, String> {
    if before.len() != after.len() {
        return Ok(None);
    }
    let changed = || before.iter().zip(&*after).filter(|(old, new)| old != new);
    let mut were_sound = changed().filter(|(old, _)| old.problems().next().is_none());
    if let Some(problem) = were_sound.find_map(|(_, new)| new.problems().next()) {
        after.clone_from_slice(before);
        return Err(format!("That cannot be done: {}.", problem.cause));
    }
    Ok(changed().find_map(|(old, new)| loss(old, new)))
}

fn loss(old: &Piece, new: &Piece) -> Option<&'static str> {
    if old.gap > 0.0 && !matches!(new.shape, Shape::Rectangle(..)) {
        Some("With free corners, the wall has lost its gap. Undo brings it back.")
    } else if !old.openings.is_empty() && !takes_openings(new) {
        Some("Only a solid rectangle has windows and doors. Undo brings them back.")
    } else if !old.walls.is_empty() && !takes_walls(new) {
        Some("Only a building that can be entered has walls. Undo brings them back.")
    } else {
        None
    }
}
