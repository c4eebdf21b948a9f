//! `generate`: a table from a theme and a seed.

use super::arguments::Generate;
use super::output::{Kind, Output, keep_apart};
use super::{Failure, report};
use crate::files::{Draft, Limit};

pub fn run(arguments: &Generate, overwrite: bool) -> Result<(), Failure> {
    let Generate {
        theme,
        seed,
        from,
        output: path,
    } = arguments;
    keep_apart(&Vec::from_iter(from), &[path])?;
    let mut output = Output::open(path, Kind::Level, overwrite)?;
    let start = match from {
        Some(level) => Draft::load(level)?.file,
        None => theme.blank(*seed),
    };
    let level = theme.generate(&start, *seed).map_err(|problems| {
        let name = from.as_ref().unwrap_or(path).display();
        let lines = problems.iter().map(|problem| format!("{name}: {problem}"));
        Failure::Input(Vec::from_iter(lines).join("\n"))
    })?;
    output.append(&Limit::LEVEL.admit(path, level.to_ron())?)?;
    output.commit()?;
    let problems = level.problems().into_iter();
    let warnings = String::from_iter(problems.map(|problem| format!("Warning: {problem}\n")));
    report(format!("{warnings}Wrote {}.\n", path.display()), &[path])
}
