//! What each model of a unit would fire, and where. Checks, previews and the dice all use it.

use smallvec::SmallVec;

use super::guns::{self, SNAP_SKILL};
use super::{blast, psychic, template};
use crate::horde::army::{Area, Attack, Rule, RuleSet, WeaponId, WeaponKind};
use crate::horde::formation::sort_by_length;
use crate::horde::ids::{ModelId, Models, UnitId};
use crate::horde::rules::{conditions, cover, damage};
use crate::horde::state::{Battle, Model, Origin, Refusal, Volley, refuse_if};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::{Vector, shapes};

pub fn origin_of(shots: &[Shot]) -> Origin {
    Origin::Firers(shots.iter().map(|shot| shot.model).collect())
}

/// Half of the arc that a walker's guns cover, in degrees.
pub const HALF_ARC: f32 = 22.5;

/// One model firing one weapon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub model: ModelId,
    pub weapon: WeaponId,
    /// The model that it aims at.
    pub at: ModelId,
    pub attack: Attack,
    /// Dice to hit, or markers.
    pub count: u8,
    /// A 6 to hit picks its victim.
    pub precise: bool,
    /// The side of a vehicle that it would strike.
    pub armour: Option<u8>,
    pub marker: Option<Marker>,
}

pub type Shots = SmallVec<[Shot; 12]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    Template {
        floor: u8,
        direction: Vector,
    },
    /// `deduction` comes off the distance that it scatters.
    Blast {
        centre: Spot,
        deduction: u8,
    },
    /// A template in overwatch: D3 hits.
    WallOfDeath,
}

/// What all the shots of a volley share.
struct Aiming<'a> {
    volley: &'a Volley,
    overwatch: bool,
    snap: bool,
    borrowed: RuleSet,
}

/// At least one shot, or why the first weapon cannot fire.
pub fn aim_volley(battle: &Battle, volley: &Volley, overwatch: bool) -> Result<Shots, Refusal> {
    let unit = &battle[volley.unit];
    let snap = overwatch
        || unit.falling_back
        || unit.turn.has_regrouped()
        || battle.lasts(unit.gone_to_ground)
        || battle.lasts(unit.shaken)
        || battle[volley.target].swooping;
    let aiming = Aiming {
        volley,
        overwatch,
        snap,
        borrowed: conditions::borrowed_rules(battle, unit.id),
    };
    let mut shots = Shots::new();
    if let Some(grenade) = volley.grenade {
        shots.push(aim_grenade(battle, &aiming, grenade)?);
    }
    let thrower = shots.first().map(|shot| shot.model);
    let mut refusal = None;
    for model in battle
        .members(unit.id)
        .filter(|model| Some(model.id) != thrower)
    {
        let casts = volley
            .powers
            .iter()
            .filter(|&&power| psychic::caster(battle, unit.id, power) == Some(model.id))
            .count();
        let mut left = battle[model.profile]
            .weapons_per_turn()
            .saturating_sub(casts);
        let mut charges = battle[model.profile].mastery.saturating_sub(model.casts);
        for weapon in guns::guns_in_order(battle, model, volley, snap) {
            let psychic = battle[weapon].has(Rule::Psychic);
            if left == 0 || (psychic && (overwatch || charges == 0)) {
                continue;
            }
            match aim(battle, &aiming, model, weapon) {
                Ok(shot) => {
                    shots.push(shot);
                    (left, charges) = (left - 1, charges - u8::from(psychic));
                }
                Err(reason) if volley.aim.is_some() && is_misaimed(&reason) => {
                    return Err(reason);
                }
                Err(reason) => refusal = Some(nearer_miss(refusal, reason)),
            }
        }
    }
    if shots.is_empty() {
        return Err(refusal.unwrap_or(Refusal::NoWeapon));
    }
    Ok(shots)
}

/// The thrower is the model that gives up the least, and then the nearest.
fn aim_grenade(battle: &Battle, aiming: &Aiming, grenade: WeaponId) -> Result<Shot, Refusal> {
    refuse_if([(
        battle[grenade].kind != WeaponKind::Grenade,
        Refusal::NoWeapon,
    )])?;
    let Volley { unit, target, .. } = *aiming.volley;
    let carriers = battle
        .members(unit)
        .filter(|model| battle.weapons(model.id).any(|own| own == grenade));
    let mut carriers: SmallVec<[&Model; 12]> = carriers.collect();
    carriers.sort_by_cached_key(|model| {
        (
            guns::guns(battle, model).len(),
            battle.distance_to_unit(model, target).to_bits(),
        )
    });
    let mut refusal = None;
    for model in carriers {
        match aim(battle, aiming, model, grenade) {
            Ok(shot) => return Ok(shot),
            Err(reason) => refusal = Some(nearer_miss(refusal, reason)),
        }
    }
    Err(refusal.unwrap_or(Refusal::NoWeapon))
}

