//! What each model of a unit would fire, and where. Checks, previews and the dice all use it.

use smallvec::SmallVec;

use super::guns::{self, SNAP_SKILL};
use super::{blast, psychic, template};
use crate::horde::army::{
    Area, Attack, Defence, Mount, Profile, Rule, RuleSet, Weapon, WeaponId, WeaponKind,
};
use crate::horde::formation::sort_by_length;
use crate::horde::ids::{ModelId, Models, UnitId};
use crate::horde::rules::{conditions, cover, damage, vehicles};
use crate::horde::state::{Battle, Model, Origin, Pace, Refusal, Unit, Volley, refuse_if};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::{Vector, shapes};
use std::borrow::Cow;

pub fn origin_of(shots: &[Shot]) -> Origin {
    Origin::Firers(shots.iter().map(|shot| shot.model).collect())
}

/// Half of the arc that a walker's guns cover, in degrees.
pub const HALF_ARC: f32 = 22.5;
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

/// What all the shots of a volley share.
#[derive(Clone, Copy)]
struct Aiming<'a> {
    volley: &'a Volley,
    overwatch: bool,
    snap: bool,
    borrowed: RuleSet,
    /// In place of the firer's own.
    skill: Option<u8>,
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

/// A model as one of its guns sees and measures: a passenger's from the hull, and a sponson from
/// its own place. With it comes half of the arc that it is held to, about that model's facing.
pub fn gun_post<'a>(
    battle: &'a Battle,
    model: &'a Model,
    mount: Mount,
) -> (Cow<'a, Model>, Option<f32>) {
    match model.hull().zip(mount.arc()) {
        Some((hull, (middle, half))) => {
            let post: Model = Model {
                spot: Spot::ground(hull.point(mount.place())),
                facing: model.facing + middle,
                radius: 0.0,
                half_length: 0.0,
                ..model.clone()
            };
            (Cow::Owned(post), Some(half))
        }
        None if battle[model.unit].aboard.is_some() => {
            (Cow::Borrowed(battle.vantage(model.id)), None)
        }
        None => (
            Cow::Borrowed(model),
            has_fixed_arc(battle, model).then_some(HALF_ARC),
        ),
    }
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

fn aim(
    battle: &Battle,
    aiming: &Aiming,
    model: &Model,
    id: WeaponId,
    mount: Mount,
) -> Result<Shot, Refusal> {
    let (weapon, profile, volley) = (&battle[id], &battle[model.profile], aiming.volley);
    let snap = aiming.snap || guns::is_unsteady(battle, model, id);
    let skill: u8 = aiming
        .skill
        .unwrap_or_else(|| conditions::skills(battle, model.id).1);
    let (post, arc) = gun_post(battle, model, mount);
    let (post, arc) = (&*post, arc.filter(|_| !aiming.overwatch));
    let is_blind: bool = !weapon.needs_sight()
        && (weapon.min_range == 0.0
            || battle.distance_to_unit(post, volley.target) >= weapon.min_range);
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
    let (mut at, distance) = nearest_in_sight(battle, post, volley.target, reach, !is_blind)?;
    let bears = |other: &Model| {
        (arc.is_none_or(|half| is_in_arc(post, half, other)))
            && (is_blind || cover::sees_from(battle, post, other.id))
    };
    if arc.is_some() {
        at = battle
            .members(volley.target)
            .find(|other| battle.apart(post, other) <= reach && bears(other))
            .ok_or(Refusal::OutOfArc)?
            .id;
    }

    let marker = match weapon.area {
        Area::Single => None,
        Area::Template if wall_of_death => Some(Marker::WallOfDeath),
        Area::Template => Some(template::aim_template(
            battle,
            post,
            arc,
            weapon,
            volley.target,
            volley.aim,
        )?),
        Area::Blast | Area::LargeBlast => {
            at = blast::aim_blast(battle, post, weapon, volley.target, volley.aim, bears)?;
            let sighted = !is_blind || cover::sees_from(battle, post, at);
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
    let is_close: bool = distance <= weapon.range / 2.0 + TOLERANCE;
    let attack: Attack = if is_close {
        attack.at_close_range()
    } else {
        attack
    };
    let (rapid, ranked) = (
        is_close && weapon.kind == WeaponKind::RapidFire,
        weapon.has(Rule::Massed) && aiming.borrowed.has(Rule::RankFire),
    );
    Ok(Shot {
        model: model.id,
        weapon: id,
        at,
        attack,
        count: weapon.usual_shots() + u8::from(rapid) + u8::from(ranked),
        precise: !snap && (profile.has(Rule::Character) || weapon.has(Rule::Sniper)),
        armour: damage::armour_against(battle, at, &attack, post.spot.at),
        marker,
        slots: 0,
        by_spirit: false,
    })
}

/// The target's models that a shot's precise hits cannot pick, being out of its range or sight.
pub fn barred_to(battle: &Battle, shot: &Shot) -> Models {
    let (firer, weapon) = (battle.vantage(shot.model), &battle[shot.weapon]);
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
    if !needs_sight || cover::sees_from(battle, model, best.0) {
        return Ok(best);
    }
    let in_reach = measured().filter(|other| other.0 != best.0 && other.1 <= reach + TOLERANCE);
    let mut others: SmallVec<[(ModelId, f32); 32]> = in_reach.collect();
    sort_by_length(&mut others, |other| -other.1);
    let seen = others
        .into_iter()
        .rfind(|other| cover::sees_from(battle, model, other.0));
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

/// Whether any of a base is within so many degrees of a gun's facing.
fn is_in_arc(gun: &Model, half: f32, other: &Model) -> bool {
    let offset = other.spot.at - gun.spot.at;
    let inside = |edge: f32| shapes::toward(gun.facing + edge).dot(offset) >= -other.radius;
    inside(90.0 - half) && inside(half - 90.0)
}

fn is_misaimed(reason: &Refusal) -> bool {
    matches!(
        reason,
        Refusal::FriendUnderMarker | Refusal::NothingUnderTemplate | Refusal::OutOfArc
    )
}
