//! The turn: its phases, and the agenda of tasks that one command sets off.
//!
//! A task that needs a player's answer goes back on the agenda, so a game can be saved at any prompt.

use super::{
    arrivals, assault, biomorphs, damage, mission, morale, movement, reanimation, shooting,
    stalemate, vehicles,
};
use crate::horde::army::{Power, Rule};
use crate::horde::ids::{Side, UnitId};
use crate::horde::level::Objective;
use crate::horde::state::{
    Battle, Choice, Ending, Event, Events, Footing, Game, Outcome, Pace, Phase, Stage, Strength,
    Task, ThisTurn,
};
use crate::mission::Moment;

pub fn step(game: &mut Game, events: &mut Events) {
    match (game.stage, game.next_fight()) {
        (Stage::Closed, _) => begin_phase(game, events),
        (Stage::Fights, Some(fight)) => assault::begin_fight(game, fight),
        _ => wind_up_phase(game, events),
    }
}

pub fn end_orders(game: &mut Game) {
    game.stage = match game.phase {
        Phase::Assault => Stage::Fights,
        _ => Stage::Closing,
    };
}

/// Carries out tasks until none is left, a player is needed, or the game ends.
pub fn work(game: &mut Game, events: &mut Events) {
    while game.outcome.is_none() && game.question.is_none() && game.free_move().is_none() {
        movement::test_risks(game, events);
        // Blows struck together all land, even if the last defender falls to the first of them.
        let landing = matches!(game.agenda.front(), Some(Task::Wounds(_)));
        if !landing {
            mission::judge_if_wiped_out(game, events);
        }
        if let Some(reason) = ending(game).filter(|_| !landing) {
            tell_board(game, events);
            return finish(game, reason, events);
        }
        let Some(task) = game
            .agenda
            .pop_front_if(|task| !matches!(task, Task::Choose(_)))
        else {
            return;
        };
        perform(game, task, events);
        game.answer = None;
    }
}

fn perform(game: &mut Game, task: Task, events: &mut Events) {
    match task {
        Task::OpenPhase => (game.stage, game.is_marshalled) = (Stage::Orders, false),
        Task::Choose(_) => {}
        Task::EndSwoops => arrivals::end_swoops(game),
        Task::ClosePhase => close_phase(game, events),
        Task::Regroup(unit) => morale::regroup(game, unit, events),
        Task::Instinct(unit) => morale::test_instinct(game, unit, events),
        Task::Drift(unit) => shooting::drift(game, unit, events),
        Task::FreeMove {
            unit,
            kind,
            allowance,
        } => movement::offer_free_move(game, unit, kind, allowance, events),
        Task::Fire(volley) => shooting::fire(game, &volley, events),
        Task::Cast {
            model,
            power,
            target,
        } => shooting::manifest(game, model, power, target, events),
        Task::Bomb { model, target } => shooting::bomb(game, model, target, events),
        Task::Wounds(wounds) => damage::allocate(game, wounds, events),
        Task::Pinning(unit) => morale::test_pinning(game, unit, events),
        Task::Grounding { unit, by } => shooting::test_grounding(game, unit, by, events),
        Task::Burst(mine) => shooting::burst(game, mine, events),
        Task::Explosion(walker) => damage::explode(game, walker, events),
        Task::Backlash(mother) => biomorphs::backlash(game, mother, events),
        Task::CountLosses => morale::count_losses(game),
        Task::Morale { unit, penalty } => morale::test_morale(game, unit, penalty, events),
        Task::Overwatch { unit, target } => assault::overwatch(game, unit, target, events),
        Task::Charge { unit, target } => assault::roll_charge(game, unit, target, events),
        Task::Challenge => assault::challenge(game, events),
        Task::Strike(initiative) => assault::strike(game, initiative, events),
        Task::FightResult => assault::judge_fight(game, events),
        Task::Pursue => assault::pursue(game, events),
        Task::HitAndRun(unit) => assault::hit_and_run(game, unit, events),
        Task::Settle => assault::settle(game, events),
        Task::Fear => assault::test_fear(game, events),
        Task::Grenades(unit) => assault::choose_grenades(game, unit),
        Task::BailOut(vehicle) => vehicles::bail_out(game, vehicle, events),
        Task::Shock(shock) => vehicles::shock(game, shock, events),
        Task::Judge => mission::judge(game, Moment::BetweenRounds, events),
    }
}

