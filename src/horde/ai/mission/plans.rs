//! The plans that the expert tries in a mission, and how it scores a round that it has imagined.

use super::jobs::{Briefing, Duty};
use super::{enemies, gap, moves};
use crate::horde::ai::stand_ins::{arms, brawlers};
use crate::horde::formation::shortest;
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::assault;
use crate::horde::state::{Battle, Idea, Model, Seat};
use crate::mission::{Fate, Goal, Join, Status, Task, Who};

/// With no enemy this near, there is nothing to choose between plans.
const CONTACT: f32 = 14.0;
/// A move and a likely charge.
const CHARGE_REACH: f32 = 12.0;

// These are in the logarithm of the odds of a win.
/// A mission that is decided, and a step of one that is done.
const DECIDED: f32 = 5.0;
const STEP: f32 = 2.0;
/// All of the force, and an enemy of as many points.
const FORCE: f32 = 5.0;
const ENEMY: f32 = 3.5;
/// All of one objective, all of a ward's wounds, and all of an enemy that must be stopped.
const OBJECTIVE: f32 = 4.0;
const WARD: f32 = 4.0;
const RUNNER: f32 = 3.0;
const BONUS: f32 = 0.4;
/// Each inch of an errand, with time in hand.
const INCH: f32 = 0.08;

/// What is worth trying in place of the usual plan, the likeliest first.
pub fn ideas(battle: &Battle) -> Vec<Idea> {
    let Some(briefing) = Briefing::new(battle, Seat::Expert, Idea::None) else {
        return Vec::new();
    };
    let squads = || battle.roster(Side::Defender).iter().copied();
    if !enemies(battle).any(|foe| squads().any(|unit| battle.distance(unit, foe) <= CONTACT)) {
        return Vec::new();
    }
    let chargers = briefing.jobs.iter().filter(|job| {
        !briefing.wards.contains(&job.unit)
            && assault::check_charger(battle, job.unit).is_ok()
            && !battle[job.unit].locked
    });
    let charges = chargers.flat_map(|job| {
        let near = brawlers::on_the_ground(battle).filter(|foe| {
            job.duty != Duty::Attack(foe.id) && battle.distance(job.unit, foe.id) <= CHARGE_REACH
        });
        near.map(|foe| {
            (
                Idea::Charge {
                    unit: job.unit,
                    target: foe.id,
                },
                brawlers::margin(battle, job.unit, foe),
            )
        })
    });
    let charge = shortest(charges.filter(|it| it.1 > -0.1), |it| -it.1 as f32).map(|it| it.0);
    let is_under_way: bool = briefing
        .jobs
        .iter()
        .any(|job| job.is_errand() && !moves::is_there(&briefing, job));
    let stakes = arms::targets(battle).filter_map(|foe| Some((foe.id, briefing.stake(foe.id)?.0)));
    let focus = shortest(stakes, |it| -it.1 as f32).map(|it| Idea::Focus(it.0));
    let paces = [Idea::Press, Idea::Rush].map(|idea| is_under_way.then_some(idea));
    Vec::from_iter([charge, paces[0], focus, paces[1]].into_iter().flatten())
}

/// How much nearer to a win the later position is, in a mission.
pub fn gain(before: &Battle, after: &Battle) -> Option<f32> {
    before.level().mission()?;
    if let Some(verdict) = after.progress.verdict() {
        return Some(if verdict.is_win() { DECIDED } else { -DECIDED });
    }
    let scale: f32 = points(before, Side::Defender).max(1.0);
    let [then, now] = [before, after].map(|battle| {
        let material: f32 =
            FORCE * points(battle, Side::Defender) - ENEMY * points(battle, Side::Attacker);
        Some((
            material / scale,
            standing(&Briefing::new(battle, Seat::Expert, Idea::None)?),
        ))
    });
    let ((had, (was_done, stood)), (has, (is_done, stands))) = (then?, now?);
    // A new step brings new errands, which are no loss.
    let progress: f32 = if is_done > was_done {
        STEP
    } else {
        stands - stood
    };
    Some((has - had + progress).clamp(-DECIDED, DECIDED))
}

fn health(battle: &Battle, model: &Model) -> f32 {
    f32::from(model.wounds) / f32::from(battle[model.profile].wounds)
}

/// Those who flee count for half.
fn points(battle: &Battle, side: Side) -> f32 {
    let worth = |model: &Model| {
        f32::from(battle[model.profile].points.max(1)) * health(battle, model)
            / f32::from(1 + u8::from(battle[model.unit].falling_back))
    };
    battle.models_of(side).map(worth).sum()
}

/// The objectives that are met and no bonus, and the worth of how the rest stand.
fn standing(briefing: &Briefing) -> (usize, f32) {
    let (battle, scene) = (briefing.battle, &briefing.scene);
    let left = |who: &Who| {
        scene
            .present(who)
            .map(|it| health(battle, &battle[ModelId(it.id)]))
            .sum::<f32>()
    };
    let (mut done, mut worth): (usize, f32) = (0, 0.0);
    for (index, objective) in scene.mission.objectives.iter().enumerate() {
        let (has, needs): (u32, u32) = scene.tally(index);
        match (scene.status(index), objective.join, &objective.goal) {
            (Status::Met, Join::Bonus, _) => {
                worth += BONUS * f32::from(1 + objective.supply.min(3))
            }
            (Status::Met, ..) => done += 1,
            (Status::Open, join, goal) if join != Join::Bonus => {
                let hurt: f32 = match goal {
                    Goal::Destroy { who, .. } => scene.present(who).count() as f32 - left(who),
                    _ => 0.0,
                };
                worth += OBJECTIVE * (has as f32 + hurt) / needs.max(1) as f32;
                if let Some((who @ Who::Named(_), _)) = goal.subject()
                    && !matches!(goal, Goal::Destroy { .. })
                {
                    let all: u32 = scene.living(&who) + scene.count(&who, &[Fate::Lost]);
                    worth += WARD * (left(&who) + scene.count(&who, &[Fate::Extracted]) as f32)
                        / all.max(1) as f32;
                }
            }
            _ => {}
        }
    }
    for &(runner, aim) in &briefing.marks {
        if let Task::Stop { before, .. } = briefing.aims[aim].task {
            worth -= RUNNER * strength(battle, runner) * 12.0 / (6.0 + gap(battle, runner, before));
        }
    }
    for job in briefing.jobs.iter().filter(|job| !job.is_bonus) {
        let share: f32 = match job.duty {
            Duty::Attack(_) | Duty::Hold => 0.25,
            Duty::Guard(_) | Duty::Shelter => 0.0,
            _ => 1.0,
        };
        worth -= share * INCH * job.way * (1.0 + job.haste.min(2.0));
    }
    (done, worth)
}

/// What is left of a unit, from a half for its last model up to 1.
fn strength(battle: &Battle, unit: UnitId) -> f32 {
    0.5 + 0.5 * battle[unit].models.len() as f32 / f32::from(battle[unit].starting_size.max(1))
}
