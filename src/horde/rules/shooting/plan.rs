//! What each model of a unit would fire, and where. Checks, previews and the dice all use it.

use smallvec::SmallVec;

use super::aiming::{Aiming, aim};
use super::guns::{self};
use super::psychic;
use crate::horde::army::{
    Attack, Defence, Mount, Profile, Rule, RuleSet, Weapon, WeaponId, WeaponKind,
};
use crate::horde::ids::ModelId;
use crate::horde::rules::{conditions, damage, vehicles};
use crate::horde::state::{Battle, Model, Origin, Pace, Refusal, Unit, Volley, refuse_if};
use crate::horde::terrain::Spot;
use crate::table::Vector;

pub fn origin_of(shots: &[Shot]) -> Origin {
    Origin::Firers(shots.iter().map(|shot| shot.model).collect())
}

const SIGNUM_SKILL: u8 = 5;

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
    /// The bits of the gun in its firer's kit.
    pub slots: u16,
    /// A Machine Spirit fires it.
    pub by_spirit: bool,
}

pub type Shots = SmallVec<[Shot; 12]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    Template {
        tip: Spot,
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

/// At least one shot, or why the first weapon cannot fire.
pub fn aim_volley(battle: &Battle, volley: &Volley, overwatch: bool) -> Result<Shots, Refusal> {
    let unit = &battle[volley.unit];
    let carrier: Option<&Unit> = unit.aboard.map(|transport| &battle[transport]);
    refuse_if([(
        carrier.is_some_and(|transport| battle.lasts(transport.stunned)),
        Refusal::Stunned,
    )])?;
    let snap: bool = overwatch
        || unit.falling_back
        || unit.turn.has_regrouped()
        || battle.lasts(unit.gone_to_ground)
        || battle.lasts(unit.shaken)
        || battle[volley.target].swooping
        || carrier.is_some_and(|transport| {
            battle.lasts(transport.shaken) || transport.pace > Pace::Combat
        });
    let mut borrowed: RuleSet = conditions::borrowed_rules(battle, unit.id);
    let enemy: &Profile = &battle[battle[volley.target].profile];
    if borrowed.has(Rule::BringItDown) && (enemy.is_monster() || enemy.is_vehicle()) {
        borrowed.add(Rule::TwinLinked);
    }
    let aiming: Aiming = Aiming {
        volley,
        overwatch,
        snap,
        borrowed,
        skill: None,
    };
    let mut shots: Shots = Shots::new();
    if let Some(grenade) = volley.grenade {
        shots.push(aim_grenade(battle, &aiming, grenade)?);
    }
    let thrower: Option<ModelId> = shots.first().map(|shot| shot.model);
    let mut refusal: Option<Refusal> = None;
    for model in battle
        .members(unit.id)
        .filter(|model| Some(model.id) != thrower)
    {
        aim_model(battle, &aiming, model, &mut shots, &mut refusal)?;
    }
    if shots.is_empty() {
        return Err(refusal.unwrap_or(Refusal::NoWeapon));
    }
    if unit.rules.has(Rule::Signum) && !snap {
        use_signum(battle, &aiming, &mut shots);
    }
    if let Some(transport) = carrier {
        man_fire_points(battle, &battle[transport.profile], &mut shots)?;
    }
    Ok(shots)
}

/// Adds one model's shots. `refusal` keeps the reason of the gun that came nearest to firing.
fn aim_model(
    battle: &Battle,
    aiming: &Aiming,
    model: &Model,
    shots: &mut Shots,
    refusal: &mut Option<Refusal>,
) -> Result<(), Refusal> {
    let (volley, unit, profile) = (aiming.volley, &battle[model.unit], &battle[model.profile]);
    let casts: usize = volley
        .powers
        .iter()
        .filter(|&&power| psychic::caster(battle, unit.id, power) == Some(model.id))
        .count();
    let mut left: usize = profile.weapons_per_turn().saturating_sub(casts);
    let mut charges: u8 = profile.mastery.saturating_sub(model.casts);
    let mut steady: usize = if profile.has_hull() {
        vehicles::steady_guns(battle, unit.id)
    } else {
        usize::MAX
    };
    let mut has_spirit: bool = profile.has(Rule::MachineSpirit)
        && !unit.turn.used.machine_spirit
        && !battle[volley.target].swooping;
    if unit.turn.used.guns != 0 {
        (left, steady) = (1, 0);
    }
    let (first, mut fired) = (shots.len(), 0_u16);
    for gun in guns::guns_in_order(battle, model, volley, aiming.snap) {
        let weapon: &Weapon = &battle[gun.weapon];
        let (psychic, is_extra, is_ordnance) = (
            weapon.has(Rule::Psychic),
            weapon.has(Rule::Mounted),
            weapon.has(Rule::Ordnance),
        );
        let is_barred: bool = fired & gun.slot != 0
            || (is_ordnance && shots.len() > first)
            || (psychic && (aiming.overwatch || charges == 0));
        if is_barred || (left == 0 && !is_extra) {
            continue;
        }
        let is_shaky: bool = aiming.snap || steady == 0;
        let by_spirit: bool = is_shaky && has_spirit;
        match aim(
            battle,
            &Aiming {
                snap: is_shaky && !by_spirit,
                ..*aiming
            },
            model,
            gun.weapon,
            gun.mount,
        ) {
            Ok(shot) => {
                shots.push(Shot {
                    slots: gun.slots,
                    by_spirit,
                    ..shot
                });
                (left, charges) = (left - usize::from(!is_extra), charges - u8::from(psychic));
                steady = if is_ordnance {
                    0
                } else {
                    steady.saturating_sub(1)
                };
                has_spirit &= !by_spirit;
                fired |= gun.slots;
            }
            Err(reason) if volley.aim.is_some() && is_misaimed(&reason) && !profile.has_hull() => {
                return Err(reason);
            }
            Err(reason) => *refusal = Some(nearer_miss(refusal.take(), reason)),
        }
    }
    Ok(())
}

/// What a shot should do to a target in the open.
fn worth(battle: &Battle, shot: &Shot) -> f64 {
    let defence: Defence = Defence {
        armour: shot.armour,
        ..damage::defence(battle, shot.at)
    };
    let hits: f64 = shot
        .marker
        .map_or(1.0, |_| super::mean_covered(battle, shot));
    f64::from(shot.count) * hits * shot.attack.chance(&defence)
}

/// Its bearer gives up his shots, if one heavy weapon gains more by that.
fn use_signum(battle: &Battle, aiming: &Aiming, shots: &mut Shots) {
    let mut bearers = battle
        .members(aiming.volley.unit)
        .filter(|model| battle[model.profile].has(Rule::Signum));
    let Some(bearer) =
        bearers.find(|model| aiming.volley.pick_of(model.id).is_none_or(<[_]>::is_empty))
    else {
        return;
    };
    let guided: Aiming = Aiming {
        skill: Some(SIGNUM_SKILL),
        ..*aiming
    };
    let heavy = shots.iter().enumerate().filter(|(_, shot)| {
        battle[shot.weapon].kind == WeaponKind::Heavy && shot.model != bearer.id
    });
    let gains = heavy.filter_map(|(index, shot)| {
        let better: Shot = Shot {
            slots: shot.slots,
            ..aim(
                battle,
                &guided,
                &battle[shot.model],
                shot.weapon,
                Mount::Turret,
            )
            .ok()?
        };
        Some((worth(battle, &better) - worth(battle, shot), index, better))
    });
    let own: f64 = shots
        .iter()
        .filter(|shot| shot.model == bearer.id)
        .map(|shot| worth(battle, shot))
        .sum();
    if let Some((_, index, better)) = gains
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|best| best.0 > own)
    {
        shots[index] = better;
        shots.retain(|shot| shot.model != bearer.id);
    }
}

