//! Saving on a thread of its own, so that no frame waits for the disk.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{Save, Slot};
use crate::files::FileError;

/// Steps that come faster than this are saved together.
const REST: Duration = Duration::from_millis(200);

#[derive(Default)]
struct Desk {
    waiting: Option<Save>,
    failure: Option<FileError>,
    is_closing: bool,
}

#[derive(Default)]
struct Office {
    desk: Mutex<Desk>,
    bell: Condvar,
}

impl Office {
    /// A panic elsewhere must not stop the last save.
    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, slot: &Slot) {
        loop {
            let is_idle = |desk: &mut Desk| desk.waiting.is_none() && !desk.is_closing;
            let woken = self.bell.wait_while(self.desk(), is_idle);
            let next = woken.unwrap_or_else(PoisonError::into_inner).waiting.take();
            let Some(save) = next else { return };
            let failure = slot.write(&save).err();
            let mut desk = self.desk();
            desk.failure = failure;
            drop(
                self.bell
                    .wait_timeout_while(desk, REST, |desk| !desk.is_closing),
            );
        }
    }
}

/// Keeps one game's file up to date. Dropping it waits for the last write.
pub struct Autosave {
    slot: Arc<Slot>,
    office: Arc<Office>,
    writer: Option<JoinHandle<()>>,
}

impl Autosave {
    pub fn start(slot: Arc<Slot>) -> Self {
        let office = Arc::new(Office::default());
        let (its_office, its_slot) = (office.clone(), slot.clone());
        Self {
            slot,
            office,
            writer: Some(thread::spawn(move || its_office.work(&its_slot))),
        }
    }

    /// Returns at once. A save that is still waiting its turn gives way to this one.
    pub fn store(&self, save: Save) {
        self.office.desk().waiting = Some(save);
        self.office.bell.notify_one();
    }

    /// Why the latest write failed. The next one that succeeds clears it.
    pub fn failure(&self) -> Option<FileError> {
        self.office.desk().failure.clone()
    }

    /// Waits for the last write, and says how it went.
    pub fn finish(mut self) -> Result<(), FileError> {
        self.close();
        self.failure().map_or(Ok(()), Err)
    }

    fn close(&mut self) {
        self.office.desk().is_closing = true;
        self.office.bell.notify_one();
        if let Some(Err(_)) = self.writer.take().map(JoinHandle::join) {
            let failure = FileError::new(self.slot.path().display(), "saving stopped unexpectedly");
            self.office.desk().failure = Some(failure);
        }
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.close();
    }
}
