//! Deciding where a unit goes. The move itself and the forecast both start here.

use serde::{Deserialize, Serialize};

use super::cover::{self, Watchers};
use super::lanes::{self, Lane};
use super::target::{Hunter, Prey};
use super::{shooter, spawner};
use crate::horde::catalogue::WeaponId;
use crate::horde::formation::{Base, Crowd, Flow, Stride, shortest};
use crate::horde::terrain::Spot;
use crate::horde::{CHARGE_RANGE, Game, Instinct, ModelId, UnitId};
use crate::table::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub intent: Intent,
    pub target: Option<ModelId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    /// A full move, which brings the target within charge range.
    Pounce,
    /// A full move, for want of cover on the way.
    Close,
    /// Its prey is in a fight that it cannot join yet.
    Queue,
    TakeCover(Spot),
    /// It gives up a run that would take it into the open.
    KeepCover,
    /// Each model halts once this gun reaches most of the squad.
    IntoRange(WeaponId),
    InRange,
    /// A spawner goes to better shelter, or nearer in shelter as good.
    Shelter(Spot),
    Creep(Spot),
    Lurk,
    /// It has nothing to hurt, and makes for the centre.
    Wander,
    /// It shifts by this much, out of another unit's way.
    StepAside {
        by: Vector,
        from: UnitId,
    },
    /// It would move, but has no way to.
    Barred,
    /// Instinct sends it to area terrain.
    Bolt(Spot),
}

/// All that a plan is made from.
pub struct Scene<'a> {
    pub game: &'a Game,
    pub crowd: &'a Crowd<'a>,
    pub lanes: &'a [Lane],
    pub unit: UnitId,
    pub hunter: &'a Hunter,
    pub allowance: f32,
    pub is_run: bool,
}

