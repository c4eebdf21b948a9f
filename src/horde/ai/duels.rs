//! Whether a challenge is worth issuing or accepting, for either side.

use crate::horde::army::{Profile, Rule, Stance};
use crate::horde::ids::{ModelId, Models, Side};
use crate::horde::rules::{assault, conditions};
use crate::horde::state::Battle;

/// The share of an enemy that a model's blows should take in this round.
fn share_taken(battle: &Battle, model: ModelId, enemy: ModelId) -> f64 {
    let borrowed = conditions::borrowed_rules(battle, battle[model].unit);
    let stance: Stance = assault::stance(battle, model, borrowed);
    let (defence, skill) = assault::guard(battle, enemy);
    let (count, attack) = assault::best_blows(battle, model, stance, enemy, (defence, skill));
    let (chance, wounds): (f64, u8) = (attack.chance(&defence), battle[enemy].wounds);
    if wounds == 1 || attack.is_instant_death(&defence) {
        1.0 - (0..count).fold(1.0, |spared, _| spared * (1.0 - chance))
    } else {
        (f64::from(count) * chance / f64::from(wounds)).min(1.0)
    }
}

fn points(battle: &Battle, model: ModelId) -> f64 {
    f64::from(battle.profile(model).points.max(1))
}

fn initiative(battle: &Battle, model: ModelId) -> u8 {
    let profile: &Profile = battle.profile(model);
    let is_slow: bool = (profile.kit.melee).is_some_and(|arm| battle[arm].has(Rule::Unwieldy));
    if is_slow { 1 } else { profile.initiative }
}

/// The points that a model should take from the troops round an enemy, when there is no duel.
fn in_the_ranks(battle: &Battle, model: ModelId, enemy: ModelId) -> f64 {
    let unit = &battle[battle[enemy].unit];
    let mut troops = battle.members(unit.id);
    let victim: ModelId = troops
        .find(|other| other.profile == unit.profile)
        .map_or(enemy, |other| other.id);
    let borrowed = conditions::borrowed_rules(battle, battle[model].unit);
    let (stance, guard) = (
        assault::stance(battle, model, borrowed),
        assault::guard(battle, victim),
    );
    let (count, attack) = assault::best_blows(battle, model, stance, victim, guard);
    let wounds: f64 = (f64::from(count) * attack.chance(&guard.0)).min(battle.wounds_left(unit.id));
    wounds * points(battle, victim) / f64::from(battle.profile(victim).wounds)
}

/// What a side gains in points when these two duel, instead of each striking at the troops.
fn gain(battle: &Battle, own: ModelId, enemy: ModelId) -> f64 {
    let (dealt, taken): (f64, f64) = (
        share_taken(battle, own, enemy),
        share_taken(battle, enemy, own),
    );
    // The slower strikes only if he is still standing.
    let (dealt, taken): (f64, f64) = match initiative(battle, own).cmp(&initiative(battle, enemy)) {
        std::cmp::Ordering::Less => (dealt * (1.0 - taken), taken),
        std::cmp::Ordering::Equal => (dealt, taken),
        std::cmp::Ordering::Greater => (dealt, taken * (1.0 - dealt)),
    };
    dealt * points(battle, enemy) - taken * points(battle, own) - in_the_ranks(battle, own, enemy)
        + in_the_ranks(battle, enemy, own)
}

fn best_above(least: f64, gains: impl Iterator<Item = (ModelId, f64)>) -> Option<ModelId> {
    let best: Option<(ModelId, f64)> = gains.max_by(|a, b| a.1.total_cmp(&b.1));
    best.filter(|best| best.1 > least).map(|best| best.0)
}

/// The character who gains by a challenge, whoever takes it up.
pub fn challenger(battle: &Battle, side: Side) -> Option<ModelId> {
    let enemies: Models = assault::champions(battle, side.enemy());
    let at_worst = |own: ModelId| {
        let gains = enemies.iter().map(|&enemy| gain(battle, own, enemy));
        Some((own, gains.min_by(f64::total_cmp)?))
    };
    best_above(
        0.0,
        assault::champions(battle, side)
            .into_iter()
            .filter_map(at_worst),
    )
}

/// Who takes up a challenge. Nobody does if the best character's blows are less to lose.
pub fn champion(battle: &Battle, challenger: ModelId) -> Option<ModelId> {
    let own: Models = assault::champions(battle, battle.side_of(challenger).enemy());
    let shame: f64 = in_the_ranks(battle, *own.first()?, challenger);
    best_above(
        -shame,
        own.iter()
            .map(|&model| (model, gain(battle, model, challenger))),
    )
}
