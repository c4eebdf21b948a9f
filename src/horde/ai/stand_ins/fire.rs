//! Choosing a unit's target and weapons.

use smallvec::SmallVec;

use crate::horde::army::{Area, Attack, Defence, Rule, WeaponKind};
use crate::horde::ids::UnitId;
use crate::horde::rules::shooting::{self, Shot, origin_of};
use crate::horde::rules::{cover, damage};
use crate::horde::state::{Battle, Volley};

/// No marker is hoped to cover more models than this.
const MOST_COVERED: usize = 8;

/// The volley that does the most, when `worth` says what one wound on a target is worth.
pub fn best_volley(battle: &Battle, unit: UnitId, worth: impl Fn(UnitId) -> f64) -> Option<Volley> {
    let open = battle
        .units(battle[unit].side.enemy())
        .filter(|target| !target.locked);
    let hopes = open.map(|target| {
        let distance = battle.distance(battle[unit].aboard.unwrap_or(unit), target.id);
        (
            target.id,
            distance,
            most_wounds(battle, unit, target.id, distance),
        )
    });
    let hopes = hopes
        .filter(|hope| hope.2 > 0.0)
        .map(|(target, distance, wounds)| (target, distance, wounds, worth(target)));
    let mut hopes: SmallVec<[_; 32]> = hopes.collect();
    hopes.sort_by(|a, b| (b.2 * b.3).total_cmp(&(a.2 * a.3)));
    let (mut best, mut most) = (None, 0.0);
    for (target, distance, wounds, worth) in hopes {
        // Sight and cover are the costly part, and can only make a target worse than hoped.
        if wounds * worth <= most {
            break;
        }
        if let Some((volley, mean)) = best_at(battle, unit, target, distance)
            && worth * mean > most
        {
            (best, most) = (Some(volley), worth * mean);
        }
    }
    best
}

/// A unit's best volley at one target, with or without a grenade, and the wounds that it should do.
pub fn best_at(
    battle: &Battle,
    unit: UnitId,
    target: UnitId,
    distance: f32,
) -> Option<(Volley, f64)> {
    let arsenal = battle.weapons(battle[unit].models[0]);
    let grenades = arsenal.filter(|&weapon| {
        battle[weapon].kind == WeaponKind::Grenade && distance <= battle[weapon].range
    });
    let volleys = [None].into_iter().chain(grenades.map(Some)).map(|grenade| {
        let volley: Volley = Volley {
            grenade,
            ..Volley::new(unit, target)
        };
        let wounds: f64 = mean_wounds(battle, &volley);
        (volley, wounds)
    });
    volleys
        .filter(|volley| volley.1 > 0.0)
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// The points that one wound on a unit takes off the board.
pub fn points_per_wound(battle: &Battle, unit: UnitId) -> f64 {
    let profile = &battle[battle[unit].profile];
    f64::from(profile.points.max(1)) / f64::from(profile.wounds)
}

/// The wounds that one unsaved wound takes from a model with this many.
fn toll(attack: &Attack, defence: &Defence, wounds: u8) -> f64 {
    f64::from(if attack.is_instant_death(defence) {
        wounds
    } else {
        attack.wounds_taken(defence).min(wounds)
    })
}

/// The unsaved wounds if every model were as near as the nearest and the target had no cover.
pub fn most_wounds(battle: &Battle, unit: UnitId, target: UnitId, distance: f32) -> f64 {
    let enemy = &battle[battle[target].profile];
    let mut defence = damage::defence(battle, battle[target].models[0]);
    defence.armour = defence.armour.min(enemy.armour().map(|armour| armour[2]));
    let is_ranked: bool = battle[unit].turn.granted.has(Rule::RankFire);
    let (mut total, mut best_grenade) = (0.0, 0.0_f64);
    for alike in battle[unit]
        .models
        .chunk_by(|a, b| battle[*a].profile == battle[*b].profile)
    {
        let profile = battle.profile(alike[0]);
        let (mut best, mut all, mut mounted) = (0.0_f64, 0.0, 0.0_f64);
        for weapon in profile
            .kit
            .guns
            .iter()
            .map(|&gun| &battle[gun])
            .filter(|weapon| distance <= weapon.reach())
        {
            let rapid = weapon.kind == WeaponKind::RapidFire && distance <= weapon.range / 2.0;
            let covered = if weapon.area == Area::Single {
                1
            } else {
                battle[target].models.len().min(MOST_COVERED)
            };
            let attack = Attack::shot(profile, profile.kit.rules, weapon, profile.ballistic_skill);
            let attack: Attack = if distance <= weapon.range / 2.0 {
                attack.at_close_range()
            } else {
                attack
            };
            let shots: u8 = weapon.usual_shots()
                + u8::from(rapid)
                + u8::from(is_ranked && weapon.has(Rule::Massed));
            let wounds = f64::from(shots)
                * covered as f64
                * attack.chance(&defence)
                * toll(&attack, &defence, enemy.wounds);
            match weapon.kind {
                WeaponKind::Grenade => best_grenade = best_grenade.max(wounds),
                _ if weapon.has(Rule::Mounted) => mounted = mounted.max(wounds),
                _ => (best, all) = (best.max(wounds), all + wounds),
            }
        }
        total += alike.len() as f64
            * if profile.weapons_per_turn() > 1 {
                all + mounted
            } else {
                best + mounted
            };
    }
    (total + best_grenade).min(battle.wounds_left(target))
}

/// The unsaved wounds that a volley should cause, taking its first victim's cover for everyone's.
pub fn mean_wounds(battle: &Battle, volley: &Volley) -> f64 {
    let Ok(shots) = shooting::plan_volley(battle, volley) else {
        return 0.0;
    };
    let origin = origin_of(&shots);
    let hits = |shot: &Shot| match shot.marker {
        None => shot.attack.mean_hits(),
        Some(_) => shooting::mean_covered(battle, shot),
    };
    let each = shots.chunk_by(|a, b| a.weapon == b.weapon).map(|alike| {
        let Shot {
            at, attack, armour, ..
        } = alike[0];
        let defence = Defence {
            toughness: damage::defence(battle, at).toughness,
            armour,
            ..cover::defence_against(battle, at, &attack, &origin)
        };
        attack.harm_chance(&defence)
            * toll(&attack, &defence, battle[at].wounds)
            * alike
                .iter()
                .map(|shot| f64::from(shot.count) * hits(shot))
                .sum::<f64>()
    });
    each.sum::<f64>().min(battle.wounds_left(volley.target))
}
