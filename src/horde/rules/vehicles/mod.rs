//! Vehicles with a hull: their speeds, passengers and tank shocks. Their damage is in `damage`.

mod shock;
mod transport;

pub use shock::*;
pub use transport::*;

use super::{conditions, rolls, shooting};
use crate::horde::army::{Purpose, Rule};
use crate::horde::ids::UnitId;
use crate::horde::state::{Battle, Events, Game, Notice, Pace, Refusal, Unit, notify, refuse_if};

pub const SMOKE_COVER: u8 = 5;

/// How many guns a vehicle fires at full skill after its move.
pub fn steady_guns(battle: &Battle, unit: UnitId) -> usize {
    let unit: &Unit = &battle[unit];
    match (unit.pace, unit.rules.has(Rule::Fast)) {
        _ if unit.rules.has(Rule::Lumbering) => usize::MAX,
        (Pace::Still, _) | (Pace::Combat, true) => usize::MAX,
        (Pace::Combat, false) => 1,
        (Pace::Cruising, true) => 2,
        (Pace::Cruising | Pace::FlatOut, _) => 0,
    }
}

/// Whether it has a rule that it may use in place of firing.
fn can_forgo_fire(battle: &Battle, unit: UnitId, rule: Rule) -> Result<(), Refusal> {
    shooting::can_shoot(battle, unit)?;
    refuse_if([
        (!battle[unit].rules.has(rule), Refusal::Unable),
        (battle[unit].turn.shot_at().is_some(), Refusal::Fired),
    ])
}

pub fn can_launch_smoke(battle: &Battle, unit: UnitId) -> Result<(), Refusal> {
    can_forgo_fire(battle, unit, Rule::SmokeLaunchers)?;
    refuse_if([(battle[unit].smoke.is_some(), Refusal::UsedUp)])
}

pub fn launch_smoke(game: &mut Game, unit: UnitId, events: &mut Events) {
    game.unit_mut(unit).smoke = Some(conditions::for_a_round(game));
    game.unit_mut(unit).turn.passed = true;
    notify(events, unit, Notice::Smoke);
}

pub fn can_repair(battle: &Battle, unit: UnitId) -> Result<(), Refusal> {
    can_forgo_fire(battle, unit, Rule::Repair)?;
    refuse_if([(!battle[unit].immobilised, Refusal::Unable)])
}

pub fn repair(game: &mut Game, unit: UnitId, events: &mut Events) {
    game.unit_mut(unit).turn.passed = true;
    if rolls::passes(game, Purpose::Repair, unit, 6, events) {
        game.unit_mut(unit).immobilised = false;
        notify(events, unit, Notice::Repaired);
    }
}
