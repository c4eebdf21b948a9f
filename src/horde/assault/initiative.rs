//! When each model of a fight strikes, and why that differs from its profile.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use crate::horde::attack::HIGHEST;
use crate::horde::catalogue::Rule;
use crate::horde::turn::notify;
use crate::horde::{Charge, ChargeRoll, Events, Game, Model, ModelId, Notice, Tempo, UnitId};

const BATTERING_RAM: u8 = 2;

/// What may move a model from its usual step.
#[derive(Clone, Copy)]
struct Circumstances {
    charged: bool,
    slowed: bool,
    screeched_at: bool,
    whipped: bool,
}

impl Game {
    /// Fixes when each model strikes. The side whose turn it is comes first.
    pub(super) fn order_blows(&mut self, events: &mut Events) {
        let mut order = Vec::new();
        for side in [self.side, self.side.enemy()] {
            let whips: SmallVec<[ModelId; 8]> = self
                .fighters(side.enemy())
                .filter(|enemy| self[enemy.profile].has(Rule::LashWhip))
                .map(|enemy| enemy.id)
                .collect();
            for unit in self.fighting(side) {
                let mut changed: SmallVec<[(Tempo, u8); 32]> = SmallVec::new();
                for model in self.members(unit) {
                    let whipped = whips.iter().any(|&whip| self.in_contact(whip, model.id));
                    let (step, cause) = self.initiative(model, self.circumstances(unit, whipped));
                    order.push((model.id, step));
                    changed.extend(cause.map(|cause| (cause, step)));
                }
                changed.sort_unstable();
                for alike in changed.chunk_by(|a, b| a == b) {
                    let (cause, initiative) = alike[0];
                    let notice = Notice::OutOfStep {
                        count: alike.len() as u16,
                        initiative,
                        cause,
                    };
                    notify(events, unit, notice);
                }
            }
        }
        self.fight.order = order;
    }

    /// The steps at which a charger and its target would strike. A whip may touch any of its enemies.
    pub(in crate::horde) fn steps_after_charge(
        &self,
        unit: UnitId,
        target: UnitId,
        roll: ChargeRoll,
    ) -> [RangeInclusive<u8>; 2] {
        [(unit, target), (target, unit)].map(|(striker, enemy)| {
            let has_whip = self
                .members(enemy)
                .any(|model| self[model.profile].has(Rule::LashWhip));
            let mut steps: SmallVec<[u8; 64]> = SmallVec::new();
            for whipped in [false, has_whip] {
                let mut then = self.circumstances(striker, whipped);
                if striker == unit {
                    (then.charged, then.slowed) = (true, self.slows(target, roll));
                }
                steps.extend(
                    self.members(striker)
                        .map(|model| self.initiative(model, then).0),
                );
            }
            *steps.iter().min().unwrap_or(&1)..=*steps.iter().max().unwrap_or(&1)
        })
    }

    fn circumstances(&self, unit: UnitId, whipped: bool) -> Circumstances {
        let turn = &self[unit].turn;
        Circumstances {
            charged: turn.charged().is_some(),
            slowed: matches!(turn.charge, Charge::Reached { slowed: true, .. }),
            screeched_at: turn.shocks.screech,
            whipped,
        }
    }

    /// A model's step, and what moved it there from its usual one.
    fn initiative(&self, model: &Model, now: Circumstances) -> (u8, Option<Tempo>) {
        let profile = &self[model.profile];
        let is_unwieldy = profile
            .kit
            .melee
            .is_some_and(|weapon| self[weapon].has(Rule::Unwieldy));
        if is_unwieldy {
            return (1, None);
        }
        let rams = now.charged && profile.has(Rule::BatteringRam);
        let quickest = (profile.initiative + if rams { BATTERING_RAM } else { 0 }).min(HIGHEST);
        let (step, cause) = if now.whipped {
            (1, Tempo::Whip)
        } else if now.slowed && !profile.has(Rule::AssaultGrenades) {
            (1, Tempo::Terrain)
        } else if now.screeched_at {
            (quickest.div_ceil(2), Tempo::Screech)
        } else {
            (quickest, Tempo::Ram)
        };
        (step, (step != profile.initiative).then_some(cause))
    }
}
