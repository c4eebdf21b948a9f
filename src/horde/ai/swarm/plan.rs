//! Deciding where a unit goes. The move itself and the forecast both start here.

use super::hiding::{self, Watchers};
use super::target::{Hunter, Prey};
use super::{hive, lanes, shooter, spawner};
use crate::horde::ai::mission::way_into;
use crate::horde::army::WeaponId;
use crate::horde::formation::{BERTH, Base, COHERENCY, Crowd, Flow, Stride, middle, shortest};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::rules::assault::CHARGE_RANGE;
use crate::horde::rules::cover;
use crate::horde::state::{Battle, Instinct, Lane};
use crate::horde::terrain::Spot;
use crate::horde::terrain::paths::{self, Paths};
use crate::table::{Area, Vector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub intent: Intent,
    pub target: Option<ModelId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    /// A full move, which brings the target within charge range.
    Pounce,
    /// A move to cover from which the target is within charge range.
    Stalk(Spot),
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
    /// The same, by way of a window, a doorway or a height from which it will see the squad.
    Vantage(WeaponId, Spot),
    /// A spawner goes to better shelter, or nearer in shelter as good.
    Shelter(Spot),
    Creep(Spot),
    Lurk,
    /// A hive catches up with the Swarm of this model.
    Follow(ModelId),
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
    /// A move out of the defenders' sight, which only the cunning swarm makes.
    Hide(Spot),
    /// It makes for the zone that a mission gives it, or is there.
    Post(Spot),
    OnPost,
}

/// All that a plan is made from.
pub struct Scene<'a> {
    pub battle: &'a Battle,
    pub crowd: &'a Crowd<'a>,
    pub lanes: &'a [Lane],
    pub unit: UnitId,
    pub hunter: &'a Hunter,
    pub allowance: f32,
    pub is_run: bool,
}

