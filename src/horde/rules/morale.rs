//! Morale, pinning, falling back, regrouping and Instinctive Behaviour.

use super::biomorphs::HAZARD;
use super::rolls::{self, total};
use super::{assault, conditions, movement, questions, roster};
use crate::horde::army::{Body, Profile, Purpose, Rule};
use crate::horde::formation::{BERTH, Stride};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::state::{
    Answer, Battle, Events, Fate, Game, Instinct, Model, MoveKind, Movement, Notice, Origin,
    Question, Task, Topic, Until, Wounds, notify,
};

const REGROUP_MOVE: u8 = 3;
/// A unit is boxed in if even this roll would get it nowhere.
const LONGEST_FLIGHT: f32 = 12.0;
/// A base this near to the edge has touched it.
const AT_THE_EDGE: f32 = 0.01;

/// What falling back from where it stands would risk for a unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Peril {
    BoxedIn,
    /// The edge is this many inches away, which one roll could cover.
    Edge(f32),
}

fn gets_away(battle: &Battle, strides: &[Stride]) -> bool {
    strides
        .iter()
        .any(|stride| battle.terrain().path_length(&stride.path) > BERTH)
}

/// Queues a test for each free unit that lost a quarter of its models in this phase.
pub fn count_losses(game: &mut Game) {
    let units = game.all_units();
    let shaken = units.filter(|unit| {
        4 * unit.models.len() <= 3 * usize::from(unit.phase_size)
            && !unit.locked
            && !unit.falling_back
    });
    let tests: Vec<Task> = shaken
        .map(|unit| Task::Morale {
            unit: unit.id,
            penalty: unit.turn.shocks.harrowing.into(),
        })
        .collect();
    game.follow_with_all(tests);
}

/// A unit that breaks in a fight stays put until the winners have had their chance to catch it.
pub fn test_morale(game: &mut Game, unit: UnitId, penalty: u8, events: &mut Events) {
    if !game[unit].is_alive() || conditions::is_fearless(game, unit) {
        return;
    }
    let minus: u8 = if conditions::has(game, unit, Rule::Stubborn) {
        0
    } else {
        penalty
    };
    let leadership = conditions::leadership(game, unit).saturating_sub(minus);
    let mut on_purpose = false;
    if game[unit].side == Side::Defender
        && (game[unit].rules.has(Rule::CombatTactics) || assault::is_helpless(game, unit))
    {
        let question = Question {
            number: leadership.max(2).into(),
            ..Question::new(Topic::CombatTactics, unit, None)
        };
        match questions::decide(game, &question) {
            Some(answer) => on_purpose = answer != Answer::No,
            None => return game.follow_with(Task::Morale { unit, penalty }),
        }
    }
    if !on_purpose && rolls::roll_leadership(game, Purpose::Morale, unit, leadership, events).0 {
        return;
    }
    if !on_purpose && second_chance(game, unit, events) {
        let leadership: u8 = conditions::leadership(game, unit).saturating_sub(minus);
        if rolls::roll_leadership(game, Purpose::Morale, unit, leadership, events).0 {
            return;
        }
    }
    notify(events, unit, Notice::Broke { on_purpose });
    let broken = game.unit_mut(unit);
    (broken.falling_back, broken.gone_to_ground) = (true, Until::default());
    if !broken.locked {
        fall_back(game, unit, events);
    }
}

/// Whether a rule gives a failed morale test again, and what that costs.
fn second_chance(game: &mut Game, unit: UnitId, events: &mut Events) -> bool {
    let bearer: Option<Rule> = game[unit]
        .rules
        .first_of(&[Rule::Execution, Rule::Bosspole]);
    let others = game
        .members(unit)
        .filter(|model| bearer.is_some_and(|rule| !game[model.profile].has(rule)));
    let rank = |model: &&Model| {
        (
            game[model.profile].has(Rule::Character),
            game[model.profile].leadership,
            game[model.profile].points,
        )
    };
    let victim: Option<ModelId> = match bearer {
        Some(Rule::Execution) => others.max_by_key(rank),
        _ => others.min_by_key(rank),
    }
    .map(|model| model.id);
    let is_steadied: bool = conditions::has(game, unit, Rule::Steadied);
    match bearer.zip(victim) {
        Some((Rule::Execution, victim)) => {
            notify(events, unit, Notice::SecondChance(Rule::Execution));
            roster::remove(game, victim, Fate::Executed, None, events);
        }
        _ if is_steadied => notify(events, unit, Notice::SecondChance(Rule::Steadied)),
        Some((rule, victim)) => {
            notify(events, unit, Notice::SecondChance(rule));
            game.follow_with_all(
                Wounds::new(unit, unit, Origin::Only(victim))
                    .with(1, HAZARD)
                    .into_task(),
            );
        }
        None => return false,
    }
    true
}

