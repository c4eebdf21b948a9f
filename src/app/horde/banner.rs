//! What the bars say: where the game stands, what to do, and the one button that does it.

use super::selection::Selection;
use super::{everyone, inches};
use crate::app::play::Banner;
use crate::app::widgets::{Control, icon};
use crate::horde::army::{Army, Rule};
use crate::horde::level::Objective;
use crate::horde::rules::movement;
use crate::horde::{Command, Game, MoveKind, Phase, Side, UnitId, Waiting};
use crate::table::Rules;

const PHASES: [&str; 3] = ["Movement", "Shooting", "Assault"];

/// `status` stands in for the hint while the player has nothing to do. `attack` is the shot or
/// charge that they have lined up.
pub fn banner(
    game: &Game,
    selection: &Selection,
    status: Option<&str>,
    unused: &[UnitId],
    attack: Option<&Command>,
) -> Banner {
    let (hint, next) = match status {
        Some(status) => (status.to_owned(), None),
        None => prompt(game, selection, unused, attack),
    };
    let deploying = game.phase() == Phase::Deployment;
    Banner {
        round: game.round(),
        side: (
            side_name(game).to_owned(),
            super::tone(game.side()).colour(),
        ),
        phases: if deploying { &["Deployment"] } else { &PHASES },
        phase: Some(
            PHASES
                .iter()
                .position(|&phase| phase == game.phase().name())
                .unwrap_or(0),
        ),
        hint,
        next,
    }
}

fn side_name(game: &Game) -> &'static str {
    match game.side() {
        Side::Attacker
            if game.level().has_own_swarm()
                && game.level().army(Side::Attacker) == Army::usual()[1] =>
        {
            "The horde"
        }
        side => game.level().army(side).name,
    }
}

pub fn status(game: &Game) -> String {
    let [own, enemy] = Side::BOTH.map(|side| game.models_of(side).count());
    format!("{}   ·   On the board: {own} against {enemy}", score(game))
}

pub fn score(game: &Game) -> String {
    let tally = game.tally();
    let kills = match game.level().objective {
        Objective::Kill(quota) => format!("{} of {quota}", tally.kills),
        Objective::Survive => tally.kills.to_string(),
    };
    format!(
        "Rounds survived: {}   ·   Kills: {kills}",
        tally.rounds_survived
    )
}

fn prompt(
    game: &Game,
    selection: &Selection,
    unused: &[UnitId],
    attack: Option<&Command>,
) -> (String, Option<Control>) {
    let done = |label: &str, tip: &str| {
        Some(Control::new(label, tip).refused(game.check(&Command::Done).err()))
    };
    let name = |unit: UnitId| &game[unit].name;
    let order =
        |command: &Command, unit: UnitId, target: UnitId, verb: &str| match game.check(command) {
            Ok(()) => format!(
                "{}: click the {} again to {verb} now, or press Escape to take it back.",
                name(unit),
                name(target)
            ),
            Err(refusal)
                if let Some(weapon) = selection.weapons.grenade.or(selection.weapons.weapon) =>
            {
                format!(
                    "{}: {refusal}. Escape goes back to the usual weapons.",
                    game[weapon].name
                )
            }
            Err(refusal) => format!(
                "{}: {refusal}. Pick another target, or press Escape.",
                name(unit)
            ),
        };
    let own: Option<UnitId> = selection.own;
    let errand: Option<String> = own
        .zip(selection.errand)
        .map(|(unit, errand)| format!("{}: {}", name(unit), errand.hint()));
    match (game.waiting(), attack) {
        (Waiting::Orders(_), Some(command @ Command::Shoot(volley))) => (
            order(command, volley.unit, volley.target, "fire"),
            Some(
                Control::new("Fire", "Roll this unit's dice now. The others wait.")
                    .icon(icon::CROSSHAIR)
                    .refused(game.check(command).err()),
            ),
        ),
        (Waiting::Orders(_), Some(command @ &Command::Charge { unit, target })) => (
            order(command, unit, target, "charge"),
            Some(
                Control::new("Charge", "Take their overwatch, and roll the distance.")
                    .icon(icon::SWORD)
                    .refused(game.check(command).err()),
            ),
        ),
        (Waiting::Orders(Phase::Deployment), _) => (
            errand.unwrap_or_else(|| format!("{} {}", goal(game), deploying(game, own))),
            done("Begin the battle", "The enemy goes first."),
        ),
        (Waiting::Orders(Phase::Movement), _) => (
            errand.unwrap_or_else(|| moving(game, own).into()),
            done("End movement", "On to shooting."),
        ),
        (Waiting::Orders(Phase::Shooting), _) => (
            shooting(game, selection, unused),
            match selection.everyone.has_work() {
                true => Some(everyone::button().refused(game.check(&Command::Done).err())),
                false => done("End shooting", "On to the assault."),
            },
        ),
        (Waiting::Orders(Phase::Assault), _) => (
            match Vec::from_iter(unused.iter().map(|&unit| name(unit).as_str())).join(", ") {
                none if none.is_empty() => "No unit waits to charge. End the turn.".into(),
                names => {
                    format!("{names} can charge: point at an enemy for the odds, or end the turn.")
                }
            },
            done(
                "End turn",
                "Any fights are fought, and then the enemy moves.",
            ),
        ),
        (
            Waiting::FreeMove {
                unit,
                kind,
                allowance,
            },
            _,
        ) => {
            let verb = if kind == MoveKind::Regroup {
                "regroup"
            } else {
                "consolidate"
            };
            (
                format!(
                    "{} may {verb}: drag it up to {}, or leave it where it is.",
                    name(unit),
                    inches(allowance)
                ),
                done("Done", "End this free move."),
            )
        }
        _ => ("Answer the question on the board.".into(), None),
    }
}

