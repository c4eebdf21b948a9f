use proptest::prelude::*;

use super::*;
use crate::files::Home;
use crate::files::samples::{self, seeded};
use crate::table::Events;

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
    let present = Save::from(history.clone()).to_json();
    let mut undone = 0;
    while history.undo() {
        undone += 1;
        assert!(reloaded(&history.clone().into()).verify().is_ok());
    }
    (0..undone).for_each(|_| assert!(history.redo()));
    assert!(Save::from(history.clone()).to_json() == present);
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
    for part in ["checkpoint", "setup"] {
        let mut forged = played.clone();
        forged[part] = other[part].clone();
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
    let (path, limit) = (Path::new("game.json"), Limit::new(1, 9_000));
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

/// As a release would read it whose rules rolled every die differently.
fn under_other_rules(save: &Save) -> Save {
    let mut json: serde_json::Value = serde_json::from_slice(&save.to_json()).unwrap();
    let setup = &mut json["setup"];
    let dice = match save {
        Save::Horde(_) => &mut setup["dice"],
        Save::Dogfight(_) => &mut setup["secrets"]["dice"],
    };
    *dice = serde_json::to_value(crate::table::Dice::new(99)).unwrap();
    Save::parse(&Text::new("save", json.to_string(), Limit::SAVE).unwrap()).unwrap()
}

/// The table and the events after each step.
fn shown<G: Playable>(history: &History<G>) -> Vec<String> {
    let mut shown = Vec::new();
    history.replay(usize::MAX, &mut Events::recording(), |_, game, events| {
        let events = Vec::from_iter(events.iter().map(G::kept));
        shown.push(format!("{} {:?} {events:?}", game.round(), game.pieces()));
    });
    shown
}

#[test]
fn a_replay_shows_what_happened_whatever_has_become_of_the_rules() {
    let hordes = (0..12).map(|seed| {
        let setup = horde::Setup {
            seed,
            defender: horde::Seat::Tactician,
            start_round: 1 + seed as u32,
            ..Default::default()
        };
        History::new(horde::Game::new(horde::Level::last_stand().into(), setup)).into()
    });
    let dogfights = (0..4).flat_map(|seed| {
        ["training-sim", "squadron-match", "asteroid-field"]
            .map(|level| samples::dogfight(level, seed))
    });
    for save in hordes
        .chain(dogfights)
        .map(|save| advanced(save, usize::MAX))
    {
        let later = under_other_rules(&save);
        assert!(later.verify().is_err() && !later.is_cut());
        let [real, later] = [save, later].map(|save| either!(save, history => shown(&history)));
        assert_eq!(real.len(), later.len());
        real.iter()
            .zip(&later)
            .for_each(|(real, later)| assert_eq!(real, later));
    }
}

#[test]
fn a_game_that_other_rules_played_goes_on_with_its_past_but_cannot_be_rewound_into_it() {
    let save = advanced(samples::dogfight("squadron-match", 2), 200);
    let Save::Dogfight(mut history) = advanced(under_other_rules(&save), 20) else {
        unreachable!()
    };
    assert_eq!(
        Save::from(*history.clone()).story(),
        advanced(save, 20).story()
    );
    assert_eq!(shown(&history).len(), 220);
    assert!(history.rewind(190).is_err());
    assert_eq!(history.rewind(205), Ok(()));
}

#[test]
fn an_event_that_makes_no_sense_cuts_the_replay_and_spares_the_position() {
    let save = advanced(samples::horde("last-stand", 2), 40);
    let mut json: serde_json::Value = serde_json::from_slice(&save.to_json()).unwrap();
    json["steps"][9]["events"] = serde_json::json!([{ "Turned": { "model": 999, "facing": 0 } }]);
    let read = Save::parse(&Text::new("save", json.to_string(), Limit::SAVE).unwrap()).unwrap();
    assert!(read.is_cut() && read.story() == save.story());
    assert_eq!(either!(read, history => history.steps().len()), 9);
}

#[test]
fn an_attack_that_other_rules_played_is_shown_with_its_dice() {
    let save = advanced(samples::dogfight("training-sim", 3), usize::MAX);
    let [real, later] = [save.clone(), under_other_rules(&save)].map(|save| {
        let Save::Dogfight(history) = save else {
            unreachable!()
        };
        let mut dice = Vec::new();
        history.replay(usize::MAX, &mut Events::muted(), |_, game, _| {
            let attack = game.battle().attack.as_ref();
            dice.extend(
                attack.map(|attack| (attack.shot, attack.red.clone(), attack.green.clone())),
            );
        });
        dice
    });
    assert!(!real.is_empty() && real == later);
}
