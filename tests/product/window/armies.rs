//! A force is built, saved and taken into a game.

use super::dogfight::QUICK;
use super::driver::Window;

#[test]
fn a_guard_force_is_built_and_meets_the_orks() {
    let Some(mut window) = Window::open(&[], QUICK) else {
        return;
    };
    window.click("Armies");
    window.click("Steel Column");
    window.wait_for("Grey Section");
    window.click("Imperial Guard");
    window.click("Add Infantry Squad");
    window.click("Lascannon (20)");
    window.click("Red");
    window.click("Squad name");
    window.type_text("The Reds");
    window.wait_for("Legal, with 930 points to spare");
    window.click("Add Platoon Command Squad");
    window.click("Flamer (5)");
    window.click("1 × Flamer (5)");
    window.wait_for("Legal, with 890 points to spare");
    window.click("Save");
    window.wait_for("Saved My Imperial Guard");
    let saved: String =
        std::fs::read_to_string(window.home().join("armies/my-imperial-guard.ron")).unwrap();
    assert!(
        ["The Reds", "#b02a1e", "2 flamer"]
            .iter()
            .all(|part| saved.contains(part)),
        "{saved}"
    );

    window.click("Play");
    window.wait_for("your 14 models");
    window.click("Horde");
    window.click("Orks");
    window.click("Start");
    window.wait_for("The Reds");
}
