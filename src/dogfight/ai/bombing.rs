//! When to drop a bomb, and whom a mine should hurt.

use super::targeting::{damage_worth, kill_worth};
use super::{Decision, best};
use crate::dogfight::cards::BombKind;
use crate::dogfight::geometry::{Base, Bearing, Maneuver, Template};
use crate::dogfight::odds::{Odds, Tokens};
use crate::dogfight::state::{Battle, Bomb, Choice, Reason, Ship};

/// A ship that a mine lands on counts as this many that are merely near one.
const SURE_HIT: i32 = 2;

/// How many more enemies than friends a bomb that the ship drops now is likely to catch.
pub fn bomb_worth(battle: &Battle, ship: &Ship, kind: BombKind) -> i32 {
    let bomb = Bomb::behind(ship, kind);
    let sign = |other: &Ship| if other.side == ship.side { -1 } else { 1 };
    let likely = |other: &Ship| -> Base {
        let has_flown = other.round.moved && (other.id != ship.id || ship.round.revealed.is_none());
        let guess = other
            .round
            .revealed
            .unwrap_or(Maneuver::new(2, Bearing::Straight));
        if has_flown {
            other.base()
        } else {
            Template::new(other.base(), guess).landing()
        }
    };
    // A ship is flying away from its own mine, but a charge reaches it.
    let is_at_risk = |other: &&Ship| kind == BombKind::Charge || other.id != ship.id;
    let near = battle
        .flying()
        .filter(is_at_risk)
        .filter(|other| bomb.is_near(&likely(other)));
    let at_once = battle.ships_on(bomb).map(sign).max();
    at_once.map_or_else(|| near.map(sign).sum(), |sign| SURE_HIT * sign)
}

/// The enemy to which a mine does most harm, or else the friend to which it does least.
pub fn victim(battle: &Battle, owner: &Ship, mine: Bomb) -> Option<Decision> {
    let odds = Odds::of_dice(Bomb::MINE_DICE, 0, Tokens::default());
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
