//! The Assault phase: charges, and fights from the first blow to the last pile-in.

mod blows;
mod charge;
mod duel;
mod fear;
mod initiative;
mod result;
mod stance;

use smallvec::SmallVec;

pub use blows::*;
pub use charge::*;
pub use duel::*;
pub use fear::*;
pub use initiative::*;
pub use result::*;
pub use stance::*;

use super::{conditions, movement};
use crate::horde::army::{HIGHEST, Rule};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::state::{Battle, Choice, Events, Fight, Game, Model, MoveKind, Task, Units};

const PILE_IN: f32 = 3.0;

fn lock(game: &mut Game, unit: UnitId, target: UnitId) {
    match game
        .fights
        .iter_mut()
        .find(|fight| fight.units.contains(&target))
    {
        Some(fight) => fight.units.push(unit),
        None => game.fights.push(Fight {
            units: Units::from_slice(&[target, unit]),
            ..Fight::default()
        }),
    }
    game.unit_mut(unit).locked = true;
    game.unit_mut(target).locked = true;
}

pub fn prepare_assault(game: &mut Game) {
    for fight in &mut game.fights {
        fight.fought = false;
    }
    let units = game.all_units();
    let shifting = units.filter(|unit| unit.rules.has(Rule::AlterForm));
    let choices = Vec::from_iter(shifting.map(|unit| Task::Choose(Choice::Form(unit.id))));
    game.agenda.extend(choices);
}

/// Ends the fights that one side has vanished from, as a stray blast can cause.
pub fn release_idle_fights(game: &mut Game) {
    for mut fight in std::mem::take(&mut game.fights) {
        fight.units.retain(|unit| game[*unit].is_alive());
        if Side::BOTH
            .iter()
            .all(|&side| fight.units.iter().any(|&unit| game[unit].side == side))
        {
            game.fights.push(fight);
        } else {
            fight
                .units
                .into_iter()
                .for_each(|unit| game.unit_mut(unit).locked = false);
        }
    }
}

/// One side's units that are still in the fight being resolved.
fn fighting(battle: &Battle, side: Side) -> Units {
    let units = battle.fight.units.iter().copied();
    units
        .filter(|&unit| battle[unit].side == side && battle[unit].locked)
        .collect()
}

/// A fight with a hull has no winner, and holds nobody.
fn is_against_a_hull(battle: &Battle) -> bool {
    battle.fight.units.iter().any(|&unit| battle.has_hull(unit))
}

fn fighters(battle: &Battle, side: Side) -> impl Iterator<Item = &Model> {
    fighting(battle, side)
        .into_iter()
        .flat_map(|unit| battle.members(unit))
}

pub fn begin_fight(game: &mut Game, index: usize) {
    let Fight { units, duel, .. } = game.fights.remove(index);
    let duel = duel.filter(|pair| pair.iter().all(|&model| game[model].is_alive()));
    game.fight = Fight {
        units,
        duel,
        ..Fight::default()
    };
    game.follow_with_all([Task::Challenge, Task::Strike(HIGHEST), Task::FightResult]);
    let has_armour: bool = fighters(game, Side::Attacker)
        .any(|enemy| game[enemy.profile].is_monster() || game[enemy.profile].is_vehicle());
    let grenadiers = fighting(game, Side::Defender)
        .into_iter()
        .filter(|_| has_armour);
    game.follow_with_all(grenadiers.map(Task::Grenades));
    game.follow_with(Task::Fear);
}

/// Moves those of a unit's `models` that touch no enemy of the fight.
fn pile_in(game: &mut Game, unit: UnitId, models: &[ModelId], events: &mut Events) {
    let enemy = game[unit].side.enemy();
    let is_free = |&model: &ModelId| {
        let base = game.base(&game[model]);
        !fighters(game, enemy).any(|other| game.base(other).touches(&base))
    };
    let free: SmallVec<[ModelId; 32]> = models.iter().copied().filter(is_free).collect();
    if free.is_empty()
        || game.has_hull(unit)
        || game.is_fixed(unit)
        || !conditions::can_turn(game, unit)
    {
        return;
    }
    let strides = game.crowd().pile_in(&free, &fighting(game, enemy), PILE_IN);
    movement::shift_checked(game, unit, MoveKind::PileIn, PILE_IN, strides, events);
}
