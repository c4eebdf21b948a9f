//! Blasts and barrages: placing the marker, and where it scatters to.

use smallvec::SmallVec;

use super::{Marker, Salvo, Shot};
use crate::horde::attack::{Attack, Hits, Origin, Wounds};
use crate::horde::catalogue::ProfileId;
use crate::horde::catalogue::{Rule, Weapon, WeaponId, WeaponKind};
use crate::horde::formation::{Base, Stride};
use crate::horde::formation::{shortest, sort_by_length};
use crate::horde::movement::refuse_if;
use crate::horde::paths::squared_miss;
use crate::horde::rolls::{halved, total};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::horde::turn::{Task, notify};
use crate::horde::{
    Event, Events, Game, Model, ModelId, Models, Notice, Phase, Purpose, Refusal, Side, UnitId,
};
use crate::table::{Vector, shapes};

/// A barrage that lands with no enemy this near leaves its mines instead.
const MINE_RANGE: f32 = 6.0;

fn radius_of(weapon: &Weapon) -> f32 {
    weapon.area.blast_radius().unwrap_or(0.0)
}

impl Game {
    /// The models that a marker touches, unit by unit. One that has left the table touches none.
    pub fn under_blast(&self, centre: Spot, radius: f32) -> Models {
        let under = self
            .models()
            .filter(|model| model.is_under(centre, radius) && !self[model.unit].swooping);
        under
            .filter(|_| self.terrain().on_board(centre.at, 0.0))
            .map(|model| model.id)
            .collect()
    }

    /// The model to centre a blast on: the nearest to `aim`, or else the one where it covers the most.
    pub(super) fn aim_blast(
        &self,
        firer: &Model,
        weapon: &Weapon,
        target: UnitId,
        aim: Option<Spot>,
    ) -> Result<ModelId, Refusal> {
        let radius = radius_of(weapon);
        let in_range = self
            .members(target)
            .filter(|other| firer.distance_to(other) <= weapon.range + TOLERANCE);
        let rank = |other: &Model| match aim {
            Some(aim) => other.distance_from(aim, -other.radius),
            None => {
                -(self
                    .members(target)
                    .filter(|mate| mate.is_under(other.spot, radius))
                    .count() as f32)
            }
        };
        let mut choices: SmallVec<[(&Model, f32); 32]> =
            in_range.map(|other| (other, rank(other))).collect();
        sort_by_length(&mut choices, |choice| choice.1);
        let seen = choices
            .iter()
            .map(|choice| choice.0)
            .filter(|other| !weapon.needs_sight() || self.sees(firer.id, other.id));
        let is_safe = |other: &&Model| {
            !self
                .models_of(self[firer.unit].side)
                .any(|friend| friend.is_under(other.spot, radius))
        };
        let tries = if aim.is_some() { 1 } else { usize::MAX };
        seen.take(tries)
            .find(is_safe)
            .map(|other| other.id)
            .ok_or(Refusal::FriendUnderMarker)
    }

    /// How far a marker moves. Twin-linked, one that moves by more than its radius is rolled again.
    fn scatter(&mut self, unit: UnitId, shot: &Shot, deduction: u8, events: &mut Events) -> Vector {
        let roll = |game: &mut Self, events: &mut Events| {
            let Some(arrow) = game.roll_arrow(Purpose::Scatter, unit, events) else {
                return Vector::ZERO;
            };
            arrow
                * f32::from(game.roll_for(
                    Purpose::Scatter,
                    unit,
                    2,
                    |dice| total(dice).saturating_sub(deduction),
                    events,
                ))
        };
        let first = roll(self, events);
        if shot.attack.rules.has(Rule::TwinLinked) && first.length() > radius_of(&self[shot.weapon])
        {
            notify(events, unit, Notice::ScattersAgain);
            return roll(self, events);
        }
        first
    }

