//! Where a command writes: a file that it may replace, or a stream.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::files::{FileError, Save};
use crate::lab;
use crate::storage::{self, Spool, is_standard_output};

#[derive(Clone, Copy)]
pub enum Kind {
    Level,
    Page,
    Table,
    Log,
    Save,
}

impl Kind {
    /// Whether the file holds only what running a command again could make.
    fn is_replaceable(self, path: &Path) -> bool {
        let Ok(head) = storage::read(path, 1024) else {
            return false;
        };
        let head = String::from_utf8_lossy(&head);
        match self {
            _ if head.is_empty() => true,
            Self::Level | Self::Page => false,
            Self::Table => (head.lines().next())
                .is_some_and(|line| lab::is_csv_heading(line) || line == super::campaign::COLUMNS),
            Self::Log => head.starts_with(r#"{"event":"start","mode":"#),
            Self::Save => {
                Save::read(path).is_ok_and(|save| save.person().is_none() && !save.is_assisted())
            }
        }
    }

    fn check(self, path: &Path) -> Result<(), FileError> {
        if storage::kind(path) != Some(storage::Kind::File) || self.is_replaceable(path) {
            return Ok(());
        }
        let why = match self {
            Self::Level | Self::Page => "it exists already",
            Self::Table => "it exists, and is not a table that sim wrote",
            Self::Log => "it exists, and is not a battle log",
            Self::Save => "it exists, and is not a game that the computer played alone",
        };
        let cause = format!("{why}; choose another name, or add --overwrite to replace it");
        Err(FileError::new(path.display(), cause))
    }
}

enum Sink {
    File(Spool),
    Stream(Box<dyn Write>),
    /// A stream whose reader has seen enough, as `head` does.
    Closed,
}

pub struct Output {
    path: PathBuf,
    /// What an existing file must be, unless anything may be replaced.
    guard: Option<Kind>,
    sink: Sink,
}

impl Output {
    pub fn open(path: &Path, kind: Kind, overwrite: bool) -> Result<Self, FileError> {
        let failed = |error| FileError::writing(path, &error);
        let guard = (!overwrite).then_some(kind);
        let sink = match storage::open_stream(path).map_err(failed)? {
            Some(stream) => Sink::Stream(stream),
            None => {
                guard.map_or(Ok(()), |kind| kind.check(path))?;
                Sink::File(Spool::create(path).map_err(failed)?)
            }
        };
        Ok(Self {
            path: path.to_owned(),
            guard,
            sink,
        })
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.sink, Sink::Closed)
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let written = match &mut self.sink {
            Sink::File(file) => file.append(bytes),
            Sink::Stream(out) => out.write_all(bytes).and_then(|()| out.flush()),
            Sink::Closed => Ok(()),
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.sink = Sink::Closed,
            other => other.map_err(|error| FileError::writing(&self.path, &error))?,
        }
        Ok(())
    }

    pub fn commit(self) -> Result<(), FileError> {
        let Sink::File(file) = self.sink else {
            return Ok(());
        };
        // Again, since a run can be long.
        self.guard.map_or(Ok(()), |kind| kind.check(&self.path))?;
        file.commit()
            .map_err(|error| FileError::writing(&self.path, &error))
    }
}

/// Refuses to write one file over another that the same command reads or writes.
pub fn keep_apart(inputs: &[&PathBuf], outputs: &[&PathBuf]) -> Result<(), Failure> {
    let (printed, outputs): (Vec<&PathBuf>, Vec<_>) =
        outputs.iter().partition(|path| is_standard_output(path));
    if printed.len() > 1 {
        let message = "standard output can take only one result; send the other to a file";
        return Err(Failure::Usage(message.to_owned()));
    }
    let resolve = |path: &&PathBuf| storage::resolve(path).ok();
    let mut taken: Vec<PathBuf> = inputs
        .iter()
        .filter_map(resolve)
        .filter(|path| storage::exists(path))
        .collect();
    for output in outputs.iter().filter_map(resolve) {
        let is_device = storage::kind(&output).is_some_and(|kind| kind != storage::Kind::File);
        if taken.contains(&output) && !is_device {
            let message = format!(
                "{} is named twice, and would be overwritten",
                output.display()
            );
            return Err(Failure::Usage(message));
        }
        taken.push(output);
    }
    Ok(())
}
