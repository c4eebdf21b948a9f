//! Which of its guns a model fires, when it carries more than it may.

use smallvec::SmallVec;

use crate::horde::army::{Area, Attack, Rule, WeaponId, WeaponKind};
use crate::horde::ids::UnitId;
use crate::horde::rules::damage;
use crate::horde::state::{Battle, Model, Volley};

/// The guns and grenades that a unit carries, each once.
pub fn arsenal(battle: &Battle, unit: UnitId) -> Vec<WeaponId> {
    let mut arsenal = Vec::new();
    for weapon in battle[unit]
        .models
        .iter()
        .flat_map(|&model| battle.weapons(model))
    {
        if !arsenal.contains(&weapon)
            && !matches!(battle[weapon].kind, WeaponKind::Melee | WeaponKind::Bomb)
        {
            arsenal.push(weapon);
        }
    }
    arsenal.sort_unstable();
    arsenal
}

/// The models that a blast or a template usually covers.
const USUALLY_COVERED: usize = 3;
pub const SNAP_SKILL: u8 = 1;

pub type Guns = SmallVec<[WeaponId; 4]>;

pub fn guns(battle: &Battle, model: &Model) -> Guns {
    let fires = |gun: &WeaponId| {
        !matches!(
            battle[*gun].kind,
            WeaponKind::Grenade | WeaponKind::Bomb | WeaponKind::Melee
        )
    };
    battle.weapons(model.id).filter(fires).collect()
}

/// The guns that a model would try: the one asked for, and then the most harmful first. Asked
/// for its pistol, it fires nothing that would rule out a charge.
pub fn guns_in_order(battle: &Battle, model: &Model, volley: &Volley, snap: bool) -> Guns {
    let mut guns = guns(battle, model);
    let has_choice = guns.len() > battle[model.profile].weapons_per_turn();
    if has_choice && battle[volley.target].is_alive() {
        let harm = |gun: WeaponId| likely_harm(battle, model, gun, volley.target, snap);
        let mut ranked: SmallVec<[_; 4]> = guns.iter().map(|&gun| (gun, harm(gun))).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        guns = ranked.iter().map(|entry| entry.0).collect();
    }
    if let Some(first) = guns.iter().position(|&gun| Some(gun) == volley.weapon) {
        guns[..=first].rotate_right(1);
        if battle[guns[0]].kind == WeaponKind::Pistol {
            guns.truncate(1);
        }
    }
    guns
}

/// Whether moving has left a model only snap shots with a weapon.
pub fn is_unsteady(battle: &Battle, model: &Model, weapon: WeaponId) -> bool {
    battle[weapon].kind == WeaponKind::Heavy
        && model.moved
        && !battle[model.profile].has(Rule::Relentless)
}

/// Whether a shot forbids its unit to charge in this turn.
pub fn braces(battle: &Battle, shot: &super::Shot) -> bool {
    matches!(
        battle[shot.weapon].kind,
        WeaponKind::RapidFire | WeaponKind::Heavy
    ) && !battle.profile(shot.model).has(Rule::Relentless)
}

/// Unsaved wounds on a target out of cover, if the gun reaches it.
fn likely_harm(battle: &Battle, model: &Model, gun: WeaponId, target: UnitId, snap: bool) -> f64 {
    let (weapon, profile, enemies) = (&battle[gun], &battle[model.profile], &battle[target].models);
    let skill = if snap || is_unsteady(battle, model, gun) {
        SNAP_SKILL
    } else {
        profile.ballistic_skill
    };
    let is_rapid =
        weapon.kind == WeaponKind::RapidFire && battle.is_within(model, weapon.range / 2.0, target);
    let covered = match weapon.area {
        Area::Single => 1,
        _ => enemies.len().min(USUALLY_COVERED),
    };
    let attack = Attack::shot(profile, profile.kit.rules, weapon, skill);
    f64::from(weapon.shots + u8::from(is_rapid))
        * covered as f64
        * attack.chance(&damage::own_defence(battle, enemies[0]))
}
