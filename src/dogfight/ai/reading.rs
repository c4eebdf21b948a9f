//! What a rival takes away from a game: the dials that the person revealed, and its own guesses.

use crate::dogfight::geometry::Maneuver;
use crate::dogfight::rules::{Cause, Event, Game, Happening};
use crate::dogfight::state::{
    Cue, Dossier, Expectation, Phase, PilotLevel, Reply, ShipId, Side, Sighting,
};
use crate::table::{Events, History};

/// The rival's likeliest maneuver for a ship in one round, beside the one that was flown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    pub round: u32,
    pub expected: Expectation,
    pub flown: Maneuver,
}

impl Guess {
    /// The right bearing, at about the right speed.
    pub fn is_close(&self) -> bool {
        let expected: Maneuver = self.expected.maneuver;
        expected.bearing == self.flown.bearing && expected.speed.abs_diff(self.flown.speed) <= 1
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    /// Of this game alone.
    pub dossier: Dossier,
    pub guesses: Vec<Guess>,
}

impl Game {
    /// The rival that a person flies against.
    pub fn rival_met(&self) -> Option<PilotLevel> {
        let pilot: Option<PilotLevel> = self.setup().seats[self.player()?.other()].pilot();
        pilot.filter(|pilot| pilot.rival().is_some())
    }
}

impl Reading {
    /// It goes by the events, so a dial that was never turned over leaves no trace.
    pub fn of(history: &History<Game>) -> Self {
        let mut dossier: Dossier = Dossier {
            games: 1,
            ..Dossier::default()
        };
        let mut cues: Vec<Cue> = Vec::new();
        let mut expected: Vec<(u32, Expectation)> = Vec::new();
        let mut flown: Vec<(u32, ShipId, Maneuver)> = Vec::new();
        let watch = |_, game: &Game, events: Vec<Event>| {
            let (battle, player): (_, Option<Side>) = (game.battle(), game.player());
            for Event { round, what } in events {
                match what {
                    Happening::PhaseBegan(Phase::Planning) => {
                        cues = (battle.ships.iter().map(|ship| Cue::of(battle, ship))).collect();
                    }
                    Happening::Flew {
                        ship,
                        flight,
                        cause: Cause::Dial(thought),
                        ..
                    } => match cues.get(ship.index()) {
                        Some(&cue) if Some(battle[ship].side) == player => {
                            let dial: Maneuver = flight.maneuver;
                            flown.push((round, ship, dial));
                            dossier.note(Sighting {
                                cue,
                                reply: Reply::of(cue, dial, Some(flight.difficulty)),
                                dial,
                                times: 1,
                            });
                        }
                        _ => expected.extend(thought.and_then(|it| Some((round, it.expects?)))),
                    },
                    _ => {}
                }
            }
        };
        history.replay(usize::MAX, &mut Events::recording(), watch);
        let guesses = flown.into_iter().filter_map(|(round, ship, flown)| {
            let mut all = expected.iter();
            let &(_, expected) = all.find(|(when, guess)| (*when, guess.ship) == (round, ship))?;
            Some(Guess {
                round,
                expected,
                flown,
            })
        });
        Self {
            dossier,
            guesses: guesses.collect(),
        }
    }
}
