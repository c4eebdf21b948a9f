use proptest::prelude::*;

use super::*;
use crate::files::Home;
use crate::files::samples::{self, seeded};

/// Plays on with the computer, for at most this many steps.
fn advance<G: Playable>(history: &mut History<G>, steps: usize) {
    for _ in 0..steps {
        let Some(command) = history.game().automatic() else {
            return;
        };
        history.order(command, &mut Events::muted()).unwrap();
    }
}

fn advanced(mut save: Save, steps: usize) -> Save {
    either!(&mut save, history => advance(history, steps));
    save
}

fn reloaded(save: &Save) -> Save {
    Save::parse(&Text::new("save", save.to_json(), Limit::SAVE).unwrap()).unwrap()
}

fn undo_then_redo<G: Playable>(history: &mut History<G>) -> usize {
    let present = json(history);
    let mut undone = 0;
    while history.undo() {
        undone += 1;
        assert!(Save::from(history.clone()).verify().is_ok());
    }
    (0..undone).for_each(|_| assert!(history.redo()));
    assert!(json(history) == present);
    undone
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_save_and_load_at_any_step_changes_nothing_that_follows(game in samples::games(), steps in 0..250_usize) {
        let saved = advanced(game, steps);
        let (kept, loaded) = (advanced(saved.clone(), 120), advanced(reloaded(&saved), 120));
        prop_assert!(kept.to_json() == loaded.to_json());
    }

    #[test]
    fn a_replay_equals_the_game(game in samples::games(), steps in 0..400_usize) {
        prop_assert_eq!(reloaded(&advanced(game, steps)).verify().err(), None);
    }
}

#[test]
fn undo_then_redo_is_the_identity_at_every_step() {
    for mut save in [
        samples::horde("last-stand", 3),
        samples::dogfight("squadron-match", 3),
    ] {
        let mut undone = 0;
        for _ in 0..60 {
            save = advanced(save, 1);
            undone += either!(&mut save, history => undo_then_redo(history));
        }
        assert!(undone > 0);
    }
}

#[test]
fn verifying_notices_a_changed_position_and_a_changed_seed() {
    let played = advanced(samples::dogfight("training-sim", 1), 60);
    let other = advanced(samples::dogfight("training-sim", 2), 60);
    let [played, other] = [played, other]
        .map(|save| serde_json::from_slice::<serde_json::Value>(&save.to_json()).unwrap());
    for part in ["game", "opening"] {
        let mut forged = played.clone();
        forged["history"][part] = other["history"][part].clone();
        let forged = Save::parse(&Text::new("save", forged.to_string(), Limit::SAVE).unwrap());
        assert!(forged.unwrap().verify().is_err(), "{part}");
    }
}

#[test]
fn the_autosave_ends_on_the_latest_step_and_continue_finds_it() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let autosave = Autosave::start(Slot::new(&home, "../Côte").into());
    let mut save = samples::dogfight("training-sim", 1);
    for _ in 0..50 {
        save = advanced(save, 1);
        autosave.store(save.clone());
    }
    autosave.finish().unwrap();
    let listed = shelf::list(&home);
    assert_eq!(
        Vec::from_iter(listed.iter().map(|game| game.summary.clone())),
        [Some(save.summary())]
    );
    assert!(
        shelf::resume(&home, &listed[0].path)
            .unwrap()
            .save
            .to_json()
            == save.to_json()
    );
}

#[test]
fn a_damaged_autosave_gives_way_to_the_one_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let earlier = advanced(samples::horde("last-stand", 1), 5);
    for save in [earlier.clone(), advanced(earlier.clone(), 5)] {
        Autosave::start(Slot::at(path.clone()).into()).store(save);
    }
    let whole = std::fs::read(&path).unwrap();
    std::fs::write(&path, &whole[..whole.len() / 2]).unwrap();
    let resumed = shelf::resume(&Home::at(folder.path()), &path).unwrap();
    assert!(resumed.save.to_json() == earlier.to_json());
    assert!(resumed.news[0].1.contains("game.json.damaged-1"));
}

#[test]
fn an_autosave_that_cannot_be_written_says_so() {
    let obstacle = tempfile::NamedTempFile::new().unwrap();
    let autosave = Autosave::start(Slot::at(obstacle.path().join("game.json")).into());
    autosave.store(samples::dogfight("training-sim", 1));
    assert!(
        autosave
            .finish()
            .unwrap_err()
            .to_string()
            .contains("cannot be written")
    );
}

#[test]
fn only_a_finished_game_with_a_person_in_it_is_a_record() {
    let now = Timestamp::UNIX_EPOCH;
    let watched = advanced(samples::horde("last-stand", 1), usize::MAX);
    assert!(watched.summary().is_over && watched.record(now).is_none());

    let level = horde::Level::last_stand().into();
    let play = |commands: &[horde::Command]| {
        let mut history = History::new(horde::Game::new(
            std::sync::Arc::clone(&level),
            horde::Setup::default(),
        ));
        for command in commands {
            history
                .order(command.clone(), &mut Events::muted())
                .unwrap();
        }
        Save::from(history)
            .record(now)
            .map(|record| record.assisted)
    };
    let [leave, sit] = [horde::Seat::Hold, horde::Seat::Person].map(horde::Command::TakeSeat);
    assert_eq!(play(&[]), None);
    assert_eq!(play(&[horde::Command::Resign]), Some(false));
    assert_eq!(play(&[leave, sit, horde::Command::Resign]), Some(true));
}

