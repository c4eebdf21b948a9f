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

/// Who decides where a unit goes on foot, and says why.
pub trait Mind {
    fn plan(&self, scene: &Scene) -> Plan;
    fn sentence(&self, scene: &Scene, plan: Plan) -> String;
}

pub struct Script;

impl Mind for Script {
    fn plan(&self, scene: &Scene) -> Plan {
        scene.plan()
    }

    fn sentence(&self, scene: &Scene, plan: Plan) -> String {
        scene.sentence(plan)
    }
}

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
pub fn walk(battle: &Battle, hunter: &Hunter, mind: &dyn Mind, reasons: &mut Reasons) -> Command {
    let unit: UnitId = hunter.bases[0].unit;
    if hunter.role == Role::Flyer {
        return flyer::fly(battle, hunter, unit, reasons);
    }
    let is_unrolled: bool =
        battle[unit].turn.terrain_roll.is_none() && !movement::is_sure_footed(battle, unit);
    with_scene(
        battle,
        hunter,
        movement::move_allowance(battle, unit),
        false,
        |scene| {
            // Once it has rolled for terrain, it has chosen to walk.
            if battle[unit].turn.terrain_roll.is_none()
                && let Some(leap) = leaper::plan(scene, movement::leap_allowance(battle, unit))
            {
                return leap.make(scene, MoveKind::Jump, reasons);
            }
            let plan = mind.plan(scene);
            if is_unrolled && !plan.intent.stays() && movement::is_difficult(battle, unit, &[]) {
                return Command::RollTerrain { unit };
            }
            let (plan, strides) = scene.work_out(plan);
            if is_unrolled && !strides.is_empty() && movement::is_difficult(battle, unit, &strides)
            {
                return Command::RollTerrain { unit };
            }
            scene.announce(mind, plan, reasons);
            make(unit, MoveKind::Move, strides).unwrap_or(Command::Pass { unit })
        },
    )
}

/// Rolls to run, unless the unit would rather stay where it is even with the longest run.
pub fn start_run(
    battle: &Battle,
    hunter: &Hunter,
    mind: &dyn Mind,
    reasons: &mut Reasons,
) -> Command {
    let unit: UnitId = hunter.bases[0].unit;
    let longest: f32 = movement::boost(battle, unit).map_or(MOVE, f32::from);
    with_scene(battle, hunter, longest, true, |scene| {
        let plan = mind.plan(scene);
        if !plan.intent.stays() {
            return Command::Run { unit };
        }
        // One that is in range or on its post said so in the Movement phase, unless it has just arrived.
        if !matches!(plan.intent, Intent::InRange | Intent::OnPost)
            || battle[unit].turn.arrival.is_some()
        {
            scene.announce(mind, plan, reasons);
        }
        Command::Pass { unit }
    })
}

pub fn run(
    battle: &Battle,
    hunter: &Hunter,
    mind: &dyn Mind,
    allowance: f32,
    reasons: &mut Reasons,
) -> Command {
    let unit: UnitId = hunter.bases[0].unit;
    with_scene(battle, hunter, allowance, true, |scene| {
        let flies: bool = battle.all_have(unit, Rule::Jetbike);
        if flies && let Some(leap) = leaper::plan(scene, allowance) {
            return leap.make(scene, MoveKind::Run, reasons);
        }
        let (plan, mut strides) = scene.work_out(mind.plan(scene));
        // A boost pays for hills that a way along the ground does not count.
        if flies
            && scene
                .crowd
                .check(unit, &strides, allowance, Manner::Leap)
                .is_err()
        {
            strides.clear();
        }
        scene.announce(mind, plan, reasons);
        make(unit, MoveKind::Run, strides).unwrap_or(Command::Pass { unit })
    })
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
    let hunter: Hunter = Hunter::of(battle, unit);
    (!spawner::is_fertile(battle, unit))
        .then(|| press_on(battle, &hunter, kind, allowance, reasons))?
}

pub fn press_on(
    battle: &Battle,
    hunter: &Hunter,
    kind: MoveKind,
    allowance: f32,
    reasons: &mut Reasons,
) -> Option<Command> {
    let (crowd, unit) = (battle.crowd(), hunter.bases[0].unit);
    let prey = hunter.target(battle, &crowd)?;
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
    fn announce(&self, mind: &dyn Mind, plan: Plan, reasons: &mut Reasons) {
        order(reasons, self.unit, self.rule(plan), plan.target, || {
            (mind.sentence(self, plan), self.route(plan))
        });
    }
}
