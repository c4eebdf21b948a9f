//! One file of each kind and format, kept in `tests/formats`, which every release must open.
//!
//! A release that changes a format adds a folder and leaves the older ones alone.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::records::{Records, Verdict};
use super::samples::{self, play_on};
use super::{Home, Level, Limit, Save, Settings, Text, write_atomically, xws};
use crate::dogfight::Squad;
use crate::horde;
use crate::table::{Events, History};

const NEWEST: u32 = 1;

fn folder(format: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/formats/{format}"))
}

fn stored(name: &str) -> impl Iterator<Item = Text> {
    (1..=NEWEST).map(move |format| Text::read(&folder(format).join(name), Limit::SAVE).unwrap())
}

#[test]
fn stored_levels_open() {
    for (file, name) in [
        ("horde.ron", "Green Tide"),
        ("dogfight.ron", "Asteroid Field"),
    ] {
        stored(file).for_each(|text| assert_eq!(Level::parse(&text).unwrap().name(), name));
    }
}

#[test]
fn stored_squads_open() {
    for text in stored("squad.xws") {
        assert!(xws::read_legal(&text, 100).unwrap().points() > 90);
    }
}

#[test]
fn stored_saves_open_and_play_to_the_end() {
    for text in stored("horde-save.json").chain(stored("dogfight-save.json")) {
        let save = Save::parse(&text).unwrap();
        assert!(!save.summary().is_over && save.summary().round == 2);
        assert!(play_on(save, usize::MAX).summary().is_over);
    }
}

#[test]
fn stored_records_open() {
    for text in stored("records.json") {
        let book = Records::parse(&text).unwrap();
        let contest = book.contests()[0];
        assert_eq!(
            (
                contest.level.as_str(),
                book.count(contest, Verdict::Survived)
            ),
            ("Last Stand", 1)
        );
        assert!(book.ranking(contest)[0].has_earlier_rules());
    }
}

/// A release that wrote the same level out differently would orphan its players' records.
#[test]
fn the_mission_keeps_the_fingerprint_that_its_records_have() {
    for text in stored("records.json") {
        let content = Records::parse(&text).unwrap().contests()[0].content.clone();
        assert_eq!(content, Level::load("last-stand").unwrap().fingerprint());
    }
}

#[test]
fn stored_settings_open() {
    for text in stored("settings.ron") {
        let settings = Settings::parse(&text).unwrap();
        assert_eq!(
            (settings.interface_scale, settings.reduced_motion),
            (1.25, true)
        );
    }
}

#[test]
#[ignore = "writes the newest format's files; run it only before that format is released"]
fn write_the_newest_format() {
    let path = |name| folder(NEWEST).join(name);
    for (name, level) in [
        ("horde.ron", "green-tide"),
        ("dogfight.ron", "asteroid-field"),
    ] {
        Level::load(level)
            .unwrap()
            .to_file()
            .write(&path(name))
            .unwrap();
    }
    write_atomically(&path("squad.xws"), xws::write(&Squad::ready_made()[0])).unwrap();
    for (name, mut save) in [
        ("horde-save.json", samples::horde("last-stand", 2)),
        ("dogfight-save.json", samples::dogfight("squadron-match", 1)),
    ] {
        while save.summary().round < 2 {
            save = play_on(save, 1);
        }
        play_on(save, 3).write(&path(name)).unwrap();
    }

    let scratch = tempfile::tempdir().unwrap();
    let home = Home::at(scratch.path());
    let mut history = History::new(horde::Game::new(
        horde::Level::last_stand().into(),
        Default::default(),
    ));
    history
        .order(horde::Command::Resign, &mut Events::muted())
        .unwrap();
    let record = Save::from(history).record(Timestamp::UNIX_EPOCH).unwrap();
    Records::file(&home, &record, b"").unwrap();
    let settings = Settings {
        interface_scale: 1.25,
        reduced_motion: true,
        ..Settings::default()
    };
    settings.save(&home).unwrap();
    std::fs::copy(home.records(), path("records.json")).unwrap();
    std::fs::copy(home.settings(), path("settings.ron")).unwrap();
}
