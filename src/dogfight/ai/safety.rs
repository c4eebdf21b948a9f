//! Keeping a ship that sets dials on the board.

use crate::dogfight::cards::{Ability, Dial, Difficulty, Special};
use crate::dogfight::geometry::{Base, MAX_RANGE, Maneuver, Template};
use crate::dogfight::rules::Flight;
use crate::dogfight::state::{Battle, Ship};
use crate::table::Vector;

/// With this much room on every side, any ship can turn away in time.
const AMPLE_ROOM: f32 = 260.0;
/// A way out should have this much to spare, in case of a bump.
const SPARE: f32 = 2.0;
/// How far short a bump may stop a ship, in widths of its base.
const SETBACKS: [f32; 4] = [0.2, 0.6, 1.2, 1.8];
/// No ship moves further than this in a round.
const LONGEST_MOVE: f32 = 260.0;
/// The rough chances of what a pilot cannot foresee: a bump, an ion token, and any other
/// mishap that closes a narrow way out.
const BUMPED: f32 = 0.3;
const IONISED: f32 = 0.15;
const CRIPPLED: f32 = 0.03;
/// A way out with less than this to spare is a narrow one.
const ELBOW_ROOM: f32 = 25.0;

pub fn stress_after(stress: u8, difficulty: Difficulty) -> u8 {
    match difficulty {
        Difficulty::Green => stress.saturating_sub(1),
        Difficulty::White => stress,
        Difficulty::Red => stress.saturating_add(1),
    }
}

/// Whether a ship standing at `base` can stay on the board for `moves` more maneuvers.
pub fn has_way_out(dial: &Dial, base: Base, stress: u8, board: Vector, moves: u8) -> bool {
    let clearance = base.clearance(board);
    if clearance >= AMPLE_ROOM || moves == 0 {
        return clearance >= SPARE;
    }
    base.is_on(board)
        && dial.legal(stress).any(|(maneuver, colour)| {
            let end = Template::new(base, maneuver).landing();
            has_way_out(dial, end, stress_after(stress, colour), board, moves - 1)
        })
}

/// From 0 for a safe place, through a place with no way back, to 2 for one off the board.
pub fn peril(dial: &Dial, base: Base, stress: u8, board: Vector) -> f32 {
    if !base.is_on(board) {
        2.0
    } else if has_way_out(dial, base, stress, board, 2) {
        0.0
    } else {
        1.0
    }
}

/// The mean peril of the places where a bump may stop a flight.
pub fn peril_if_bumped(battle: &Battle, ship: &Ship, flight: &Flight) -> f32 {
    let (dial, stress) = (&ship.dial(), stress_after(ship.stress, flight.difficulty));
    let perils = SETBACKS.map(|back| {
        let place = flight.place - back * ship.size().width();
        peril(dial, flight.template.base_at(place), stress, battle.board())
    });
    perils.iter().sum::<f32>() / perils.len() as f32
}

/// The peril that this round's fire may add to a place, by leaving the ship less able to turn.
pub fn peril_under_fire(battle: &Battle, ship: &Ship, base: Base, stress: u8) -> f32 {
    let mut near = battle
        .enemies_of(ship)
        .filter(|enemy| enemy.base().may_be_within(&base, MAX_RANGE + LONGEST_MOVE))
        .peekable();
    if near.peek().is_none() {
        return 0.0;
    }
    let is_ion = |(_, ability): &(_, &Ability)| matches!(ability, Ability::Weapon(weapon) if weapon.special == Some(Special::Ion));
    let fears_ion = near.any(|enemy| enemy.abilities().iter().any(is_ion));
    let (dial, board) = (&ship.dial(), battle.board());
    let drifted = || Template::new(base, Maneuver::DRIFT).landing();
    let adrift = || peril(dial, drifted(), stress, board);
    let narrower = board - 2.0 * ELBOW_ROOM;
    let crippled = peril(dial, base, stress.saturating_add(1), narrower);
    CRIPPLED * crippled + if fears_ion { IONISED * adrift() } else { 0.0 }
}

/// The peril of a flight that was worked out from guesses at where the other ships will be.
pub fn peril_of_plan(battle: &Battle, ship: &Ship, flight: &Flight) -> f32 {
    let stress = stress_after(ship.stress, flight.difficulty);
    let at = |base| peril(&ship.dial(), base, stress, battle.board());
    // The ship that it expects to bump may not be there to stop it.
    let unhindered = flight.bumped.then(|| at(flight.template.landing()));
    let planned = unhindered.map_or(at(flight.end), |peril| peril.midpoint(at(flight.end)));
    let may_block =
        |other: &Ship| other.id != ship.id && other.base().may_be_within(&flight.end, LONGEST_MOVE);
    let bumped = battle
        .flying()
        .any(may_block)
        .then(|| peril_if_bumped(battle, ship, flight));
    planned
        + BUMPED * bumped.unwrap_or_default()
        + peril_under_fire(battle, ship, flight.end, stress)
}
