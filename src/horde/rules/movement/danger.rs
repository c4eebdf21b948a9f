//! Dangerous terrain: a die for each model, once for each piece in a phase.

use crate::horde::army::{Purpose, Rule};
use crate::horde::formation::{Manner, Stride};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::rules::biomorphs::HAZARD;
use crate::horde::rules::rolls::{self, tell_roll};
use crate::horde::state::{
    Battle, Damage, Events, Game, Goal, MoveKind, Notice, Origin, Reroll, Risk, Task, Wounds,
    notify,
};
use smallvec::SmallVec;

/// A model passes its test on this or more.
const SAFE: u8 = 2;

/// The tests that a move would call for, apart from those taken in this phase.
pub fn risks(battle: &Battle, unit: UnitId, kind: MoveKind, strides: &[Stride]) -> Vec<Risk> {
    let is_on_foot = !matches!(
        kind,
        MoveKind::Place
            | MoveKind::PileIn
            | MoveKind::Drift
            | MoveKind::Swerve
            | MoveKind::Swoop
            | MoveKind::Glide
    );
    let mut risks = Vec::new();
    let (terrain, rules) = (battle.terrain(), battle[unit].rules);
    let leaps: bool = super::manner(battle, unit, kind) == Manner::Leap;
    // What only slows a walker is a danger at speed.
    let is_rash: bool = leaps || rules.has(Rule::Bike) || battle.has_hull(unit);
    if !is_on_foot
        || !(is_rash || terrain.has_dangers())
        || rules.has_any(&[Rule::MoveThroughCover, Rule::Phasing])
    {
        return risks;
    }
    for stride @ Stride { model, path } in strides {
        let ends = [[path[0]; 2], [stride.end(); 2]]
            .into_iter()
            .filter(|_| leaps);
        let legs = path
            .windows(2)
            .filter(|_| !leaps)
            .map(|leg| [leg[0], leg[1]])
            .chain(ends);
        let pieces = legs.flat_map(|leg| {
            let rough = terrain.hindrances(leg[0], leg[1]).filter(|_| is_rash);
            SmallVec::<[usize; 4]>::from_iter(terrain.dangers(&leg).chain(rough))
        });
        for piece in pieces {
            let risk = Risk {
                model: *model,
                piece,
                is_tested: false,
            };
            if !risks.contains(&risk)
                && !battle.risks.contains(&Risk {
                    is_tested: true,
                    ..risk
                })
            {
                risks.push(risk);
            }
        }
    }
    risks
}

/// Takes the tests for moves that can no longer be changed.
pub fn test_risks(game: &mut Game, events: &mut Events) {
    let is_due = |battle: &Battle, risk: &Risk| {
        let model = &battle[risk.model];
        !risk.is_tested && model.is_alive() && !battle.is_being_moved(model.unit)
    };
    while let Some(first) = game.risks.iter().find(|risk| is_due(game, risk)) {
        let unit = game[first.model].unit;
        let mut models = Vec::new();
        for index in 0..game.risks.len() {
            let risk = game.risks[index];
            if is_due(game, &risk) && game[risk.model].unit == unit {
                game.risks[index].is_tested = true;
                models.push(risk.model);
            }
        }
        test_danger(game, unit, unit, &models, events);
    }
}

/// A model that fails takes a wound, and a vehicle is immobilised.
pub fn test_danger(
    game: &mut Game,
    unit: UnitId,
    by: UnitId,
    models: &[ModelId],
    events: &mut Events,
) {
    let mut dice = rolls::handful(game, models.len());
    tell_roll(
        events,
        Purpose::Dangerous,
        unit,
        &dice,
        Goal::AtLeast(SAFE),
        None,
    );
    if game[unit].rules.has(Rule::DozerBlade) {
        let failed = dice.iter_mut().filter(|face| **face < SAFE);
        let again: Vec<u8> = failed
            .map(|face| {
                *face = game.dice.d6();
                *face
            })
            .collect();
        tell_roll(
            events,
            Purpose::Dangerous,
            unit,
            &again,
            Goal::AtLeast(SAFE),
            Some(Reroll::Rule(Rule::DozerBlade)),
        );
    }
    let failed = models.iter().zip(dice).filter(|(_, face)| *face < SAFE);
    let tasks: Vec<Task> = failed
        .filter_map(|(&model, _)| {
            Wounds::new(unit, by, Origin::Only(model))
                .with(1, HAZARD)
                .into_task()
        })
        .collect();
    if !game.is_vehicle(unit) {
        game.follow_with_all(tasks);
    } else if !tasks.is_empty() {
        game.unit_mut(unit).immobilised = true;
        notify(events, unit, Notice::Damaged(Damage::Immobilised));
    }
}
