//! Events as lines of the log, each with its part in the sentence of a maneuver or an attack.

use super::{look, tray};
use crate::app::play::log::{Die, Effect, Line, Phrase, Tie, Verb, Weight};
use crate::app::widgets::Face::Pips;
use crate::dogfight::cards::Card;
use crate::dogfight::dice::{Colour, Face};
use crate::dogfight::rules::Hindrance;
use crate::dogfight::state::Action;
use crate::dogfight::words::Narration;
use crate::dogfight::{
    Battle, Cause, Choice, Event, Happening, Hazard, Shifting, ShipId, Side, Token, narrate,
};

/// The key of what is left of a ship, which each new blow replaces.
const HULL: &str = "hull";

pub fn line(battle: &Battle, event: &Event) -> Option<Line> {
    let Some(told) = narrate(event, battle) else {
        // A phase has no line, but ends the entry before it.
        return matches!(event.what, Happening::PhaseBegan(_)).then(Line::default);
    };
    let dice = dice(&event.what);
    let line = part(battle, &event.what, &told);
    let first = told.ships.first();
    Some(Line {
        stripe: first.map(|&ship| look::side_tone(battle[ship].colours())),
        late: line.late || !dice.is_empty(),
        dice,
        pieces: told.ships.iter().map(|ship| ship.0.into()).collect(),
        topic: Some(topic(&event.what).into()),
        ..line
    })
}

fn part(battle: &Battle, what: &Happening, told: &Narration) -> Line {
    let Some(&ship) = told.ships.first() else {
        return of_no_ship(what, told);
    };
    let (name, turn) = (battle[ship].name(), ("turn", u32::from(ship.0)));
    let deed = |tie, verb: &str| Line {
        tie,
        who: Some(name.clone()),
        verb: Some(Verb::new(0, verb, "")),
        text: told.reason.clone(),
        ..Line::default()
    };
    let result = |phrase: Phrase| Line {
        tie: Tie::Follows(turn),
        results: vec![phrase.of(&name)],
        text: told.reason.clone(),
        ..Line::default()
    };
    let detail = |tie, text| Line {
        tie,
        text,
        weight: Weight::Quiet,
        ..Line::default()
    };
    let hull = |hull: u8| Phrase::said(format!("has {hull} hull left")).keyed(HULL);
    match *what {
        Happening::Deployed { .. } => Line {
            weight: Weight::Quiet,
            ..deed(Tie::Of(("deploy", battle[ship].side as u32)), "deployed")
        },
        Happening::Flew {
            cause: Cause::Card(_) | Cause::Slam,
            ..
        } => late(result(Phrase::said(&told.gist))),
        Happening::Flew { .. } => Line {
            effect: Effect::Yields,
            ..late(deed(Tie::Of(turn), &told.gist))
        },
        Happening::Decided { choice, reason, .. } => match choice {
            Choice::Act(_) => detail(
                Tie::Follows(turn),
                format!("Its action: {}.", reason.text()),
            ),
            Choice::Attack { .. } => {
                detail(Tie::Explains, format!("Its target: {}.", reason.text()))
            }
            _ => detail(Tie::Explains, told.text.clone()),
        },
        Happening::Declared(..) => deed(Tie::Starts(("attack", ship.0.into())), &told.gist),
        Happening::NoShot { cause, .. } => no_shot(battle, ship, cause),
        Happening::Resolved { .. } => late(result(Phrase::said(&told.gist))),
        Happening::Tokens {
            token, before, now, ..
        } => result(tokens(token, before, now)),
        Happening::Damaged {
            card, hull: left, ..
        } => {
            let critical = card.map(|card| Phrase::said(format!("suffers {}", card.name)));
            let both = critical.into_iter().chain([hull(left)]);
            Line {
                results: both.map(|phrase| phrase.of(&name)).collect(),
                ..result(Phrase::default())
            }
        }
        Happening::Mended { hull: left, .. } => result(hull(left)),
        Happening::Lingers { .. } | Happening::Removed { .. } => Line {
            weight: Weight::Grave,
            ..result(Phrase::said(&told.gist).keyed(HULL))
        },
        Happening::Acted { .. }
        | Happening::Used { .. }
        | Happening::Locked { .. }
        | Happening::Flipped { .. }
        | Happening::Shifted { .. }
        | Happening::ArcTurned { .. }
        | Happening::DialSeen { .. }
        | Happening::Restored { .. }
        | Happening::Turned { .. }
        | Happening::Assigned { .. }
        | Happening::Exposed { .. }
        | Happening::BombDropped { .. } => result(Phrase::said(&told.gist)),
        // The faces are drawn beside these.
        Happening::Rolled { .. } | Happening::DiceRolled { .. } | Happening::DiceChanged { .. } => {
            let deed = told.gist.rsplit_once(": ").map_or("", |(deed, _)| deed);
            detail(Tie::Follows(turn), format!("{name} {deed}"))
        }
        _ => detail(Tie::Follows(turn), told.text.clone()),
    }
}

