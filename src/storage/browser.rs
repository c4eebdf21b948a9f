//! A browser's files. The page holds them all, and keeps those of `HOME` in IndexedDB. Any other
//! that is written is downloaded.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use jiff::Timestamp;

use super::{Facts, Kind};
use crate::browser;
use crate::jobs::lock;

const HOME: &str = "browser";
pub const DOWNLOADS: &str = "Downloads";

pub fn facts(path: &Path) -> Option<Facts> {
    let found = browser::file_facts(path.to_str()?)?;
    Some(Facts {
        kind: Kind::File,
        bytes: found[0] as u64,
        modified: Timestamp::from_millisecond(found[1] as i64).unwrap_or_default(),
    })
}

pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    browser::read_file(&path.to_string_lossy(), most as f64).ok_or(io::ErrorKind::NotFound.into())
}

/// The store writes all or nothing, so no previous version is needed. The page reports a failure.
pub fn write(path: &Path, bytes: &[u8], _previous: Option<&Path>) -> io::Result<()> {
    browser::write_file(&path.to_string_lossy(), bytes);
    Ok(())
}

/// Only the tests' report of a frame is written this way, and the page holds that apart.
pub fn write_unflushed(_: &Path, bytes: &[u8]) -> io::Result<()> {
    browser::report(&String::from_utf8_lossy(bytes));
    Ok(())
}

pub fn check_writable(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let paths = browser::list_files(&folder.to_string_lossy());
    paths.into_iter().map(PathBuf::from).collect()
}

pub fn remove(path: &Path) -> io::Result<()> {
    let was_there = browser::remove_file(&path.to_string_lossy());
    was_there
        .then_some(())
        .ok_or(io::ErrorKind::NotFound.into())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &read(from, u64::MAX)?, None)?;
    remove(from)
}

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn clear_abandoned(_: &Path) {}

pub fn usual_folders() -> Option<(PathBuf, PathBuf)> {
    Some((HOME.into(), HOME.into()))
}

/// One tab at a time has the store.
pub(super) fn window_number() -> u32 {
    0
}

static HELD: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Held until it is dropped. There is no other window to wait for.
pub struct Lock(PathBuf);

impl Lock {
    pub fn wait(path: &Path) -> io::Result<Self> {
        Self::try_take(path)?.ok_or(io::ErrorKind::Deadlock.into())
    }

    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        let is_free = lock(&HELD).insert(path.into());
        Ok(is_free.then(|| Self(path.into())))
    }

    pub fn note(&mut self) -> io::Result<String> {
        io::read_to_string(&read(&self.0, u64::MAX)?[..])
    }

    pub fn leave_note(&mut self, note: &str) -> io::Result<()> {
        write(&self.0, note.as_bytes(), None)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        lock(&HELD).remove(&self.0);
    }
}
