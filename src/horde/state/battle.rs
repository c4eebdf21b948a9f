//! The table as it stands.

use std::collections::VecDeque;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::{
    Fight, March, Model, Moving, Options, Outcome, Phase, Question, Reserves, Risk, Setup, Stage,
    Standing, StandingOrders, Tally, Task, Topic, TurnPlan, Unit,
};
use crate::horde::army::{Catalogue, Profile, ProfileId, Weapon, WeaponId};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::level::Level;
use crate::horde::terrain::{Piece, Shape, Terrain};
use crate::mission::Progress;
use crate::table::{Vector, is_default};

/// All that the players can see. It holds neither the dice nor their seed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Battle {
    /// A save holds it once, apart: see `Game::with_level`.
    #[serde(skip, default = "Level::placeholder")]
    pub(in crate::horde) level: Arc<Level>,
    pub(in crate::horde) options: Options,
    pub(in crate::horde) models: Vec<Model>,
    pub(in crate::horde) units: Vec<Unit>,
    /// Each side's units on the board, oldest first.
    pub(in crate::horde) rosters: [Vec<UnitId>; 2],
    /// The units that ride in transports.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::horde) riders: Vec<UnitId>,
    /// The models that fell in this phase, and may get up at its end.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::horde) fallen: Vec<ModelId>,
    /// The turn in which each side called its Waaagh, if it has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::horde) waaagh: [Option<u32>; 2],
    /// The vehicles that lie wrecked.
    pub(in crate::horde) wrecks: Vec<ModelId>,
    /// Each barricade that was bought, with its turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::horde) barricades: Vec<(Vector, f32)>,
    /// The terrain with those wrecks and barricades.
    #[serde(skip)]
    pub(in crate::horde) wrecked: OnceLock<Arc<Terrain>>,
    /// 0 during deployment.
    pub(in crate::horde) round: u32,
    pub(in crate::horde) side: Side,
    pub(in crate::horde) phase: Phase,
    pub(in crate::horde) stage: Stage,
    /// What is left of the command being carried out, while it waits for an answer or a move.
    pub(in crate::horde) agenda: VecDeque<Task>,
    pub(in crate::horde) question: Option<Question>,
    pub(in crate::horde) standing: StandingOrders,
    pub(in crate::horde) moving: Option<Moving>,
    /// The dangerous terrain that models have moved through in this phase.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::horde) risks: Vec<Risk>,
    pub(in crate::horde) fights: Vec<Fight>,
    /// The fight being resolved, which is not in `fights` meanwhile.
    pub(in crate::horde) fight: Fight,
    pub(in crate::horde) reserves: Reserves,
    pub(in crate::horde) march: March,
    /// The attacker has given `march` for this phase.
    pub(in crate::horde) is_marshalled: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::horde) plan: TurnPlan,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::horde) progress: Progress,
    /// The mission's units that have been called, and have found no room yet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::horde) expected: Vec<usize>,
    pub(in crate::horde) tally: Tally,
    pub(in crate::horde) outcome: Option<Outcome>,
}

