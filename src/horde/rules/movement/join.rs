//! Independent characters joining and leaving units.

use super::deploy;
use crate::horde::army::{Body, Rule};
use crate::horde::formation::{COHERENCY, shortest};
use crate::horde::ids::{ModelId, Models, Side, UnitId};
use crate::horde::rules::roster;
use crate::horde::state::{
    Battle, Events, Game, Movement, Notice, Phase, Refusal, notify, refuse_if,
};
use crate::horde::terrain::Spot;

/// The unit of a defending character who is free to change it.
fn free_character(battle: &Battle, character: ModelId) -> Result<UnitId, Refusal> {
    let unit = &battle[battle.living_model(character)?.unit];
    refuse_if([
        (unit.side != Side::Defender, Refusal::NotYours),
        (battle.is_placed(unit.id), Refusal::Placed),
        (
            !matches!(battle.phase, Phase::Deployment | Phase::Movement),
            Refusal::WrongPhase(Phase::Movement),
        ),
        (
            !battle.profile(character).has(Rule::IndependentCharacter),
            Refusal::NotIndependent,
        ),
        (unit.locked, Refusal::Locked),
        (unit.falling_back, Refusal::FallingBack),
        (battle.lasts(unit.gone_to_ground), Refusal::GoneToGround),
    ])?;
    Ok(unit.id)
}

/// Where a character would stand on joining a unit.
pub fn plan_attach(battle: &Battle, character: ModelId, unit: UnitId) -> Result<Spot, Refusal> {
    let (own, host) = (
        free_character(battle, character)?,
        battle.living_unit(unit)?,
    );
    refuse_if([
        (host.side != Side::Defender, Refusal::NotYours),
        (battle.is_placed(unit), Refusal::Placed),
        (
            own == unit
                || battle[host.profile].body != Body::Infantry
                || host.rules.has(Rule::Machine),
            Refusal::CannotJoin,
        ),
        (
            battle[character].home == own && battle[own].models.len() > 1,
            Refusal::NotIndependent,
        ),
        (host.locked, Refusal::Locked),
        (host.falling_back, Refusal::FallingBack),
    ])?;
    let base = battle.base(&battle[character]);
    if battle
        .members(unit)
        .any(|mate| battle.base(mate).linked(&base))
    {
        return Ok(base.spot);
    }
    if battle.phase == Phase::Deployment {
        return deploy::spot_beside(battle, character, unit).ok_or(Refusal::NoRoom);
    }
    Err(Refusal::OutOfRange {
        distance: battle.distance_to_unit(&battle[character], unit),
        reach: COHERENCY,
    })
}

/// A character carries Paroxysm from unit to unit, by way of its own.
fn keep_paroxysm(game: &mut Game, character: ModelId) {
    let (unit, home) = (game[character].unit, game[character].home);
    game.unit_mut(home).paroxysm = game[home].paroxysm.max(game[unit].paroxysm);
}

/// If either has moved or rolled for terrain, that now holds for both.
pub fn attach(game: &mut Game, character: ModelId, unit: UnitId, spot: Spot, events: &mut Events) {
    let own = game[game[character].unit].turn;
    keep_paroxysm(game, character);
    roster::transfer(game, character, unit);
    let turn = &mut game.unit_mut(unit).turn;
    if own.has_moved() {
        turn.movement = turn.movement.max(Movement::Moved);
    }
    turn.terrain_roll = turn.terrain_roll.into_iter().chain(own.terrain_roll).min();
    notify(events, unit, Notice::Joined { character });
    if spot != game[character].spot {
        super::place(game, unit, [(character, spot)], events);
    }
}

pub fn can_detach(battle: &Battle, character: ModelId) -> Result<(), Refusal> {
    let unit = free_character(battle, character)?;
    refuse_if([(battle[character].home == unit, Refusal::NotJoined)])
}

pub fn detach(game: &mut Game, character: ModelId, events: &mut Events) {
    let (unit, home) = (game[character].unit, game[character].home);
    if unit != home {
        game.unit_mut(home).turn = game[unit].turn;
        keep_paroxysm(game, character);
        roster::transfer(game, character, home);
        notify(events, unit, Notice::Left { character });
    }
}

/// Between turns, a character who has outlived its squad becomes its own unit again, in the
/// state that it is in.
pub fn part_from_the_fallen(game: &mut Game) {
    let survivors = game
        .units(Side::Defender)
        .filter_map(|unit| match unit.models[..] {
            [model] if game[model].home != unit.id => Some((model, unit.id)),
            _ => None,
        });
    for (character, squad) in Vec::from_iter(survivors) {
        let (home, squad) = (game[character].home, game[squad].clone());
        keep_paroxysm(game, character);
        roster::transfer(game, character, home);
        let own = game.unit_mut(home);
        (own.locked, own.falling_back) = (squad.locked, squad.falling_back);
        own.gone_to_ground = squad.gone_to_ground;
        let fighters = game.fights.iter_mut().flat_map(|fight| &mut fight.units);
        fighters
            .filter(|unit| **unit == squad.id)
            .for_each(|unit| *unit = home);
    }
}

/// A lone character who ends the Movement phase within 2" of a squad joins it.
pub fn join_nearby_characters(game: &mut Game, events: &mut Events) {
    if game.side != Side::Defender {
        return;
    }
    let lone = game
        .units(Side::Defender)
        .filter(|unit| unit.models.len() == 1 && unit.rules.has(Rule::IndependentCharacter));
    for character in lone.map(|unit| unit.models[0]).collect::<Models>() {
        let hosts = game
            .roster(Side::Defender)
            .iter()
            .filter_map(|&unit| Some((unit, plan_attach(game, character, unit).ok()?)));
        if let Some((unit, spot)) = shortest(hosts, |host| {
            game.distance_to_unit(&game[character], host.0)
        }) {
            attach(game, character, unit, spot, events);
        }
    }
}
