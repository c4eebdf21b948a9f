//! Taking turns with other open copies of the program.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::Path;

/// Held until it is dropped or the process dies. A write replaces its file, so a lock is always
/// a file of its own.
pub struct Lock(File);

impl Lock {
    pub fn wait(path: &Path) -> io::Result<Self> {
        let lock = Self::open(path)?;
        lock.0.lock()?;
        Ok(lock)
    }

    /// `None` if it is held.
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        let lock = Self::open(path)?;
        match lock.0.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    fn open(path: &Path) -> io::Result<Self> {
        path.parent().map_or(Ok(()), super::make_folder)?;
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        options.open(path).map(Self)
    }

    /// What its last holder left in it.
    pub fn note(&mut self) -> io::Result<String> {
        self.0.rewind()?;
        io::read_to_string(&self.0)
    }

    pub fn leave_note(&mut self, note: &str) -> io::Result<()> {
        self.0.set_len(0)?;
        self.0.rewind()?;
        self.0.write_all(note.as_bytes())
    }
}
