//! The lab: a run, a comparison, an export and a game to watch.

use super::driver::Window;
use crate::program::Folder;

fn run(window: &mut Window, players: &str) {
    window.click("Run");
    window.wait_for(&format!("20 games from seed 1, {players}"));
    window.wait("the run's end", |sight| sight.control("Run").is_some());
}

#[test]
fn the_lab_compares_two_runs_exports_what_sim_prints_and_replays_a_game() {
    let Some(mut window) = Window::open(&[], "(reduced_motion: true)") else {
        return;
    };
    window.click("Lab");
    window.click("20");
    run(&mut window, "hold against script");
    let exported = window.export("JSON", "last-stand-results.json");
    assert_eq!(
        exported,
        Folder::new().output("sim last-stand --games 20 --json")
    );

    window.click("Rule options: 0 on");
    window.click("Harder opening");
    window.wait_for("From the last run");
    run(&mut window, "hold against script, Harder opening");
    let sight = window.wait_for("rounds over 20 shared seeds");
    assert!(sight.shows("Harder opening turned on") && sight.shows("The other run"));
    assert!(!sight.shows("From the last run"));

    let worst = sight
        .widgets
        .iter()
        .find(|widget| widget.label.starts_with("Their worst game"))
        .unwrap();
    window.click(&worst.label);
    window.wait_for("Take over from here");
}

#[test]
fn a_long_run_is_cancelled_and_keeps_its_results() {
    let Some(mut window) = Window::open(&[], "(reduced_motion: true)") else {
        return;
    };
    window.click("Lab");
    window.click("10,000");
    window.click("Run");
    window.wait_for("Their median game");
    window.click("Cancel");
    let sight = window.wait("the run's end", |sight| sight.control("Run").is_some());
    assert!(sight.shows("Their median game") && !sight.shows("10000 games"));
}

#[test]
fn a_run_outlives_the_window_and_its_layout_is_restored_as_a_step_to_undo() {
    let Some(mut window) = Window::open(&["edit", "last-stand"], "(reduced_motion: true)") else {
        return;
    };
    window.click("Lab");
    window.click("20");
    run(&mut window, "hold against script");
    window.click("Notebook");
    window.click("Name");
    window.type_text("As written");
    window.key("Return");
    window.wait_for("Last Stand, ");

    let level = window.home().join("last-stand.ron");
    let mission = include_str!("../../../levels/last-stand.ron");
    let others = mission.lines().filter(|line| !line.contains("kind: Woods"));
    std::fs::write(&level, Vec::from_iter(others).join("\n")).unwrap();
    window.crash_and_reopen(&["edit", level.to_str().unwrap()]);
    window.click("Lab");
    window.click("20");
    run(&mut window, "hold against script");
    assert!(window.wait_for("Against As written").shows("Woods removed"));
    window.click("Notebook");
    // Each row has the button, and the newest run's is on top.
    let listed = window.wait_for("2 runs");
    let buttons = listed
        .widgets
        .iter()
        .filter(|widget| widget.label == "Delete");
    let newest = buttons.min_by(|a, b| a.at.1.total_cmp(&b.at.1)).unwrap();
    window.click_at(newest.at);
    window.click("Delete it");
    window.wait_for("1 run");
    window.click("Restore in the editor");
    window.wait_for("Unsaved");
    window.click("Undo");
    window.wait("the undoing", |sight| !sight.shows("Unsaved"));
}

#[test]
fn the_editor_starts_a_search_which_can_be_cancelled() {
    let Some(mut window) = Window::open(&["edit", "last-stand"], "(reduced_motion: true)") else {
        return;
    };
    window.click("Tune");
    window.click("None");
    window.wait_for("no piece may move");
    window.click("All");
    window.click("Search");
    window.wait_for("The best so far");
    window.click("Cancel");
    window.wait_for("Stopped before it was confirmed");
}
