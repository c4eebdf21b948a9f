//! Which unit does what for a mission's aims.

use super::{centre, circle, enemies, gap, units_of};
use crate::horde::ai::stand_ins::{arms, fire};
use crate::horde::formation::shortest;
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::level::survey::MARKER_REACH;
use crate::horde::rules::{assault, movement};
use crate::horde::state::{Battle, Idea, Seat};
use crate::mission::{Aim, Goal, Scene, Status, Task, Who};
use crate::table::{Area, Vector};

/// What a squad covers in a round without running.
const PACE: f32 = 5.0;
/// How far a unit goes for a bonus: one that pays supply, and one that does not.
const DETOUR: (f32, f32) = (16.0, 5.0);
/// A guard leaves its post for an enemy who has hold of its ward from this far.
const RESCUE: f32 = 16.0;
/// A squad that cannot move now counts as this much farther off.
const STUCK: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Duty {
    /// Stand by the marker at the middle of the area.
    Visit,
    Carry(ModelId),
    Reach,
    Hold,
    Attack(UnitId),
    Guard(UnitId),
    /// It is a ward, and has nowhere to go.
    Shelter,
}

#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    pub unit: UnitId,
    pub duty: Duty,
    pub area: Area,
    pub objective: &'a str,
    pub is_bonus: bool,
    /// The inches that it has still to go, any way home included.
    pub way: f32,
    /// The share of the time left that walking them would take.
    pub haste: f32,
}

impl Job<'_> {
    /// Whether it is the unit's own presence that counts.
    pub fn is_errand(&self) -> bool {
        matches!(
            self.duty,
            Duty::Visit | Duty::Carry(_) | Duty::Reach | Duty::Hold
        )
    }
}

pub struct Briefing<'a> {
    pub battle: &'a Battle,
    pub scene: Scene<'a>,
    pub aims: Vec<Aim<'a>>,
    pub seat: Seat,
    pub idea: Idea,
    pub jobs: Vec<Job<'a>>,
    /// The units whose loss may lose the mission.
    pub wards: Vec<UnitId>,
    /// The enemies that must be destroyed or stopped, each with the place of its aim.
    pub marks: Vec<(UnitId, usize)>,
}

impl<'a> Briefing<'a> {
    pub fn new(battle: &'a Battle, seat: Seat, idea: Idea) -> Option<Self> {
        let scene: Scene = battle.scene()?;
        let mut aims: Vec<Aim> = scene.aims();
        aims.retain(|aim| seat != Seat::Hold || !aim.is_bonus);
        aims.sort_by_key(|aim| aim.is_bonus);
        let (jobs, wards, marks) = Default::default();
        let mut briefing: Self = Self {
            battle,
            scene,
            aims,
            seat,
            idea,
            jobs,
            wards,
            marks,
        };
        briefing.bind();
        if seat != Seat::Hold {
            briefing.send();
        }
        briefing.support();
        Some(briefing)
    }

