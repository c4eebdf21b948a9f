//! What an order would do, worked out by the code that would carry it out.

mod movement;
mod volley;

pub use movement::{Ghost, MovePreview};
pub(super) use volley::origin_of;
pub use volley::{FireLine, VolleyPreview};

use std::ops::RangeInclusive;

use super::catalogue::{WeaponId, WeaponKind};
use super::terrain::Spot;
use super::{
    ChargeRoll, Command, Game, Phase, Refusal, Seat, Side, UnitId, Volley, Waiting, marines,
};

#[derive(Clone, Debug, PartialEq)]
pub struct ChargePreview {
    pub roll: ChargeRoll,
    /// Of reaching the target, before any losses to overwatch.
    pub chance: f64,
    /// The closest charger's way into contact.
    pub path: Vec<Spot>,
    /// Unsaved wounds expected from the target's overwatch.
    pub overwatch: f64,
    /// Wounds that each side should score in the fight, if every model strikes.
    pub dealt: f64,
    pub taken: f64,
    /// The Initiative steps at which the charger and its target would strike.
    pub steps: [RangeInclusive<u8>; 2],
}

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
            Phase::Movement if self.living_unit(unit)?.turn.moved => Err(Refusal::Moved),
            Phase::Movement => self.can_move(unit),
            Phase::Shooting
                if !self.living_unit(unit)?.turn.ran
                    && (self[unit].turn.run_roll.is_some() || self.must_close_up(unit)) =>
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

    pub fn preview_charge(&self, unit: UnitId, target: UnitId) -> Result<ChargePreview, Refusal> {
        let roll = self.can_charge(unit, target)?;
        let approach = self
            .crowd()
            .approach(unit, target)
            .ok_or(Refusal::NoContact)?;
        let snap_shots = self
            .overwatch_volley(target, unit)
            .map(|(volley, shots)| self.chain(&volley, &shots).unsaved);
        Ok(ChargePreview {
            roll,
            chance: roll.chance(),
            path: approach.stride.path.to_vec(),
            overwatch: snap_shots.unwrap_or(0.0),
            dealt: self.melee_score(unit, target, true),
            taken: self.melee_score(target, unit, false),
            steps: self.steps_after_charge(unit, target, roll),
        })
    }

    /// The unsaved wounds that all of a unit's blows would cause on another's rank and file.
    pub fn melee_mean(&self, unit: UnitId, target: UnitId, charged: bool) -> f64 {
        self.melee_sum(unit, target, charged, 1)
    }

    /// The same as a fight is scored: Instant Death takes all of a model's wounds, and no unit
    /// loses more than it has.
    fn melee_score(&self, unit: UnitId, target: UnitId, charged: bool) -> f64 {
        let wounds = || self.members(target).map(|model| model.wounds);
        let outright = self[self[target].profile]
            .wounds
            .min(wounds().max().unwrap_or(1));
        let score = self.melee_sum(unit, target, charged, outright);
        score.min(wounds().map(f64::from).sum())
    }

    fn melee_sum(&self, unit: UnitId, target: UnitId, charged: bool, outright: u8) -> f64 {
        let usual = self
            .members(target)
            .find(|model| model.profile == self[target].profile);
        let Some(enemy) = usual.or_else(|| self.members(target).next()) else {
            return 0.0;
        };
        self.blows_at(unit, enemy.id, charged)
            .map(|(count, attack, defence)| {
                let each = if attack.is_instant_death(&defence) {
                    outright
                } else {
                    1
                };
                f64::from(count) * f64::from(each) * attack.chance(&defence)
            })
            .sum()
    }

    /// The tactician's next order for the Marines, or `None` when it would end the phase. Giving
    /// each in turn fills in the phase; the later ones depend on the dice of the earlier.
    pub fn suggest(&self) -> Option<Command> {
        let is_marines_call = matches!(
            self.waiting(),
            Waiting::Orders(_) | Waiting::Answer(_) | Waiting::FreeMove { .. }
        );
        is_marines_call
            .then(|| marines::command(self, Seat::Tactician))
            .filter(|command| *command != Command::Done)
    }
}
