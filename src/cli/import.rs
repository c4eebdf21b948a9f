//! `import`: a Universal VTT map becomes a horde level.

use super::arguments::Import;
use super::output::{Kind, Output, keep_apart};
use super::{Failure, report};
use crate::files::{LevelFile, Limit, Text, uvtt};

pub fn run(arguments: &Import, overwrite: bool) -> Result<(), Failure> {
    keep_apart(&[&arguments.map], &[&arguments.output])?;
    let mut output = Output::open(&arguments.output, Kind::Level, overwrite)?;
    let options = uvtt::Options {
        scale: arguments.scale,
        wall_height: arguments
            .wall_height
            .unwrap_or(uvtt::Options::default().wall_height),
    };
    let import = uvtt::import(&Text::read(&arguments.map, Limit::MAP)?, options)?;
    let warnings = import
        .level
        .problems()
        .into_iter()
        .map(|problem| format!("Warning: {problem}"));
    let ron = LevelFile::Horde(import.level.into()).to_ron();
    output.append(&Limit::LEVEL.admit(&arguments.output, ron)?)?;
    output.commit()?;
    let notes: String = import
        .notes
        .into_iter()
        .chain(warnings)
        .map(|note| note + "\n")
        .collect();
    let words = format!("{notes}Wrote {}.\n", arguments.output.display());
    report(words, &[&arguments.output])
}
