//! Whom a unit fires at and charges in a mission, and when it runs instead.

use super::jobs::{Briefing, Duty, Job};
use super::{enemies, gap, moves};
use crate::horde::ai::charging::light_fire;
use crate::horde::ai::stand_ins::{arms, brawlers, fire, tactician, tanks};
use crate::horde::ai::swarm;
use crate::horde::formation::shortest;
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::{assault, movement, shooting};
use crate::horde::state::{Battle, Command, Idea, Phase, Seat, Volley};
use crate::mission::{Aim, Task};

// A wound on an enemy is worth the wounds that it spares the force. These are added to that.
/// For one that must be destroyed or stopped, and for one that disputes a zone.
const MARKED: f64 = 1.0;
const TRESPASSING: f64 = 0.3;
/// A ward is worth as much as this many wounds of the force.
const WARD: f64 = 25.0;
/// What `hold` multiplies a mark's points by.
const PLAIN_MARK: f64 = 3.0;
/// An enemy this near to a zone will be in it next turn.
const DISPUTING: f32 = 8.0;
/// A unit on an errand runs once walking would take this share of its time.
const HURRY: f32 = 0.7;
/// A volley worth less than this is given up for a run.
const SLIGHT: f64 = 0.25;
const USUAL_RUN: f32 = 3.5;
/// The longest charge that a volley is given up for, and the longest that is tried.
const CHARGE_REACH: (f32, f32) = (7.0, 11.0);
/// How much of a losing fight it is worth to reach an enemy who matters.
const STAKE: f64 = 0.35;

impl<'a> Briefing<'a> {
    /// What the mission adds to the worth of a wound on an enemy, and the objective that adds most.
    pub fn stake(&self, enemy: UnitId) -> Option<(f64, &'a str)> {
        let battle: &Battle = self.battle;
        let marked = self
            .marks
            .iter()
            .filter(|mark| mark.0 == enemy)
            .map(|&(_, aim)| {
                let aim: &Aim = &self.aims[aim];
                let worth: f64 = match aim.task {
                    Task::Stop { before, .. } => {
                        MARKED * 30.0 / f64::from(10.0 + gap(battle, enemy, before))
                    }
                    _ if aim.is_bonus => MARKED / 5.0,
                    _ => MARKED,
                };
                (worth, aim.objective)
            });
        let disputed = self.aims.iter().filter_map(|aim| match aim.task {
            Task::Hold(zone)
                if gap(battle, enemy, zone) <= DISPUTING && !battle[enemy].falling_back =>
            {
                Some((
                    TRESPASSING * (1.0 + f64::from(gap(battle, enemy, zone) == 0.0)),
                    aim.objective,
                ))
            }
            _ => None,
        });
        let wards = self.wards.iter().filter(|_| self.seat == Seat::Expert);
        let threatened = wards.filter_map(|&ward| {
            let blows: f64 = assault::melee_mean(battle, enemy, ward, true)
                * f64::from(swarm::is_charger(battle, enemy));
            let share: f64 =
                (blows + tactician::gunfire(battle, enemy, ward)) / battle.wounds_left(ward);
            let soon: f64 = 12.0 / f64::from(battle.distance(enemy, ward).max(12.0));
            let objective: &str = self
                .job(ward)
                .map(|job| job.objective)
                .or(Some(self.aims.first()?.objective))?;
            Some((
                WARD * share * soon * soon / battle.wounds_left(enemy),
                objective,
            ))
        });
        let stakes = marked
            .chain(disputed)
            .chain(threatened)
            .filter(|it| it.0 > 0.0);
        shortest(stakes, |it| -it.0 as f32)
    }

    fn worth(&self, enemy: UnitId) -> f64 {
        let battle: &Battle = self.battle;
        let stake: f64 = self.stake(enemy).map_or(0.0, |it| it.0);
        match self.seat {
            Seat::Hold => {
                fire::points_per_wound(battle, enemy) * if stake > 0.0 { PLAIN_MARK } else { 1.0 }
            }
            _ => {
                (stake + tactician::threat(battle, enemy) / battle.wounds_left(enemy))
                    * if self.idea == Idea::Focus(enemy) {
                        20.0
                    } else {
                        1.0
                    }
            }
        }
    }

    /// Whether a fight with this enemy serves the mission.
    pub fn is_wanted(&self, job: &Job, enemy: UnitId) -> bool {
        job.duty == Duty::Attack(enemy)
            || job.duty == Duty::Hold && gap(self.battle, enemy, job.area) == 0.0
            || !job.is_errand()
                && self
                    .marks
                    .iter()
                    .any(|mark| mark.0 == enemy && !self.aims[mark.1].is_bonus)
    }