impl Battle {
    pub(in crate::horde) fn empty(level: Arc<Level>, setup: &Setup) -> Self {
        Self {
            level,
            options: setup.options,
            models: Vec::new(),
            units: Vec::new(),
            rosters: Default::default(),
            riders: Vec::new(),
            fallen: Vec::new(),
            waaagh: [None; 2],
            wrecks: Vec::new(),
            barricades: Vec::new(),
            progress: Progress::default(),
            expected: Vec::new(),
            wrecked: OnceLock::new(),
            round: 0,
            side: Side::Defender,
            phase: Phase::Deployment,
            stage: Stage::Orders,
            agenda: VecDeque::new(),
            question: None,
            standing: StandingOrders::default(),
            moving: None,
            risks: Vec::new(),
            fights: Vec::new(),
            fight: Fight::default(),
            reserves: Reserves::default(),
            march: March::default(),
            is_marshalled: false,
            plan: TurnPlan::default(),
            tally: Tally {
                rounds_survived: setup.start_round - 1,
                ..Tally::default()
            },
            outcome: None,
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.level.catalogue
    }

    /// The level's terrain, with any wrecks and barricades.
    pub fn terrain(&self) -> &Terrain {
        if self.wrecks.is_empty() && self.barricades.is_empty() {
            return &self.level.terrain;
        }
        self.wrecked.get_or_init(|| {
            let mut terrain = self.level.terrain.clone();
            for &(at, turn) in &self.barricades {
                terrain.add(Piece::barricade(at, turn));
            }
            for &wreck in &self.wrecks {
                let Model {
                    spot,
                    radius,
                    half_length,
                    facing,
                    ..
                } = self[wreck];
                match half_length {
                    0.0 => terrain.add_wreck(spot.at, Shape::Oval(2.0 * radius, 2.0 * radius), 0.0),
                    _ => terrain.add_wreck(
                        spot.at,
                        Shape::Rectangle(2.0 * radius, 2.0 * half_length),
                        facing,
                    ),
                }
            }
            terrain.into()
        })
    }

    /// Whose turn it is.
    pub fn side(&self) -> Side {
        self.side
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn standing_orders(&self) -> &StandingOrders {
        &self.standing
    }

    /// A unit's own order on a topic, or else the force's.
    pub fn standing_of(&self, unit: UnitId, topic: Topic) -> Standing {
        (self[unit].orders.get(topic)).unwrap_or(self.standing.get(topic))
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn profile(&self, model: ModelId) -> &Profile {
        &self[self[model].profile]
    }

    pub fn side_of(&self, model: ModelId) -> Side {
        self[self[model].unit].side
    }

    /// A side's units on the board, oldest first.
    pub fn roster(&self, side: Side) -> &[UnitId] {
        &self.rosters[side as usize]
    }

    pub fn units(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone {
        self.roster(side).iter().map(|&unit| &self[unit])
    }

    /// Both sides' units on the board, the defender's first.
    pub fn all_units(&self) -> impl Iterator<Item = &Unit> + Clone {
        Side::BOTH.into_iter().flat_map(|side| self.units(side))
    }

    /// A unit's models on the board.
    pub fn members(&self, unit: UnitId) -> impl Iterator<Item = &Model> + Clone {
        self[unit].models.iter().map(|&model| &self[model])
    }

    pub(in crate::horde) fn wounds_left(&self, unit: UnitId) -> f64 {
        self.members(unit)
            .map(|model| f64::from(model.wounds))
            .sum()
    }

    pub fn models_of(&self, side: Side) -> impl Iterator<Item = &Model> + Clone {
        self.roster(side)
            .iter()
            .flat_map(|&unit| self.members(unit))
    }

    /// Every model on the board.
    pub fn models(&self) -> impl Iterator<Item = &Model> + Clone {
        Side::BOTH.into_iter().flat_map(|side| self.models_of(side))
    }

    /// Between the closest models; infinite if either unit is gone.
    pub fn distance(&self, unit: UnitId, other: UnitId) -> f32 {
        let each = self
            .members(unit)
            .map(|model| self.distance_to_unit(model, other));
        each.fold(f32::INFINITY, f32::min)
    }

    pub fn distance_to_unit(&self, model: &Model, unit: UnitId) -> f32 {
        let each = self.members(unit).map(|other| self.apart(model, other));
        each.fold(f32::INFINITY, f32::min)
    }

    pub(in crate::horde) fn unit_mut(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.units[unit.0 as usize]
    }

    pub(in crate::horde) fn model_mut(&mut self, model: ModelId) -> &mut Model {
        &mut self.models[model.0 as usize]
    }
}

impl Index<ModelId> for Battle {
    type Output = Model;

    fn index(&self, model: ModelId) -> &Model {
        &self.models[model.0 as usize]
    }
}

impl Index<UnitId> for Battle {
    type Output = Unit;

    fn index(&self, unit: UnitId) -> &Unit {
        &self.units[unit.0 as usize]
    }
}

impl Index<ProfileId> for Battle {
    type Output = Profile;

    fn index(&self, profile: ProfileId) -> &Profile {
        &self.level.catalogue[profile]
    }
}

impl Index<WeaponId> for Battle {
    type Output = Weapon;

    fn index(&self, weapon: WeaponId) -> &Weapon {
        &self.level.catalogue[weapon]
    }
}
