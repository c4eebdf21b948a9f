//! The expert's deployment, moves and runs.

use super::ground::Survey;
use super::judgement::{Judge, Merit, Merits, Scales, Weights};
use super::why::{self, Order};
use crate::horde::ai::stand_ins::{brawlers, deployment, tactician, transports};
use crate::horde::formation::{middle, shortest};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::movement;
use crate::horde::state::{Battle, Command, Events, Game, Idea, Phase};
use crate::horde::terrain::Spot;
use crate::table::{Dice, Rules};

/// How far from its usual post a unit looks for a better one.
const POST_SEARCH: f32 = 6.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Stay,
    Go(Spot),
    CloseIn,
    Detach(ModelId),
}

/// The tactician forms the squads. Then each in turn, from the one after the last that was placed,
/// takes the best post near its usual one.
pub fn deploy(battle: &Battle, judge: &mut impl Judge) -> Option<Order> {
    if let Some(command) = deployment::order(battle) {
        return Some(command.into());
    }
    let roster: &[UnitId] = battle.roster(Side::Defender);
    let placed: Option<usize> = roster.iter().position(|&unit| battle.is_being_moved(unit));
    let mut rest = roster[placed.map_or(0, |place| place + 1)..]
        .iter()
        .filter(|&&unit| !battle.has_hull(unit));
    rest.find_map(|&unit| {
        let (survey, scales) = (Survey::new(battle, unit)?, judge.scales(battle, unit));
        let grabbed: ModelId = middle(&battle.bases(unit))?.id;
        let mut posts: Vec<(Spot, Merits)> = survey.options(&scales, POST_SEARCH);
        posts.retain(|post| {
            post.0 == survey.here || movement::plan_move(battle, grabbed, post.0, false).is_ok()
        });
        let (to, merits) = &posts[judge.rank(&scales, &posts)[0]];
        (*to != survey.here).then(|| Order {
            command: Command::MoveSquad { grabbed, to: *to },
            why: Some((unit, why::ground(&scales, &posts[0].1, merits))),
        })
    })
}

pub fn is_due(battle: &Battle, unit: UnitId) -> bool {
    movement::can_move(battle, unit).is_ok() && !battle[unit].turn.has_moved()
}

/// Hulls and passengers are left to the tactician. Of the rest the lowest go first, since those
/// above depend on them for a screen.
pub fn next(battle: &Battle, idea: Idea, judge: &mut impl Judge) -> Option<Order> {
    let due = battle
        .roster(Side::Defender)
        .iter()
        .copied()
        .filter(|&unit| is_due(battle, unit));
    let has_driving: bool = due
        .clone()
        .chain(battle.unit_being_moved())
        .any(|unit| battle.has_hull(unit))
        || battle
            .riders()
            .iter()
            .any(|&unit| transports::unload(battle, unit).is_some());
    if has_driving
        && let Some(command) =
            tactician::next_move(battle).filter(|command| is_for_vehicles(battle, command))
    {
        return Some(command.into());
    }
    let unit: UnitId = due.min_by_key(|&unit| {
        (
            idea.units()[0] != Some(unit),
            battle[battle[unit].models[0]].spot.floor,
        )
    })?;
    let planned: Option<Command> = match idea {
        Idea::Stay(own) if own == unit => Some(stay(battle, unit)),
        Idea::Go { unit: own, to } if own == unit => tactician::walk_to(battle, unit, vec![to]),
        Idea::Charge { unit: own, target } if own == unit => {
            shortest(battle.members(target), |enemy| {
                battle.distance_to_unit(enemy, unit)
            })
            .and_then(|enemy| brawlers::make_for(battle, unit, enemy))
        }
        _ => None,
    };
    Some(match planned {
        Some(command) => Order {
            command,
            why: Some((unit, why::planned(idea))),
        },
        None => walk(battle, unit, judge),
    })
}