    pub fn job(&self, unit: UnitId) -> Option<&Job<'a>> {
        self.jobs.iter().find(|job| job.unit == unit)
    }

    fn free(&self) -> Vec<UnitId> {
        let all = self.battle.roster(Side::Defender).iter().copied();
        all.filter(|&unit| !self.battle.is_fixed(unit) && self.job(unit).is_none())
            .collect()
    }

    fn goal(&self, aim: &Aim) -> Option<(usize, &'a Goal)> {
        let index: usize = self.scene.mission.objective(aim.objective)?;
        Some((index, &self.scene.mission.objectives[index].goal))
    }

    /// The rounds that an aim has, with some kept back for any later step.
    fn time_for(&self, aim: &Aim) -> f32 {
        let (scene, mission) = (&self.scene, self.scene.mission);
        let is_later = |step: &&Vec<Vec<usize>>| {
            step.iter()
                .flatten()
                .any(|&it| scene.status(it) == Status::Later)
        };
        let later: usize = mission.steps().iter().filter(is_later).count();
        let waiting: u32 = match self.goal(aim) {
            Some((index, Goal::Hold { rounds, .. })) => {
                rounds.saturating_sub(scene.tally(index).0 + 1)
            }
            _ => 0,
        };
        let left: u32 = (mission.rounds + 1).saturating_sub(scene.round.max(1) + waiting);
        left.max(1) as f32 / (1 + 2 * later) as f32
    }

    fn give(&mut self, unit: UnitId, duty: Duty, area: Area, aim: usize) {
        let aim: &Aim = &self.aims[aim];
        let home: f32 = match (duty, self.goal(aim)) {
            (Duty::Visit, Some((_, Goal::Fetch { zone, .. }))) => self
                .scene
                .mission
                .zone(zone)
                .map_or(0.0, |zone| zone.distance(area.centre())),
            _ => 0.0,
        };
        let way: f32 = area.distance(centre(self.battle, unit)) + home;
        let haste: f32 = way / PACE / self.time_for(aim);
        if self.job(unit).is_none() && !self.battle.is_fixed(unit) {
            self.jobs.push(Job {
                unit,
                duty,
                area,
                objective: aim.objective,
                is_bonus: aim.is_bonus,
                way,
                haste,
            });
        }
    }

    /// The jobs that only one unit can do.
    fn bind(&mut self) {
        let battle: &Battle = self.battle;
        let mut idle: Vec<(UnitId, usize)> = Vec::new();
        for (index, aim) in self.aims.clone().iter().enumerate() {
            let named = |who: &Who| units_of(battle, &self.scene, who);
            let (units, job): (Vec<UnitId>, Option<(Duty, Area)>) = match aim.task {
                Task::Carry { piece, to } if battle[ModelId(piece)].is_alive() => (
                    vec![battle[ModelId(piece)].unit],
                    Some((Duty::Carry(ModelId(piece)), to)),
                ),
                Task::Bring {
                    who: ref who @ Who::Named(_),
                    to,
                    ..
                } => (named(who), Some((Duty::Reach, to))),
                Task::Protect(ref who @ Who::Named(_)) => (named(who), None),
                Task::Destroy(ref who) | Task::Stop { ref who, .. } => {
                    let marks = named(who)
                        .into_iter()
                        .filter(|&it| battle[it].side == Side::Attacker);
                    self.marks.extend(marks.map(|unit| (unit, index)));
                    continue;
                }
                _ => continue,
            };
            for unit in units
                .into_iter()
                .filter(|&it| battle[it].side == Side::Defender)
            {
                self.wards
                    .extend((!aim.is_bonus && !self.wards.contains(&unit)).then_some(unit));
                match job {
                    Some((duty, area)) => self.give(unit, duty, area, index),
                    None if !aim.is_bonus => idle.push((unit, index)),
                    None => {}
                }
            }
        }
        for (unit, aim) in idle {
            self.give(unit, Duty::Shelter, circle(centre(battle, unit), 0.0), aim);
        }
    }

    /// The place that an aim needs somebody at.
    fn place(aim: &Aim) -> Option<(Duty, Area)> {
        match aim.task {
            Task::Visit(at) => Some((Duty::Visit, circle(at, MARKER_REACH))),
            Task::Hold(zone) => Some((Duty::Hold, zone)),
            Task::Bring {
                who: Who::Player,
                to,
                ..
            } => Some((Duty::Reach, to)),
            _ => None,
        }
    }

    /// Whether an aim has fewer hands than it needs.
    fn is_short(&self, aim: &Aim, area: Area) -> bool {
        let own = || {
            self.jobs
                .iter()
                .filter(|job| job.objective == aim.objective)
        };
        let is_sent = |job: &&Job| job.area == area;
        match (&aim.task, self.goal(aim)) {
            (Task::Visit(_), Some((index, _))) => {
                let (done, needed): (u32, u32) = self.scene.tally(index);
                done + (own().count() as u32) < needed && !self.jobs.iter().any(|job| is_sent(&job))
            }
            (&Task::Bring { count, .. }, _) => {
                let models = self
                    .jobs
                    .iter()
                    .filter(is_sent)
                    .map(|job| self.battle[job.unit].models.len());
                models.sum::<usize>() < count as usize
            }
            _ => !self.jobs.iter().any(|job| is_sent(&job)),
        }
    }

    /// The nearest unit goes to each place. A bonus gets a cheap one, if there are others to stay.
    fn send(&mut self) {
        let battle: &Battle = self.battle;
        loop {
            let free: Vec<UnitId> = self.free();
            let places = self.aims.iter().enumerate().filter_map(|(index, aim)| {
                let (duty, area) = Self::place(aim).filter(|place| self.is_short(aim, place.1))?;
                let pays: bool = self
                    .goal(aim)
                    .is_some_and(|(it, _)| self.scene.mission.objectives[it].supply > 0);
                let farthest: f32 = match aim.is_bonus {
                    false => f32::INFINITY,
                    true if free.len() < 2 => return None,
                    true if pays => DETOUR.0,
                    true => DETOUR.1,
                };
                let near = free
                    .iter()
                    .filter(|&&unit| gap(battle, unit, area) <= farthest);
                let costs = near.map(|&unit| {
                    let is_stuck: bool = battle[unit].locked
                        || battle[unit].falling_back
                        || battle[unit].immobilised;
                    let is_heavy: bool =
                        arms::share(battle, unit, |it| arms::heavy_gun(battle, it).is_some()) > 0.5;
                    let way: f32 = gap(battle, unit, area) * movement::MOVE
                        / movement::unit_speed(battle, unit);
                    let price: f32 = if aim.is_bonus {
                        1000.0 + arms::points(battle, unit) as f32 / 25.0
                    } else {
                        0.0
                    };
                    (unit, way + price + STUCK * f32::from(is_stuck || is_heavy))
                });
                let (unit, cost) = shortest(costs, |it| it.1)?;
                Some((cost, unit, duty, area, index))
            });
            let Some((_, unit, duty, area, aim)) = shortest(places, |it| it.0) else {
                return;
            };
            self.give(unit, duty, area, aim);
        }
    }

    /// Each of the rest joins in wherever it is nearest: at a mark, a zone, a ward or an errand.
    fn support(&mut self) {
        let battle: &Battle = self.battle;
        let around = |unit: UnitId| circle(centre(battle, unit), 0.0);
        let aim_of = |name: &str| self.aims.iter().position(|aim| aim.objective == name);
        let mut posts: Vec<(Duty, Area, usize)> = Vec::new();
        for &(mark, aim) in &self.marks {
            // `hold` does not see a threat to a zone coming.
            let is_seen: bool =
                self.seat != Seat::Hold || matches!(self.aims[aim].task, Task::Destroy(_));
            posts.extend(is_seen.then_some((Duty::Attack(mark), around(mark), aim)));
        }
        for (index, aim) in self.aims.iter().enumerate() {
            let is_for_all =
                |place: &(Duty, Area)| self.seat == Seat::Hold || place.0 == Duty::Hold;
            posts.extend(
                Self::place(aim)
                    .filter(is_for_all)
                    .map(|(duty, area)| (duty, area, index)),
            );
            if let Task::Protect(who @ Who::Named(_)) = &aim.task {
                let wards = units_of(battle, &self.scene, who).into_iter();
                posts.extend(wards.map(|ward| (Duty::Guard(ward), around(ward), index)));
            }
        }
        for job in self
            .jobs
            .iter()
            .filter(|job| job.is_errand() && job.duty != Duty::Hold)
        {
            posts.extend(
                aim_of(job.objective).map(|aim| (Duty::Guard(job.unit), around(job.unit), aim)),
            );
        }
        if posts.iter().any(|post| !self.aims[post.2].is_bonus) {
            posts.retain(|post| !self.aims[post.2].is_bonus);
        } else {
            posts.retain(|post| !matches!(post.0, Duty::Guard(_)));
        }
        for unit in self.free() {
            let at: Vector = centre(battle, unit);
            let cost = |&&(duty, area, _): &&(Duty, Area, usize)| match duty {
                Duty::Attack(mark) if self.idea == Idea::Focus(mark) => 0.0,
                Duty::Attack(mark) if !self.can_hurt(unit, mark) => f32::INFINITY,
                _ => area.distance(at),
            };
            let Some(&(duty, area, aim)) = shortest(&posts, cost) else {
                return;
            };
            let (duty, area): (Duty, Area) = match (self.idea, duty) {
                (Idea::Charge { unit: own, target }, _)
                    if own == unit && battle[target].is_alive() =>
                {
                    (Duty::Attack(target), around(target))
                }
                (_, Duty::Guard(ward)) if let Some(foe) = self.captor(unit, ward) => {
                    (Duty::Attack(foe), around(foe))
                }
                _ => (duty, area),
            };
            self.give(unit, duty, area, aim);
        }
    }

    fn can_hurt(&self, unit: UnitId, mark: UnitId) -> bool {
        let battle: &Battle = self.battle;
        assault::melee_mean(battle, unit, mark, true) > 0.0
            || fire::most_wounds(battle, unit, mark, 1.0) > 0.0
    }

    pub fn is_fighting(&self, unit: UnitId, other: UnitId) -> bool {
        let mut fights = self.battle.fights();
        fights.any(|fight| fight.units.contains(&unit) && fight.units.contains(&other))
    }

    /// The enemy who has hold of a ward, if this unit could help.
    fn captor(&self, unit: UnitId, ward: UnitId) -> Option<UnitId> {
        let battle: &Battle = self.battle;
        let foes = enemies(battle).filter(|&foe| {
            self.seat != Seat::Hold
                && self.is_fighting(ward, foe)
                && battle.distance(unit, foe) <= RESCUE
                && assault::melee_mean(battle, unit, foe, true) > 0.0
        });
        shortest(foes, |&foe| battle.distance(unit, foe))
    }

    /// A line for the log: what a unit does, and the objective that it serves.
    pub fn reason(&self, unit: UnitId, doing: &str, objective: &str) -> String {
        let name: &str = &self.battle[unit].name;
        match self.scene.mission.objective(objective) {
            Some(_) => format!("{name}: {doing}, for \"{objective}\"."),
            None => format!("{name}: {doing}, since the mission turns on it."),
        }
    }
}
