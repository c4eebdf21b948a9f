//! Writing that leaves either the old file or the new one, and never half of either.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use jiff::SignedDuration;
use tempfile::TempPath;

use crate::clock;

const UNFINISHED: &str = "unfinished";
/// No write takes this long, so an unfinished file of this age was left by a crash.
const ABANDONED_AFTER: SignedDuration = SignedDuration::from_hours(1);

/// Makes the file's folder if need be. The file that is replaced lives on as `previous`.
pub fn write(path: &Path, bytes: &[u8], previous: Option<&Path>) -> io::Result<()> {
    let mut file = Unfinished::create(path)?;
    file.out.write_all(bytes)?;
    file.commit(previous)
}

/// For a file that is written every frame, and is worth nothing after a crash.
pub fn write_unflushed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_extension("draft");
    fs::write(&draft, bytes)?;
    fs::rename(draft, path)
}

/// Finds a bad path before long work is done for it.
pub fn check_writable(path: &Path) -> io::Result<()> {
    Unfinished::create(path).map(drop)
}

pub fn clear_abandoned(folder: &Path) {
    for path in crate::storage::list(folder, &[UNFINISHED]) {
        let age = super::facts(&path).map(|facts| clock::now().duration_since(facts.modified));
        if age > Some(ABANDONED_AFTER) {
            fs::remove_file(path).ok();
        }
    }
}

/// A file that takes its name only on `commit`. Dropped sooner, it leaves nothing behind.
struct Unfinished {
    out: File,
    /// Its present name and the one that it will take. A pipe or a device has neither.
    swap: Option<(TempPath, PathBuf)>,
}

impl Unfinished {
    fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            let out = File::options().write(true).open(path)?;
            return Ok(Self { out, swap: None });
        }
        // Following a link replaces the file that it points to, and keeps the link.
        let target = super::resolve(path)?;
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        let (out, unfinished) = tempfile::Builder::new()
            .prefix("emptychair-")
            .suffix(&format!(".{UNFINISHED}"))
            .make_in(folder, |name| File::create_new(name))?
            .into_parts();
        if let Some(found) = existing {
            if found.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            // Some file systems have no permissions to set.
            out.set_permissions(found.permissions()).ok();
        }
        let swap = Some((unfinished, target));
        Ok(Self { out, swap })
    }

    fn commit(self, previous: Option<&Path>) -> io::Result<()> {
        let Some((unfinished, target)) = self.swap else {
            return Ok(());
        };
        self.out.sync_all()?;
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
    pub fn create(path: &Path) -> io::Result<Self> {
        // A trial run, to find a bad path before the work is done.
        let trial = Unfinished::create(path)?;
        let folder = trial.swap.as_ref().and_then(|(_, target)| target.parent());
        let file = folder.map_or_else(tempfile::tempfile, tempfile::tempfile_in)?;
        let (path, out) = (path.to_owned(), BufWriter::new(file));
        Ok(Self { path, out })
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.out.write_all(bytes)
    }

    pub fn commit(mut self) -> io::Result<()> {
        let mut file = Unfinished::create(&self.path)?;
        self.out.rewind()?;
        io::copy(self.out.get_mut(), &mut file.out)?;
        file.commit(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mes niveaux/côte.ron");
        write(&path, b"old", None).unwrap();
        let mut file = Unfinished::create(&path).unwrap();
        file.out.write_all(&[b'x'; 100_000]).unwrap();
        drop(file);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    fn only_an_old_unfinished_file_is_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["old.unfinished", "new.unfinished", "old.json"].map(|name| {
            let file = File::create(folder.path().join(name)).unwrap();
            if name.starts_with("old") {
                file.set_modified(std::time::UNIX_EPOCH).unwrap();
            }
            folder.path().join(name)
        });
        clear_abandoned(folder.path());
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }
}
