//! The mission's chart: a ship without a dial rolls its move as it activates. The game's dice and
//! the mission's rulings settle it, and nobody chooses, so it is a rule and not a pilot.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Flight;
use crate::dogfight::cards::{Dial, Difficulty};
use crate::dogfight::geometry::Bearing::{BankLeft, BankRight, Straight, TurnLeft, TurnRight};
use crate::dogfight::geometry::{Bearing, FiringArc, Maneuver, TOLERANCE, Template};
use crate::dogfight::state::{Battle, Errand, Ship};
use crate::table::{Area, Dice, Vector};

/// One D6 picks the speed, and another the column.
const SPEEDS: RangeInclusive<u8> = 1..=6;
const COLUMNS: [Bearing; 5] = [TurnLeft, BankLeft, Straight, BankRight, TurnRight];

/// A rule of the mission that changed or confirmed the rolled maneuver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruling {
    /// The straight would end with no enemy in arc.
    Koiogran,
    /// The rolled maneuver would leave the board, and this turn does not.
    ShortestTurn,
    /// No turn keeps the ship on the board.
    Leaves,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChartRoll {
    /// Every roll for the speed. The last one counts.
    pub speed_dice: SmallVec<[u8; 8]>,
    /// Every roll for the column: none if the row has one maneuver.
    pub column_dice: SmallVec<[u8; 8]>,
    pub rolled: Maneuver,
    pub ruling: Option<Ruling>,
    /// What it steered for, in place of rolling a column.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub errand: Option<Errand>,
}

/// The ship's chart: its dial without Koiogran turns, and under stress without red maneuvers.
pub fn chart(ship: &Ship) -> Dial {
    let is_listed = |maneuver: Maneuver| row(ship, maneuver.speed).contains(&maneuver);
    ship.dial()
        .changed(|maneuver, colour| is_listed(maneuver).then_some(colour))
}

fn row(ship: &Ship, speed: u8) -> SmallVec<[Maneuver; 8]> {
    let mut row = SmallVec::new();
    for &(cell, colour) in ship.dial().row(speed) {
        if (ship.stress == 0 || colour != Difficulty::Red) && COLUMNS.contains(&cell.bearing) {
            row.push(cell);
        }
    }
    row
}

pub fn roll(battle: &Battle, ship: &Ship, dice: &mut Dice) -> (Maneuver, ChartRoll) {
    let (mut speed_dice, mut column_dice) = (SmallVec::new(), SmallVec::new());
    // Every dial has a straight or a bank that no card makes red, so both loops end.
    let row = loop {
        let speed = dice.d6();
        speed_dice.push(speed);
        let row = row(ship, speed);
        if !row.is_empty() {
            break row;
        }
    };
    let steered: Option<Maneuver> = steer(battle, ship, row[0].speed);
    let rolled = loop {
        if let Some(maneuver) = steered {
            break maneuver;
        } else if let [only] = row[..] {
            break only;
        }
        let column = dice.d6();
        column_dice.push(column);
        let bearing = COLUMNS.get(usize::from(column) - 1);
        if let Some(cell) = row.iter().find(|cell| Some(&cell.bearing) == bearing) {
            break *cell;
        }
    };
    let (maneuver, ruling) = rule(battle, ship, rolled);
    let roll = ChartRoll {
        speed_dice,
        column_dice,
        rolled,
        ruling,
        errand: steered.and(ship.round.errand),
    };
    (maneuver, roll)
}

/// On a mission: the maneuver of this speed that ends nearest to the ship's goal, and facing it.
/// It heeds the edge and a forbidden zone, but no rock and no ship.
fn steer(battle: &Battle, ship: &Ship, speed: u8) -> Option<Maneuver> {
    /// What facing straight away from the goal counts for, in millimetres.
    const TURNED_AWAY: f32 = 400.0;
    let ground = battle.ground(ship)?;
    let goal: Vector = battle
        .quarry(ship)
        .map_or(ground.centre(), |it| it.pose.at());
    let forbidden: Option<Area> = battle.forbidden(ship);
    let cost = |maneuver: &Maneuver| {
        let end = Template::new(ship.base(), *maneuver).landing();
        let has_arrived: bool = battle.quarry(ship).is_none() && ground.contains(end.at());
        let way: f32 = end.at().distance(goal) + TURNED_AWAY * (1.0 - end.pose.facing(goal)) / 2.0;
        let trespasses: bool = forbidden.is_some_and(|zone| zone.contains(end.at()));
        (
            trespasses,
            !end.is_on(battle.board()),
            !has_arrived,
            way as u32,
        )
    };
    let about: Option<Maneuver> =
        Some(Maneuver::new(speed, Bearing::Koiogran)).filter(|&it| ship.can_fly(it));
    row(ship, speed).into_iter().chain(about).min_by_key(cost)
}

