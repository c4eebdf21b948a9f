//! What a unit is good for, judged by what it carries.

use crate::horde::army::{Profile, Role, Rule, Weapon, WeaponKind};
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::shooting;
use crate::horde::state::{Battle, Model, Unit};

/// The longest gun of troops who are made for a fight, and of those who gain by charging.
const SIDEARM: f32 = 12.0;
const CHARGER_GUN: f32 = 18.0;
/// Troops with less Weapon Skill and fewer Attacks than these only have short guns.
const FIGHTER: (u8, u8) = (4, 2);

/// How far the longest of a profile's guns reaches.
pub fn reach(battle: &Battle, profile: &Profile) -> f32 {
    let guns = profile.kit.guns.iter().map(|&gun| &battle[gun]);
    let lasting = guns.filter(|gun| gun.kind != WeaponKind::Grenade && !gun.has(Rule::OneShot));
    lasting.map(Weapon::reach).fold(0.0, f32::max)
}

/// Whether its rank and file would rather fight than shoot. A lone leader is too dear to risk.
pub fn is_brawler(battle: &Battle, unit: UnitId) -> bool {
    let profile: &Profile = &battle[battle[unit].profile];
    let longest: f32 = if profile.has(Rule::FuriousCharge) {
        CHARGER_GUN
    } else {
        SIDEARM
    };
    profile.role != Role::Shooter
        && !profile.has_hull()
        && !profile.has(Rule::IndependentCharacter)
        && (profile.weapon_skill >= FIGHTER.0 || profile.attacks >= FIGHTER.1)
        && reach(battle, profile) <= longest
}

/// The gun, if any, that a model on foot must stand still for. A sniper's is too slight to die for.
pub fn heavy_gun<'a>(battle: &'a Battle, model: &Model) -> Option<&'a Weapon> {
    let profile: &Profile = &battle[model.profile];
    let mut guns = profile.kit.guns.iter().map(|&gun| &battle[gun]);
    guns.find(|gun| gun.kind == WeaponKind::Heavy && !gun.has(Rule::Sniper))
        .filter(|_| !profile.has(Rule::Relentless) && !profile.is_vehicle())
}

/// The share of a unit's points that is in the models who pass a test.
pub fn share(battle: &Battle, unit: UnitId, test: impl Fn(&Model) -> bool) -> f64 {
    let points = |model: &Model| f64::from(battle[model.profile].points.max(1));
    let some: f64 = battle
        .members(unit)
        .filter(|model| test(model))
        .map(points)
        .sum();
    some / battle.members(unit).map(points).sum::<f64>()
}

pub fn points(battle: &Battle, unit: UnitId) -> f64 {
    battle
        .members(unit)
        .map(|model| f64::from(battle[model.profile].points.max(1)))
        .sum()
}

/// The attackers that may be fired at.
pub fn targets(battle: &Battle) -> impl Iterator<Item = &Unit> + Clone {
    battle
        .units(Side::Attacker)
        .filter(|enemy| !enemy.locked && !battle.is_mine(enemy.id))
}

/// Whether a gun has any enemy in its range and, if it needs that, in sight.
pub fn has_shot(battle: &Battle, model: &Model, gun: &Weapon) -> bool {
    targets(battle).any(|enemy| {
        shooting::nearest_in_sight(battle, model, enemy.id, gun.reach(), gun.needs_sight()).is_ok()
    })
}

pub fn is_lone_leader(battle: &Battle, unit: UnitId) -> bool {
    battle[unit].models.len() == 1 && battle[unit].rules.has(Rule::IndependentCharacter)
}

/// A monster or a vehicle.
pub fn is_big(battle: &Battle, unit: UnitId) -> bool {
    battle.is_vehicle(unit) || battle[battle[unit].profile].is_monster()
}

/// The range of a unit's melta guns that may fire on the move.
pub fn melta_range(battle: &Battle, unit: UnitId) -> Option<f32> {
    let mut guns = battle
        .members(unit)
        .flat_map(|model| battle.weapons(model.id))
        .map(|gun| &battle[gun]);
    guns.find(|gun| gun.has(Rule::Melta) && gun.kind != WeaponKind::Heavy)
        .map(|gun| gun.range)
}

/// A vehicle's first gun that it still has.
pub fn main_gun(battle: &Battle, unit: UnitId) -> Option<&Weapon> {
    let mut guns = battle
        .weapons(battle[unit].models[0])
        .map(|gun| &battle[gun]);
    guns.find(|gun| gun.kind != WeaponKind::Melee && !gun.has(Rule::OneShot))
}
