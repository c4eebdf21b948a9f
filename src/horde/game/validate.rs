//! Checks a game that was read from a file, so that a damaged save is refused instead of panicking.

use super::{Game, LATEST_START_ROUND, Model, Unit};
use crate::horde::assault::Fight;
use crate::horde::attack::{Attack, HIGHEST, Origin, Wounds};
use crate::horde::terrain::Spot;
use crate::horde::terrain::limits::COORDINATE;
use crate::horde::turn::{Stage, Task};
use crate::horde::{Choice, Command, Lane, March, ModelId, Phase, Reason, Side, UnitId};
use crate::table::Vector;

const LAST_ROUND: u32 = 100_000;
/// More wounds than any pool holds.
const MOST_WOUNDS: u16 = 10_000;

fn is_in_bounds(at: &Vector) -> bool {
    COORDINATE.contains(&at.x) && COORDINATE.contains(&at.y)
}

impl Game {
    pub fn validate(&self) -> Result<(), String> {
        let checks: [(&str, fn(&Self) -> bool); 8] = [
            ("round", Self::has_sound_round),
            ("models", |game| {
                game.models
                    .iter()
                    .zip(0..)
                    .all(|(model, id)| model.id.0 == id && game.is_sound_model(model))
            }),
            ("units", |game| {
                game.units
                    .iter()
                    .zip(0..)
                    .all(|(unit, id)| unit.id.0 == id && game.is_sound_unit(unit))
            }),
            ("rosters", Self::has_sound_rosters),
            ("fights", |game| {
                game.fights
                    .iter()
                    .chain([&game.fight])
                    .all(|fight| game.is_sound_fight(fight))
            }),
            ("unfinished orders", Self::has_sound_orders),
            ("casualty list", Self::has_sound_tally),
            ("enemy's plans", |game| {
                game.is_sound_march(&game.march) && game.has_sound_reserves()
            }),
        ];
        match checks.into_iter().find(|(_, is_sound)| !is_sound(self)) {
            Some((part, _)) => Err(format!("the game's {part} cannot be right")),
            None => Ok(()),
        }
    }

    pub fn has_unit(&self, unit: UnitId) -> bool {
        (unit.0 as usize) < self.units.len()
    }

    pub fn has_model(&self, model: ModelId) -> bool {
        (model.0 as usize) < self.models.len()
    }

    fn has_models(&self, models: &[ModelId]) -> bool {
        models.iter().all(|&model| self.has_model(model))
    }

    fn is_on_board(&self, spot: Spot) -> bool {
        let terrain = &self.level.terrain;
        terrain.on_board(spot.at, 0.0) && terrain.has_floor(spot)
    }

    fn has_sound_round(&self) -> bool {
        let is_deploying = self.phase == Phase::Deployment;
        self.round <= LAST_ROUND
            && (1..=LATEST_START_ROUND).contains(&self.setup.start_round)
            && is_deploying == (self.round == 0)
            && (!is_deploying
                || (self.side == Side::Marines
                    && self.agenda.is_empty()
                    && self.fights().next().is_none()
                    && self.tally.deaths.is_empty()))
            && self.wrecks.len() <= self.models.len()
            && self.has_models(&self.wrecks)
    }

    fn is_sound_model(&self, model: &Model) -> bool {
        let profile = self
            .catalogue()
            .profiles()
            .get(usize::from(model.profile.0));
        profile.is_some_and(|profile| {
            model.wounds <= profile.wounds && model.radius == profile.radius()
        }) && self.has_unit(model.unit)
            && self.has_unit(model.home)
            && self[model.unit].side == self[model.home].side
            && self[model.unit]
                .models
                .iter()
                .filter(|&&other| other == model.id)
                .count()
                == usize::from(model.is_alive())
            && self.is_on_board(model.spot)
            && model.facing.is_finite()
    }

    fn is_sound_unit(&self, unit: &Unit) -> bool {
        let turn = &unit.turn;
        usize::from(unit.profile.0) < self.catalogue().profiles().len()
            && unit
                .models
                .iter()
                .all(|&model| self.has_model(model) && self[model].unit == unit.id)
            && [turn.shot_at(), turn.charged()]
                .into_iter()
                .flatten()
                .all(|other| self.has_unit(other))
            && [turn.terrain_roll, turn.run_roll()]
                .into_iter()
                .flatten()
                .all(|roll| roll <= 6)
            && (unit.is_alive() || !unit.locked)
    }

    fn has_sound_rosters(&self) -> bool {
        Side::BOTH.into_iter().all(|side| {
            let alive = self
                .units
                .iter()
                .filter(|unit| unit.side == side && unit.is_alive());
            alive
                .map(|unit| unit.id)
                .eq(self.roster(side).iter().copied())
        })
    }

    fn is_sound_fight(&self, fight: &Fight) -> bool {
        fight.units.iter().all(|&unit| self.has_unit(unit))
            && fight.duel.is_none_or(|pair| self.has_models(&pair))
            && fight
                .order
                .iter()
                .all(|&(model, initiative)| self.has_model(model) && initiative <= HIGHEST)
    }

