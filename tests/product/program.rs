//! Runs the program without a window, in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("ma côte ").unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_emptychair"));
        command
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env("EMPTYCHAIR_HOME", self.path("home"));
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        Ran {
            status: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// What a command prints, which must succeed and complain of nothing.
    #[track_caller]
    pub fn output(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{arguments}");
        ran.out
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{arguments} --json"))).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, arguments: &str, status: i32, complaint: &str) {
        let ran = self.run(arguments);
        assert_eq!(
            (ran.status, ran.out.as_str()),
            (Some(status), ""),
            "{arguments}: {}",
            ran.err
        );
        assert!(ran.err.contains(complaint), "{arguments}: {}", ran.err);
    }
}