fn begin_phase(game: &mut Game, events: &mut Events) {
    match game.phase {
        Phase::Movement => game.phase = Phase::Shooting,
        Phase::Shooting => game.phase = Phase::Assault,
        Phase::Deployment | Phase::Assault => begin_turn(game),
    }
    game.risks.clear();
    let (round, side, phase) = (game.round, game.side, game.phase);
    events.tell(|| Event::PhaseBegan { round, side, phase });
    for_each_unit(game, |game, id| {
        let unit = game.unit_mut(id);
        unit.phase_size = unit.models.len() as u16;
        (unit.turn.passed, unit.turn.shocks.harrowing) = (false, false);
    });
    if (side, phase) == (Side::Attacker, Phase::Movement) {
        mission::judge(game, Moment::RoundBegins, events);
    }
    match phase {
        Phase::Movement => upkeep(game, events),
        Phase::Assault => assault::prepare_assault(game),
        _ => {}
    }
    game.agenda.push_back(Task::OpenPhase);
}

fn begin_turn(game: &mut Game) {
    movement::part_from_the_fallen(game);
    game.side = game.side.enemy();
    game.phase = Phase::Movement;
    if game.side == Side::Attacker {
        game.round = (game.round + 1).max(game.setup.start_round);
    }
    for_each_unit(game, |game, id| {
        let unit = &mut game.battle.units[id.0 as usize];
        if unit.side == game.battle.side {
            unit.pace = Pace::Still;
        }
        unit.turn = ThisTurn {
            footing: if unit.locked {
                Footing::OffGuard
            } else {
                Footing::Ready
            },
            ..ThisTurn::default()
        };
        for model in &unit.models {
            let model = &mut game.battle.models[model.0 as usize];
            (model.moved, model.casts) = (false, 0);
        }
    });
}

/// Visits the units on the board and in transports. `visit` must neither add nor remove one.
pub fn for_each_unit(game: &mut Game, mut visit: impl FnMut(&mut Game, UnitId)) {
    for side in Side::BOTH {
        for index in 0..game.roster(side).len() {
            visit(game, game.roster(side)[index]);
        }
    }
    for index in 0..game.riders.len() {
        visit(game, game.riders[index]);
    }
}

fn upkeep(game: &mut Game, events: &mut Events) {
    for_each_unit(game, |game, unit| {
        if game[unit].side == game.side && game[unit].rules.has(Rule::Regeneration) {
            biomorphs::regenerate(game, unit, events);
        }
    });

    let own = || game.units(game.side);
    let instincts = game.setup.options.instinctive_behaviour;
    let blessings = own()
        .filter(|unit| {
            unit.side == Side::Attacker
                && shooting::can_bless(game, unit.id, Power::Dominion, unit.id).is_ok()
        })
        .map(|unit| Task::Choose(Choice::Dominion(unit.id)));
    let regroups = own()
        .filter(|unit| unit.falling_back)
        .map(|unit| Task::Regroup(unit.id));
    let tests = own()
        .filter(|_| instincts)
        .map(|unit| Task::Instinct(unit.id));
    let drifts = own()
        .filter(|unit| game.is_mine(unit.id))
        .map(|unit| Task::Drift(unit.id));
    let tasks: Vec<Task> = blessings
        .chain(regroups)
        .chain(tests)
        .chain(drifts)
        .collect();
    game.agenda.extend(tasks);
}

fn wind_up_phase(game: &mut Game, events: &mut Events) {
    game.follow_with(Task::ClosePhase);
    match game.phase {
        Phase::Deployment => {}
        Phase::Assault => biomorphs::spread_miasma(game, events),
        Phase::Shooting => game.follow_with(Task::CountLosses),
        Phase::Movement => {
            game.follow_with(Task::CountLosses);
            movement::join_nearby_characters(game, events);
            shooting::trip_mines(game, events);
        }
    }
}