fn late(line: Line) -> Line {
    Line { late: true, ..line }
}

fn of_no_ship(what: &Happening, told: &Narration) -> Line {
    let mut line = Line::default();
    match what {
        Happening::BombExploded(bomb) if !bomb.kind.is_timed() => {
            line.tie = Tie::Follows(("bomb", 0));
            line.results = vec![Phrase::said(told.gist.replacen("The", "the", 1))];
        }
        Happening::BombExploded(_) => {
            line.tie = Tie::Starts(("bomb", 0));
            line.verb = Some(Verb::new(0, &told.gist, ""));
        }
        Happening::RolledOff { .. } => {
            line.verb = Some(Verb::new(0, &told.gist, ""));
            line.text = "The higher die".to_owned();
        }
        Happening::PhaseBegan(_) | Happening::Ended(_) => {
            (line.text, line.weight) = (told.gist.clone(), Weight::Heading);
        }
        _ => line.text = told.gist.clone(),
    }
    line
}

/// Ships that have no shot for the same reason, one after another, share an entry.
fn no_shot(battle: &Battle, ship: ShipId, cause: Hindrance) -> Line {
    let (key, why) = match cause {
        Hindrance::OutOfArc => (("arc", 0), "no enemy in range and in arc".to_owned()),
        Hindrance::OnAsteroid => (("rock", 0), "on an asteroid".to_owned()),
        Hindrance::Token(Token::Cloak) => (("cloak", 0), "cloaked".to_owned()),
        Hindrance::Token(_) => (("disabled", 0), "weapons disabled".to_owned()),
        Hindrance::Forbidden => (("card", 0), "a card forbids it".to_owned()),
        Hindrance::Touching(enemy) => {
            let why = format!("touching {}", battle[enemy].name());
            (("touch", enemy.0.into()), why)
        }
    };
    Line {
        tie: Tie::Of((key.0, 2 * key.1 + battle[ship].side as u32)),
        effect: Effect::Yields,
        who: Some(battle[ship].name()),
        verb: Some(Verb::new(0, "cannot fire", "")),
        results: vec![Phrase::said(why)],
        weight: Weight::Quiet,
        ..Line::default()
    }
}

fn tokens(token: Token, before: u8, now: u8) -> Phrase {
    let (one, many) = match (token, now > before) {
        (Token::Shield, false) => ("loses a shield", "loses # shields"),
        (Token::Shield, true) => ("regains a shield", "regains # shields"),
        (Token::Stress, false) => ("sheds a stress token", "sheds # stress tokens"),
        (Token::Stress, true) => ("gains a stress token", "gains # stress tokens"),
        (Token::Tractor, _) => ("gains a tractor beam token", "gains # tractor beam tokens"),
        (Token::Jam, _) => ("gains a jam token", "gains # jam tokens"),
        (Token::Disabled, _) => (
            "has its weapons disabled",
            "gains # weapons disabled tokens",
        ),
        _ => ("gains an ion token", "gains # ion tokens"),
    };
    Phrase::counted(now.abs_diff(before).into(), one, many)
}

