//! Armour, hull points and the damage table.

use std::cmp::Ordering;

use super::wounds;
use crate::horde::army::{Attack, Purpose, Rule, Test, WeaponId};
use crate::horde::formation::Hull;
use crate::horde::ids::{ModelId, Models, UnitId};
use crate::horde::rules::rolls::{self, halved, tell_roll, total};
use crate::horde::rules::{conditions, roster, shooting, vehicles};
use crate::horde::state::{
    Battle, Damage, Event, Events, Fate, Game, Goal, Model, Notice, Origin, Reroll, Task, Wounds,
    notify,
};
use crate::horde::terrain::Spot;
use crate::table::{Vector, shapes};

/// The lowest result on the damage table that is an explosion.
const EXPLODES: u8 = 6;
const EXPLOSION: Attack = Attack {
    allows_cover: true,
    ..Attack::automatic(3, 0)
};

/// The armour that an attack from a point strikes, if the model is a vehicle.
pub fn armour_against(
    battle: &Battle,
    model: ModelId,
    attack: &Attack,
    from: Vector,
) -> Option<u8> {
    let target: &Model = &battle[model];
    let [front, side, rear] = battle
        .profile(model)
        .armour()?
        .map(|armour| armour.saturating_sub(target.scars.stripped));
    let hull: Option<Hull> = target.hull();
    if attack.melee {
        return Some(if battle[target.unit].immobilised || hull.is_some() {
            rear
        } else {
            front
        });
    }
    // The facings meet on the lines through its corners.
    let place: Vector = hull
        .unwrap_or_else(|| Hull::new(target.spot.at, shapes::toward(target.facing), 1.0))
        .place_of(from);
    Some(match place.y {
        along if attack.rules.has(Rule::Barrage) || along.abs() < place.x.abs() => side,
        0.0.. => front,
        _ => rear,
    })
}

/// Entropic hits eat into a vehicle's armour before they are rolled against it. Gives the points lost.
pub fn strip_armour(
    game: &mut Game,
    model: ModelId,
    by: UnitId,
    hits: u16,
    events: &mut Events,
) -> u8 {
    let passed: u16 =
        rolls::roll_test(game, Purpose::Entropic, by, hits, Test::on(4), events).count;
    let thinnest: u8 = game
        .profile(model)
        .armour()
        .into_iter()
        .flatten()
        .min()
        .unwrap_or(0);
    let left: u8 = thinnest.saturating_sub(game[model].scars.stripped);
    let points: u8 = passed.min(left.into()) as u8;
    if points > 0 {
        game.model_mut(model).scars.stripped += points;
        notify(events, game[model].unit, Notice::Stripped { model, points });
    }
    if points == left {
        roster::remove(game, model, Fate::Wrecked, Some(by), events);
    }
    points
}

/// How many hits glance, and how many penetrate.
pub fn roll_penetration(
    game: &mut Game,
    unit: UnitId,
    attack: &Attack,
    hits: u16,
    armour: u8,
    events: &mut Events,
) -> (u16, u16) {
    let (mut glances, mut penetrations, mut left) = (0, 0, hits);
    if !attack.can_pierce(armour) {
        if hits > 0 {
            let strength = attack.strength;
            notify(events, unit, Notice::Harmless { strength });
        }
        return (0, 0);
    }
    let goal = Goal::AtLeast(armour.saturating_sub(attack.strength).clamp(1, 6));
    for again in [None, attack.persists_by().map(Reroll::Rule)] {
        let each: usize = attack.armour_dice();
        let dice = rolls::handful(game, usize::from(std::mem::take(&mut left)) * each);
        if each == 1 {
            tell_roll(events, Purpose::Penetration, unit, &dice, goal, again);
        }
        for faces in dice.chunks(each) {
            if each > 1 {
                let read: u8 = if attack.rules.has(Rule::Armourbane) {
                    total(faces)
                } else {
                    rolls::highest(faces)
                };
                tell_roll(
                    events,
                    Purpose::Penetration,
                    unit,
                    faces,
                    Goal::Gives(attack.strength + read),
                    again,
                );
            }
            match attack.against_armour(armour, faces, || {
                rolls::roll_for(game, Purpose::Rending, unit, 1, halved, events)
            }) {
                Ordering::Less => left += u16::from(attack.persistent),
                Ordering::Equal => glances += 1,
                Ordering::Greater => penetrations += 1,
            }
        }
    }
    if glances + penetrations > 0 {
        notify(
            events,
            unit,
            Notice::Pierced {
                armour,
                glances,
                penetrations,
            },
        );
    }
    (glances, penetrations)
}

