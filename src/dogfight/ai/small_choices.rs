//! The small decisions, which every pilot makes in much the same way.

use super::bombing::bomb_worth;
use super::priorities::{Exposure, lock_target};
use super::{Decision, best};
use crate::dogfight::cards::dice::Stage;
use crate::dogfight::cards::{Card, DamageCard, Effect, Special};
use crate::dogfight::odds::tactics;
use crate::dogfight::state::{
    Battle, Choice, Incoming, PilotLevel, Prompt, Question, Reason, Ship,
};

pub fn dice(level: PilotLevel, battle: &Battle, stage: Stage) -> Option<Decision> {
    let attack = battle.attack.as_ref()?;
    let (modifiers, strikes) = (battle.modifiers_left(attack, stage), attack.red.strikes());
    let (index, dice) = match stage {
        Stage::Attack => tactics::attack(&attack.red, &modifiers)?,
        Stage::Defend => tactics::defend(
            &attack.green,
            &modifiers,
            strikes,
            attack.shot.arms.has(Special::Ion),
        )?,
        // Forcing a reroll costs a stress token, which the chart never pays.
        Stage::Hinder if level == PilotLevel::Chart => return None,
        Stage::Hinder => tactics::hinder(&attack.red, &modifiers, attack.shot.defence_dice)?,
    };
    let modifier = *modifiers.get(index)?;
    Some((Choice::Modify { modifier, dice }, Reason::ImprovesDice))
}

/// The worst of the damage cards that an attacker has drawn.
pub fn critical(battle: &Battle, drawn: [Option<DamageCard>; 3]) -> Option<Decision> {
    let defender = &battle[battle.attack.as_ref()?.shot.defender];
    let card = drawn
        .into_iter()
        .flatten()
        .max_by_key(|&card| tactics::severity(card, defender))?;
    Some((Choice::Card(Card::Damage(card)), Reason::Helps))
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
            let exposure = Exposure::at(battle, &battle[other], &battle[other].base());
            let will_fire = exposure.shot.is_some() && !battle[other].round.fought;
            1.0 + 2.0 * f32::from(will_fire) + exposure.threats as f32 / 2.0
        }
        (Choice::Card(Card::Upgrade(weapon)), _) => 1.0 / (1.0 + weapon.points as f32),
        (Choice::Card(damage), _) => tactics::harm(damage),
        _ => 0.0,
    };
    // Passing is listed last, and should win a tie.
    let choice = best(prompt.options.iter().rev().copied(), merit)?;
    Some(match choice {
        Choice::Pass => (choice, Reason::NotWorthIt),
        _ => (choice, Reason::Helps),
    })
}

fn is_wanted(battle: &Battle, ship: &Ship, effect: Effect) -> bool {
    match effect {
        Effect::Guard => {
            let is_threatened = |ship: &Ship| Exposure::at(battle, ship, &ship.base()).threats > 0;
            is_threatened(ship) && battle.friends_within(1, ship).any(is_threatened)
        }
        Effect::TakeCrit => {
            let attack = battle.attack.as_ref();
            attack.is_some_and(|attack| tactics::draws_fire(ship, &battle[attack.shot.defender]))
        }
        Effect::ShrugOff => {
            tactics::shrugs_off(ship, matches!(ship.incoming, Some(Incoming::Faceup(_))))
        }
        Effect::Drop(kind) => bomb_worth(battle, ship, kind) > 0,
        _ => true,
    }
}
