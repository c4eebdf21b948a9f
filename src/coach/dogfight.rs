//! Coaching a squad. A decision is a round's dials, an action, an attack or the spending of supply.

use super::{Coached, Decision, imagined_seed};
use crate::dogfight::{
    BySide, Command, DialSetting, Game, PilotLevel, Question, Seat, Setup, Side, Waiting,
};
use crate::table::{Events, History, Players, Rules};

/// The games that a review imagines, times the ships in each.
const SHIP_GAMES: u32 = 22_000;
/// An imagined game that is undecided after so many more rounds is a draw.
const LONGEST: u32 = 30;
const VETERAN: Seat = Seat::Computer(PilotLevel::Veteran);

impl Coached for Game {
    const STAND_INS: [&'static str; 3] = ["chart", "veteran", "ace"];

    /// Those that people flew, or else both, the winner first.
    fn sides(history: &History<Self>) -> Vec<usize> {
        let game: &Game = history.game();
        let mut sides: Vec<Side> = Side::BOTH.into();
        if (sides.iter()).any(|&side| game.setup().seats[side] == Seat::Person) {
            sides.retain(|&side| game.setup().seats[side] == Seat::Person);
        } else if game.outcome().and_then(|outcome| outcome.winner) == Some(Side::North) {
            sides.reverse();
        }
        sides.into_iter().map(|side| side as usize).collect()
    }

    fn decides(&self, side: usize) -> Option<&'static str> {
        match self.waiting() {
            _ if self.deciding_side() != Some(Side::BOTH[side]) => None,
            Waiting::Dials(_) => Some("Dials"),
            Waiting::Pick => Some("Supply"),
            Waiting::Choice(prompt) => match prompt.question {
                Question::Action(_) => Some("Action"),
                Question::Attack => Some("Attack"),
                _ => None,
            },
            _ => None,
        }
    }

    fn as_order(command: &Command) -> Option<Command> {
        match command {
            Command::SetDials(dials) => {
                let plain = |dial: &DialSetting| DialSetting::new(dial.ship, dial.maneuver);
                let mut dials: Vec<DialSetting> = dials.iter().map(plain).collect();
                dials.sort_by_key(|dial| dial.ship);
                Some(Command::SetDials(dials))
            }
            &Command::Choose(choice) | &Command::Decide(choice, _) => Some(Command::Choose(choice)),
            &Command::Pick(pick) | &Command::Buy(pick, _) => Some(Command::Pick(pick)),
            _ => None,
        }
    }

    fn has_settled(&self, decision: &Decision<Self>) -> bool {
        !decision.orders.is_empty()
    }

    /// Ships of equal skill are set up together.
    fn advise(&self) -> Vec<Command> {
        let (mut game, mut advice): (Game, Vec<Command>) = (self.clone(), Vec::new());
        let tied = self.battle().next_up();
        while let Some(command) = game.advice(PilotLevel::Ace)
            && game.apply(&command, &mut Events::muted()).is_ok()
        {
            advice.push(command);
            if !matches!((self.waiting(), game.waiting()),
                (Waiting::Deploy(_), Waiting::Deploy(next)) if tied.contains(&next))
            {
                break;
            }
        }
        advice
    }

    /// Veterans fly it out, but a chart enemy stays one. A draw is half a win.
    fn imagine(&self, side: usize, orders: Option<&[Command]>, number: u32) -> f32 {
        let side: Side = Side::BOTH[side];
        let mut seats: BySide<Seat> = BySide::from_fn(|_| VETERAN);
        if self.setup().seats[side.other()] == Seat::CHART {
            seats[side.other()] = Seat::CHART;
        }
        let mut game: Game = self.imagined(imagined_seed(number), seats);
        game.redial(side.other(), Game::unexplained);
        for order in orders.unwrap_or_default() {
            game.apply(order, &mut Events::muted()).ok();
        }
        while game.round() <= self.round() + LONGEST
            && let Some(command) = game.unexplained()
            && game.apply(&command, &mut Events::muted()).is_ok()
        {}
        let winner: Option<Side> = game.outcome().and_then(|outcome| outcome.winner);
        winner.map_or(0.5, |winner| f32::from(winner == side))
    }

    fn review_budget(&self) -> u32 {
        SHIP_GAMES / self.battle().ships.len().max(3) as u32
    }

    fn stood_in(history: &History<Self>, side: usize, stand_in: usize) -> Self {
        let side: Side = Side::BOTH[side];
        // The roll for sides may have changed the seats since the opening.
        let mut seats: BySide<Seat> = history.game().setup().seats;
        let pilots: [PilotLevel; 3] = [PilotLevel::Chart, PilotLevel::Veteran, PilotLevel::Ace];
        seats[side] = Seat::Computer(pilots[stand_in]);
        if seats[side.other()] == Seat::Person {
            seats[side.other()] = Seat::CHART;
        }
        let setup: Setup = Setup {
            seats,
            ..history.opening().setup().clone()
        };
        Self::new(history.game().level().clone(), setup)
    }

    fn rounds_at_once(&self) -> u32 {
        10
    }

    fn seat(&self, side: usize) -> Option<Command> {
        let (side, seat): (Side, Seat) = (Side::BOTH[side], Seat::Person);
        (self.setup().seats[side] != seat).then_some(Command::Sit { side, seat })
    }
}
