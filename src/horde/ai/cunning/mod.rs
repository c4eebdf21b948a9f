//! The swarm that plays to win, as `docs/cunning.md` gives it. It plans each turn's errands, keeps
//! them in the order of march, and carries them out with the script's own machinery.

mod charges;
mod errands;
mod fire;
mod massing;
mod matchup;
mod moves;

use super::swarm::entry::{self, Wish};
use super::swarm::{self, Reasons, advance, choices, lanes};
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::{assault, movement};
use crate::horde::state::{Battle, Choice, Command, Errand, March, Phase, Shooting};
use errands::Brood;

pub fn command(battle: &Battle, choice: Choice, reasons: &mut Reasons) -> Command {
    let command: Option<Command> = match (choice, battle.phase()) {
        (Choice::Orders, Phase::Movement) if battle.reserves.called >= battle.round => {
            movement(battle, reasons)
        }
        (Choice::Orders, Phase::Shooting) => shooting(battle, reasons),
        (Choice::Orders, Phase::Assault) => assault(battle, reasons),
        (
            Choice::FreeMove {
                unit,
                kind,
                allowance,
            },
            _,
        ) => battle.living_unit(unit).ok().and_then(|_| {
            let brood: Brood = Brood::of(battle, unit);
            advance::press_on(battle, &brood.hunter, kind, allowance.into(), reasons)
        }),
        (Choice::Arrival(reserve), _) => {
            let wish: Option<Wish> = errands::wish(battle, reserve);
            Some(entry::arrive(battle, reserve, wish, reasons))
        }
        // Births, the wave, powers, forms and answers are as the script has them.
        _ => Some(swarm::command(battle, choice, reasons)),
    };
    command.unwrap_or(Command::Done)
}

fn movement(battle: &Battle, reasons: &mut Reasons) -> Option<Command> {
    let can_move = |unit: UnitId| movement::can_move(battle, unit).is_ok();
    if !battle.is_marshalled {
        let mut errands: Vec<Errand> = errands::share_out(battle);
        // In a mission the player has a job to do, and is not left in peace to do it.
        if battle.level().mission().is_none() {
            massing::hold_back(battle, &mut errands);
        }
        let hunter_of = |unit: UnitId| Brood::with(battle, &errands, unit).hunter;
        return Some(Command::Marshal(March {
            units: swarm::nearest_first(battle, can_move),
            lanes: lanes::survey(battle, &battle.crowd(), hunter_of),
            errands,
        }));
    }
    match swarm::next_up(battle, can_move) {
        Some(unit) => {
            let brood: Brood = Brood::of(battle, unit);
            Some(advance::walk(battle, &brood.hunter, &brood, reasons))
        }
        None => {
            let mut units = battle.roster(Side::Attacker).iter();
            units.find_map(|&unit| choices::catalyst(battle, unit, reasons))
        }
    }
}

fn shooting(battle: &Battle, reasons: &mut Reasons) -> Option<Command> {
    if !battle.is_marshalled {
        let mut units = battle.roster(Side::Attacker).iter();
        return units
            .find_map(|&unit| choices::lead(battle, unit))
            .or_else(|| {
                Some(Command::Marshal(March {
                    units: swarm::nearest_first(battle, |_| true),
                    ..battle.march.clone()
                }))
            });
    }
    let unit: UnitId = swarm::next_up(battle, |unit| {
        matches!(
            battle[unit].turn.shooting,
            Shooting::Ready | Shooting::Running(_)
        )
    })?;
    let brood: Brood = Brood::of(battle, unit);
    Some(match battle[unit].turn.run_roll() {
        Some(roll) => advance::run(battle, &brood.hunter, &brood, roll.into(), reasons),
        None => fire::shoot_or_run(battle, &brood, reasons),
    })
}

fn assault(battle: &Battle, reasons: &mut Reasons) -> Option<Command> {
    if !battle.is_marshalled {
        let target_of = |unit: UnitId| Some(charges::best(battle, &Brood::of(battle, unit))?.squad);
        return swarm::call_waaagh(battle, target_of, reasons).or_else(|| {
            Some(Command::Marshal(March {
                units: charges::order(battle),
                ..battle.march.clone()
            }))
        });
    }
    let unit: UnitId = swarm::next_up(battle, |unit| assault::can_assault(battle, unit).is_ok())?;
    Some(charges::declare(battle, unit, reasons))
}
