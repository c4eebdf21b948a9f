//! The command line. Results go to standard output; progress and errors go to standard error.

mod arguments;
mod armies;
mod campaign;
mod cards;
mod check;
mod generate;
mod import;
mod levels;
mod odds;
mod output;
mod sheet;
mod sight;
mod sim;
mod summary;
mod tune;
mod window;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use crate::campaign::Campaign;
use crate::files::records::counted;
use crate::files::{Draft, FileError, Level, Save};
use crate::lab::LabError;
use crate::storage::is_standard_output;
use arguments::{Arguments, Command};
use window::Launch;

/// The exit status that a shell gives for Ctrl+C.
const INTERRUPTED: u8 = 130;

enum Failure {
    /// Exit status 1.
    Input(String),
    /// Exit status 2, which clap also gives.
    Usage(String),
    Interrupted,
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<LabError> for Failure {
    fn from(error: LabError) -> Self {
        Self::Input(error.to_string())
    }
}

/// Runs the `emptychair` command with the process's arguments.
pub fn run() -> ExitCode {
    let Arguments { command, overwrite } = Arguments::parse();
    let (status, message) = match carry_out(command, overwrite) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Input(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
        Err(Failure::Interrupted) => (INTERRUPTED, "interrupted; no file was written".to_owned()),
    };
    // There is nowhere left to report a failure to report.
    writeln!(io::stderr(), "error: {}", printable(&message)).ok();
    ExitCode::from(status)
}

fn carry_out(command: Option<Command>, overwrite: bool) -> Result<(), Failure> {
    let Some(command) = command else {
        return window::open(Launch::Menu);
    };
    match command {
        Command::Play {
            level,
            seed,
            watch,
            armies,
        } => {
            if let Some(found) = Campaign::find(&level) {
                return campaign::play(found?, seed, watch, &armies);
            }
            let level: Level = armies.field(Level::load(level)?)?;
            window::open(Launch::Play {
                level,
                seed,
                watch,
                start_round: 1,
            })
        }
        Command::Edit { level } => window::open(Launch::Edit(level.map(Draft::load).transpose()?)),
        Command::Replay { save, verify: true } => verify(&save),
        Command::Replay { save, .. } => window::open(Launch::Replay(Save::read(&save)?.into())),
        Command::Sim(sim) => sim::run(&sim, overwrite),
        Command::Tune(tune) => tune::run(&tune, overwrite),
        Command::Levels { json } => print(levels::listing(json)),
        Command::Armies { json } => print(armies::listing(json)),
        Command::Cards { json } => print(cards::listing(json)),
        Command::Check { files, json } => check::run(&files, json),
        Command::Generate(generate) => generate::run(&generate, overwrite),
        Command::Sheet(sheet) => sheet::run(&sheet, overwrite),
        Command::Import(import) => import::run(&import, overwrite),
        Command::Sight(question) => sight::run(&question),
        Command::Odds { question, json } => odds::run(&question, json),
    }
}

fn verify(path: &Path) -> Result<(), Failure> {
    let steps = Save::read(path)?.verify();
    let steps = steps.map_err(|drift| FileError::new(path.display(), drift.to_string()))?;
    let steps = counted(steps, "step");
    print(format_args!(
        "{}: {steps} replayed to the saved position\n",
        path.display()
    ))
}

/// A reader that has seen enough, such as `head`, is not an error.
fn print(text: impl Display) -> Result<(), Failure> {
    match io::stdout().write_all(printable(&text.to_string()).as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Input(format!(
            "the result cannot be printed: {error}"
        ))),
        _ => Ok(()),
    }
}

/// Prints a command's own words, on standard error if one of its files goes to standard output.
fn report(text: impl Display, outputs: &[&PathBuf]) -> Result<(), Failure> {
    if !outputs.iter().any(|path| is_standard_output(path)) {
        return print(text);
    }
    write!(io::stderr(), "{}", printable(&text.to_string())).ok();
    Ok(())
}

/// Names come from other people's files, and must not be able to steer the terminal.
fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() && letter != '\n',
        "\u{fffd}",
    )
}
