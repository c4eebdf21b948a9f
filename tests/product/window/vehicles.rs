//! A transport and a tank, in a force of the Guard against Orks.

use super::driver::{Sight, Window};
use super::horde::{BRISK, model, play_until};

const PLAY: [&str; 8] = [
    "play",
    "last-stand",
    "--force",
    "steel-column",
    "--horde",
    "orks",
    "--seed",
    "3",
];

#[test]
fn a_squad_rides_in_a_transport_and_a_tank_drives() {
    let Some(mut window) = Window::open(&PLAY, BRISK) else {
        return;
    };
    let sight: Sight = window.wait_for("Begin the battle");
    window.hold(model(&sight, "Company Commander"), model(&sight, "Chimera"));
    window.wait_for("Let go to get into");
    window.let_go();
    window.wait_for("5 aboard");

    play_until(&mut window, |sight| sight.control("End movement").is_some());
    window.click("Anvil");
    let sight: Sight = window.wait_for("Tank shock");
    assert!(sight.shows("Ahead: Lascannon"));
}
