//! Plain facts about models and units, which no rule changes.

use parry2d::query::details::distance_ball_ball;
use parry2d::shape::Ball;
use smallvec::SmallVec;

use super::{Battle, Figure, Model, Phase, Refusal, Unit, refuse_if};
use crate::horde::army::{Profile, ProfileId, Rule, WeaponId};
use crate::horde::formation::{Base, Crowd};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::terrain::paths::squared_miss;
use crate::horde::terrain::sight::{Body, Eye, Giant};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::Vector;

impl Battle {
    pub fn eye(&self, model: ModelId) -> Eye {
        let post: &Model = self.vantage(model);
        Eye::of(self.terrain(), post.spot, self[post.profile].height)
    }

    pub fn body(&self, model: ModelId) -> Body {
        let Model { spot, radius, .. } = self[model];
        Body::new(self.terrain(), spot, radius, self.profile(model).height)
    }

    /// The radius that a model shows to a point: a hull is broader from the side.
    pub fn breadth(&self, model: ModelId, from: Vector) -> f32 {
        self[model]
            .hull()
            .map_or(self[model].radius, |hull| hull.half_breadth(from))
    }

    pub fn body_from(&self, model: ModelId, from: Vector) -> Body {
        Body::new(
            self.terrain(),
            self[model].spot,
            self.breadth(model, from),
            self.profile(model).height,
        )
    }

    /// What a model sees and measures from: itself, or the transport that it rides in.
    pub fn vantage(&self, model: ModelId) -> &Model {
        let carrier: Option<UnitId> = self[self[model].unit].aboard;
        carrier
            .and_then(|unit| self.members(unit).next())
            .unwrap_or(&self[model])
    }

    /// The units that ride in transports, of both sides.
    pub fn riders(&self) -> &[UnitId] {
        &self.riders
    }

    pub fn passengers(&self, transport: UnitId) -> Option<UnitId> {
        self.riders
            .iter()
            .copied()
            .find(|&unit| self[unit].aboard == Some(transport))
    }

    /// The monsters and vehicles of other units than `parties` that may hide a model from a point.
    pub fn giants(
        &self,
        from: Vector,
        model: ModelId,
        parties: [UnitId; 2],
    ) -> SmallVec<[Giant; 4]> {
        let (spot, radius) = (
            self[model].spot,
            self[model].radius.max(self[model].half_length),
        );
        let parties: [UnitId; 2] = parties.map(|unit| self[unit].aboard.unwrap_or(unit));
        let has_giants = |unit: &&Unit| unit.rules.has(Rule::Smash) || self.is_vehicle(unit.id);
        let units = self.all_units().filter(has_giants);
        let near = units
            .filter(|unit| !unit.swooping && !parties.contains(&unit.id))
            .flat_map(|unit| self.members(unit.id))
            .filter(|other| {
                squared_miss(from, spot.at, other.spot.at)
                    < (other.radius + other.half_length + radius).powi(2)
            })
            .filter(|other| self[other.profile].is_monster() || self[other.profile].is_vehicle());
        let mut giants: SmallVec<[Giant; 4]> = SmallVec::new();
        for other in near {
            let (id, body) = (other.id, self.body(other.id));
            match other.hull() {
                Some(hull) => giants.extend(hull.discs().into_iter().map(|(at, radius)| Giant {
                    id,
                    body: Body { at, radius, ..body },
                })),
                None => giants.push(Giant { id, body }),
            }
        }
        giants
    }

    /// The rules' distance between two models: between the closest base edges, counting height.
    pub fn apart(&self, model: &Model, other: &Model) -> f32 {
        match other.half_length {
            0.0 => self.apart_from(model, other.spot, other.radius),
            _ => self.with_height(
                self.base(model).gap(&self.base(other)),
                model.spot,
                other.spot,
            ),
        }
    }

    /// The same, to a base of this radius that stands at `spot`.
    pub fn apart_from(&self, model: &Model, spot: Spot, radius: f32) -> f32 {
        let (base, point) = (Ball::new(model.radius), Ball::new(0.0));
        let across: f32 = match model.hull() {
            Some(hull) => hull.gap_to(spot.at),
            None => distance_ball_ball(&base, spot.at - model.spot.at, &point),
        };
        self.with_height(across - radius, model.spot, spot)
    }

    fn with_height(&self, gap: f32, from: Spot, to: Spot) -> f32 {
        let (terrain, across) = (&self.level.terrain, gap.max(0.0));
        match terrain.elevation(from) - terrain.elevation(to) {
            0.0 => across,
            up => (across * across + up * up).sqrt(),
        }
    }

    pub fn is_within(&self, model: &Model, reach: f32, unit: UnitId) -> bool {
        self.members(unit)
            .any(|other| self.apart(model, other) <= reach + TOLERANCE)
    }

    pub fn is_fixed(&self, unit: UnitId) -> bool {
        self[unit].rules.has(Rule::Fixed)
    }

    /// Whether it is one of a mission's own units, while the force is deploying.
    pub fn is_placed(&self, unit: UnitId) -> bool {
        let is_cast = |number: u16| usize::from(number) >= self.level.force.len();
        self.phase == Phase::Deployment
            && self
                .members(unit)
                .any(|model| model.muster.is_some_and(is_cast))
    }

