//! Exact odds for one model against another, away from any board.

use serde::Serialize;

use super::abilities::Lent;
use super::cover::{SOFT_COVER, improve_cover};
use super::shooting;
use super::shooting::DENY_THE_WITCH;
use crate::horde::army::{
    Attack, Catalogue, Defence, NEVER, Profile, ProfileId, Rule, Stance, TESLA_HITS, WeaponId,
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
    /// The three steps, whose product is `per_attack` but for Tesla's extra hits.
    /// A psychic weapon's `hit` includes getting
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
        // A Tesla weapon's 6 is three hits, any of which may be the one.
        let sixes: f64 = if attack.rules.has(Rule::Tesla) {
            attack.hit.chance_of_face()
        } else {
            0.0
        };
        let extra: f64 = (1.0 - harm) * (1.0 - (1.0 - harm).powi(TESLA_HITS.into()));
        Self {
            per_attack: hit * harm + sixes * extra,
            attacks,
            mean: f64::from(attacks) * fires * attack.chance(defence),
            hit,
            wound,
            unsaved: if wound > 0.0 { harm / wound } else { 0.0 },
        }
    }
}

fn own_defence(profile: &Profile, in_a_fight: bool) -> Defence {
    let (mut defence, lent): (Defence, Lent) =
        (Defence::of(profile), Lent::alone(profile, in_a_fight));
    defence.rules = defence.rules | lent.rules;
    defence.cover = defence.cover.min(lent.cover);
    defence.invulnerable = defence.invulnerable.min(lent.invulnerable);
    defence
}

/// The chance that a psychic attack is cast and not denied.
pub fn casting_chance(caster: &Profile, at_a_psyker: bool) -> f64 {
    leadership_chance(caster.leadership) * f64::from(DENY_THE_WITCH - 1 - u8::from(at_a_psyker))
        / 6.0
}

/// `cover` is what the terrain gives; the target's own Stealth or Spore Cloud is added. A vehicle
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
    let mut defence: Defence = own_defence(target, false);
    defence.cover = improve_cover(
        cover.min(defence.cover),
        defence.rules.has(Rule::Stealth).into(),
    );
    let attack = Attack::shot(
        firer,
        firer.kit.rules | Lent::alone(firer, false).rules,
        weapon,
        firer.ballistic_skill,
    );
    let fires = if weapon.has(Rule::Psychic) {
        casting_chance(firer, target.mastery > 0)
    } else if weapon.has(Rule::GetsHot) && attack.is_wide {
        shooting::stays_cool(&attack).chance()
    } else {
        1.0
    };
    Ok(Odds::new(weapon.usual_shots(), &attack, &defence, fires))
}

/// With its usual kit: not charging, not smashing, and without grenades. A hull
/// stands still, and is struck on its rear.
pub fn melee(catalogue: &Catalogue, attacker: ProfileId, target: ProfileId) -> Odds {
    let (fighter, target) = (&catalogue[attacker], &catalogue[target]);
    let lent: Lent = Lent::alone(fighter, true);
    let stance: Stance = Stance {
        weapon_skill: fighter.weapon_skill,
        borrowed: lent.rules,
        extra_attacks: lent.attacks as i8,
        extra_strength: lent.strength,
        ..Stance::default()
    };
    let mut defence: Defence = own_defence(target, true);

    if target.has_hull() {
        defence.armour = target.armour().map(|[.., rear]| rear);
    }
    let (attacks, attack) = stance.blows(catalogue, fighter, target.weapon_skill);
    Odds::new(attacks, &attack, &defence, f64::from(attacks > 0))
}
