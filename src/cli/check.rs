//! `check`: whether each file can be used, and if not, why.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Failure, print};
use crate::campaign::{self, Campaign, store::Saved};
use crate::files::records::{Records, counted};
use crate::files::{
    Fault, FileError, Kind, LevelFile, Save, Settings, Text, armies, levels, notebook, uvtt, xws,
};
use crate::horde::muster::Force;
use crate::table::Problem;

#[derive(Default, Serialize)]
struct Finding {
    path: String,
    kind: &'static str,
    ok: bool,
    problems: Vec<String>,
    /// These do not stop the file from being used.
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<u32>,
}

impl Finding {
    fn new(path: &Path) -> Self {
        let read = || Text::read(path, Kind::of(path, None).limit());
        let text = (levels::built_in_text(path).or_else(|| campaign::built_in_text(path)))
            .map_or_else(read, Ok);
        let kind = Kind::of(path, text.as_ref().ok());
        let mut finding = Self {
            path: path.display().to_string(),
            kind: kind.name(),
            ..Self::default()
        };
        if let Err(error) = text.and_then(|text| finding.examine(kind, &text)) {
            finding.problems = lines(&error.faults);
        }
        finding.ok = finding.problems.is_empty();
        finding
    }

    fn examine(&mut self, kind: Kind, text: &Text) -> Result<(), FileError> {
        text.check(kind.limit())?;
        match kind {
            Kind::Level => self.note(text, &LevelFile::parse(text)?.problems()),
            Kind::Campaign => self.note(text, &Campaign::examine(text)?.1),
            Kind::CampaignSave => drop(Saved::parse(text)?),
            Kind::Army => {
                let army: Force = armies::parse(text)?;
                self.points = Some(army.points()).filter(|_| !army.squads.is_empty());
                self.note(text, &army.problems());
            }
            Kind::Squad => {
                let imports = xws::read_all(text)?;
                let first = imports
                    .first()
                    .ok_or_else(|| text.error("there is no squad in it"))?;
                self.points = Some(first.squad.points());
                self.note(
                    text,
                    &Vec::from_iter(imports.into_iter().flat_map(|import| import.problems)),
                );
            }
            Kind::Save => {
                if let Err(drift) = Save::parse(text)?.verify() {
                    self.warnings
                        .push(format!("today's rules would play it differently: {drift}"));
                }
            }
            Kind::Map => {
                let notes = uvtt::import(text, uvtt::Options::default())?
                    .notes
                    .into_iter();
                self.warnings
                    .extend(notes.filter(|note| note.starts_with("Dropped")));
            }
            Kind::Records => drop(Records::parse(text)?),
            Kind::Settings => drop(Settings::parse(text)?),
            Kind::Run => drop(notebook::parse(text, |_| None)?),
            Kind::Unknown => {
                if text.opening() == "{" {
                    text.json::<serde::de::IgnoredAny>()?;
                }
                let cause =
                    "this is not a level, a campaign, an army, a squad, a save or a map".to_owned();
                return Err(text.error_at_opening(cause));
            }
        }
        Ok(())
    }

    fn note(&mut self, text: &Text, problems: &[Problem]) {
        let (errors, warnings): (Vec<_>, Vec<_>) =
            problems.iter().partition(|found| found.is_error());
        self.problems = lines(&text.faults(errors));
        self.warnings = lines(&text.faults(warnings));
    }

    fn describe(&self) -> String {
        let Self { path, kind, .. } = self;
        let mut out = String::new();
        if self.ok {
            let points = self
                .points
                .map(|points| format!(", {}", counted(points, "point")));
            writeln!(out, "{path}: ok ({kind}{})", points.unwrap_or_default()).ok();
        }
        out.extend(
            self.problems
                .iter()
                .map(|problem| format!("{path}: {problem}\n")),
        );
        out.extend(
            self.warnings
                .iter()
                .map(|warning| format!("{path}: warning: {warning}\n")),
        );
        out
    }
}

fn lines(faults: &[Fault]) -> Vec<String> {
    faults.iter().map(Fault::to_string).collect()
}

pub fn run(paths: &[PathBuf], json: bool) -> Result<(), Failure> {
    let findings: Vec<Finding> = paths.iter().map(|path| Finding::new(path)).collect();
    let (sound, faulty): (Vec<_>, Vec<_>) = findings.iter().partition(|finding| finding.ok);
    let describe = |findings: &[&Finding]| {
        findings
            .iter()
            .map(|found| found.describe())
            .collect::<String>()
    };
    if json {
        print(format_args!(
            "{:#}\n",
            serde_json::json!({ "files": findings })
        ))?;
    } else {
        print(describe(&sound))?;
    }
    if faulty.is_empty() {
        return Ok(());
    }
    Err(Failure::Input(describe(&faulty).trim_end().to_owned()))
}
