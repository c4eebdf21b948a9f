//! Keeping a ship that sets dials on the board.

use super::steering::lead_ins;
use crate::dogfight::cards::{Dial, Difficulty, Effect, Token, Window};
use crate::dogfight::geometry::{Base, MAX_RANGE, Maneuver, Template};
use crate::dogfight::rules::Flight;
use crate::dogfight::state::{Battle, Ship};
use crate::table::Vector;

/// With this much room on every side, any ship can turn away in time.
const AMPLE_ROOM: f32 = 260.0;
/// And with this much more, one that must move before its dial.
const LEAD_IN: f32 = 90.0;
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
fn has_way_out(ship: &Ship, dial: &Dial, base: Base, stress: u8, board: Vector, moves: u8) -> bool {
    let (clearance, mut starts) = (base.clearance(board), lead_ins(ship, base, stress));
    if clearance >= AMPLE_ROOM + LEAD_IN * f32::from(!starts.is_empty()) || moves == 0 {
        return clearance >= SPARE;
    }
    if starts.is_empty() {
        starts.push(base);
    }
    let leads_on = |start: &Base| {
        dial.legal(stress).any(|(maneuver, colour)| {
            let end = Template::new(*start, maneuver).landing();
            // Standing still only puts the question off.
            maneuver.speed > 0
                && has_way_out(
                    ship,
                    dial,
                    end,
                    stress_after(stress, colour),
                    board,
                    moves - 1,
                )
        })
    };
    base.is_on(board)
        && starts
            .iter()
            .filter(|start| start.is_on(board))
            .any(leads_on)
}

/// From 0 for a safe place, through a place with no way back, to 2 for one off the board.
pub fn peril(ship: &Ship, base: Base, stress: u8, board: Vector) -> f32 {
    if !base.is_on(board) {
        2.0
    } else if base.clearance(board) >= AMPLE_ROOM + LEAD_IN
        || has_way_out(ship, &ship.dial(), base, stress, board, 2)
    {
        0.0
    } else {
        1.0
    }
}

/// The damage that a flight can expect from obstacles and bombs.
pub fn hazards(battle: &Battle, ship: &Ship, flight: &Flight) -> f32 {
    let timed = battle.bombs.iter().filter(|bomb| {
        bomb.kind.is_timed() && battle.heeds(ship, bomb) && bomb.is_near(&flight.end)
    });
    0.5 * flight.asteroids.len() as f32
        + 0.15 * f32::from(flight.debris)
        + 1.5 * f32::from(flight.mines)
        + timed.count() as f32
}

pub fn stress_after_flight(ship: &Ship, flight: &Flight) -> u8 {
    stress_after(ship.stress, flight.difficulty).saturating_add(flight.debris)
}

/// The mean peril of the places where a bump may stop a flight.
pub fn peril_if_bumped(battle: &Battle, ship: &Ship, flight: &Flight) -> f32 {
    let stress = stress_after_flight(ship, flight);
    let perils = SETBACKS.map(|back| {
        let place = flight.place - back * ship.size().width();
        peril(ship, flight.template.base_at(place), stress, battle.board())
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
    let fears_ion = near.any(|enemy| {
        enemy
            .card_for(Window::Struck, &Effect::Gain(Token::Ion))
            .is_some()
    });
    let board = battle.board();
    let drifted = || Template::new(base, Maneuver::DRIFT).landing();
    let adrift = || peril(ship, drifted(), stress, board);
    let narrower = board - 2.0 * ELBOW_ROOM;
    let crippled = peril(ship, base, stress.saturating_add(1), narrower);
    CRIPPLED * crippled + if fears_ion { IONISED * adrift() } else { 0.0 }
}

/// The peril of a flight that was worked out from guesses at where the other ships will be.
pub fn peril_of_plan(battle: &Battle, ship: &Ship, flight: &Flight) -> f32 {
    let stress = stress_after_flight(ship, flight);
    let at = |base| peril(ship, base, stress, battle.board());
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
