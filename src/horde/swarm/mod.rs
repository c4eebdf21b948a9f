//! The attackers' script, as `docs/horde-mission.md` gives it. It only decides: each command
//! follows from the battle alone, and the rules check it as they would a person's.

mod advance;
mod ambush;
mod attack;
mod choices;
mod cover;
mod entry;
mod flyer;
mod forecast;
mod lanes;
mod plan;
mod shooter;
mod spawner;
mod target;
#[cfg(test)]
mod tests;
mod why;

pub use forecast::{Forecast, forecast};
pub(super) use target::has_prey_below;
pub use why::Reasons;

use super::catalogue::{ProfileId, Role, Rule};
use super::{Charge, Choice, Command, Game, March, Phase, Shooting, Side, UnitId, most_common};

pub(super) fn command(game: &Game, choice: Choice, reasons: &mut Reasons) -> Command {
    let command = match (choice, game.phase()) {
        (Choice::Orders, Phase::Movement) => movement(game, reasons),
        (Choice::Orders, Phase::Shooting) => shooting(game, reasons),
        (Choice::Orders, _) => assault(game, reasons),
        (
            Choice::FreeMove {
                unit,
                kind,
                allowance,
            },
            _,
        ) => advance::consolidate(game, unit, kind, allowance.into(), reasons),
        (Choice::Dominion(unit), _) => choices::dominion(game, unit, reasons),
        (Choice::Form(unit), _) => Some(Command::AlterForm(choices::form(game, unit))),
        (Choice::Brood { mother, .. }, _) => {
            Some(Command::Appear(spawner::nest(game, mother, choice)))
        }
        (Choice::Arrival(reserve), _) => Some(entry::arrive(game, reserve, reasons)),
    };
    command.unwrap_or(Command::Done)
}

/// Births, the wave, each unit's move, and last the blessings.
fn movement(game: &Game, reasons: &mut Reasons) -> Option<Command> {
    let mut units = game.roster(Side::Tyranids).iter().copied();
    if game.reserves.called < game.round {
        let birth = units.find_map(|unit| spawner::give_birth(game, unit, reasons));
        return birth.or(Some(Command::CallWave));
    }
    if !game.is_marshalled {
        return Some(Command::Marshal(March {
            units: nearest_first(game, |unit| game.can_move(unit).is_ok()),
            lanes: lanes::survey(game, &game.crowd()),
        }));
    }
    match next_up(game, |unit| game.can_move(unit).is_ok()) {
        Some(unit) => Some(advance::walk(game, unit, reasons)),
        None => units.find_map(|unit| choices::catalyst(game, unit, reasons)),
    }
}

fn shooting(game: &Game, reasons: &mut Reasons) -> Option<Command> {
    if !game.is_marshalled {
        let mut units = game.roster(Side::Tyranids).iter();
        return units
            .find_map(|&unit| choices::lead(game, unit))
            .or_else(|| {
                Some(Command::Marshal(March {
                    units: nearest_first(game, |_| true),
                    lanes: game.march.lanes.clone(),
                }))
            });
    }
    let unit = next_up(game, |unit| {
        matches!(
            game[unit].turn.shooting,
            Shooting::Ready | Shooting::Running(_)
        )
    })?;
    Some(match game[unit].turn.run_roll() {
        Some(roll) => advance::run(game, unit, roll.into(), reasons),
        None => attack::shoot_or_run(game, unit, reasons),
    })
}

fn assault(game: &Game, reasons: &mut Reasons) -> Option<Command> {
    if !game.is_marshalled {
        return Some(Command::Marshal(March {
            units: nearest_first(game, |unit| attack::may_charge(game, unit)),
            lanes: Vec::new(),
        }));
    }
    let unit = next_up(game, |unit| game[unit].turn.charge == Charge::Undeclared)?;
    Some(attack::charge(game, unit, reasons))
}

/// The first unit in the order of march that can still act, and has not.
fn next_up(game: &Game, is_due: impl Fn(UnitId) -> bool) -> Option<UnitId> {
    let mut units = game.march.units.iter().copied();
    units.find(|&unit| {
        !game[unit].turn.passed && is_due(unit) && game.acting(unit, game.phase()).is_ok()
    })
}

/// The free units that suit, in order of their distance from the defenders.
fn nearest_first(game: &Game, suits: impl Fn(UnitId) -> bool) -> Vec<UnitId> {
    let free = game
        .units(Side::Tyranids)
        .filter(|unit| !unit.locked && !game.is_mine(unit.id) && suits(unit.id));
    let mut units: Vec<UnitId> = free.map(|unit| unit.id).collect();
    units.sort_by_cached_key(|&unit| distance_to_marines(game, unit).to_bits());
    units
}

fn distance_to_marines(game: &Game, unit: UnitId) -> f32 {
    let each = game
        .roster(Side::Marines)
        .iter()
        .map(|&squad| game.distance(unit, squad));
    each.fold(f32::INFINITY, f32::min)
}

fn role_of(game: &Game, unit: UnitId) -> Role {
    role(game, game.members(unit).map(|model| model.profile))
}

/// The part of the script that a unit of these models follows: that of its rank and file, though
/// a flyer walks beside what cannot fly.
fn role(game: &Game, mut models: impl Iterator<Item = ProfileId> + Clone) -> Role {
    let Some(profile) = most_common(models.clone()).map(|id| &game[id]) else {
        return Role::Rusher;
    };
    let is_battery = || {
        profile
            .kit
            .guns
            .iter()
            .any(|&gun| game[gun].has(Rule::Psychic))
    };
    match profile.role {
        Role::Rusher if game.setup().options.zoanthropes_shoot && is_battery() => Role::Shooter,
        Role::Flyer if !models.all(|id| game[id].flies()) => Role::Rusher,
        role => role,
    }
}