fn dice(what: &Happening) -> Vec<Die> {
    let drawn = |colour: Colour, faces: &[Face]| {
        Vec::from_iter(
            faces
                .iter()
                .map(|&face| Die::Drawn(tray::drawing(colour, face))),
        )
    };
    let last_counts = |dice: &[u8]| {
        (1..)
            .zip(dice)
            .map(|(place, &face)| Die::D6(Pips(face, place == dice.len())))
            .collect::<Vec<_>>()
    };
    match what {
        Happening::Flew {
            cause: Cause::Chart(roll),
            ..
        } => [
            last_counts(&roll.speed_dice),
            last_counts(&roll.column_dice),
        ]
        .concat(),
        Happening::RolledOff { rolls, .. } => rolls
            .iter()
            .flat_map(|roll| {
                Side::BOTH.map(|side| Die::D6(Pips(roll[side], roll[side] > roll[side.other()])))
            })
            .collect(),
        Happening::Rolled { colour, faces, .. } => drawn(*colour, faces),
        Happening::DiceRolled { colour, pool, .. } => drawn(*colour, &pool.faces),
        Happening::DiceChanged { stage, now, .. } => drawn(stage.colour(), &now.faces),
        _ => Vec::new(),
    }
}

/// What to look up in the rules reference.
fn topic(what: &Happening) -> &'static str {
    match *what {
        Happening::Used { card, .. }
        | Happening::Discarded { card, .. }
        | Happening::Acted {
            action: Action::Card(card),
            ..
        }
        | Happening::Rolled {
            cause: Hazard::Card(card),
            ..
        } => card.name(),
        Happening::Damaged {
            card: Some(card), ..
        }
        | Happening::Flipped { card, .. } => Card::Damage(card).name(),
        Happening::Declared(shot, ..) => shot
            .arms
            .card()
            .map_or("Attack", |card| Card::Upgrade(card).name()),
        Happening::Flew { ref flight, .. } if flight.bumped => "Bump",
        Happening::Flew {
            cause: Cause::Chart(_) | Cause::Reentry,
            ..
        } => "Chart",
        Happening::Flew {
            cause: Cause::Ion, ..
        }
        | Happening::Tokens {
            token: Token::Ion, ..
        } => "Ion",
        Happening::Flew { .. } => "Maneuver",
        Happening::Tokens {
            token: Token::Stress,
            ..
        } => "Stress",
        Happening::Restored { card, .. }
        | Happening::Turned { card, .. }
        | Happening::Stocked { card, .. } => Card::Upgrade(card).name(),
        Happening::Assigned { card, .. } => Card::Condition(card).name(),
        Happening::Exposed { card, .. } => Card::Damage(card).name(),
        Happening::Shifted {
            kind: Shifting::Decloak,
            ..
        } => "Cloak",
        Happening::Shifted {
            kind: Shifting::Launch,
            ..
        } => "Docking",
        Happening::Shifted {
            kind: Shifting::Tractor,
            ..
        }
        | Happening::Tokens {
            token: Token::Tractor,
            ..
        } => "Tractor beam token",
        Happening::Tokens {
            token: Token::Jam, ..
        } => "Jam",
        Happening::Tokens {
            token: Token::Disabled,
            ..
        } => "Weapons disabled",
        Happening::Shifted { .. } | Happening::DialSeen { .. } => "Maneuver",
        Happening::ArcTurned { .. } => "Rotate arc",
        Happening::Obstacles(_)
        | Happening::Rolled {
            cause: Hazard::Debris,
            ..
        } => "Obstacles",
        Happening::Scored { .. } => "Scoring",
        Happening::Tokens { .. }
        | Happening::Damaged { .. }
        | Happening::Mended { .. }
        | Happening::Removed { .. } => "Damage",
        Happening::Locked { .. } | Happening::Unlocked { .. } | Happening::Paid { .. } => {
            "Target lock"
        }
        Happening::Acted { .. } | Happening::Decided { .. } => "Action",
        Happening::Rolled {
            cause: Hazard::Asteroid,
            ..
        } => "Asteroid",
        Happening::Rolled { .. } | Happening::BombDropped { .. } | Happening::BombExploded(_) => {
            "Bomb"
        }
        Happening::NoShot { .. }
        | Happening::DiceRolled { .. }
        | Happening::DiceChanged { .. }
        | Happening::Resolved { .. } => "Attack",
        Happening::Lingers { .. } => "Simultaneous fire",
        Happening::Launched { .. } => "Initiative",
        Happening::RolledOff { .. } | Happening::Deployed { .. } => "Deploy",
        Happening::Mission(_)
        | Happening::Picking(_)
        | Happening::PhaseBegan(_)
        | Happening::Seated { .. }
        | Happening::Ended(_) => "Round",
    }
}
