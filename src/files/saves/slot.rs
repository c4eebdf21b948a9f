//! The file of a game under way, which one window at a time may write.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use jiff::Timestamp;

use super::Save;
use crate::files::{FileError, Home, safe_file_name, spare};

pub struct Slot {
    path: PathBuf,
    /// Held until the slot is dropped or the process dies. Each write replaces the save, so the
    /// lock is on a file beside it.
    lock: OnceLock<File>,
}

impl Slot {
    /// For a new game, under a name that no other game or window will use.
    pub fn new(home: &Home, level_name: &str) -> Self {
        let now = Timestamp::now().strftime("%Y%m%d-%H%M%S%6f");
        let (level, process) = (safe_file_name(level_name), std::process::id());
        Self::at(home.saves().join(format!("{level}-{now}-{process}.json")))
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
            && let Some(Ok(())) = self.path.parent().map(fs::create_dir_all)
            && let Ok(file) = File::create(self.lock_path())
        {
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                let cause = "this game is open in another window";
                return Err(FileError::new(self.path.display(), cause));
            }
            self.lock.get_or_init(|| file);
        }
        Ok(())
    }

    pub fn write(&self, save: &Save) -> Result<(), FileError> {
        self.claim()?;
        spare::write(&self.path, &save.stored(&self.path)?)
    }

    pub fn delete(&self) -> Result<(), FileError> {
        self.claim()?;
        fs::remove_file(spare::previous(&self.path)).ok();
        match fs::remove_file(&self.path) {
            Err(error) if self.path.exists() => Err(FileError::writing(&self.path, &error)),
            _ => {
                fs::remove_file(self.lock_path()).ok();
                Ok(())
            }
        }
    }

    fn lock_path(&self) -> PathBuf {
        self.path.with_added_extension("lock")
    }
}
