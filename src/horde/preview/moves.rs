//! A move before it is made: where each model would stand, and what that would mean.

use super::trials::uncertain;
use crate::horde::ai::swarm::{self, Forecast};
use crate::horde::formation::{Manner, Stride, coherent, leap_length};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::level::ground_save;
use crate::horde::rules::assault::{self, CHARGE_RANGE, ChargeRoll};
use crate::horde::rules::movement::{self, GLIDE, MOVE, MovePlan};
use crate::horde::rules::{cover, vehicles};
use crate::horde::state::{Battle, MoveKind, OrderRule, Pace, Refusal, Swarm};
use crate::horde::terrain::{Spot, TOLERANCE};

#[derive(Clone, Debug, PartialEq)]
pub struct MovePreview {
    pub plan: MovePlan,
    /// Every model of the unit.
    pub ghosts: Vec<Ghost>,
    /// The allowance that the model going farthest would have left.
    pub left: f32,
    /// The roll for difficult terrain that would take it all the way, and its chance, if it must roll.
    pub terrain_roll: Option<(u8, f64)>,
    pub coherent: bool,
    /// The speed of a hull in its Movement phase, and how many guns it would fire at full skill.
    pub speed: Option<(Pace, usize)>,
    /// The enemy units that it would see.
    pub sees: Vec<UnitId>,
    /// Those that could charge it there in their next turn, the likeliest first.
    pub threats: Vec<Threat>,
    /// The same for those that the script keeps out of fights, though another commander may not.
    pub kept_back: Vec<Threat>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ghost {
    pub model: ModelId,
    pub spot: Spot,
    /// The way that it would look, in degrees.
    pub facing: f32,
    /// How far it would go.
    pub distance: f32,
    /// The save from the ground that it would stand on.
    pub cover: Option<u8>,
    /// It has a squadmate within 2", or needs none.
    pub linked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    pub unit: UnitId,
    /// At its best: after a full move, with no other model in the way and no loss to overwatch.
    pub chance: f64,
    /// It will not come while it has prey on a lower floor, as it has now.
    pub has_prey_below: bool,
}

/// What `MoveSquad` would do, or with `alone` what `MoveModel` would.
pub fn of_move(
    battle: &Battle,
    model: ModelId,
    to: Spot,
    alone: bool,
) -> Result<MovePreview, Refusal> {
    let plan = movement::plan_move(battle, model, to, alone)?;
    let mut after = battle.clone();
    for &model in &plan.models {
        let stride = plan.strides.iter().find(|stride| stride.model == model);
        after.model_mut(model).facing = stride
            .and_then(Stride::heading)
            .unwrap_or(battle[model].facing);
        after.model_mut(model).spot = stride.map_or(battle.origin(model), |stride| stride.end());
    }
    after.unit_mut(plan.unit).swooping = plan.kind == MoveKind::Swoop;
    let bases = after.bases(plan.unit);
    let ghosts: Vec<Ghost> = (bases.iter())
        .map(|base| Ghost {
            model: base.id,
            spot: base.spot,
            facing: after[base.id].facing,
            distance: plan
                .strides
                .iter()
                .find(|stride| stride.model == base.id)
                .map_or(0.0, |stride| {
                    match movement::manner(battle, plan.unit, plan.kind) {
                        Manner::Leap => leap_length(battle.terrain(), &stride.path),
                        Manner::Fly => stride.span(),
                        _ => battle.terrain().path_length(&stride.path),
                    }
                }),
            cover: ground_save(battle.terrain(), base.spot, battle.profile(base.id)),
            linked: bases.len() == 1
                || bases
                    .iter()
                    .any(|mate| mate.id != base.id && mate.linked(base)),
        })
        .collect();
    let enemies = battle
        .roster(battle[plan.unit].side.enemy())
        .iter()
        .copied();
    let farthest = ghosts
        .iter()
        .map(|ghost| ghost.distance)
        .fold(0.0, f32::max);
    let needs = (farthest - TOLERANCE).ceil().clamp(1.0, MOVE) as u8;
    let chance = movement::chance_through_terrain(battle[plan.unit].rules, needs);
    let is_driving: bool = battle.has_hull(plan.unit) && plan.kind == MoveKind::Move;
    let speed: Option<(Pace, usize)> = is_driving.then(|| {
        after.unit_mut(plan.unit).pace = Pace::of(farthest);
        (Pace::of(farthest), vehicles::steady_guns(&after, plan.unit))
    });
    Ok(MovePreview {
        speed,
        left: (plan.allowance - farthest).max(0.0),
        terrain_roll: (plan.needs_roll && plan.kind == MoveKind::Move).then_some((needs, chance)),
        coherent: coherent(&bases),
        sees: enemies
            .filter(|&enemy| cover::unit_sees(&after, plan.unit, enemy))
            .collect(),
        threats: threats(&after, plan.unit),
        kept_back: chargers(&after, plan.unit, true),
        ghosts,
        plan,
    })
}

/// The enemy units that could charge a unit in their next turn, the likeliest first.
pub fn threats(battle: &Battle, unit: UnitId) -> Vec<Threat> {
    chargers(battle, unit, false)
}

fn chargers(battle: &Battle, unit: UnitId, are_kept_back: bool) -> Vec<Threat> {
    let is_swarm: bool = battle[unit].side == Side::Defender;
    let is_meant =
        |&&enemy: &&UnitId| are_kept_back == (is_swarm && !swarm::is_charger(battle, enemy));
    let each = battle
        .roster(battle[unit].side.enemy())
        .iter()
        .filter(is_meant)
        .filter_map(|&enemy| {
            Some(Threat {
                unit: enemy,
                chance: uncertain(next_charge(battle, enemy, unit)?.chance()),
                has_prey_below: is_swarm && swarm::has_prey_below(battle, enemy, unit),
            })
        });
    let mut threats: Vec<Threat> = each.collect();
    threats.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    threats
}

fn can_ever_charge(battle: &Battle, unit: UnitId) -> bool {
    !(battle.is_mine(unit) || battle.has_hull(unit) || battle[unit].falling_back)
}

fn is_airborne(battle: &Battle, unit: UnitId) -> bool {
    battle.flies(unit) || movement::can_leap(battle, unit)
}

/// The longest move after which it may still charge.
fn stride(battle: &Battle, unit: UnitId) -> f32 {
    if is_airborne(battle, unit) {
        GLIDE
    } else {
        movement::unit_speed(battle, unit)
    }
}

/// What a brood will do next. Of one that follows no script, only its reach can be known.
pub fn forecast(battle: &Battle, brood: UnitId, attacker: Swarm) -> Forecast {
    let who: &str = match attacker {
        Swarm::Script => return swarm::forecast(battle, brood),
        Swarm::Cunning => "A cunning swarm follows",
        Swarm::Person => "The other player follows",
    };
    let is_free: bool = can_ever_charge(battle, brood) && !battle[brood].locked;
    Forecast {
        rule: OrderRule::Wait,
        target: None,
        route: Vec::new(),
        ends: Vec::new(),
        charge_reach: is_free.then(|| stride(battle, brood) + CHARGE_RANGE),
        why: format!("{who} no script, so there is no telling what this unit will do."),
    }
}

fn next_charge(battle: &Battle, enemy: UnitId, unit: UnitId) -> Option<ChargeRoll> {
    let (profile, first) = (
        &battle[battle[enemy].profile],
        *battle[unit].models.first()?,
    );
    let (is_airborne, stride): (bool, f32) = (is_airborne(battle, enemy), stride(battle, enemy));
    let is_near = battle.distance(enemy, unit) <= stride + CHARGE_RANGE;
    if battle[unit].swooping
        || battle[enemy].locked
        || !can_ever_charge(battle, enemy)
        || !is_near
        || !assault::can_hurt_in_melee(battle, enemy, first)
    {
        return None;
    }
    let goals: Vec<Spot> = battle.members(unit).map(|model| model.spot).collect();
    let field = battle.level.paths().field(profile.radius(), &goals);
    let way = if is_airborne {
        battle.distance(enemy, unit)
    } else {
        let ways = battle.members(enemy).filter_map(|model| {
            Some(field.distance(model.spot)? - model.radius - battle[first].radius)
        });
        ways.min_by(f32::total_cmp)?
    };
    let through_terrain = battle
        .members(unit)
        .all(|model| battle.terrain().is_difficult_at(model.spot));
    let needs = (way - stride).ceil().max(2.0);
    (needs <= CHARGE_RANGE).then(|| ChargeRoll {
        jumps: false,
        ..ChargeRoll::of(battle, enemy, needs as u8, through_terrain)
    })
}
