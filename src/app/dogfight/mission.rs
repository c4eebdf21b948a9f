//! What the shared frame needs to know of a dogfight.

use super::turn::Stage;
use super::{look, tray};
use crate::app::play::{Caption, Die, Line, Mission, Weight};
use crate::app::screen::Screen;
use crate::app::widgets::Face::Pips;
use crate::dogfight::cards::Card;
use crate::dogfight::dice::{Colour, Face};
use crate::dogfight::state::Action;
use crate::dogfight::{
    Cause, Command, Event, Faction, Game, Happening, Hazard, PilotLevel, Seat, Side, Token, narrate,
};
use crate::files::{Playable, Save};
use crate::table::History;

impl Mission for Game {
    const SCREEN: Screen = Screen::Dogfight;

    type Stage = Stage;

    fn history_in(save: &Save) -> Option<&History<Self>> {
        match save {
            Save::Dogfight(history) => Some(history),
            Save::Horde(_) => None,
        }
    }

    fn stage(&self, _: &Command) -> Stage {
        Stage::of_command(self)
    }

    fn line(&self, event: &Event) -> Option<Line> {
        let told = narrate(event, self.battle())?;
        let dice = dice(&event.what);
        Some(Line {
            text: told.text,
            weight: weight(&event.what),
            stripe: told
                .ships
                .first()
                .map(|&ship| look::side_tone(self.battle()[ship].colours())),
            late: !dice.is_empty(),
            dice,
            pieces: told.ships.iter().map(|ship| ship.0.into()).collect(),
            topic: Some(topic(&event.what).into()),
            ..Line::default()
        })
    }

    fn headline(&self, events: &[Event]) -> Option<Caption> {
        super::animation::headline(self, events)
    }

    fn thinks_long(&self) -> bool {
        let is_ace = |side| self.setup().seats[side] == Seat::Computer(PilotLevel::Ace);
        !self.waits_for_person() && self.deciding_side().is_some_and(is_ace)
    }

    fn free_seats(&self) -> Vec<(String, Command)> {
        let seat = Seat::Person;
        let name = |side| self.battle().factions().word(side, Faction::title);
        let free = Side::BOTH.into_iter().filter(|_| self.person().is_none());
        free.map(|side| (format!("the {}", name(side)), Command::Sit { side, seat }))
            .collect()
    }

    fn resign(&self) -> Command {
        Command::Resign(self.player().unwrap_or(Side::South))
    }
}

fn weight(what: &Happening) -> Weight {
    match what {
        Happening::PhaseBegan(_) | Happening::Ended(_) => Weight::Heading,
        Happening::Declared(..) | Happening::Removed { .. } | Happening::RolledOff { .. } => {
            Weight::Decision
        }
        Happening::Flew { .. }
        | Happening::Resolved { .. }
        | Happening::Damaged { .. }
        | Happening::Used { .. } => Weight::Plain,
        _ => Weight::Quiet,
    }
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
        Happening::PhaseBegan(_) | Happening::Seated { .. } | Happening::Ended(_) => "Round",
    }
}
