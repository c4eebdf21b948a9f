//! Missions and lessons on screen.

use super::driver::Window;
use super::horde::{BRISK, play_until};

const DRILL: &str = r#"Horde(
    format: 2, name: "Drill", board: (36.0, 36.0),
    deployment: Circle(at: (0.0, 0.0), radius: 3.0),
    force: [(name: "Sentries", models: "3 tactical")],
    mission: (
        briefing: "Keep the yard.", victory: "The yard is kept.", rounds: 4,
        objectives: [
            (name: "Stand to", goal: Hold(zone: "Yard", rounds: 1), supply: 1),
            (join: Then, name: "Stand fast", goal: Survive(rounds: 2)),
            (join: Bonus, name: "Surprise", goal: Survive(rounds: 1)),
        ],
        zones: [(name: "Yard", shape: Circle(at: (0.0, 0.0), radius: 6.0))],
        waves: [(round: 1, worth: Some(0))],
        events: [(when: Round(2), do: [Say("Dawn comes."), Add("Surprise")])],
        offers: [(name: "Sandbags", boon: Barricade)],
    ),
)"#;

#[test]
fn a_mission_is_briefed_tracked_supplied_and_won() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("drill.ron");
    std::fs::write(&path, DRILL).unwrap();
    let Some(mut window) = Window::open(&["play", path.to_str().unwrap()], BRISK) else {
        return;
    };
    let sight = window.wait_for("Keep the yard.");
    assert!(sight.shows("End 1 round in Yard") && sight.shows("THEN") && !sight.shows("Surprise"));
    window.click("To the table");
    window.wait_for("Yard: held");

    play_until(&mut window, |sight| sight.shows("Keep the supply"));
    assert!(window.wait_for("Supply 1").shows("Stand fast  0/2"));
    window.click("Sandbags");
    let sight = window.wait_for("click the board");
    window.click_at(sight.pixel(0.0, 5.0));
    window.click("Confirm");
    window.wait_for("Supply 0");

    play_until(&mut window, |sight| sight.shows("Mission won"));
    let sight = window.wait_for("The yard is kept.");
    assert!(sight.shows("The objectives are met.") && sight.shows("Surprise"));
    let report = window.export("Battle report", "drill-battle-report.html");
    assert!(report.contains("The yard is kept.") && report.contains("<b>Stand fast</b>: Met"));
}

#[test]
fn a_lesson_teaches_one_who_skipped_the_guide_and_leads_to_the_founding_mission() {
    let settings = r#"(reduced_motion: true, animation_speed: 8, guides_seen: ["dogfight"])"#;
    let Some(mut window) = Window::open(&[], settings) else {
        return;
    };
    window.click("Dogfight lesson");
    window.click("To the table");
    window.wait_for("Your ship");
    window.key("Return");
    window.wait_for("The dial");
    window.click("Got it");
    window.wait("the tip to go", |sight| !sight.shows("The dial"));
    window.click("Tips");
    window.wait_for("The dial");
    for control in ["Menu", "Resign", "Resign", "The real thing"] {
        window.click(control);
    }
    assert!(!window.wait_for("Deploy ").shows("Briefing"));
}
