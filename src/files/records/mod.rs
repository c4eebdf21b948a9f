//! The record book: every finished game, with its replay.

mod format_1;
mod record;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::backups::{self, Recovered};
use super::error::Trouble;
use super::{FileError, Home, Limit, Text, write_atomically};
use crate::storage::{self, Lock};
pub use record::{Contest, Record, Score, Verdict, counted, fingerprint};

const FORMAT: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Records {
    format: u32,
    /// In the order filed.
    records: Vec<Record>,
}

impl Records {
    pub fn load(home: &Home) -> Result<Recovered<Self>, FileError> {
        // Reading may set a damaged file aside. A folder that cannot be locked can still be read.
        let _lock = lock(&home.records());
        let loaded = Self::load_locked(home)?;
        if loaded.value.format == 1 {
            // This only spares reading the replays again, so a folder that cannot be written will do.
            loaded.value.write(&home.records()).ok();
        }
        Ok(loaded)
    }

    /// The book if it can be read as it is, and else an empty one. Mending it is left to `load`.
    pub fn peek(home: &Home) -> Self {
        let text = Text::read(&home.records(), Limit::SAVE);
        text.and_then(|text| Self::parse(&text)).unwrap_or_default()
    }

    fn load_locked(home: &Home) -> Result<Recovered<Self>, FileError> {
        let read = |path: &Path| {
            let mut book = Self::parse(&Text::read(path, Limit::SAVE)?)?;
            if book.format == 1 {
                format_1::rekey(&mut book.records, home);
            }
            Ok(book)
        };
        backups::read_or_recover(&home.records(), read).or_else(|error| {
            let notice = match error.trouble {
                Trouble::Missing => None,
                Trouble::Content => Some(error),
                Trouble::Newer | Trouble::Size | Trouble::System => return Err(error),
            };
            let value = Self::default();
            Ok(Recovered { value, notice })
        })
    }

    pub fn parse(text: &Text) -> Result<Self, FileError> {
        text.require_format(FORMAT)?;
        text.exact_json()
    }

    /// Adds a record, unless it is there already, and gives the book as it then stands.
    pub fn file(home: &Home, record: &Record, replay: &[u8]) -> Result<Recovered<Self>, FileError> {
        write_atomically(&record.replay(home), replay)?;
        Self::change(home, |records| {
            if records.iter().all(|filed| filed.id != record.id) {
                records.push(record.clone());
            }
        })
    }

    /// Adds its records to the player's own book, and says how many were new there.
    pub fn merge_into(mut self, home: &Home) -> Result<usize, FileError> {
        if self.format == 1 {
            format_1::rekey(&mut self.records, home);
        }
        let mut added = 0;
        Self::change(home, |records| {
            let before = records.len();
            for record in self.records {
                if records.iter().all(|filed| filed.id != record.id) {
                    records.push(record);
                }
            }
            added = records.len() - before;
            records.sort_by_key(|record| record.date);
        })?;
        Ok(added)
    }

    /// Removes a record with its replay, and gives the book as it then stands.
    pub fn delete(home: &Home, record: &Record) -> Result<Recovered<Self>, FileError> {
        let book = Self::change(home, |records| {
            records.retain(|filed| filed.id != record.id)
        })?;
        // A replay that stays is only a stray file.
        storage::remove(&record.replay(home)).ok();
        Ok(book)
    }

    /// Another open copy of the program waits its turn.
    fn change(
        home: &Home,
        change: impl FnOnce(&mut Vec<Record>),
    ) -> Result<Recovered<Self>, FileError> {
        let path = home.records();
        let _lock = lock(&path).map_err(|error| FileError::writing(&path, &error))?;
        let mut loaded = Self::load_locked(home)?;
        change(&mut loaded.value.records);
        loaded.value.write(&path)?;
        Ok(loaded)
    }

    fn write(&self, path: &Path) -> Result<(), FileError> {
        let book = Self {
            format: FORMAT,
            records: self.records.clone(),
        };
        let json = serde_json::to_vec_pretty(&book).expect("records are plain data");
        backups::write(path, &Limit::SAVE.admit(path, json)?)
    }

    /// Each contest that has a record, the latest played first.
    pub fn contests(&self) -> Vec<&Contest> {
        let mut seen = std::collections::BTreeSet::new();
        let latest_first = self.records.iter().rev().map(|record| &record.contest);
        latest_first
            .filter(|contest| seen.insert(*contest))
            .collect()
    }

    /// The best first. Assisted games come after all others, and a tie goes to the earlier game.
    pub fn ranking(&self, contest: &Contest) -> Vec<&Record> {
        let mut ranking: Vec<&Record> = (self.records.iter())
            .filter(|record| record.contest == *contest)
            .collect();
        ranking.sort_by_key(|record| (record.assisted, Reverse(record.score.rank())));
        ranking
    }

    /// How many games of a contest had this verdict without assistance.
    pub fn count(&self, contest: &Contest, verdict: Verdict) -> usize {
        let counts = |record: &&&Record| !record.assisted && record.score.verdict == verdict;
        self.ranking(contest).iter().filter(counts).count()
    }

    /// Whether any game of the level with this fingerprint was won.
    pub fn has_won(&self, content: &str) -> bool {
        (self.records.iter())
            .any(|it| it.contest.content == content && it.score.verdict == Verdict::Won)
    }

    /// The record in a game's contest, leaving that game out.
    pub fn best_but(&self, game: &Record) -> Option<&Record> {
        let mut ranking = self.ranking(&game.contest).into_iter();
        ranking.find(|other| other.id != game.id && other.can_be_best())
    }

    pub fn is_new_best(&self, game: &Record) -> bool {
        game.can_be_best()
            && game.score.rounds > 0
            && self
                .best_but(game)
                .is_none_or(|best| game.score.rank() > best.score.rank())
    }
}

fn lock(book: &Path) -> std::io::Result<Lock> {
    Lock::wait(&book.with_extension("lock"))
}
