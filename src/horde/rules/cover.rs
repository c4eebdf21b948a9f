//! What a model sees, and what cover a model has.

use smallvec::SmallVec;

use super::{abilities, conditions, damage, vehicles};
use crate::horde::army::{Attack, Defence, Mount, NEVER, Rule};
use crate::horde::formation::{Base, Hull};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::level::ground_cover;
use crate::horde::state::{Battle, Model, Origin, Pace, Unit};
use crate::horde::terrain::sight::{self, Body, COVER_FRACTION, Eye, Trace};
use crate::horde::terrain::{Feature, HARD_SAVE, Spot};

/// The save for being shot at through another unit, or in a spore cloud.
pub const SOFT_COVER: u8 = 5;
const BEST_SAVE: u8 = 2;
/// The widest gap in a unit that still screens what is behind it.
const SCREEN_GAP: f32 = 2.0;
/// A base this near to terrain touches it.
const TOUCHING: f32 = 0.1;
/// A marker looks for cover as a model of this height would.
const MARKER_HEIGHT: f32 = 1.0;

/// A cover save with a bonus. In the open, the first point gives 6+.
pub fn improve_cover(cover: u8, bonus: u8) -> u8 {
    cover.saturating_sub(bonus).max(BEST_SAVE)
}

pub fn sees(battle: &Battle, model: ModelId, other: ModelId) -> bool {
    let post: &Model = battle.vantage(model);
    let from_a_gun = |hull: Hull| {
        let mounts = battle[post.profile]
            .kit
            .mounts
            .iter()
            .filter(|&&mount| mount != Mount::Turret);
        mounts
            .map(|mount| Spot::ground(hull.point(mount.place())))
            .any(|spot| {
                sees_from(
                    battle,
                    &Model {
                        spot,
                        ..post.clone()
                    },
                    other,
                )
            })
    };
    sees_from(battle, post, other) || post.hull().is_some_and(from_a_gun)
}

/// From one place alone, such as a sponson's.
pub fn sees_from(battle: &Battle, post: &Model, other: ModelId) -> bool {
    is_seen(
        battle,
        Eye::of(battle.terrain(), post.spot, battle[post.profile].height),
        post.unit,
        other,
    )
}

/// Whether a model would see another if its base stood there.
pub fn would_see(battle: &Battle, base: &Base, other: ModelId) -> bool {
    let eye = Eye::of(battle.terrain(), base.spot, battle.profile(base.id).height);
    is_seen(battle, eye, base.unit, other)
}

fn is_seen(battle: &Battle, eye: Eye, by: UnitId, model: ModelId) -> bool {
    let (terrain, radius) = (battle.terrain(), battle.breadth(model, eye.at));
    sight::sees_model(
        terrain,
        eye,
        battle[model].spot,
        radius,
        battle.profile(model).height,
    ) && {
        let giants = battle.giants(eye.at, model, [by, battle[model].unit]);
        giants.is_empty() || sight::sees(terrain, &giants, eye, battle.body_from(model, eye.at))
    }
}

/// What one model sees of another, and what is in the way.
pub fn trace(battle: &Battle, model: ModelId, other: ModelId) -> Trace {
    let (eye, parties) = (battle.eye(model), [model, other].map(|id| battle[id].unit));
    sight::trace(
        battle.terrain(),
        &battle.giants(eye.at, other, parties),
        eye,
        battle.body_from(other, eye.at),
    )
}

/// Whether models on these bases know where a unit is, well enough to charge it: one of them sees
/// it, or is on another floor of the same building.
pub fn can_find(battle: &Battle, bases: &[Base], unit: UnitId) -> bool {
    bases.iter().any(|base| {
        battle.members(unit).any(|model| {
            battle.terrain().are_storeys_apart(base.spot, model.spot)
                || would_see(battle, base, model.id)
        })
    })
}

/// Whether any model of a unit sees any of another.
pub fn unit_sees(battle: &Battle, unit: UnitId, other: UnitId) -> bool {
    let seen = |&model: &ModelId| {
        battle[other]
            .models
            .iter()
            .any(|&target| sees(battle, model, target))
    };
    battle[unit].models.iter().any(seen)
}