fn close_phase(game: &mut Game, events: &mut Events) {
    game.stage = Stage::Closed;
    assault::release_idle_fights(game);
    reanimation::raise(game, events);
    if game.phase == Phase::Assault {
        // Between the turns, so that the new bases are on the table when their own begins.
        let hives = game
            .units(game.side.enemy())
            .filter(|unit| unit.rules.has(Rule::ScarabHive));
        for unit in Vec::from_iter(hives.map(|unit| unit.id)) {
            reanimation::work_hives(game, unit, events);
        }
    }
    mission::judge_if_wiped_out(game, events);
    if ending(game).is_some() {
        return;
    }
    let mut moment: Moment = Moment::PhaseEnds;
    if (game.side, game.phase) == (Side::Defender, Phase::Assault) {
        (game.tally.rounds_survived, moment) = (game.round, Moment::RoundEnds);
    }
    mission::judge(game, moment, events);
    if ending(game).is_some() {
        return;
    }
    tell_board(game, events);
    match (game.side, game.phase) {
        (_, Phase::Deployment) => record_strength(game),
        (Side::Defender, Phase::Assault) => {
            record_strength(game);
            let is_last = game
                .setup
                .last_round()
                .is_some_and(|last| game.round >= last);
            if stalemate::cause(game).is_some() {
                return finish(game, Ending::Stalemate, events);
            } else if is_last {
                return finish(game, Ending::RoundCap, events);
            }
        }
        _ => return,
    }
    mission::judge(game, Moment::BetweenRounds, events);
}

fn tell_board(battle: &Battle, events: &mut Events) {
    events.tell(|| Event::PhaseEnded {
        side: battle.side,
        phase: battle.phase,
        locked: battle
            .all_units()
            .filter_map(|unit| unit.locked.then_some(unit.id))
            .collect(),
        models: battle.models().map(|model| battle.figure(model)).collect(),
    });
}

fn record_strength(game: &mut Game) {
    let round = game.round.max(game.setup.start_round - 1);
    let mut strength = Strength {
        round,
        ..Strength::default()
    };
    for side in Side::BOTH {
        let riding = game
            .riders
            .iter()
            .filter(|&&unit| game[unit].side == side)
            .flat_map(|&unit| game.members(unit));
        for model in game
            .models_of(side)
            .chain(riding)
            .filter(|model| !game[model.profile].is_mine())
        {
            strength.models[side as usize] += 1;
            strength.points[side as usize] += u32::from(game[model.profile].points);
        }
    }
    game.tally.strength.pop_if(|last| last.round == round);
    game.tally.strength.push(strength);
}

/// A model that may yet get up is neither a kill nor a loss.
fn ending(battle: &Battle) -> Option<Ending> {
    let fallen = |side: Side| reanimation::may_rise(battle, side).count() as u32;
    match (battle.progress.verdict(), battle.level.objective) {
        (Some(verdict), _) => Some(mission::ending(battle, verdict)),
        (_, Objective::Kill(enough))
            if battle.tally.kills >= enough.saturating_add(fallen(Side::Attacker)) =>
        {
            Some(Ending::Objective)
        }
        _ => is_wiped_out(battle).then_some(Ending::WipedOut),
    }
}

pub fn is_wiped_out(battle: &Battle) -> bool {
    battle.roster(Side::Defender).is_empty()
        && battle.riders.is_empty()
        && reanimation::may_rise(battle, Side::Defender)
            .next()
            .is_none()
}

pub fn finish(game: &mut Game, reason: Ending, events: &mut Events) {
    record_strength(game);
    let tally = &game.tally;
    let outcome = Outcome {
        reason,
        rounds_survived: tally.rounds_survived,
        kills: tally.kills,
        points_killed: tally.points_killed,
    };
    game.outcome = Some(outcome);
    (game.question, game.moving) = (None, None);
    game.agenda.clear();
    events.tell(|| Event::Ended(outcome));
}
