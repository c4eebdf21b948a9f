//! The state of a game, and the one way into it.

mod conditions;
mod orders;
mod pieces;
mod roster;
mod setup;
mod tally;
mod this_turn;
mod validate;

use std::collections::VecDeque;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

pub use pieces::{Form, Model, Unit, Until};
pub use setup::{LATEST_START_ROUND, Options, Seat, Setup};
pub use tally::{Death, Ending, Outcome, Strength, Tally};
pub use this_turn::{Arrival, Charge, Footing, Instinct, Movement, Shooting, ThisTurn};

use super::assault::Fight;
use super::catalogue::{Catalogue, Profile, ProfileId, Weapon, WeaponId};
use super::movement::Moving;
use super::reserves::Reserves;
use super::terrain::Terrain;
use super::turn::{Stage, Task};
use super::{Answer, Level, March, ModelId, Phase, Question, Side, StandingOrders, UnitId};
use crate::table::Dice;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    pub(super) level: Arc<Level>,
    pub(super) setup: Setup,
    pub(super) dice: Dice,
    pub(super) models: Vec<Model>,
    pub(super) units: Vec<Unit>,
    /// Each side's units on the board, oldest first.
    pub(super) rosters: [Vec<UnitId>; 2],
    /// The walkers that lie wrecked.
    #[serde(default)]
    pub(super) wrecks: Vec<ModelId>,
    /// The terrain with those wrecks.
    #[serde(skip)]
    pub(super) wrecked: OnceLock<Arc<Terrain>>,
    /// 0 during deployment.
    pub(super) round: u32,
    pub(super) side: Side,
    pub(super) phase: Phase,
    pub(super) stage: Stage,
    /// What is left of the command being carried out, while it waits for an answer or a move.
    pub(super) agenda: VecDeque<Task>,
    pub(super) question: Option<Question>,
    /// Held only between being given and being read by the task that asked.
    #[serde(skip)]
    pub(super) answer: Option<Answer>,
    pub(super) standing: StandingOrders,
    pub(super) moving: Option<Moving>,
    pub(super) fights: Vec<Fight>,
    /// The fight being resolved, which is not in `fights` meanwhile.
    pub(super) fight: Fight,
    pub(super) reserves: Reserves,
    pub(super) march: March,
    /// The attacker has given `march` for this phase.
    pub(super) is_marshalled: bool,
    pub(super) tally: Tally,
    pub(super) outcome: Option<Outcome>,
}

impl Game {
    /// A game at deployment, with the Marines already in their default places.
    pub fn new(level: Arc<Level>, mut setup: Setup) -> Self {
        setup.start_round = setup.start_round.clamp(1, LATEST_START_ROUND);
        let mut game = Self::empty(level, setup);
        game.deploy_default();
        game
    }

    pub(super) fn empty(level: Arc<Level>, setup: Setup) -> Self {
        Self {
            level,
            dice: Dice::stream(setup.seed, "battle", 0),
            models: Vec::new(),
            units: Vec::new(),
            rosters: Default::default(),
            wrecks: Vec::new(),
            wrecked: OnceLock::new(),
            round: 0,
            side: Side::Marines,
            phase: Phase::Deployment,
            stage: Stage::Orders,
            agenda: VecDeque::new(),
            question: None,
            answer: None,
            standing: StandingOrders::default(),
            moving: None,
            fights: Vec::new(),
            fight: Fight::default(),
            reserves: Reserves::default(),
            march: March::default(),
            is_marshalled: false,
            tally: Tally {
                rounds_survived: setup.start_round - 1,
                ..Tally::default()
            },
            outcome: None,
            setup,
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.level.catalogue
    }

    /// The level's terrain, with any wrecks.
    pub fn terrain(&self) -> &Terrain {
        if self.wrecks.is_empty() {
            return &self.level.terrain;
        }
        self.wrecked.get_or_init(|| {
            let mut terrain = self.level.terrain.clone();
            for &wreck in &self.wrecks {
                terrain.add_wreck(self[wreck].spot.at, 2.0 * self[wreck].radius);
            }
            terrain.into()
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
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

    /// A unit's models on the board.
    pub fn members(&self, unit: UnitId) -> impl Iterator<Item = &Model> + Clone {
        self[unit].models.iter().map(|&model| &self[model])
    }

    pub(super) fn wounds_left(&self, unit: UnitId) -> f64 {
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
        let each = self.members(unit).map(|other| model.distance_to(other));
        each.fold(f32::INFINITY, f32::min)
    }

    pub(super) fn unit_mut(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.units[unit.0 as usize]
    }

    pub(super) fn model_mut(&mut self, model: ModelId) -> &mut Model {
        &mut self.models[model.0 as usize]
    }
}

impl Index<ModelId> for Game {
    type Output = Model;

    fn index(&self, model: ModelId) -> &Model {
        &self.models[model.0 as usize]
    }
}

impl Index<UnitId> for Game {
    type Output = Unit;

    fn index(&self, unit: UnitId) -> &Unit {
        &self.units[unit.0 as usize]
    }
}

impl Index<ProfileId> for Game {
    type Output = Profile;

    fn index(&self, profile: ProfileId) -> &Profile {
        &self.level.catalogue[profile]
    }
}

impl Index<WeaponId> for Game {
    type Output = Weapon;

    fn index(&self, weapon: WeaponId) -> &Weapon {
        &self.level.catalogue[weapon]
    }
}