pub fn fall_back(game: &mut Game, unit: UnitId, events: &mut Events) {
    let allowance = f32::from(rolls::roll_for(
        game,
        Purpose::FallBack,
        unit,
        2 + usize::from(game.all_are(unit, Profile::is_fast)),
        total,
        events,
    ));
    let crowd = game.crowd();
    let strides = crowd.flee(unit, allowance);
    if !gets_away(game, &strides) && !gets_away(game, &crowd.flee(unit, LONGEST_FLIGHT)) {
        let at_edge = is_at_edge(game, unit);
        return roster::destroy(
            game,
            unit,
            if at_edge { Fate::Fled } else { Fate::Trapped },
            None,
            events,
        );
    }
    movement::shift_checked(game, unit, MoveKind::FallBack, allowance, strides, events);
    if is_at_edge(game, unit) {
        roster::destroy(game, unit, Fate::Fled, None, events);
    }
}

pub fn peril_of_flight(battle: &Battle, unit: UnitId) -> Option<Peril> {
    if !gets_away(battle, &battle.crowd().flee(unit, LONGEST_FLIGHT)) {
        return Some(Peril::BoxedIn);
    }
    let half = battle.terrain().size() / 2.0;
    let ways = battle.members(unit).map(|model| {
        let descent = battle.terrain().elevation(model.spot);
        (half - model.spot.at.abs()).min_element() - model.radius + descent
    });
    let nearest = ways.reduce(f32::min)?;
    (nearest <= LONGEST_FLIGHT).then_some(Peril::Edge(nearest))
}

fn is_at_edge(battle: &Battle, unit: UnitId) -> bool {
    battle.members(unit).any(|model| {
        !battle
            .terrain()
            .on_board(model.spot.at, model.radius + AT_THE_EDGE)
    })
}

/// The test to regroup, which a remnant passes only on a double 1.
pub fn rallies(game: &mut Game, id: UnitId, events: &mut Events) -> bool {
    let unit = &game[id];
    let is_remnant = 4 * unit.models.len() < usize::from(unit.starting_size)
        && !unit.rules.has(Rule::IndependentCharacter);
    let leadership = if is_remnant {
        2
    } else {
        conditions::leadership(game, id)
    };
    let rallies = unit.rules.has(Rule::KnowNoFear)
        || conditions::is_fearless(game, id)
        || rolls::roll_leadership(game, Purpose::Regroup, id, leadership, events).0;
    if rallies {
        game.unit_mut(id).falling_back = false;
        notify(events, id, Notice::Regrouped);
    }
    rallies
}

pub fn regroup(game: &mut Game, unit: UnitId, events: &mut Events) {
    if !game[unit].is_alive() {
        return;
    }
    if !rallies(game, unit, events) {
        return fall_back(game, unit, events);
    }
    if !game[unit].rules.has(Rule::KnowNoFear) {
        game.unit_mut(unit).turn.movement = Movement::Regrouped;
    }
    game.follow_with(Task::FreeMove {
        unit,
        kind: MoveKind::Regroup,
        allowance: REGROUP_MOVE,
    });
}

pub fn can_go_to_ground(battle: &Battle, id: UnitId) -> bool {
    let unit = &battle[id];
    let is_busy = unit.locked || unit.falling_back || battle.lasts(unit.gone_to_ground);
    unit.is_alive()
        && !is_busy
        && unit.aboard.is_none()
        && battle[unit.profile].body == Body::Infantry
        && !unit.rules.has(Rule::Bike)
        && !conditions::is_fearless(battle, id)
}

pub fn go_to_ground(game: &mut Game, unit: UnitId, notice: Notice, events: &mut Events) {
    game.unit_mut(unit).gone_to_ground = conditions::through_next_turn_of(game, unit);
    notify(events, unit, notice);
}

pub fn test_pinning(game: &mut Game, unit: UnitId, events: &mut Events) {
    let is_due = std::mem::take(&mut game.unit_mut(unit).turn.shocks.pinning);
    if is_due
        && can_go_to_ground(game, unit)
        && !rolls::passes_leadership(game, Purpose::Pinning, unit, events)
    {
        if conditions::has(game, unit, Rule::Steadied) {
            notify(events, unit, Notice::SecondChance(Rule::Steadied));
            if rolls::passes_leadership(game, Purpose::Pinning, unit, events) {
                return;
            }
        }
        go_to_ground(game, unit, Notice::Pinned, events);
    }
}

pub fn test_instinct(game: &mut Game, id: UnitId, events: &mut Events) {
    let unit = &game[id];
    let instinct = match unit.rules {
        rules if rules.has(Rule::Lurk) => Instinct::Lurk,
        rules if rules.has(Rule::Feed) => Instinct::Feed,
        _ => return,
    };
    let is_exempt = unit.locked
        || unit.falling_back
        || game.lasts(unit.gone_to_ground)
        || conditions::in_synapse(game, id);
    if !is_exempt && !rolls::passes_leadership(game, Purpose::Instinct, id, events) {
        game.unit_mut(id).turn.instinct = Some(instinct);
        notify(events, id, Notice::Instinct(instinct));
    }
}
