//! The Tyranids' script, as `docs/horde-mission.md` gives it. It only decides: every move, shot
//! and charge goes through the same checks as the player's.

mod advance;
mod ambush;
mod attack;
mod choices;
mod cover;
mod entry;
mod flyer;
mod forecast;
mod lanes;
mod plan;
mod reserves;
mod shooter;
mod spawner;
mod target;
#[cfg(test)]
mod tests;
mod waves;
mod why;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

pub(super) use advance::consolidate;
pub(super) use choices::{cast_dominion, form};
pub use forecast::{Forecast, forecast};
use lanes::Lane;
use plan::Plan;
pub(super) use reserves::room_left;
use target::Hunter;
pub(super) use target::has_prey_below;
use waves::Reserve;

use super::catalogue::{Power, ProfileId, Role, Rule};
use super::{Events, Game, Phase, Side, StepKind, UnitId, most_common};

/// Where the script has got to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Script {
    /// What is left of this phase.
    duties: VecDeque<Duty>,
    /// The units that found no room, and come before the next wave.
    waiting: Vec<Reserve>,
    /// The units of this wave that found an edge full. It is not tried again for their like.
    turned_away: Vec<Reserve>,
    /// The ways that idle units keep out of in this turn.
    lanes: Vec<Lane>,
}

/// One small step.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Duty {
    Birth(UnitId),
    Wave,
    Arrive(Reserve),
    /// Puts the units in the order that they move in.
    Marshal,
    Advance(UnitId),
    TakeCover(UnitId, Plan),
    Catalyst(UnitId),
    Lead(UnitId),
    ShootOrRun(UnitId),
    Charge(UnitId),
}

impl Duty {
    fn unit(self) -> Option<UnitId> {
        match self {
            Self::Wave | Self::Arrive(_) | Self::Marshal => None,
            Self::Birth(unit)
            | Self::Advance(unit)
            | Self::TakeCover(unit, _)
            | Self::Catalyst(unit)
            | Self::Lead(unit)
            | Self::ShootOrRun(unit)
            | Self::Charge(unit) => Some(unit),
        }
    }
}

impl Script {
    /// Whether a loaded script names only what is in its game.
    pub(super) fn is_sound(&self, game: &Game) -> bool {
        let is_tyranid = |unit: UnitId| {
            game.units
                .get(unit.0 as usize)
                .is_some_and(|unit| unit.side == Side::Tyranids)
        };
        let is_sound = |duty: &Duty| match *duty {
            Duty::TakeCover(_, plan) if !plan.is_sound(game) => false,
            _ => duty.unit().is_none_or(is_tyranid),
        };
        self.duties.iter().all(is_sound) && self.lanes.iter().all(Lane::is_sound)
    }
}

/// Lists the duties of a Tyranid phase.
pub(super) fn begin(game: &mut Game) {
    game.script.duties = match game.phase() {
        Phase::Deployment => VecDeque::new(),
        Phase::Movement => {
            let mothers = game
                .units(Side::Tyranids)
                .filter(|unit| spawner::is_fertile(game, unit.id));
            let births = mothers.map(|unit| Duty::Birth(unit.id));
            births.chain([Duty::Wave, Duty::Marshal]).collect()
        }
        Phase::Shooting => {
            let leaders = game
                .units(Side::Tyranids)
                .filter(|unit| unit.rules.has(Rule::SwarmLeader));
            let gifts = leaders.map(|unit| Duty::Lead(unit.id));
            gifts
                .chain(nearest_first(game).map(Duty::ShootOrRun))
                .collect()
        }
        Phase::Assault => {
            let chargers = nearest_first(game).filter(|&unit| attack::may_charge(game, unit));
            chargers.map(Duty::Charge).collect()
        }
    };
}

