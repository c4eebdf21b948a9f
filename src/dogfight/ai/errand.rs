//! What a place is worth to a ship's errand, for the pilots who think.

use super::safety::stress_after;
use super::veteran::lead;
use crate::dogfight::geometry::{Base, Template, UNIT};
use crate::dogfight::state::{Battle, Errand, Job, Motive, Ship};
use crate::mission::{Goal, Status};
use crate::table::Area;

// In points of a squad: what it costs to be a round further from the errand's ground.
const TRAVEL: f32 = 5.0;
/// Added to that when there is no round to spare, and less with each that there is.
const HASTE: f32 = 12.0;
const HOLDING: f32 = 6.0;
const HUNTING: f32 = 2.0;
const COVERING: f32 = 1.5;
/// The share of that which a bonus gets.
const OPTIONAL: f32 = 0.6;
/// In rounds: a near miss, and facing straight away.
const MISS: f32 = 0.5;
const ABOUT_TURN: f32 = 1.6;
/// In rounds: what it is worth to be able to stay on ground that must be held.
const FOOTING: f32 = 0.4;

/// In points: entering a zone that loses the game.
const TRESPASS: f32 = 200.0;

/// A ship's errand, as a pull toward some ground.
#[derive(Clone, Copy)]
pub struct Pull {
    ground: Area,
    /// In points for each round.
    weight: f32,
    /// How far the ship goes in a round.
    pace: f32,
    stays: bool,
    forbidden: Option<Area>,
}

impl Pull {
    pub fn of(battle: &Battle, ship: &Ship) -> Option<Self> {
        let errand: Errand = ship.round.errand.filter(|_| !ship.is_fixed())?;
        let mut ground: Area = battle.ground(ship)?;
        if let (Job::Hunt(other) | Job::Cover(other), Area::Circle { at, .. }) =
            (errand.job, &mut ground)
        {
            *at = lead(battle, &battle[other]).at().into();
        }
        let fastest: u8 = ship.dial().maneuvers().map(|(it, _)| it.speed).max()?;
        let pace: f32 = f32::from(fastest.min(4)) * UNIT + ship.size().width();
        let spare = || (time_for(battle, errand) - ground.distance(ship.pose.at()) / pace).max(0.0);
        let weight: f32 = match errand.job {
            Job::Reach(_) | Job::Visit(_) => TRAVEL + HASTE / (1.0 + spare()),
            Job::Stay(_) => HOLDING,
            Job::Hunt(_) => HUNTING,
            Job::Cover(_) => COVERING,
        };
        Some(Self {
            ground,
            weight: weight
                * if battle.is_optional(errand) {
                    OPTIONAL
                } else {
                    1.0
                },
            pace,
            forbidden: battle.forbidden(ship),
            stays: matches!(errand.job, Job::Stay(_) | Job::Reach(_)),
        })
    }

    /// In rounds, as all else here is.
    fn trespass(&self, base: &Base) -> f32 {
        let is_inside: bool = self.forbidden.is_some_and(|zone| zone.contains(base.at()));
        TRESPASS / self.weight * f32::from(is_inside)
    }

    /// Roughly how many more rounds it takes to get there.
    fn rounds(&self, from: &Base) -> f32 {
        if self.ground.contains(from.at()) {
            return 0.0;
        }
        let near = self.ground.nearest(from.at());
        let facing: f32 = from
            .pose
            .facing(near)
            .max(from.pose.facing(self.ground.centre()));
        MISS + near.distance(from.at()) / self.pace + ABOUT_TURN * (1.0 - facing) / 2.0
    }

    /// What a place is worth at a glance, in points.
    pub fn at_a_glance(&self, base: &Base) -> f32 {
        -self.weight * (self.rounds(base) + self.trespass(base))
    }

    /// The same, by the best of the maneuvers that the ship could fly from there.
    pub fn looking_ahead(&self, battle: &Battle, ship: &Ship, base: Base, stress: u8) -> f32 {
        let dial = ship.dial();
        let onward = dial.legal(stress).map(|(maneuver, colour)| {
            let end: Base = Template::new(base, maneuver).landing();
            let is_rough: bool = stress_after(0, colour) > 0 || battle.is_on_obstacle(&end);
            match end.is_on(battle.board()) {
                true => self.rounds(&end) + self.trespass(&end) + FOOTING * f32::from(is_rough),
                false => self.rounds(&base) + ABOUT_TURN,
            }
        });
        let next: f32 = onward.reduce(f32::min).unwrap_or_default();
        let rounds: f32 = match self.ground.contains(base.at()) {
            true => FOOTING * next.min(1.0) * f32::from(self.stays),
            false => 1.0 + next,
        };
        -self.weight * (rounds + self.trespass(&base))
    }
}

/// The rounds that an errand may take: an even share of those left, with each leg that follows it.
fn time_for(battle: &Battle, errand: Errand) -> f32 {
    let Some(mission) = battle.level.mission() else {
        return 0.0;
    };
    let is_later = |step: &&Vec<Vec<usize>>| {
        (step.iter().flatten()).any(|&it| battle.progress.status(mission, it) == Status::Later)
    };
    let goes_home: bool = matches!((errand.job, errand.motive), (Job::Visit(_), Motive::Meet(index))
        if mission.objectives.get(usize::from(index)).is_some_and(|it| matches!(it.goal, Goal::Fetch { .. })));
    let legs: usize = 1 + mission.steps().iter().filter(is_later).count() + usize::from(goes_home);
    mission.rounds.saturating_sub(battle.round) as f32 / legs as f32
}
