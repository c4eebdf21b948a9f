//! Bringing a mission's own units to the board.

use crate::horde::formation::Stride;
use crate::horde::ids::{Side, UnitId};
use crate::horde::level::{Level, Muster};
use crate::horde::rules::movement::{self, MOVE};
use crate::horde::rules::{arrivals, roster};
use crate::horde::state::{Arrival, Event, Events, Game, MoveKind, Phase};
use crate::mission::{Place, Unit};

/// Puts down those that are in play, on a board that has been cleared for deployment.
pub fn set_out(game: &mut Game) {
    let Some(mission) = game.level.mission() else {
        return;
    };
    let is_called = |&unit: &usize| game.progress.is_called(mission, &mission.units[unit]);
    game.expected = (0..mission.units.len()).filter(is_called).collect();
    bring_on(game, &mut Events::muted());
}

/// Each that has been called comes now, if it finds room.
pub fn bring_on(game: &mut Game, events: &mut Events) {
    for index in game.expected.clone() {
        let level = game.level.clone();
        let has_room: bool = Side::from(level.mission_units()[index].side) == Side::Defender
            || level.cast[index].models.len() <= arrivals::room_left(game);
        if let Some(strides) = has_room
            .then(|| level.way_on(&game.crowd(), index))
            .flatten()
        {
            arrive(game, &level, index, strides, events);
        }
    }
}

fn arrive(
    game: &mut Game,
    level: &Level,
    index: usize,
    mut strides: Vec<Stride>,
    events: &mut Events,
) {
    let (part, muster): (&Unit, &Muster) = (&level.mission_units()[index], &level.cast[index]);
    let walks_on: bool = matches!(part.place, Place::Edge(_)) && game.phase != Phase::Deployment;
    if !walks_on {
        strides
            .iter_mut()
            .for_each(|way| *way = Stride::placing(way.model, way.end()));
    }
    let starts = (muster.models.iter().zip(&strides)).map(|(&id, way)| (id, way.path[0]));
    let unit: UnitId = roster::enlist(
        game,
        part.side.into(),
        &muster.name,
        &Vec::from_iter(starts),
    );
    cast_as(game, unit, index);
    for (stride, &model) in strides.iter_mut().zip(&game[unit].models) {
        stride.model = model;
    }
    events.tell(|| Event::Arrived {
        unit,
        name: muster.name.clone(),
        models: game.members(unit).map(|model| game.figure(model)).collect(),
    });
    let (arrival, kind, allowance) = match walks_on {
        true => (Arrival::Entered, MoveKind::Enter, MOVE),
        false => (Arrival::Ambush, MoveKind::Place, 0.0),
    };
    game.unit_mut(unit).turn.arrival = Some(arrival).filter(|_| game.phase != Phase::Deployment);
    movement::shift(game, unit, kind, allowance, strides, events);
}

fn cast_as(game: &mut Game, unit: UnitId, index: usize) {
    let (number, facing) = (game.level.force.len() + index, game.level.facing_of(index));
    game.expected.retain(|&other| other != index);
    for id in game[unit].models.clone() {
        let model = game.model_mut(id);
        (model.muster, model.facing) = (Some(number as u16), facing);
    }
}

/// In a replay, takes a unit that has arrived for the one that was expected, if it is.
pub fn recognise(game: &mut Game, unit: UnitId) {
    let is_it = |&index: &usize| {
        let muster: &Muster = &game.level.cast[index];
        let models = game.members(unit).map(|model| &model.profile);
        muster.name == game[unit].name && models.eq(&muster.models)
    };
    if let Some(index) = game.expected.iter().copied().find(is_it) {
        cast_as(game, unit, index);
    }
}
