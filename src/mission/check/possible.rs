//! What a mission asks that cannot be done: because it waits on itself, or for want of time.

use super::Check;
use crate::mission::{Boon, Deed, Goal, Mission, Trigger, Who, is_same_name};
use crate::table::{Area, Problem, Vector};

impl Check<'_> {
    /// Plays the mission as if all went well, to find what waits on itself.
    pub(super) fn order(&mut self) {
        let mission: &Mission = self.mission;
        let steps: Vec<Vec<Vec<usize>>> = mission.steps();
        let mut met: Vec<bool> = vec![false; mission.objectives.len()];
        let mut happened: Vec<bool> = vec![false; mission.events.len()];
        for _ in 0..=met.len() + happened.len() {
            let events = mission.events.iter().zip(&happened).filter(|(_, it)| **it);
            let done = Vec::from_iter(events.flat_map(|(event, _)| &event.deeds));
            let is_here = |who: &Who| {
                let Who::Named(name) = who else { return true };
                let unit = mission.units.iter().find(|it| is_same_name(&it.name, name));
                let is_it = |other: &String| is_same_name(other, name);
                unit.is_none_or(|unit| !mission.is_reserve(unit))
                    || done
                        .iter()
                        .any(|it| matches!(it, Deed::Reinforce(it) if is_it(it)))
                    || (mission.offers.iter())
                        .any(|it| matches!(&it.boon, Boon::Squad(it) if is_it(it)))
            };
            let is_shown = |objective: usize| {
                let is_it = |name: &String| mission.objective(name) == Some(objective);
                !mission.is_secret(objective)
                    || done
                        .iter()
                        .any(|it| matches!(it, Deed::Add(it) if is_it(it)))
            };
            let is_done = |step: &Vec<Vec<usize>>| {
                (step.iter()).any(|way| way.iter().all(|&it| met[it] || mission.is_secret(it)))
            };
            let may_meet = |objective: usize| {
                let own = steps
                    .iter()
                    .position(|step| step.concat().contains(&objective));
                let goal: &Goal = &mission.objectives[objective].goal;
                is_shown(objective)
                    && steps[..own.unwrap_or(0)].iter().all(is_done)
                    && (goal.is_protect() || goal.subject().is_none_or(|(who, _)| is_here(&who)))
            };
            let may_happen = |when: &Trigger| match when {
                Trigger::Round(_) => true,
                Trigger::Entered { who, .. } | Trigger::Lost { who, .. } => is_here(who),
                Trigger::Met(name) => (mission.objective(name))
                    .is_some_and(|it| met[it] && !mission.objectives[it].goal.is_protect()),
                Trigger::Failed(name) => mission.objective(name).is_some_and(|it| {
                    let goal: &Goal = &mission.objectives[it].goal;
                    is_shown(it)
                        && goal.subject().is_some()
                        && !matches!(goal, Goal::Destroy { .. })
                }),
            };
            (met, happened) = (
                (0..met.len()).map(may_meet).collect(),
                mission
                    .events
                    .iter()
                    .map(|it| may_happen(&it.when))
                    .collect(),
            );
        }
        for (index, is_met) in met.into_iter().enumerate() {
            let cause: &str = "it can never be met: what it waits for cannot happen before it";
            self.require(is_met, &format!("objectives[{index}]"), cause);
        }
        for (index, has_happened) in happened.into_iter().enumerate() {
            self.advise(
                has_happened,
                &format!("events[{index}].when"),
                "it cannot happen while the game lasts",
            );
        }
    }

    /// The fewest rounds in which a goal could be met from the start, with no enemy and no terrain.
    fn soonest(&self, goal: &Goal) -> u32 {
        let (who, _) = goal.subject().unwrap_or_default();
        let rounds_to = |legs: &dyn Fn(Area) -> f32| {
            let movers = self.groups(&who).into_iter().filter(|it| it.speed > 0.0);
            movers
                .map(|it| (legs(it.start).max(0.0) / it.speed).ceil() as u32)
                .min()
                .unwrap_or(0)
        };
        let zone: Option<Area> = goal.zone().and_then(|zone| self.mission.zone(zone));
        let travel: u32 = match (goal.marker(), zone) {
            (Some(name), _) => (self.mission.markers_named(name))
                .map(|marker| {
                    let at: Vector = self.mission.markers[marker].at.into();
                    let home: f32 = zone.map_or(0.0, |zone| zone.distance(at) - self.cast.reach);
                    rounds_to(&|start| start.distance(at) - self.cast.reach + home.max(0.0))
                })
                .min()
                .unwrap_or(0),
            (None, Some(zone)) => rounds_to(&|start| {
                start
                    .distance(zone.nearest(start.centre()))
                    .min(zone.distance(start.nearest(zone.centre())))
            }),
            (None, None) => 0,
        };
        match goal {
            Goal::Survive { rounds } | Goal::Hold { rounds, .. } => {
                rounds.saturating_add(travel.saturating_sub(1))
            }
            _ => travel,
        }
    }

    pub(super) fn time(&mut self) {
        let mission: &Mission = self.mission;
        for (index, objective) in mission.objectives.iter().enumerate() {
            let soonest: u32 = self.soonest(&objective.goal);
            let cause = format!(
                "it takes at least {soonest} rounds, and the mission has {}",
                mission.rounds
            );
            self.require(
                soonest <= mission.rounds,
                &format!("objectives[{index}].goal"),
                cause,
            );
        }
        let wait = |&objective: &usize| match mission.objectives[objective].goal {
            Goal::Survive { rounds } | Goal::Hold { rounds, .. }
                if !mission.is_secret(objective) =>
            {
                rounds
            }
            _ => 0,
        };
        let of_step = |step: &Vec<Vec<usize>>| {
            step.iter()
                .filter_map(|way| way.iter().map(wait).max())
                .min()
        };
        let all: u32 = mission
            .steps()
            .iter()
            .filter_map(of_step)
            .fold(0, u32::saturating_add);
        if !self.problems.iter().any(Problem::is_error) {
            let cause = format!(
                "the steps take at least {all} rounds, and the mission has {}",
                mission.rounds
            );
            self.require(all <= mission.rounds, "objectives", cause);
        }
    }
}
