//! `sheet`: a level's set-up sheet, to print.

use super::arguments::Sheet;
use super::output::{Kind, Output, keep_apart};
use super::{Failure, report};
use crate::files::{Level, sheet};

pub fn run(arguments: &Sheet, overwrite: bool) -> Result<(), Failure> {
    let path = &arguments.output;
    keep_apart(&[&arguments.level], &[path])?;
    let page = sheet::html(&Level::load(&arguments.level)?);
    let mut output = Output::open(path, Kind::Page, overwrite)?;
    output.append(page.as_bytes())?;
    output.commit()?;
    report(format!("Wrote {}.\n", path.display()), &[path])
}
