//! The Assault phase: charges, and fights from the first blow to the last pile-in.

mod blows;
mod charge;
mod duel;
mod initiative;
mod result;
mod stance;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use charge::{CHARGE_RANGE, ChargeRoll};
pub use stance::Stance;

use super::attack::HIGHEST;

use super::catalogue::Rule;
use super::turn::Task;
use super::{Choice, Events, Game, Model, ModelId, MoveKind, Side, UnitId};

const PILE_IN: f32 = 3.0;

pub type Units = SmallVec<[UnitId; 8]>;

/// Units locked together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fight {
    pub units: Units,
    /// The Marines' duellist and the swarm's.
    pub duel: Option<[ModelId; 2]>,
    /// It has been resolved in this phase.
    pub fought: bool,
    /// While it is resolved: each model with the Initiative that it strikes at.
    pub order: Vec<(ModelId, u8)>,
    /// Wounds caused, by `side as usize`.
    pub score: [u16; 2],
    /// Re-rolls that onlookers give each side's duellist.
    pub support: [u8; 2],
}

impl Fight {
    pub fn is_duelling(&self, model: ModelId) -> bool {
        self.duel.is_some_and(|pair| pair.contains(&model))
    }

    pub(super) fn score_for(&mut self, side: Side, wounds: u8) {
        let score = &mut self.score[side as usize];
        *score = score.saturating_add(wounds.into());
    }
}

impl Game {
    /// The fights on the board.
    pub fn fights(&self) -> impl Iterator<Item = &Fight> {
        self.fights
            .iter()
            .chain([&self.fight])
            .filter(|fight| !fight.units.is_empty())
    }

    fn lock(&mut self, unit: UnitId, target: UnitId) {
        match self
            .fights
            .iter_mut()
            .find(|fight| fight.units.contains(&target))
        {
            Some(fight) => fight.units.push(unit),
            None => self.fights.push(Fight {
                units: Units::from_slice(&[target, unit]),
                ..Fight::default()
            }),
        }
        self.unit_mut(unit).locked = true;
        self.unit_mut(target).locked = true;
    }

    pub(super) fn prepare_assault(&mut self) {
        for fight in &mut self.fights {
            fight.fought = false;
        }
        let units = Side::BOTH.into_iter().flat_map(|side| self.units(side));
        let shifting = units.filter(|unit| unit.rules.has(Rule::AlterForm));
        let choices = Vec::from_iter(shifting.map(|unit| Task::Choose(Choice::Form(unit.id))));
        self.agenda.extend(choices);
    }

    pub(super) fn next_fight(&self) -> Option<usize> {
        self.fights.iter().position(|fight| !fight.fought)
    }

    /// Ends the fights that one side has vanished from, as a stray blast can cause.
    pub(super) fn release_idle_fights(&mut self) {
        for mut fight in std::mem::take(&mut self.fights) {
            fight.units.retain(|unit| self[*unit].is_alive());
            if Side::BOTH
                .iter()
                .all(|&side| fight.units.iter().any(|&unit| self[unit].side == side))
            {
                self.fights.push(fight);
            } else {
                fight
                    .units
                    .into_iter()
                    .for_each(|unit| self.unit_mut(unit).locked = false);
            }
        }
    }

    /// One side's units that are still in the fight being resolved.
    fn fighting(&self, side: Side) -> Units {
        let units = self.fight.units.iter().copied();
        units
            .filter(|&unit| self[unit].side == side && self[unit].locked)
            .collect()
    }

    fn fighters(&self, side: Side) -> impl Iterator<Item = &Model> {
        self.fighting(side)
            .into_iter()
            .flat_map(|unit| self.members(unit))
    }

    pub(super) fn begin_fight(&mut self, index: usize) {
        let Fight { units, duel, .. } = self.fights.remove(index);
        let duel = duel.filter(|pair| pair.iter().all(|&model| self[model].is_alive()));
        self.fight = Fight {
            units,
            duel,
            ..Fight::default()
        };
        self.follow_with_all([Task::Challenge, Task::Strike(HIGHEST), Task::FightResult]);
    }

    /// Moves those of a unit's `models` that touch no enemy of the fight.
    fn pile_in(&mut self, unit: UnitId, models: &[ModelId], events: &mut Events) {
        let enemy = self[unit].side.enemy();
        let is_free = |&model: &ModelId| {
            let base = self.base(&self[model]);
            !self
                .fighters(enemy)
                .any(|other| self.base(other).touches(&base))
        };
        let free: SmallVec<[ModelId; 32]> = models.iter().copied().filter(is_free).collect();
        if free.is_empty() || !self.can_turn(unit) {
            return;
        }
        let strides = self.crowd().pile_in(&free, &self.fighting(enemy), PILE_IN);
        self.shift_checked(unit, MoveKind::PileIn, PILE_IN, strides, events);
    }
}
