//! Going out to meet the enemy: whom a unit would charge, and how it gets near him.

use super::arms;
use crate::horde::ai::{jumps, swarm};
use crate::horde::formation::{Crowd, Flow, Stride, shortest};
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::{assault, movement};
use crate::horde::state::{Battle, Command, Model, Move, MoveKind, Refusal, Unit};

/// The longest charge that is tried, by most troops and by those who are made for it.
const CHARGE_REACH: f32 = 5.0;
const BRAWLER_REACH: f32 = 9.0;
/// The longest charge that a move sets out to leave.
const LIKELY_CHARGE: f32 = 6.0;
/// How far a brawler goes for shooters, who will never come to it.
const HUNTING_RANGE: f32 = 18.0;
/// The share of its blows that a brood already in a fight has to spare.
const SPARE_BLOWS: f64 = 0.5;
/// What its own losses count for with a brawler, who would otherwise be charged instead.
const BRAVADO: f64 = 0.6;

/// How much more of itself an enemy should lose than the unit that charges it.
pub fn margin(battle: &Battle, unit: UnitId, enemy: &Unit) -> f64 {
    let dealt: f64 =
        assault::melee_mean(battle, unit, enemy.id, true) / battle.wounds_left(enemy.id);
    let taken: f64 = assault::melee_mean(battle, enemy.id, unit, false) / battle.wounds_left(unit);
    let caution: f64 = if arms::is_brawler(battle, unit) {
        BRAVADO
    } else {
        1.0
    };
    dealt - caution * taken * if enemy.locked { SPARE_BLOWS } else { 1.0 }
}

pub fn on_the_ground(battle: &Battle) -> impl Iterator<Item = &Unit> {
    battle
        .units(Side::Attacker)
        .filter(|enemy| !enemy.swooping && !battle.is_mine(enemy.id))
}

/// A brood worth charging: near, and bound to lose more of itself than the unit would.
pub fn quarry(battle: &Battle, unit: UnitId) -> Option<UnitId> {
    let shot: Option<UnitId> = battle[unit].turn.shot_at();
    let is_brawler: bool = arms::is_brawler(battle, unit);
    let reach: f32 = if is_brawler {
        BRAWLER_REACH
    } else {
        CHARGE_REACH
    };
    let near = on_the_ground(battle).filter(|enemy| {
        shot.is_none_or(|shot| shot == enemy.id) && battle.distance(unit, enemy.id) <= reach
    });
    // A brawler's longer charges often fail, so it weighs each by its chance.
    let chance = |enemy: UnitId| match is_brawler {
        true => assault::size_up_charge(battle, unit, enemy).map_or(0.0, |roll| roll.chance()),
        false => 1.0,
    };
    let margins = near
        .map(|enemy| (enemy.id, margin(battle, unit, enemy)))
        .filter(|margin| margin.1 > 0.0);
    let best = margins
        .map(|(enemy, margin)| (enemy, margin * chance(enemy)))
        .filter(|margin| margin.1 > 0.0)
        .max_by(|a, b| a.1.total_cmp(&b.1));
    best.map(|margin| margin.0)
}

/// The nearest model of the nearest enemy that a brawler would beat, and can reach after `stride`
/// or must fetch. A passenger measures from its transport.
pub fn mark(battle: &Battle, unit: UnitId, stride: f32) -> Option<&Model> {
    if !arms::is_brawler(battle, unit) {
        return None;
    }
    let from: UnitId = battle[unit].aboard.unwrap_or(unit);
    let worthy = on_the_ground(battle).filter(|enemy| {
        let comes: bool = enemy.falling_back || swarm::is_charger(battle, enemy.id);
        let reach: f32 = if comes {
            stride + LIKELY_CHARGE
        } else {
            HUNTING_RANGE
        };
        battle.distance(from, enemy.id) <= reach && margin(battle, unit, enemy) > 0.0
    });
    shortest(worthy.flat_map(|enemy| battle.members(enemy.id)), |model| {
        battle.distance_to_unit(model, from)
    })
}

/// A brawler's move or run at its mark, or the roll that this needs.
pub fn close_in(battle: &Battle, unit: UnitId) -> Option<Command> {
    let stride: f32 = if may_leap(battle, unit) {
        movement::leap_allowance(battle, unit)
    } else {
        movement::unit_speed(battle, unit)
    };
    // A poor roll for terrain does not change its mind.
    make_for(battle, unit, mark(battle, unit, stride)?)
}

fn may_leap(battle: &Battle, unit: UnitId) -> bool {
    matches!(movement::due_move(battle, unit), Ok((MoveKind::Move, _)))
        && movement::can_leap(battle, unit)
        && battle[unit].turn.terrain_roll.is_none()
}

/// A move or a run as near to an enemy as a unit can get, or the roll that this needs.
pub fn make_for(battle: &Battle, unit: UnitId, enemy: &Model) -> Option<Command> {
    let (kind, allowance) = movement::due_move(battle, unit).ok()?;
    let (leaps, jump): (bool, f32) = (
        may_leap(battle, unit),
        movement::leap_allowance(battle, unit),
    );

    let crowd: Crowd = battle.crowd();
    let give = |kind: MoveKind, strides: Vec<Stride>| checked_move(battle, unit, kind, strides);
    let jumped = || {
        let strides: Vec<Stride> = jumps::toward(battle, &crowd, unit, enemy, jumps::CLOSEST, jump);
        (!strides.is_empty()).then(|| give(MoveKind::Jump, strides))?
    };
    let eager: Flow = Flow {
        is_eager: true,
        ..Flow::walk(allowance)
    };
    let order: Option<Command> = (leaps && !jumps::keeps_packs(battle, unit, enemy))
        .then(jumped)
        .flatten();
    order
        .or_else(|| give(kind, crowd.flow(unit, enemy.spot, eager)))
        .or(Some(Command::Pass { unit }))
}

/// These strides as an order, or the roll that they need first, unless they are illegal or rash.
pub fn checked_move(
    battle: &Battle,
    unit: UnitId,
    kind: MoveKind,
    strides: Vec<Stride>,
) -> Option<Command> {
    let order: Move = Move {
        unit,
        kind,
        strides,
        bombs: None,
    };
    match movement::check_move(battle, &order, None) {
        // No move is worth more than one test for dangerous terrain each.
        Ok(_)
            if movement::risks(battle, unit, kind, &order.strides).len()
                > battle[unit].models.len() =>
        {
            None
        }
        Ok(_) => (!order.strides.is_empty()).then_some(Command::Move(order)),
        Err(Refusal::TerrainUnrolled) => Some(Command::RollTerrain { unit }),
        Err(Refusal::PacksUnrolled) => Some(Command::FirePacks { unit }),
        Err(_) => None,
    }
}
