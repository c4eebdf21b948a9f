//! A phase whose side has nothing to decide.

use super::{Direction, readiness, unused_units};

use crate::horde::ids::Side;
use crate::horde::rules::{arrivals, movement};
use crate::horde::state::{Battle, Charge, Command, Directive, Phase, Waiting};

/// The command that ends such a phase, with its reason. A unit that could run has a choice to
/// make, so a turn in which anything is possible stops at least once.
pub fn idle_phase(battle: &Battle) -> Option<Command> {
    let Waiting::Orders(phase) = battle.wanted() else {
        return None;
    };
    if battle.moving.is_some() || !unused_units(battle).is_empty() {
        return None;
    }
    let units = || battle.units(battle.side);
    let holding = units().filter(|unit| readiness(battle, unit.id).is_ok());
    let holding = Vec::from_iter(holding.map(|unit| unit.name.as_str()));
    let has_fired = units().any(|unit| unit.turn.shot_at().is_some());
    let why = match phase {
        Phase::Deployment => return None,
        Phase::Movement if units().any(|unit| unit.turn.has_moved()) => return None,
        Phase::Movement
            if units().any(|unit| arrivals::can_give_birth(battle, unit.id).is_ok())
                && battle.side == Side::Attacker =>
        {
            return None;
        }
        Phase::Movement
            if units().any(|unit| unit.turn.arrival.is_some()) && holding.is_empty() =>
        {
            "Movement skipped: coming on was the newcomers' move.".into()
        }
        Phase::Movement if holding.is_empty() => "Movement skipped: no unit can move.".into(),
        Phase::Movement => "Movement skipped: the standing orders are to hold and fire.".into(),
        Phase::Shooting
            if units().any(|unit| Direction::find(battle, unit.id, Directive::Rally).is_ok()) =>
        {
            return None;
        }
        Phase::Shooting => {
            let mut runners = units().filter(|unit| movement::can_run(battle, unit.id).is_ok());
            if runners.any(|unit| !(unit.orders.holds && has_fired)) {
                return None;
            }
            match has_fired {
                true => "Shooting ends: no unit has a shot left.".into(),
                false => "Shooting skipped: no unit can fire or run.".into(),
            }
        }
        Phase::Assault if !holding.is_empty() => format!(
            "No charge by {}: the standing orders are to hold and fire.",
            holding.join(", ")
        ),
        Phase::Assault if units().any(|unit| unit.turn.charge != Charge::Undeclared) => {
            "No other unit can charge.".into()
        }
        Phase::Assault => "Charges skipped: no unit can charge.".into(),
    };
    Some(Command::Done.because(why))
}