impl Scene<'_> {
    pub fn height(&self) -> f32 {
        self.battle[self.hunter.profile].height
    }

    pub fn plan(&self) -> Plan {
        let prey = self.hunter.target(self.battle, self.crowd);
        let is_fertile = spawner::is_fertile(self.battle, self.unit);
        let (intent, prey) = match prey {
            _ if self.battle[self.unit].turn.instinct == Some(Instinct::Lurk) => {
                (self.bolt(), None)
            }
            _ if let Some(zone) = self.hunter.brief.post => (self.post(zone), None),
            Some(prey) if is_fertile => (spawner::intent(self, &prey), Some(prey)),
            Some(prey) => (self.hunt(&prey), Some(prey)),
            None if is_fertile => (Intent::Lurk, None),
            None => (Intent::Wander, None),
        };
        let is_idle = match (intent, prey) {
            (Intent::IntoRange(_) | Intent::Vantage(..), Some(prey)) => {
                shooter::has_halted(self.battle, &prey)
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

    fn post(&self, zone: Area) -> Intent {
        match middle(&self.hunter.bases).filter(|base| !zone.contains(base.spot.at)) {
            Some(base) => Intent::Post(way_into(self.battle, base, zone, 2.0 * COHERENCY)),
            None => Intent::OnPost,
        }
    }

    fn hunt(&self, prey: &Prey) -> Intent {
        let gun = prey.by_gun.filter(|_| !prey.by_blows);
        if let Some(intent) = gun.and_then(|gun| shooter::intent(self, prey, gun)) {
            return intent;
        }
        (prey.by_blows && !self.is_run)
            .then(|| self.close_to_charge(prey))
            .flatten()
            .or_else(|| hive::intent(self))
            .unwrap_or_else(|| {
                hiding::best_spot(self.battle, self.crowd, prey, self.height(), self.allowance)
                    .map_or_else(|| self.without_cover(prey), Intent::TakeCover)
            })
    }

    /// The move that brings a charge within reach, if one does: to cover, wherever that will do.
    fn close_to_charge(&self, prey: &Prey) -> Option<Intent> {
        let (battle, defender) = (self.battle, &self.battle[prey.model]);
        let field = battle
            .level()
            .paths()
            .field(prey.lead.radius, &[defender.spot]);
        let way = field.distance(prey.lead.spot)? - prey.lead.radius - defender.radius;
        if way - self.allowance > CHARGE_RANGE {
            return None;
        }
        if prey.must_wait {
            return Some(Intent::Queue);
        }
        let watchers = Watchers::of(battle, &[prey.unit]);
        let is_covered = |base: &Base| watchers.is_covered(base, self.height());
        let end = paths::point_along(
            &field.route(prey.lead.spot)?,
            (way - BERTH).clamp(0.0, self.allowance),
        );
        if is_covered(&prey.lead.moved_to(Spot::new(end, prey.lead.spot.floor))) {
            return Some(Intent::Pounce);
        }
        // One that is in range already stays in cover only while that brings it closer.
        let gain = if way > CHARGE_RANGE {
            way - CHARGE_RANGE
        } else {
            hiding::LEAST_GAIN
        };
        let suits =
            |base: &Base| is_covered(base) && self.crowd.is_clear(base) && self.sees(base, prey);
        let spot = hiding::nearest_spot(
            battle,
            &prey.lead,
            defender.spot,
            self.allowance,
            gain,
            suits,
        );
        Some(spot.map_or(Intent::Pounce, Intent::Stalk))
    }

    fn sees(&self, base: &Base, prey: &Prey) -> bool {
        cover::can_find(self.battle, &[*base], prey.unit)
    }

    /// Whether these moves leave the unit able to charge its target.
    fn brings_a_charge(&self, strides: &[Stride]) -> bool {
        let after = self.crowd.unit_after(self.unit, strides);
        self.hunter
            .target(self.battle, self.crowd)
            .is_some_and(|prey| {
                prey.is_in_charge_range(self.battle, &after)
                    && after.iter().any(|base| self.sees(base, &prey))
            })
    }

    fn without_cover(&self, prey: &Prey) -> Intent {
        // One that was hemmed in did not choose its cover, and runs now that the others have gone.
        let has_moved = self.battle.members(self.unit).any(|model| model.moved);
        let is_covered =
            || Watchers::of(self.battle, &[prey.unit]).is_covered(&prey.lead, self.height());
        if self.is_run && has_moved && is_covered() {
            Intent::KeepCover
        } else if prey.must_wait && prey.by_blows {
            Intent::Queue
        } else {
            Intent::Close
        }
    }

    /// Whether these moves bring the unit's front far enough toward its target for cover to be
    /// worth it. A spot that one model could reach may have no room for a brood.
    fn gains_on(&self, target: ModelId, strides: &[Stride]) -> bool {
        let (bases, paths) = (&self.hunter.bases, self.battle.level().paths());
        let radius = bases
            .iter()
            .map(|base| base.radius)
            .fold(f32::MAX, f32::min);
        let field = paths.field(radius, &[self.battle[target].spot]);
        let ways = bases.iter().filter_map(|base| field.distance(base.spot));
        let to_beat = ways.fold(f32::INFINITY, f32::min) - hiding::LEAST_GAIN;
        let gains = |stride: &Stride| {
            field
                .distance(stride.end())
                .is_some_and(|way| way <= to_beat)
        };
        strides.iter().any(gains)
    }

    /// The nearest area terrain, or nowhere if it is in some already.
    fn bolt(&self) -> Intent {
        let terrain = self.battle.terrain();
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
                    .any(|base| terrain.in_area(base.spot)) =>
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
                plan.target.map(|model| self.battle[model].spot)
            }
            Intent::TakeCover(spot)
            | Intent::Vantage(_, spot)
            | Intent::Stalk(spot)
            | Intent::Shelter(spot)
            | Intent::Creep(spot)
            | Intent::Hide(spot)
            | Intent::Post(spot)
            | Intent::Bolt(spot) => Some(spot),
            Intent::Follow(model) => Some(self.battle[model].spot),
            Intent::Wander => Some(Spot::ground(self.battle.level().deployment.centre())),
            Intent::KeepCover
            | Intent::InRange
            | Intent::Lurk
            | Intent::OnPost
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
                let prey = self.hunter.target(self.battle, self.crowd);
                self.work_out(instead(
                    prey.map_or(Intent::Close, |prey| self.without_cover(&prey)),
                ))
            }
            Intent::Stalk(_) if strides.is_empty() || !self.brings_a_charge(&strides) => {
                self.work_out(instead(Intent::Pounce))
            }
            Intent::Vantage(gun, _) if strides.is_empty() => {
                self.work_out(instead(Intent::IntoRange(gun)))
            }
            _ if !strides.is_empty() => (plan, strides),
            Intent::Close => (instead(Intent::Barred), strides),
            Intent::Hide(_) => (instead(Intent::KeepCover), strides),
            Intent::Follow(_) => self.work_out(instead(Intent::Close)),
            Intent::Shelter(_) | Intent::Creep(_) => (instead(Intent::Lurk), strides),
            _ => (plan, strides),
        }
    }

    /// The routes by doorways and clear ground, where the unit would rather take those.
    pub fn easier_way(&self, goal: Spot) -> Option<&Paths> {
        let (base, paths) = (middle(&self.hunter.bases)?, self.battle.level().paths());
        let easy = paths.easier(base.radius, base.spot, goal)?;
        let is_free = |base: &Base| easy.terrain().can_stand(base.spot, base.radius);
        self.hunter.bases.iter().all(is_free).then_some(easy)
    }

    fn strides(&self, plan: Plan) -> Vec<Stride> {
        let battle = self.battle;
        let moves_on = |base: &Base| lanes::moves_on(battle, base.unit);
        let walk = Flow {
            queues_behind: Some(&moves_on),
            ..Flow::walk(self.allowance)
        };
        let flow = |flow: Flow| {
            let Some(goal) = self.goal(plan) else {
                return Vec::new();
            };
            let easy = self
                .easier_way(goal)
                .map(|paths| self.crowd.on(paths).flow(self.unit, goal, flow));
            (easy.filter(|strides| !strides.is_empty()))
                .unwrap_or_else(|| self.crowd.flow(self.unit, goal, flow))
        };
        match (plan.intent, plan.target.map(|model| battle[model].unit)) {
            (Intent::Pounce, _) => flow(Flow {
                is_eager: true,
                ..walk
            }),
            (Intent::TakeCover(_) | Intent::Stalk(_), Some(squad)) => {
                let watchers = Watchers::of(battle, &[squad]);
                flow(Flow {
                    is_eager: matches!(plan.intent, Intent::Stalk(_)),
                    prefers: Some(&|base| watchers.is_covered(base, self.height())),
                    ..walk
                })
            }
            (Intent::IntoRange(gun) | Intent::Vantage(gun, _), Some(squad)) => {
                let reaches = |base: &Base| shooter::reaches(battle, base, gun, squad);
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
            (Intent::Hide(_), _) => flow(Flow {
                prefers: Some(&|base| hiding::is_unseen(battle, base, self.height())),
                ..walk
            }),
            (Intent::Wander, _) => flow(Flow {
                halts: Some(&|base| lanes::is_near_defenders(battle, base, 1.0)),
                requires: Some(&|base| {
                    lanes::keeps_out(self, base, true)
                        && !lanes::is_near_defenders(battle, base, 0.0)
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
        matches!(
            self,
            Self::KeepCover | Self::InRange | Self::Lurk | Self::OnPost
        )
    }
}
