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
    window.wait_for("Begin the battle");
    // The panels take the first frames to find their widths, which moves the board.
    window.hover((640.0, 60.0));
    window.hover((650.0, 60.0));
    let sight: Sight = window.look();
    window.hold(model(&sight, "Company Commander"), model(&sight, "Chimera"));
    window.wait_for("Let go to get into");
    window.let_go();
    window.wait_for("5 aboard");

    window.click("Undo");
    window.wait("the squad back on the board", |sight| {
        !sight.shows("5 aboard")
    });
    window.click("Get in Chimera 2");
    window.wait_for("5 aboard");

    play_until(&mut window, |sight| sight.control("End movement").is_some());
    window.click("Hellhound");
    let sight: Sight = window.wait_for("Ahead: Heavy bolter");
    let start: (f32, f32) = model(&sight, "Hellhound");
    window.hold(start, (start.0 + 4.5 * sight.scale, start.1));
    window.wait_for("Combat speed: every gun stays steady");
    window.let_go();
    window.wait_for("Take back");

    window.click("Chimera 2");
    window.click("Get out");
    let sight: Sight = window.wait_for("click where it is to get out");
    let beside: (f32, f32) = sight.pixel(-7.0, -7.0);
    window.hover(beside);
    window.wait_for("Click to get out here");
    window.click_at(beside);
    window.wait("the squad out of its transport", |sight| {
        !sight.shows("5 aboard")
    });
}
