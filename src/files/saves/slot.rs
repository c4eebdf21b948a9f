//! The file of a game under way, which one window at a time may write.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use super::{Rider, Save};
use crate::files::{FileError, Home, backups, safe_file_name};
use crate::jobs::lock;
use crate::storage::{self, Lock};

pub struct Slot {
    path: PathBuf,
    lock: OnceLock<Lock>,
    /// The campaign that the game is a battle of.
    rider: Mutex<Option<Rider>>,
}

impl Slot {
    /// For a new game, under a name that no other game or window will use.
    pub fn new(home: &Home, level_name: &str) -> Self {
        let name = storage::unique_name(&safe_file_name(level_name), "json");
        Self::at(home.saves().join(name))
    }

    pub fn at(path: PathBuf) -> Self {
        Self {
            path,
            lock: OnceLock::new(),
            rider: Mutex::default(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails only if another window holds it. A folder that cannot be locked is still used.
    pub fn claim(&self) -> Result<(), FileError> {
        if self.lock.get().is_none()
            && let Ok(taken) = Lock::try_take(&self.lock_path())
        {
            let cause = "this game is open in another window";
            let lock = taken.ok_or_else(|| FileError::new(self.path.display(), cause))?;
            self.lock.get_or_init(|| lock);
        }
        Ok(())
    }

    pub fn write(&self, save: &Save) -> Result<(), FileError> {
        self.put(match &*lock(&self.rider) {
            Some(rider) => rider.stored(&self.path, Some(save))?,
            None => save.stored(&self.path)?,
        })
    }

    /// From now on, each game is written along with this campaign.
    pub fn carry(&self, rider: Rider) {
        *lock(&self.rider) = Some(rider);
    }

    pub fn is_campaigns(&self) -> bool {
        lock(&self.rider).is_some()
    }

    pub fn put(&self, bytes: Vec<u8>) -> Result<(), FileError> {
        self.claim()?;
        backups::write(&self.path, &bytes)
    }

    pub fn delete(&self) -> Result<(), FileError> {
        self.claim()?;
        storage::remove(&backups::previous(&self.path)).ok();
        match storage::remove(&self.path) {
            Err(error) if storage::exists(&self.path) => {
                Err(FileError::writing(&self.path, &error))
            }
            _ => {
                storage::remove(&self.lock_path()).ok();
                Ok(())
            }
        }
    }

    fn lock_path(&self) -> PathBuf {
        self.path.with_added_extension("lock")
    }
}
