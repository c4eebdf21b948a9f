//! The program's own files keep their previous version as a backup, and damaged ones are set aside.

use std::path::{Path, PathBuf};

use super::error::Trouble;
use super::{Fault, FileError};
use crate::storage;

pub struct Recovered<T> {
    pub value: T,
    /// To tell the player, if the file was damaged and `value` is from before that.
    pub notice: Option<FileError>,
}

pub fn previous(path: &Path) -> PathBuf {
    path.with_added_extension("previous")
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    storage::write(path, bytes, Some(&previous(path)))
        .map_err(|error| FileError::writing(path, &error))
}

/// Reads the file, or its backup if it is damaged.
pub fn read_or_recover<T>(
    path: &Path,
    read: impl Fn(&Path) -> Result<T, FileError>,
) -> Result<Recovered<T>, FileError> {
    let mut error = match read(path) {
        Ok(value) => {
            return Ok(Recovered {
                value,
                notice: None,
            });
        }
        Err(error) => set_aside_if_damaged(path, error),
    };
    let backup = previous(path);
    let (Trouble::Content, Ok(value)) = (error.trouble, read(&backup)) else {
        return Err(error);
    };
    storage::rename(&backup, path).map_err(|failure| FileError::writing(path, &failure))?;
    error
        .faults
        .push(Fault::new("the version before it was opened instead"));
    let notice = Some(error);
    Ok(Recovered { value, notice })
}

/// If the error shows the file to be damaged, moves it to a name of its own, where nothing will
/// overwrite it, and adds that name to the error.
pub fn set_aside_if_damaged(path: &Path, mut error: FileError) -> FileError {
    if error.trouble != Trouble::Content {
        return error;
    }
    let free = free_name(path, "damaged");
    if storage::rename(path, &free).is_err() {
        return error.because(Trouble::System);
    }
    let note = format!("the damaged file was kept as {}", free.display());
    error.faults.push(Fault::new(note));
    error
}

/// `PATH.label-1`, or the first such name after it that no file has.
pub fn free_name(path: &Path, label: &str) -> PathBuf {
    (1..)
        .map(|number: u64| path.with_added_extension(format!("{label}-{number}")))
        .find(|name| !storage::exists(name))
        .expect("the numbers never run out")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{Limit, Text};

    fn read_number(path: &Path) -> Result<u32, FileError> {
        Text::read(path, Limit::SMALL)?.exact_json()
    }

    #[test]
    fn the_backup_replaces_a_damaged_file_and_every_damaged_one_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.json");
        write(&path, b"1").unwrap();
        for damage in ["first", "second"] {
            write(&path, damage.as_bytes()).unwrap();
            let recovered = read_or_recover(&path, read_number).unwrap();
            assert_eq!(recovered.value, 1);
            assert!(recovered.notice.is_some());
        }
        let kept = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(kept("game.json"), "1");
        assert_eq!(kept("game.json.damaged-1"), "first");
        assert_eq!(kept("game.json.damaged-2"), "second");
    }
}
