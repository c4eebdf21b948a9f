//! A campaign's first two battles, with a crash in the middle of one.

use super::driver::Window;

const BRISK: &str = r#"(reduced_motion: true, animation_speed: 8, guides_seen: ["horde"])"#;

fn resign(window: &mut Window) {
    for control in ["Menu", "Resign", "Resign", "Back to the campaign"] {
        window.click(control);
    }
    window.wait_for("Lost in round");
}

#[test]
fn a_campaign_goes_on_after_a_crash_counts_each_battle_once_and_sets_no_record() {
    let Some(mut window) = Window::open(&["play", "nine-days", "--seed", "3"], BRISK) else {
        return;
    };
    window.click("Rename Squad Varro");
    window.wait_for("A new name");
    window.type_text(" <b>");
    window.click("Take this name");
    window.click("To battle");
    window.wait_for("To the table");
    window.key("Return");
    window.click("Begin the battle");
    window.wait_for("End movement");
    for control in ["Menu", "Back to the campaign"] {
        window.click(control);
    }
    window.wait_for("BATTLE 1 IS UNDER WAY");

    window.crash_and_reopen(&[]);
    window.click("Continue");
    window.wait_for("To the table");
    window.key("Return");
    assert!(window.wait_for("End movement").shows("Squad Varro <b>"));
    resign(&mut window);

    window.crash_and_reopen(&[]);
    for control in ["Continue", "Drill", "March on", "Widow's Ford", "To battle"] {
        window.click(control);
    }
    window.wait_for("To the table");
    window.key("Return");
    resign(&mut window);
    let chronicle = window.export("Export the chronicle", "nine-days-chronicle.html");
    assert!(
        chronicle.contains("0 of 2 battles won") && chronicle.contains("Squad Varro &lt;b&gt;")
    );
    for name in ["replays", "records.json"] {
        assert!(!window.home().join(name).exists(), "{name}");
    }
}
