//! Which model takes the next wound.

use smallvec::SmallVec;

use super::allocate::Asked;
use crate::horde::army::{NEVER, Rule};
use crate::horde::ids::{ModelId, Models, Side, UnitId};
use crate::horde::rules::{cover, questions};
use crate::horde::state::{Answer, Battle, Game, Origin, Pool, Question, Standing, Topic, Wounds};
use crate::horde::terrain::TOLERANCE;

/// The models that wounds may go to, the nearest last, each with its distance.
pub type Queue = SmallVec<[(ModelId, f32); 32]>;

pub fn queue(battle: &Battle, target: UnitId, by: UnitId, origin: &Origin) -> Queue {
    let nearest = |victim: ModelId, models: &[ModelId]| {
        let each = models
            .iter()
            .map(|&model| battle.apart(&battle[model], &battle[victim]));
        each.fold(f32::INFINITY, f32::min)
    };
    let distance = |victim: ModelId| match origin {
        Origin::Firers(firers) if !battle[by].is_alive() => Some(nearest(victim, firers)),
        Origin::Firers(_) => Some(nearest(victim, &battle[by].models)),
        Origin::Marker(spot) => Some(battle.apart_from(&battle[victim], *spot, 0.0)),
        Origin::Fighters(_) if battle.fight.is_duelling(victim) => None,
        Origin::Fighters(fighters) => {
            let touches = fighters
                .iter()
                .any(|&fighter| battle.in_contact(fighter, victim));
            Some(if touches {
                0.0
            } else {
                nearest(victim, fighters)
            })
        }
        Origin::Only(model) => (*model == victim).then_some(0.0),
    };
    let each = battle[target]
        .models
        .iter()
        .filter_map(|&victim| Some((victim, distance(victim)?)));
    let mut queue: Queue = each.collect();
    // In a fight the owner breaks ties, and gives up the cheapest model.
    let worth = |model: ModelId| {
        (
            battle.profile(model).has(Rule::Character),
            battle.profile(model).points,
            battle[model].wounds,
            model,
        )
    };
    queue.sort_unstable_by(|a, b| {
        b.1.total_cmp(&a.1)
            .then_with(|| worth(b.0).cmp(&worth(a.0)))
    });
    queue
}

/// Whether a wound can go to a model: it lives, a firer sees it, and Focus Fire allows it.
pub fn is_exposed(
    battle: &Battle,
    model: ModelId,
    origin: &Origin,
    blind: bool,
    focus: Option<u8>,
) -> bool {
    let Origin::Firers(firers) = origin else {
        return battle[model].is_alive();
    };
    battle[model].is_alive()
        && (blind
            || firers
                .iter()
                .any(|&firer| cover::sees(battle, firer, model)))
        && focus.is_none_or(|worst| cover::cover_save(battle, model, origin, false, NEVER) >= worst)
}

pub(super) fn next_victim(
    game: &mut Game,
    wounds: &mut Wounds,
    pool: &Pool,
    queue: &mut Queue,
) -> Result<Option<ModelId>, Asked> {
    let exposed =
        |game: &Game, model| is_exposed(game, model, &wounds.origin, pool.blind, wounds.focus);
    if pool.precise && wounds.picked.is_none() {
        let choices = queue
            .iter()
            .rev()
            .map(|entry| entry.0)
            .filter(|&model| !pool.barred.contains(&model) && exposed(game, model));
        let choices: Models = choices.collect();
        if let Some(&closest) = choices.first() {
            wounds.picked =
                Some(pick_victim(game, wounds.by, wounds.target, choices)?.unwrap_or(closest));
        }
    }
    if let Some(victim) = wounds
        .picked
        .or(wounds.victim)
        .filter(|&model| exposed(game, model))
    {
        return Ok(Some(victim));
    }
    queue.retain(|entry| game[entry.0].is_alive());
    let mut open = queue.iter().rev().filter(|entry| exposed(game, entry.0));
    let Some(&(mut victim, distance)) = open.next() else {
        return Ok(None);
    };
    if game[wounds.target].side == Side::Defender
        && questions::standing_order(game, wounds.target, Topic::Casualty) == Standing::Ask
    {
        let tied = queue
            .iter()
            .rev()
            .filter(|entry| (entry.1 - distance).abs() <= TOLERANCE && exposed(game, entry.0));
        let question: Question = Question {
            models: distinct(game, tied.map(|entry| entry.0)),
            ..Question::new(Topic::Casualty, wounds.target, Some(wounds.by))
        };
        if question.models.len() > 1 {
            wounds.victim = question
                .chosen(questions::decide(game, &question).ok_or(Asked)?)
                .or(Some(victim));
            return Ok(wounds.victim);
        }
    }
    if !matches!(wounds.origin, Origin::Fighters(_)) {
        let near = queue
            .iter()
            .filter(|entry| (entry.1 - distance).abs() <= TOLERANCE);
        let tied: Models = near
            .map(|entry| entry.0)
            .filter(|&model| model == victim || exposed(game, model))
            .collect();
        if tied.len() > 1 {
            victim = tied[game.dice.pick(tied.len())];
        }
    }
    wounds.victim = Some(victim);
    Ok(Some(victim))
}

/// The first of each kind of model, and of each number of wounds.
fn distinct(battle: &Battle, models: impl Iterator<Item = ModelId>) -> SmallVec<[ModelId; 4]> {
    let kind = |model: ModelId| (battle[model].profile, battle[model].wounds);
    let mut kinds: SmallVec<[ModelId; 4]> = SmallVec::new();
    for model in models {
        if !kinds.iter().any(|&other| kind(other) == kind(model)) {
            kinds.push(model);
        }
    }
    kinds
}

/// The victim of a precise wound, among models in order of nearness.
fn pick_victim(
    game: &mut Game,
    by: UnitId,
    target: UnitId,
    choices: Models,
) -> Result<Option<ModelId>, Asked> {
    let mut question = Question::new(Topic::Precision, by, Some(target));
    question.models = distinct(game, choices.into_iter());

    question.models.sort_by_key(|&model| {
        (
            std::cmp::Reverse(game.profile(model).points),
            game[model].wounds,
        )
    });
    if question.models.len() == 1 || game[by].side == Side::Attacker {
        return Ok(question.chosen(Answer::Yes));
    }
    let answer = questions::decide(game, &question).ok_or(Asked)?;
    Ok(question.chosen(answer))
}
