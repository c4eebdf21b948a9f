//! The deployment that a game starts with: the level's own places, or else each squad at its post.

use super::deploy::{SPREAD, is_in_view};
use super::{join, lookouts, posts};
use crate::horde::army::{ProfileId, Rule};
use crate::horde::formation::{Base, Crowd};
use crate::horde::ids::{Side, UnitId};
use crate::horde::level::{Muster, survey};
use crate::horde::rules::{mission, roster};
use crate::horde::state::{Battle, Events, Game};
use crate::horde::terrain::Spot;

/// Starts the force afresh. A model that fits nowhere on the board stays out of the game.
pub fn deploy_default(game: &mut Game) {
    let level = game.level.clone();
    let known = &level.lineups[usize::from(game.setup.options.sniper_scouts)];
    let lineup = known.get(|| line_up(game));
    clear(game);
    for (number, (muster, spots)) in (0..).zip(level.force.iter().zip(lineup)) {
        let first: usize = game.models.len();
        enlist(game, muster, spots);
        for model in &mut game.models[first..] {
            model.muster = level.mission().map(|_| number);
        }
    }
    let escorts = posts::escorts(game);
    mission::set_out(game);
    let is_fixed = |spot: Spot| {
        let mut places = level.file.force.iter().flat_map(|squad| &squad.places);
        places.any(|&place| place == (spot.at.x, spot.at.y, spot.floor))
    };
    for (character, largest) in escorts {
        let from = game[character].spot;
        let others = game
            .roster(Side::Defender)
            .iter()
            .copied()
            .filter(|&unit| game[unit].models.len() > 1);
        // One that the level has placed joins only a squad that it stands beside.
        let plan = |unit: UnitId| Some((unit, join::plan_attach(game, character, unit).ok()?));
        let host = match is_fixed(from) {
            true => [largest]
                .into_iter()
                .chain(others)
                .filter_map(plan)
                .find(|host| host.1 == from),
            false => plan(largest),
        };
        if let Some((unit, spot)) = host {
            join::attach(game, character, unit, spot, &mut Events::muted());
        }
    }
}

fn clear(game: &mut Game) {
    (game.models, game.units, game.rosters, game.moving) = Default::default();
    game.riders.clear();
}

fn armed(game: &Game, muster: &Muster) -> Vec<ProfileId> {
    let sniper = |profile: ProfileId| {
        game[profile]
            .kit
            .sniper
            .filter(|_| game.setup.options.sniper_scouts)
    };
    muster
        .models
        .iter()
        .map(|&profile| sniper(profile).unwrap_or(profile))
        .collect()
}

fn enlist(game: &mut Game, muster: &Muster, spots: &[Spot]) {
    let members: Vec<(ProfileId, Spot)> = armed(game, muster)
        .into_iter()
        .zip(spots.iter().copied())
        .collect();
    if !members.is_empty() {
        roster::enlist(game, Side::Defender, &muster.name, &members);
    }
}

/// Each squad's spots, found by putting the squads down in turn.
fn line_up(game: &mut Game) -> Vec<Vec<Spot>> {
    clear(game);
    let level = game.level.clone();
    let fixed: Vec<Vec<Base>> = survey::fixed_places(&level)
        .into_iter()
        .map(Result::unwrap_or_default)
        .collect();
    let placed: Vec<Base> = survey::starting_bases(&level);
    let each = level.force.iter().enumerate().map(|(number, muster)| {
        let bases = match &fixed[number][..] {
            [] => {
                let mut crowd = game.crowd();
                crowd.add(fixed[number..].concat());
                crowd.add(placed.iter().copied());
                find_room(game, &crowd, &armed(game, muster))
            }
            bases => bases.to_vec(),
        };
        let spots: Vec<Spot> = bases.iter().map(|base| base.spot).collect();
        enlist(game, muster, &spots);
        spots
    });
    each.collect()
}

/// At the post that suits it, or else anywhere in the zone, or else as near to it as there is room.
fn find_room(battle: &Battle, crowd: &Crowd, profiles: &[ProfileId]) -> Vec<Base> {
    let (zone, terrain) = (battle.level.deployment, battle.terrain());
    let (newcomers, post) = (
        battle.newcomers(Side::Defender, profiles),
        posts::post(battle, profiles),
    );
    if let [hull] = newcomers[..]
        && hull.has_hull()
    {
        return Vec::from_iter(posts::park(battle, crowd, hull));
    }
    let in_zone = |base: &Base| zone.holds(base.spot.at, base.radius);
    let in_view = |base: &Base| in_zone(base) && is_in_view(crowd, base);
    let arrange = |around, within: f32, floors: &[u8], allowed: &dyn Fn(&Base) -> bool| {
        Some(crowd.arrange(&newcomers, around, within, floors, allowed))
            .filter(|bases| bases.len() == newcomers.len())
    };
    if battle[profiles[0]].has(Rule::Bike) {
        let in_the_open = |base: &Base| in_view(base) && !terrain.is_difficult_at(base.spot);
        if let Some(bases) = arrange(post.at, 2.0 * zone.half().length(), &[0], &in_the_open) {
            return bases;
        }
    }
    let man = |floor: u8| {
        let fits = |base: &Base| in_view(base) && terrain.can_stand(base.spot, base.radius);
        lookouts::man(
            battle,
            &newcomers,
            battle[profiles[0]].height,
            Spot { floor, ..post },
            fits,
        )
    };
    let mut floors = (0..=post.floor).rev().filter(|_| terrain.is_built_up());
    (floors.find_map(man))
        .or_else(|| arrange(post.at, SPREAD, &[post.floor], &in_view))
        .or_else(|| arrange(zone.centre(), zone.half().length(), &[0, 1, 2], &in_zone))
        .unwrap_or_else(|| {
            crowd.arrange(
                &newcomers,
                zone.centre(),
                terrain.size().length(),
                &[0],
                |_| true,
            )
        })
}
