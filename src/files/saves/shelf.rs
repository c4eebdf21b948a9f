//! The player's games in progress: one file each, with the save before it alongside.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::{Save, Slot, Summary};
use crate::files::backups::{self, Recovered};
use crate::files::{FileError, Home, write_atomically};
use crate::storage;

#[derive(Clone, Debug)]
pub struct SavedGame {
    pub path: PathBuf,
    pub saved: Timestamp,
    /// `None` if the file cannot be read. Opening it says why.
    pub summary: Option<Summary>,
}

/// The latest first, which is the one to continue. Reads only the head of each file.
pub fn list(home: &Home) -> Vec<SavedGame> {
    list_in(&home.saves())
}

pub fn list_in(folder: &Path) -> Vec<SavedGame> {
    storage::clear_abandoned(folder);
    let game = |path: PathBuf| {
        Some(SavedGame {
            saved: storage::facts(&path)?.modified,
            summary: Summary::read(&path),
            path,
        })
    };
    let paths = storage::list(folder, &["json"]);
    let mut games = Vec::from_iter(paths.into_iter().filter_map(game));
    games.sort_by(|a, b| (b.saved, &b.path).cmp(&(a.saved, &a.path)));
    games
}

/// A game to go on with, and the file to keep it in.
pub struct Resumed {
    pub save: Save,
    pub slot: Slot,
    /// What the player should know of it: a title and a text each.
    pub news: Vec<(&'static str, String)>,
}

/// Opens a game from the list. A damaged file is set aside, and the save before it takes its place.
pub fn resume(home: &Home, path: &Path) -> Result<Resumed, FileError> {
    let slot = Slot::at(path.to_owned());
    if slot.claim().is_err() {
        let mut copy = adopt(home, Save::read(path)?);
        let text = "This window plays a copy of it, which is saved as a game of its own.";
        copy.news
            .push(("The game is open in another window", text.to_owned()));
        return Ok(copy);
    }
    let Recovered { value, notice } = backups::read_or_recover(path, Save::read)?;
    if value.is_cut() {
        // Its past is about to be dropped.
        let kept = home.replays().join(path.file_name().unwrap_or_default());
        let original =
            storage::read(path, u64::MAX).map_err(|error| FileError::reading(path, &error))?;
        if write_atomically(&kept, original).is_err() {
            return Ok(adopt(home, value));
        }
    }
    let mut resumed = Resumed {
        slot,
        ..adopt(home, value)
    };
    let title = "The save was damaged, so the one before it was opened";
    resumed
        .news
        .extend(notice.map(|notice| (title, notice.to_string())));
    Ok(resumed)
}

/// Goes on with a game in a new file, leaving its own as it is.
pub fn adopt(home: &Home, mut save: Save) -> Resumed {
    let mut news = Vec::new();
    if save.is_cut() {
        save = save.without_its_past();
        let text = "It goes on from where you left it, under today's rules. Its log and its \
                    replay start here.";
        news.push(("This game began under earlier rules", text.to_owned()));
    }
    let slot = Slot::new(home, save.level().name());
    Resumed { save, slot, news }
}

pub fn delete(path: &Path) -> Result<(), FileError> {
    Slot::at(path.to_owned()).delete()
}
