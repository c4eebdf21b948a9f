//! What went wrong with a file, and where in it.

use std::path::Path;
use std::{fmt, io};

/// More faults than this are counted, not listed.
pub(super) const MOST_FAULTS_LISTED: usize = 20;
const LONGEST_CAUSE: usize = 600;

/// Both count from 1, and a column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    /// The place of whatever follows `before`.
    pub(super) fn after(before: &str) -> Self {
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            line: before.bytes().filter(|byte| *byte == b'\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub place: Option<Place>,
    pub cause: String,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self::at(None, cause)
    }

    /// A cause can quote the file, and is kept to one short line whatever the file holds.
    pub(super) fn at(place: Option<Place>, cause: impl Into<String>) -> Self {
        let mut cause = cause.into();
        if cause.len() > LONGEST_CAUSE {
            cause.replace_range(cause.floor_char_boundary(LONGEST_CAUSE).., "…");
        }
        let cause = cause.replace(char::is_control, " ");
        Self { place, cause }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column }) = self.place {
            write!(out, "line {line}, column {column}: ")?;
        }
        out.write_str(&self.cause)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trouble {
    Missing,
    /// The system refused to read or write it. What it holds may be sound.
    System,
    Newer,
    /// It is past a limit. What it holds may be sound.
    Size,
    Content,
}

/// Displays as one line per fault, each with the file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    pub file: String,
    pub faults: Vec<Fault>,
    pub(super) trouble: Trouble,
}

impl FileError {
    /// A fault in the file as a whole.
    pub fn new(file: impl fmt::Display, cause: impl Into<String>) -> Self {
        Self::listing(file, vec![Fault::new(cause)])
    }

    pub fn listing(file: impl fmt::Display, faults: Vec<Fault>) -> Self {
        Self {
            file: file.to_string(),
            faults,
            trouble: Trouble::Content,
        }
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound {
            return Self::new(path.display(), "there is no such file").because(Trouble::Missing);
        }
        Self::new(path.display(), format!("cannot be read: {error}")).because(Trouble::System)
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
            io::ErrorKind::StorageFull => "the disk is full".to_owned(),
            // The full text of these names the temporary file, which means nothing to the user.
            io::ErrorKind::PermissionDenied
            | io::ErrorKind::ReadOnlyFilesystem
            | io::ErrorKind::NotADirectory => error.kind().to_string(),
            _ => error.to_string(),
        };
        Self::new(path.display(), format!("cannot be written: {cause}")).because(Trouble::System)
    }

    pub(super) fn because(self, trouble: Trouble) -> Self {
        Self { trouble, ..self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fault) in self.faults.iter().enumerate() {
            let separator = if index == 0 { "" } else { "\n" };
            write!(out, "{separator}{}: {fault}", self.file)?;
        }
        Ok(())
    }
}

impl std::error::Error for FileError {}
