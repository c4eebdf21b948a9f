//! The lab's notebook: a folder with a file for each run, so that no window writes over another's
//! and a damaged run takes no other with it. A mat is stored once, however many runs share it.

mod page;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::records::fingerprint;
use super::{FileError, Home, Level, LevelFile, Limit, Text, write_atomically};
use crate::horde::level::Mat;
use crate::storage::{self, Lock};
pub use page::{ENDINGS, Games, LONGEST_NAME, Page, Seating, Totals};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    /// The fingerprint of the level's mat, which names its file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mat: Option<String>,
    run: Page,
    level_id: String,
    level: StoredLevel,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredLevel {
    Horde(Box<crate::horde::LevelFile>),
    Dogfight(Box<crate::dogfight::LevelFile>),
}

pub struct Entry {
    pub path: PathBuf,
    pub level: Level,
    pub page: Page,
}

#[derive(Clone, Debug)]
pub struct Notebook {
    folder: PathBuf,
}

impl Notebook {
    pub fn new(home: &Home) -> Self {
        let folder = home.notebook();
        Self { folder }
    }

    /// Gives the new run's file.
    pub fn keep(&self, level: &Level, page: Page) -> Result<PathBuf, FileError> {
        let _turn = self.lock()?;
        let (stored, mat) = match level.to_file() {
            LevelFile::Horde(mut file) => {
                let mat = file.mat.take();
                (StoredLevel::Horde(file), mat)
            }
            LevelFile::Dogfight(file) => (StoredLevel::Dogfight(file), None),
        };
        let stored = Stored {
            format: FORMAT,
            mat: mat.map(|mat| self.keep_mat(&mat)).transpose()?,
            run: page,
            level_id: level.id().to_owned(),
            level: stored,
        };
        let names =
            std::iter::repeat_with(|| self.folder.join(storage::unique_name("run", "json")));
        let path = { names }.find(|path| !storage::exists(path));
        let path = path.expect("the names never run out");
        stored.write(&path)?;
        Ok(path)
    }

    /// Every run that can be read, the oldest first, and what is wrong with the rest, whose files
    /// are left as they are. A run whose mat is lost opens without it.
    pub fn read(&self) -> (Vec<Entry>, Vec<FileError>) {
        let (mut entries, mut faults) = (Vec::new(), Vec::new());
        let mut mats: BTreeMap<String, Option<Mat>> = BTreeMap::new();
        for path in storage::list(&self.folder, &["json"]) {
            let mat = |name: String| {
                let read = |name: &String| {
                    let read = Text::read(&self.mat_path(name), Limit::LEVEL);
                    let mat = read.and_then(|text| text.exact_json::<StoredMat>());
                    mat.map_err(|fault| faults.push(fault)).ok()
                };
                let known = mats.entry(name);
                (known.or_insert_with_key(|name| { read }(name).map(|mat| mat.picture))).clone()
            };
            match Text::read(&path, Limit::SAVE).and_then(|text| parse(&text, mat)) {
                Ok((level, page)) => entries.push(Entry { path, level, page }),
                Err(fault) if storage::exists(&path) => faults.push(fault),
                // Another window has just deleted it.
                Err(_) => {}
            }
        }
        entries.sort_by_key(|entry| entry.page.time);
        (entries, faults)
    }

    pub fn rename(&self, path: &Path, name: &str) -> Result<(), FileError> {
        let _turn = self.lock()?;
        let mut stored = Stored::parse(&Text::read(path, Limit::SAVE)?)?;
        stored.run.name = name.trim().chars().take(LONGEST_NAME).collect();
        stored.write(path)
    }

    /// Its mat goes too, unless another run may need it.
    pub fn delete(&self, path: &Path) -> Result<(), FileError> {
        let _turn = self.lock()?;
        let mat_of = |path: &Path| {
            Some(
                Stored::parse(&Text::read(path, Limit::SAVE).ok()?)
                    .ok()?
                    .mat,
            )
        };
        let mat = mat_of(path).flatten();
        if storage::exists(path) {
            storage::remove(path).map_err(|error| FileError::writing(path, &error))?;
        }
        let Some(name) = mat else { return Ok(()) };
        let may_need =
            |other: &PathBuf| mat_of(other).is_none_or(|mat| mat.as_ref() == Some(&name));
        if !storage::list(&self.folder, &["json"]).iter().any(may_need) {
            // A mat that stays behind does no harm.
            storage::remove(&self.mat_path(&name)).ok();
        }
        Ok(())
    }

    fn keep_mat(&self, mat: &Mat) -> Result<String, FileError> {
        let picture = mat.clone();
        let bytes = serde_json::to_vec(&StoredMat { picture }).expect("a mat is plain data");
        let name = fingerprint(&bytes);
        let path = self.mat_path(&name);
        if storage::read(&path, u64::MAX).ok().as_ref() != Some(&bytes) {
            write_atomically(&path, bytes)?;
        }
        Ok(name)
    }

    fn mat_path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.mat"))
    }

    fn lock(&self) -> Result<Lock, FileError> {
        let path = self.folder.join("notebook.lock");
        Lock::wait(&path).map_err(|error| FileError::writing(&path, &error))
    }
}

#[derive(Serialize, Deserialize)]
struct StoredMat {
    picture: Mat,
}

/// A run's level and results. `mat` finds a mat by its name.
pub fn parse(
    text: &Text,
    mat: impl FnOnce(String) -> Option<Mat>,
) -> Result<(Level, Page), FileError> {
    let stored = Stored::parse(text)?;
    let file = match stored.level {
        StoredLevel::Horde(mut file) => {
            file.mat = stored.mat.and_then(mat);
            LevelFile::Horde(file)
        }
        StoredLevel::Dogfight(file) => LevelFile::Dogfight(file),
    };
    let level = Level::new(file, &stored.level_id).map_err(|problems| text.refuse(&problems))?;
    match stored.run.fault(&level) {
        Some(cause) => Err(text.error_at("run", format!("the run is damaged: {cause}"))),
        None => Ok((level, stored.run)),
    }
}

impl Stored {
    fn parse(text: &Text) -> Result<Self, FileError> {
        text.require_format(FORMAT)?;
        let stored: Self = text.exact_json()?;
        let is_fingerprint = |name: &String| name.bytes().all(|digit| digit.is_ascii_hexdigit());
        match stored.mat.iter().all(is_fingerprint) {
            true => Ok(stored),
            false => Err(text.error_at("mat", "this is not the name of a mat")),
        }
    }

    fn write(&self, path: &Path) -> Result<(), FileError> {
        let json = serde_json::to_string(self).expect("a run is plain data") + "\n";
        write_atomically(path, Limit::SAVE.admit(path, json)?)
    }
}
