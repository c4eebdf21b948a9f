//! An event as a line of the log.

use super::prompts::action_label;
use super::{card_dice, counted, faces};
use crate::dogfight::cards::dice::Cost;
use crate::dogfight::cards::{Card, Faction, Special};
use crate::dogfight::rules::{Cause, Event, Flight, Happening, Hazard, Hindrance};
use crate::dogfight::state::{
    Action, Battle, BySide, Choice, Ending, Fate, Outcome, Phase, Reason, STALEMATE_ROUNDS, ShipId,
    Shot, Side, Token,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Narration {
    pub text: String,
    /// What the ship did, without its name, a full stop or the reason.
    pub gist: String,
    /// The sentences that follow that, if any do.
    pub reason: String,
    /// The ships that it concerns, the one that acts first.
    pub ships: Vec<ShipId>,
}

/// `battle` supplies only names, so it may be from any moment of the game. Bookkeeping that
/// another line covers has no line of its own.
pub fn narrate(event: &Event, battle: &Battle) -> Option<Narration> {
    let sides = battle.factions();
    let name = |ship: &ShipId| battle[*ship].name();
    let explained = |ship: &ShipId, other: Option<ShipId>, rest: String, reason: &str| {
        let ships = [*ship].into_iter().chain(other).collect();
        Some(Narration {
            text: format!("{} {rest}{reason}", name(ship)),
            gist: rest.trim_end_matches('.').to_owned(),
            reason: reason.trim_start().to_owned(),
            ships,
        })
    };
    let between = |ship: &ShipId, other, rest: String| explained(ship, other, rest, "");
    let of = |ship: &ShipId, rest: String| between(ship, None, rest);
    let plain = |text: String| {
        Some(Narration {
            gist: text.trim_end_matches('.').to_owned(),
            text,
            reason: String::new(),
            ships: Vec::new(),
        })
    };
    match &event.what {
        Happening::RolledOff { rolls, player } => plain(roll_off(sides, rolls, *player)),
        Happening::Deployed { ship, .. } => of(ship, "deploys.".into()),
        Happening::Launched { initiative, .. } => {
            let side = sides.name(*initiative);
            plain(format!("The {side} side has the initiative."))
        }
        Happening::PhaseBegan(Phase::Planning) => plain(format!("Round {}.", event.round)),
        Happening::Flew {
            ship,
            flight,
            cause,
            why,
            ..
        } => {
            let why = match cause {
                Cause::Dial(None) => String::new(),
                _ => format!(" {why}"),
            };
            explained(
                ship,
                flight.touching.first().copied(),
                flew(battle, flight),
                &why,
            )
        }
        Happening::Decided {
            ship,
            choice: Choice::Act(action),
            reason,
        } => {
            let action = action_label(battle, *action).text;
            of(ship, format!("picks {action}: {}.", reason.text()))
        }
        Happening::Decided {
            ship,
            choice: Choice::Attack { target, .. },
            reason,
        }
        | Happening::Decided {
            ship,
            choice: Choice::Ship(target),
            reason: reason @ (Reason::MostHarm | Reason::LeastHarm),
        } => between(
            ship,
            Some(*target),
            format!("picks {}: {}.", name(target), reason.text()),
        ),
        Happening::Acted { ship, action, .. } => of(ship, acted(*action)?),
        Happening::Used { ship, card, on } => {
            let (card, effect) = match card {
                Card::Pilot(_) => ("its pilot's ability", quoted(*card)),
                _ => (card.name(), String::new()),
            };
            let target = on.as_ref().map(|other| format!(" on {}", name(other)));
            let rest = format!("uses {card}{}.", target.unwrap_or_default());
            explained(ship, *on, rest, &effect)
        }
        Happening::Tokens {
            ship,
            token,
            before,
            now,
        } => of(ship, tokens(*token, *before, *now)?),
        Happening::Locked {
            ship,
            target,
            instead_of,
        } => {
            let old = instead_of.map(|old| format!(" instead of {}", name(&old)));
            between(
                ship,
                Some(*target),
                format!("locks {}{}.", name(target), old.unwrap_or_default()),
            )
        }
        Happening::Paid { ship, cost } => of(ship, format!("{} to fire.", spending(*cost))),
        Happening::Rolled {
            ship,
            cause,
            faces: rolled,
            ..
        } => {
            let cause = match cause {
                Hazard::Asteroid => "the asteroid",
                Hazard::Mine => "the mine",
                Hazard::Card(card) => card.name(),
            };
            of(ship, format!("rolls for {cause}: {}.", faces(rolled)))
        }
        Happening::NoShot { ship, cause } => {
            let cause = match cause {
                Hindrance::OnAsteroid => "it sits on an asteroid".into(),
                Hindrance::Touching(enemy) => format!("it is touching {}", name(enemy)),
                Hindrance::OutOfArc => "no enemy is in range within its arc".into(),
            };
            of(ship, format!("has no shot: {cause}."))
        }
        Happening::Declared(shot, cards, _) => {
            let cover = if shot.obstructed {
                ", past an asteroid"
            } else {
                ""
            };
            let weapon =
                (shot.arms.card()).map_or("its primary weapon", |card| Card::Upgrade(card).name());
            let text = format!(
                "attacks {} with {weapon} at range {}{cover}.",
                name(&shot.defender),
                shot.range,
            );
            explained(&shot.attacker, Some(shot.defender), text, &card_dice(cards))
        }
        Happening::DiceRolled { ship, colour, pool } => {
            let rolled = faces(&pool.faces);
            of(ship, format!("rolls its {}: {rolled}.", colour.purpose()))
        }
        Happening::DiceChanged {
            ship,
            modifier,
            now,
            ..
        } => {
            let how = if modifier.change.is_reroll() {
                " to reroll"
            } else {
                ""
            };
            of(
                ship,
                format!("{}{how}: {}.", spending(modifier.cost), faces(&now.faces)),
            )
        }
        Happening::Resolved {
            shot, hits, crits, ..
        } => between(
            &shot.attacker,
            Some(shot.defender),
            resolved(shot, *hits, *crits),
        ),
        Happening::Damaged { ship, card, hull } => {
            let kind = card.map(|card| format!("critical hit, {}", card.name));
            let kind = kind.as_deref().unwrap_or("damage card");
            let effect = card.filter(|_| *hull > 0).map(Card::Damage).map(quoted);
            let effect = effect.unwrap_or_default();
            explained(
                ship,
                None,
                format!("takes a {kind}: {hull} hull left."),
                &effect,
            )
        }
        Happening::Flipped { ship, card, .. } => of(ship, format!("turns {} facedown.", card.name)),
        Happening::Mended { ship, hull } => {
            of(ship, format!("discards a damage card: {hull} hull left."))
        }
        Happening::Discarded { ship, card } => of(ship, format!("discards {}.", card.name())),
        Happening::BombDropped { ship, bomb } => of(ship, format!("drops a {}.", bomb.kind.name())),
        Happening::BombExploded(bomb) => plain(format!("The {} goes off.", bomb.kind.name())),
        Happening::Lingers { ship } => of(ship, "is destroyed, but is not removed yet.".into()),
        Happening::Removed { ship, blame, .. } => of(ship, removed(blame.fate)),
        Happening::Seated { side, seat } => plain(match (sides.name(*side), seat.pilot()) {
            (side, None) => format!("You take over the {side} side."),
            (side, Some(level)) => format!("The {} pilot takes over the {side} side.", level.id()),
        }),
        Happening::Ended(outcome) => plain(ended(sides, outcome)),
        Happening::PhaseBegan(_) | Happening::Decided { .. } | Happening::Unlocked { .. } => None,
    }
}

/// A card speaks to its owner, who may be the enemy.
fn quoted(card: Card) -> String {
    format!(" The card reads: {}", card.text())
}

fn spending(cost: Cost) -> String {
    match cost {
        Cost::Focus => "spends a focus token".into(),
        Cost::Evade => "spends an evade token".into(),
        Cost::Lock => "spends its lock".into(),
        Cost::Card(Card::Pilot(pilot)) | Cost::Stress(Card::Pilot(pilot)) => {
            format!("uses {}'s ability", pilot.name)
        }
        Cost::Card(card) | Cost::Stress(card) => format!("uses {}", card.name()),
    }
}

fn roll_off(sides: BySide<Faction>, rolls: &[BySide<u8>], player: Side) -> String {
    let [south, north] = Side::BOTH.map(|side| sides.word(side, Faction::title));
    let pair = |roll: &BySide<u8>| format!("{south} {}, {north} {}", roll.south, roll.north);
    let rolls = Vec::from_iter(rolls.iter().map(pair)).join("; then ");
    let player = sides.name(player);
    format!("The roll for sides: {rolls}. You fly the {player} side.")
}

fn flew(battle: &Battle, flight: &Flight) -> String {
    let mut text = format!("flies a {} {}", flight.difficulty.name(), flight.maneuver);
    if flight.bumped {
        let names: Vec<_> = flight
            .touching
            .iter()
            .map(|&ship| battle[ship].name())
            .collect();
        text += &if names.is_empty() {
            " and bumps".into()
        } else {
            format!(" and bumps into {}", names.join(" and "))
        };
    }
    if flight.off_board {
        text += ", ending off the board";
    } else if flight.ends_on_asteroid {
        text += ", ending on an asteroid";
    } else if !flight.asteroids.is_empty() {
        text += ", through an asteroid";
    }
    text + if !flight.keeps_action() && !flight.off_board {
        ", and loses its action."
    } else {
        "."
    }
}

fn acted(action: Action) -> Option<String> {
    Some(match action {
        Action::Focus => "focuses.".into(),
        Action::Evade => "takes evasive action.".into(),
        Action::Roll { .. } => "barrel rolls.".into(),
        Action::Boost(_) => "boosts.".into(),
        Action::Card(card @ Card::Damage(_)) => format!("sets to repairing {}.", card.name()),
        Action::Card(card) => format!("takes the action of {}.", card.name()),
        Action::Lock(_) => return None,
    })
}

fn tokens(token: Token, before: u8, now: u8) -> Option<String> {
    Some(match (token, now > before) {
        (Token::Stress, true) => format!("gains a stress token, and has {now}."),
        (Token::Stress, false) => format!("sheds a stress token, and has {now}."),
        (Token::Ion, true) => format!("gains an ion token, and has {now}."),
        (Token::Shield, true) => format!("regains a shield, and has {now}."),
        (Token::Shield, false) => format!("loses a shield: {now} left."),
        _ => return None,
    })
}

fn resolved(shot: &Shot, hits: u8, crits: u8) -> String {
    let (plain, critical) = (
        counted(hits, "hit", "hits"),
        counted(crits, "crit", "crits"),
    );
    match (hits, crits) {
        (0, 0) => "misses.".into(),
        _ if shot.arms.has(Special::Ion) => "hits, for 1 damage and an ion token.".into(),
        (_, 0) => format!("lands {plain}."),
        (0, _) => format!("lands {critical}."),
        _ => format!("lands {plain} and {critical}."),
    }
}

fn removed(fate: Fate) -> String {
    match fate {
        Fate::Attack | Fate::Unrecorded => "is destroyed.".into(),
        Fate::Asteroid => "is destroyed by the asteroid.".into(),
        Fate::Bomb(kind) => format!("is destroyed by the {}.", kind.name()),
        Fate::Card(card) => format!("is lost to {}.", card.name()),
        Fate::Fled => "has fled the battle.".into(),
        Fate::Drifted => "has drifted out of the battle.".into(),
    }
}

fn ended(sides: BySide<Faction>, outcome: &Outcome) -> String {
    let rounds = counted(outcome.rounds as usize, "round", "rounds");
    match (outcome.winner, outcome.reason) {
        (Some(side), Ending::Resigned) => {
            format!(
                "The {} side resigns after {rounds}.",
                sides.name(side.other())
            )
        }
        (Some(side), _) => format!("The {} side wins after {rounds}.", sides.name(side)),
        (None, Ending::RoundCap) => format!("A draw: nobody has won after {rounds}."),
        (None, Ending::Stalemate) => format!(
            "A draw by stalemate after {rounds}: the last {STALEMATE_ROUNDS} did no lasting damage."
        ),
        (None, _) => format!("A draw: both sides are destroyed after {rounds}."),
    }
}
