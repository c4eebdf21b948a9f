//! The dogfight's battle log.

use serde::Serialize;

use crate::dogfight::cards::{self, Ability, Difficulty, Faction, Placement};
use crate::dogfight::dice::{Colour, Face};
use crate::dogfight::geometry::{Bearing, FiringArc, Maneuver, Pose};
use crate::dogfight::state::{Action, Reason};
use crate::dogfight::{
    Battle, BySide, Cause, Ending, Entrant, Event, Happening, Hazard, PilotLevel, Ship, ShipId,
    Side,
};
use crate::mission::News;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Line<'a> {
    Start {
        mode: &'a str,
        level: &'a str,
        seed: u64,
        board: [f32; 2],
        initiative: Side,
        sides: BySide<Seated>,
        ships: Vec<Card<'a>>,
    },
    Maneuver {
        round: u32,
        ship: ShipId,
        speed: u8,
        bearing: Bearing,
        difficulty: Difficulty,
        from: Pose,
        to: Pose,
        bumped: bool,
        stress: u8,
        off_board: bool,
        reentry: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        rolled: Option<Maneuver>,
        /// The speed, where a chart pilot rolled only that, and steered for its errand.
        #[serde(skip_serializing_if = "Option::is_none")]
        rolled_speed: Option<u8>,
        why: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        card: Option<&'a str>,
    },
    Decision {
        round: u32,
        ship: ShipId,
        rule: Reason,
        target: Option<ShipId>,
        why: &'a str,
    },
    Action {
        round: u32,
        ship: ShipId,
        action: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        to: Option<Pose>,
        #[serde(skip_serializing_if = "Option::is_none")]
        card: Option<&'a str>,
    },
    Reposition {
        round: u32,
        ship: ShipId,
        kind: &'a str,
        to: Option<Pose>,
    },
    Mission {
        round: u32,
        news: News,
        text: Option<String>,
    },
    Supply {
        round: u32,
        rule: Reason,
        why: &'a str,
    },
    Attack {
        round: u32,
        attacker: ShipId,
        defender: ShipId,
        weapon: &'a str,
        arc: &'a str,
        range: u8,
        obstructed: bool,
        attack_dice: &'a [Face],
        defence_dice: &'a [Face],
        damage: u8,
    },
    Ability {
        round: u32,
        ship: ShipId,
        card: &'a str,
        target: Option<ShipId>,
    },
    Roll {
        round: u32,
        ship: ShipId,
        r#for: &'a str,
        die: &'a str,
        dice: &'a [Face],
    },
    Damage {
        round: u32,
        ship: ShipId,
        card: Option<&'a str>,
        hull: u8,
    },
    Removed {
        round: u32,
        ship: ShipId,
        fled: bool,
        cause: Option<&'a str>,
        by: Option<ShipId>,
    },
    End {
        winner: Option<Side>,
        rounds: u32,
        reason: Ending,
    },
}

#[derive(Serialize)]
struct Seated {
    name: &'static str,
    faction: Faction,
}

#[derive(Serialize)]
struct Card<'a> {
    id: ShipId,
    side: Side,
    ship: &'a str,
    pilot: &'a str,
    upgrades: Vec<&'a str>,
    base: u8,
    ai: Option<PilotLevel>,
    at: Option<Pose>,
}

impl<'a> From<&'a Entrant> for Card<'a> {
    fn from(ship: &'a Entrant) -> Self {
        let pilot = &ship.loadout.pilot;
        Self {
            id: ship.id,
            side: ship.side,
            ship: &pilot.ship.id,
            pilot: pilot.xws(),
            upgrades: ship
                .loadout
                .upgrades
                .iter()
                .map(|card| card.id.as_str())
                .collect(),
            base: pilot.ship.size.width() as u8,
            ai: ship.flown_by,
            at: (!ship.is_docked && !ship.is_reserve).then_some(ship.pose),
        }
    }
}

/// Adds the event's lines to one game's log. Its first line is known only once the ships are
/// deployed, and goes before those of any card that acted in the setup.
pub fn lines(battle: &Battle, event: &Event, out: &mut Vec<u8>) {
    let by_cards = dice_cards(&event.what)
        .into_iter()
        .map(|(ship, card)| Line::Ability {
            round: event.round,
            ship,
            card: card.id(),
            target: None,
        });
    let leaving: Option<Line> = match event.what {
        Happening::Mission(News::Extracted { piece, .. }) => Some(Line::Reposition {
            round: event.round,
            ship: ShipId(piece as u8),
            kind: "extraction",
            to: None,
        }),
        _ => None,
    };
    for line in line(battle, event)
        .into_iter()
        .chain(by_cards)
        .chain(leaving)
    {
        let before = out.len();
        serde_json::to_writer(&mut *out, &line).expect("a line is plain data, and memory takes it");
        out.push(b'\n');
        if matches!(line, Line::Start { .. }) {
            out.rotate_left(before);
        }
    }
}