    fn has_sound_orders(&self) -> bool {
        let question = self.question.as_ref().is_none_or(|question| {
            self.has_unit(question.unit)
                && question.enemy.is_none_or(|enemy| self.has_unit(enemy))
                && self.has_models(&question.models)
        });
        let moving = self.moving.as_ref().is_none_or(|moving| {
            self.has_unit(moving.unit)
                && (moving.free.is_some()
                    || (self.side, self.stage) == (Side::Marines, Stage::Orders))
                && moving.origins.iter().all(|&(model, spot, facing)| {
                    self.has_model(model) && self.is_on_board(spot) && facing.is_finite()
                })
        });
        question && moving && self.agenda.iter().all(|task| self.is_sound_task(task))
    }

    fn is_sound_task(&self, task: &Task) -> bool {
        match *task {
            Task::OpenPhase
            | Task::ClosePhase
            | Task::CountLosses
            | Task::EndSwoops
            | Task::Challenge
            | Task::Strike(_)
            | Task::FightResult
            | Task::Pursue
            | Task::Settle => true,
            Task::Regroup(unit)
            | Task::Instinct(unit)
            | Task::Drift(unit)
            | Task::Pinning(unit)
            | Task::HitAndRun(unit)
            | Task::FreeMove { unit, .. }
            | Task::Morale { unit, .. } => self.has_unit(unit),
            Task::Choose(
                Choice::FreeMove { unit, .. }
                | Choice::Dominion(unit)
                | Choice::Form(unit)
                | Choice::Brood { mother: unit, .. },
            ) => self.has_unit(unit),
            Task::Choose(Choice::Orders | Choice::Arrival(_)) => false,
            Task::Burst(model) | Task::Explosion(model) | Task::Backlash(model) => {
                self.has_model(model)
            }
            Task::Cast { model, target, .. } | Task::Bomb { model, target } => {
                self.has_model(model) && self.has_unit(target)
            }
            Task::Grounding { unit, by: target }
            | Task::Overwatch { unit, target }
            | Task::Charge { unit, target } => self.has_unit(unit) && self.has_unit(target),
            Task::Fire(ref volley) => {
                let mut weapons = [volley.weapon, volley.grenade].into_iter().flatten();
                self.has_unit(volley.unit)
                    && self.has_unit(volley.target)
                    && weapons
                        .all(|weapon| usize::from(weapon.0) < self.catalogue().weapons().len())
            }
            Task::Wounds(ref wounds) => self.is_sound_wounds(wounds),
        }
    }

    fn is_sound_wounds(&self, wounds: &Wounds) -> bool {
        let is_sound = |attack: &Attack| attack.strength <= HIGHEST;
        let origin = match &wounds.origin {
            Origin::Firers(models) | Origin::Fighters(models) => self.has_models(models),
            Origin::Marker(spot) => spot.at.is_finite(),
            Origin::Only(model) => self.has_model(*model),
        };
        origin
            && self.has_unit(wounds.target)
            && self.has_unit(wounds.by)
            && [wounds.leech, wounds.victim, wounds.picked]
                .into_iter()
                .flatten()
                .all(|model| self.has_model(model))
            && wounds.pools.iter().all(|pool| {
                pool.count <= MOST_WOUNDS
                    && is_sound(&pool.attack)
                    && pool.striker.is_none_or(|id| self.has_profile(id))
            })
    }

    fn has_sound_reserves(&self) -> bool {
        let (due, roll) = (&self.reserves.due, self.reserves.roll);
        let is_their_move = (self.side, self.phase) == (Side::Tyranids, Phase::Movement);
        (due.is_empty() || is_their_move)
            && (due.iter().chain(&self.reserves.waiting))
                .all(|reserve| !reserve.models(&self.level).is_empty())
            && roll.is_none_or(|roll| {
                roll.inches <= 6
                    && due
                        .front()
                        .is_some_and(|&next| self.entrants(next, roll.models).is_ok())
            })
    }

    pub(super) fn is_sound_march(&self, march: &March) -> bool {
        let is_sound = |lane: &Lane| {
            lane.route.iter().all(is_in_bounds)
                && (0.0..=*COORDINATE.end()).contains(&lane.half_width)
        };
        march.units.iter().all(|&unit| self.has_unit(unit)) && march.lanes.iter().all(is_sound)
    }

    pub(super) fn is_sound_reason(&self, reason: &Reason, command: &Command) -> bool {
        let Reason::Order {
            unit,
            target,
            route,
            ..
        } = reason
        else {
            return true;
        };
        let is_arriving =
            matches!(command, Command::Enter(_) | Command::Appear(_)) && *unit == self.next_ids().0;
        (self.has_unit(*unit) || is_arriving)
            && target.is_none_or(|model| self.has_model(model))
            && route.iter().all(|spot| is_in_bounds(&spot.at))
    }

    fn has_profile(&self, id: crate::horde::catalogue::ProfileId) -> bool {
        usize::from(id.0) < self.catalogue().profiles().len()
    }

    fn has_sound_tally(&self) -> bool {
        self.tally.deaths.iter().all(|death| {
            self.has_profile(death.profile)
                && death.striker.is_none_or(|id| self.has_profile(id))
                && death
                    .by
                    .into_iter()
                    .chain([death.unit])
                    .all(|unit| self.has_unit(unit))
                && self.is_on_board(death.spot)
        })
    }
}
