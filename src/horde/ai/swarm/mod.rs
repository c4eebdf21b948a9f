//! The attackers' script, as `docs/horde-mission.md` and `docs/hordes.md` give it. It only decides:
//! each command follows from the battle alone, and the rules check it as they would a person's.

pub(super) mod advance;
mod ambush;
mod answers;
pub(super) mod attack;
pub(super) mod choices;
pub(super) mod entry;
mod flyer;
mod forecast;
pub(super) mod hiding;
mod hive;
mod infiltrator;
pub(super) mod lanes;
mod leaper;
pub(super) mod orders;
pub(super) mod plan;
pub(super) mod shooter;
pub(super) mod spawner;
pub(super) mod target;
#[cfg(test)]
mod tests;
pub(super) mod why;

pub use forecast::{Forecast, forecast, is_charger};
pub use target::has_prey_below;
pub use why::Reasons;

use super::waaagh;
use crate::horde::army::{ProfileId, Role, Rule};
use crate::horde::ids::{Side, UnitId, most_common};
use crate::horde::rules::{conditions, movement};
use crate::horde::state::{Battle, Charge, Choice, Command, March, Phase, Shooting};
use advance::Script;
use target::Hunter;

pub fn command(battle: &Battle, choice: Choice, reasons: &mut Reasons) -> Command {
    let command = match (choice, battle.phase()) {
        (Choice::Orders, Phase::Movement) => movement(battle, reasons),
        (Choice::Orders, Phase::Shooting) => shooting(battle, reasons),
        (Choice::Orders, _) => assault(battle, reasons),
        (
            Choice::FreeMove {
                unit,
                kind,
                allowance,
            },
            _,
        ) => advance::consolidate(battle, unit, kind, allowance.into(), reasons),
        (Choice::Dominion(unit), _) => choices::dominion(battle, unit, reasons),
        (Choice::Form(unit), _) => Some(Command::AlterForm(choices::form(battle, unit))),
        (Choice::Brood { mother, .. }, _) => {
            Some(Command::Appear(spawner::nest(battle, mother, choice)))
        }
        (Choice::Duel { from }, _) => Some(answers::duel(battle, from, reasons)),
        (Choice::Stand { unit, tank }, _) => Some(answers::stand(battle, unit, tank, reasons)),
        (Choice::Arrival(reserve), _) => Some(entry::arrive(battle, reserve, None, reasons)),
    };
    command.unwrap_or(Command::Done)
}

/// Births, the wave, each unit's move, and last the blessings.
fn movement(battle: &Battle, reasons: &mut Reasons) -> Option<Command> {
    let mut units = battle.roster(Side::Attacker).iter().copied();
    if battle.reserves.called < battle.round {
        let birth = units.find_map(|unit| spawner::give_birth(battle, unit, reasons));
        return birth.or(Some(Command::CallWave));
    }
    if !battle.is_marshalled {
        return Some(Command::Marshal(March {
            units: nearest_first(battle, |unit| movement::can_move(battle, unit).is_ok()),
            lanes: lanes::survey(battle, &battle.crowd(), |unit| Hunter::of(battle, unit)),
            ..March::default()
        }));
    }
    match next_up(battle, |unit| movement::can_move(battle, unit).is_ok()) {
        Some(unit) => Some(advance::walk(
            battle,
            &Hunter::of(battle, unit),
            &Script,
            reasons,
        )),
        None => units.find_map(|unit| choices::catalyst(battle, unit, reasons)),
    }
}

fn shooting(battle: &Battle, reasons: &mut Reasons) -> Option<Command> {
    if !battle.is_marshalled {
        let mut units = battle.roster(Side::Attacker).iter();
        return units
            .find_map(|&unit| choices::lead(battle, unit))
            .or_else(|| {
                Some(Command::Marshal(March {
                    units: nearest_first(battle, |_| true),
                    lanes: battle.march.lanes.clone(),
                    ..March::default()
                }))
            });
    }
    let unit = next_up(battle, |unit| {
        matches!(
            battle[unit].turn.shooting,
            Shooting::Ready | Shooting::Running(_)
        )
    })?;
    Some(match battle[unit].turn.run_roll() {
        Some(roll) => advance::run(
            battle,
            &Hunter::of(battle, unit),
            &Script,
            roll.into(),
            reasons,
        ),
        None => attack::shoot_or_run(battle, unit, reasons),
    })
}

fn assault(battle: &Battle, reasons: &mut Reasons) -> Option<Command> {
    if !battle.is_marshalled {
        if let Some(call) = call_waaagh(battle, |unit| attack::charge_target(battle, unit), reasons)
        {
            return Some(call);
        }
        return Some(Command::Marshal(March {
            units: nearest_first(battle, |unit| attack::may_charge(battle, unit)),
            ..March::default()
        }));
    }
    let unit = next_up(battle, |unit| {
        battle[unit].turn.charge == Charge::Undeclared
    })?;
    Some(attack::charge(battle, unit, reasons))
}

pub(super) fn call_waaagh(
    battle: &Battle,
    target_of: impl Fn(UnitId) -> Option<UnitId>,
    reasons: &mut Reasons,
) -> Option<Command> {
    let call @ Command::Waaagh { unit } = waaagh::call(battle, target_of)? else {
        return None;
    };
    why::remark(reasons, battle, unit, || {
        "calling the Waaagh, since this turn's charges are long enough to need it".into()
    });
    Some(call)
}

/// The first unit in the order of march that can still act, and has not.
pub(super) fn next_up(battle: &Battle, is_due: impl Fn(UnitId) -> bool) -> Option<UnitId> {
    let mut units = battle.march.units.iter().copied();
    units.find(|&unit| {
        !battle[unit].turn.passed
            && is_due(unit)
            && conditions::acting(battle, unit, battle.phase()).is_ok()
    })
}

/// The free units that suit, in order of their distance from the defenders.
pub(super) fn nearest_first(battle: &Battle, suits: impl Fn(UnitId) -> bool) -> Vec<UnitId> {
    let free = battle
        .units(Side::Attacker)
        .filter(|unit| !unit.locked && !battle.is_mine(unit.id) && suits(unit.id));
    let mut units: Vec<UnitId> = free.map(|unit| unit.id).collect();
    units.sort_by_cached_key(|&unit| distance_to_defenders(battle, unit).to_bits());
    units
}

fn distance_to_defenders(battle: &Battle, unit: UnitId) -> f32 {
    let each = battle
        .roster(Side::Defender)
        .iter()
        .map(|&squad| battle.distance(unit, squad));
    each.fold(f32::INFINITY, f32::min)
}

fn role_of(battle: &Battle, unit: UnitId) -> Role {
    role(battle, battle.members(unit).map(|model| model.profile))
}

/// The part of the script that a unit of these models follows: that of its rank and file, though
/// a flyer walks beside what cannot fly.
fn role(battle: &Battle, mut models: impl Iterator<Item = ProfileId> + Clone) -> Role {
    let Some(profile) = most_common(models.clone()).map(|id| &battle[id]) else {
        return Role::Rusher;
    };
    let is_battery = || {
        profile
            .kit
            .guns
            .iter()
            .any(|&gun| battle[gun].has(Rule::Psychic))
    };
    match profile.role {
        Role::Rusher if battle.options.zoanthropes_shoot && is_battery() => Role::Shooter,
        Role::Flyer if !models.all(|id| battle[id].flies()) => Role::Rusher,
        role => role,
    }
}
