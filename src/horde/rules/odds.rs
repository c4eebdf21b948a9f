//! Exact odds for one model against another, away from any board.

use serde::Serialize;

use super::cover::{SOFT_COVER, improve_cover};
use super::shooting::DENY_THE_WITCH;
use crate::horde::army::{
    Attack, Catalogue, Defence, NEVER, Profile, ProfileId, Rule, RuleSet, Stance, WeaponId,
    WeaponKind, leadership_chance,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Odds {
    /// The chance that one shot or blow causes an unsaved wound, or takes a hull point. For a
    /// template or a blast it is the chance for a model under it.
    pub per_attack: f64,
    /// Shots at full range, or blows.
    pub attacks: u8,
    /// Unsaved wounds from them all.
    pub mean: f64,
    /// The three steps, whose product is `per_attack`. A psychic weapon's `hit` includes getting
    /// it cast and not denied.
    pub hit: f64,
    pub wound: f64,
    pub unsaved: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unanswerable {
    #[error("the {0} is a melee weapon; try `odds melee`")]
    NotAGun(String),
    #[error("the {0} has no Ballistic Skill, so it cannot shoot")]
    CannotShoot(String),
    #[error("a cover save is from 2 to 6, not {0}")]
    Cover(u8),
}

impl Odds {
    fn new(attacks: u8, attack: &Attack, defence: &Defence, fires: f64) -> Self {
        let (hit, wound, harm) = (
            fires * attack.hit.chance(),
            attack.wound_chance(defence),
            attack.harm_chance(defence),
        );
        Self {
            per_attack: hit * harm,
            attacks,
            mean: f64::from(attacks) * hit * harm,
            hit,
            wound,
            unsaved: if wound > 0.0 { harm / wound } else { 0.0 },
        }
    }
}

/// The rules that a model's own aura gives it.
fn own_aura(profile: &Profile) -> RuleSet {
    if profile.has(Rule::OldAdversary) {
        RuleSet::NONE.with(Rule::PreferredEnemy)
    } else {
        RuleSet::NONE
    }
}

/// The chance that a psychic attack is cast and not denied.
pub fn casting_chance(caster: &Profile) -> f64 {
    leadership_chance(caster.leadership) * f64::from(DENY_THE_WITCH - 1) / 6.0
}

/// `cover` is what the terrain gives; the target's own Stealth or Spore Cloud is added. A walker
/// is hit on its front.
pub fn shoot(
    catalogue: &Catalogue,
    attacker: ProfileId,
    weapon: WeaponId,
    target: ProfileId,
    cover: Option<u8>,
) -> Result<Odds, Unanswerable> {
    let (firer, weapon, target) = (&catalogue[attacker], &catalogue[weapon], &catalogue[target]);
    match cover {
        _ if weapon.kind == WeaponKind::Melee => {
            return Err(Unanswerable::NotAGun(weapon.name.clone()));
        }
        _ if firer.ballistic_skill == 0 && weapon.kind != WeaponKind::Bomb => {
            return Err(Unanswerable::CannotShoot(firer.name.clone()));
        }
        Some(cover @ (..2 | 7..)) => return Err(Unanswerable::Cover(cover)),
        _ => {}
    }
    let cloud = target.has(Rule::SporeCloud) && !weapon.has(Rule::Homing);
    let cover = cover
        .unwrap_or(NEVER)
        .min(if cloud { SOFT_COVER } else { NEVER });
    let defence = Defence {
        cover: improve_cover(cover, target.has(Rule::Stealth).into()),
        ..Defence::of(target)
    };
    let attack = Attack::shot(
        firer,
        firer.kit.rules | own_aura(firer),
        weapon,
        firer.ballistic_skill,
    );
    let fires = if weapon.has(Rule::Psychic) {
        casting_chance(firer)
    } else {
        1.0
    };
    Ok(Odds::new(weapon.shots, &attack, &defence, fires))
}

/// With its usual kit: not charging, not smashing, and without grenades.
pub fn melee(catalogue: &Catalogue, attacker: ProfileId, target: ProfileId) -> Odds {
    let (fighter, target) = (&catalogue[attacker], &catalogue[target]);
    let stance = Stance {
        weapon_skill: fighter.weapon_skill,
        borrowed: own_aura(fighter),
        ..Stance::default()
    };
    let (attacks, attack) = stance.blows(catalogue, fighter, target.weapon_skill);
    Odds::new(
        attacks,
        &attack,
        &Defence::of(target),
        f64::from(attacks > 0),
    )
}