/// The chance of rolling each maneuver, before any ruling.
pub fn odds(ship: &Ship) -> Vec<(Maneuver, f32)> {
    let rows: Vec<_> = SPEEDS
        .map(|speed| row(ship, speed))
        .filter(|row| !row.is_empty())
        .collect();
    let count = rows.len();
    rows.iter()
        .flat_map(|row| {
            row.iter()
                .map(move |&cell| (cell, 1.0 / (count * row.len()) as f32))
        })
        .collect()
}

/// What the ship flies when it has rolled a maneuver.
pub fn rule(battle: &Battle, ship: &Ship, rolled: Maneuver) -> (Maneuver, Option<Ruling>) {
    let steered: Option<Maneuver> = steer(battle, ship, rolled.speed);
    let rolled: Maneuver = steered.unwrap_or(rolled);
    let koiogran = Maneuver::new(rolled.speed, Bearing::Koiogran);
    let may_turn = steered.is_none() && rolled.bearing == Straight && ship.can_fly(koiogran);
    // No corner of the base gets further than this from where the base stands.
    let reach = Template::new(ship.base(), rolled).length() + 1.5 * ship.size().width();
    if !may_turn && ship.base().clearance(battle.board()) > reach {
        return (rolled, None);
    }
    let flight = battle.flight(ship, rolled);
    if flight.off_board {
        return shortest_turn(battle, ship).unwrap_or((rolled, Some(Ruling::Leaves)));
    }
    if may_turn
        && !flight.bumped
        && !battle
            .enemies_of(ship)
            .any(|enemy| flight.end.has_in(FiringArc::Front, &enemy.base()))
    {
        (koiogran, Some(Ruling::Koiogran))
    } else {
        (rolled, None)
    }
}

fn shortest_turn(battle: &Battle, ship: &Ship) -> Option<(Maneuver, Option<Ruling>)> {
    let clearance = |flight: &Flight| flight.end.clearance(battle.board());
    let facing = |flight: &Flight| {
        let nearest = battle.nearest_enemy(ship, flight.end.at());
        nearest.map_or(0.0, |enemy| flight.end.pose.facing(enemy.pose.at()))
    };
    let better = |left: Flight, right: Flight| {
        let gain = clearance(&right) - clearance(&left);
        let is_better = if gain.abs() > TOLERANCE {
            gain > 0.0
        } else {
            facing(&right) > facing(&left) + TOLERANCE
        };
        if is_better { right } else { left }
    };
    let mut turns = SPEEDS.filter_map(|speed| {
        let both = Bearing::TURNS
            .into_iter()
            .map(|bearing| Maneuver::new(speed, bearing));
        both.filter(|&turn| ship.can_fly(turn))
            .map(|turn| battle.flight(ship, turn))
            .reduce(better)
    });
    let slowest = turns.next()?;
    let leaving = (slowest.maneuver, Some(Ruling::Leaves));
    let saving = [slowest]
        .into_iter()
        .chain(turns)
        .find(|flight| !flight.off_board);
    Some(saving.map_or(leaving, |flight| {
        (flight.maneuver, Some(Ruling::ShortestTurn))
    }))
}

/// What a ship comes back onto the board with.
pub fn fastest_straight(ship: &Ship) -> Maneuver {
    let dial = ship.dial();
    let legal = dial.legal(ship.stress).map(|(maneuver, _)| maneuver);
    let straights = legal.filter(|maneuver| maneuver.bearing == Straight);
    straights.last().unwrap_or(Maneuver::DRIFT)
}
