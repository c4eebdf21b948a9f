//! Armour, hull points and the damage table.

use std::cmp::Ordering;

use super::{Attack, Origin, Wounds};
use crate::horde::catalogue::{Body, Rule, WeaponId};
use crate::horde::rolls::{halved, tell_roll, total};
use crate::horde::terrain::Spot;
use crate::horde::turn::{Task, notify};
use crate::horde::{
    Damage, Event, Events, Fate, Game, Goal, ModelId, Models, Notice, Purpose, Reroll, UnitId,
};
use crate::table::{Vector, shapes};

/// The lowest result on the damage table that is an explosion.
const EXPLODES: u8 = 6;
const EXPLOSION: Attack = Attack {
    allows_cover: true,
    ..Attack::automatic(3, 0)
};

impl Game {
    /// The armour that an attack from a point strikes, if the model is a vehicle.
    pub(in crate::horde) fn armour_against(
        &self,
        model: ModelId,
        attack: &Attack,
        from: Vector,
    ) -> Option<u8> {
        let Body::Walker { front, side, rear } = self.profile(model).body else {
            return None;
        };
        if attack.melee {
            return Some(if self[self[model].unit].immobilised {
                rear
            } else {
                front
            });
        }
        let (ahead, offset) = (
            shapes::toward(self[model].facing),
            from - self[model].spot.at,
        );
        let along = ahead.dot(offset);
        Some(match along {
            _ if attack.rules.has(Rule::Barrage) || along.abs() < ahead.perp_dot(offset).abs() => {
                side
            }
            0.0.. => front,
            _ => rear,
        })
    }

    /// How many hits glance, and how many penetrate.
    pub(super) fn roll_penetration(
        &mut self,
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
            let dice = self.handful(std::mem::take(&mut left).into());
            tell_roll(events, Purpose::Penetration, unit, &dice, goal, again);
            for face in dice {
                let mut force = attack.strength + face;
                if face == 6 && attack.rules.has(Rule::Rending) {
                    force += self.roll_for(Purpose::Rending, unit, 1, halved, events);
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

    pub(super) fn damage_walker(
        &mut self,
        model: ModelId,
        attack: &Attack,
        penetrates: bool,
        by: UnitId,
        events: &mut Events,
    ) {
        let (mut lost, mut fate) = (1, Fate::Wrecked);
        if penetrates {
            let unit = self[model].unit;
            let damage = match self.roll_damage(attack, by, events) {
                ..=2 => Damage::Shaken,
                3 => Damage::Stunned,
                4 => self
                    .destroy_weapon(model)
                    .map_or(Damage::Immobilised, Damage::WeaponDestroyed),
                5 => Damage::Immobilised,
                EXPLODES.. => Damage::Explodes,
            };
            notify(events, unit, Notice::Damaged(damage));
            let until = self.through_next_turn_of(unit);
            let walker = self.unit_mut(unit);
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
        self.hurt(model, lost, fate, Some(by), events);
    }

    /// The damage table can do one thing more to the latest wreck.
    pub(super) fn damage_wreck(&mut self, attack: &Attack, by: UnitId, events: &mut Events) {
        if self.roll_damage(attack, by, events) >= EXPLODES
            && let Some(walker) = self.wrecks.pop()
        {
            self.wrecked.take();
            notify(events, self[walker].unit, Notice::Damaged(Damage::Explodes));
            self.follow_with(Task::Explosion(walker));
        }
    }

    fn roll_damage(&mut self, attack: &Attack, by: UnitId, events: &mut Events) -> u8 {
        let bonus = attack.damage_bonus();
        self.roll_for(Purpose::Damage, by, 1, |dice| total(dice) + bonus, events)
    }

    /// The weapons that a model still has, each with its bit in `lost_weapons`.
    fn weapon_slots(&self, model: ModelId) -> impl Iterator<Item = (u16, WeaponId)> {
        let (kit, lost) = (&self.profile(model).kit, self[model].lost_weapons);
        let slots = kit.guns.iter().copied().chain(kit.melee).enumerate();
        slots
            .map(|(slot, weapon)| (1 << slot, weapon))
            .filter(move |(bit, _)| lost & bit == 0)
    }

    /// The weapons that a model still has.
    pub fn weapons(&self, model: ModelId) -> impl Iterator<Item = WeaponId> {
        self.weapon_slots(model).map(|(_, weapon)| weapon)
    }

    pub(in crate::horde) fn lose_weapon(&mut self, model: ModelId, weapon: WeaponId) {
        let slot = self.weapon_slots(model).find(|slot| slot.1 == weapon);
        self.model_mut(model).lost_weapons |= slot.map_or(0, |slot| slot.0);
    }

    fn destroy_weapon(&mut self, model: ModelId) -> Option<WeaponId> {
        let left = self.weapons(model).count();
        let pick = self.dice.pick(left.max(1));
        let weapon = self.weapons(model).nth(pick)?;
        self.lose_weapon(model, weapon);
        Some(weapon)
    }

    pub(in crate::horde) fn explode(&mut self, walker: ModelId, events: &mut Events) {
        let (unit, spot) = (self[walker].unit, self[walker].spot);
        let reach = f32::from(self.roll_for(Purpose::Explosion, unit, 1, total, events));
        let caught = self.models().filter(|model| {
            model.distance_to(&self[walker]) <= reach && !self[model.unit].swooping
        });
        let hit: Models = caught.map(|model| model.id).collect();
        let radius = reach + self[walker].radius;
        events.tell(|| Event::Blast {
            unit,
            aimed: spot.at,
            landed: spot,
            radius,
            hit: hit.to_vec(),
        });
        self.strike_all(&hit, unit, spot, EXPLOSION, events);
    }

    /// One hit on each of these models, which are listed unit by unit, from a point.
    pub(in crate::horde) fn strike_all(
        &mut self,
        hit: &[ModelId],
        by: UnitId,
        from: Spot,
        attack: Attack,
        events: &mut Events,
    ) {
        let mut tasks = Vec::new();
        for (first, count) in self.by_unit(hit) {
            let target = self[first].unit;
            let wounds = Wounds {
                may_duck: true,
                ..Wounds::new(target, by, Origin::Marker(from))
            };
            tasks.extend(self.hits_from(wounds, attack, count, events));
        }
        self.follow_with_all(tasks);
    }
}
