//! When to drop a bomb, where, and whom a mine should hurt.

use super::targeting::{damage_worth, kill_worth};
use super::veteran::lead;
use super::{Decision, best};
use crate::dogfight::cards::BombKind;
use crate::dogfight::geometry::{Base, Pose, Template};
use crate::dogfight::odds::{Odds, Tokens};
use crate::dogfight::rules::View;
use crate::dogfight::state::{Battle, Bomb, Choice, Dropping, Reason, Ship};

/// A ship that a mine lands on counts as this many that a bomb on a timer may catch.
const SURE_HIT: f32 = 2.0;
/// And one that is merely near a mine, as this many.
const NEAR_MISS: f32 = 0.6;
/// The chance that an enemy which has yet to move ends where it is expected to.
const GUESS: f32 = 0.75;

/// How many more enemies than friends a bomb that is put here is likely to catch.
pub fn drop_worth(view: &View<'_>, ship: &Ship, kind: BombKind, point: Pose) -> f32 {
    let battle = view.battle;
    let sign = |other: &Ship| if other.side == ship.side { -1.0 } else { 1.0 };
    let likely = |other: &Ship| -> (Base, f32) {
        let own = view
            .dials
            .iter()
            .find(|(id, _)| *id == other.id)
            .map(|(_, set)| *set);
        match other.round.revealed.or(own) {
            _ if other.round.moved => (other.base(), 1.0),
            Some(set) => (Template::new(other.base(), set).landing(), 1.0),
            None => (lead(battle, other), GUESS),
        }
    };
    let bombs = Bomb::laid(kind, point, ship.id);
    let at_once = bombs
        .clone()
        .filter_map(|bomb| battle.ships_on(bomb).map(sign).reduce(f32::max));
    let caught = |other: &Ship| {
        let (base, chance) = likely(other);
        // A ship is flying away from its own mine, but a bomb on a timer reaches it.
        let is_at_risk = kind.is_timed() || other.id != ship.id;
        let is_near = bombs
            .clone()
            .any(|bomb| battle.heeds(other, &bomb) && bomb.is_near(&base));
        sign(other)
            * f32::from(is_at_risk && is_near)
            * chance
            * if kind.is_timed() { 1.0 } else { NEAR_MISS }
    };
    at_once
        .map(|sign| SURE_HIT * sign)
        .reduce(|a, b| a + b)
        .unwrap_or_else(|| battle.flying().map(caught).sum())
}

/// The best place for a bomb, and its worth. A minefield lies across the middle of the board.
pub fn best_drop(
    view: &View<'_>,
    ship: &Ship,
    kind: BombKind,
    how: Dropping,
) -> (Option<Pose>, f32) {
    let worth = |point: &Pose| match how {
        Dropping::Anywhere => {
            let is_taken = view
                .battle
                .bombs
                .iter()
                .any(|bomb| bomb.at.distance(point.at()) < 130.0);
            -point.at().length() - 1000.0 * f32::from(is_taken)
        }
        _ => drop_worth(view, ship, kind, *point),
    };
    let point = best(view.battle.drop_points(ship, kind, how), worth);
    (point, point.as_ref().map_or(0.0, worth))
}

/// The enemy to which a mine does most harm, or else the friend to which it does least.
pub fn victim(battle: &Battle, owner: &Ship, mine: Bomb) -> Option<Decision> {
    let harm = mine.kind.harm();
    let odds = Odds::of_dice(harm.dice + 2 * harm.damage, 0, Tokens::default());
    let victim = best(battle.ships_on(mine), |ship| {
        let damage = (odds.mean() as f32).min(ship.health().into());
        let kill = battle.kill_chance(&odds, ship) as f32;
        let harm = damage * damage_worth(ship) + kill * kill_worth(ship);
        if ship.side == owner.side { -harm } else { harm }
    })?;
    let reason = if victim.side == owner.side {
        Reason::LeastHarm
    } else {
        Reason::MostHarm
    };
    Some((Choice::Ship(victim.id), reason))
}
