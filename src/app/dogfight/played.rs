//! What the shared frame needs to know of a dogfight.

use super::lines;
use super::turn::Stage;
use crate::app::mission::telling;
use crate::app::play::{Caption, Line, Played};
use crate::app::screen::Screen;
use crate::dogfight::rules::BARRAGE_DICE;
use crate::dogfight::{Command, Event, Faction, Game, Happening, PilotLevel, Seat, Side};
use crate::files::{Playable, Save};
use crate::mission::{Boon, OnMission, is_same_name};
use crate::table::History;

impl Played for Game {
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
        match Self::news(event) {
            Some(news) => telling::line(self, news),
            None if matches!(event.what, Happening::Ended(_)) && telling::is_decided(self) => None,
            None => lines::line(self.battle(), event),
        }
    }

    fn headline(&self, events: &[Event]) -> Option<Caption> {
        telling::headline(self, events, super::animation::headline(self, events))
    }

    fn thinks_long(&self) -> bool {
        let searches = |side| {
            self.setup().seats[side]
                .pilot()
                .is_some_and(PilotLevel::searches)
        };
        !self.waits_for_person() && self.deciding_side().is_some_and(searches)
    }

    fn free_seats(&self) -> Vec<(String, Command)> {
        let seat = Seat::Person;
        let name = |side| self.battle().factions().word(side, Faction::title);
        let free = Side::BOTH.into_iter().filter(|_| self.person().is_none());
        free.map(|side| (format!("the {}", name(side)), Command::Sit { side, seat }))
            .collect()
    }

    fn boon_words(&self, boon: &Boon) -> String {
        match boon {
Boon::Squad(name) => {
let ships = self.battle().ships.iter();
let sent = ships.filter(|it| is_same_name(it.plain_name(), name));
let kinds: Vec<&str> = sent.map(|it| it.pilot.ship.name.as_str()).collect();
format!("Reinforcements, as the round begins: {}.", kinds.join(", "))
}
Boon::Barricade => "A cloud of debris where you choose. It obstructs shots, and stresses any ship that flies through it.".into(),
Boon::Barrage => format!("A strike where you choose, at once. It rolls {BARRAGE_DICE} red dice against each enemy within range 1."),
}
    }

    fn resign(&self) -> Command {
        Command::Resign(self.player().unwrap_or(Side::South))
    }
}
