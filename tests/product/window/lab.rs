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

    window.click("Pin this result");
    window.click("Rule options: 0 on");
    window.click("Harder opening");
    window.wait_for("From the last run");
    run(&mut window, "hold against script, Harder opening");
    let sight = window.wait_for("rounds over 20 shared seeds");
    assert!(sight.shows("Pinned: Last Stand") && sight.shows("Changed: rule options."));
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
