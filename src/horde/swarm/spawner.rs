//! Units that keep to shelter and give birth until they are spent.

use super::cover::{self, Watchers};
use super::entry::newcomers;
use super::plan::{Intent, Scene};
use super::target::Prey;
use super::why::{self, Reasons, order};
use crate::horde::arrivals::BIRTH_RANGE;
use crate::horde::catalogue::Role;
use crate::horde::formation::{Base, shortest};
use crate::horde::terrain::Spot;
use crate::horde::{Choice, Command, Game, Model, OrderRule, Side, UnitId};
use crate::table::Vector;

/// How far ahead a spawner looks for better shelter.
const SHELTER_REACH: f32 = 12.0;
/// How hidden a model is counts in these steps, so that it does not shuffle about for a sliver.
const HIDDEN_STEPS: f32 = 10.0;
/// The least gain for which it moves within its shelter.
const LEAST_CREEP: f32 = 0.5;

pub fn is_fertile(game: &Game, unit: UnitId) -> bool {
    let profile = &game[game[unit].profile];
    profile.role == Role::Spawner && profile.kit.spawns.is_some() && !game[unit].spent
}

/// How well a spot shelters a model. Area terrain comes before being hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shelter {
    in_area: bool,
    hidden: u8,
}

/// Rates spots against where the Marines stand now.
pub fn shelter<'a>(scene: &'a Scene) -> impl Fn(&Base) -> Shelter + 'a {
    let watchers = Watchers::all(scene.game);
    move |base| Shelter {
        in_area: scene.game.terrain().in_area(base.spot.at),
        hidden: (watchers.hidden(base, scene.height()) * HIDDEN_STEPS).round() as u8,
    }
}

pub fn stays_sheltered<'a>(scene: &'a Scene) -> impl Fn(&Base) -> bool + 'a {
    let shelter = shelter(scene);
    let now = scene.hunter.bases.iter().map(&shelter).min();
    move |base| Some(shelter(base)) >= now
}

pub fn intent(scene: &Scene, prey: &Prey) -> Intent {
    let (game, shelter) = (scene.game, shelter(scene));
    let now = shelter(&prey.lead);
    let nearest = |reach, gain, suits: &dyn Fn(&Base) -> bool| {
        cover::nearest_spot(
            game,
            &prey.lead,
            game[prey.model].spot,
            reach,
            gain,
            |base| suits(base) && scene.crowd.is_clear(base),
        )
    };
    let better = || {
        let in_area = |base: &Base| game.terrain().in_area(base.spot.at);
        let hidden = || {
            nearest(SHELTER_REACH, 0.0, &|base| {
                !game.terrain().in_ruin(base.spot.at) && shelter(base) > now
            })
        };
        nearest(SHELTER_REACH, 0.0, &in_area).or_else(hidden)
    };
    match (!now.in_area).then(better).flatten() {
        Some(spot) => Intent::Shelter(spot),
        None => nearest(scene.allowance, LEAST_CREEP, &|base| shelter(base) >= now)
            .map_or(Intent::Lurk, Intent::Creep),
    }
}

fn closest_defender<'a>(game: &'a Game, mother: &Model) -> Option<&'a Model> {
    shortest(game.models_of(Side::Marines), |marine| {
        marine.distance_to(mother)
    })
}

pub fn give_birth(game: &Game, unit: UnitId, reasons: &mut Reasons) -> Option<Command> {
    let is_due = is_fertile(game, unit) && game.can_give_birth(unit).is_ok();
    let mother = game
        .members(unit)
        .next()
        .filter(|model| is_due && game[model.profile].kit.spawns.is_some())?;
    let target = closest_defender(game, mother)?.id;
    order(reasons, unit, OrderRule::Spawn, Some(target), || {
        let squad = why::squad(game, target);
        (
            format!("Giving birth, as near to {squad} as the brood may appear."),
            Vec::new(),
        )
    });
    Some(Command::GiveBirth { unit })
}

/// The brood appears as near the closest defender as it may.
pub fn nest(game: &Game, unit: UnitId, choice: Choice) -> Vec<Spot> {
    let (Some(mother), Some(young)) = (game.members(unit).next(), game.appearing(choice)) else {
        return Vec::new();
    };
    let toward = closest_defender(game, mother)
        .map_or(Vector::ZERO, |closest| closest.spot.at - mother.spot.at);
    let (mother, reach) = (game.base(mother), mother.radius + BIRTH_RANGE);
    let around = mother.spot.at + toward.clamp_length_max(reach - 1.0);
    let is_near = |base: &Base| base.distance(&mother) <= BIRTH_RANGE;
    let mut brood = newcomers(game, &young.models, mother.spot);
    brood.truncate(game.room_left());
    let placed = game
        .crowd()
        .arrange(&brood, around, 2.0 * reach, &[mother.spot.floor], is_near);
    placed.iter().map(|base| base.spot).collect()
}
