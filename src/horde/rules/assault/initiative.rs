//! When each model of a fight strikes, and why that differs from its profile.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::charge::{self, ChargeRoll};
use super::stance;
use crate::horde::army::{Body, HIGHEST, Rule};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::state::{Battle, Charge, Events, Game, Model, Notice, Tempo, notify};

const BATTERING_RAM: u8 = 2;

/// What may move a model from its usual step.
#[derive(Clone, Copy)]
struct Circumstances {
    charged: bool,
    slowed: bool,
    screeched_at: bool,
    whipped: bool,
}

/// Fixes when each model strikes. The side whose turn it is comes first.
pub fn order_blows(game: &mut Game, events: &mut Events) {
    let mut order = Vec::new();
    for side in [game.side, game.side.enemy()] {
        let whips: SmallVec<[ModelId; 8]> = super::fighters(game, side.enemy())
            .filter(|enemy| game[enemy.profile].has(Rule::LashWhip))
            .map(|enemy| enemy.id)
            .collect();
        for unit in super::fighting(game, side) {
            let mut changed: SmallVec<[(Tempo, u8); 32]> = SmallVec::new();
            for model in game
                .members(unit)
                .filter(|model| !game.has_hull(unit) && game.fight.parley.shamed != Some(model.id))
            {
                let whipped = whips.iter().any(|&whip| game.in_contact(whip, model.id));
                let (step, cause) = initiative(game, model, circumstances(game, unit, whipped));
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
    game.fight.order = order;
}

/// The steps at which a charger and its target would strike. A whip may touch any of its enemies.
pub fn steps_after_charge(
    battle: &Battle,
    unit: UnitId,
    target: UnitId,
    roll: ChargeRoll,
) -> [RangeInclusive<u8>; 2] {
    [(unit, target), (target, unit)].map(|(striker, enemy)| {
        let has_whip = battle
            .members(enemy)
            .any(|model| battle[model.profile].has(Rule::LashWhip));
        let mut steps: SmallVec<[u8; 64]> = SmallVec::new();
        for whipped in [false, has_whip] {
            let mut then = circumstances(battle, striker, whipped);
            if striker == unit {
                (then.charged, then.slowed) = (true, charge::slows(battle, target, roll));
            }
            steps.extend(
                battle
                    .members(striker)
                    .map(|model| initiative(battle, model, then).0),
            );
        }
        *steps.iter().min().unwrap_or(&1)..=*steps.iter().max().unwrap_or(&1)
    })
}

fn circumstances(battle: &Battle, unit: UnitId, whipped: bool) -> Circumstances {
    let turn = &battle[unit].turn;
    Circumstances {
        charged: turn.charged().is_some(),
        slowed: matches!(turn.charge, Charge::Reached { slowed: true, .. }),
        screeched_at: turn.shocks.screech,
        whipped,
    }
}

/// A model's step, and what moved it there from its usual one.
fn initiative(battle: &Battle, model: &Model, now: Circumstances) -> (u8, Option<Tempo>) {
    let profile = &battle[model.profile];
    let is_unwieldy = profile
        .kit
        .melee
        .is_some_and(|weapon| battle[weapon].has(Rule::Unwieldy));
    if is_unwieldy && profile.body == Body::Infantry {
        return (1, None);
    }
    let rams = now.charged && profile.has(Rule::BatteringRam);
    let quickest = (profile.initiative + if rams { BATTERING_RAM } else { 0 }).min(HIGHEST);
    let (step, cause) = if battle.lasts(model.scars.dazed) {
        (1, Tempo::Daze)
    } else if stance::clamps_a_bomb(battle, model) {
        (1, Tempo::Bomb)
    } else if now.whipped {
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
