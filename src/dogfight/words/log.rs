//! An event as a line of the log.

use super::prompts::action_label;
use super::{card_dice, counted, faces, with_article};
use crate::dogfight::cards::dice::Cost;
use crate::dogfight::cards::{Card, Faction};
use crate::dogfight::rules::{Cause, Event, Flight, Happening, Hindrance, Shifting};
use crate::dogfight::state::{
    Action, Battle, BySide, Choice, Ending, Fate, Hazard, Outcome, Phase, Reason, STALEMATE_ROUNDS,
    ShipId, Shot, Side, Token,
};
use crate::mission::News;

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
                flew(
                    battle,
                    flight,
                    matches!(cause, Cause::Card(_) | Cause::Slam),
                ),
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
        Happening::Acted { ship, action, .. } => {
            between(ship, action.target(), acted(battle, *action)?)
        }
        Happening::Shifted { ship, kind, .. } => of(
            ship,
            match kind {
                Shifting::Decloak => "decloaks.",
                Shifting::Tractor => "is moved by the tractor beam.",
                Shifting::Launch => "leaves its carrier.",
                Shifting::Rotate => "turns on the spot.",
                Shifting::Arrival => "arrives.",
            }
            .into(),
        ),
        Happening::ArcTurned { ship, arc } => of(
            ship,
            format!("points its mobile arc to the {}.", arc.name()),
        ),
        Happening::DialSeen { ship, maneuver } => {
            of(ship, format!("has a {maneuver} on its dial."))
        }
        Happening::Obstacles(all) => plain(format!(
            "The table now has {}.",
            counted(all.len(), "obstacle", "obstacles")
        )),
        Happening::Restored { ship, card } => of(ship, format!("has {} ready.", card.name)),
        Happening::Turned {
            ship,
            card,
            to_back,
        } => {
            let side = card
                .sides
                .as_ref()
                .map_or("other", |(front, back)| if *to_back { back } else { front });
            of(ship, format!("turns {} to its {side} side.", card.name))
        }
        Happening::Stocked { ship, card, now } => of(
            ship,
            format!("has {} on {}.", counted(*now, "token", "tokens"), card.name),
        ),
        Happening::Assigned { ship, card, by } => explained(
            ship,
            Some(*by),
            format!("is given {}.", card.name),
            &quoted(Card::Condition(*card)),
        ),
        Happening::Exposed { ship, card, hull } => explained(
            ship,
            None,
            format!("has {} turned faceup: {hull} hull left.", card.name),
            &quoted(Card::Damage(*card)),
        ),
        Happening::Scored { points, salvos } => {
            let pair = |both: &BySide<u32>| {
                Side::BOTH
                    .map(|side| format!("{} {}", sides.name(side), both[side]))
                    .join(", ")
            };
            let salvos = salvos
                .iter()
                .map(|hits| format!(" The final salvo: {}.", pair(hits)));
            plain(format!(
                "The score: {}.{}",
                pair(points),
                String::from_iter(salvos)
            ))
        }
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
                Hazard::Asteroid => "the asteroid".into(),
                Hazard::Debris => "the debris".into(),
                Hazard::Barrage => "the barrage".into(),
                Hazard::Bomb(kind) => format!("the {}", kind.name()),
                Hazard::Card(card) => card.name().into(),
            };
            of(ship, format!("rolls for {cause}: {}.", faces(rolled)))
        }
        Happening::NoShot { ship, cause } => {
            let cause = match cause {
                Hindrance::OnAsteroid => "it sits on an asteroid".into(),
                Hindrance::Touching(enemy) => format!("it is touching {}", name(enemy)),
                Hindrance::Token(token) => format!("it has a {} token", token.name()),
                Hindrance::Forbidden => "a card forbids it to attack".into(),
                Hindrance::OutOfArc => "no enemy is in range within its arc".into(),
            };
            of(ship, format!("has no shot: {cause}."))
        }
        Happening::Declared(shot, cards, _) => {
            let cover = if shot.obstructed { ", obstructed" } else { "" };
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
        Happening::BombDropped { ship, bomb } => {
            of(ship, format!("drops {}.", with_article(bomb.kind.name())))
        }
        Happening::BombExploded(bomb) => plain(format!("The {} goes off.", bomb.kind.name())),
        Happening::Lingers { ship } => of(ship, "is destroyed, but is not removed yet.".into()),
        Happening::Removed { ship, blame, .. } => of(ship, removed(blame.fate)),
        Happening::Seated { side, seat } => plain(match (sides.name(*side), seat.pilot()) {
            (side, None) => format!("You take over the {side} side."),
            (side, Some(level)) => format!("The {} pilot takes over the {side} side.", level.id()),
        }),
        Happening::Mission(News::Extracted { piece, .. }) => {
            of(&ShipId(*piece as u8), "gets out.".into())
        }
        Happening::Mission(news) => plain(battle.scene()?.words(*news)?),
        Happening::Picking(reason) => plain(format!(
            "The {} side chooses: {}.",
            sides.name(Side::South),
            reason.text()
        )),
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
        Cost::Reinforce => "is reinforced".into(),
        Cost::Card(card) | Cost::Stress(card) | Cost::Paid(card, _) => match card {
            Card::Pilot(pilot) => format!("uses {}'s ability", pilot.name),
            _ => format!("uses {}", card.name()),
        },
    }
}

