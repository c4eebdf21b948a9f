//! When each model of a fight strikes, and why that differs from its profile.

use smallvec::SmallVec;

use crate::horde::attack::HIGHEST;
use crate::horde::catalogue::Rule;
use crate::horde::turn::notify;
use crate::horde::{Events, Game, Model, ModelId, Notice, Tempo};

const BATTERING_RAM: u8 = 2;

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
                    let (step, cause) = self.initiative(model, &whips);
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

    /// A model's step, and what moved it there from its usual one.
    fn initiative(&self, model: &Model, whips: &[ModelId]) -> (u8, Option<Tempo>) {
        let (profile, turn) = (&self[model.profile], &self[model.unit].turn);
        let is_unwieldy = profile
            .kit
            .melee
            .is_some_and(|weapon| self[weapon].has(Rule::Unwieldy));
        if is_unwieldy {
            return (1, None);
        }
        let rams = turn.charged.is_some() && profile.has(Rule::BatteringRam);
        let quickest = (profile.initiative + if rams { BATTERING_RAM } else { 0 }).min(HIGHEST);
        let (step, cause) = if whips.iter().any(|&whip| self.in_contact(whip, model.id)) {
            (1, Tempo::Whip)
        } else if turn.charged_through_terrain && !profile.has(Rule::AssaultGrenades) {
            (1, Tempo::Terrain)
        } else if turn.screeched_at {
            (quickest.div_ceil(2), Tempo::Screech)
        } else {
            (quickest, Tempo::Ram)
        };
        (step, (step != profile.initiative).then_some(cause))
    }
}
