//! What an order would do, worked out by the code that would carry it out.

mod chain;
mod charge;
mod movement;
mod trials;
mod volley;

pub use charge::ChargePreview;

pub use movement::{Ghost, MovePreview};
pub(super) use volley::origin_of;
pub use volley::{FireLine, VolleyPreview};

use super::catalogue::{WeaponId, WeaponKind};

use super::{Game, Phase, Refusal, Side, UnitId, Volley};

impl Game {
    /// Whether a unit has a move, a shot or a charge left to make in this phase, or why not.
    pub fn readiness(&self, unit: UnitId) -> Result<(), Refusal> {
        let any_target = |works: &dyn Fn(UnitId) -> bool| {
            self.roster(Side::Tyranids)
                .iter()
                .any(|&target| works(target))
                .then_some(())
                .ok_or(Refusal::NoTarget)
        };
        match self.phase {
            Phase::Deployment => self.acting(unit, Phase::Deployment).map(drop),
            Phase::Movement if self.living_unit(unit)?.turn.has_moved() => Err(Refusal::Moved),
            Phase::Movement => self.can_move(unit),
            Phase::Shooting
                if !self.living_unit(unit)?.turn.has_run()
                    && (self[unit].turn.run_roll().is_some() || self.must_close_up(unit)) =>
            {
                self.can_run(unit)
            }
            Phase::Shooting => self.can_shoot(unit).and_then(|()| {
                any_target(&|target| self.check_volley(&Volley::new(unit, target)).is_ok())
            }),
            Phase::Assault => self
                .can_assault(unit)
                .and_then(|()| any_target(&|target| self.can_charge(unit, target).is_ok())),
        }
    }

    /// The Marine units that could still act, for asking before a phase ends.
    pub fn unused_units(&self) -> Vec<UnitId> {
        let units = self.roster(Side::Marines).iter().copied();
        units
            .filter(|&unit| self.phase != Phase::Deployment && self.readiness(unit).is_ok())
            .collect()
    }

    /// The guns and grenades that a unit carries, each once.
    pub fn arsenal(&self, unit: UnitId) -> Vec<WeaponId> {
        let mut arsenal = Vec::new();
        for weapon in self[unit]
            .models
            .iter()
            .flat_map(|&model| self.weapons(model))
        {
            if !arsenal.contains(&weapon)
                && !matches!(self[weapon].kind, WeaponKind::Melee | WeaponKind::Bomb)
            {
                arsenal.push(weapon);
            }
        }
        arsenal.sort_unstable();
        arsenal
    }

    /// The unsaved wounds that all of a unit's blows would cause on another's rank and file.
    pub fn melee_mean(&self, unit: UnitId, target: UnitId, charged: bool) -> f64 {
        let usual = self
            .members(target)
            .find(|model| model.profile == self[target].profile);
        let Some(enemy) = usual.or_else(|| self.members(target).next()) else {
            return 0.0;
        };
        self.blows_at(unit, enemy.id, charged)
            .map(|(count, attack, defence)| f64::from(count) * attack.chance(&defence))
            .sum()
    }
}