/// A model as this attack finds it. Cover that could not be its best save is not looked for.
pub fn defence_against(
    battle: &Battle,
    model: ModelId,
    attack: &Attack,
    origin: &Origin,
) -> Defence {
    let mut defence = damage::own_defence(battle, model);
    if attack.allows_cover {
        let ducks = battle.lasts(battle[battle[model].unit].gone_to_ground);
        defence.cover = cover_from(battle, model, attack, origin, ducks, &defence);
    }
    defence
}

pub fn cover_from(
    battle: &Battle,
    model: ModelId,
    attack: &Attack,
    origin: &Origin,
    ducks: bool,
    defence: &Defence,
) -> u8 {
    if attack.rules.has(Rule::Homing) {
        return cover_at_hand(battle, model, origin, ducks);
    }
    let worst_case = if attack.rules.has(Rule::Rending) {
        attack.rent()
    } else {
        *attack
    };
    cover_save(
        battle,
        model,
        origin,
        ducks,
        worst_case.save(defence).0.needs,
    )
}

/// A model's cover from the terrain that it is in, or touches on the side of the shot.
pub fn cover_at_hand(battle: &Battle, model: ModelId, origin: &Origin, ducks: bool) -> u8 {
    let Model { spot, radius, .. } = battle[model];
    let (terrain, reach) = (battle.terrain(), radius + TOUCHING);
    let is_shot_across = |is_between: &dyn Fn(Spot) -> bool| match origin {
        Origin::Firers(firers) => firers.iter().any(|&firer| is_between(battle[firer].spot)),
        Origin::Marker(marker) => is_between(*marker),
        Origin::Fighters(_) | Origin::Only(_) => false,
    };
    let shields = |feature: &&Feature| {
        feature.is_within(spot.at, reach)
            && !feature.contains(spot.at)
            && feature.height > terrain.elevation(spot)
            && feature.bottom == 0.0
            && is_shot_across(&|from| feature.is_swept(from.at, spot.at, radius / 2.0))
    };
    let near = terrain.obscuring_near(spot.at - reach, spot.at + reach);
    let inside = terrain
        .underfoot(spot)
        .filter(|feature| feature.is_ruin() && !battle.profile(model).is_vehicle());
    let is_walled = terrain
        .panels_near(spot.at - reach, spot.at + reach)
        .any(|panel| {
            panel.cover
                && panel.floor == spot.floor
                && panel.distance_to(spot.at) < reach
                && is_shot_across(&|from| panel.is_scaled(from.at, spot.at))
        });
    let saves = near
        .filter(shields)
        .chain(inside)
        .filter_map(Feature::cover_save);
    let behind = saves.chain(is_walled.then_some(HARD_SAVE)).min();
    match behind.or(terrain.cover_at(spot)) {
        Some(_) => finish_cover(battle, model, behind.unwrap_or(NEVER), ducks),
        None => NEVER,
    }
}

/// A model's cover save against fire from there; 7 for none. It is exact wherever it is better
/// than `to_beat`.
pub fn cover_save(
    battle: &Battle,
    model: ModelId,
    origin: &Origin,
    ducks: bool,
    to_beat: u8,
) -> u8 {
    let mut best = finish_cover(battle, model, NEVER, ducks);
    let worthwhile =
        |best: u8, behind: u8| improved(battle, model, behind, ducks) < best.min(to_beat);
    if worthwhile(best, HARD_SAVE) {
        best = best.min(improved(
            battle,
            model,
            cover_behind_terrain(battle, model, origin),
            ducks,
        ));
    }
    if worthwhile(best, SOFT_COVER) && has_soft_cover(battle, model, origin) {
        best = improved(battle, model, SOFT_COVER, ducks);
    }
    best
}

/// The better of `behind` and the ground that a model stands on, with its bonuses.
fn finish_cover(battle: &Battle, model: ModelId, behind: u8, ducks: bool) -> u8 {
    let ground = ground_cover(battle.terrain(), battle[model].spot, battle.profile(model));
    let saves = ground.map(|(save, feature)| save - u8::from(ducks && feature.is_area()));
    let underfoot = saves.min();
    improved(
        battle,
        model,
        behind
            .min(underfoot.unwrap_or(NEVER))
            .min(own_cover(battle, battle[model].unit)),
        ducks,
    )
}

