//! The command line.

use std::process::ExitCode;

/// Runs the `emptychair` command with the process's arguments.
pub fn run() -> ExitCode {
    ExitCode::SUCCESS
}