#[test]
fn a_second_window_plays_a_copy_and_cannot_touch_the_first_ones_game() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let early = advanced(samples::dogfight("training-sim", 1), 10);
    let late = advanced(early.clone(), 40);
    let first = Slot::new(&home, "Sim");
    first.write(&early).unwrap();
    let second = shelf::resume(&home, first.path()).unwrap();
    assert!(second.news[0].0.contains("another window"));
    first.write(&late).unwrap();
    second.slot.write(&advanced(second.save, 1)).unwrap();
    assert!(shelf::delete(first.path()).is_err());
    assert!(Save::read(first.path()).unwrap().to_json() == late.to_json());
    assert_eq!(shelf::list(&home).len(), 2);
}

#[test]
fn a_game_too_long_for_the_limits_is_stored_from_where_it_stands() {
    let (path, limit) = (Path::new("game.json"), Limit::new(1, 4_000));
    let mut history = History::new(horde::Game::new(
        horde::Level::last_stand().into(),
        horde::Setup::default(),
    ));
    for seat in [horde::Seat::Hold, horde::Seat::Person].repeat(3000) {
        let command = horde::Command::TakeSeat(seat);
        history.step(command, &mut Events::muted()).unwrap();
    }
    let save = Save::from(history);
    let stored = save.stored_within(path, limit).unwrap();
    let opened = Save::parse(&Text::new("save", stored, limit).unwrap()).unwrap();
    assert_eq!((opened.verify(), opened.is_assisted()), (Ok(0), true));
    assert!(save.stored_within(path, Limit::new(1, 100)).is_err());
}

#[test]
fn a_save_past_the_limits_is_not_called_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    std::fs::File::create(&path)
        .unwrap()
        .set_len(100 << 20)
        .unwrap();
    let refused = shelf::resume(&Home::at(folder.path()), &path)
        .err()
        .unwrap();
    assert!(refused.to_string().ends_with("limit of 80 MB") && path.exists());
}

/// A game of earlier rules, whose dice went another way once `steps` had been played.
fn drifted(steps: usize) -> Save {
    let parsed =
        |save: &Save| serde_json::from_slice::<serde_json::Value>(&save.to_json()).unwrap();
    let read = |json: serde_json::Value| {
        Save::parse(&Text::new("save", json.to_string(), Limit::SAVE).unwrap()).unwrap()
    };
    let mut json = parsed(&advanced(samples::horde("last-stand", 2), steps));
    let other = parsed(&samples::horde("last-stand", 4));
    json["history"]["game"]["dice"] = other["history"]["game"]["dice"].clone();
    json["history"].as_object_mut().unwrap().remove("rules");
    advanced(read(json), usize::MAX)
}

#[test]
fn a_game_of_earlier_rules_replays_only_the_rounds_that_still_follow() {
    let mut steps = 0;
    let mut whole = samples::horde("last-stand", 2);
    while whole.summary().round < 2 {
        (whole, steps) = (advanced(whole, 1), steps + 1);
    }
    assert!(!whole.has_drifted());
    let save = drifted(steps);
    assert!(save.has_drifted());
    let followed = save.clone().cut_where_it_parts();
    assert_eq!(
        either!(&followed, history => history.commands().len()),
        steps
    );
    assert_eq!(followed.story(), save.story());
}

#[test]
fn a_game_of_earlier_rules_goes_on_from_its_position_and_its_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let (path, save) = (home.saves().join("old.json"), drifted(5));
    save.write(&path).unwrap();
    let resumed = shelf::resume(&home, &path).unwrap();
    assert_eq!(
        (resumed.save.verify(), resumed.save.story()),
        (Ok(0), save.story())
    );
    assert_eq!(either!(&resumed.save, history => history.rules()), 0);
    assert!(std::fs::read(home.replays().join("old.json")).unwrap() == save.to_json());
}

#[test]
fn a_game_of_earlier_rules_that_plays_the_same_keeps_its_past() {
    let save = advanced(samples::dogfight("training-sim", 2), 80);
    let mut json: serde_json::Value = serde_json::from_slice(&save.to_json()).unwrap();
    json["history"]["game"]["tally"]["luck"]["rebel"]["evades"] = 99.into();
    let read = |json: &serde_json::Value| {
        Save::parse(&Text::new("save", json.to_string(), Limit::SAVE).unwrap()).unwrap()
    };
    assert!(read(&json).verify().is_err());
    json["history"].as_object_mut().unwrap().remove("rules");
    assert!(!read(&json).has_drifted());
}