fn roll_off(sides: BySide<Faction>, rolls: &[BySide<u8>], player: Side) -> String {
    let [south, north] = Side::BOTH.map(|side| sides.word(side, Faction::title));
    let pair = |roll: &BySide<u8>| format!("{south} {}, {north} {}", roll.south, roll.north);
    let rolls = Vec::from_iter(rolls.iter().map(pair)).join("; then ");
    let player = sides.name(player);
    format!("The roll for sides: {rolls}. You fly the {player} side.")
}

fn flew(battle: &Battle, flight: &Flight, is_extra: bool) -> String {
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
    } else if flight.debris > 0 {
        text += ", through debris";
    }
    text + if !flight.keeps_action() && !flight.off_board && !is_extra {
        ", and loses its action."
    } else {
        "."
    }
}

fn acted(battle: &Battle, action: Action) -> Option<String> {
    Some(match action {
        Action::Focus => "focuses.".into(),
        Action::Evade => "takes evasive action.".into(),
        Action::Roll { .. } | Action::RollAlong { .. } => "barrel rolls.".into(),
        Action::Cloak => "cloaks.".into(),
        Action::Reinforce { fore } => format!("reinforces {}.", if fore { "fore" } else { "aft" }),
        Action::Coordinate(friend) => format!("coordinates {}.", battle[friend].name()),
        Action::Jam(enemy) => format!("jams {}.", battle[enemy].name()),
        Action::Reload => "reloads.".into(),
        Action::Boost(_) => "boosts.".into(),
        Action::Card(card @ Card::Damage(_)) => format!("sets to repairing {}.", card.name()),
        Action::Card(card) => format!("takes the action of {}.", card.name()),
        Action::Lock(_) | Action::Slam(_) | Action::RotateArc(_) => return None,
    })
}

fn tokens(token: Token, before: u8, now: u8) -> Option<String> {
    Some(match (token, now > before) {
        (Token::Stress, true) => format!("gains a stress token, and has {now}."),
        (Token::Stress, false) => format!("sheds a stress token, and has {now}."),
        (Token::Ion | Token::Tractor | Token::Jam | Token::Disabled, true) => {
            format!("gains {} token, and has {now}.", with_article(token.name()))
        }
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
        _ if shot.arms.fixed_damage() == Some(0) => "hits.".into(),
        _ if let Some(damage) = shot.arms.fixed_damage() => format!("hits, for {damage} damage."),
        (_, 0) => format!("lands {plain}."),
        (0, _) => format!("lands {critical}."),
        _ => format!("lands {plain} and {critical}."),
    }
}

fn removed(fate: Fate) -> String {
    match fate {
        Fate::Attack | Fate::Unrecorded => "is destroyed.".into(),
        Fate::Asteroid => "is destroyed by the asteroid.".into(),
        Fate::Debris => "is destroyed by the debris.".into(),
        Fate::Barrage => "is destroyed by the barrage.".into(),
        Fate::Carrier => "is lost with its carrier.".into(),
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
        (Some(side), Ending::Points) => format!(
            "The {} side wins on points after {rounds}.",
            sides.name(side)
        ),
        (Some(side), _) => format!("The {} side wins after {rounds}.", sides.name(side)),
        (None, Ending::RoundCap) => format!("A draw: nobody has won after {rounds}."),
        (None, Ending::Stalemate) => format!(
            "A draw by stalemate after {rounds}: the last {STALEMATE_ROUNDS} did no lasting damage."
        ),
        (None, _) => format!("A draw: both sides are destroyed after {rounds}."),
    }
}
