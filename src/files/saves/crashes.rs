//! The last good save survives a killed process and a full disk. Each test runs itself again as
//! the process that suffers.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{Autosave, Save, Slot};
use crate::files::{backups, samples};

const SLOT: &str = "EMPTYCHAIR_TEST_SLOT";
const READY: &str = "saving now";

fn slot_to_suffer_on() -> Option<PathBuf> {
    std::env::var_os(SLOT).map(PathBuf::from)
}

/// Adds what makes the test program run the present test, as the one that suffers.
fn suffer(mut program: Command, slot: &Path) -> Command {
    let thread = std::thread::current();
    program
        .args(["--exact", "--nocapture", thread.name().unwrap()])
        .env(SLOT, slot);
    program
}

#[test]
fn a_hundred_kills_while_saving_leave_a_whole_save() {
    if let Some(slot) = slot_to_suffer_on() {
        let saves = [1, 2].map(|seed| samples::dogfight("asteroid-field", seed).to_json());
        backups::write(&slot, &saves[0]).unwrap();
        println!("{READY}");
        // Far more than there is time for before the kill.
        return saves
            .iter()
            .cycle()
            .take(100_000)
            .for_each(|save| backups::write(&slot, save).unwrap());
    }
    let folder = tempfile::tempdir().unwrap();
    let slot = folder.path().join("game.json");
    for kill in 0..100 {
        let mut saver = suffer(Command::new(std::env::current_exe().unwrap()), &slot);
        let mut saver = saver.stdout(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(saver.stdout.take().unwrap()).lines();
        assert!(said.any(|line| line.unwrap().ends_with(READY)));
        std::thread::sleep(Duration::from_micros(kill * 53));
        saver.kill().unwrap();
        saver.wait().unwrap();
        assert!(Save::read(&slot).is_ok(), "kill {kill}");
    }
    let cut_short = std::fs::read_dir(folder.path()).unwrap().count() - 2;
    assert!(cut_short > 0, "no kill fell within a write");
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_is_reported_and_keeps_the_last_save() {
    if let Some(slot) = slot_to_suffer_on() {
        let autosave = Autosave::start(Slot::at(slot).into());
        autosave.store(samples::horde("last-stand", 2));
        return println!("{}", autosave.finish().unwrap_err());
    }
    let folder = tempfile::tempdir().unwrap();
    let slot = folder.path().join("game.json");
    samples::horde("last-stand", 1).write(&slot).unwrap();
    let mut cramped = Command::new("sh");
    cramped
        .args(["-c", "trap '' XFSZ; ulimit -f 4; exec \"$0\" \"$@\""])
        .arg(std::env::current_exe().unwrap());
    let said = String::from_utf8(suffer(cramped, &slot).output().unwrap().stdout).unwrap();
    assert!(said.contains("game.json: cannot be written"), "{said}");
    assert_eq!(Save::read(&slot).unwrap().summary().seed, 1);
    let save_and_lock = 2;
    assert_eq!(
        std::fs::read_dir(folder.path()).unwrap().count(),
        save_and_lock
    );
}
