//! How the tactician arranges a force before the first wave.

use super::arms;
use crate::horde::army::{Hold, Profile, Rule};
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::{movement, vehicles};
use crate::horde::state::{Battle, Command, Model};

/// A combined squad that is larger than this is too slow to use.
const LARGEST_SQUAD: usize = 24;
/// A squad with more of its points in heavy weapons than this needs no ride.
const GUN_TEAM: f64 = 0.5;

/// Leaders find their squads, transports load, and squads combine or split.
pub fn order(battle: &Battle) -> Option<Command> {
    let units = || battle.roster(Side::Defender).iter().copied();
    let splits = |&unit: &UnitId| {
        !arms::is_brawler(battle, unit) && movement::plan_split(battle, unit).is_ok()
    };
    (battle
        .models_of(Side::Defender)
        .find_map(|model| rejoin(battle, model)))
    // In a mission each squad has its own errand, and walks to it.
    .or_else(|| load(battle).filter(|_| battle.level().mission().is_none()))
    .or_else(|| units().find_map(|unit| combine(battle, unit)))
    .or_else(|| {
        units()
            .find(splits)
            .map(|unit| Command::CombatSquads { unit })
    })
}

fn seats(profile: &Profile) -> usize {
    1 + usize::from(profile.has(Rule::Bulky))
}

/// How well a squad suits a leader: best if they move alike, and he does not crowd it out of a transport.
fn suitability(battle: &Battle, leader: &Profile, squad: UnitId) -> u8 {
    let troops: &Profile = &battle[battle[squad].profile];
    let own = battle.members(squad).filter(|model| model.home == squad);
    let needed: usize = own.map(|model| seats(&battle[model.profile])).sum();
    let holds = battle
        .units(Side::Defender)
        .map(|unit| usize::from(battle[unit.profile].hold.seats));
    let crowds: bool = (needed..needed + seats(leader)).contains(&holds.max().unwrap_or(0));
    2 * u8::from(troops.is_fast() == leader.is_fast()) + u8::from(!crowds)
}

fn rejoin(battle: &Battle, model: &Model) -> Option<Command> {
    if model.home == model.unit {
        return None;
    }
    let suits = |squad: UnitId| suitability(battle, &battle[model.profile], squad);
    let better = battle.units(Side::Defender).filter(|squad| {
        squad.models.len() > 1
            && suits(squad.id) > suits(model.unit)
            && movement::plan_attach(battle, model.id, squad.id).is_ok()
    });
    let best = better.max_by_key(|squad| (suits(squad.id), arms::is_brawler(battle, squad.id)))?;
    Some(Command::Attach {
        character: model.id,
        unit: best.id,
    })
}

/// The smallest empty transport takes the dearest squad that fits it.
fn load(battle: &Battle) -> Option<Command> {
    let hold = |unit: UnitId| -> &Hold { &battle[battle[unit].profile].hold };
    let mut transports: Vec<UnitId> = battle.roster(Side::Defender).to_vec();
    transports.retain(|&unit| hold(unit).seats > 0);
    transports.sort_by_key(|&unit| hold(unit).seats);
    transports.into_iter().find_map(|transport| {
        let squads = battle
            .roster(Side::Defender)
            .iter()
            .copied()
            .filter(|&unit| {
                vehicles::plan_embarking(battle, unit, transport).is_ok()
                    && !battle[unit].rules.has(Rule::Infiltrate)
                    && arms::share(battle, unit, |model| {
                        arms::heavy_gun(battle, model).is_some()
                    }) <= GUN_TEAM
            });
        let unit: UnitId =
            squads.max_by(|&a, &b| arms::points(battle, a).total_cmp(&arms::points(battle, b)))?;
        Some(Command::Embark { unit, transport })
    })
}

/// A Stubborn squad takes in another, which then shares its nerve and its orders.
fn combine(battle: &Battle, unit: UnitId) -> Option<Command> {
    let is_stubborn = |unit: UnitId| battle[unit].rules.has(Rule::Stubborn);
    let mut others = battle
        .roster(Side::Defender)
        .iter()
        .copied()
        .filter(|_| is_stubborn(unit));
    let other: UnitId = others.find(|&other| {
        !is_stubborn(other)
            && battle[unit].models.len() + battle[other].models.len() <= LARGEST_SQUAD
            && movement::plan_combining(battle, unit, other).is_ok()
    })?;
    Some(Command::Combine { unit, other })
}
