//! One gun at one unit: what it sees, how far that is, and its arc.

use smallvec::SmallVec;

use super::guns::{self, SNAP_SKILL};
use super::plan::{Marker, Shot};
use super::{blast, template};
use crate::horde::army::{Area, Attack, Mount, Rule, RuleSet, WeaponId, WeaponKind};
use crate::horde::formation::sort_by_length;
use crate::horde::ids::{ModelId, Models, UnitId};
use crate::horde::rules::{conditions, cover, damage};
use crate::horde::state::{Battle, Model, Refusal, Volley, refuse_if};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::shapes;
use std::borrow::Cow;

/// Half of the arc that a walker's guns cover, in degrees.
pub const HALF_ARC: f32 = 22.5;

/// What all the shots of a volley share.
#[derive(Clone, Copy)]
pub(super) struct Aiming<'a> {
    pub volley: &'a Volley,
    pub overwatch: bool,
    pub snap: bool,
    pub borrowed: RuleSet,
    /// In place of the firer's own.
    pub skill: Option<u8>,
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

pub(super) fn aim(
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

/// Whether any of a base is within so many degrees of a gun's facing.
fn is_in_arc(gun: &Model, half: f32, other: &Model) -> bool {
    let offset = other.spot.at - gun.spot.at;
    let inside = |edge: f32| shapes::toward(gun.facing + edge).dot(offset) >= -other.radius;
    inside(90.0 - half) && inside(half - 90.0)
}
