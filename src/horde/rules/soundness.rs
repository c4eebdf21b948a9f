//! Checks a game that was read from a file, so that a damaged save is refused instead of panicking.

use super::{arrivals, movement};
use crate::horde::army::{Attack, HIGHEST};
use crate::horde::ids::{ModelId, Side};
use crate::horde::state::{
    Battle, Choice, Command, Fight, Game, Lane, March, Model, Origin, Phase, Reason, Stage, Task,
    Unit, Wounds,
};
use crate::horde::state::{Idea, TurnPlan};
use crate::horde::terrain::Spot;
use crate::horde::terrain::limits::{COORDINATE, is_in_bounds};

const LAST_ROUND: u32 = 100_000;
/// More wounds than any pool holds.
const MOST_WOUNDS: u16 = 10_000;

pub fn validate(game: &Game) -> Result<(), String> {
    let setup = game.setup();
    if !(1..=game.level.latest_start()).contains(&setup.start_round)
        || setup.options != game.options
    {
        return Err("the game's set-up cannot be right".to_owned());
    }
    let checks: [(&str, fn(&Battle) -> bool); 10] = [
        ("round", has_sound_round),
        ("models", |game| {
            game.models
                .iter()
                .zip(0..)
                .all(|(model, id)| model.id.0 == id && is_sound_model(game, model))
        }),
        ("units", |game| {
            game.units
                .iter()
                .zip(0..)
                .all(|(unit, id)| unit.id.0 == id && is_sound_unit(game, unit))
        }),
        ("rosters", has_sound_rosters),
        ("fights", |game| {
            game.fights
                .iter()
                .chain([&game.fight])
                .all(|fight| is_sound_fight(game, fight))
        }),
        ("unfinished orders", has_sound_orders),
        ("dangerous terrain", |game| {
            game.risks.iter().all(|risk| game.has_model(risk.model))
        }),
        ("casualty list", has_sound_tally),
        ("mission", super::mission::is_sound),
        ("enemy's plans", |game| {
            is_sound_march(game, &game.march)
                && is_sound_plan(game, &game.plan)
                && has_sound_reserves(game)
        }),
    ];
    match checks.into_iter().find(|(_, is_sound)| !is_sound(game)) {
        Some((part, _)) => Err(format!("the game's {part} cannot be right")),
        None => Ok(()),
    }
}

fn has_models(battle: &Battle, models: &[ModelId]) -> bool {
    models.iter().all(|&model| battle.has_model(model))
}

fn is_on_board(battle: &Battle, spot: Spot) -> bool {
    let terrain = &battle.level.terrain;
    terrain.on_board(spot.at, 0.0) && terrain.has_floor(spot)
}

fn has_sound_round(battle: &Battle) -> bool {
    let is_deploying = battle.phase == Phase::Deployment;
    battle.round <= LAST_ROUND
        && is_deploying == (battle.round == 0)
        && (!is_deploying
            || (battle.side == Side::Defender
                && battle.agenda.is_empty()
                && battle.fights().next().is_none()
                && (battle.tally.deaths.is_empty() || battle.level.mission().is_some())))
        && battle.wrecks.len() <= battle.models.len()
        && has_models(battle, &battle.wrecks)
        && has_models(battle, &battle.fallen)
        && battle.fallen.iter().all(|&model| !battle[model].is_alive())
}

fn is_sound_model(battle: &Battle, model: &Model) -> bool {
    let profile = battle
        .catalogue()
        .profiles()
        .get(usize::from(model.profile.0));
    profile.is_some_and(|profile| {
        model.wounds <= profile.wounds
            && model.radius == profile.radius()
            && model.half_length == profile.half_length()
    }) && battle.has_unit(model.unit)
        && battle.has_unit(model.home)
        && battle[model.unit].side == battle[model.home].side
        && battle[model.unit]
            .models
            .iter()
            .filter(|&&other| other == model.id)
            .count()
            == usize::from(model.is_alive())
        && is_on_board(battle, model.spot)
        && model.facing.is_finite()
}

