//! What the bars say: where the game stands, what to do, and the one button that does it.

use super::selection::Selection;
use super::{everyone, inches};
use crate::app::play::Banner;
use crate::app::widgets::{Control, icon};
use crate::horde::army::{Army, Rule};
use crate::horde::level::Objective;
use crate::horde::rules::{arrivals, movement};
use crate::horde::{Command, Game, MoveKind, Phase, Seat, Side, Swarm, UnitId, Waiting};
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
    let is_shared: bool = Side::BOTH.into_iter().all(|side| game.is_persons(side));
    let hint: String = match next.is_some() && is_shared {
        true => format!("{}   ·   {hint}", player(game, game.commander())),
        false => hint,
    };
    Banner {
        round: game.round(),
        side: (
            match (game.side(), game.setup().attacker, game.setup().defender) {
                (Side::Attacker, Swarm::Cunning, _) => {
                    format!("{} (cunning)", side_name(game, Side::Attacker))
                }
                (Side::Defender, _, Seat::Expert) => {
                    format!("{} (expert)", side_name(game, Side::Defender))
                }
                (side, ..) => side_name(game, side).to_owned(),
            },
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

fn side_name(game: &Game, side: Side) -> &'static str {
    match side {
        Side::Attacker
            if game.level().has_own_swarm()
                && game.level().army(Side::Attacker) == Army::usual()[1] =>
        {
            "The horde"
        }
        side => game.level().army(side).name,
    }
}

/// The person who has a side, as "The Orks' player".
pub fn player(game: &Game, side: Side) -> String {
    let name: &str = side_name(game, side).trim_start_matches("The ");
    format!(
        "The {name}'{} player",
        if name.ends_with('s') { "" } else { "s" }
    )
}

/// Who plays whom, unless it is a person against the script.
pub fn seating(game: &Game) -> Option<String> {
    match (game.setup().attacker, game.setup().defender) {
        (Swarm::Script, _) => None,
        (Swarm::Cunning, _) => Some("The attackers are cunning".into()),
        (Swarm::Person, Seat::Person) => {
            Some(format!("{} is in command", player(game, game.commander())))
        }
        (Swarm::Person, seat) => Some(format!("You attack the computer ({})", seat.name())),
    }
}

/// The first few units, and how many more there are.
pub fn names(game: &Game, units: &[UnitId]) -> String {
    const MOST: usize = 5;
    let named: String = Vec::from_iter(
        units
            .iter()
            .take(MOST)
            .map(|&unit| game[unit].name.as_str()),
    )
    .join(", ");
    match units.len().saturating_sub(MOST) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

pub fn status(game: &Game) -> String {
    let [own, enemy] = Side::BOTH.map(|side| game.models_of(side).count());
    format!("{}   ·   On the board: {own} against {enemy}", score(game))
}

pub fn score(game: &Game) -> String {
    let tally = game.tally();
    if game.level().mission().is_some() {
        return format!("Kills: {}", tally.kills);
    }
    let kills = match game.level().objective {
        Objective::Kill(quota) => format!("{} of {quota}", tally.kills),
        Objective::Survive => tally.kills.to_string(),
    };
    let rounds: u32 = tally.rounds_survived;
    match super::own_side(game) {
        Side::Defender => format!("Rounds survived: {rounds}   ·   Kills: {kills}"),
        Side::Attacker => format!("Rounds held out: {rounds}   ·   Your dead: {kills}"),
    }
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
    match (game.wanted(), attack) {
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
        (Waiting::Orders(_), _) if selection.counsel.shown().is_some() => (
"This is the expert's plan. Accept all of it, or one unit's in the left panel. Escape ignores it.".into(),
Some(Control::new("Accept all", "Give these orders, and roll their dice. The later ones follow the dice of the earlier.").icon(icon::CHECKS)),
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
            match names(game, unused) {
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
        Some(unit)
            if game.side() == Side::Attacker && arrivals::can_give_birth(game, unit).is_ok() =>
        {
            "It may give birth, but only before it moves."
        }
        Some(unit)
            if game.side() == Side::Attacker
                && game.flies(unit)
                && movement::can_move(game, unit).is_ok() =>
        {
            "Drag it up to 12\" to glide, or up to 24\" ahead to swoop."
        }
        Some(unit) if movement::can_leap(game, unit) => {
            "Drag the unit to move it. It jumps wherever a walk would not get it."
        }
        _ if game.side() == Side::Attacker => {
            "Drag each unit that has an arrow on its tile, or let the script finish."
        }
        _ if !super::is_scripted(game) => {
            "Drag a squad to move it, or stand fast. Click an enemy to see its reach."
        }
        _ => "Drag a squad to move it, or stand fast. Click an enemy to see its next move.",
    }
}

fn goal(game: &Game) -> String {
    match game.level().objective {
        _ if game.level().mission().is_some() => "Your objectives are above the board.".into(),
        Objective::Kill(quota) => format!("Your goal is {quota} kills."),
        Objective::Survive => "Hold out for as many rounds as you can.".into(),
    }
}

fn shooting(game: &Game, selection: &Selection, unused: &[UnitId]) -> String {
    let may_run = game
        .units(game.side())
        .any(|unit| movement::can_run(game, unit.id).is_ok());
    match selection.own.map(|unit| {
        (
            &game[unit].name,
            movement::due_move(game, unit),
            unused.contains(&unit),
        )
    }) {
        Some((name, Ok((_, allowance)), _)) => {
            format!(
                "{name} runs: drag it up to {} in all, and then carry on.",
                inches(allowance)
            )
        }
        Some((name, _, true))
            if selection
                .own
                .is_some_and(|unit| game[unit].turn.shot_at().is_some()) =>
        {
            format!("{name}: its Machine Spirit may fire one more gun, at any target.")
        }
        Some((name, _, true)) if game.side() == Side::Attacker => {
            format!("{name}: click an enemy to aim at it, or press Run (R) and drag.")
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
