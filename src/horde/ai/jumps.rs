//! Jumping at an enemy, for either side.

use crate::horde::army::Rule;
use crate::horde::formation::{BERTH, Base, Crowd, Stride, shortest};
use crate::horde::ids::UnitId;
use crate::horde::state::{Battle, Model};
use crate::horde::terrain::Spot;
use crate::table::Vector;

/// From this near a walk leaves a short charge, which the packs make all but sure.
pub const WALKING_DISTANCE: f32 = 9.0;
/// The nearest that a jump aims to land.
pub const CLOSEST: f32 = BERTH + 0.25;

/// Whether a unit does better to walk at an enemy, and use its packs in the charge.
pub fn keeps_packs(battle: &Battle, unit: UnitId, enemy: &Model) -> bool {
    let has_short_way = |model: &Model| {
        let field = battle.level().paths().field(model.radius, &[enemy.spot]);
        let way: Option<f32> = field.distance(model.spot);
        way.is_some_and(|way| way - model.radius - enemy.radius <= WALKING_DISTANCE)
    };
    battle.all_have(unit, Rule::Jump)
        && !battle[unit].turn.used.jump
        && shortest(battle.members(unit), |model| battle.apart(model, enemy))
            .is_some_and(has_short_way)
}

/// A jump straight at an enemy, in formation, until the front is `short` of him. It lands on his
/// floor if it can. There are no strides if it would gain nothing.
pub fn toward(
    battle: &Battle,
    crowd: &Crowd,
    unit: UnitId,
    enemy: &Model,
    short: f32,
    allowance: f32,
) -> Vec<Stride> {
    let gap = |base: &Base| battle.apart_from(enemy, base.spot, base.radius);
    let bases: Vec<Base> = crowd.unit(unit);
    let Some(lead) = shortest(&bases, |base| gap(base)) else {
        return Vec::new();
    };
    let across: f32 = battle.base(enemy).gap(lead) - short;
    let shift: Vector = (enemy.spot.at - lead.spot.at).clamp_length_max(across.max(0.0));
    let on_floor = |floor: u8| {
        let goal = |base: &Base| Spot::new(base.spot.at + shift, floor);
        let strides: Vec<Stride> = crowd.leap(&battle[unit].models, goal, allowance);
        let after: Vec<Base> = crowd.unit_after(unit, &strides);
        after
            .iter()
            .any(|base| gap(base) < gap(lead) - BERTH)
            .then_some(strides)
    };
    (0..=enemy.spot.floor)
        .rev()
        .find_map(on_floor)
        .unwrap_or_default()
}
