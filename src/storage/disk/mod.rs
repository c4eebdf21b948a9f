//! The file system.

mod atomic;
mod lock;
mod streams;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use super::{Facts, Kind};
pub use atomic::{Spool, check_writable, clear_abandoned, write, write_unflushed};
pub use lock::Lock;
pub use streams::{is_standard_output, open_stream};

/// `None` if nothing can be found there.
pub fn facts(path: &Path) -> Option<Facts> {
    let found = fs::metadata(path).ok()?;
    let modified = found.modified().ok().and_then(|time| time.try_into().ok());
    Some(Facts {
        kind: match found.file_type() {
            kind if kind.is_file() => Kind::File,
            kind if kind.is_dir() => Kind::Folder,
            _ => Kind::Device,
        },
        bytes: found.len(),
        modified: modified.unwrap_or_default(),
    })
}

/// The first `most` bytes.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// The one name that a file has, however it is reached. It need not exist yet.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

/// The platform's folders for settings and for data, unless the account has no home.
pub fn usual_folders() -> Option<(PathBuf, PathBuf)> {
    let folders = ProjectDirs::from("", "", "emptychair")?;
    Some((folders.config_dir().into(), folders.data_dir().into()))
}

pub(super) fn window_number() -> u32 {
    std::process::id()
}
