//! Suggest, the review, par and the seed of the day.

use super::driver::Window;

const AS_REBELS: &str = r#"(reduced_motion: true, animation_speed: 8.0, guides_seen: ["dogfight"],
    sorties: {"training-sim": (side: Some(rebel))}"#;

#[test]
fn a_suggestion_is_played_only_when_it_is_accepted() {
    let settings = format!("{AS_REBELS}, coach: true)");
    let Some(mut window) = Window::open(&["play", "training-sim", "--seed", "3"], &settings) else {
        return;
    };
    assert!(!window.wait_for("Suggest").shows("Assisted"));
    window.click("Suggest");
    assert!(window.wait_for("set up on its ghost").shows("Assisted"));
    window.click("Accept");
    window.wait_for("Pick a maneuver");
    window.click("Suggest");
    window.click("Ignore");
    window.click("Suggest");
    assert!(window.wait_for("The ace's way").shows("Pick a maneuver"));
    window.click("Accept");
    window.wait_for("Round 2");
}

#[test]
fn a_blunder_is_found_and_tried_again_and_the_record_stays_as_it_was() {
    let settings = format!("{AS_REBELS})");
    let Some(mut window) = Window::open(&["play", "training-sim", "--seed", "3"], &settings) else {
        return;
    };
    window.click("Deploy");
    // The second turn points the X-wing at its own edge, too near to turn away.
    for (maneuver, next) in [("right turn 2", "Round 2"), ("right turn 3", "Round 3")] {
        window.click(maneuver);
        window.click("Fly");
        window.wait_for(next);
    }
    for control in ["straight 4", "Fly", "Fly anyway"] {
        window.click(control);
    }
    window.wait_for("Lost in 3 rounds");

    window.wait("par", |sight| {
        sight.shows("Par: ace") && !sight.shows("Playing")
    });
    window.click("Review");
    let sight = window.wait_for("Try again from here");
    assert!(sight.shows("Round 2: Dials") && !sight.shows("Assisted"));
    let book = window.home().join("records.json");
    let records = std::fs::read(&book).unwrap();
    window.click("Try again from here");
    let sight = window.wait_for("Pick a maneuver");
    assert!(sight.shows("Round 2") && sight.shows("Assisted"));
    assert_eq!(std::fs::read(&book).unwrap(), records);

    for control in ["Menu", "Main menu", "Records", "Review"] {
        window.click(control);
    }
    assert!(window.wait_for("Round 2: Dials").shows("Par: ace"));
}

#[test]
fn the_seed_of_the_day_is_named_in_the_ending() {
    let Some(mut window) = Window::open(&[], "(reduced_motion: true)") else {
        return;
    };
    window.click("Today's stand");
    window.wait_for("Begin the battle");
    for control in ["Menu", "Resign", "Resign"] {
        window.click(control);
    }
    assert!(
        window
            .wait_for("the seed of the day for")
            .shows("Par: hold")
    );
    window.click("Review");
    window.wait_for("There is no decision to review");
}
