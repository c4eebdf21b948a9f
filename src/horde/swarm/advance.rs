//! Carrying out a unit's move, run or consolidation.

use super::plan::{Intent, Plan, Scene};
use super::target::Hunter;
use super::why::{self, order};
use super::{Duty, flyer, spawner};
use crate::horde::catalogue::Role;
use crate::horde::formation::{Flow, Stride};
use crate::horde::{Events, Game, MOVE, MoveKind, OrderRule, UnitId};

/// Runs `look` on the scene that a unit decides in.
fn with_scene<T>(
    game: &Game,
    hunter: &Hunter,
    allowance: f32,
    is_run: bool,
    look: impl FnOnce(&Scene) -> T,
) -> T {
    let (crowd, lanes, unit) = (&game.crowd(), &game.script.lanes, hunter.bases[0].unit);
    look(&Scene {
        game,
        crowd,
        lanes,
        unit,
        hunter,
        allowance,
        is_run,
    })
}

/// Plans a unit's move and makes it, unless it is for cover, which is a step of its own.
pub fn begin_move(game: &mut Game, unit: UnitId, events: &mut Events) {
    if game.can_move(unit).is_err() {
        return;
    }
    if super::role_of(game, unit) == Role::Flyer {
        return flyer::fly(game, unit, events);
    }
    let hunter = Hunter::of(game, unit);
    let plan = with_scene(game, &hunter, game.move_allowance(unit), false, |scene| {
        scene.plan()
    });
    match plan.cover() {
        Some(_) => game.script.duties.push_front(Duty::TakeCover(unit, plan)),
        None => finish_move(game, &hunter, plan, events),
    }
}

/// A move that meets difficult ground is rolled for, and planned again if the dice shorten it.
pub fn finish_move(game: &mut Game, hunter: &Hunter, plan: Plan, events: &mut Events) {
    let unit = hunter.bases[0].unit;
    let full = game.move_allowance(unit);
    let must_roll = game.is_difficult(unit, &[]) && !plan.intent.stays();
    let worked =
        (!must_roll).then(|| with_scene(game, hunter, full, false, |scene| scene.work_out(plan)));
    let is_difficult = |(_, strides): &(Plan, Vec<Stride>)| {
        !strides.is_empty() && game.is_difficult(unit, strides)
    };
    if worked.as_ref().is_none_or(is_difficult) {
        game.roll_terrain(unit, events);
    }
    let allowance = game.move_allowance(unit);
    let strides = with_scene(game, hunter, allowance, false, |scene| {
        let (plan, strides) = match worked {
            _ if allowance < full => scene.work_out(scene.plan()),
            Some(worked) => worked,
            None => scene.work_out(plan),
        };
        scene.announce(plan, events);
        strides
    });
    make(game, unit, MoveKind::Move, strides, events);
}

/// Runs, unless the unit would rather stay where it is even with the longest run.
pub fn run(game: &mut Game, hunter: &Hunter, unit: UnitId, events: &mut Events) {
    let stays = with_scene(game, hunter, MOVE, true, |scene| {
        let plan = scene.plan();
        // A shooter that is in range said so in the Movement phase, unless it has just arrived.
        let is_news = plan.intent != Intent::InRange || scene.game[unit].turn.arrival.is_some();
        if plan.intent.stays() && is_news {
            scene.announce(plan, events);
        }
        plan.intent.stays()
    });
    if stays {
        return;
    }
    let Some(allowance) = game.attempt(events, |game, events| game.roll_run(unit, events)) else {
        return;
    };
    let strides = with_scene(game, hunter, allowance, true, |scene| {
        let (plan, strides) = scene.work_out(scene.plan());
        scene.announce(plan, events);
        strides
    });
    make(game, unit, MoveKind::Run, strides, events);
}

/// The moves of a unit that has won its fight or regrouped: toward its next target.
pub fn consolidate(game: &Game, unit: UnitId, allowance: f32, events: &mut Events) -> Vec<Stride> {
    let crowd = game.crowd();
    let prey = Hunter::of(game, unit).target(game, &crowd);
    let Some(prey) = prey.filter(|_| !spawner::is_fertile(game, unit)) else {
        return Vec::new();
    };
    let cause = if game[unit].turn.regrouped {
        "it has rallied"
    } else {
        "its fight is won"
    };
    order(
        events,
        unit,
        OrderRule::Consolidate,
        Some(prey.model),
        || {
            (
                format!(
                    "Pressing on toward {}, now that {cause}.",
                    why::squad(game, prey.model)
                ),
                Vec::new(),
            )
        },
    );
    crowd.flow(unit, game[prey.model].spot, Flow::walk(allowance))
}

fn make(game: &mut Game, unit: UnitId, kind: MoveKind, strides: Vec<Stride>, events: &mut Events) {
    if !strides.is_empty() {
        game.attempt(events, |game, events| {
            game.move_unit(unit, kind, strides, events)
        });
    }
}

impl Scene<'_> {
    fn announce(&self, plan: Plan, events: &mut Events) {
        order(events, self.unit, self.rule(plan), plan.target, || {
            (self.sentence(plan), self.route(plan))
        });
    }
}
