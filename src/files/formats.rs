//! One file of each kind and format, kept in `tests/formats`, which every release must open.
//!
//! A release that changes a format adds that kind of file to the next folder, and leaves the
//! older ones alone.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::records::{Records, Verdict};
use super::samples::{self, play_on};
use super::saves::shelf;
use super::{Home, Level, Limit, Save, Settings, Text, write_atomically, xws};
use crate::dogfight::PilotLevel;
use crate::horde;
use crate::storage;
use crate::table::{Events, History};

const NEWEST: u32 = 2;

fn folder(format: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/formats/{format}"))
}

/// In every format, the files whose names end like this.
fn stored(ending: &str) -> impl Iterator<Item = Text> {
    let all =
        (1..=NEWEST).flat_map(|format| storage::list(&folder(format), &["json", "ron", "xws"]));
    let paths = Vec::from_iter(all.filter(|path| path.to_string_lossy().ends_with(ending)));
    assert!(!paths.is_empty(), "{ending}");
    paths
        .into_iter()
        .map(|path| Text::read(&path, Limit::SAVE).unwrap())
}

/// Plays to the end, with the computer's advice in a person's seat.
fn finish(mut save: Save) -> Save {
    match &mut save {
        Save::Horde(history) => {
            let seat = horde::Command::TakeSeat(horde::Seat::Tactician);
            history.step(seat, &mut Events::muted()).ok();
        }
        Save::Dogfight(history) => {
            while let Some(command) = history.game().advice(PilotLevel::Veteran) {
                history.step(command, &mut Events::muted()).unwrap();
            }
        }
    }
    play_on(save, usize::MAX)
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
fn stored_saves_open_where_they_were_left_and_play_to_the_end() {
    for text in stored("-save.json") {
        let save = Save::parse(&text).unwrap();
        let heading = text.exact_json::<serde_json::Value>().unwrap()["summary"].take();
        assert_eq!(serde_json::to_value(save.summary()).unwrap(), heading);
        let rewritten = Save::parse(&Text::new("save", save.to_json(), Limit::SAVE).unwrap());
        let end = finish(rewritten.unwrap());
        assert!(
            end.summary().is_over && end.story().refused == 0,
            "{}",
            text.name()
        );
    }
}

#[test]
fn a_format_1_game_still_waits_for_the_same_answer() {
    for (name, phase) in [
        ("mid-fight-save.json", horde::Phase::Assault),
        ("mid-question-save.json", horde::Phase::Shooting),
    ] {
        let Save::Horde(history) = Save::read(&folder(1).join(name)).unwrap() else {
            panic!("{name} is a horde")
        };
        let game = history.game();
        assert!(
            matches!(game.waiting(), horde::Waiting::Answer(question) if question.topic == horde::Topic::LookOutSir)
        );
        assert_eq!(game.phase(), phase);
    }
}

#[test]
fn a_finished_format_1_game_keeps_its_result_and_what_still_follows_of_its_replay() {
    let horde = Save::read(&folder(1).join("finished-horde-save.json")).unwrap();
    assert_eq!((horde.score(0).rounds, horde.score(0).kills), (4, 32));
    let dogfight = Save::read(&folder(1).join("finished-dogfight-save.json")).unwrap();
    assert!(dogfight.verify().unwrap() > 20 && !dogfight.is_cut());
}

#[test]
fn a_format_1_game_whose_past_is_cut_goes_on_and_its_file_is_kept() {
    let scratch = tempfile::tempdir().unwrap();
    let home = Home::at(scratch.path());
    let (path, sample) = (
        home.saves().join("old.json"),
        folder(1).join("free-move-save.json"),
    );
    let (original, save) = (
        std::fs::read(&sample).unwrap(),
        Save::read(&sample).unwrap(),
    );
    write_atomically(&path, &original).unwrap();
    let resumed = shelf::resume(&home, &path).unwrap().save;
    assert!(save.is_cut() && !resumed.is_cut() && resumed.story() == save.story());
    assert!(std::fs::read(home.replays().join("old.json")).unwrap() == original);
}

/// A renamed, added or dropped field fails here: it needs a new format, and a migration.
#[test]
fn saves_of_the_newest_format_are_written_as_they_were_read() {
    for name in ["horde-save.json", "dogfight-save.json"] {
        let path = folder(NEWEST).join(name);
        assert!(
            Save::read(&path).unwrap().to_json() == std::fs::read(path).unwrap(),
            "{name}"
        );
    }
}

/// A release that gave the same level another fingerprint would orphan its players' records.
#[test]
fn stored_records_open_and_are_ranked_with_the_layout_that_they_were_set_on() {
    let [then, now] = [horde::Level::open_ruin(), horde::Level::last_stand()]
        .map(|level| Level::Horde(level.into()).fingerprint());
    for format in 1..=NEWEST {
        let scratch = tempfile::tempdir().unwrap();
        let home = Home::at(scratch.path());
        std::fs::copy(folder(format).join("records.json"), home.records()).unwrap();
        for _ in ["as stored", "as rewritten"] {
            let book = Records::load(&home).unwrap().value;
            let contest = book.contests()[0];
            assert!(contest.content == then || (format > 1 && contest.content == now));
            assert_eq!(contest.has_earlier_layout(), contest.content != now);
            assert_eq!(book.count(contest, Verdict::Survived), 1);
            assert!(format > 1 || book.ranking(contest)[0].has_earlier_rules());
        }
    }
}

#[test]
fn levels_of_the_newest_format_are_written_as_they_were_read() {
    for name in ["horde-level.ron", "dogfight-level.ron"] {
        let path = folder(NEWEST).join(name);
        let written = Level::load(&path).unwrap().to_file().to_ron();
        assert_eq!(written, std::fs::read_to_string(path).unwrap());
    }
}

#[test]
fn a_format_1_record_of_a_players_own_level_finds_it_in_the_replay() {
    let scratch = tempfile::tempdir().unwrap();
    let home = Home::at(scratch.path());
    let old = std::fs::read_to_string(folder(1).join("records.json")).unwrap();
    write_atomically(&home.records(), old.replace("2a7f6fa730774f2d", "0123")).unwrap();
    let book = Records::parse(&Text::new("records", old, Limit::SAVE).unwrap()).unwrap();
    let sample = folder(1).join("finished-horde-save.json");
    let replay = book.ranking(book.contests()[0])[0].replay(&home);
    write_atomically(&replay, std::fs::read(&sample).unwrap()).unwrap();
    let book = Records::load(&home).unwrap().value;
    assert_eq!(
        book.contests()[0].content,
        Save::read(&sample).unwrap().level().fingerprint()
    );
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
    for (name, save, steps) in [
        ("horde-save.json", samples::horde("last-stand", 3), 110),
        (
            "dogfight-save.json",
            samples::dogfight("squadron-match", 1),
            120,
        ),
    ] {
        play_on(save, steps).write(&path(name)).unwrap();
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
    std::fs::copy(home.records(), path("records.json")).unwrap();
}
