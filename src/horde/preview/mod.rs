//! What an order would do, worked out by the code that would carry it out.

mod chain;
mod charge;
mod directives;
mod fire_plan;
mod idle;
mod moves;
mod outlook;
mod suggestion;
mod volley;

pub use chain::Chain;
pub use charge::{ChargePreview, of_charge};
pub use directives::{Direction, directions, officers_on_call};
pub use fire_plan::{FireOrder, Firing, Next, Silence, Wish, fire_plan, targets};
pub use idle::idle_phase;
#[cfg(test)]
pub use moves::threats;
pub use moves::{Ghost, MovePreview, forecast, of_move};
pub use outlook::{Outlook, Shelter};
pub use suggestion::{Advice, Suggestion, without_name};
pub use volley::{FireLine, VolleyPreview, of_volley};

use crate::horde::ai::trials;
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::{assault, conditions, movement, shooting, vehicles};
use crate::horde::state::{Battle, Phase, Refusal, Volley};

/// Whether a unit has a move, a shot or a charge left to make in this phase, or why not.
pub fn readiness(battle: &Battle, unit: UnitId) -> Result<(), Refusal> {
    let any_target = |works: &dyn Fn(UnitId) -> bool| {
        battle
            .roster(battle.side.enemy())
            .iter()
            .any(|&target| works(target))
            .then_some(())
            .ok_or(Refusal::NoTarget)
    };
    match battle.phase {
        Phase::Deployment => conditions::acting(battle, unit, Phase::Deployment).map(drop),
        Phase::Movement if battle.unit_in_play(unit)?.aboard.is_some() => {
            vehicles::can_disembark(battle, unit).map(drop)
        }
        Phase::Movement if battle.living_unit(unit)?.turn.has_moved() => Err(Refusal::Moved),
        Phase::Movement => movement::can_move(battle, unit),
        Phase::Shooting
            if !battle.unit_in_play(unit)?.turn.has_run()
                && (battle[unit].turn.run_roll().is_some()
                    || movement::must_close_up(battle, unit)) =>
        {
            movement::can_run(battle, unit)
        }
        // Most of a horde has no shot, and its commander is asked about every run.
        Phase::Shooting
            if battle.side == Side::Attacker
                && !battle[unit].turn.has_run()
                && movement::can_run(battle, unit).is_ok() =>
        {
            Ok(())
        }
        Phase::Shooting => shooting::can_shoot(battle, unit).and_then(|()| {
            any_target(&|target| shooting::check_volley(battle, &Volley::new(unit, target)).is_ok())
        }),
        Phase::Assault => assault::can_assault(battle, unit)
            .and_then(|()| any_target(&|target| assault::can_charge(battle, unit, target).is_ok())),
    }
}

/// The units that this phase waits for: those that could still act, and whose standing
/// orders do not keep them still.
pub fn unused_units(battle: &Battle) -> Vec<UnitId> {
    let is_awaited = |unit: UnitId| match battle.phase {
        Phase::Deployment => false,
        Phase::Shooting => true,
        Phase::Movement | Phase::Assault => !battle[unit].orders.holds,
    };
    // Passengers are awaited only for their shots, or if their transport cannot move.
    let is_stuck = |&unit: &UnitId| {
        battle[unit]
            .aboard
            .is_some_and(|transport| !conditions::can_turn(battle, transport))
    };
    let riders = battle
        .riders()
        .iter()
        .copied()
        .filter(|unit| battle.phase == Phase::Shooting || is_stuck(unit));
    let units = battle.roster(battle.side).iter().copied().chain(riders);
    let mut unused: Vec<UnitId> = units
        .filter(|&unit| is_awaited(unit) && readiness(battle, unit).is_ok())
        .collect();
    unused.sort_unstable();
    unused
}

/// A side's units, on the board or in a transport, oldest first.
pub fn force(battle: &Battle, side: Side) -> Vec<UnitId> {
    let mut units: Vec<UnitId> = [battle.roster(side), battle.riders()].concat();
    units.retain(|&unit| battle[unit].side == side);
    units.sort_unstable();
    units
}

/// How far a unit is from its target. Passengers measure from their transport.
pub fn range(battle: &Battle, unit: UnitId, target: UnitId) -> f32 {
    battle.distance(battle[unit].aboard.unwrap_or(unit), target)
}
