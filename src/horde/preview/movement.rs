//! A move before it is made: where each model would stand, and what that would mean.

use super::trials::uncertain;
use crate::horde::catalogue::{Role, Rule};
use crate::horde::formation::{Stride, coherent};
use crate::horde::movement::{GLIDE, MOVE};
use crate::horde::terrain::Spot;
use crate::horde::{
    CHARGE_RANGE, ChargeRoll, Game, ModelId, MovePlan, Refusal, Side, UnitId, paths, swarm,
};

#[derive(Clone, Debug, PartialEq)]
pub struct MovePreview {
    pub plan: MovePlan,
    /// Every model of the unit.
    pub ghosts: Vec<Ghost>,
    /// The allowance that the model going farthest would have left.
    pub left: f32,
    pub coherent: bool,
    /// The enemy units that it would see.
    pub sees: Vec<UnitId>,
    /// Those that could charge it there in their next turn, the likeliest first.
    pub threats: Vec<Threat>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ghost {
    pub model: ModelId,
    pub spot: Spot,
    /// The way that it would look, in degrees.
    pub facing: f32,
    /// How far it would go.
    pub distance: f32,
    /// The save from the ground that it would stand on.
    pub cover: Option<u8>,
    /// It has a squadmate within 2", or needs none.
    pub linked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    pub unit: UnitId,
    /// At its best: after a full move, with no other model in the way and no loss to overwatch.
    pub chance: f64,
    /// It will not come while it has prey on a lower floor, as it has now.
    pub has_prey_below: bool,
}

impl Game {
    /// What `MoveSquad` would do, or with `alone` what `MoveModel` would.
    pub fn preview_move(
        &self,
        model: ModelId,
        to: Spot,
        alone: bool,
    ) -> Result<MovePreview, Refusal> {
        let plan = self.plan_move(model, to, alone)?;
        let mut after = self.clone();
        for &model in &plan.models {
            let stride = plan.strides.iter().find(|stride| stride.model == model);
            after.model_mut(model).facing = stride
                .and_then(Stride::heading)
                .unwrap_or(self[model].facing);
            after.model_mut(model).spot = stride.map_or(self.origin(model), |stride| stride.end());
        }
        let bases = after.bases(plan.unit);
        let ghosts: Vec<Ghost> = (bases.iter())
            .map(|base| Ghost {
                model: base.id,
                spot: base.spot,
                facing: after[base.id].facing,
                distance: plan
                    .strides
                    .iter()
                    .find(|stride| stride.model == base.id)
                    .map_or(0.0, |stride| paths::length(&stride.path)),
                cover: self
                    .terrain()
                    .cover_at(base.spot.at)
                    .filter(|_| !self.profile(base.id).is_walker()),
                linked: bases.len() == 1
                    || bases
                        .iter()
                        .any(|mate| mate.id != base.id && mate.linked(base)),
            })
            .collect();
        let enemies = after.roster(Side::Tyranids).iter().copied();
        Ok(MovePreview {
            left: (plan.allowance
                - ghosts
                    .iter()
                    .map(|ghost| ghost.distance)
                    .fold(0.0, f32::max))
            .max(0.0),
            coherent: coherent(&bases),
            sees: enemies
                .filter(|&enemy| after.unit_sees(plan.unit, enemy))
                .collect(),
            threats: after.threats(plan.unit),
            ghosts,
            plan,
        })
    }

    /// The enemy units that could charge a Marine unit in their next turn, the likeliest first.
    pub fn threats(&self, unit: UnitId) -> Vec<Threat> {
        let each = self.roster(Side::Tyranids).iter().filter_map(|&enemy| {
            Some(Threat {
                unit: enemy,
                chance: uncertain(self.next_charge(enemy, unit)?.chance()),
                has_prey_below: swarm::has_prey_below(self, enemy, unit),
            })
        });
        let mut threats: Vec<Threat> = each.collect();
        threats.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        threats
    }

    /// Whether a brood's script lets it charge at all.
    pub(in crate::horde) fn is_charger(&self, unit: UnitId) -> bool {
        match self[self[unit].profile].role {
            Role::Shooter | Role::Mine => false,
            Role::Spawner => self[unit].spent,
            Role::Rusher | Role::Flyer | Role::Infiltrator => !self[unit].falling_back,
        }
    }

    fn next_charge(&self, enemy: UnitId, unit: UnitId) -> Option<ChargeRoll> {
        let (profile, first) = (&self[self[enemy].profile], *self[unit].models.first()?);
        let stride = if self.flies(enemy) { GLIDE } else { MOVE };
        let is_near = self.distance(enemy, unit) <= stride + CHARGE_RANGE;
        if self[enemy].locked
            || !self.is_charger(enemy)
            || !is_near
            || !self.can_hurt_in_melee(enemy, first)
        {
            return None;
        }
        let goals: Vec<Spot> = self.members(unit).map(|model| model.spot).collect();
        let field = self.level.paths().field(profile.radius(), &goals);
        let way = if self.flies(enemy) {
            self.distance(enemy, unit)
        } else {
            let ways = self.members(enemy).filter_map(|model| {
                Some(field.distance(model.spot)? - model.radius - self[first].radius)
            });
            ways.min_by(f32::total_cmp)?
        };
        let through_terrain = self
            .members(unit)
            .all(|model| self.terrain().difficult_at(model.spot.at).next().is_some());
        let needs = (way - stride).ceil().max(2.0);
        (needs <= CHARGE_RANGE).then(|| ChargeRoll {
            needs: needs as u8,
            through_terrain,
            fleet: self.all_have(enemy, Rule::Fleet),
        })
    }
}