    fn drop_marker(
        &self,
        unit: UnitId,
        aimed: Vector,
        landed: Spot,
        weapon: WeaponId,
        events: &mut Events,
    ) -> Models {
        let radius = radius_of(&self[weapon]);
        let under = self.under_blast(landed, radius);
        events.tell(|| Event::Blast {
            unit,
            aimed,
            landed,
            radius,
            hit: under.to_vec(),
        });
        under
    }

    pub(super) fn fire_blasts(
        &mut self,
        salvo: &mut Salvo,
        shot: &Shot,
        centre: Spot,
        deduction: u8,
        events: &mut Events,
    ) {
        for _ in 0..shot.count {
            let at = centre.at + self.scatter(salvo.unit, shot, deduction, events);
            let landed = Spot::new(at, centre.floor.min(self.terrain().top_floor(at)));
            let under = self.drop_marker(salvo.unit, centre.at, landed, shot.weapon, events);
            self.hit_under(salvo, shot, &under, true, events);
        }
    }

    /// The nearest gun's marker scatters, and the others fall against it.
    pub(super) fn fire_barrage(&mut self, salvo: &mut Salvo, shots: &[Shot], events: &mut Events) {
        let Some(
            shot @ &Shot {
                marker: Some(Marker::Blast { centre, deduction }),
                ..
            },
        ) = shortest(shots, |shot| self[shot.model].distance_to(&self[shot.at]))
        else {
            return;
        };
        let (unit, radius) = (salvo.unit, radius_of(&self[shot.weapon]));
        let markers: usize = shots.iter().map(|shot| usize::from(shot.count)).sum();
        let first = centre.at + self.scatter(unit, shot, deduction, events);
        let landed = self.roof(first);
        // Seen from above, since the marker lands on a roof but its mines lie on the ground.
        let is_wasted = self[unit].side == Side::Tyranids
            && !self
                .models_of(self[unit].side.enemy())
                .any(|enemy| enemy.spot.at.distance(first) - enemy.radius <= MINE_RANGE);
        if let Some(mine) = self
            .profile(shot.model)
            .kit
            .spawns
            .filter(|&young| is_wasted && self[young].is_mine())
        {
            events.tell(|| Event::Blast {
                unit,
                aimed: centre.at,
                landed,
                radius: 0.0,
                hit: Vec::new(),
            });
            return self.sow_mines(mine, first, markers, events);
        }
        self.shell(salvo, shot, centre.at, first, events);
        for _ in 1..markers {
            // On a hit it may go anywhere touching the first, so it goes as near the target as it can.
            let at = match self.roll_arrow(Purpose::Barrage, unit, events) {
                Some(arrow) => first + arrow * 2.0 * radius,
                None => first + (centre.at - first).clamp_length_max(2.0 * radius),
            };
            self.shell(salvo, shot, centre.at, at, events);
        }
    }

    fn roof(&self, at: Vector) -> Spot {
        Spot::new(at, self.terrain().top_floor(at))
    }

    /// One marker of a barrage, whose wounds come from its own centre.
    fn shell(
        &mut self,
        salvo: &mut Salvo,
        shot: &Shot,
        aimed: Vector,
        at: Vector,
        events: &mut Events,
    ) {
        let landed = self.roof(at);
        let under = self.drop_marker(salvo.unit, aimed, landed, shot.weapon, events);
        for (first, count) in self.by_unit(&under) {
            let mut wounds = Wounds {
                may_duck: true,
                ..Wounds::new(self[first].unit, salvo.unit, Origin::Marker(landed))
            };
            let armour = self.armour_against(first, &shot.attack, at);
            self.roll_to_wound(
                &mut wounds,
                Hits {
                    attack: shot.attack,
                    count,
                    precise: 0,
                    barred: &[],
                    blind: true,
                    armour,
                    striker: Some(self[shot.model].profile),
                },
                &mut 0,
                events,
            );
            salvo.wounds.push(wounds);
        }
    }

    /// A flyer's bombs, if it has not dropped them.
    pub fn bombs(&self, model: ModelId) -> Option<WeaponId> {
        self.weapons(model)
            .find(|&weapon| self[weapon].kind == WeaponKind::Bomb)
    }

