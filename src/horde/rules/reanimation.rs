//! Models that come back to a unit, and those that are built for it.

use super::{arrivals, movement, rolls, roster};
use crate::horde::army::{ProfileId, Purpose, Rule, Test};
use crate::horde::formation::{Base, COHERENCY, middle, shortest};
use crate::horde::ids::{ModelId, Models, Side, UnitId};
use crate::horde::level::limits::MOST_MODELS_IN_UNIT;
use crate::horde::state::{Battle, Event, Events, Fate, Game, Notice, notify};
use crate::horde::terrain::Spot;

const GETS_UP: u8 = 5;
const WITH_AN_ORB: u8 = 4;
/// How far from where it lay a lone character gets up.
const ALONE_WITHIN: f32 = 3.0;
const HIVE_REACH: f32 = 6.0;
/// How far from its unit's middle a place is looked for.
const SPREAD: f32 = 8.0;

/// The models of a side that lie fallen and may yet get up.
pub fn may_rise(battle: &Battle, side: Side) -> impl Iterator<Item = ModelId> {
    battle.fallen.iter().copied().filter(move |&model| {
        let unit: UnitId = battle[model].unit;
        let is_kin = |other: ProfileId| {
            battle[other].has(Rule::Reanimation) && !battle[other].has(Rule::Character)
        };
        let has_kin: bool = battle.members(unit).any(|mate| is_kin(mate.profile));
        battle[unit].side == side
            && (battle.profile(model).has(Rule::EverLiving)
                || (has_kin && !battle[unit].falling_back))
    })
}

/// The end of a phase: each of its dead has one roll.
pub fn raise(game: &mut Game, events: &mut Events) {
    let mut due: Models = Side::BOTH
        .into_iter()
        .flat_map(|side| may_rise(game, side))
        .collect();
    game.fallen.clear();
    due.sort_by_key(|&model| (game[model].unit, game[model].profile));
    let groups: Vec<&[ModelId]> = due
        .chunk_by(|&a, &b| (game[a].unit, game[a].profile) == (game[b].unit, game[b].profile))
        .collect();
    for alike in groups {
        let unit: UnitId = game[alike[0]].unit;
        // An orb works for a bearer who fell in this phase, too.
        let has_orb: bool = game[unit].rules.has(Rule::ResurrectionOrb)
            || due.iter().any(|&model| {
                game[model].unit == unit && game.profile(model).has(Rule::ResurrectionOrb)
            });
        let test: Test = Test::on(if has_orb { WITH_AN_ORB } else { GETS_UP });
        let passed: u16 = rolls::roll_test(
            game,
            Purpose::Reanimation,
            unit,
            alike.len() as u16,
            test,
            events,
        )
        .count;
        let mut count: u16 = 0;
        for &model in &alike[..passed.into()] {
            if let Some(spot) = place_for(game, game.base(&game[model])) {
                roster::revive(game, model, spot);
                tell_return(game, model, events);
                count += 1;
            }
        }
        if count > 0 {
            notify(events, unit, Notice::Reanimated { count });
        }
    }
}

/// In coherency, as near as can be to where the base is, and 1" from every enemy.
fn place_for(battle: &Battle, base: Base) -> Option<Spot> {
    if battle[base.unit].aboard.is_some() {
        return battle.members(base.unit).next().map(|mate| mate.spot);
    }
    let (mates, crowd) = (battle.bases(base.unit), battle.crowd());
    let fits = |moved: &Base| match mates.is_empty() {
        true => true,
        false => {
            mates.iter().any(|mate| mate.linked(moved))
                && !mates.iter().any(|mate| mate.crowds(moved, 0.0))
        }
    };
    let around = |spot: Spot, within: f32| {
        crowd
            .arrange(&[base], spot.at, within, &[spot.floor, 0], fits)
            .pop()
    };
    let near: Option<Base> = around(
        base.spot,
        if mates.is_empty() {
            ALONE_WITHIN
        } else {
            COHERENCY
        },
    );
    near.or_else(|| around(middle(&mates)?.spot, SPREAD))
        .map(|base| base.spot)
}

fn tell_return(game: &mut Game, model: ModelId, events: &mut Events) {
    let (unit, spot) = (game[model].unit, game[model].spot);
    if game[unit].aboard.is_none() {
        events.tell(|| Event::Returned {
            unit,
            models: vec![game.figure(&game[model])],
        });
        movement::place(game, unit, [(model, spot)], events);
    }
}

/// Each model with a hive adds a base to the nearest Swarm in reach.
pub fn work_hives(game: &mut Game, unit: UnitId, events: &mut Events) {
    for by in game[unit].models.clone() {
        let swarms = game.units(game[unit].side).filter(|other| {
            game[other.profile].has(Rule::Swarm)
                && other.models.len() < MOST_MODELS_IN_UNIT
                && game.is_within(&game[by], HIVE_REACH, other.id)
        });
        let Some(swarm) = shortest(swarms, |other| game.distance_to_unit(&game[by], other.id))
            .filter(|_| game.profile(by).has(Rule::ScarabHive) && arrivals::room_left(game) > 0)
        else {
            continue;
        };
        let (swarm, profile, side) = (swarm.id, swarm.profile, swarm.side);
        let base: Base = Base {
            unit: swarm,
            ..game.newcomers(side, &[profile])[0]
        };
        let Some(spot) = place_for(game, base.moved_to(game[by].spot)) else {
            continue;
        };
        notify(events, swarm, Notice::Built { by });
        let model: ModelId = roster::recruit(game, swarm, profile, spot);
        tell_return(game, model, events);
        if !rolls::passes(game, Purpose::Hive, unit, 2, events) {
            roster::hurt(game, by, 1, Fate::Slain, None, events);
        }
    }
}