/// Only the passengers with the best shots fire, as many as there are fire points.
fn man_fire_points(battle: &Battle, transport: &Profile, shots: &mut Shots) -> Result<(), Refusal> {
    if transport.has(Rule::OpenTopped) {
        return Ok(());
    }
    refuse_if([(transport.hold.fire_points == 0, Refusal::NoFirePoints)])?;
    let each = shots.chunk_by(|a, b| a.model == b.model);
    let mut firers: Vec<(ModelId, f64)> = each
        .map(|own| {
            (
                own[0].model,
                own.iter().map(|shot| worth(battle, shot)).sum(),
            )
        })
        .collect();
    firers.sort_by(|a, b| b.1.total_cmp(&a.1));
    firers.truncate(transport.hold.fire_points.into());
    shots.retain(|shot| firers.iter().any(|firer| firer.0 == shot.model));
    Ok(())
}

/// The thrower is the model that gives up the least, and then the nearest.
fn aim_grenade(battle: &Battle, aiming: &Aiming, grenade: WeaponId) -> Result<Shot, Refusal> {
    refuse_if([(
        battle[grenade].kind != WeaponKind::Grenade || battle[grenade].range == 0.0,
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
        match aim(battle, aiming, model, grenade, Mount::Turret) {
            Ok(shot) => return Ok(shot),
            Err(reason) => refusal = Some(nearer_miss(refusal, reason)),
        }
    }
    Err(refusal.unwrap_or(Refusal::NoWeapon))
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

fn is_misaimed(reason: &Refusal) -> bool {
    matches!(
        reason,
        Refusal::FriendUnderMarker | Refusal::NothingUnderTemplate | Refusal::OutOfArc
    )
}
