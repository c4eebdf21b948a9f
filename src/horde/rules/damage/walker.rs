//! Armour, hull points and the damage table.

use std::cmp::Ordering;

use super::wounds;
use crate::horde::army::{Attack, Body, Purpose, Rule, WeaponId};
use crate::horde::ids::{ModelId, Models, UnitId};
use crate::horde::rules::rolls::{self, halved, tell_roll, total};
use crate::horde::rules::{conditions, roster, shooting};
use crate::horde::state::{
    Battle, Damage, Event, Events, Fate, Game, Goal, Notice, Origin, Reroll, Task, Wounds, notify,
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
    let Body::Walker { front, side, rear } = battle.profile(model).body else {
        return None;
    };
    if attack.melee {
        return Some(if battle[battle[model].unit].immobilised {
            rear
        } else {
            front
        });
    }
    let (ahead, offset) = (
        shapes::toward(battle[model].facing),
        from - battle[model].spot.at,
    );
    let along = ahead.dot(offset);
    Some(match along {
        _ if attack.rules.has(Rule::Barrage) || along.abs() < ahead.perp_dot(offset).abs() => side,
        0.0.. => front,
        _ => rear,
    })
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
        let dice = rolls::handful(game, std::mem::take(&mut left).into());
        tell_roll(events, Purpose::Penetration, unit, &dice, goal, again);
        for face in dice {
            let mut force = attack.strength + face;
            if face == 6 && attack.rules.has(Rule::Rending) {
                force += rolls::roll_for(game, Purpose::Rending, unit, 1, halved, events);
            }
            match force.cmp(&armour) {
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

pub fn damage_walker(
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
        let damage = match roll_damage(game, attack, by, events) {
            ..=2 => Damage::Shaken,
            3 => Damage::Stunned,
            4 => destroy_weapon(game, model).map_or(Damage::Immobilised, Damage::WeaponDestroyed),
            5 => Damage::Immobilised,
            EXPLODES.. => Damage::Explodes,
        };
        notify(events, unit, Notice::Damaged(damage));
        let until = conditions::through_next_turn_of(game, unit);
        let walker = game.unit_mut(unit);
        match damage {
            Damage::Shaken => walker.shaken = until,
            Damage::Stunned => (walker.shaken, walker.stunned) = (until, until),
            Damage::WeaponDestroyed(_) => {}
            Damage::Immobilised if walker.immobilised => {
                lost += 1;
                notify(events, unit, Notice::ImmobilisedAgain);
            }
            Damage::Immobilised => walker.immobilised = true,
            Damage::Explodes => (lost, fate) = (u8::MAX, Fate::Exploded),
        }
    }
    roster::hurt(game, model, lost, fate, Some(by), events);
}

/// The damage table can do one thing more to the latest wreck.
pub fn damage_wreck(game: &mut Game, attack: &Attack, by: UnitId, events: &mut Events) {
    if roll_damage(game, attack, by, events) >= EXPLODES
        && let Some(walker) = game.wrecks.pop()
    {
        game.wrecked.take();
        notify(events, game[walker].unit, Notice::Damaged(Damage::Explodes));
        game.follow_with(Task::Explosion(walker));
    }
}

fn roll_damage(game: &mut Game, attack: &Attack, by: UnitId, events: &mut Events) -> u8 {
    let bonus = attack.damage_bonus();
    rolls::roll_for(
        game,
        Purpose::Damage,
        by,
        1,
        |dice| total(dice) + bonus,
        events,
    )
}

pub fn lose_weapon(game: &mut Game, model: ModelId, weapon: WeaponId) {
    let slot = game.weapon_slots(model).find(|slot| slot.1 == weapon);
    game.model_mut(model).lost_weapons |= slot.map_or(0, |slot| slot.0);
}

fn destroy_weapon(game: &mut Game, model: ModelId) -> Option<WeaponId> {
    let left = game.weapons(model).count();
    let pick = game.dice.pick(left.max(1));
    let weapon = game.weapons(model).nth(pick)?;
    lose_weapon(game, model, weapon);
    Some(weapon)
}

pub fn explode(game: &mut Game, walker: ModelId, events: &mut Events) {
    let (unit, spot) = (game[walker].unit, game[walker].spot);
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
        .filter(|model| game.apart(model, &game[walker]) <= reach && !game[model.unit].swooping);
    let hit: Models = caught.map(|model| model.id).collect();
    let radius = reach + game[walker].radius;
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