    /// The enemy that a unit should charge in this turn, if any.
    fn quarry(&self, job: &Job) -> Option<UnitId> {
        let (battle, unit): (&Battle, UnitId) = (self.battle, job.unit);
        assault::check_charger(battle, unit)
            .ok()
            .filter(|()| self.seat != Seat::Hold && !self.wards.contains(&unit))?;
        let is_free: bool = battle.phase() == Phase::Assault;
        let near = enemies(battle).filter(|&enemy| {
            let reach: f32 = if is_free || battle[enemy].locked {
                CHARGE_REACH.1
            } else {
                CHARGE_REACH.0
            };
            !battle[enemy].swooping
                && battle[unit].turn.shot_at().is_none_or(|shot| shot == enemy)
                && battle.distance(unit, enemy) <= reach
        });
        let wanted = near.filter_map(|enemy| {
            let is_planned: bool = self.idea
                == Idea::Charge {
                    unit,
                    target: enemy,
                };
            let blows: f64 = assault::melee_mean(battle, unit, enemy, true);
            let margin: f64 = brawlers::margin(battle, unit, &battle[enemy]);
            let beats_fire: bool = is_free
                || battle[enemy].locked
                || 2.0 * blows > fire::most_wounds(battle, unit, enemy, CHARGE_REACH.0);
            let suits: bool = self.is_wanted(job, enemy)
                && blows > 0.0
                && beats_fire
                && margin > -STAKE * f64::from(battle[enemy].locked || job.duty == Duty::Hold);
            (is_planned || suits).then_some((enemy, margin + f64::from(is_planned)))
        });
        let chance_of = || brawlers::quarry(battle, unit).filter(|_| !job.is_errand());
        shortest(wanted, |it| -it.1 as f32)
            .map(|it| it.0)
            .or_else(chance_of)
    }

    fn would_run(&self, job: &Job, volley: Option<&Volley>) -> bool {
        let battle: &Battle = self.battle;
        if battle.has_hull(job.unit)
            || movement::can_run(battle, job.unit).is_err()
            || self.idea == Idea::StandFast && volley.is_some()
            || moves::is_there(self, job)
        {
            return false;
        }
        let Some(volley) = volley else {
            return true;
        };
        let is_slight = || fire::mean_wounds(battle, volley) * self.worth(volley.target) < SLIGHT;
        match self.idea {
            _ if self.seat == Seat::Hold => false,
            Idea::Press => false,
            Idea::Rush => job.is_errand() || is_slight(),
            _ if job.is_errand() => {
                job.haste > HURRY || gap(battle, job.unit, job.area) <= USUAL_RUN || is_slight()
            }
            _ => is_slight(),
        }
    }
}

pub fn shoot_or_run(briefing: &Briefing, unit: UnitId) -> Option<Command> {
    let (battle, job): (&Battle, Option<&Job>) = (briefing.battle, briefing.job(unit));
    if battle[unit].turn.run_roll().is_some() {
        return job.map(|job| moves::go(briefing, job));
    }
    if movement::must_close_up(battle, unit)
        && movement::can_run(battle, unit).is_ok()
        && job.is_some()
    {
        return Some(Command::Run { unit });
    }
    if let Some(target) = job.and_then(|job| briefing.quarry(job)) {
        return Some(told(
            briefing,
            unit,
            light_fire(battle, unit, target),
            "keeping itself free to charge",
            target,
        ));
    }
    let has_stake: bool =
        job.is_some() || arms::targets(battle).any(|it| briefing.stake(it.id).is_some());
    let may_shoot: bool = shooting::can_shoot(battle, unit).is_ok();
    let best = || fire::best_volley(battle, unit, |target| briefing.worth(target));
    let volley: Option<Volley> =
        (has_stake || briefing.seat == Seat::Hold).then(|| may_shoot.then(best).flatten())?;
    if job.is_some_and(|job| briefing.would_run(job, volley.as_ref())) {
        return Some(Command::Run { unit });
    }
    Some(match tanks::fire_or_tend(battle, unit, volley) {
        Some(Command::Shoot(volley)) => {
            let target: UnitId = volley.target;
            told(briefing, unit, Command::Shoot(volley), "firing at", target)
        }
        other => other.unwrap_or(Command::Pass { unit }),
    })
}

fn told(
    briefing: &Briefing,
    unit: UnitId,
    command: Command,
    verb: &str,
    target: UnitId,
) -> Command {
    let own = || briefing.job(unit).map(|job| job.objective);
    let doing: String = format!("{verb} the {}", briefing.battle[target].name);
    match briefing.stake(target).map(|it| it.1).or_else(own) {
        Some(objective) => command.because(briefing.reason(unit, &doing, objective)),
        None => command,
    }
}

/// A unit with a job that makes no charge is passed, so that no other rule sends it in.
pub fn next_charge(briefing: &Briefing) -> Option<Command> {
    let battle: &Battle = briefing.battle;
    let able = battle
        .roster(Side::Defender)
        .iter()
        .filter(|&&unit| assault::can_assault(battle, unit).is_ok());
    let job: &Job = able
        .filter(|_| briefing.seat != Seat::Hold)
        .find_map(|&unit| briefing.job(unit))?;
    let unit: UnitId = job.unit;
    Some(
        match briefing
            .quarry(job)
            .filter(|&it| assault::can_charge(battle, unit, it).is_ok())
        {
            Some(target) => told(
                briefing,
                unit,
                Command::Charge { unit, target },
                "charging",
                target,
            ),
            None => Command::Pass { unit },
        },
    )
}
