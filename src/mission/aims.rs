//! The open objectives as things to do on the table, for the AIs of both sides.

use super::{Deed, Goal, Join, MarkerState, News, Scene, Status, Trigger, Who};
use crate::table::{Area, Vector};

#[derive(Clone, Debug, PartialEq)]
pub struct Aim<'a> {
    /// The name of the objective that it serves, for an AI to give as its reason.
    pub objective: &'a str,
    pub is_bonus: bool,
    pub task: Task,
}

/// What the player has to do. The enemy has to prevent it.
#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Protect(Who),
    Destroy(Who),
    /// Keep the enemy out of it, and stay.
    Hold(Area),
    /// Bring this many more there.
    Bring {
        who: Who,
        to: Area,
        count: u32,
    },
    /// Come within reach of a marker.
    Visit(Vector),
    Carry {
        piece: u32,
        to: Area,
    },
    /// The mission is lost if one of these gets there.
    Stop {
        who: Who,
        before: Area,
    },
}

impl<'a> Scene<'a> {
    pub fn aims(&self) -> Vec<Aim<'a>> {
        let mut aims: Vec<Aim> = Vec::new();
        for (index, objective) in self.mission.objectives.iter().enumerate() {
            let tasks: Vec<Task> = match (self.status(index), &objective.goal) {
                (Status::Open, goal) => self.tasks(index, goal),
                (Status::Later, Goal::Protect { who, .. }) => vec![Task::Protect(who.clone())],
                (Status::Later, Goal::Escort { unit, .. }) => {
                    vec![Task::Protect(Who::Named(unit.clone()))]
                }
                _ => continue,
            };
            aims.extend(tasks.into_iter().map(|task| Aim {
                objective: &objective.name,
                is_bonus: objective.join == Join::Bonus,
                task,
            }));
        }
        aims.extend(self.threats());
        aims
    }

    fn tasks(&self, objective: usize, goal: &Goal) -> Vec<Task> {
        let area: Option<Area> = goal.zone().and_then(|zone| self.mission.zone(zone));
        let (done, needed): (u32, u32) = self.tally(objective);
        match (goal, area) {
            (Goal::Protect { who, .. }, _) => vec![Task::Protect(who.clone())],
            (Goal::Destroy { who, .. }, _) => vec![Task::Destroy(who.clone())],
            (Goal::Hold { .. }, Some(area)) => vec![Task::Hold(area)],
            (Goal::Reach { who, .. }, Some(to)) => {
                vec![Task::Bring {
                    who: who.clone(),
                    to,
                    count: needed,
                }]
            }
            (Goal::Extract { who, .. }, Some(to)) => {
                vec![Task::Bring {
                    who: who.clone(),
                    to,
                    count: needed.saturating_sub(done),
                }]
            }
            (Goal::Escort { unit, .. }, Some(to)) => {
                let who = Who::Named(unit.clone());
                vec![
                    Task::Protect(who.clone()),
                    Task::Bring { who, to, count: 1 },
                ]
            }
            (Goal::Fetch { marker, .. } | Goal::Scan { marker, .. }, _) => {
                let task = |marker: usize| match (self.marker(marker), area) {
                    (MarkerState::Carried(piece), Some(to)) => Some(Task::Carry { piece, to }),
                    (_, None) if self.is_scanned(marker) => None,
                    (MarkerState::Lying(at), _) => Some(Task::Visit(at)),
                    _ => None,
                };
                self.mission
                    .markers_named(marker)
                    .filter_map(task)
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// What the events that end the game ask of the player. Each goes by the reason that it gives.
    fn threats(&self) -> impl Iterator<Item = Aim<'a>> {
        let events = self.mission.events.iter().enumerate();
        let pending = events.filter(|&(index, _)| !self.progress.has(News::Happened(index)));
        pending.filter_map(|(_, event)| {
            let (is_win, reason): (bool, &str) =
                event.deeds.iter().find_map(|deed| match deed {
                    Deed::Win(reason) => Some((true, reason.as_str())),
                    Deed::Lose(reason) => Some((false, reason.as_str())),
                    _ => None,
                })?;
            let task: Task = match (&event.when, is_win) {
                (Trigger::Entered { who, zone }, false) => Task::Stop {
                    who: who.clone(),
                    before: self.mission.zone(zone)?,
                },
                (Trigger::Entered { who, zone }, true) => Task::Bring {
                    who: who.clone(),
                    to: self.mission.zone(zone)?,
                    count: 1,
                },
                (Trigger::Lost { who, .. }, false) => Task::Protect(who.clone()),
                (Trigger::Lost { who, .. }, true) => Task::Destroy(who.clone()),
                _ => return None,
            };
            Some(Aim {
                objective: reason,
                is_bonus: false,
                task,
            })
        })
    }
}