impl Scene<'_> {
    pub fn height(&self) -> f32 {
        self.game[self.hunter.profile].height
    }

    pub fn plan(&self) -> Plan {
        let prey = self.hunter.target(self.game, self.crowd);
        let waiting = || self.hunter.prey_in_waiting(self.game);
        let (intent, prey) = match prey.ok_or_else(waiting) {
            _ if self.game[self.unit].turn.instinct == Some(Instinct::Lurk) => (self.bolt(), None),
            Ok(prey) | Err(Some(prey)) if spawner::is_fertile(self.game, self.unit) => {
                (spawner::intent(self, &prey), Some(prey))
            }
            Ok(prey) => (self.hunt(&prey), Some(prey)),
            Err(Some(prey)) if prey.by_blows => (Intent::Queue, Some(prey)),
            Err(Some(prey)) => (self.hunt(&prey), Some(prey)),
            Err(None) if spawner::is_fertile(self.game, self.unit) => (Intent::Lurk, None),
            Err(None) => (Intent::Wander, None),
        };
        let is_idle = match (intent, prey) {
            (Intent::IntoRange(_), Some(prey)) => {
                shooter::has_halted(self.game, self.hunter, &prey)
            }
            _ => matches!(intent, Intent::InRange | Intent::Lurk | Intent::Wander),
        };
        let aside = is_idle
            .then(|| lanes::step_aside(self, intent == Intent::Wander))
            .flatten();
        Plan {
            intent: aside.unwrap_or(intent),
            target: prey.map(|prey| prey.model),
        }
    }

    fn hunt(&self, prey: &Prey) -> Intent {
        let gun = prey.by_gun.filter(|_| !prey.by_blows);
        if let Some(intent) = gun.and_then(|gun| shooter::intent(self, prey, gun)) {
            return intent;
        }
        let field = self
            .game
            .level()
            .paths()
            .field(prey.lead.radius, &[self.game[prey.model].spot]);
        let rims = prey.lead.radius + self.game[prey.model].radius;
        let is_near = |way: f32| way - rims - self.allowance <= CHARGE_RANGE;
        if prey.by_blows && !self.is_run && field.distance(prey.lead.spot).is_some_and(is_near) {
            return Intent::Pounce;
        }
        cover::best_spot(self.game, self.crowd, prey, self.height(), self.allowance)
            .map_or_else(|| self.without_cover(prey), Intent::TakeCover)
    }

    fn without_cover(&self, prey: &Prey) -> Intent {
        // One that was hemmed in did not choose its cover, and runs now that the others have gone.
        let has_moved = self.game.members(self.unit).any(|model| model.moved);
        let is_covered =
            || Watchers::of(self.game, &[prey.unit]).is_covered(&prey.lead, self.height());
        if self.is_run && has_moved && is_covered() {
            Intent::KeepCover
        } else {
            Intent::Close
        }
    }

    /// Whether these moves bring the unit's front far enough toward its target for cover to be
    /// worth it. A spot that one model could reach may have no room for a brood.
    fn gains_on(&self, target: ModelId, strides: &[Stride]) -> bool {
        let (bases, paths) = (&self.hunter.bases, self.game.level().paths());
        let radius = bases
            .iter()
            .map(|base| base.radius)
            .fold(f32::MAX, f32::min);
        let field = paths.field(radius, &[self.game[target].spot]);
        let ways = bases.iter().filter_map(|base| field.distance(base.spot));
        let to_beat = ways.fold(f32::INFINITY, f32::min) - cover::LEAST_GAIN;
        let gains = |stride: &Stride| {
            field
                .distance(stride.end())
                .is_some_and(|way| way <= to_beat)
        };
        strides.iter().any(gains)
    }

    /// The nearest area terrain, or nowhere if it is in some already.
    fn bolt(&self) -> Intent {
        let terrain = self.game.terrain();
        let areas = terrain
            .features()
            .iter()
            .filter(|feature| feature.is_area());
        let nearest = shortest(areas, |area| area.distance_to(self.hunter.bases[0].spot.at));
        match nearest {
            Some(area)
                if !self
                    .hunter
                    .bases
                    .iter()
                    .any(|base| terrain.in_area(base.spot.at)) =>
            {
                Intent::Bolt(Spot::ground(area.centre()))
            }
            _ => Intent::KeepCover,
        }
    }

    /// Where a plan leads, if anywhere.
    pub fn goal(&self, plan: Plan) -> Option<Spot> {
        match plan.intent {
            Intent::Pounce | Intent::Close | Intent::Queue | Intent::IntoRange(_) => {
                plan.target.map(|model| self.game[model].spot)
            }
            Intent::TakeCover(spot)
            | Intent::Shelter(spot)
            | Intent::Creep(spot)
            | Intent::Bolt(spot) => Some(spot),
            Intent::Wander => Some(Spot::ground(self.game.level().deployment.centre())),
            Intent::KeepCover
            | Intent::InRange
            | Intent::Lurk
            | Intent::Barred
            | Intent::StepAside { .. } => None,
        }
    }

    /// The models' moves for a plan, and what becomes of the plan if other units are in its way.
    pub fn work_out(&self, plan: Plan) -> (Plan, Vec<Stride>) {
        let (strides, instead) = (self.strides(plan), |intent| Plan { intent, ..plan });
        match plan.intent {
            Intent::TakeCover(_)
                if !plan
                    .target
                    .is_some_and(|prey| self.gains_on(prey, &strides)) =>
            {
                let prey = self.hunter.target(self.game, self.crowd);
                self.work_out(instead(
                    prey.map_or(Intent::Close, |prey| self.without_cover(&prey)),
                ))
            }
            _ if !strides.is_empty() => (plan, strides),
            Intent::Close => (instead(Intent::Barred), strides),
            Intent::Shelter(_) | Intent::Creep(_) => (instead(Intent::Lurk), strides),
            _ => (plan, strides),
        }
    }

    fn strides(&self, plan: Plan) -> Vec<Stride> {
        let game = self.game;
        let moves_on = |base: &Base| lanes::moves_on(game, base.unit);
        let walk = Flow {
            queues_behind: Some(&moves_on),
            ..Flow::walk(self.allowance)
        };
        let flow = |flow: Flow| {
            self.goal(plan)
                .map_or_else(Vec::new, |goal| self.crowd.flow(self.unit, goal, flow))
        };
        match (plan.intent, plan.target.map(|model| game[model].unit)) {
            (Intent::Pounce, _) => flow(Flow {
                is_eager: true,
                ..walk
            }),
            (Intent::TakeCover(_), Some(squad)) => {
                let watchers = Watchers::of(game, &[squad]);
                flow(Flow {
                    prefers: Some(&|base| watchers.is_covered(base, self.height())),
                    ..walk
                })
            }
            (Intent::IntoRange(gun), Some(squad)) => {
                let reaches = |base: &Base| shooter::reaches(game, base, self.height(), gun, squad);
                let halts = |base: &Base| reaches(base) && lanes::keeps_out(self, base, false);
                flow(Flow {
                    halts: Some(&halts),
                    prefers: Some(&halts),
                    ..walk
                })
            }
            (Intent::Shelter(_) | Intent::Creep(_), _) => flow(Flow {
                requires: Some(&spawner::stays_sheltered(self)),
                ..walk
            }),
            (Intent::Wander, _) => flow(Flow {
                halts: Some(&|base| lanes::is_near_marines(game, base, 1.0)),
                requires: Some(&|base| {
                    lanes::keeps_out(self, base, true) && !lanes::is_near_marines(game, base, 0.0)
                }),
                ..walk
            }),
            (Intent::StepAside { by, .. }, _) => lanes::shift(self, by),
            _ => flow(walk),
        }
    }
}

impl Intent {
    /// Whether no model moves.
    pub fn stays(self) -> bool {
        matches!(self, Self::KeepCover | Self::InRange | Self::Lurk)
    }
}

impl Plan {
    /// The spot in cover that it leads to, if it is a move for cover.
    pub fn cover(self) -> Option<Spot> {
        match self.intent {
            Intent::TakeCover(spot) | Intent::Shelter(spot) | Intent::Creep(spot) => Some(spot),
            _ => None,
        }
    }

    /// Whether a loaded plan is one for cover on the board, against a model that is there.
    pub fn is_sound(self, game: &Game) -> bool {
        self.cover()
            .is_some_and(|spot| game.terrain().can_stand(spot, 0.0))
            && self
                .target
                .is_some_and(|marine| game.living_model(marine).is_ok())
    }
}