/// What the next step is about, or `None` when the phase has no orders left.
pub(super) fn upcoming(game: &Game) -> Option<StepKind> {
    game.script.duties.front().map(|duty| match duty {
        Duty::Birth(_) | Duty::Wave | Duty::Arrive(_) => StepKind::Spawning,
        Duty::Marshal | Duty::Advance(_) | Duty::Catalyst(_) => StepKind::Advance,
        Duty::TakeCover(..) => StepKind::CoverSeeking,
        Duty::Lead(_) | Duty::ShootOrRun(_) => StepKind::Shooting,
        Duty::Charge(_) => StepKind::Assault,
    })
}

pub(super) fn step(game: &mut Game, events: &mut Events) {
    let is_due = |duty: &Duty| {
        duty.unit()
            .is_none_or(|unit| game.living_unit(unit).is_ok())
    };
    let next = game.script.duties.front().copied().filter(is_due);
    game.script.duties.pop_front();
    match next {
        None => {}
        Some(Duty::Birth(unit)) => spawner::give_birth(game, unit, events),
        Some(Duty::Wave) => reserves::call_wave(game, events),
        Some(Duty::Arrive(reserve)) => reserves::bring_on(game, reserve, events),
        Some(Duty::Marshal) => marshal(game),
        Some(Duty::Advance(unit)) => advance::begin_move(game, unit, events),
        Some(Duty::TakeCover(unit, plan)) => {
            advance::finish_move(game, &Hunter::of(game, unit), plan, events)
        }
        Some(Duty::Catalyst(unit)) => choices::cast_catalyst(game, unit, events),
        Some(Duty::Lead(unit)) => choices::lead(game, unit, events),
        Some(Duty::ShootOrRun(unit)) => attack::shoot_or_run(game, unit, events),
        Some(Duty::Charge(unit)) => attack::charge(game, unit, events),
    }
}

fn marshal(game: &mut Game) {
    // A swoop lasts until the flyer's next turn, even if it then cannot move.
    for unit in game.roster(Side::Tyranids).to_vec() {
        if game[unit].turn.arrival.is_none() {
            game.unit_mut(unit).swooping = false;
        }
    }
    let movers = nearest_first(game)
        .filter(|&unit| game.can_move(unit).is_ok())
        .map(Duty::Advance);
    let casters = game.units(Side::Tyranids).filter(|unit| {
        let caster = game.caster(unit.id, Power::Catalyst);
        caster.is_some_and(|caster| game.profile(caster).mastery > 0)
    });
    let duties: Vec<Duty> = movers
        .chain(casters.map(|unit| Duty::Catalyst(unit.id)))
        .collect();
    game.script.duties.extend(duties);
    game.script.lanes = lanes::survey(game, &game.crowd());
}

/// The units that are free to act, in order of their distance from the Marines.
fn nearest_first(game: &Game) -> impl Iterator<Item = UnitId> + use<> {
    let free = game
        .units(Side::Tyranids)
        .filter(|unit| !unit.locked && !game.is_mine(unit.id));
    let mut units: Vec<UnitId> = free.map(|unit| unit.id).collect();
    units.sort_by_cached_key(|&unit| distance_to_marines(game, unit).to_bits());
    units.into_iter()
}

fn distance_to_marines(game: &Game, unit: UnitId) -> f32 {
    let each = game
        .roster(Side::Marines)
        .iter()
        .map(|&squad| game.distance(unit, squad));
    each.fold(f32::INFINITY, f32::min)
}

fn role_of(game: &Game, unit: UnitId) -> Role {
    role(game, game.members(unit).map(|model| model.profile))
}

/// The part of the script that a unit of these models follows: that of its rank and file, though
/// a flyer walks beside what cannot fly.
fn role(game: &Game, mut models: impl Iterator<Item = ProfileId> + Clone) -> Role {
    let Some(profile) = most_common(models.clone()).map(|id| &game[id]) else {
        return Role::Rusher;
    };
    let is_battery = || {
        profile
            .kit
            .guns
            .iter()
            .any(|&gun| game[gun].has(Rule::Psychic))
    };
    match profile.role {
        Role::Rusher if game.setup().options.zoanthropes_shoot && is_battery() => Role::Shooter,
        Role::Flyer if !models.all(|id| game[id].flies()) => Role::Rusher,
        role => role,
    }
}
