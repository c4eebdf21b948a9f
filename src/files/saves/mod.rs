//! Saved games. A save is JSON that holds the level, the opening, every command and the present
//! position, so it needs no other file and opens even if the rules have since changed.

mod autosave;
#[cfg(test)]
mod crashes;
pub mod shelf;
mod slot;

use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::records::{Contest, Record, Score, fingerprint};
use super::{
    Casualty, EitherGame, FileError, Level, Limit, Playable, Story, Text, either, write_atomically,
};
use crate::table::{Drift, Events, History, RULES_VERSION, Rules};
use crate::{dogfight, horde, storage};
pub use autosave::Autosave;
pub use slot::Slot;

const FORMAT: u32 = 1;
const LONGEST_HEADING_BYTES: u64 = 16 << 10;

pub type Save = EitherGame<Box<History<horde::Game>>, Box<History<dogfight::Game>>>;

/// The first line of a save, which is all that a list of them needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub level: String,
    pub seed: u64,
    pub round: u32,
    pub is_over: bool,
}

impl Summary {
    fn read(path: &Path) -> Option<Self> {
        let head = storage::read(path, LONGEST_HEADING_BYTES).ok()?;
        let line = str::from_utf8(head.split(|byte| *byte == b'\n').next()?).ok()?;
        let (_, summary) = line.split_once("\"summary\":")?;
        Self::deserialize(&mut serde_json::Deserializer::from_str(summary)).ok()
    }
}

#[derive(Deserialize)]
#[serde(bound = "")]
struct Stored<G: Rules> {
    history: History<G>,
}

impl Save {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(&Text::read(path, Limit::SAVE)?)
    }

    pub fn parse(text: &Text) -> Result<Self, FileError> {
        text.require_format(FORMAT)?;
        match text.peek("game").as_deref() {
            Some("horde") => load::<horde::Game>(text),
            Some("dogfight") => load::<dogfight::Game>(text),
            _ => Err(text.error_at("game", "this is not a saved game")),
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        let game = self.level().mode();
        let mut out =
            format!("{{\"format\":{FORMAT},\"game\":\"{game}\",\"summary\":").into_bytes();
        out.extend(json(&self.summary()));
        out.extend(b",\n\"history\":");
        out.extend(either!(self, history => json(history)));
        out.extend(b"}\n");
        out
    }

    /// What to write to `path`, which is sure to open again. A game too long for the limits is
    /// stored from its present position.
    pub fn stored(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        self.stored_within(path, Limit::SAVE)
    }

    fn stored_within(&self, path: &Path, limit: Limit) -> Result<Vec<u8>, FileError> {
        let unsound = |cause| FileError::new(path.display(), format!("it would not open: {cause}"));
        either!(self, history => history.game().soundness()).map_err(unsound)?;
        (limit.admit(path, self.to_json()))
            .or_else(|_| limit.admit(path, self.clone().without_its_past().to_json()))
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        write_atomically(path, self.stored(path)?)
    }

    fn without_its_past(mut self) -> Self {
        // Changes of seat are told only by the commands.
        if self.is_assisted() {
            either!(&mut self, history => history.mark_assisted());
        }
        either!(&mut self, history => history.forget_the_past());
        self
    }

    /// Whether it began under earlier rules, and its commands would now give another game.
    pub fn has_drifted(&self) -> bool {
        either!(self, history => history.rules()) < RULES_VERSION && self.verify().is_err()
    }

    /// For a game that has drifted: keeps the rounds whose losses today's rules repeat.
    pub fn cut_where_it_parts(mut self) -> Self {
        either!(&mut self, history => history.keep_commands(steps_that_follow(history)));
        self
    }

    pub fn summary(&self) -> Summary {
        either!(self, history => Summary {
            level: self.level().name().to_owned(),
            seed: Playable::seed(history.game()),
            round: history.game().round(),
            is_over: history.game().is_over(),
        })
    }

    pub fn level(&self) -> Level {
        either!(self, history => history.game().playing())
    }

    pub fn story(&self) -> Story {
        either!(self, history => history.game().story())
    }

    /// The side that a person plays now, or else played at the start.
    pub fn person(&self) -> Option<usize> {
        either!(self, history => history.game().person().or(history.opening().person()))
    }

    /// Plays every command again, and gives their number if they lead to the saved position.
    pub fn verify(&self) -> Result<usize, Drift> {
        either!(self, history => {
            let step = history.commands().len();
            let replayed = history.replay(step, &mut Events::muted(), |_, _, _| {})?;
            let cause = "the game ends in a different position".to_owned();
            is_reached(history, &replayed).then_some(step).ok_or(Drift { step, cause })
        })
    }

    pub fn score(&self, side: usize) -> Score {
        either!(self, history => history.game().score(side))
    }

    /// What the game is ranked within, for the player of this side.
    pub fn contest(&self, side: usize) -> Contest {
        let level = self.level();
        either!(self, history => Contest {
            level: level.name().to_owned(),
            content: level.fingerprint(),
            options: history.game().rule_changes(),
            opponent: history.game().opponent_of(side),
        })
    }

    pub fn is_assisted(&self) -> bool {
        either!(self, history => history.is_assisted() || changes_seats(history))
    }

    /// The entry for the record book, if the game is over and a person played in it.
    pub fn record(&self, date: Timestamp) -> Option<Record> {
        let Summary { seed, is_over, .. } = self.summary();
        let side = self.person().filter(|_| is_over)?;
        let (contest, assisted) = (self.contest(side), self.is_assisted());
        let whole = either!(self, history => json(&(&contest, seed, assisted, history.commands())));
        Some(Record {
            id: fingerprint(&whole),
            contest,
            score: self.score(side),
            seed,
            date,
            assisted,
            rules: either!(self, history => history.rules()),
        })
    }
}

