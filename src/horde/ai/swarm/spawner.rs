//! Units that keep to shelter and give birth until they are spent.

use super::entry::newcomers;
use super::hiding::{self, Watchers};
use super::plan::{Intent, Scene};
use super::target::Prey;
use super::why::{self, Reasons, order};
use crate::horde::army::Role;
use crate::horde::formation::{Base, shortest};
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::arrivals::{self, BIRTH_RANGE};
use crate::horde::state::{Battle, Choice, Command, Model, OrderRule};
use crate::horde::terrain::Spot;
use crate::table::Vector;

/// How far ahead a spawner looks for better shelter.
const SHELTER_REACH: f32 = 12.0;
/// How hidden a model is counts in these steps, so that it does not shuffle about for a sliver.
const HIDDEN_STEPS: f32 = 10.0;
/// The least gain for which it moves within its shelter.
const LEAST_CREEP: f32 = 0.5;

pub fn is_fertile(battle: &Battle, unit: UnitId) -> bool {
    let profile = &battle[battle[unit].profile];
    profile.role == Role::Spawner && profile.kit.spawns.is_some() && !battle[unit].spent
}

/// How well a spot shelters a model. Area terrain comes before being hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shelter {
    in_area: bool,
    hidden: u8,
}

/// Rates spots against where the defenders stand now.
pub fn shelter<'a>(scene: &'a Scene) -> impl Fn(&Base) -> Shelter + 'a {
    let watchers = Watchers::all(scene.battle);
    move |base| Shelter {
        in_area: scene.battle.terrain().in_area(base.spot),
        hidden: (watchers.hidden(base, scene.height()) * HIDDEN_STEPS).round() as u8,
    }
}

pub fn stays_sheltered<'a>(scene: &'a Scene) -> impl Fn(&Base) -> bool + 'a {
    let shelter = shelter(scene);
    let now = scene.hunter.bases.iter().map(&shelter).min();
    move |base| Some(shelter(base)) >= now
}

pub fn intent(scene: &Scene, prey: &Prey) -> Intent {
    let (battle, shelter) = (scene.battle, shelter(scene));
    let now = shelter(&prey.lead);
    let nearest = |reach, gain, suits: &dyn Fn(&Base) -> bool| {
        hiding::nearest_spot(
            battle,
            &prey.lead,
            battle[prey.model].spot,
            reach,
            gain,
            |base| suits(base) && scene.crowd.is_clear(base),
        )
    };
    let better = || {
        let in_area = |base: &Base| battle.terrain().in_area(base.spot);
        let hidden = || {
            nearest(SHELTER_REACH, 0.0, &|base| {
                !battle.terrain().in_ruin(base.spot) && shelter(base) > now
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

fn closest_defender<'a>(battle: &'a Battle, mother: &Model) -> Option<&'a Model> {
    shortest(battle.models_of(Side::Defender), |defender| {
        battle.apart(defender, mother)
    })
}

pub fn give_birth(battle: &Battle, unit: UnitId, reasons: &mut Reasons) -> Option<Command> {
    let is_due = is_fertile(battle, unit) && arrivals::can_give_birth(battle, unit).is_ok();
    let mother = battle
        .members(unit)
        .next()
        .filter(|model| is_due && battle[model.profile].kit.spawns.is_some())?;
    let target = closest_defender(battle, mother)?.id;
    order(reasons, unit, OrderRule::Spawn, Some(target), || {
        let squad = why::squad(battle, target);
        (
            format!("Giving birth, as near to {squad} as the brood may appear."),
            Vec::new(),
        )
    });
    Some(Command::GiveBirth { unit })
}

/// The brood appears as near the closest defender as it may.
pub fn nest(battle: &Battle, unit: UnitId, choice: Choice) -> Vec<Spot> {
    let (Some(mother), Some(young)) = (
        battle.members(unit).next(),
        arrivals::appearing(battle, choice),
    ) else {
        return Vec::new();
    };
    let toward = closest_defender(battle, mother)
        .map_or(Vector::ZERO, |closest| closest.spot.at - mother.spot.at);
    let (mother, reach) = (battle.base(mother), mother.radius + BIRTH_RANGE);
    let around = mother.spot.at + toward.clamp_length_max(reach - 1.0);
    let is_near = |base: &Base| base.distance(&mother) <= BIRTH_RANGE;
    let mut brood = newcomers(battle, &young.models, mother.spot);
    brood.truncate(arrivals::room_left(battle));
    let placed = battle
        .crowd()
        .arrange(&brood, around, 2.0 * reach, &[mother.spot.floor], is_near);
    placed.iter().map(|base| base.spot).collect()
}
