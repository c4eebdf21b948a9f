//! The guide to a first game of Horde Survival.

use crate::app::play::Tip;
use crate::horde::level::Objective;
use crate::horde::{Game, Phase, Side, Waiting, preview};

const fn tip(title: &'static str, text: &'static str) -> Tip {
    Tip { title, text }
}

const SURVIVE: Tip = tip(
    "Hold as long as you can",
    "Waves never stop, and your score is how long you last. Your force already stands in a sound position: drag a squad to change it, or begin the battle.",
);
const KILL: Tip = tip(
    "Take them with you",
    "Waves never stop. Reach your goal of kills before your force falls. Your force already stands in a sound position: drag a squad to change it, or begin the battle.",
);
const FLOORS: Tip = tip(
    "Floors",
    "A building is cut away above the selected squad, and a dashed ring is a model on another floor. The exploded view shows every floor: drag a squad from one to another. Point at any terrain to learn what it does.",
);
const VEHICLES: Tip = tip(
    "Tanks and transports",
    "A selected vehicle shows its armour, the arcs of its guns and any doors in green. Drop a squad on a transport to put it inside. Get out, and a click on the board, bring it back.",
);
const ORDERS: Tip = tip(
    "Orders come first",
    "Your officers give the proposed orders before the first shot. For another, select a squad near an officer and click the order. The squad obeys if it passes a Leadership test.",
);
const ENEMY_TURN: [Tip; 1] = [tip(
    "The enemy goes first",
    "Each enemy unit says what it does and why, and a red crosshair marks its target. Space pauses, holding Shift hurries, and the log keeps every roll.",
)];
const MOVEMENT: [Tip; 3] = [
    tip(
        "Move, or stand fast",
        "Drag a squad and it follows in formation. Before you let go, each enemy says whether it would shoot or charge it there. Standing still is often best, and Hold and fire makes that a standing order.",
    ),
    FLOORS,
    tip(
        "When in doubt",
        "Switch on Coach, and Suggest shows the expert's plan for a phase, to accept or ignore. Undo goes back as far as the last roll, and Take back returns the unit that you are moving.",
    ),
];
const UNSCRIPTED: [Tip; 3] = [
    tip(
        "Move, or stand fast",
        "Drag a squad and it follows in formation. Before you let go, each enemy says whether it could charge it there. These attackers follow no script, so what they will do is not known.",
    ),
    MOVEMENT[1],
    MOVEMENT[2],
];
const SWARMING: [Tip; 2] = [
    tip(
        "You command the waves",
        "The dice send each wave, and the script brings it on. From then on its units are yours: drag them, run them, and point at a defender to fire or charge. End the defence in as few rounds as you can.",
    ),
    tip(
        "Too many to order",
        "Order the units that matter, and Script finishes gives the rest their usual orders for this phase. Q selects the next unit that can still act.",
    ),
];
const FIRE: Tip = tip(
    "Everyone fire",
    "Each arrow is a squad's proposed target, and one click fires them all. To change one, select the squad and click another enemy. A second click fires that squad alone.",
);
const ASSAULT: [Tip; 1] = [tip(
    "Charge first",
    "A charge gives an extra attack, and denies the enemy theirs. Point at an enemy to see the way there, and the roll that it needs.",
)];
const QUESTION: [Tip; 1] = [tip(
    "Standing orders",
    "Some choices come up in the middle of a turn. Make an answer a standing order, and you are not asked again. Each squad can have its own.",
)];

/// The attackers' seat has a guide of its own, for those who have read the defenders'.
pub fn guide(game: &Game) -> &'static str {
    match super::own_side(game) {
        Side::Defender => "horde",
        Side::Attacker => "swarm",
    }
}

pub fn for_now(game: &Game, awaits_player: bool) -> &'static [Tip] {
    match game.wanted() {
        Waiting::Orders(_) if awaits_player && game.side() == Side::Attacker => &SWARMING,
        _ if super::own_side(game) == Side::Attacker => &[],
        Waiting::Orders(phase) if awaits_player => match phase {
            Phase::Deployment if game.level().mission().is_some() => &[FLOORS],
            Phase::Deployment => match (
                game.level().objective,
                game.units(Side::Defender)
                    .any(|unit| game.has_hull(unit.id)),
            ) {
                (Objective::Survive, true) => &[SURVIVE, VEHICLES, FLOORS],
                (Objective::Survive, false) => &[SURVIVE, FLOORS],
                (Objective::Kill(_), true) => &[KILL, VEHICLES, FLOORS],
                (Objective::Kill(_), false) => &[KILL, FLOORS],
            },
            Phase::Movement if !super::is_scripted(game) => &UNSCRIPTED,
            Phase::Movement => &MOVEMENT,
            Phase::Shooting if !preview::officers_on_call(game).is_empty() => &[FIRE, ORDERS],
            Phase::Shooting => &[FIRE],
            Phase::Assault => &ASSAULT,
        },
        Waiting::Answer(_) if awaits_player => &QUESTION,
        _ if game.side() == Side::Attacker => &ENEMY_TURN,
        _ => &[],
    }
}
