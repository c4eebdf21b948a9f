//! The small decisions, which every pilot makes in much the same way.

use super::priorities::{Standing, lock_target};
use super::{Decision, Reason, best};
use crate::dogfight::battle::{Bomb, Incoming};
use crate::dogfight::cards::{Ability, Card, Effect, Rule, Special, Stat, Window};
use crate::dogfight::dice::{Face, Stage};
use crate::dogfight::geometry::{Base, Bearing, Maneuver, Template};
use crate::dogfight::{Battle, Choice, PilotLevel, Prompt, Question, Ship, tactics};

pub fn dice(level: PilotLevel, battle: &Battle, stage: Stage) -> Option<Decision> {
    let attack = battle.attack.as_ref()?;
    let (tools, strikes) = (battle.tools_left(attack, stage), attack.red.strikes());
    let (index, dice) = match stage {
        Stage::Attack => tactics::attack(&attack.red, &tools)?,
        Stage::Defend => tactics::defend(
            &attack.green,
            &tools,
            strikes,
            attack.shot.arms.has(Special::Ion),
        )?,
        // Forcing a reroll costs a stress token, which the chart never pays.
        Stage::Hinder if level == PilotLevel::Chart || 2 * strikes <= attack.shot.defence_dice => {
            return None;
        }
        Stage::Hinder => {
            let worst = [Face::Crit, Face::Hit].map(|face| attack.red.fresh_showing(face).first(1));
            (
                0,
                worst.into_iter().find(|&die| {
                    tools
                        .first()
                        .is_some_and(|tool| attack.red.can_reroll(tool.change, die))
                })?,
            )
        }
    };
    Some((
        Choice::Modify {
            tool: *tools.get(index)?,
            dice,
        },
        Reason::ImprovesDice,
    ))
}

/// An answer that is a ship, a card, or a plain yes.
pub fn card(battle: &Battle, prompt: &Prompt<'_>) -> Option<Decision> {
    let ship = &battle[prompt.ship];
    let effect = match prompt.question {
        Question::Ability { effect, .. } => Some(effect),
        _ => None,
    };
    let is_settled = || {
        ship.locks.len() >= ship.lock_room()
            && lock_target(battle, ship).is_some_and(|target| ship.locks.contains(&target))
    };
    let merit = |choice: &Choice| match (*choice, prompt.question) {
        (Choice::Accept, _) => {
            f32::from(effect.is_some_and(|effect| is_wanted(battle, ship, effect)))
        }
        (Choice::Ship(_), Question::Order) => 1.0,
        (Choice::Ship(_), Question::Lock { besides: None }) if is_settled() => -1.0,
        (Choice::Ship(target), Question::Lock { .. }) => {
            1.0 + f32::from(lock_target(battle, ship) == Some(target))
        }
        (Choice::Ship(other), _)
            if effect == Some(Effect::LendSkill) && battle[other].skill() > ship.skill() =>
        {
            -1.0
        }
        (Choice::Ship(other), _) => {
            let standing = Standing::at(battle, &battle[other], &battle[other].base());
            let will_fire = standing.shot.is_some() && !battle[other].round.fought;
            1.0 + 2.0 * f32::from(will_fire) + standing.threats as f32 / 2.0
        }
        (Choice::Card(Card::Upgrade(weapon)), _) => 1.0 / (1.0 + weapon.points as f32),
        (Choice::Card(damage), _) => harm(damage),
        _ => 0.0,
    };
    // Passing is listed last, and should win a tie.
    let choice = best(prompt.options.iter().rev().copied(), merit)?;
    Some((
        choice,
        if choice == Choice::Pass {
            Reason::NotWorthIt
        } else {
            Reason::Helps
        },
    ))
}

fn is_wanted(battle: &Battle, ship: &Ship, effect: Effect) -> bool {
    match effect {
        Effect::Guard => {
            let is_threatened = |ship: &Ship| Standing::at(battle, ship, &ship.base()).threats > 0;
            is_threatened(ship) && battle.friends_within(1, ship).any(is_threatened)
        }
        Effect::TakeCrit => {
            let defender = battle
                .attack
                .as_ref()
                .map(|attack| &battle[attack.shot.defender]);
            let is_sturdier = |friend: &Ship| {
                friend.shields == 0 && (ship.shields > 0 || ship.hull() > friend.hull().max(2))
            };
            defender.is_some_and(is_sturdier)
        }
        Effect::ShrugOff => matches!(ship.incoming, Some(Incoming::Faceup(_))) || ship.hull() <= 2,
        Effect::Drop(kind) => bomb_worth(battle, ship, Bomb::behind(&ship.base(), kind)) > 0,
        _ => true,
    }
}

/// How many more enemies than friends are likely to end the phase near a bomb.
pub fn bomb_worth(battle: &Battle, ship: &Ship, bomb: Bomb) -> i32 {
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
    let caught = battle.flying().filter(|other| bomb.is_near(&likely(other)));
    caught
        .map(|other| if other.side == ship.side { -1 } else { 1 })
        .sum()
}

/// How bad a faceup damage card is to have, roughly in points of damage.
pub fn harm(card: Card) -> f32 {
    let harms = card.abilities().iter().map(|ability| match ability {
        Ability::Bonus(Stat::Damage, extra) => f32::from(*extra),
        Ability::Rule(Rule::NoAttackDice) | Ability::On(Window::CombatOpens, _) => 0.8,
        Ability::Bonus(..) | Ability::Rule(Rule::NoBarActions) => 0.7,
        Ability::On(Window::Revealed, Effect::RollForDamage | Effect::GainStress) => 0.4,
        Ability::Action(_) | Ability::On(_, Effect::Flip) => 0.0,
        _ => 0.3,
    });
    harms.sum()
}
