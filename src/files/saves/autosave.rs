//! Saving beside the game, so that no frame waits for the disk.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Save, Slot};
use crate::files::FileError;
use crate::jobs::{Crashed, Latest, lock};

/// Steps that come faster than this are saved together.
const REST: Duration = Duration::from_millis(200);

/// Keeps one game's file up to date. Dropping it waits for the last write.
pub struct Autosave {
    writer: Latest<Save>,
    slot: Arc<Slot>,
    failure: Arc<Mutex<Option<FileError>>>,
}

impl Autosave {
    pub fn start(slot: Arc<Slot>) -> Self {
        let failure = Arc::default();
        let (its_failure, its_slot) = (Arc::clone(&failure), slot.clone());
        let writer = Latest::start(REST, move |save| {
            let written = its_slot.write(&save);
            *lock(&its_failure) = written.err();
        });
        Self {
            writer,
            slot,
            failure,
        }
    }

    /// Returns at once. A save that is still waiting its turn gives way to this one.
    pub fn store(&self, save: Save) {
        self.writer.offer(save);
    }

    /// Why the latest write failed. The next one that succeeds clears it.
    pub fn failure(&self) -> Option<FileError> {
        lock(&self.failure).clone()
    }

    /// Waits for the last write, and says how it went.
    pub fn finish(mut self) -> Result<(), FileError> {
        self.writer.close().map_err(|Crashed| {
            FileError::new(self.slot.path().display(), "saving stopped unexpectedly")
        })?;
        self.failure().map_or(Ok(()), Err)
    }
}
