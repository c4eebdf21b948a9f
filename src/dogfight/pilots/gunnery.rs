//! How the veteran and the ace pick a target and a weapon.

use super::priorities::offered_shots;
use super::{Decision, Reason, best};
use crate::dogfight::battle::Shot;
use crate::dogfight::cards::Special;
use crate::dogfight::{Battle, Choice, Ship};

/// The share of a ship's worth that is lost only with its last hull point.
pub const KILL_SHARE: f32 = 0.5;
/// What an ion token is worth, as a share of the damage that comes with it.
const ION_BONUS: f32 = 0.4;

/// How many times its mean damage a weapon is worth.
pub fn punch(shot: &Shot) -> f32 {
    match shot.arms.weapon().and_then(|weapon| weapon.special) {
        Some(Special::AttacksTwice) => 1.8,
        Some(Special::Ion) => 1.0 + ION_BONUS,
        _ => 1.0,
    }
}

/// The points that one damage to a ship is worth, short of destroying it.
pub fn damage_worth(ship: &Ship) -> f32 {
    let share = (1.0 - KILL_SHARE) / f32::from(ship.full_health())
        + KILL_SHARE / f32::from(ship.health().max(1));
    ship.loadout().points() as f32 * share
}

pub fn attack(battle: &Battle, ship: &Ship, options: &[Choice]) -> Option<Decision> {
    let shots = offered_shots(battle, ship, options);
    let is_only = shots.len() == 1;
    let shot = best(
        shots,
        |shot| if is_only { 0.0 } else { worth(battle, shot) },
    )?;
    Some((shot.choice(), Reason::BestOdds))
}

fn worth(battle: &Battle, shot: &Shot) -> f32 {
    let (attacker, target) = (&battle[shot.attacker], &battle[shot.defender]);
    if target.hull() == 0 {
        return 0.0;
    }
    let odds = battle.odds(shot);
    let damage = (odds.mean() + odds.mean_crits() / 4.0) as f32 * punch(shot);
    // A kill also spares the shot of a ship that has yet to fire.
    let silences = !target.round.fought && target.skill() < attacker.skill();
    let kill = battle.kill_chance(&odds, target) as f32 * if silences { 0.4 } else { 0.25 };
    let mut worth = damage.min(target.health().into()) * damage_worth(target)
        + kill * target.loadout().points() as f32;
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
        worth += odds.hit() as f32
            * caught
                .map(|other| sign(other) * damage_worth(other))
                .sum::<f32>();
    }
    worth
}
