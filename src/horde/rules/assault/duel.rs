//! Challenges. An attacker without the Challenger rule never issues one and never refuses one.

use super::{blows, initiative, stance};
use crate::horde::army::Rule;
use crate::horde::ids::{ModelId, Models, Side, UnitId};
use crate::horde::rules::{movement, questions};
use crate::horde::state::{
    Answer, Battle, Choice, Events, Game, Notice, Question, Task, Topic, notify,
};

/// How many onlookers give their champion one re-roll.
const ONLOOKERS: usize = 5;

/// A side's engaged characters, the most valuable first.
pub fn champions(battle: &Battle, side: Side) -> Models {
    let led = super::fighting(battle, side)
        .into_iter()
        .filter(|&unit| battle[unit].rules.has(Rule::Character));
    let engaged = led
        .flat_map(|unit| blows::engaged(battle, unit))
        .map(|pair| pair.0);
    let mut champions: Models = engaged
        .filter(|&model| battle.profile(model).has(Rule::Character))
        .collect();
    champions.sort_by_key(|&model| std::cmp::Reverse(battle.profile(model).points));
    champions
}

/// If one enemy is alone in this fight: the share of its wounds that the defenders' blows should
/// take, all of which a duel would shut out.
pub fn blows_at_stake(battle: &Battle) -> Option<f64> {
    let [enemy] = super::fighting(battle, Side::Attacker)[..] else {
        return None;
    };
    let [model] = battle[enemy].models[..] else {
        return None;
    };
    let blows = |unit: UnitId| {
        stance::melee_mean(battle, unit, enemy, battle[unit].turn.charged().is_some())
    };
    let wounds: f64 = super::fighting(battle, Side::Defender)
        .into_iter()
        .map(blows)
        .sum();
    Some(wounds / f64::from(battle[model].wounds))
}

/// The start of a fight: any challenge, the order of blows, and Hammer of Wrath.
pub fn challenge(game: &mut Game, events: &mut Events) {
    if game.fight.duel.is_none() && parley(game, events).is_none() {
        return;
    }

    count_onlookers(game);
    initiative::order_blows(game, events);
    blows::hammer_of_wrath(game, events);
}

/// The side whose turn it is may challenge first. `None` while a player has yet to answer.
fn parley(game: &mut Game, events: &mut Events) -> Option<()> {
    if Side::BOTH
        .iter()
        .any(|&side| champions(game, side).is_empty())
    {
        return Some(());
    }
    for side in [game.side, game.side.enemy()] {
        if game.fight.parley.challenger.is_none() && !game.fight.parley.is_past[side as usize] {
            game.fight.parley.challenger = choose(game, side, None)?;
            game.fight.parley.is_past[side as usize] = true;
        }
    }
    if let Some(challenger) = game.fight.parley.challenger {
        let side: Side = game.side_of(challenger).enemy();
        match choose(game, side, Some(challenger))? {
            Some(champion) => begin_duel(game, challenger, champion, events),
            None => {
                let shamed: ModelId = champions(game, side)[0];
                game.fight.parley.shamed = Some(shamed);
                notify(
                    events,
                    game[shamed].unit,
                    Notice::Refused { challenger, shamed },
                );
            }
        }
    }
    Some(())
}

/// The character, if any, who issues a side's challenge or takes up the one `from` the enemy.
fn choose(game: &mut Game, side: Side, from: Option<ModelId>) -> Option<Option<ModelId>> {
    let (own, enemy) = (
        champions(game, side),
        from.unwrap_or(champions(game, side.enemy())[0]),
    );
    let is_instinctive: bool = side == Side::Attacker
        && !own
            .iter()
            .any(|&model| game.profile(model).has(Rule::Challenger));
    // One who stands alone has nobody to hide behind.
    if is_instinctive || (from.is_some() && super::fighters(game, side).count() == 1) {
        return Some(from.map(|_| own[0]));
    }
    let topic: Topic = if from.is_some() {
        Topic::Duel
    } else {
        Topic::Challenge
    };
    let question: Question = Question {
        models: own.iter().copied().collect(),
        ..Question::new(topic, game[own[0]].unit, Some(game[enemy].unit))
    };
    let answer: Option<Answer> = match side {
        Side::Defender => questions::decide(game, &question),
        Side::Attacker => game.answer.take(),
    };
    if answer.is_none() {
        game.follow_with(Task::Challenge);
        game.follow_with_all(
            (side == Side::Attacker).then_some(Task::Choose(Choice::Duel { from })),
        );
    }
    answer.map(|answer| question.chosen(answer))
}

/// One of the pair changes places with a squadmate to meet the other. If neither can, they
/// count as touching.
fn begin_duel(game: &mut Game, challenger: ModelId, champion: ModelId, events: &mut Events) {
    let mut pair: [ModelId; 2] = [challenger, champion];
    pair.sort_by_key(|&model| game.side_of(model));
    game.fight.duel = Some(pair);
    notify(
        events,
        game[challenger].unit,
        Notice::Duel {
            challenger,
            champion,
        },
    );
    for (model, rival) in [(challenger, champion), (champion, challenger)] {
        let unit = game[model].unit;
        let mate = game
            .members(unit)
            .find(|mate| mate.radius == game[model].radius && game.in_contact(mate.id, rival));
        if let Some(mate) =
            mate.filter(|_| !game.base(&game[model]).touches(&game.base(&game[rival])))
        {
            let swapped = [(model, mate.spot), (mate.id, game[model].spot)];
            movement::place(game, unit, swapped, events);
        }
    }
}

fn count_onlookers(game: &mut Game) {
    for side in Side::BOTH {
        if game.fight.duel.is_some() && super::fighters(game, side.enemy()).count() == 1 {
            let onlookers = super::fighters(game, side).count().saturating_sub(1);
            game.fight.support[side as usize] = (onlookers / ONLOOKERS).min(u8::MAX.into()) as u8;
        }
    }
}

/// Spends one of a duellist's re-rolls, if it has any left.
pub fn spend_support(game: &mut Game, model: ModelId) -> bool {
    let side = game.side_of(model) as usize;
    let has_one = game.fight.is_duelling(model) && game.fight.support[side] > 0;
    game.fight.support[side] -= u8::from(has_one);
    has_one
}
