//! Where a command writes: a file that it may replace, or a stream.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::files::{FileError, Save, Spool, is_dash};
use crate::lab;

/// As many as the system itself follows.
const MOST_LINKS: usize = 40;

#[derive(Clone, Copy)]
pub enum Kind {
    Level,
    Table,
    Log,
    Save,
}

impl Kind {
    /// Whether the file holds only what running a command again could make.
    fn is_replaceable(self, path: &Path) -> bool {
        let mut head = Vec::new();
        let read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head));
        let head = String::from_utf8_lossy(&head);
        match self {
            _ if matches!(read, Ok(0)) => true,
            Self::Level => false,
            Self::Table => head.lines().next().is_some_and(lab::is_csv_heading),
            Self::Log => head.starts_with(r#"{"event":"start","mode":"#),
            Self::Save => {
                Save::read(path).is_ok_and(|save| save.person().is_none() && !save.is_assisted())
            }
        }
    }

    fn check(self, path: &Path) -> Result<(), FileError> {
        if !path.is_file() || self.is_replaceable(path) {
            return Ok(());
        }
        let why = match self {
            Self::Level => "it exists already",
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
        let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file());
        let sink = match descriptor(path) {
            Some(1) => Sink::Stream(Box::new(io::stdout())),
            Some(2) => Sink::Stream(Box::new(io::stderr())),
            other if other.is_some() || is_special => {
                let file = File::options().append(true).open(path);
                Sink::Stream(Box::new(
                    file.map_err(|error| FileError::writing(path, &error))?,
                ))
            }
            _ if overwrite => Sink::File(Spool::create(path)?),
            _ => Sink::File(kind.check(path).and_then(|()| Spool::create(path))?),
        };
        Ok(Self {
            path: path.to_owned(),
            guard: (!overwrite).then_some(kind),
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
    }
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

/// Refuses to write one file over another that the same command reads or writes.
pub fn keep_apart(inputs: &[&PathBuf], outputs: &[&PathBuf]) -> Result<(), Failure> {
    let (printed, outputs): (Vec<&PathBuf>, Vec<_>) =
        outputs.iter().partition(|path| is_standard_output(path));
    if printed.len() > 1 {
        let message = "standard output can take only one result; send the other to a file";
        return Err(Failure::Usage(message.to_owned()));
    }
    let resolve = |path: &&PathBuf| {
        path.canonicalize()
            .or_else(|_| std::path::absolute(path))
            .ok()
    };
    let mut taken: Vec<PathBuf> = inputs
        .iter()
        .filter_map(resolve)
        .filter(|path| path.exists())
        .collect();
    for output in outputs.iter().filter_map(resolve) {
        let is_device = output.exists() && !output.is_file();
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
