//! A rival learns from game to game, shows what it knows, and forgets when it is told to.

use super::driver::Window;

#[test]
fn a_rival_finds_a_habit_in_three_games_and_is_wiped_only_after_a_yes() {
    let settings = r#"(reduced_motion: true, animation_speed: 8.0, guides_seen: ["dogfight"],
        sorties: {"training-sim": (side: Some(rebel), enemy: flanker)})"#;
    let Some(mut window) = Window::open(&["play", "training-sim", "--seed", "3"], settings) else {
        return;
    };
    for (verdict, next) in [
        ("It has found no habit in you yet.", "New game"),
        ("It has found no habit in you yet.", "New game"),
        ("you go slow and straight: 3 times in 3.", "Leave"),
    ] {
        for control in ["Deploy", "straight 1", "Fly"] {
            window.click(control);
        }
        window.wait("the second round", |sight| {
            sight.shows("Round 2") && sight.control("straight 1").is_some()
        });
        for control in ["Menu", "Resign", "Resign"] {
            window.click(control);
        }
        window.wait_for(verdict);
        window.click(next);
    }
    let folder = window.home().join("rivals");
    let notes = || std::fs::read_dir(&folder).unwrap().count();
    for control in ["Dogfight", "What Vesper knows", "Wipe", "Cancel"] {
        window.click(control);
    }
    window.wait_for("From 3 games");
    assert_eq!(notes(), 3);
    window.click("Wipe");
    window.click("Wipe it");
    window.wait_for("Nothing yet");
    assert_eq!(notes(), 0);
}
