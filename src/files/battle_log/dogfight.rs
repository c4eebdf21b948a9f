//! The dogfight's battle log.

use serde::Serialize;

use crate::dogfight::cards::Difficulty;
use crate::dogfight::dice::Face;
use crate::dogfight::geometry::{Bearing, Maneuver, Pose};
use crate::dogfight::state::Action;
use crate::dogfight::state::Reason;
use crate::dogfight::{
    Cause, Choice, Ending, Entrant, Event, Happening, Hazard, PilotLevel, ShipId, Side,
};

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Line<'a> {
    Start {
        mode: &'a str,
        level: &'a str,
        seed: u64,
        board: [f32; 2],
        initiative: Side,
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
        why: &'a str,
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
    },
    Attack {
        round: u32,
        attacker: ShipId,
        defender: ShipId,
        weapon: &'a str,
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
struct Card<'a> {
    id: ShipId,
    side: Side,
    ship: &'a str,
    pilot: &'a str,
    upgrades: Vec<&'a str>,
    base: u8,
    ai: Option<PilotLevel>,
    at: Pose,
}

impl<'a> From<&'a Entrant> for Card<'a> {
    fn from(ship: &'a Entrant) -> Self {
        let pilot = &ship.loadout.pilot;
        Self {
            id: ship.id,
            side: ship.side,
            ship: &pilot.ship.id,
            pilot: &pilot.id,
            upgrades: ship
                .loadout
                .upgrades
                .iter()
                .map(|card| card.id.as_str())
                .collect(),
            base: pilot.ship.size.width() as u8,
            ai: ship.flown_by,
            at: ship.pose,
        }
    }
}

/// Writes the event's line, if it has one. A game's first line waits until the ships are deployed.
pub fn lines(event: &Event, out: &mut Vec<u8>) {
    if let Some(line) = line(event) {
        serde_json::to_writer(&mut *out, &line).expect("a line is plain data, and memory takes it");
        out.push(b'\n');
    }
}

fn line(event: &Event) -> Option<Line<'_>> {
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
            ships: ships.iter().map(Card::from).collect(),
        },
        Happening::Flew {
            ship,
            ref flight,
            stress,
            ref cause,
            ref why,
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
            rolled: if let Cause::Chart(roll) = cause {
                Some(roll.rolled)
            } else {
                None
            },
            why,
        },
        Happening::Decided {
            ship,
            choice,
            reason,
        } => {
            let target = match choice {
                Choice::Attack { target, .. }
                | Choice::Ship(target)
                | Choice::Act(Action::Lock(target)) => Some(target),
                _ => None,
            };
            Line::Decision {
                round,
                ship,
                rule: reason,
                target,
                why: reason.text(),
            }
        }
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
                Hazard::Mine => "mine",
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
