//! From the menu into a game, through its log, and on from its ending to the next.

use super::driver::Window;

const QUICK: &str =
    r#"(reduced_motion: true, animation_speed: 8.0, guides_seen: ["horde", "dogfight"])"#;

fn resign(window: &mut Window) {
    for control in ["Menu", "Resign", "Resign"] {
        window.click(control);
    }
}

#[test]
fn a_mission_is_one_click_away_and_its_ending_leads_to_a_harder_pilot_and_another_table() {
    let Some(mut window) = Window::open(&[], QUICK) else {
        return;
    };
    window.click("Training Sim");
    window.wait_for("Deploy ");
    resign(&mut window);
    window.wait_for("Against chart pilots");
    window.click("A harder pilot");
    window.wait_for("Deploy ");
    resign(&mut window);
    window.wait_for("Against veteran pilots");
    window.click("Another table");
    window.wait_for("Deploy ");
    resign(&mut window);
    let sight = window.wait_for("Squadron Match  ·  seed");
    assert!(sight.shows("Against veteran pilots"));
}

#[test]
fn a_hidden_squad_is_shown_nowhere_until_it_deploys() {
    let settings = r#"(reduced_motion: true, animation_speed: 8.0, guides_seen: ["dogfight"],
        sorties: {"squadron-match": (side: Some(imperial), drawn: (rebel: Some(hidden), imperial: None))})"#;
    let arguments = ["play", "squadron-match", "--seed", "3"];
    let Some(mut window) = Window::open(&arguments, settings) else {
        return;
    };
    let cards = |window: &Window| {
        let widgets = window.look().widgets.into_iter();
        widgets
            .filter(|widget| widget.label.starts_with("Card of"))
            .count()
    };
    // This seed draws one Rebel of skill 1, who deploys before the Empire's Academy Pilots.
    assert!(
        window
            .wait_for("Deploy Academy Pilot")
            .shows("Hidden: each ship")
    );
    assert_eq!(cards(&window), 8);
    while window.look().shows("Hidden: each ship") {
        window.click("Deploy");
        window.wait("a decision", |sight| {
            sight.control("Deploy").is_some() || sight.shows("Round 1")
        });
    }
    assert!(cards(&window) > 8);
}

#[test]
fn a_line_of_the_log_opens_into_its_reason_and_shuts_again() {
    let Some(mut window) = Window::open(&["play", "last-stand", "--seed", "3"], QUICK) else {
        return;
    };
    window.click("Begin the battle");
    window.click("Log panel");
    let sight = window.wait_for("the Marines' turn");
    assert!(!sight.shows("Entering from"));
    let mut widgets = sight.widgets.iter();
    let line = widgets.find(|widget| widget.label.contains("came on from the"));
    let at = line.unwrap().at;
    window.click_at(at);
    assert!(window.wait_for("Entering from").control("Rewind").is_some());
    window.click_at(at);
    window.wait("the line to shut", |sight| !sight.shows("Entering from"));
}
