//! What a rival tells the player after a game.

use std::cmp::Reverse;

use super::counted;
use crate::dogfight::ai::reading::{Guess, Reading};
use crate::dogfight::rules::Game;
use crate::dogfight::state::{Dossier, Leaning, Rival};
use crate::table::History;

/// Habits and surprises beyond this many are left out.
const MOST_TOLD: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Debrief {
    pub rival: Rival,
    /// What it read in the player.
    pub read: Vec<String>,
    /// Where the player fooled it.
    pub fooled: Vec<String>,
}

impl Debrief {
    /// `None` unless a person flew against a rival.
    pub fn of(history: &History<Game>) -> Option<Self> {
        let game: &Game = history.game();
        let rival: Rival = game.rival_met()?.rival()?;
        let Reading { dossier, guesses } = Reading::of(history);
        let mut known: Dossier = game.setup().dossier.clone();
        known.add(&dossier);
        let (close, mut wrong): (Vec<Guess>, Vec<Guess>) =
            guesses.iter().copied().partition(Guess::is_close);

        let mut read: Vec<String> = known.habits().iter().take(MOST_TOLD).map(habit).collect();
        if read.is_empty() {
            read.push("It has found no habit in you yet.".into());
        }
        if !guesses.is_empty() {
            let all: String = counted(guesses.len(), "guess", "guesses");
            read.push(format!(
                "Of {all} at your dials, {} came close.",
                close.len()
            ));
        }

        wrong.sort_by_key(|guess| Reverse(guess.expected.chance));
        let surprise = |guess: &Guess| {
            let Guess {
                round,
                expected,
                flown,
            } = *guess;
            let ship: String = game.battle()[expected.ship].name();
            let chance: Option<String> = expected.chance.map(|chance| format!(" ({chance}%)"));
            format!(
                "Round {round}: {ship} flew a {flown}, not the {} that it expected{}.",
                expected.maneuver,
                chance.unwrap_or_default()
            )
        };
        let mut fooled: Vec<String> = wrong.iter().take(MOST_TOLD).map(surprise).collect();
        if fooled.is_empty() {
            fooled.push("Nothing that you flew surprised it.".into());
        }
        Some(Self {
            rival,
            read,
            fooled,
        })
    }
}

fn habit(habit: &Leaning) -> String {
    let Leaning {
        cue,
        reply,
        times,
        out_of,
    } = *habit;
    let (first, rest): (&str, &str) = cue.text().split_at(1);
    format!(
        "{}{rest}, you {}: {times} times in {out_of}.",
        first.to_uppercase(),
        reply.text(cue)
    )
}