fn aim(battle: &Battle, aiming: &Aiming, model: &Model, id: WeaponId) -> Result<Shot, Refusal> {
    let (weapon, profile, volley) = (&battle[id], &battle[model.profile], aiming.volley);
    let snap = aiming.snap || guns::is_unsteady(battle, model, id);
    let skill = conditions::skills(battle, model.id).1;
    let wall_of_death = aiming.overwatch && weapon.area == Area::Template;
    refuse_if([
        (skill == 0, Refusal::Unable),
        (
            snap && weapon.area != Area::Single && !wall_of_death,
            Refusal::NoSnapShot,
        ),
    ])?;
    let reach = if wall_of_death {
        f32::INFINITY
    } else {
        weapon.reach()
    };
    let (mut at, distance) =
        nearest_in_sight(battle, model, volley.target, reach, weapon.needs_sight())?;
    if has_fixed_arc(battle, model) && !aiming.overwatch {
        at = battle
            .members(volley.target)
            .find(|other| {
                is_in_arc(model, other)
                    && battle.apart(model, other) <= reach
                    && cover::sees(battle, model.id, other.id)
            })
            .ok_or(Refusal::OutOfArc)?
            .id;
    }
    let marker = match weapon.area {
        Area::Single => None,
        Area::Template if wall_of_death => Some(Marker::WallOfDeath),
        Area::Template => Some(template::aim_template(
            battle,
            model,
            volley.target,
            volley.aim,
        )?),
        Area::Blast | Area::LargeBlast => {
            at = blast::aim_blast(battle, model, weapon, volley.target, volley.aim)?;
            let sighted = weapon.needs_sight() || cover::sees(battle, model.id, at);
            Some(Marker::Blast {
                centre: battle[at].spot,
                deduction: if sighted { skill } else { 0 },
            })
        }
    };
    let attack = Attack::shot(
        profile,
        profile.kit.rules | aiming.borrowed,
        weapon,
        if snap { SNAP_SKILL } else { skill },
    );
    let rapid = weapon.kind == WeaponKind::RapidFire && distance <= weapon.range / 2.0 + TOLERANCE;
    Ok(Shot {
        model: model.id,
        weapon: id,
        at,
        attack,
        count: weapon.shots + u8::from(rapid),
        precise: !snap && (profile.has(Rule::Character) || weapon.has(Rule::Sniper)),
        armour: damage::armour_against(battle, at, &attack, model.spot.at),
        marker,
    })
}

/// The target's models that a shot's precise hits cannot pick, being out of its range or sight.
pub fn barred_to(battle: &Battle, shot: &Shot) -> Models {
    let (firer, weapon) = (&battle[shot.model], &battle[shot.weapon]);
    let is_barred = |other: &&Model| {
        battle.apart(firer, other) > weapon.reach() + TOLERANCE
            || (weapon.needs_sight() && !cover::sees(battle, firer.id, other.id))
    };
    let others = battle
        .members(battle[shot.at].unit)
        .filter(|_| shot.precise);
    others.filter(is_barred).map(|other| other.id).collect()
}

/// Whether it is a walker that cannot turn to its target.
pub fn has_fixed_arc(battle: &Battle, model: &Model) -> bool {
    battle[model.profile].is_walker() && !conditions::can_turn(battle, model.unit)
}

/// The nearest of a unit's models that is in reach and, if that matters, in sight.
pub fn nearest_in_sight(
    battle: &Battle,
    model: &Model,
    target: UnitId,
    reach: f32,
    needs_sight: bool,
) -> Result<(ModelId, f32), Refusal> {
    let measured = || {
        battle
            .members(target)
            .map(|other| (other.id, battle.apart(model, other)))
    };
    let best = measured()
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .ok_or(Refusal::Gone)?;
    if best.1 > reach + TOLERANCE {
        return Err(Refusal::OutOfRange {
            distance: best.1,
            reach,
        });
    }
    if !needs_sight || cover::sees(battle, model.id, best.0) {
        return Ok(best);
    }
    let in_reach = measured().filter(|other| other.0 != best.0 && other.1 <= reach + TOLERANCE);
    let mut others: SmallVec<[(ModelId, f32); 32]> = in_reach.collect();
    sort_by_length(&mut others, |other| -other.1);
    let seen = others
        .into_iter()
        .rfind(|other| cover::sees(battle, model.id, other.0));
    seen.ok_or(Refusal::Unseen)
}

/// Of two reasons for not firing, the one that came closer to a shot.
fn nearer_miss(earlier: Option<Refusal>, later: Refusal) -> Refusal {
    let shortfall = |refusal: &Refusal| match refusal {
        Refusal::OutOfRange { distance, reach } => distance - reach,
        // Another gun may snap fire, so whatever stops that one says more.
        Refusal::NoSnapShot => f32::INFINITY,
        _ => 0.0,
    };
    earlier
        .filter(|earlier| shortfall(earlier) <= shortfall(&later))
        .unwrap_or(later)
}

/// Whether any of a base is in a walker's arc of fire.
fn is_in_arc(walker: &Model, other: &Model) -> bool {
    let offset = other.spot.at - walker.spot.at;
    let inside = |edge: f32| shapes::toward(walker.facing + edge).dot(offset) >= -other.radius;
    inside(90.0 - HALF_ARC) && inside(HALF_ARC - 90.0)
}

fn is_misaimed(reason: &Refusal) -> bool {
    matches!(
        reason,
        Refusal::FriendUnderMarker | Refusal::NothingUnderTemplate | Refusal::OutOfArc
    )
}
