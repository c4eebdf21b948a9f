//! What is kept of a game, and what counts as a record.

use std::fs;

use super::driver::Window;

const BRISK: &str = r#"(reduced_motion: true, animation_speed: 8, guides_seen: ["horde"])"#;

#[test]
fn a_game_that_cannot_be_saved_is_not_left_unasked_and_goes_on_from_elsewhere() {
    let Some(mut window) = Window::open(&["play", "last-stand", "--seed", "3"], BRISK) else {
        return;
    };
    let obstacle = window.home().join("saves");
    fs::write(&obstacle, "").unwrap();
    window.click("Begin the battle");
    window.wait_for("The game could not be saved");
    window.click("OK");
    window.wait_for("End movement");
    for answer in ["Stay", "Save elsewhere"] {
        window.click("Menu");
        window.click("Main menu");
        assert_eq!(window.wait_for("This game is not saved").screen, "Horde");
        window.click(answer);
    }
    window.wait_for("File name");
    window.key("Return");
    window.wait("the menu", |sight| sight.screen == "Menu");

    fs::remove_file(obstacle).unwrap();
    window.click("Records");
    window.click("Open a file");
    window.click("🗋 last-stand.json");
    window.click("🗀  Open");
    assert!(window.wait_for("End movement").shows("Round 1"));
}

#[test]
fn the_dogfights_coach_marks_the_game_as_assisted() {
    let settings = "(reduced_motion: true, animation_speed: 8, coach: true)";
    let Some(mut window) = Window::open(&["play", "training-sim", "--seed", "3"], settings) else {
        return;
    };
    let sight = window.wait("deployment", |sight| {
        sight.control("Turning handle").is_some()
    });
    assert!(!sight.shows("Assisted"));
    window.key("Return");
    window.wait_for("Assisted");
}

#[test]
fn a_test_play_leaves_no_save_and_no_record() {
    let Some(mut window) = Window::open(&["edit", "last-stand"], BRISK) else {
        return;
    };
    window.click("Play");
    window.click("Begin the battle");
    window.wait_for("End movement");
    for control in ["Menu", "Resign", "Resign"] {
        window.click(control);
    }
    window.wait_for("A test play sets no record");
    for name in ["saves", "replays", "records.json"] {
        assert!(!window.home().join(name).exists(), "{name}");
    }
}
