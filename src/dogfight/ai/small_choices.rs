//! The small decisions, which every pilot makes in much the same way.

use super::appraisal::Appraisal;
use super::bombing::best_drop;
use super::{Decision, best};
use crate::dogfight::cards::dice::{Cost, Picked, Price, Stage};
use crate::dogfight::cards::{Card, DamageCard, Effect, Token};
use crate::dogfight::odds::tactics;
use crate::dogfight::rules::View;
use crate::dogfight::state::{Battle, Choice, PilotLevel, Prompt, Question, Reason, Ship};

pub fn dice(level: PilotLevel, battle: &Battle, stage: Stage) -> Option<Decision> {
    let attack = battle.attack.as_ref()?;
    let (mut modifiers, strikes) = (battle.modifiers_left(attack, stage), attack.red.strikes());
    // The chart never takes stress to change dice.
    modifiers
        .retain(|modifier| level != PilotLevel::Chart || modifier.cost.price() != Price::Stress);
    let (index, dice) = match stage {
        Stage::Hinder => tactics::hinder(&attack.red, &modifiers, attack.shot.defence_dice),
        Stage::Attack => tactics::attack(&attack.red, &modifiers),
        Stage::Spoil => tactics::spoil(&attack.green, &modifiers, strikes),
        Stage::Defend => tactics::defend(
            &attack.green,
            &modifiers,
            strikes,
            attack.shot.arms.fixed_damage().is_some(),
        ),
    }?;
    let modifier = *modifiers.get(index)?;
    Some((Choice::Modify { modifier, dice }, Reason::ImprovesDice))
}

/// The focus token that a card makes a ship spend.
pub fn forced_focus(prompt: &Prompt<'_>) -> Option<Decision> {
    let is_focus = |choice: &&Choice| matches!(choice, Choice::Modify { modifier, dice } if modifier.cost == Cost::Focus && *dice == Picked::default());
    let focus = prompt
        .options
        .iter()
        .find(is_focus)
        .filter(|_| !prompt.options.contains(&Choice::Pass))?;
    Some((*focus, Reason::Forced))
}

/// Of the damage cards that have been drawn for a ship, the worst or else the mildest.
pub fn critical(
    victim: &Ship,
    drawn: &[Option<DamageCard>],
    wants_worst: bool,
) -> Option<Decision> {
    let (cards, severity) = (drawn.iter().flatten().copied(), |&card: &DamageCard| {
        tactics::severity(card, victim)
    });
    let card = if wants_worst {
        cards.max_by_key(severity)
    } else {
        cards.min_by_key(severity)
    }?;
    Some((Choice::Card(Card::Damage(card)), Reason::Helps))
}

/// An answer that is a ship, a card, a token or a plain yes.
pub fn card(view: &View<'_>, prompt: &Prompt<'_>) -> Option<Decision> {
    let (battle, appraisal) = (view.battle, Appraisal::new(view));
    let ship = &battle[prompt.ship];
    let place = match prompt.question {
        Question::Drop(kind, how) => best_drop(view, ship, kind, how).0,
        _ => None,
    };
    let merit = |choice: &Choice| match (*choice, prompt.question) {
        (Choice::Pass, _) => 0.0,
        (Choice::Later, _) => f32::MIN,
        // The odds on screen count on this rule of thumb.
        (Choice::Accept, Question::Ability { deed, .. })
            if deed.terms().1.first() == Some(&Effect::Alter(0, -1)) =>
        {
            f32::from(tactics::draws_fire(ship, &battle[deed.occasion.actor]))
        }
        (_, Question::Ability { deed, .. }) => appraisal.answer(&deed, *choice),
        (Choice::Ship(target), Question::Lock { besides: None }) => appraisal.lock(ship, target),
        (Choice::Ship(target), Question::Lock { .. }) => {
            f32::from(battle[target].side != ship.side)
        }
        (Choice::Arc(arc), _) => appraisal.arc(ship, arc),
        (Choice::Place(point), _) => f32::from(Some(point) == place),
        (Choice::Slide(slide), _) => -slide.abs(),
        (Choice::Token(token), _) => f32::from(token == Token::Evade) - 1.5,
        (Choice::Ship(_), Question::Jammed) => -1.0,
        // Moving last is worth more than firing first, unless it has the pilots who block.
        (Choice::Accept, Question::Initiative) => {
            let best_skill = |is_own: bool| {
                battle
                    .ships
                    .iter()
                    .filter(|other| (other.side == ship.side) == is_own)
                    .map(Ship::skill)
                    .max()
            };
            f32::from(best_skill(true) < best_skill(false))
        }
        _ => 1.0,
    };
    // Passing is listed last, and should win a tie.
    let choice = best(prompt.options.iter().rev().copied(), merit)?;
    Some(match choice {
        Choice::Pass => (choice, Reason::NotWorthIt),
        _ => (choice, Reason::Helps),
    })
}
