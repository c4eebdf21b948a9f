//! Writing that leaves either the old file or the new one, and never half of either.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::FileError;

/// How the name of an unfinished file ends.
pub(super) const UNFINISHED: &str = ".unfinished";
const LONGEST_NAME_BYTES: usize = 100;

/// A file that takes its name only on `commit`. Dropped sooner, it leaves nothing behind.
pub struct AtomicFile {
    path: PathBuf,
    out: BufWriter<File>,
    /// The unfinished file and the one it will replace. A pipe or a device has neither.
    swap: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Makes the file's folder if need be.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        Self::open(path).map_err(|error| FileError::writing(path, &error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return Ok(Self {
                path: path.to_owned(),
                out: BufWriter::new(File::options().write(true).open(path)?),
                swap: None,
            });
        }
        // Following a link replaces the file that it points to, and keeps the link.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        let (file, unfinished) = tempfile::Builder::new()
            .prefix("emptychair-")
            .suffix(UNFINISHED)
            .make_in(folder, |name| File::create_new(name))?
            .into_parts();
        if let Some(found) = existing {
            if found.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            // Some file systems have no permissions to set.
            file.set_permissions(found.permissions()).ok();
        }
        Ok(Self {
            path: path.to_owned(),
            out: BufWriter::new(file),
            swap: Some((unfinished, target)),
        })
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.out
            .write_all(bytes)
            .map_err(|error| FileError::writing(&self.path, &error))
    }

    pub fn commit(self) -> Result<(), FileError> {
        self.commit_keeping(None)
    }

    /// Like `commit`, and the file that is replaced lives on as `previous`.
    pub(super) fn commit_keeping(mut self, previous: Option<&Path>) -> Result<(), FileError> {
        self.swap_in(previous)
            .map_err(|error| FileError::writing(&self.path, &error))
    }

    fn swap_in(&mut self, previous: Option<&Path>) -> io::Result<()> {
        self.out.flush()?;
        let Some((unfinished, target)) = self.swap.take() else {
            return Ok(());
        };
        self.out.get_ref().sync_all()?;
        if let Some(previous) = previous.filter(|_| target.exists()) {
            // A link, unlike a rename, leaves no moment without a file under the real name.
            fs::remove_file(previous).ok();
            fs::hard_link(&target, previous).or_else(|_| fs::copy(&target, previous).map(drop))?;
        }
        Ok(unfinished.persist(target)?)
    }
}

/// For a file that is long in the making. Until `commit` it has no name at all, so that however
/// the process ends, nothing is left behind.
pub struct Spool {
    path: PathBuf,
    out: BufWriter<File>,
}

impl Spool {
    pub fn create(path: &Path) -> Result<Self, FileError> {
        // A trial run, to find a bad path before the work is done.
        let trial = AtomicFile::create(path)?;
        let folder = trial.swap.as_ref().and_then(|(_, target)| target.parent());
        let file = folder.map_or_else(tempfile::tempfile, tempfile::tempfile_in);
        Ok(Self {
            path: path.to_owned(),
            out: BufWriter::new(file.map_err(|error| FileError::writing(path, &error))?),
        })
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.out.write_all(bytes)
    }

    pub fn commit(mut self) -> Result<(), FileError> {
        let mut file = AtomicFile::create(&self.path)?;
        (self.out.rewind())
            .and_then(|()| io::copy(self.out.get_mut(), &mut file.out))
            .map_err(|error| FileError::writing(&self.path, &error))?;
        file.commit()
    }
}

pub fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    let mut file = AtomicFile::create(path)?;
    file.append(bytes.as_ref())?;
    file.commit()
}

/// A name as part of a file's name on any platform: letters and digits of any script, and hyphens.
pub fn safe_file_name(name: &str) -> String {
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let mut safe = words.join("-").to_lowercase();
    safe.truncate(safe.floor_char_boundary(LONGEST_NAME_BYTES));
    let device = safe.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match device {
        _ if safe.is_empty() => "untitled".to_owned(),
        // Windows keeps these names for devices.
        "con" | "prn" | "aux" | "nul" | "com" | "lpt" => safe + "-file",
        _ => safe,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mes niveaux/côte.ron");
        write_atomically(&path, "old").unwrap();
        let mut file = AtomicFile::create(&path).unwrap();
        file.append(&[b'x'; 100_000]).unwrap();
        drop(file);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    fn a_name_cannot_leave_its_folder_or_name_a_device() {
        assert_eq!(safe_file_name("../../The <Last> Stand"), "the-last-stand");
        assert_eq!(safe_file_name("Последний бой"), "последний-бой");
        assert_eq!(safe_file_name("COM1"), "com1-file");
        assert_eq!(safe_file_name("?*"), "untitled");
        assert_eq!(safe_file_name(&"戦".repeat(500)).len(), 99);
    }
}
