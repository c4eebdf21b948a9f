//! Paths that stand for a stream, which is written to and never replaced.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::storage::{self, Kind, is_dash};

/// As many as the system itself follows.
const MOST_LINKS: usize = 40;

/// `None` for an ordinary file.
pub fn open_stream(path: &Path) -> io::Result<Option<Box<dyn Write>>> {
    Ok(Some(match (descriptor(path), storage::kind(path)) {
        (Some(1), _) => Box::new(io::stdout()),
        (Some(2), _) => Box::new(io::stderr()),
        (None, None | Some(Kind::File)) => return Ok(None),
        _ => Box::new(File::options().append(true).open(path)?),
    }))
}

pub fn is_standard_output(path: &Path) -> bool {
    descriptor(path) == Some(1)
}

/// The open file that a path such as `/dev/stdout` or `/dev/fd/3` stands for. The shell chose
/// whether to add to that file, so it is never replaced.
fn descriptor(path: &Path) -> Option<u32> {
    if is_dash(path) {
        return Some(1);
    }
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    std::iter::successors(std::path::absolute(path).ok(), follow)
        .take(MOST_LINKS)
        .find(|link| {
            link.parent()
                .and_then(|folder| folder.canonicalize().ok())
                .as_ref()
                == Some(&descriptors)
        })?
        .file_name()?
        .to_str()?
        .parse()
        .ok()
}
