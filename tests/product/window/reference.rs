//! The rules reference.

use super::driver::Window;

#[test]
fn the_reference_is_searched_and_followed_and_leaves_the_game_as_it_was() {
    let Some(mut window) = Window::open(&["play", "last-stand"], "(reduced_motion: true)") else {
        return;
    };
    window.click("Rules");
    window.wait_for("Rules reference");
    window.type_text("carnifex");
    window.wait_for("on a 60 mm base");
    window.click("monster");
    window.wait_for("fires two weapons a turn");
    window.click("Back");
    window.wait_for("on a 60 mm base");

    window.key("Escape");
    let sight = window.wait("it to close", |sight| !sight.shows("Rules reference"));
    assert!(sight.control("Begin the battle").is_some());
}

#[test]
fn a_weapon_on_a_card_opens_its_page() {
    let Some(mut window) = Window::open(&["play", "last-stand"], "(reduced_motion: true)") else {
        return;
    };
    let sight = window.wait_for("Rapid Fire");
    let bolter = sight
        .widgets
        .iter()
        .find(|widget| widget.label.contains("Rapid Fire"));
    window.click_at(bolter.unwrap().at);
    assert!(window.wait_for("CARRIED BY").control("Scout").is_some());
}
