//! Where bytes are kept: on a disk, or in a browser. Nothing else touches either.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod disk;

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use crate::clock;
#[cfg(target_family = "wasm")]
use browser as platform;
#[cfg(not(target_family = "wasm"))]
use disk as platform;
pub use platform::*;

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

pub fn kind(path: &Path) -> Option<Kind> {
    facts(path).map(|facts| facts.kind)
}

pub fn exists(path: &Path) -> bool {
    facts(path).is_some()
}

/// What a folder holds with one of these extensions, in the order of the names.
pub fn list(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut paths = platform::entries(folder);
    paths.retain(|path| {
        extensions
            .iter()
            .any(|&it| path.extension() == Some(it.as_ref()))
    });
    paths.sort();
    paths
}

/// `STEM-....EXTENSION`, a name that no other file or window will use.
pub fn unique_name(stem: &str, extension: &str) -> String {
    let now = clock::now().strftime("%Y%m%d-%H%M%S%6f");
    format!("{stem}-{now}-{}.{extension}", platform::window_number())
}

/// On the command line, `-` stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}
