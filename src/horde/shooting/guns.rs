//! Which of its guns a model fires, when it carries more than it may.

use smallvec::SmallVec;

use crate::horde::attack::Attack;
use crate::horde::catalogue::{Area, Rule, WeaponId, WeaponKind};
use crate::horde::{Game, Model, UnitId, Volley};

/// The models that a blast or a template usually covers.
const USUALLY_COVERED: usize = 3;
pub(super) const SNAP_SKILL: u8 = 1;

pub(super) type Guns = SmallVec<[WeaponId; 4]>;

impl Game {
    pub(super) fn guns(&self, model: &Model) -> Guns {
        let fires = |gun: &WeaponId| {
            !matches!(
                self[*gun].kind,
                WeaponKind::Grenade | WeaponKind::Bomb | WeaponKind::Melee
            )
        };
        self.weapons(model.id).filter(fires).collect()
    }

    /// The guns that a model would try: the one asked for, and then the most harmful first. Asked
    /// for its pistol, it fires nothing that would rule out a charge.
    pub(super) fn guns_in_order(&self, model: &Model, volley: &Volley, snap: bool) -> Guns {
        let mut guns = self.guns(model);
        let has_choice = guns.len() > self[model.profile].weapons_per_turn();
        if has_choice && self[volley.target].is_alive() {
            let harm = |gun: WeaponId| self.likely_harm(model, gun, volley.target, snap);
            let mut ranked: SmallVec<[_; 4]> = guns.iter().map(|&gun| (gun, harm(gun))).collect();
            ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
            guns = ranked.iter().map(|entry| entry.0).collect();
        }
        if let Some(first) = guns.iter().position(|&gun| Some(gun) == volley.weapon) {
            guns[..=first].rotate_right(1);
            if self[guns[0]].kind == WeaponKind::Pistol {
                guns.truncate(1);
            }
        }
        guns
    }

    /// Whether moving has left a model only snap shots with a weapon.
    pub(super) fn is_unsteady(&self, model: &Model, weapon: WeaponId) -> bool {
        self[weapon].kind == WeaponKind::Heavy
            && model.moved
            && !self[model.profile].has(Rule::Relentless)
    }

    /// Whether a shot forbids its unit to charge in this turn.
    pub fn braces(&self, shot: &super::Shot) -> bool {
        matches!(
            self[shot.weapon].kind,
            WeaponKind::RapidFire | WeaponKind::Heavy
        ) && !self.profile(shot.model).has(Rule::Relentless)
    }

    /// Unsaved wounds on a target out of cover, if the gun reaches it.
    fn likely_harm(&self, model: &Model, gun: WeaponId, target: UnitId, snap: bool) -> f64 {
        let (weapon, profile, enemies) = (&self[gun], &self[model.profile], &self[target].models);
        let skill = if snap || self.is_unsteady(model, gun) {
            SNAP_SKILL
        } else {
            profile.ballistic_skill
        };
        let is_rapid = weapon.kind == WeaponKind::RapidFire
            && self.is_within(model, weapon.range / 2.0, target);
        let covered = match weapon.area {
            Area::Single => 1,
            _ => enemies.len().min(USUALLY_COVERED),
        };
        let attack = Attack::shot(profile, profile.kit.rules, weapon, skill);
        f64::from(weapon.shots + u8::from(is_rapid))
            * covered as f64
            * attack.chance(&self.own_defence(enemies[0]))
    }
}
