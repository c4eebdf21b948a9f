//! Keeping a ship that sets dials on the board.

use crate::dogfight::cards::{Dial, Difficulty};
use crate::dogfight::geometry::{Base, Template};
use crate::table::Vector;

/// With this much room on every side, any ship can turn away in time.
const AMPLE_ROOM: f32 = 260.0;
/// A way out should have this much to spare, in case of a bump.
const SPARE: f32 = 2.0;

pub fn stress_after(stress: u8, difficulty: Difficulty) -> u8 {
    match difficulty {
        Difficulty::Green => stress.saturating_sub(1),
        Difficulty::White => stress,
        Difficulty::Red => stress.saturating_add(1),
    }
}

/// Whether a ship standing at `base` can stay on the board for `moves` more maneuvers.
pub fn has_way_out(dial: Dial, base: Base, stress: u8, board: Vector, moves: u8) -> bool {
    let clearance = base.clearance(board);
    if clearance >= AMPLE_ROOM || moves == 0 {
        return clearance >= SPARE;
    }
    let mut legal = dial
        .maneuvers()
        .filter(|(_, colour)| stress == 0 || *colour != Difficulty::Red);
    base.is_on(board)
        && legal.any(|(maneuver, colour)| {
            let end = Template::new(base, maneuver).landing();
            has_way_out(dial, end, stress_after(stress, colour), board, moves - 1)
        })
}

/// From 0 for a safe place, through a place with no way back, to 2 for one off the board.
pub fn peril(dial: Dial, base: Base, stress: u8, board: Vector) -> f32 {
    if !base.is_on(board) {
        2.0
    } else if has_way_out(dial, base, stress, board, 2) {
        0.0
    } else {
        1.0
    }
}
