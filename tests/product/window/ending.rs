//! From the end of a game to its record, its report and its replay.

use super::driver::Window;

#[test]
fn a_finished_game_is_filed_once_reported_and_replayed_from_the_records() {
    let settings = "(reduced_motion: true)";
    let Some(mut window) = Window::open(&["play", "last-stand", "--seed", "77"], settings) else {
        return;
    };
    for control in ["Menu", "Resign", "Resign"] {
        window.click(control);
    }
    assert!(window.wait_for("Survived 0 rounds").shows("seed 77"));
    let report = window.export("Battle report", "last-stand-battle-report.html");
    assert!(report.contains("<h1>Survived 0 rounds</h1>"));

    window.crash_and_reopen(&[]);
    assert!(window.wait_for("Records").control("Continue").is_none());
    window.click("Records");
    let sight = window.wait_for("seed 77");
    assert!(sight.shows("Saved games (0)"));
    assert_eq!(
        sight
            .widgets
            .iter()
            .filter(|widget| widget.label == "Replay")
            .count(),
        1
    );
    window.click("Replay");
    window.wait_for("Take over from here");

    for control in ["Menu", "Back to the records", "Delete", "Delete it"] {
        window.click(control);
    }
    window.wait_for("No records yet");
}