pub fn damage_vehicle(
    game: &mut Game,
    model: ModelId,
    attack: &Attack,
    penetrates: bool,
    by: UnitId,
    events: &mut Events,
) {
    let (mut lost, mut fate) = (1, Fate::Wrecked);
    if penetrates {
        let unit = game[model].unit;
        let damage = match roll_damage(game, model, attack, by, events) {
            ..=2 => Damage::Shaken,
            3 if game.profile(model).has(Rule::ExtraArmour) => Damage::Shaken,
            3 => Damage::Stunned,
            4 => destroy_weapon(game, model).map_or(Damage::Immobilised, Damage::WeaponDestroyed),
            5 => Damage::Immobilised,
            EXPLODES.. => Damage::Explodes,
        };
        notify(events, unit, Notice::Damaged(damage));
        let until = conditions::through_next_turn_of(game, unit);
        let vehicle = game.unit_mut(unit);
        match damage {
            Damage::Shaken => vehicle.shaken = until,
            Damage::Stunned => (vehicle.shaken, vehicle.stunned) = (until, until),
            Damage::WeaponDestroyed(_) => {}
            Damage::Immobilised if vehicle.immobilised => {
                lost += 1;
                notify(events, unit, Notice::ImmobilisedAgain);
            }
            Damage::Immobilised => vehicle.immobilised = true,
            Damage::Explodes => (lost, fate) = (u8::MAX, Fate::Exploded),
        }
    }
    if lost >= game[model].wounds
        && game.profile(model).has(Rule::Ramshackle)
        && game.profile(model).has_hull()
    {
        fate = vehicles::fall_apart(game, model, events);
    }
    roster::hurt(game, model, lost, fate, Some(by), events);
}

/// The damage table can do one thing more to the latest wreck.
pub fn damage_wreck(
    game: &mut Game,
    wreck: ModelId,
    attack: &Attack,
    by: UnitId,
    events: &mut Events,
) {
    if !game.profile(wreck).has(Rule::Ramshackle)
        && roll_damage(game, wreck, attack, by, events) >= EXPLODES
        && let Some(vehicle) = game.wrecks.pop()
    {
        game.wrecked.take();
        notify(
            events,
            game[vehicle].unit,
            Notice::Damaged(Damage::Explodes),
        );
        game.follow_with(Task::Explosion(vehicle));
    }
}

fn roll_damage(
    game: &mut Game,
    model: ModelId,
    attack: &Attack,
    by: UnitId,
    events: &mut Events,
) -> u8 {
    let bonus: u8 = attack.damage_bonus() + u8::from(game.profile(model).has(Rule::OpenTopped));
    let roll = |game: &mut Game, events: &mut Events| {
        rolls::roll_for(
            game,
            Purpose::Damage,
            by,
            1,
            |dice| total(dice) + bonus,
            events,
        )
    };
    match roll(game, events) {
        5.. if game.profile(model).has(Rule::Venerable) => {
            notify(
                events,
                game[model].unit,
                Notice::SecondChance(Rule::Venerable),
            );
            roll(game, events)
        }
        result => result,
    }
}

pub fn lose_weapon(game: &mut Game, model: ModelId, weapon: WeaponId) {
    let slot = game.weapon_slots(model).find(|slot| slot.1 == weapon);
    game.model_mut(model).lost_weapons |= slot.map_or(0, |slot| slot.0);
}

fn destroy_weapon(game: &mut Game, model: ModelId) -> Option<WeaponId> {
    let siblings: &[u16] = &game.profile(model).kit.siblings;
    let whole = |(slot, weapon): (u16, WeaponId)| {
        (
            siblings.get(slot.ilog2() as usize).copied().unwrap_or(slot),
            weapon,
        )
    };
    let mut weapons: Vec<(u16, WeaponId)> = game.weapon_slots(model).map(whole).collect();
    weapons.dedup_by_key(|weapon| weapon.0);
    let &(slots, weapon) = weapons.get(game.dice.pick(weapons.len().max(1)))?;
    game.model_mut(model).lost_weapons |= slots;
    Some(weapon)
}

pub fn explode(game: &mut Game, vehicle: ModelId, events: &mut Events) {
    let (unit, spot) = (game[vehicle].unit, game[vehicle].spot);
    let reach = f32::from(rolls::roll_for(
        game,
        Purpose::Explosion,
        unit,
        1,
        total,
        events,
    ));
    let caught = game
        .models()
        .filter(|model| game.apart(model, &game[vehicle]) <= reach && !game[model.unit].swooping);
    let hit: Models = caught.map(|model| model.id).collect();
    let radius: f32 = reach + game[vehicle].radius.max(game[vehicle].half_length);
    events.tell(|| Event::Blast {
        unit,
        aimed: spot.at,
        landed: spot,
        radius,
        hit: hit.to_vec(),
    });
    strike_all(game, &hit, unit, spot, EXPLOSION, events);
}

/// One hit on each of these models, which are listed unit by unit, from a point.
pub fn strike_all(
    game: &mut Game,
    hit: &[ModelId],
    by: UnitId,
    from: Spot,
    attack: Attack,
    events: &mut Events,
) {
    let mut tasks = Vec::new();
    for (first, count) in shooting::by_unit(game, hit) {
        let target = game[first].unit;
        let wounds = Wounds {
            may_duck: true,
            ..Wounds::new(target, by, Origin::Marker(from))
        };
        tasks.extend(wounds::hits_from(game, wounds, attack, count, events));
    }
    game.follow_with_all(tasks);
}
