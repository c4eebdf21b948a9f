//! Links and bundles on the desktop.

use super::driver::Window;
use super::horde::BRISK;

fn click_all(window: &mut Window, labels: &[&str]) {
    labels.iter().for_each(|label| window.click(label));
}

#[test]
fn an_endings_link_is_pasted_and_gives_the_same_game_with_a_score_to_beat() {
    let Some(mut window) = Window::open(&["play", "city", "--seed", "77"], BRISK) else {
        return;
    };
    click_all(
        &mut window,
        &["Menu", "Resign", "Resign", "Copy link", "Leave"],
    );
    window.wait_for("Horde Survival");
    window.key("ctrl+v");
    assert!(window.wait_for("A score to beat").shows("seed 77"));
    click_all(&mut window, &["OK", "Menu", "Resign", "Resign"]);
    window.wait_for("You matched the link's score");
}

#[test]
fn a_deleted_record_comes_back_from_an_export_of_everything() {
    let Some(mut window) = Window::open(&["play", "city", "--seed", "77"], BRISK) else {
        return;
    };
    click_all(
        &mut window,
        &[
            "Menu",
            "Resign",
            "Resign",
            "Leave",
            "Records",
            "Export everything",
        ],
    );
    window.wait_for("File name");
    window.key("Return");
    window.wait_for("/empty-chair-bundle.zip");
    click_all(&mut window, &["Delete", "Delete it"]);
    window.wait_for("No records yet");
    click_all(
        &mut window,
        &["Open a file", "🗋 empty-chair-bundle.zip", "🗀  Open"],
    );
    window.wait_for("Added 1 file and 1 record.");
    click_all(&mut window, &["OK", "Replay"]);
    window.wait_for("Take over from here");
}
