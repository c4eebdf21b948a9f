//! A unit's move, run or consolidation.

use super::plan::{Intent, Plan, Scene};
use super::target::Hunter;
use super::why::{self, Reasons, order};
use super::{flyer, leaper, spawner};
use crate::horde::army::{Role, Rule};
use crate::horde::formation::{Flow, Manner, Stride};
use crate::horde::ids::UnitId;
use crate::horde::rules::movement::{self, MOVE};
use crate::horde::state::{Battle, Command, Move, MoveKind, OrderRule};

/// Runs `look` on the scene that a unit decides in.
fn with_scene<T>(
    battle: &Battle,
    hunter: &Hunter,
    allowance: f32,
    is_run: bool,
    look: impl FnOnce(&Scene) -> T,
) -> T {
    let (crowd, lanes, unit) = (&battle.crowd(), &battle.march.lanes, hunter.bases[0].unit);
    look(&Scene {
        battle,
        crowd,
        lanes,
        unit,
        hunter,
        allowance,
        is_run,
    })
}

/// A move that meets difficult ground is rolled for first, and then planned again.
pub fn walk(battle: &Battle, unit: UnitId, reasons: &mut Reasons) -> Command {
    let hunter = Hunter::of(battle, unit);
    if hunter.role == Role::Flyer {
        return flyer::fly(battle, &hunter, unit, reasons);
    }
    let is_unrolled: bool =
        battle[unit].turn.terrain_roll.is_none() && !movement::is_sure_footed(battle, unit);
    with_scene(
        battle,
        &hunter,
        movement::move_allowance(battle, unit),
        false,
        |scene| {
            // Once it has rolled for terrain, it has chosen to walk.
            if battle[unit].turn.terrain_roll.is_none()
                && let Some(leap) = leaper::plan(scene, movement::leap_allowance(battle, unit))
            {
                return leap.make(scene, MoveKind::Jump, reasons);
            }
            let plan = scene.plan();
            if is_unrolled && !plan.intent.stays() && movement::is_difficult(battle, unit, &[]) {
                return Command::RollTerrain { unit };
            }
            let (plan, strides) = scene.work_out(plan);
            if is_unrolled && !strides.is_empty() && movement::is_difficult(battle, unit, &strides)
            {
                return Command::RollTerrain { unit };
            }
            scene.announce(plan, reasons);
            make(unit, MoveKind::Move, strides).unwrap_or(Command::Pass { unit })
        },
    )
}

/// Rolls to run, unless the unit would rather stay where it is even with the longest run.
pub fn start_run(battle: &Battle, hunter: &Hunter, unit: UnitId, reasons: &mut Reasons) -> Command {
    let longest: f32 = movement::boost(battle, unit).map_or(MOVE, f32::from);
    with_scene(battle, hunter, longest, true, |scene| {
        let plan = scene.plan();
        if !plan.intent.stays() {
            return Command::Run { unit };
        }
        // A shooter that is in range said so in the Movement phase, unless it has just arrived.
        if plan.intent != Intent::InRange || battle[unit].turn.arrival.is_some() {
            scene.announce(plan, reasons);
        }
        Command::Pass { unit }
    })
}

pub fn run(battle: &Battle, unit: UnitId, allowance: f32, reasons: &mut Reasons) -> Command {
    with_scene(
        battle,
        &Hunter::of(battle, unit),
        allowance,
        true,
        |scene| {
            let flies: bool = battle.all_have(unit, Rule::Jetbike);
            if flies && let Some(leap) = leaper::plan(scene, allowance) {
                return leap.make(scene, MoveKind::Run, reasons);
            }
            let (plan, mut strides) = scene.work_out(scene.plan());
            // A boost pays for hills that a way along the ground does not count.
            if flies
                && scene
                    .crowd
                    .check(unit, &strides, allowance, Manner::Leap)
                    .is_err()
            {
                strides.clear();
            }
            scene.announce(plan, reasons);
            make(unit, MoveKind::Run, strides).unwrap_or(Command::Pass { unit })
        },
    )
}

/// A unit that has won its fight or regrouped moves toward its next target.
pub fn consolidate(
    battle: &Battle,
    unit: UnitId,
    kind: MoveKind,
    allowance: f32,
    reasons: &mut Reasons,
) -> Option<Command> {
    battle.living_unit(unit).ok()?;
    let crowd = battle.crowd();
    let prey = Hunter::of(battle, unit).target(battle, &crowd);
    let prey = prey.filter(|_| !spawner::is_fertile(battle, unit))?;
    let cause = if battle[unit].turn.has_regrouped() {
        "it has rallied"
    } else {
        "its fight is won"
    };
    order(
        reasons,
        unit,
        OrderRule::Consolidate,
        Some(prey.model),
        || {
            let squad = why::squad(battle, prey.model);
            (
                format!("Pressing on toward {squad}, now that {cause}."),
                Vec::new(),
            )
        },
    );
    make(
        unit,
        kind,
        crowd.flow(unit, battle[prey.model].spot, Flow::walk(allowance)),
    )
}

fn make(unit: UnitId, kind: MoveKind, strides: Vec<Stride>) -> Option<Command> {
    (!strides.is_empty()).then_some(Command::Move(Move {
        unit,
        kind,
        strides,
        bombs: None,
    }))
}

impl Scene<'_> {
    fn announce(&self, plan: Plan, reasons: &mut Reasons) {
        order(reasons, self.unit, self.rule(plan), plan.target, || {
            (self.sentence(plan), self.route(plan))
        });
    }
}