    pub(in crate::horde) fn carries_bombs(&self, profile: ProfileId) -> bool {
        let mut guns = self[profile].kit.guns.iter();
        guns.any(|&gun| self[gun].kind == WeaponKind::Bomb)
    }

    /// The enemies under a flight who may be shot at.
    pub(in crate::horde) fn flown_over(
        &self,
        flyer: &Base,
        flight: &Stride,
    ) -> impl Iterator<Item = &Model> {
        let (from, to, radius) = (flight.path[0].at, flight.end().at, flyer.radius);
        self.models_of(flyer.side.enemy()).filter(move |enemy| {
            let reach = enemy.radius + radius;
            squared_miss(from, to, enemy.spot.at) <= reach * reach && !self[enemy.unit].locked
        })
    }

    pub(in crate::horde) fn check_bombing(
        &self,
        has_bombs: bool,
        flyer: &Base,
        flight: &Stride,
        target: UnitId,
    ) -> Result<(), Refusal> {
        let is_under = self
            .flown_over(flyer, flight)
            .any(|enemy| enemy.unit == target);
        refuse_if([
            (!has_bombs, Refusal::NoWeapon),
            (!is_under, Refusal::NotFlownOver),
        ])
    }

    pub(in crate::horde) fn drop_bombs(&mut self, model: ModelId, target: Option<UnitId>) {
        self.agenda
            .extend(target.map(|target| Task::Bomb { model, target }));
    }

    pub(in crate::horde) fn bomb(&mut self, model: ModelId, target: UnitId, events: &mut Events) {
        let Some(weapon) = self.bombs(model) else {
            return;
        };
        let anywhere = Weapon {
            range: f32::INFINITY,
            ..self[weapon].clone()
        };
        let Ok(at) = self.aim_blast(&self[model], &anywhere, target, None) else {
            return;
        };
        let (unit, profile) = (self[model].unit, self.profile(model));
        let attack = Attack::shot(profile, profile.kit.rules, &anywhere, 0);
        let marker = Some(Marker::Blast {
            centre: self[at].spot,
            deduction: self.skills(model).1,
        });
        self.lose_weapon(model, weapon);
        events.tell(|| Event::Fired {
            unit,
            target,
            weapon,
            overwatch: false,
            lines: vec![(model, at)],
        });
        let count = self.roll_for(Purpose::Blasts, unit, 1, halved, events);
        let mut salvo = Salvo::new(unit, [model].into_iter().collect());
        self.fire_barrage(
            &mut salvo,
            &[Shot {
                model,
                weapon,
                at,
                attack,
                count,
                precise: false,
                armour: None,
                marker,
            }],
            events,
        );
        self.land(salvo);
    }

    /// A mine that has been taken off the board goes off where it stood.
    pub(in crate::horde) fn burst(&mut self, mine: ModelId, events: &mut Events) {
        let (unit, spot, profile) = (self[mine].unit, self[mine].spot, self.profile(mine));
        if let Some(&weapon) = profile.kit.guns.first() {
            let attack = Attack::shot(profile, profile.kit.rules, &self[weapon], 0);
            let under = self.drop_marker(unit, spot.at, spot, weapon, events);
            self.strike_all(&under, unit, spot, attack, events);
        }
    }
}

/// The offsets that a marker may scatter by, each with its chance: every distance, in twelve directions.
pub fn scatters(deduction: u8) -> impl Iterator<Item = (Vector, f64)> {
    const DIRECTIONS: u8 = 12;
    let arrows = (2..=12_u8).flat_map(move |roll| {
        let chance = f64::from(6 - roll.abs_diff(7)) / 36.0 * (2.0 / 3.0) / f64::from(DIRECTIONS);
        let distance = f32::from(roll.saturating_sub(deduction));
        (0..DIRECTIONS).map(move |step| {
            (
                shapes::toward(360.0 * f32::from(step) / f32::from(DIRECTIONS)) * distance,
                chance,
            )
        })
    });
    [(Vector::ZERO, 1.0 / 3.0)].into_iter().chain(arrows)
}
