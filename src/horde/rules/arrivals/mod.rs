//! The queue of the attacker's units that are due on the board.

mod appear;
mod enter;
pub mod waves;

pub use appear::*;
pub use enter::*;

use super::{movement, roster};
use crate::horde::army::ProfileId;
use crate::horde::formation::{Base, Stride};
use crate::horde::ids::{Side, UnitId};
use crate::horde::level::limits::{MOST_ATTACKERS, MOST_WAITING};
use crate::horde::state::{Arrival, Battle, Event, Events, Game, MoveKind, Reason, Reserve, Task};
use crate::horde::terrain::{Edge, Spot};
use crate::mission::is_same_name;

/// How many more models the attacker may have on the board.
pub fn room_left(battle: &Battle) -> usize {
    let units = battle.units(Side::Attacker);
    MOST_ATTACKERS.saturating_sub(units.map(|unit| unit.models.len()).sum())
}

/// Lines up the units that have waited, and then this round's wave.
pub fn call_wave(game: &mut Game, events: &mut Events) {
    let rolled: Vec<Reserve> = waves::roll(game, events);
    // They are the same, but in a copy made to look ahead, which lacks the seed.
    let next: Vec<Reserve> = waves::foretell(game);
    let foretold: Vec<Reserve> = std::mem::replace(&mut game.reserves.foretold, next);
    let wave: Vec<Reserve> = if foretold.is_empty() {
        rolled
    } else {
        foretold
    };
    line_up(game, wave, events);
}

pub fn line_up(game: &mut Game, wave: Vec<Reserve>, events: &mut Events) {
    let round = game.round;
    let reserves = &mut game.reserves;
    reserves.due = reserves.waiting.drain(..).chain(wave).collect();
    (reserves.called, reserves.stuck) = (round, 0);
    reserves.turned_away.clear();
    next_arrival(game, events);
}

/// A unit's own edge, or else the first clockwise that has not been found full.
pub fn entry_edge(battle: &Battle, reserve: Reserve) -> Option<Edge> {
    let clockwise = std::iter::successors(Some(reserve.edge), |edge| Some(edge.clockwise()));
    clockwise.take(Edge::ALL.len()).find(|&edge| {
        let is_alike = |other: &Reserve| other.is_like(Reserve { edge, ..reserve }, &battle.level);
        (edge == reserve.edge || battle.level.edges.contains(&edge))
            && !battle.reserves.turned_away.iter().any(is_alike)
    })
}

pub fn hold_back(game: &mut Game, events: &mut Events) {
    wait_a_turn(game);
    next_arrival(game, events);
}

fn wait_a_turn(game: &mut Game) {
    let reserves = &mut game.reserves;
    reserves.waiting.extend(reserves.due.pop_front());
    (reserves.stuck, reserves.roll) = (reserves.stuck.saturating_add(1), None);
}

/// Passes over the units that cannot have room.
fn next_arrival(game: &mut Game, events: &mut Events) {
    let room = room_left(game);
    while let Some(&next) = game.reserves.due.front() {
        let mut stuck = game.reserves.waiting.iter().rev().take(game.reserves.stuck);
        if next.models(&game.level).len() <= room
            && !stuck.any(|other| other.is_like(next, &game.level))
        {
            return;
        }
        wait_a_turn(game);
    }
    close_queue(game, events);
}

fn close_queue(game: &mut Game, events: &mut Events) {
    game.agenda.push_back(Task::EndSwoops);
    let count = game.reserves.waiting.len();
    game.reserves.waiting.truncate(MOST_WAITING);
    let Some(first) = game.reserves.waiting.first() else {
        return;
    };
    events.tell(|| {
        let name = first
            .muster(&game.level)
            .map_or_else(String::new, |muster| muster.name);
        let who = match count {
            1 if first.ahead > 0 => format!("the rest of the {name}"),
            1 => format!("the {name}"),
            _ => format!("{count} units"),
        };
        let fate = match count > MOST_WAITING {
            true => format!("{MOST_WAITING} wait a turn and the rest turn back"),
            false => "they wait a turn".to_owned(),
        };
        Event::Remark(format!("There is no room for {who} to come on, so {fate}."))
    });
}

/// A swoop lasts until the flyer's next turn, even if it then cannot move.
pub fn end_swoops(game: &mut Game) {
    for unit in game.roster(Side::Attacker).to_vec() {
        if game[unit].turn.arrival.is_none() {
            game.unit_mut(unit).swooping = false;
        }
    }
}

/// Bases for the next attacking unit, for as many of its models as have a spot.
fn newcomers_at(
    battle: &Battle,
    profiles: &[ProfileId],
    spots: impl Iterator<Item = Spot>,
) -> Vec<Base> {
    let bases = battle.newcomers(Side::Attacker, profiles).into_iter();
    bases
        .zip(spots)
        .map(|(base, spot)| base.moved_to(spot))
        .collect()
}

/// Brings on a unit whose strides have been checked. The reason is told before it moves.
pub fn arrive(
    game: &mut Game,
    name: &str,
    profiles: &[ProfileId],
    mut strides: Vec<Stride>,
    arrival: Arrival,
    allowance: f32,
    reason: Option<&Reason>,
    events: &mut Events,
) -> UnitId {
    let starts = Vec::from_iter(
        profiles
            .iter()
            .zip(&strides)
            .map(|(&profile, stride)| (profile, stride.path[0])),
    );
    let unit = roster::enlist(game, Side::Attacker, &distinct(game, name), &starts);
    game.unit_mut(unit).turn.arrival = Some(arrival);
    for (stride, &model) in strides.iter_mut().zip(&game[unit].models) {
        stride.model = model;
    }
    events.tell(|| Event::Arrived {
        unit,
        name: game[unit].name.clone(),
        models: game.members(unit).map(|model| game.figure(model)).collect(),
    });
    if let Some(reason) = reason {
        events.tell(|| reason.clone().into());
    }
    let kind = match arrival {
        Arrival::Entered => MoveKind::Enter,
        Arrival::Ambush | Arrival::Born => MoveKind::Place,
    };
    movement::shift(game, unit, kind, allowance, strides, events);
    game.reserves.stuck = 0;
    unit
}

/// The name, numbered if a brood on the board or a unit of the mission has it already.
fn distinct(battle: &Battle, name: &str) -> String {
    let number_of = |other: &str| match other.strip_prefix(name)? {
        "" => Some(1),
        rest => rest.strip_prefix(' ')?.parse::<u32>().ok(),
    };
    let namesakes = battle
        .units(Side::Attacker)
        .filter_map(|unit| number_of(&unit.name));
    let mut cast = battle.level.cast.iter();
    let taken = cast.any(|unit| is_same_name(&unit.name, name)).then_some(1);
    namesakes.chain(taken).max().map_or_else(
        || name.to_owned(),
        |last| format!("{name} {}", last.saturating_add(1)),
    )
}
