//! Which of its guns a model fires, when it carries more than it may.

use smallvec::SmallVec;

use crate::horde::army::{Again, Area, Attack, Mount, Rule, Test, Weapon, WeaponId, WeaponKind};
use crate::horde::ids::UnitId;
use crate::horde::rules::damage;
use crate::horde::state::{Battle, Model, Pace, Volley};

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
            && battle[weapon].reach() > 0.0
        {
            arsenal.push(weapon);
        }
    }
    arsenal.sort_unstable();
    arsenal
}

/// The models that a blast or a template usually covers.
const USUALLY_COVERED: usize = 3;
/// What a gun's harm counts for if it may burn its firer.
const WORTH_OF_HEAT: f64 = 0.8;
pub const SNAP_SKILL: u8 = 1;

pub type Guns = SmallVec<[WeaponId; 4]>;

pub fn guns(battle: &Battle, model: &Model) -> Guns {
    battle
        .weapons(model.id)
        .filter(|&gun| is_gun(&battle[gun]))
        .collect()
}

/// One of a model's guns, by its place in the kit.
#[derive(Clone, Copy, Debug)]
pub struct Gun {
    pub weapon: WeaponId,
    pub mount: Mount,
    pub slot: u16,
    /// Its bit, with those of the other ways to fire it.
    pub slots: u16,
}

/// The guns that a model has, and has yet to fire in this turn.
pub fn loaded_guns(battle: &Battle, model: &Model) -> SmallVec<[Gun; 4]> {
    let (kit, spent) = (
        &battle[model.profile].kit,
        model.lost_weapons | battle[model.unit].turn.used.guns,
    );
    let each = kit.guns.iter().enumerate().map(|(index, &weapon)| Gun {
        weapon,
        mount: kit.mounts[index],
        slot: 1 << index,
        slots: kit.siblings[index],
    });
    each.filter(|gun| spent & gun.slot == 0 && is_gun(&battle[gun.weapon]))
        .collect()
}

fn is_gun(weapon: &Weapon) -> bool {
    !matches!(
        weapon.kind,
        WeaponKind::Grenade | WeaponKind::Bomb | WeaponKind::Melee
    )
}

/// The guns that a model would try: those picked for it, or else the one asked for and then the
/// most harmful first. Asked for its pistol, it fires nothing that would rule out a charge.
pub fn guns_in_order(
    battle: &Battle,
    model: &Model,
    volley: &Volley,
    snap: bool,
) -> SmallVec<[Gun; 4]> {
    let (mut guns, profile) = (loaded_guns(battle, model), &battle[model.profile]);
    if let Some(picked) = volley.pick_of(model.id) {
        guns.retain(|gun| picked.contains(&gun.weapon));
        guns.sort_by_key(|gun| picked.iter().position(|&weapon| weapon == gun.weapon));
        return guns;
    }
    let has_choice: bool = guns.len() > profile.weapons_per_turn()
        || profile.has_hull()
        || guns.iter().any(|gun| gun.slots != gun.slot);
    if has_choice && battle[volley.target].is_alive() {
        guns.retain(|gun| {
            Some(gun.weapon) == volley.weapon
                || !is_worth_saving(battle, gun.weapon, volley.target, snap)
        });
        let harm = |gun: &Gun| likely_harm(battle, model, gun.weapon, volley.target, snap);
        let mut ranked: SmallVec<[(Gun, f64); 4]> =
            guns.iter().map(|gun| (*gun, harm(gun))).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        guns = ranked.iter().map(|entry| entry.0).collect();
    }
    if let Some(first) = guns
        .iter()
        .position(|gun| Some(gun.weapon) == volley.weapon)
    {
        guns[..=first].rotate_right(1);
        if battle[guns[0].weapon].kind == WeaponKind::Pistol {
            guns.truncate(1);
        }
    }
    guns
}

/// Unless it is asked for, a single shot is kept for a target that deserves it.
fn is_worth_saving(battle: &Battle, gun: WeaponId, target: UnitId, snap: bool) -> bool {
    let (weapon, enemy) = (&battle[gun], &battle[battle[target].profile]);
    let is_prize: bool = match weapon.area {
        Area::Single => enemy.wounds > 1 || enemy.save == 2,
        _ => battle[target].models.len() > USUALLY_COVERED,
    };
    weapon.has(Rule::OneShot) && (snap || !is_prize)
}

/// Whether moving has left a model only snap shots with a weapon.
pub fn is_unsteady(battle: &Battle, model: &Model, weapon: WeaponId) -> bool {
    let is_jolted = |transport: UnitId| battle[transport].pace != Pace::Still;
    battle[weapon].kind == WeaponKind::Heavy
        && (model.moved || battle[model.unit].aboard.is_some_and(is_jolted))
        && !battle[model.profile].has(Rule::Relentless)
}

/// The roll that a Gets Hot blast must pass to fire.
pub fn stays_cool(attack: &Attack) -> Test {
    Test {
        needs: 2,
        again: Again::best_of(attack.rules.first_of(&[Rule::TwinLinked]), None),
    }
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
    let is_close: bool = (weapon.kind == WeaponKind::RapidFire || weapon.has(Rule::Melta))
        && battle.is_within(battle.vantage(model.id), weapon.range / 2.0, target);
    let is_rapid: bool = is_close && weapon.kind == WeaponKind::RapidFire;

    let covered = match weapon.area {
        Area::Single => 1,
        _ => enemies.len().min(USUALLY_COVERED),
    };
    let attack: Attack = Attack::shot(profile, profile.kit.rules, weapon, skill);
    let attack: Attack = if is_close {
        attack.at_close_range()
    } else {
        attack
    };
    (if weapon.has(Rule::GetsHot) {
        WORTH_OF_HEAT
    } else {
        1.0
    }) * f64::from(weapon.usual_shots() + u8::from(is_rapid))
        * covered as f64
        * attack.chance(&damage::own_defence(battle, enemies[0]))
}