/// The cover that a unit has wherever it stands: from an ability, smoke or speed.
pub fn own_cover(battle: &Battle, id: UnitId) -> u8 {
    let unit: &Unit = &battle[id];
    let evasion: u8 = match unit.pace {
        _ if unit.smoke.is_some_and(|until| battle.lasts(until)) => vehicles::SMOKE_COVER,
        pace if pace == Pace::Still || !battle.all_have(id, Rule::Bike) => NEVER,
        Pace::FlatOut => HARD_SAVE,
        _ => SOFT_COVER,
    };
    evasion.min(abilities::lent(battle, id).cover)
}

fn improved(battle: &Battle, model: ModelId, cover: u8, ducks: bool) -> u8 {
    let unit: UnitId = battle[model].unit;
    let is_dug_in: bool = ducks && battle.lasts(battle[unit].dug_in);
    improve_cover(
        cover,
        u8::from(ducks)
            + u8::from(is_dug_in)
            + u8::from(conditions::has(battle, unit, Rule::Stealth)),
    )
}

fn cover_behind_terrain(battle: &Battle, model: ModelId, origin: &Origin) -> u8 {
    let from = |eye: Eye, by: UnitId| {
        let giants = battle.giants(eye.at, model, [by, battle[model].unit]);
        sight::view(
            battle.terrain(),
            &giants,
            eye,
            battle.body_from(model, eye.at),
        )
        .cover_save()
    };
    let save = match origin {
        Origin::Firers(firers) => {
            let saves = firers
                .iter()
                .filter_map(|&firer| from(battle.eye(firer), battle[firer].unit));
            let mut best = NEVER;
            for save in saves {
                best = best.min(save);
                if best == HARD_SAVE {
                    break;
                }
            }
            Some(best)
        }
        Origin::Marker(spot) => from(
            Eye::of(battle.terrain(), *spot, MARKER_HEIGHT),
            battle[model].unit,
        ),
        Origin::Fighters(_) | Origin::Only(_) => None,
    };
    save.unwrap_or(NEVER)
}

fn has_soft_cover(battle: &Battle, model: ModelId, origin: &Origin) -> bool {
    conditions::in_aura(battle, battle[model].unit, Rule::SporeCloud)
        || matches!(origin, Origin::Firers(firers) if is_screened(battle, model, firers))
}

/// Whether any firer's line to a model runs through a third unit or its gaps, and not over it.
fn is_screened(battle: &Battle, model: ModelId, firers: &[ModelId]) -> bool {
    let Some(&first) = firers.first() else {
        return false;
    };
    let (at, parties) = (
        battle[model].spot.at,
        [battle[model].unit, battle.vantage(first).unit],
    );
    let ends = firers.iter().map(|&firer| battle[firer].spot.at);
    let (min, max) = ends.fold((at, at), |(min, max), end| (min.min(end), max.max(end)));
    let near = |other: &&Model| {
        let reach = other.radius + SCREEN_GAP;
        !parties.contains(&other.unit)
            && other.spot.at.cmpge(min - reach).all()
            && other.spot.at.cmple(max + reach).all()
    };
    let others: SmallVec<[&Model; 64]> = battle
        .models()
        .filter(near)
        .filter(|other| !battle[other.unit].swooping)
        .collect();
    let body = battle.body(model);
    (others.chunk_by(|a, b| a.unit == b.unit)).any(|unit| {
        firers
            .iter()
            .any(|&firer| screens(battle, unit, battle.eye(firer), body))
    })
}

fn screens(battle: &Battle, unit: &[&Model], eye: Eye, body: Body) -> bool {
    let line = body.at - eye.at;
    let length = line.length();
    let knee = body.bottom + COVER_FRACTION * body.height;
    let mut gaps = [f32::INFINITY; 2];
    for other in unit {
        let offset = other.spot.at - eye.at;
        let along = offset.dot(line) / (length * length);
        let height =
            || eye.height + (knee - eye.height) * along - battle.terrain().elevation(other.spot);
        if along > 0.0 && along < 1.0 && (0.0..battle[other.profile].height).contains(&height()) {
            let aside = line.perp_dot(offset) / length;
            let gap = &mut gaps[usize::from(aside > 0.0)];
            *gap = gap.min(aside.abs() - other.radius);
        }
    }
    gaps[0].min(gaps[1]) <= 0.0 || gaps[0] + gaps[1] <= SCREEN_GAP
}
