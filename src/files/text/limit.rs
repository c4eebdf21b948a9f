//! How much a kind of file may hold, which is checked before it is parsed.

use std::path::Path;

use crate::files::FileError;
use crate::files::error::Trouble;

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    megabytes: u64,
    /// One follows every item of a list, so they bound the memory that parsing takes.
    commas: usize,
}

impl Limit {
    /// Squads and settings.
    pub const SMALL: Self = Self::new(4, 50_000);
    /// Nearly all of a large level or map is its picture.
    pub const LEVEL: Self = Self::new(32, 200_000);
    pub const MAP: Self = Self::new(512, 2_000_000);
    /// Saves and records.
    pub const SAVE: Self = Self::new(80, 8_000_000);

    pub const fn new(megabytes: u64, commas: usize) -> Self {
        Self { megabytes, commas }
    }

    pub fn bytes(self) -> u64 {
        self.megabytes << 20
    }

    pub fn check_size(self, name: &str, bytes: u64) -> Result<(), FileError> {
        if bytes <= self.bytes() {
            return Ok(());
        }
        let cause = format!("the file is larger than the limit of {} MB", self.megabytes);
        Err(FileError::new(name, cause).because(Trouble::Size))
    }

    pub(super) fn check(self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.check_size(name, bytes.len() as u64)?;
        if bytes.iter().filter(|byte| **byte == b',').count() <= self.commas {
            return Ok(());
        }
        let cause = format!(
            "the file holds more than the limit of {} items",
            self.commas
        );
        Err(FileError::new(name, cause).because(Trouble::Size))
    }

    /// Gives back what is about to be written to `path`, unless it could not be opened again.
    pub fn admit(self, path: &Path, bytes: impl Into<Vec<u8>>) -> Result<Vec<u8>, FileError> {
        let bytes = bytes.into();
        self.check(&path.display().to_string(), &bytes)?;
        Ok(bytes)
    }
}
