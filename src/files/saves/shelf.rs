//! The player's games in progress: one file each, with the save before it alongside.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;

use super::{Save, Summary};
use crate::files::atomic::UNFINISHED;
use crate::files::spare::{self, Recovered};
use crate::files::{FileError, Home, safe_file_name};

/// No write takes this long, so an unfinished file of this age was left by a crash.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

#[derive(Clone, Debug)]
pub struct SavedGame {
    pub path: PathBuf,
    pub saved: Timestamp,
    /// `None` if the file cannot be read. Opening it says why.
    pub summary: Option<Summary>,
}

/// A file for a new game, which no other game or open copy of the program will use.
pub fn new_slot(home: &Home, level_name: &str) -> PathBuf {
    let now = Timestamp::now().strftime("%Y%m%d-%H%M%S%3f");
    let name = format!(
        "{}-{now}-{}.json",
        safe_file_name(level_name),
        std::process::id()
    );
    home.saves().join(name)
}

/// The latest first, which is the one to continue. Reads only the head of each file.
pub fn list(home: &Home) -> Vec<SavedGame> {
    let mut games = Vec::new();
    for entry in fs::read_dir(home.saves()).into_iter().flatten().flatten() {
        let path = entry.path();
        let Ok(modified) = entry.metadata().and_then(|found| found.modified()) else {
            continue;
        };
        if path
            .extension()
            .is_some_and(|extension| extension == "json")
        {
            games.push(SavedGame {
                summary: Summary::read(&path),
                saved: modified.try_into().unwrap_or_default(),
                path,
            });
        } else if path.to_string_lossy().ends_with(UNFINISHED)
            && modified.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
        {
            fs::remove_file(path).ok();
        }
    }
    games.sort_by(|a, b| (b.saved, &b.path).cmp(&(a.saved, &a.path)));
    games
}

/// Opens a game from the list. A damaged file is set aside, and the save before it takes its place.
pub fn resume(path: &Path) -> Result<Recovered<Save>, FileError> {
    spare::read_or_recover(path, Save::read)
}

pub fn delete(path: &Path) -> Result<(), FileError> {
    fs::remove_file(spare::previous(path)).ok();
    match fs::remove_file(path) {
        Err(error) if path.exists() => Err(FileError::writing(path, &error)),
        _ => Ok(()),
    }
}