fn deploying(game: &Game, own: Option<UnitId>) -> &'static str {
    match own {
        Some(unit) if game[unit].aboard.is_some() => {
            "This squad starts aboard its transport, unless it gets out."
        }
        Some(unit) if game.all_have(unit, Rule::Infiltrate) => {
            "This unit infiltrates: drag it anywhere on the board."
        }
        Some(unit) if game[unit].rules.has(Rule::Scout) => {
            "This unit scouts: drag it as far as the outer line."
        }
        _ => "Drag squads within the marked zone, or begin as you stand.",
    }
}

fn moving(game: &Game, own: Option<UnitId>) -> &'static str {
    match own {
        Some(unit) if game[unit].aboard.is_some() => {
            "This squad rides with its transport. It may get out if that has moved 6\" or less."
        }
        Some(unit) if game.has_hull(unit) => {
            "Drag the vehicle to drive it, and turn it with A and D. Speed unsteadies its guns."
        }
        Some(unit) if movement::can_leap(game, unit) => {
            "Drag the unit to move it. It jumps wherever a walk would not get it."
        }
        _ => "Drag a squad to move it, or stand fast. Click an enemy to see its next move.",
    }
}

fn goal(game: &Game) -> String {
    match game.level().objective {
        Objective::Kill(quota) => format!("Your goal is {quota} kills."),
        Objective::Survive => "Hold out for as many rounds as you can.".into(),
    }
}

fn shooting(game: &Game, selection: &Selection, unused: &[UnitId]) -> String {
    let may_run = game
        .units(Side::Defender)
        .any(|unit| movement::can_run(game, unit.id).is_ok());
    match selection.own.map(|unit| {
        (
            &game[unit].name,
            movement::due_move(game, unit),
            unused.contains(&unit),
        )
    }) {
        Some((name, Ok((_, allowance)), _)) => {
            format!("{name}: drag it up to {} more.", inches(allowance))
        }
        Some((name, _, true))
            if selection
                .own
                .is_some_and(|unit| game[unit].turn.shot_at().is_some()) =>
        {
            format!("{name}: its Machine Spirit may fire one more gun, at any target.")
        }
        Some((name, _, true)) => {
            format!("{name}: point at an enemy for the odds, and click it to make it the target.")
        }
        _ if selection.everyone.has_work() => {
            "The arrows are the proposed targets. Select a unit to change its own.".into()
        }
        _ if unused.is_empty() && may_run => {
            "No unit has a shot left. Run, or end the phase.".into()
        }
        _ if unused.is_empty() => "Every unit has done what it can. End the phase.".into(),
        _ => "Select a unit that still has a shot to take.".into(),
    }
}
