//! How the veteran and the ace pick a target and a weapon.

use super::{Decision, best};
use crate::dogfight::cards::Special;
use crate::dogfight::odds::Odds;
use crate::dogfight::rules::View;
use crate::dogfight::state::{Prompt, Reason, Ship, Shot};

/// The share of a ship's worth that is lost only with its last hull point.
pub const KILL_SHARE: f32 = 0.5;
/// What an ion token is worth, as a share of the damage that comes with it.
const ION_BONUS: f32 = 0.4;

/// How many times its mean damage a weapon is worth.
pub fn damage_weight(shot: &Shot) -> f32 {
    1.0 + ION_BONUS * f32::from(shot.arms.has(Special::Ion))
}

/// The points that one damage to a ship is worth, short of destroying it.
pub fn damage_worth(ship: &Ship) -> f32 {
    let share = (1.0 - KILL_SHARE) / f32::from(ship.full_health())
        + KILL_SHARE / f32::from(ship.health().max(1));
    ship.loadout().points() as f32 * share
}

/// The points that a kill is worth beyond its damage. A wreck that has yet to be removed has none.
pub fn kill_worth(ship: &Ship) -> f32 {
    0.25 * ship.loadout().points() as f32 * f32::from(ship.hull() > 0)
}

pub fn attack(view: &View<'_>, prompt: &Prompt<'_>) -> Option<Decision> {
    let shots = view.battle.offered_shots(prompt);
    let is_only = shots.len() == 1;
    let shot = best(shots, |shot| if is_only { 0.0 } else { worth(view, shot) })?;
    Some((shot.choice(), Reason::BestOdds))
}

fn worth(view: &View<'_>, shot: &Shot) -> f32 {
    let battle = view.battle;
    let (attacker, target) = (&battle[shot.attacker], &battle[shot.defender]);
    if target.hull() == 0 {
        return 0.0;
    }
    let forecast = battle.forecast(shot, view.against_chart);
    let damage = (forecast.mean() + forecast.crits / 4.0) as f32 * damage_weight(shot);
    // A kill also spares the shot of a ship that has yet to fire.
    let silences = !target.round.fought && target.skill() < attacker.skill();
    let kill = forecast.kill as f32 * if silences { 1.6 } else { 1.0 };
    let mut worth =
        damage.min(target.health().into()) * damage_worth(target) + kill * kill_worth(target);
    if shot.arms.has(Special::Splash) {
        let caught = battle
            .flying()
            .filter(|other| other.id != target.id && target.base().is_within(1, &other.base()));
        let sign = |other: &Ship| {
            if other.side == attacker.side {
                -1.0
            } else {
                1.0
            }
        };
        let odds = Odds::of(&battle.volley(attacker, target, shot, view.against_chart));
        worth += odds.hit() as f32
            * caught
                .map(|other| sign(other) * damage_worth(other))
                .sum::<f32>();
    }
    worth
}
