//! The floors of a ruin, and what the board says of its terrain.

use super::driver::Window;
use super::horde::{BRISK, PLAY, enemy, model, play_until, settled};

#[test]
fn a_squad_is_selected_and_dragged_between_floors_in_the_exploded_view() {
    let Some(mut window) = Window::open(&PLAY, BRISK) else {
        return;
    };
    settled(&mut window);
    let sight = window.wait_for("Pane: Floor 3");
    let scout = model(&sight, "Pane: horde/scout");
    window.click_at(scout);
    window.wait_for("5 models  ·  Floor 3");
    let down = model(&sight, "Pane: Ground").1 - model(&sight, "Pane: Floor 3").1;
    window.drag(scout, (scout.0, scout.1 + down));
    window.wait_for("5 models  ·  Ground");

    window.click("Exploded");
    let sight = window.wait("the whole board", |sight| !sight.shows("Pane:"));
    window.hover(sight.pixel(-12.0, 0.0));
    window.wait_for("5+ cover in it");
}

#[test]
fn a_shot_from_upstairs_says_what_is_in_its_way_and_shows_it_from_the_side() {
    let Some(mut window) = Window::open(&PLAY, BRISK) else {
        return;
    };
    play_until(&mut window, |sight| sight.control("End shooting").is_some());
    window.click("Scouts");
    let target = enemy(&settled(&mut window));
    window.hover(target);
    let sight = window.wait_for("Side view");
    assert!(sight.shows("Blocked by") || sight.shows("cover behind"));
}
