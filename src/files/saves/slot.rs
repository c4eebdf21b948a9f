//! The file of a game under way, which one window at a time may write.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Save;
use crate::files::{FileError, Home, backups, safe_file_name};
use crate::storage::{self, Lock};

pub struct Slot {
    path: PathBuf,
    lock: OnceLock<Lock>,
}

impl Slot {
    /// For a new game, under a name that no other game or window will use.
    pub fn new(home: &Home, level_name: &str) -> Self {
        let name = storage::unique_name(&safe_file_name(level_name), "json");
        Self::at(home.saves().join(name))
    }

    pub(super) fn at(path: PathBuf) -> Self {
        let lock = OnceLock::new();
        Self { path, lock }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails only if another window holds it. A folder that cannot be locked is still used.
    pub(super) fn claim(&self) -> Result<(), FileError> {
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
        self.claim()?;
        backups::write(&self.path, &save.stored(&self.path)?)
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
