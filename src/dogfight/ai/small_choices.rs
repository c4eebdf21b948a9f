//! The small decisions, which every pilot makes in much the same way.

use super::appraisal::Appraisal;
use super::bombing::best_drop;
use super::deployment::room_at;
use super::{Decision, best};
use crate::dogfight::cards::dice::{Change, Face, Picked, Price, Stage};
use crate::dogfight::cards::{Card, DamageCard, Effect, Rolling, Token};
use crate::dogfight::odds::tactics;
use crate::dogfight::rules::View;
use crate::dogfight::state::{Battle, Choice, Deed, PilotLevel, Prompt, Question, Reason, Ship};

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

/// A card that acts while the dice are changed, but leaves them alone, if it is worth its price.
pub fn side_effect(view: &View<'_>, stage: Stage) -> Option<Decision> {
    let attack = view
        .battle
        .attack
        .as_ref()
        .filter(|attack| attack.red.strikes() > 0)?;
    let is_worth = |deed: Deed| {
        let ((pay, then), appraisal) = (deed.terms(), Appraisal::new(view));
        appraisal.effects(&deed, pay) + appraisal.effects(&deed, then) > 0.0
    };
    let mut offers = view.battle.offers_left(attack, stage).into_iter();
    let (modifier, _) = offers.find(|(modifier, deed)| {
        modifier.change == Change::Nothing && deed.is_some_and(is_worth)
    })?;
    let dice = Picked::default();
    Some((Choice::Modify { modifier, dice }, Reason::Helps))
}

/// The change that a card makes a ship use: the first that is free, or else its focus token.
pub fn forced(prompt: &Prompt<'_>) -> Option<Decision> {
    let costing = |price: Price| {
        prompt.options.iter().find(|choice| matches!(choice, Choice::Modify { modifier, dice } if modifier.cost.price() == price && dice.is_empty()))
    };
    let change = costing(Price::Nothing).or_else(|| costing(Price::Focus));
    Some((
        *change.filter(|_| !prompt.options.contains(&Choice::Pass))?,
        Reason::Forced,
    ))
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
        (Choice::Number(edge), Question::Edge) => room_at(battle, ship.side, edge),
        // A low roll is named only against harm, and then it is the best die that goes.
        (Choice::Face(shown), Question::Fix(naming)) => {
            let wants_low =
                naming.rolling == Rolling::Other && naming.face.rank() < Face::Hit.rank();
            f32::from(shown.rank()) * if wants_low { 1.0 } else { -1.0 }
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
