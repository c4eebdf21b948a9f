//! Squads of the later waves: found, matched and flown.

use super::dogfight::QUICK;
use super::driver::{Sight, Window};

#[test]
fn cards_are_found_by_their_text_and_the_squad_is_given_a_match() {
    let Some(mut window) = Window::open(&[], QUICK) else {
        return;
    };
    window.click("Squads");
    window.click("Scum");
    window.click("Search the cards");
    window.type_text("fire back");
    window.click("Dengar");
    window.click("Search the cards");
    window.key("ctrl+a");
    window.type_text("autothrusters");
    window.wait_for("Autothrusters is for ships with the boost action");
    window.click("Find me a match");
    window.wait_for("342 of 342 games");
    window.key("Return");
    window.wait_for("Two players at this screen");
    window.click("Watch");
    window.wait_for("Dengar");
}

#[test]
fn two_people_place_obstacles_bid_and_fly_to_a_scored_end() {
    let choices = r#"(sorties: {"squadron-match": (two_players: true, options: (place_obstacles: true, round_limit: Some(2)), squads: (
        rebel: Some((name: "Ghost", side: rebel, ships: [(pilot: "lothalrebel", upgrades: ["ghost"]), (pilot: "zeborrelios", upgrades: ["phantom"])])),
        imperial: Some((name: "Lancer", side: scum, ships: [(pilot: "asajjventress")]))))}, "#;
    let Some(mut window) = Window::open(
        &["play", "squadron-match", "--seed", "1"],
        &QUICK.replacen('(', choices, 1),
    ) else {
        return;
    };
    window.click("Take it");
    let sight = window.wait_for("Scum to decide");
    window.click_at(sight.pixel(400.0, 0.0));
    window.wait_for("beyond range 2 of every edge");
    window.click_at(sight.pixel(0.0, 0.0));
    window.wait_for("Rebel to decide");
    let answers = [
        "Place one for me",
        "South",
        "Deploy",
        "To the left",
        "Fly",
        "Focus",
        "Never",
        "Keep the dice",
    ];
    let due = |sight: &Sight| {
        answers
            .into_iter()
            .find(|answer| sight.control(answer).is_some())
    };
    let is_over = |sight: &Sight| sight.control("Same seed again").is_some();
    let mut given = Vec::new();
    loop {
        let sight = window.wait("a decision", |sight| {
            is_over(sight) || sight.shows("Pick a maneuver") || due(sight).is_some()
        });
        if is_over(&sight) {
            break;
        }
        given.push(due(&sight).unwrap_or("straight 2"));
        window.click(given[given.len() - 1]);
    }
    let count = |answer| given.iter().filter(|given| **given == answer).count();
    assert_eq!(
        ["Place one for me", "To the left", "Fly", "Never"].map(count),
        [5, 1, 4, 1],
        "{given:?}"
    );
}
