//! Dangerous terrain: a die for each model, once for each piece in a phase.

use crate::horde::army::{Purpose, Rule};
use crate::horde::formation::Stride;
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::rules::biomorphs::HAZARD;
use crate::horde::rules::rolls::{self, tell_roll};
use crate::horde::state::{
    Battle, Damage, Events, Game, Goal, MoveKind, Notice, Origin, Risk, Task, Wounds, notify,
};

/// A model passes its test on this or more.
const SAFE: u8 = 2;

/// The tests that a move would call for, apart from those taken in this phase.
pub fn risks(battle: &Battle, unit: UnitId, kind: MoveKind, strides: &[Stride]) -> Vec<Risk> {
    let is_on_foot = !matches!(
        kind,
        MoveKind::Place | MoveKind::PileIn | MoveKind::Drift | MoveKind::Swoop | MoveKind::Glide
    );
    let mut risks = Vec::new();
    if !is_on_foot
        || !battle.terrain().has_dangers()
        || battle[unit].rules.has(Rule::MoveThroughCover)
    {
        return risks;
    }
    for Stride { model, path } in strides {
        for piece in battle.terrain().dangers(path) {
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

/// A model that fails takes a wound, and a walker is immobilised.
pub fn test_danger(
    game: &mut Game,
    unit: UnitId,
    by: UnitId,
    models: &[ModelId],
    events: &mut Events,
) {
    let dice = rolls::handful(game, models.len());
    tell_roll(
        events,
        Purpose::Dangerous,
        unit,
        &dice,
        Goal::AtLeast(SAFE),
        None,
    );
    let failed = models.iter().zip(dice).filter(|(_, face)| *face < SAFE);
    let tasks: Vec<Task> = failed
        .filter_map(|(&model, _)| {
            Wounds::new(unit, by, Origin::Only(model))
                .with(1, HAZARD)
                .into_task()
        })
        .collect();
    if !game.is_walker(unit) {
        game.follow_with_all(tasks);
    } else if !tasks.is_empty() {
        game.unit_mut(unit).immobilised = true;
        notify(events, unit, Notice::Damaged(Damage::Immobilised));
    }
}