impl<G: Playable> From<History<G>> for Save {
    fn from(history: History<G>) -> Self {
        G::saved(history)
    }
}

fn load<G: Playable>(text: &Text) -> Result<Save, FileError> {
    let history = text.exact_json::<Stored<G>>()?.history;
    for (field, game) in [
        ("history.opening", history.opening()),
        ("history.game", history.game()),
    ] {
        let damaged = |cause| text.error_at(field, format!("the save is damaged: {cause}"));
        game.soundness().map_err(damaged)?;
    }
    Ok(history.into())
}

fn is_reached<G: Playable>(history: &History<G>, replayed: &G) -> bool {
    if history.rules() >= RULES_VERSION {
        return json(replayed) == json(history.game());
    }
    // An earlier release kept its notes on a game differently, so only the table and the dice count.
    let table = |game: &G| (game.round(), game.is_over(), game.reveals(), game.pieces());
    table(replayed) == table(history.game())
}

fn steps_that_follow<G: Playable>(history: &History<G>) -> usize {
    let (real, mut game) = (history.game().story(), history.opening().clone());
    let mut steps = 0;
    for (index, command) in history.commands().iter().enumerate() {
        let round = game.round();
        if game.apply(command, &mut Events::muted()).is_err() {
            break;
        }
        if game.round() != round {
            let told = game.story();
            let lost_by_now = real
                .casualties
                .iter()
                .take_while(|lost| lost.round <= round);
            let fell = |lost: &Casualty| (lost.round, lost.side, lost.at);
            if !lost_by_now.map(fell).eq(told.casualties.iter().map(fell))
                || !real.strength.starts_with(&told.strength)
            {
                break;
            }
            steps = index + 1;
        }
    }
    steps
}

fn changes_seats<G: Playable>(history: &History<G>) -> bool {
    history.commands().iter().any(G::changes_seats)
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("a game is plain data")
}

#[cfg(test)]
mod tests;