    pub fn is_walker(&self, unit: UnitId) -> bool {
        self[self[unit].profile].is_walker()
    }

    pub fn lies_wrecked(&self, model: ModelId) -> bool {
        self.wrecks.contains(&model)
    }

    pub fn is_vehicle(&self, unit: UnitId) -> bool {
        self[self[unit].profile].is_vehicle()
    }

    pub fn has_hull(&self, unit: UnitId) -> bool {
        self[self[unit].profile].has_hull()
    }

    pub fn all_are(&self, unit: UnitId, test: impl Fn(&Profile) -> bool) -> bool {
        self.members(unit).all(|model| test(&self[model.profile]))
    }

    /// Only a unit whose every model has wings leaves the ground.
    pub fn flies(&self, unit: UnitId) -> bool {
        self.members(unit).all(|model| self[model.profile].flies())
    }

    pub fn is_mine(&self, unit: UnitId) -> bool {
        self[self[unit].profile].is_mine()
    }

    pub fn all_have(&self, unit: UnitId, rule: Rule) -> bool {
        self[unit].rules.has(rule)
            && self
                .members(unit)
                .all(|model| self[model.profile].has(rule))
    }

    /// The ids that the next unit and its first model will get.
    pub fn next_ids(&self) -> (UnitId, ModelId) {
        (
            UnitId(self.units.len() as u32),
            ModelId(self.models.len() as u32),
        )
    }

    pub fn figure(&self, model: &Model) -> Figure {
        let unit = &self[model.unit];
        Figure {
            id: model.id,
            unit: unit.id,
            side: unit.side,
            profile: model.profile,
            spot: model.spot,
            facing: model.facing,
            wounds: model.wounds,
            locked: unit.locked,
        }
    }

    /// The unit of an id that came from outside, if it is on the board.
    pub fn living_unit(&self, unit: UnitId) -> Result<&Unit, Refusal> {
        let unit: &Unit = self.unit_in_play(unit)?;
        refuse_if([(unit.aboard.is_some(), Refusal::Aboard)]).map(|()| unit)
    }

    /// The same, or in a transport.
    pub fn unit_in_play(&self, unit: UnitId) -> Result<&Unit, Refusal> {
        let found = self.units.get(unit.0 as usize);
        found.filter(|unit| unit.is_alive()).ok_or(Refusal::Gone)
    }

    /// The model of an id that came from outside, if it is on the board.
    pub fn living_model(&self, model: ModelId) -> Result<&Model, Refusal> {
        let found = self.models.get(model.0 as usize);
        let model: &Model = found
            .filter(|model| model.is_alive())
            .ok_or(Refusal::Gone)?;
        self.living_unit(model.unit).map(|_| model)
    }

    pub fn has_unit(&self, unit: UnitId) -> bool {
        (unit.0 as usize) < self.units.len()
    }

    pub fn has_profile(&self, profile: ProfileId) -> bool {
        usize::from(profile.0) < self.catalogue().profiles().len()
    }

    pub fn has_weapon(&self, weapon: WeaponId) -> bool {
        usize::from(weapon.0) < self.catalogue().weapons().len()
    }

    pub fn has_model(&self, model: ModelId) -> bool {
        (model.0 as usize) < self.models.len()
    }

    /// Bases for a unit that is not on the board yet, with the ids that it will get.
    pub fn newcomers(&self, side: Side, profiles: &[ProfileId]) -> Vec<Base> {
        let (unit, first) = self.next_ids();
        let base = |(id, &profile): (u32, &ProfileId)| Base {
            id: ModelId(id),
            unit,
            side,
            spot: Spot::default(),
            radius: self[profile].radius(),
            ahead: Vector::Y * self[profile].half_length(),
            is_grounded: self[profile].is_grounded(),
        };
        (first.0..).zip(profiles).map(base).collect()
    }

    /// The weapons that a model still has, each with its bit in `lost_weapons`.
    pub fn weapon_slots(&self, model: ModelId) -> impl Iterator<Item = (u16, WeaponId)> {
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

    pub fn base(&self, model: &Model) -> Base {
        Base {
            id: model.id,
            unit: model.unit,
            side: self[model.unit].side,
            spot: model.spot,
            radius: model.radius,
            ahead: model.ahead(),
            is_grounded: self[model.profile].is_grounded(),
        }
    }

    pub fn bases(&self, unit: UnitId) -> Vec<Base> {
        self.members(unit).map(|model| self.base(model)).collect()
    }

    /// Every base on the board.
    pub fn crowd(&self) -> Crowd<'_> {
        let count = self.all_units().map(|unit| unit.models.len());
        let mut bases = Vec::with_capacity(count.sum());
        for &Unit {
            id: unit,
            side,
            ref models,
            ..
        } in self.all_units()
        {
            bases.extend(models.iter().map(|&id| Base {
                id,
                unit,
                side,
                spot: self[id].spot,
                radius: self[id].radius,
                ahead: self[id].ahead(),
                is_grounded: self.profile(id).is_grounded(),
            }));
        }
        Crowd::new(self.level.paths(), bases)
    }

    pub fn enemy_of(&self, unit: UnitId, target: UnitId) -> Result<&Unit, Refusal> {
        let target = self.living_unit(target)?;
        refuse_if([(target.side == self[unit].side, Refusal::NotAnEnemy)]).map(|()| target)
    }
}
