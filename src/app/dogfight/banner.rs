//! What the top and bottom bars say.

use super::animation::Animation;
use super::look;
use crate::app::play::Banner;
use crate::app::theme;
use crate::app::widgets::Control;
use crate::dogfight::{Game, Phase, Waiting};
use crate::table::Rules;

const PHASES: [Phase; 4] = [
    Phase::Planning,
    Phase::Activation,
    Phase::Combat,
    Phase::End,
];
const PHASE_NAMES: [&str; 4] = ["Planning", "Activation", "Combat", "End"];

/// `asked` is the hint and the button of the player's decision, if one is due.
pub fn banner(game: &Game, animation: &Animation, asked: Option<(String, Control)>) -> Banner {
    let battle = game.battle();
    let phase = animation
        .phase
        .filter(|_| asked.is_none())
        .unwrap_or(battle.phase);
    let sides = battle.factions();
    let side = match game.player() {
        Some(_) if animation.is_rolling_off() => (String::new(), theme::TEXT),
        Some(side) => (
            format!("You fly {}", sides.name(side)),
            look::side_colour(sides.colours(side)),
        ),
        None if let Some(side) = game.deciding_side().filter(|_| game.is_hot_seat()) => (
            format!("{} to decide", sides.name(side)),
            look::side_colour(sides.colours(side)),
        ),
        None if game.is_hot_seat() => ("Two players".into(), theme::MUTED),
        None => ("Watching".into(), theme::MUTED),
    };
    let (hint, next) = asked.map_or_else(
        || (meanwhile(game, animation, phase), None),
        |(hint, next)| (format!("{}{hint}", on_whose_behalf(game)), Some(next)),
    );
    Banner {
        round: game.round(),
        side,
        phases: &PHASE_NAMES,
        phase: PHASES.iter().position(|known| *known == phase),
        hint,
        next,
    }
}

fn on_whose_behalf(game: &Game) -> &'static str {
    match (game.waiting(), game.player()) {
        (Waiting::Choice(prompt), Some(side)) if game.battle()[prompt.ship].side != side => {
            "You choose for the enemy. "
        }
        (Waiting::Dials(_), None) => "The other player looks away. ",
        _ => "",
    }
}

fn meanwhile(game: &Game, animation: &Animation, phase: Phase) -> String {
    match (
        phase,
        animation.actor.map(|ship| game.battle()[ship].name()),
    ) {
        _ if animation.is_rolling_off() => "Each side rolls a die, and you fly the higher.".into(),
        (Phase::Deployment, _) => "Ships deploy from the lowest pilot skill up.".into(),
        (Phase::Planning, _) if game.waiting() == Waiting::Over => "The game is over.".into(),
        (Phase::Planning, _) => "Dials are being set.".into(),
        (Phase::Activation, Some(name)) => {
            format!("{name} moves. The lowest pilot skill goes first.")
        }
        (Phase::Combat, Some(name)) => {
            format!("{name} attacks. The highest pilot skill fires first.")
        }
        (Phase::End, _) if game.is_over() => "The battle is over.".into(),
        (Phase::End, _) => "Unspent focus and evade tokens are taken away.".into(),
        (Phase::Activation | Phase::Combat, None) => String::new(),
    }
}
