//! Where bytes are kept. Nothing else touches the file system, so a platform without one needs
//! only another version of this folder.

mod atomic;
mod lock;
mod streams;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use jiff::Timestamp;

use crate::clock;
pub use atomic::{Spool, clear_abandoned, write, write_unflushed};
pub use lock::Lock;
pub use streams::{is_dash, is_standard_output, open_stream};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// Or a pipe.
    Device,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts {
    pub kind: Kind,
    pub bytes: u64,
    pub modified: Timestamp,
}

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

pub fn kind(path: &Path) -> Option<Kind> {
    facts(path).map(|facts| facts.kind)
}

pub fn exists(path: &Path) -> bool {
    facts(path).is_some()
}

/// The first `most` bytes.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What a folder holds with one of these extensions, in the order of the names.
pub fn list(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.retain(|path| {
        extensions
            .iter()
            .any(|&it| path.extension() == Some(it.as_ref()))
    });
    paths.sort();
    paths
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

/// `STEM-....EXTENSION`, a name that no other file or window will use.
pub fn unique_name(stem: &str, extension: &str) -> String {
    let now = clock::now().strftime("%Y%m%d-%H%M%S%6f");
    format!("{stem}-{now}-{}.{extension}", std::process::id())
}

/// The platform's folders for settings and for data, unless the account has no home.
pub fn usual_folders() -> Option<(PathBuf, PathBuf)> {
    let folders = ProjectDirs::from("", "", "emptychair")?;
    Some((folders.config_dir().into(), folders.data_dir().into()))
}
