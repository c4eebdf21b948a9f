//! The notebook as the window holds it. Its files are read and changed in the background.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;

use crate::app::notices::Notices;
use crate::clock;
use crate::files::notebook::Notebook;
use crate::files::{FileError, Level};
use crate::jobs::Job;
use crate::lab::changes::{self, Change};
use crate::lab::{Comparison, Findings};

/// A run in the notebook.
pub struct Kept {
    pub path: PathBuf,
    /// Empty to go by its level's.
    pub name: String,
    pub time: Timestamp,
    pub findings: Arc<Findings>,
    /// How it differs from the last run of the same level, if there was one.
    pub since: Option<Difference>,
}

pub struct Difference {
    pub lines: Vec<String>,
    pub layout: Vec<Change>,
    pub comparison: Option<Comparison>,
}

impl Kept {
    pub fn title(&self) -> &str {
        match self.name.as_str() {
            "" => self.findings.level().name(),
            name => name,
        }
    }

    pub fn date(&self) -> String {
        (clock::local(self.time).strftime("%-d %b %Y, %H:%M")).to_string()
    }
}

pub enum Errand {
    Read,
    Rename(PathBuf, String),
    Delete(PathBuf),
}

#[derive(Default)]
pub struct Contents {
    /// The oldest first.
    pub runs: Vec<Kept>,
    pub faults: Vec<FileError>,
}

pub struct Shelf {
    pub notebook: Notebook,
    pub contents: Contents,
    errands: VecDeque<Errand>,
    working: Option<Job<(Result<(), FileError>, Contents)>>,
}

impl Shelf {
    pub fn new(notebook: Notebook) -> Self {
        Self {
            notebook,
            contents: Contents::default(),
            errands: VecDeque::new(),
            working: None,
        }
    }

    /// Each errand ends by reading the notebook again, which also finds other windows' runs.
    pub fn send(&mut self, errand: Errand) {
        self.errands.push_back(errand);
    }

    pub fn is_busy(&self) -> bool {
        self.working.is_some() || !self.errands.is_empty()
    }

    pub fn poll(&mut self, notices: &mut Notices) {
        if let Some((done, contents)) = self.working.as_mut().and_then(Job::poll) {
            (self.contents, self.working) = (contents, None);
            if let Err(error) = done {
                notices.error("The notebook could not be changed", error);
            }
        }
        if self.working.is_none() && !self.errands.is_empty() {
            let (notebook, errands) = (self.notebook.clone(), std::mem::take(&mut self.errands));
            self.working = Some(Job::long(move || {
                let done = errands.into_iter().map(|errand| match errand {
                    Errand::Read => Ok(()),
                    Errand::Rename(path, name) => notebook.rename(&path, &name),
                    Errand::Delete(path) => notebook.delete(&path),
                });
                let failures = Vec::from_iter(done.filter_map(Result::err));
                (
                    failures.into_iter().next().map_or(Ok(()), Err),
                    read(&notebook),
                )
            }));
        }
    }

    pub fn find(&self, path: &Path) -> Option<&Kept> {
        self.contents.runs.iter().find(|run| run.path == path)
    }

    /// The last run of this level before the one in `path`, or else the last of all.
    pub fn before(&self, level: &Level, path: Option<&Path>) -> Option<&Kept> {
        let runs = &self.contents.runs;
        let end = runs.iter().position(|run| Some(run.path.as_path()) == path);
        last_of(level, &runs[..end.unwrap_or(runs.len())])
    }
}

fn last_of<'a>(level: &Level, runs: &'a [Kept]) -> Option<&'a Kept> {
    runs.iter()
        .rfind(|run| run.findings.level().is_version_of(level))
}

fn read(notebook: &Notebook) -> Contents {
    let (entries, faults) = notebook.read();
    let mut runs: Vec<Kept> = Vec::new();
    for entry in entries {
        let (name, time) = (entry.page.name.clone(), entry.page.time);
        let findings = Findings::of_page(&entry.level, entry.page);
        let since = last_of(&entry.level, &runs).map(|last| Difference {
            lines: changes::between_runs(&last.findings, &findings),
            layout: changes::of_layout(last.findings.level(), &entry.level),
            comparison: Comparison::of_runs(&last.findings, &findings),
        });
        runs.push(Kept {
            path: entry.path,
            name,
            time,
            findings: findings.into(),
            since,
        });
    }
    Contents { runs, faults }
}
