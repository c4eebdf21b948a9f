//! Who attacks in a horde, and Suggest.

use super::driver::{Sight, Window};
use super::horde::{BRISK, PLAY, enemy, play_until};

fn with(settings: &str) -> String {
    format!(
        r#"(reduced_motion: true, animation_speed: 8, guides_seen: ["horde", "swarm"], {settings})"#
    )
}

fn offers(label: &str) -> impl Fn(&Sight) -> bool {
    move |sight| sight.control(label).is_some()
}

#[test]
fn a_suggestion_marks_the_game_as_assisted_and_plays_only_what_is_accepted() {
    let Some(mut window) = Window::open(&PLAY, BRISK) else {
        return;
    };
    play_until(&mut window, offers("Everyone fire"));
    assert!(window.look().control("Suggest").is_none());
    window.click("Coach");
    assert!(!window.wait("Suggest", offers("Suggest")).shows("Assisted"));
    window.click("Suggest");
    let sight = window.wait("the plan", offers("Accept: Terminators"));
    assert!(sight.shows("Assisted") && sight.shows("Kills: 0"));
    window.click("Accept: Terminators");
    window.wait("the rest of the plan", |sight| {
        offers("Accept all")(sight) && !offers("Accept: Terminators")(sight)
    });
    window.click("Ignore");
    let sight = window.wait("the fire plan", offers("Everyone fire"));
    assert!(offers("Target of Scouts")(&sight) && !offers("Target of Terminators")(&sight));
}

#[test]
fn two_people_take_turns_with_the_same_controls() {
    let Some(mut window) = Window::open(&PLAY, &with("horde_attacker: Person")) else {
        return;
    };
    window.click("Begin the battle");
    window.wait_for("The Tyranids' player is in command");
    window.click("Run");
    let sight = window.wait_for("drag it up to");
    let start = enemy(&sight);
    window.drag(start, (start.0, start.1 - 3.0 * sight.scale));
    window.wait("the run", offers("Take back"));
    window.click("Undo");
    window.wait("the undo", |sight| !offers("Take back")(sight));
    window.click("Script finishes");
    window.wait_for("The Marines' player is in command");
    window.click("Menu");
    window.click("Resign");
    window.key("Return");
    window.wait_for("sets no record");
}

#[test]
fn cunning_attackers_have_no_forecast_and_the_menus_mission_keeps_its_script() {
    let Some(mut window) = Window::open(&PLAY, &with("horde_attacker: Cunning")) else {
        return;
    };
    play_until(&mut window, offers("End movement"));
    let target = enemy(&window.wait_for("The attackers are cunning"));
    window.click_at(target);
    window.wait_for("NO FORECAST");
    window.crash_and_reopen(&[]);
    window.click("Last Stand");
    assert!(!window.wait_for("Begin the battle").shows("cunning"));
}