fn is_for_vehicles(battle: &Battle, command: &Command) -> bool {
    let unit: Option<UnitId> = match *command {
        Command::Face { model, .. } | Command::MoveSquad { grabbed: model, .. } => {
            Some(battle[model].unit)
        }
        _ => command.unit(),
    };
    unit.is_some_and(|unit| battle.has_hull(unit) || battle[unit].aboard.is_some())
}

fn stay(battle: &Battle, unit: UnitId) -> Command {
    tactician::walk_to(battle, unit, Vec::new()).unwrap_or(Command::Pass { unit })
}

/// What a unit could do with the move that is due. The first is to stay.
pub fn steps(battle: &Battle, unit: UnitId, scales: &Scales) -> Option<Vec<(Step, Merits)>> {
    let (survey, allowance) = (
        Survey::new(battle, unit)?,
        tactician::allowance(battle, unit)?,
    );
    let places = survey.options(scales, allowance).into_iter();
    let step = |spot: Spot| {
        if spot == survey.here {
            Step::Stay
        } else {
            Step::Go(spot)
        }
    };
    let mut steps: Vec<(Step, Merits)> =
        places.map(|(spot, merits)| (step(spot), merits)).collect();
    let best: Merits = shortest(&steps, |step| -scales.weigh(&step.1))?.1.clone();
    if brawlers::mark(battle, unit, allowance).is_some() {
        steps.push((Step::CloseIn, best.clone().with(Merit::ClosesIn, 1.0_f32)));
    }
    let is_fresh: bool =
        battle.phase() == Phase::Movement && battle[unit].turn.terrain_roll.is_none();
    let leader: Option<&ModelId> = battle[unit].models.iter().find(|&&model| {
        is_fresh
            && battle[model].home != unit
            && battle[unit].models.len() > 1
            && movement::can_detach(battle, model).is_ok()
    });
    steps.extend(leader.map(|&leader| (Step::Detach(leader), best.with(Merit::Detaches, 1.0_f32))));
    Some(steps)
}

/// Whether a leader who left his squad would, with a fair roll, go too far to join one again.
fn gets_clear(battle: &Battle, character: ModelId, mut weights: &Weights) -> bool {
    const FAIR_ROLL: u8 = 4;
    let mut game: Game = Game::imagined(battle.clone(), Dice::new(0));
    let (unit, muted): (UnitId, &mut Events) = (battle[character].home, &mut Events::muted());
    if game.apply(&Command::Detach { character }, muted).is_err() {
        return false;
    }
    if game.terrain().is_difficult_at(game[character].spot) {
        game.unit_mut(unit).turn.terrain_roll = Some(FAIR_ROLL);
    }
    let command: Command = walk(&game, unit, &mut weights).command;
    game.apply(&command, muted).is_ok()
        && game
            .units(Side::Defender)
            .all(|squad| movement::plan_attach(&game, character, squad.id).is_err())
}

/// The best move or run that a unit can really make.
pub fn walk(battle: &Battle, unit: UnitId, judge: &mut impl Judge) -> Order {
    let scales: Scales = judge.scales(battle, unit);
    let Some(steps) = steps(battle, unit, &scales) else {
        return Command::Pass { unit }.into();
    };
    let ranked: Vec<usize> = judge.rank(&scales, &steps);
    let weights: &Weights = judge.weights();
    let order = |place: usize| {
        let (command, why) = match steps[place].0 {
            Step::Stay => (stay(battle, unit), why::STAYS),
            Step::Go(to) => (
                tactician::walk_to(battle, unit, vec![to])?,
                why::ground(&scales, &steps[0].1, &steps[place].1),
            ),
            Step::CloseIn => (brawlers::close_in(battle, unit)?, why::CLOSES_IN),
            Step::Detach(character) if gets_clear(battle, character, weights) => {
                (Command::Detach { character }, why::DETACHES)
            }
            Step::Detach(_) => return None,
        };
        Some(Order {
            command,
            why: Some((unit, why)),
        })
    };
    ranked
        .into_iter()
        .find_map(order)
        .unwrap_or(Command::Pass { unit }.into())
}
