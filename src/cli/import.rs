//! `import`: a Universal VTT map becomes a horde level.

use super::arguments::Import;
use super::{Failure, keep_apart, print};
use crate::files::{LevelFile, Limit, Text, uvtt};

pub fn run(arguments: &Import) -> Result<(), Failure> {
    keep_apart(&[&arguments.map], &[&arguments.output])?;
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
    LevelFile::Horde(import.level.into()).write(&arguments.output)?;
    let notes: String = import
        .notes
        .into_iter()
        .chain(warnings)
        .map(|note| note + "\n")
        .collect();
    print(format_args!(
        "{notes}Wrote {}.\n",
        arguments.output.display()
    ))
}