/// The cards that add, take away or change dice, each with the ship that rolls or changes them.
fn dice_cards(what: &Happening) -> Vec<(ShipId, cards::Card)> {
    match what {
        Happening::Declared(shot, cards, _) => {
            let roller = |colour| {
                if colour == Colour::Red {
                    shot.attacker
                } else {
                    shot.defender
                }
            };
            cards
                .iter()
                .map(|dice| (roller(dice.colour), dice.card))
                .collect()
        }
        Happening::DiceChanged { ship, modifier, .. } => {
            Vec::from_iter(modifier.cost.card().map(|card| (*ship, card)))
        }
        _ => Vec::new(),
    }
}

/// The card that lent an action its template.
fn template_card(ship: &Ship, action: Action) -> Option<cards::Card> {
    let shift = action.shift().filter(|shift| !shift.is_plain())?;
    let used = if shift.hand.is_some() {
        Placement::Roll
    } else {
        Placement::Boost
    };
    let lends = |(_, ability): &(_, &Ability)| matches!(ability, Ability::Templates(placement, ..) if *placement == used);
    Some(
        ship.standing()
            .find(lends)
            .map_or(cards::Card::Pilot(ship.pilot), |(card, _)| card),
    )
}

fn line<'a>(battle: &Battle, event: &'a Event) -> Option<Line<'a>> {
    let round = event.round;
    Some(match event.what {
        Happening::Launched {
            ref level,
            seed,
            board,
            initiative,
            ref ships,
        } => Line::Start {
            mode: "dogfight",
            level,
            seed,
            board: board.into(),
            initiative,
            sides: BySide::from_fn(|side| Seated {
                name: battle.factions().name(side),
                faction: battle.factions()[side],
            }),
            ships: ships.iter().map(Card::from).collect(),
        },
        Happening::Flew {
            ship,
            ref flight,
            stress,
            ref cause,
            ref why,
            card,
        } => Line::Maneuver {
            round,
            ship,
            speed: flight.maneuver.speed,
            bearing: flight.maneuver.bearing,
            difficulty: flight.difficulty,
            from: flight.start().pose,
            to: flight.end.pose,
            bumped: flight.bumped,
            stress,
            off_board: flight.off_board,
            reentry: *cause == Cause::Reentry,
            rolled: match cause {
                Cause::Chart(roll) if roll.errand.is_none() => Some(roll.rolled),
                _ => None,
            },
            rolled_speed: match cause {
                Cause::Chart(roll) => roll.errand.map(|_| roll.rolled.speed),
                _ => None,
            },
            why,
            card: card.map(cards::Card::id),
        },
        Happening::Shifted { ship, kind, to, .. } => Line::Reposition {
            round,
            ship,
            kind: kind.id(),
            to: Some(to),
        },
        Happening::Mission(news) => Line::Mission {
            round,
            news,
            text: battle.scene().and_then(|scene| scene.words(news)),
        },
        Happening::Picking(reason) => Line::Supply {
            round,
            rule: reason,
            why: reason.text(),
        },
        Happening::Decided {
            ship,
            choice,
            reason,
        } => Line::Decision {
            round,
            ship,
            rule: reason,
            target: choice.target(),
            why: reason.text(),
        },
        Happening::Acted {
            ship,
            action,
            from,
            to,
        } => Line::Action {
            round,
            ship,
            action: action.kind().id(),
            to: (to != from).then_some(to),
            card: template_card(&battle[ship], action).map(cards::Card::id),
        },
        Happening::Resolved {
            shot,
            ref attack_dice,
            ref defence_dice,
            hits,
            crits,
        } => Line::Attack {
            round,
            attacker: shot.attacker,
            defender: shot.defender,
            weapon: shot.arms.id(),
            arc: match shot.arc {
                FiringArc::Left | FiringArc::Right => "mobile",
                FiringArc::Wide | FiringArc::Bullseye => "other",
                arc => arc.name(),
            },
            range: shot.range,
            obstructed: shot.obstructed,
            attack_dice,
            defence_dice,
            damage: hits + crits,
        },
        Happening::Used { ship, card, on } => Line::Ability {
            round,
            ship,
            card: card.id(),
            target: on,
        },
        Happening::Rolled {
            ship,
            cause,
            colour,
            ref faces,
        } => Line::Roll {
            round,
            ship,
            r#for: match cause {
                Hazard::Asteroid => "asteroid",
                Hazard::Debris => "debris",
                Hazard::Barrage => "barrage",
                Hazard::Bomb(kind) => kind.id(),
                Hazard::Card(card) => card.id(),
            },
            die: colour.purpose(),
            dice: faces,
        },
        Happening::Damaged { ship, card, hull } => Line::Damage {
            round,
            ship,
            card: card.map(|card| card.get().id.as_str()),
            hull,
        },
        Happening::Exposed { ship, card, hull } => Line::Damage {
            round,
            ship,
            card: Some(&card.get().id),
            hull,
        },
        Happening::Removed { ship, blame, .. } => Line::Removed {
            round,
            ship,
            fled: blame.fate.leaves_the_board(),
            cause: blame.fate.id(),
            by: blame.by,
        },
        Happening::Ended(outcome) => Line::End {
            winner: outcome.winner,
            rounds: outcome.rounds,
            reason: outcome.reason,
        },
        _ => return None,
    })
}
