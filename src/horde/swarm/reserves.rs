//! The units that are due on the board, and the queue of those that find no room.

use super::waves::{self, Reserve};
use super::{Duty, entry};
use crate::horde::level::limits::{MOST_ATTACKERS, MOST_WAITING};
use crate::horde::{Event, Events, Game, Side};

/// How many more models the swarm may have on the board.
pub fn room_left(game: &Game) -> usize {
    let units = game.units(Side::Tyranids);
    MOST_ATTACKERS.saturating_sub(units.map(|unit| unit.models.len()).sum())
}

/// Lines up the units that have waited, and then this round's wave.
pub fn call_wave(game: &mut Game, events: &mut Events) {
    game.script.turned_away.clear();
    let mut reserves = std::mem::take(&mut game.script.waiting);
    reserves.extend(waves::roll(game, events));
    for reserve in reserves.into_iter().rev() {
        game.script.duties.push_front(Duty::Arrive(reserve));
    }
}

/// Brings on the next unit that has room. Those before it wait, which takes no step.
pub fn bring_on(game: &mut Game, first: Reserve, events: &mut Events) {
    let (level, before) = (game.level().clone(), game.next_ids());
    let (room, mut stuck) = (room_left(game), Vec::new());
    let mut next = Some(first);
    while let Some(reserve) = next {
        let like = (reserve.models(&level), reserve.edge);
        let rest = match like.0.len() > room || stuck.contains(&like) {
            true => Some(reserve),
            false => entry::arrive(game, reserve, events).inspect(|_| stuck.push(like)),
        };
        game.script.waiting.extend(rest);
        next = match game.script.duties.front() {
            Some(&Duty::Arrive(reserve)) if game.next_ids() == before => {
                game.script.duties.pop_front().map(|_| reserve)
            }
            _ => None,
        };
    }
    if !matches!(game.script.duties.front(), Some(Duty::Arrive(_))) {
        close_queue(game, events);
    }
}

fn close_queue(game: &mut Game, events: &mut Events) {
    let count = game.script.waiting.len();
    game.script.waiting.truncate(MOST_WAITING);
    let Some(first) = game.script.waiting.first() else {
        return;
    };
    events.tell(|| {
        let name = first
            .muster(game.level())
            .map_or_else(String::new, |muster| muster.name);
        let who = match count {
            1 if first.ahead > 0 => format!("the rest of the {name}"),
            1 => format!("the {name}"),
            _ => format!("{count} broods"),
        };
        let fate = match count > MOST_WAITING {
            true => format!("{MOST_WAITING} wait a turn and the rest turn back"),
            false => "they wait a turn".to_owned(),
        };
        Event::Remark(format!("There is no room for {who} to come on, so {fate}."))
    });
}
