//! The mission's lists for the chart pilot's actions and targets.

use smallvec::SmallVec;

use super::targeting::reach;
use super::{Decision, best};
use crate::dogfight::cards::Card;
use crate::dogfight::geometry::Base;
use crate::dogfight::state::{Action, Battle, Choice, Prompt, Reason, Ship, ShipId, Shot};
use crate::table::Dice;

/// Enemies whose distances differ by no more than this are equally close.
const TIE: f32 = 1.0;

/// How a ship would stand at some place, against the enemies where they are now.
#[derive(Clone, Copy)]
pub struct Exposure {
    /// The distance to the nearest enemy that it could attack.
    pub shot: Option<f32>,
    /// How many enemies could attack it.
    pub threats: usize,
}

impl Exposure {
    pub fn at(battle: &Battle, ship: &Ship, base: &Base) -> Self {
        let has_moved = base.pose != ship.pose;
        let free = battle
            .enemies_of(ship)
            .filter(|enemy| has_moved || !ship.touching.contains(&enemy.id));
        let shot = free
            .clone()
            .filter_map(|enemy| reach(ship, base, &enemy.base()))
            .reduce(f32::min);
        let can_fire = |enemy: &&Ship| {
            reach(enemy, &enemy.base(), base).is_some() && !battle.is_grounded(enemy, &enemy.base())
        };
        Self {
            shot: shot.filter(|_| !battle.is_grounded(ship, base)),
            threats: free.filter(can_fire).count(),
        }
    }
}

pub fn action(battle: &Battle, ship: &Ship, options: &[Choice]) -> Option<Decision> {
    let take = |action, reason| offered(options, action, reason);
    let is_listed_roll = |action: &Action| matches!(action, Action::Roll { slide, .. } if [0.0, ship.size().roll_play()].contains(&slide.abs()));
    take(Action::Evade, Reason::LastHull)
        .filter(|_| ship.hull() == 1)
        .or_else(|| reposition(battle, ship, actions(options).filter(is_listed_roll)))
        .or_else(|| {
            actions(options).find(|action| matches!(action, Action::Lock(_)))?;
            let target = lock_target(battle, ship).filter(|target| !ship.locks.contains(target))?;
            take(Action::Lock(target), Reason::LockFirst)
        })
        .or_else(|| take(Action::Focus, Reason::FocusNext))
        .or_else(|| take(Action::Evade, Reason::NothingElse))
        .or_else(|| take(repair(options)?, Reason::NothingElse))
}

pub fn offered(options: &[Choice], action: Action, reason: Reason) -> Option<Decision> {
    let choice = Choice::Act(action);
    options.contains(&choice).then_some((choice, reason))
}

pub fn actions(options: &[Choice]) -> impl Iterator<Item = Action> + Clone + '_ {
    options.iter().filter_map(|choice| match choice {
        Choice::Act(action) => Some(*action),
        _ => None,
    })
}

pub fn repair(options: &[Choice]) -> Option<Action> {
    actions(options).find(|action| matches!(action, Action::Card(Card::Damage(_))))
}

/// The best of `moves` that gains a shot, or escapes every enemy's without losing one.
pub fn reposition(
    battle: &Battle,
    ship: &Ship,
    moves: impl Iterator<Item = Action>,
) -> Option<Decision> {
    let mut moves = moves.peekable();
    moves.peek()?;
    let now = Exposure::at(battle, ship, &ship.base());
    if now.shot.is_some() && now.threats == 0 {
        return None;
    }
    let useful = moves.filter_map(|action| {
        let then = Exposure::at(battle, ship, &action.reposition(ship.base())?.end);
        if now.shot.is_none() && then.shot.is_some() {
            Some((action, then, Reason::MoveForShot))
        } else {
            let escapes =
                now.threats > 0 && then.threats == 0 && then.shot.is_some() == now.shot.is_some();
            escapes.then_some((action, then, Reason::MoveToEscape))
        }
    });
    let rank = |then: &Exposure| (then.shot.is_none(), then.threats);
    let distance = |then: &Exposure| then.shot.unwrap_or_default();
    let (action, _, reason) = useful.min_by(|(_, a, _), (_, b, _)| {
        rank(a)
            .cmp(&rank(b))
            .then(distance(a).total_cmp(&distance(b)))
    })?;
    Some((Choice::Act(action), reason))
}

