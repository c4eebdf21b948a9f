//! The end of a fight: who lost, who is caught, and who is free.

use super::stance;
use crate::horde::army::{Purpose, Rule};
use crate::horde::formation::shortest;
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::rolls::{self, total};
use crate::horde::rules::{conditions, morale, movement, roster};
use crate::horde::state::{
    Battle, Events, Fate, Fight, Game, MoveKind, Notice, Task, Units, notify,
};

pub fn judge_fight(game: &mut Game, events: &mut Events) {
    if super::is_against_a_hull(game) {
        return game.follow_with(Task::Settle);
    }
    let score = game.fight.score;
    if let Some(&unit) = game.fight.units.first() {
        notify(events, unit, Notice::FightResult { score });
    }
    let mut tasks = Vec::new();
    if Side::BOTH
        .iter()
        .all(|&side| !super::fighting(game, side).is_empty())
        && score[0] != score[1]
    {
        let penalty = score[0].abs_diff(score[1]).min(u8::MAX.into()) as u8;
        let losers = super::fighting(game, Side::BOTH[usize::from(score[0] > score[1])]);
        tasks.extend(
            losers
                .into_iter()
                .map(|unit| Task::Morale { unit, penalty }),
        );
        tasks.push(Task::Pursue);
    }
    // The swarm's script never breaks off.
    let nimble = super::fighting(game, Side::Defender)
        .into_iter()
        .filter(|&unit| game[unit].rules.has(Rule::HitAndRun));
    tasks.extend(nimble.map(Task::HitAndRun));
    tasks.push(Task::Settle);
    game.follow_with_all(tasks);
}

/// Whether a unit is in a fight with nothing that it can hurt.
pub fn is_helpless(battle: &Battle, unit: UnitId) -> bool {
    battle[unit].locked
        && !super::fighters(battle, battle[unit].side.enemy())
            .any(|enemy| stance::can_hurt_in_melee(battle, unit, enemy.id))
}

fn touch(battle: &Battle, unit: UnitId, other: UnitId) -> bool {
    battle[unit].models.iter().any(|&model| {
        battle[other]
            .models
            .iter()
            .any(|&enemy| battle.in_contact(model, enemy))
    })
}

/// Each broken unit is caught or gets away.
pub fn pursue(game: &mut Game, events: &mut Events) {
    let broken: Units = game
        .fight
        .units
        .iter()
        .copied()
        .filter(|&unit| game[unit].locked && game[unit].falling_back)
        .collect();
    let pursuers: Vec<Units> = broken.iter().map(|&unit| pursuers(game, unit)).collect();
    for (unit, pursuers) in broken.into_iter().zip(pursuers) {
        let catcher = catcher(game, unit, &pursuers, events);
        if catcher.is_none() {
            game.unit_mut(unit).locked = false;
            morale::fall_back(game, unit, events);
        } else if game[unit].rules.has(Rule::KnowNoFear) {
            game.unit_mut(unit).falling_back = false;
            notify(events, unit, Notice::Caught);
        } else {
            roster::destroy(game, unit, Fate::SweptAway, catcher, events);
        }
    }
}

/// The winners who are fighting this broken unit, and no other that stands.
fn pursuers(battle: &Battle, broken: UnitId) -> Units {
    let losers = super::fighting(battle, battle[broken].side);
    let mut winners = super::fighting(battle, battle[broken].side.enemy());
    winners.retain(|&mut unit| {
        let is_held = losers
            .iter()
            .any(|&loser| !battle[loser].falling_back && touch(battle, unit, loser));
        let is_near = touch(battle, unit, broken)
            || shortest(&losers, |&&loser| battle.distance(unit, loser)) == Some(&broken);
        is_near
            && !is_held
            && conditions::can_turn(battle, unit)
            && !battle[unit].rules.has(Rule::NoPursuit)
    });
    winners
}