fn is_sound_unit(battle: &Battle, unit: &Unit) -> bool {
    let turn = &unit.turn;
    usize::from(unit.profile.0) < battle.catalogue().profiles().len()
        && unit
            .models
            .iter()
            .all(|&model| battle.has_model(model) && battle[model].unit == unit.id)
        && [turn.shot_at(), turn.charged()]
            .into_iter()
            .flatten()
            .all(|other| battle.has_unit(other))
        && [turn.terrain_roll, turn.used.packs]
            .into_iter()
            .flatten()
            .all(|roll| roll <= 6)
        && turn
            .run_roll()
            .is_none_or(|inches| inches <= movement::LONGEST_BOOST)
        && [unit.aboard, turn.used.left]
            .into_iter()
            .flatten()
            .all(|other| battle.has_unit(other) && other != unit.id)
        && turn.used.orders <= 2
        && (unit.is_alive() || !unit.locked)
}

fn has_sound_rosters(battle: &Battle) -> bool {
    let riding = battle
        .units
        .iter()
        .filter(|unit| unit.aboard.is_some() && unit.is_alive());
    riding.map(|unit| unit.id).eq(battle.riders.iter().copied())
        && Side::BOTH.into_iter().all(|side| {
            let alive = battle
                .units
                .iter()
                .filter(|unit| unit.side == side && unit.is_alive() && unit.aboard.is_none());
            alive
                .map(|unit| unit.id)
                .eq(battle.roster(side).iter().copied())
        })
}

fn is_sound_fight(battle: &Battle, fight: &Fight) -> bool {
    fight.units.iter().all(|&unit| battle.has_unit(unit))
        && fight.duel.is_none_or(|pair| has_models(battle, &pair))
        && [fight.parley.challenger, fight.parley.shamed]
            .into_iter()
            .flatten()
            .all(|model| battle.has_model(model))
        && fight
            .order
            .iter()
            .all(|&(model, initiative)| battle.has_model(model) && initiative <= HIGHEST)
}

fn has_sound_orders(battle: &Battle) -> bool {
    let question = battle.question.as_ref().is_none_or(|question| {
        battle.has_unit(question.unit)
            && question.enemy.is_none_or(|enemy| battle.has_unit(enemy))
            && has_models(battle, &question.models)
    });
    let moving = battle.moving.as_ref().is_none_or(|moving| {
        battle.has_unit(moving.unit)
            && (moving.free.is_some()
                || (battle.side, battle.stage) == (battle[moving.unit].side, Stage::Orders))
            && moving.origins.iter().all(|&(model, spot, facing)| {
                battle.has_model(model) && is_on_board(battle, spot) && facing.is_finite()
            })
    });
    question && moving && battle.agenda.iter().all(|task| is_sound_task(battle, task))
}

fn is_sound_task(battle: &Battle, task: &Task) -> bool {
    match *task {
        Task::OpenPhase
        | Task::ClosePhase
        | Task::CountLosses
        | Task::EndSwoops
        | Task::Challenge
        | Task::Strike(_)
        | Task::FightResult
        | Task::Pursue
        | Task::Fear
        | Task::Judge
        | Task::Settle => true,
        Task::Shock(ref shock) => {
            battle.has_model(shock.tank)
                && battle.profile(shock.tank).has_hull()
                && is_in_bounds(shock.from)
                && is_in_bounds(shock.to)
                && shock.met.iter().all(|&unit| battle.has_unit(unit))
                && shock.hero.is_none_or(|model| battle.has_model(model))
        }
        Task::Choose(Choice::Duel { from }) => from.is_none_or(|model| battle.has_model(model)),
        Task::Choose(Choice::Stand { unit, tank }) => {
            battle.has_unit(unit) && battle.has_model(tank)
        }
        Task::Regroup(unit)
        | Task::Instinct(unit)
        | Task::Drift(unit)
        | Task::Pinning(unit)
        | Task::Grenades(unit)
        | Task::HitAndRun(unit)
        | Task::FreeMove { unit, .. }
        | Task::Morale { unit, .. } => battle.has_unit(unit),
        Task::Choose(
            Choice::FreeMove { unit, .. }
            | Choice::Dominion(unit)
            | Choice::Form(unit)
            | Choice::Brood { mother: unit, .. },
        ) => battle.has_unit(unit),
        Task::Choose(Choice::Orders | Choice::Arrival(_)) => false,
        Task::Burst(model)
        | Task::Explosion(model)
        | Task::Backlash(model)
        | Task::BailOut(model) => battle.has_model(model),
        Task::Cast { model, target, .. } | Task::Bomb { model, target } => {
            battle.has_model(model) && battle.has_unit(target)
        }
        Task::Grounding { unit, by: target }
        | Task::Overwatch { unit, target }
        | Task::Charge { unit, target } => battle.has_unit(unit) && battle.has_unit(target),
        Task::Fire(ref volley) => {
            let picked = volley.picks.iter().flat_map(|pick| pick.1.iter().copied());
            let mut weapons = [volley.weapon, volley.grenade]
                .into_iter()
                .flatten()
                .chain(picked);
            battle.has_unit(volley.unit)
                && battle.has_unit(volley.target)
                && weapons.all(|weapon| battle.has_weapon(weapon))
        }
        Task::Wounds(ref wounds) => is_sound_wounds(battle, wounds),
    }
}