/// The enemy that the ship would attack now, or else the nearest one in range.
pub fn lock_target(battle: &Battle, ship: &Ship) -> Option<ShipId> {
    let (tied, _) = closest(battle, &hostile(battle, ship, battle.shots(ship)));
    tied.first().copied().or_else(|| {
        let base = ship.base();
        let in_range = battle
            .enemies_of(ship)
            .filter(|enemy| base.is_within(3, &enemy.base()));
        best(in_range, |enemy| -base.gap(&enemy.base())).map(|enemy| enemy.id)
    })
}

/// A card may allow attacks on friends.
fn hostile(battle: &Battle, ship: &Ship, mut shots: Vec<Shot>) -> Vec<Shot> {
    shots.retain(|shot| battle[shot.defender].side != ship.side);
    shots
}

/// The targets that distance, damage and skill leave tied, and the last of those that counted.
fn closest(battle: &Battle, shots: &[Shot]) -> (SmallVec<[ShipId; 8]>, Reason) {
    // A ship that is destroyed and only waiting to fire back is no target while there is another.
    let any_whole = shots.iter().any(|shot| battle[shot.defender].hull() > 0);
    let shots = shots
        .iter()
        .filter(|shot| !any_whole || battle[shot.defender].hull() > 0);
    // A mission's call comes before distance.
    let call = |shot: &Shot| {
        let (ship, target): (&Ship, &Ship) = (&battle[shot.attacker], &battle[shot.defender]);
        let reason: Option<Reason> = battle.call_to_attack(ship, target);
        (
            reason == Some(Reason::Ordered),
            target.round.stake,
            reason.is_some(),
        )
    };
    let loudest = shots.clone().map(call).max();
    let shots = shots.filter(|shot| Some(call(shot)) == loudest);
    let least = shots
        .clone()
        .map(|shot| shot.line.length())
        .fold(f32::MAX, f32::min);
    let near = shots.filter(|shot| shot.line.length() <= least + TIE);
    let mut tied: SmallVec<[ShipId; 8]> = near.map(|shot| shot.defender).collect();
    tied.dedup();
    let damage = |ship: &Ship| ship.full_health().saturating_sub(ship.health());
    let mut reason = Reason::ClosestEnemy;
    for (measure, next) in [
        (damage as fn(&Ship) -> u8, Reason::MostDamaged),
        (Ship::skill, Reason::HighestSkill),
    ] {
        if tied.len() > 1 {
            let most = tied.iter().map(|&id| measure(&battle[id])).max();
            tied.retain(|id| Some(measure(&battle[*id])) == most);
            reason = next;
        }
    }
    (tied, reason)
}

pub fn attack(battle: &Battle, prompt: &Prompt<'_>, dice: &mut Dice) -> Option<Decision> {
    let shots = hostile(battle, &battle[prompt.ship], battle.offered_shots(prompt));
    let (tied, reason) = closest(battle, &shots);
    let target = *tied.get(dice.pick(tied.len().max(1)))?;
    // `max_by_key` takes the last of equals, and a lock should be spent before a focus token.
    let at_target = shots.iter().rev().filter(|shot| shot.defender == target);
    let harms = |shot: &Shot| shot.arms.fixed_damage() != Some(0);
    let shot = at_target.max_by_key(|shot| {
        (
            harms(shot),
            !shot.arms.is_last_resort(),
            shot.arms.card().map(|card| (shot.attack_dice, card.points)),
        )
    })?;
    let by_chance = (tied.len() > 1).then_some(Reason::RandomTarget);
    let call: Option<Reason> = battle.call_to_attack(&battle[prompt.ship], &battle[target]);
    Some((shot.choice(), call.or(by_chance).unwrap_or(reason)))
}
