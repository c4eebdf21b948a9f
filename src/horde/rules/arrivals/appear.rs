//! Units that are put down on the board: broods that are born, and those that lay hidden.

use crate::horde::army::{ProfileId, Purpose, Role, Rule};
use crate::horde::formation::{Base, Stride};
use crate::horde::ids::{UnitId, most_common};
use crate::horde::level::Muster;
use crate::horde::rules::rolls::{self, Handful, tell_roll, total};
use crate::horde::state::{
    Arrival, Battle, Choice, Event, Events, Game, Goal, Notice, Phase, Reason, Refusal, Task,
    notify, refuse_if,
};
use crate::horde::terrain::{Spot, TOLERANCE, sight};

/// How far from its mother a newborn may be.
pub const BIRTH_RANGE: f32 = 6.0;

/// The models that a choice would put down.
pub fn appearing(battle: &Battle, choice: Choice) -> Option<Muster> {
    match choice {
        Choice::Arrival(reserve) => reserve.muster(&battle.level),
        Choice::Brood { mother, count } => {
            let young = battle
                .members(mother)
                .next()
                .and_then(|model| battle[model.profile].kit.spawns)?;
            Some(Muster {
                name: battle[young].name_for(count.into()),
                models: vec![young; count.into()],
            })
        }
        _ => None,
    }
}

pub fn lies_hidden(battle: &Battle, models: &[ProfileId]) -> bool {
    most_common(models.iter().copied()).is_some_and(|id| battle[id].role == Role::Infiltrator)
}

/// Whether a model with Infiltrate is far enough from every enemy here.
pub fn may_infiltrate(battle: &Battle, base: &Base, profile: ProfileId) -> bool {
    const UNSEEN: f32 = 12.0;
    const SEEN: f32 = 18.0;
    battle.models_of(base.side.enemy()).all(|enemy| {
        let distance: f32 = battle.apart_from(enemy, base.spot, base.radius);
        let is_seen = || {
            sight::sees_model(
                battle.terrain(),
                battle.eye(enemy.id),
                base.spot,
                base.radius,
                battle[profile].height,
            )
        };
        distance > SEEN || (distance > UNSEEN && !is_seen())
    })
}

pub fn check_appearing(battle: &Battle, choice: Choice, spots: &[Spot]) -> Result<(), Refusal> {
    let models = appearing(battle, choice).ok_or(Refusal::NotNow)?.models;
    let is_too_many = spots.len() > models.len().min(super::room_left(battle));
    refuse_if([(is_too_many, Refusal::NoRoom)])?;
    let bases = super::newcomers_at(battle, &models, spots.iter().copied());
    battle.crowd().check_placing(&bases)?;
    let is_in_place = |base: &Base| match choice {
        Choice::Brood { mother, .. } => battle
            .members(mother)
            .any(|model| base.distance(&battle.base(model)) <= BIRTH_RANGE + TOLERANCE),
        _ if models.iter().all(|&id| battle[id].has(Rule::Dormant)) => {
            let mut lairs = battle.terrain().features().iter();
            lairs.any(|lair| (lair.is_ruin() || lair.is_area()) && lair.contains(base.spot.at))
        }
        _ if models.iter().any(|&id| battle[id].has(Rule::Infiltrate)) => {
            may_infiltrate(battle, base, models[0])
        }
        _ => true,
    };
    let is_hidden = lies_hidden(battle, &models) && battle.reserves.roll.is_none();
    refuse_if([
        (
            matches!(choice, Choice::Arrival(_)) && !is_hidden,
            Refusal::Unable,
        ),
        (!bases.iter().all(is_in_place), Refusal::Nowhere),
    ])
}

pub fn appear(
    game: &mut Game,
    choice: Choice,
    spots: &[Spot],
    reason: Option<&Reason>,
    events: &mut Events,
) {
    let is_born = matches!(choice, Choice::Brood { .. });
    if let Some(Muster { name, models }) = appearing(game, choice) {
        let lost = models.len() - spots.len();
        if lost > 0 {
            let (kind, verb) = (
                game[models[0]].name_for(lost),
                if lost == 1 { "is" } else { "are" },
            );
            events.tell(|| {
                Event::Remark(format!(
                    "{lost} {kind} found no room to appear, and {verb} lost."
                ))
            });
        }
        let bases = super::newcomers_at(game, &models, spots.iter().copied());
        let strides = Vec::from_iter(bases.iter().map(|base| Stride::placing(base.id, base.spot)));
        let arrival = if is_born {
            Arrival::Born
        } else {
            Arrival::Ambush
        };
        if !strides.is_empty() {
            super::arrive(game, &name, &models, strides, arrival, 0.0, reason, events);
        }
    }
    if !is_born {
        game.reserves.due.pop_front();
        super::next_arrival(game, events);
    }
}

/// Whether a spawner may give birth now: once a turn, before it moves, even in a fight.
pub fn can_give_birth(battle: &Battle, unit: UnitId) -> Result<(), Refusal> {
    let unit = battle.living_unit(unit)?;
    refuse_if([
        (
            battle.phase != Phase::Movement || battle.side != unit.side,
            Refusal::NotNow,
        ),
        (
            battle[unit.profile].kit.spawns.is_none() || unit.spent || unit.turn.used.birth,
            Refusal::Unable,
        ),
        // What a bomber or a battery spawns is sown by its shells.
        (battle[unit.profile].role != Role::Spawner, Refusal::Unable),
        (unit.turn.arrival.is_some(), Refusal::JustArrived),
        (unit.turn.has_moved(), Refusal::Moved),
    ])
}

/// Rolls the size of a brood. A double makes it the last.
pub fn roll_birth(game: &mut Game, unit: UnitId, events: &mut Events) {
    let dice: Handful = rolls::handful(game, 3);
    tell_roll(
        events,
        Purpose::Birth,
        unit,
        &dice,
        Goal::Gives(total(&dice)),
        None,
    );
    game.unit_mut(unit).turn.used.birth = true;
    if dice[0] == dice[1] || dice[1] == dice[2] || dice[0] == dice[2] {
        game.unit_mut(unit).spent = true;
        notify(events, unit, Notice::Spent);
    }
    game.follow_with(Task::Choose(Choice::Brood {
        mother: unit,
        count: total(&dice),
    }));
}