/// The highest on any of a unit's profiles, whatever has slowed its blows.
fn best_initiative(battle: &Battle, unit: UnitId) -> u8 {
    let each = battle
        .members(unit)
        .map(|model| battle[model.profile].initiative);
    each.max().unwrap_or(0)
}

fn catcher(
    game: &mut Game,
    broken: UnitId,
    pursuers: &[UnitId],
    events: &mut Events,
) -> Option<UnitId> {
    if pursuers.is_empty() {
        return None;
    }
    let mut race = |game: &mut Game, unit| {
        let initiative = best_initiative(game, unit);
        rolls::roll_for(
            game,
            Purpose::Sweep,
            unit,
            1,
            |dice| total(dice) + initiative,
            events,
        )
    };
    let lead = race(game, broken);
    pursuers
        .iter()
        .copied()
        .find(|&unit| race(game, unit) >= lead)
}

/// A defending unit with the rule breaks off from a fight that it did not win.
pub fn hit_and_run(game: &mut Game, unit: UnitId, events: &mut Events) {
    let initiative = best_initiative(game, unit);
    let [own, enemy] = game.fight.score;
    if !game[unit].locked
        || own > enemy
        || super::fighting(game, Side::Attacker).is_empty()
        || !rolls::passes_characteristic(game, Purpose::HitAndRun, unit, initiative, events)
    {
        return;
    }
    let allowance = f32::from(rolls::roll_for(
        game,
        Purpose::HitAndRun,
        unit,
        3,
        total,
        events,
    ));
    let strides = game.crowd().flee(unit, allowance);
    if movement::shift_checked(game, unit, MoveKind::HitAndRun, allowance, strides, events) {
        game.unit_mut(unit).locked = false;
    }
}

/// Everyone piles in. Units that still touch stay locked, and the rest consolidate.
pub fn settle(game: &mut Game, events: &mut Events) {
    if super::is_against_a_hull(game) {
        for unit in std::mem::take(&mut game.fight).units {
            game.unit_mut(unit).locked = false;
        }
        return;
    }
    let duel = game.fight.duel.filter(|pair| {
        pair.iter()
            .all(|&model| game[model].is_alive() && game[game[model].unit].locked)
    });
    game.fight.duel = duel;
    let units: Units = [game.side, game.side.enemy()]
        .into_iter()
        .flat_map(|side| super::fighting(game, side))
        .collect();
    for &unit in &units {
        if !super::fighting(game, game[unit].side.enemy()).is_empty() {
            super::pile_in(game, unit, &game[unit].models.clone(), events);
        }
    }
    let knots = knots(game, units);
    game.fight = Fight::default();
    let mut tasks = Vec::new();
    for units in knots {
        if let [unit] = units[..] {
            game.unit_mut(unit).locked = false;
            if conditions::can_turn(game, unit) {
                let allowance = rolls::roll_for(game, Purpose::Consolidate, unit, 1, total, events);
                tasks.push(Task::FreeMove {
                    unit,
                    kind: MoveKind::Consolidate,
                    allowance,
                });
            }
        } else {
            let duel =
                duel.filter(|pair| pair.iter().all(|&model| units.contains(&game[model].unit)));
            game.fights.push(Fight {
                units,
                duel,
                fought: true,
                ..Fight::default()
            });
        }
    }
    game.follow_with_all(tasks);
}

/// Units in groups that enemies in contact hold together.
fn knots(battle: &Battle, mut loose: Units) -> Vec<Units> {
    let mut knots = Vec::new();
    while !loose.is_empty() {
        let (mut knot, mut followed) = (Units::from_slice(&[loose.remove(0)]), 0);
        while let Some(&unit) = knot.get(followed) {
            let (held, rest): (Units, Units) = loose.iter().copied().partition(|&other| {
                battle[other].side != battle[unit].side && touch(battle, unit, other)
            });
            knot.extend(held);
            (loose, followed) = (rest, followed + 1);
        }
        knots.push(knot);
    }
    knots
}
