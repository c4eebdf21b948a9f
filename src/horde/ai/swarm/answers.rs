//! The attackers' answers to a challenge and to a tank.

use super::why::{self, Reasons};
use crate::horde::ai::duels;
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::vehicles;
use crate::horde::state::{Answer, Battle, Command};

pub fn duel(battle: &Battle, from: Option<ModelId>, reasons: &mut Reasons) -> Command {
    let own: Option<ModelId> = match from {
        Some(challenger) => duels::champion(battle, challenger),
        None => duels::challenger(battle, Side::Attacker),
    };
    let name = |model: ModelId| &battle.profile(model).name;
    match (own, from) {
        (Some(own), None) => why::remark(reasons, battle, battle[own].unit, || {
            format!(
                "the {} issues a challenge, since a duel should gain more than it loses",
                name(own)
            )
        }),
        (Some(own), Some(from)) => why::remark(reasons, battle, battle[own].unit, || {
            format!(
                "the {} takes on the {}, since hiding would cost more",
                name(own),
                name(from)
            )
        }),
        (None, Some(from)) => why::remark(reasons, battle, battle[from].unit, || {
            format!(
                "nobody takes on the {}, since a duel would cost them more than hiding",
                name(from)
            )
        }),
        (None, None) => {}
    }
    Command::Answer(own.map_or(Answer::No, Answer::Model))
}

/// The chance that a model's one blow stuns, immobilises or destroys a tank.
fn chance_to_stop(battle: &Battle, hero: ModelId, tank: ModelId) -> f64 {
    let (attack, front) = vehicles::last_blow(battle, hero, tank);
    let (glances, penetrates): (f64, f64) = attack.armour_chances(front.armour.unwrap_or(0));
    match battle[tank].wounds {
        1 => glances + penetrates,
        _ => penetrates * f64::from(3 + attack.damage_bonus()) / 6.0,
    }
}

/// A model stands if its chance at the tank's points outweighs the risk to its own.
pub fn stand(battle: &Battle, unit: UnitId, tank: ModelId, reasons: &mut Reasons) -> Command {
    let points = |model: ModelId| f64::from(battle.profile(model).points.max(1));
    let gains = vehicles::may_stand(battle, unit).into_iter().map(|hero| {
        let chance: f64 = chance_to_stop(battle, hero, tank);
        (
            hero,
            chance,
            chance * points(tank) - (1.0 - chance) * points(hero),
        )
    });
    let best: Option<(ModelId, f64, f64)> = gains
        .max_by(|a, b| a.2.total_cmp(&b.2))
        .filter(|best| best.2 > 0.0);
    why::remark(reasons, battle, unit, || {
        let tank: String = why::squad(battle, tank);
        match best {
            Some((hero, chance, _)) => format!(
                "a {} stands before {tank}, with a {:.0}% chance of stopping it",
                battle.profile(hero).name,
                100.0 * chance
            ),
            None => format!("making way for {tank}, since nobody has a chance worth dying for"),
        }
    });
    Command::Answer(best.map_or(Answer::No, |best| Answer::Model(best.0)))
}