fn is_sound_wounds(battle: &Battle, wounds: &Wounds) -> bool {
    let is_sound = |attack: &Attack| attack.strength <= HIGHEST;
    let origin = match &wounds.origin {
        Origin::Firers(models) | Origin::Fighters(models) => has_models(battle, models),
        Origin::Marker(spot) => spot.at.is_finite(),
        Origin::Only(model) => battle.has_model(*model),
    };
    origin
        && battle.has_unit(wounds.target)
        && battle.has_unit(wounds.by)
        && [wounds.leech, wounds.victim, wounds.picked]
            .into_iter()
            .flatten()
            .all(|model| battle.has_model(model))
        && wounds.pools.iter().all(|pool| {
            pool.count <= MOST_WOUNDS
                && is_sound(&pool.attack)
                && pool.striker.is_none_or(|id| battle.has_profile(id))
        })
}

fn has_sound_reserves(battle: &Battle) -> bool {
    let (due, roll) = (&battle.reserves.due, battle.reserves.roll);
    let is_their_move = (battle.side, battle.phase) == (Side::Attacker, Phase::Movement);
    (due.is_empty() || is_their_move)
        && (due
            .iter()
            .chain(&battle.reserves.waiting)
            .chain(&battle.reserves.foretold))
        .all(|reserve| !reserve.models(&battle.level).is_empty())
        && roll.is_none_or(|roll| {
            roll.inches <= 6
                && due
                    .front()
                    .is_some_and(|&next| arrivals::entrants(battle, next, roll.models).is_ok())
        })
}

pub fn is_sound_march(battle: &Battle, march: &March) -> bool {
    let is_sound = |lane: &Lane| {
        lane.route.iter().copied().all(is_in_bounds)
            && (0.0..=*COORDINATE.end()).contains(&lane.half_width)
    };
    march.units.iter().all(|&unit| battle.has_unit(unit)) && march.lanes.iter().all(is_sound)
}

pub fn is_sound_plan(battle: &Battle, plan: &TurnPlan) -> bool {
    let mut units = plan.idea.units().into_iter().flatten();
    units.all(|unit| battle.has_unit(unit))
        && !matches!(plan.idea, Idea::Go { to, .. } if !is_on_board(battle, to))
}

pub fn is_sound_reason(battle: &Battle, reason: &Reason, command: &Command) -> bool {
    let Reason::Order {
        unit,
        target,
        route,
        ..
    } = reason
    else {
        return true;
    };
    let is_arriving =
        matches!(command, Command::Enter(_) | Command::Appear(_)) && *unit == battle.next_ids().0;
    (battle.has_unit(*unit) || is_arriving)
        && target.is_none_or(|model| battle.has_model(model))
        && route.iter().all(|spot| is_in_bounds(spot.at))
}

fn has_sound_tally(battle: &Battle) -> bool {
    battle.tally.deaths.iter().all(|death| {
        battle.has_profile(death.profile)
            && death.striker.is_none_or(|id| battle.has_profile(id))
            && death
                .by
                .into_iter()
                .chain([death.unit])
                .all(|unit| battle.has_unit(unit))
            && is_on_board(battle, death.spot)
    })
}
