//! A copy of unsaved work, kept against a crash.
//!
//! Each copy has a lock file, which names the level's own file. The system frees the lock when
//! the program dies, which tells an orphan from the copy of another open window.

use std::path::{Path, PathBuf};

use crate::app::editor::design::LevelDesign;
use crate::app::editor::document::Document;
use crate::files::{Draft, FileError};
use crate::storage::{self, Lock};

const LOCK: &str = "lock";

pub struct Recovery {
    lock: Lock,
    lock_path: PathBuf,
    written: Option<LevelDesign>,
}

impl Recovery {
    pub fn start(folder: &Path) -> Result<Self, FileError> {
        let lock_path = folder.join(storage::unique_name("level", LOCK));
        let lock = Lock::wait(&lock_path).map_err(|error| FileError::writing(folder, &error))?;
        Ok(Self {
            lock,
            lock_path,
            written: None,
        })
    }

    /// Work that a dead window left behind, with the copy that now belongs to this one.
    pub fn orphan(folder: &Path) -> Option<(Self, Document)> {
        storage::list(folder, &[LOCK])
            .into_iter()
            .find_map(|lock_path| {
                let mut lock = Lock::try_take(&lock_path).ok()??;
                let origin = lock.note().ok()?;
                let orphan = Self {
                    lock,
                    lock_path,
                    written: None,
                };
                let draft = Draft {
                    path: (!origin.is_empty()).then(|| origin.into()),
                    ..Draft::load(orphan.copy_path()).ok()?
                };
                Some((orphan, Document::of(draft).ok()?.unsaved()))
            })
    }

    fn copy_path(&self) -> PathBuf {
        self.lock_path.with_extension("ron")
    }

    /// Writes the copy if the design has changed. A failure is given once for each change.
    pub fn keep(&mut self, document: &Document) -> Result<(), FileError> {
        if self.written.as_ref() == Some(&document.design) {
            return Ok(());
        }
        self.written = Some(document.design.clone());
        let origin = document
            .path()
            .map(|path| std::path::absolute(path).unwrap_or_else(|_| path.into()));
        let origin = origin.as_deref().and_then(Path::to_str).unwrap_or_default();
        self.lock
            .leave_note(origin)
            .map_err(|error| FileError::writing(&self.lock_path, &error))?;
        document.design.file().write(&self.copy_path())
    }

    /// A copy that cannot be removed is only offered once more.
    pub fn discard(self) {
        storage::remove(&self.copy_path()).ok();
        drop(self.lock);
        storage::remove(&self.lock_path).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_offered_only_once_its_window_is_gone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.ron");
        let mut document = Document::new(LevelDesign::blank_horde(), Some(path.clone()));
        document.design.surprise(1);
        let mut recovery = Recovery::start(folder.path()).unwrap();
        recovery.keep(&document).unwrap();
        assert!(Recovery::orphan(folder.path()).is_none());

        drop(recovery);
        let (adopted, found) = Recovery::orphan(folder.path()).unwrap();
        assert!(
            found.design == document.design && found.path() == Some(&path) && found.is_unsaved()
        );
        adopted.discard();
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
