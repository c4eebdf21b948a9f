//! Saved games. A save needs no other file, and opens even if the rules have since changed.

mod autosave;
#[cfg(test)]
mod crashes;
mod format_1;
mod rider;
pub mod shelf;
mod slot;
mod stored;

use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::records::{Contest, Record, Score, fingerprint};
use super::{EitherGame, FileError, Level, Limit, Playable, Story, Text, either, write_atomically};
use crate::table::{Drift, History, Rules};
use crate::{dogfight, horde, storage};
pub use autosave::Autosave;
pub use rider::{Rider, is_campaign};
pub use slot::Slot;
pub use stored::FORMAT;

const LONGEST_HEADING_BYTES: u64 = 16 << 10;

pub type Save = EitherGame<Box<History<horde::Game>>, Box<History<dogfight::Game>>>;

/// The first line of a save, which is all that a list of them needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub level: String,
    pub seed: u64,
    pub round: u32,
    pub is_over: bool,
    /// How far a campaign has come, if this is the save of one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub campaign: Option<String>,
}

impl Summary {
    fn read(path: &Path) -> Option<Self> {
        let head = storage::read(path, LONGEST_HEADING_BYTES).ok()?;
        let line = str::from_utf8(head.split(|byte| *byte == b'\n').next()?).ok()?;
        let (_, summary) = line.split_once("\"summary\":")?;
        Self::deserialize(&mut serde_json::Deserializer::from_str(summary)).ok()
    }
}

impl Save {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(&Text::read(path, Limit::SAVE)?)
    }

    pub fn parse(text: &Text) -> Result<Self, FileError> {
        text.require_format(stored::FORMAT)?;
        let is_format_1 = text.peek("format").as_deref() == Some("1");
        match (text.peek("game").as_deref(), is_format_1) {
            (Some("horde"), true) => format_1::horde(text).map(Self::from),
            (Some("dogfight"), true) => format_1::dogfight(text).map(Self::from),
            (Some("horde"), _) => stored::read::<horde::Game>(text).map(Self::from),
            (Some("dogfight"), _) => stored::read::<dogfight::Game>(text).map(Self::from),
            (Some("campaign"), _) => {
                Err(text.error_at("game", "this campaign has no battle under way"))
            }
            _ => Err(text.error_at("game", "this is not a saved game")),
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        either!(self, history => stored::write(history, &self.summary()))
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

    /// Whether its steps stop short of its position, as those of a format 1 save may.
    pub fn is_cut(&self) -> bool {
        either!(self, history => history.marks.cut)
    }

    pub fn summary(&self) -> Summary {
        either!(self, history => Summary {
            level: self.level().name().to_owned(),
            seed: Playable::seed(history.game()),
            round: history.game().round(),
            is_over: history.game().is_over(), campaign: None,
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

    /// For a save just read: the number of its steps, if today's rules repeat them all.
    pub fn verify(&self) -> Result<usize, Drift> {
        either!(self, history => history.drift().cloned().map_or(Ok(history.steps().len()), Err))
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
        let whole = either!(self, history => json(&(&contest, seed, assisted, history.steps())));
        Some(Record {
            id: fingerprint(&whole),
            contest,
            score: self.score(side),
            seed,
            date,
            assisted,
            rules: either!(self, history => history.marks.rules),
        })
    }
}

impl<G: Playable> From<History<G>> for Save {
    fn from(history: History<G>) -> Self {
        G::saved(history)
    }
}

fn changes_seats<G: Playable>(history: &History<G>) -> bool {
    history
        .steps()
        .iter()
        .any(|step| G::changes_seats(&step.command))
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("a game is plain data")
}

#[cfg(test)]
mod tests;
