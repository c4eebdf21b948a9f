//! Horde Survival on screen.

use super::driver::{Sight, Window};

/// No guide, no moving camera, and the fastest animation.
pub const BRISK: &str = r#"(reduced_motion: true, animation_speed: 8, guides_seen: ["horde"])"#;
pub const PLAY: [&str; 4] = ["play", "last-stand", "--seed", "3"];

/// Models are named by their profile and id.
pub fn model(sight: &Sight, profile: &str) -> (f32, f32) {
    let mut models = sight.widgets.iter().filter(|widget| widget.role == "Image");
    models
        .find(|model| model.label.starts_with(profile))
        .unwrap()
        .at
}

pub fn enemy(sight: &Sight) -> (f32, f32) {
    let species = ["Termagant", "Hormagaunt", "Genestealer"];
    let mut models = sight.widgets.iter().filter(|widget| widget.role == "Image");
    models
        .find(|model| species.iter().any(|name| model.label.starts_with(name)))
        .unwrap()
        .at
}

fn is_near(a: (f32, f32), b: (f32, f32)) -> bool {
    (a.0 - b.0).hypot(a.1 - b.1) < 3.0
}

pub fn settled(window: &mut Window) -> Sight {
    window.wait("the player's move", |sight| {
        sight.control("Step").is_none() && sight.shows("Dreadnought")
    })
}

/// The button that moves the game on, for a player who holds and fires.
pub fn way_on(sight: &Sight) -> Option<&'static str> {
    const BUTTONS: [&str; 9] = [
        "Begin the battle",
        "End movement",
        "Everyone fire",
        "End shooting",
        "End turn",
        "Done",
        "Stay up",
        "No challenge",
        "Take the test",
    ];
    let is_button = |label: &&str| sight.control(label).is_some_and(|it| it.role != "Label");
    BUTTONS.into_iter().find(is_button)
}

/// Holds and fires until `done`, skipping the computer's turns.
pub fn play_until(window: &mut Window, done: impl Fn(&Sight) -> bool) {
    let can_go_on = |sight: &Sight| way_on(sight).is_some() || sight.control("Skip").is_some();
    loop {
        let sight = window.wait("a way on", |sight| done(sight) || can_go_on(sight));
        match way_on(&sight) {
            _ if done(&sight) => return,
            Some(label) => window.click_at(sight.control(label).unwrap().at),
            // By key, since a click that came late would land beside the end screen and close it.
            None => window.key("End"),
        }
    }
}

#[test]
fn a_whole_game_is_played_from_the_menu_with_the_mouse() {
    let Some(mut window) = Window::open(&[], BRISK) else {
        return;
    };
    window.click("Horde Survival");
    window.click("Seed");
    let page = window.look();
    let seed = page
        .widgets
        .iter()
        .find(|widget| widget.role == "TextInput");
    window.click_at(seed.unwrap().at);
    window.type_text("3");
    window.click("Start");
    play_until(&mut window, |sight| sight.control("End shooting").is_some());

    let target = enemy(&settled(&mut window));
    window.hover(target);
    window.wait_for("unsaved");
    window.click_at(target);
    window.wait_for("FORECAST");
    window.click("Fire");
    window.wait_for("To hit");

    play_until(&mut window, |sight| sight.shows("Same seed again"));
    assert!(window.look().shows("Survived"));
}

#[test]
fn a_drag_is_obeyed_or_refused_and_can_be_undone() {
    let Some(mut window) = Window::open(&PLAY, BRISK) else {
        return;
    };
    window.click("Whole board");
    let sight = settled(&mut window);
    let (start, inside) = (model(&sight, "Dreadnought"), sight.pixel(-5.0, -8.5));

    window.drag(start, sight.pixel(19.0, -19.0));
    window.wait_for("deployment zone");
    assert!(is_near(model(&window.look(), "Dreadnought"), start));

    window.drag(start, inside);
    window.wait("the move", |sight| {
        is_near(model(sight, "Dreadnought"), inside)
    });
    window.click("Undo");
    window.wait("the undo", |sight| {
        is_near(model(sight, "Dreadnought"), start)
    });
    window.click("Redo");
    window.wait("the redo", |sight| {
        is_near(model(sight, "Dreadnought"), inside)
    });

    window.click("Scouts");
    window.wait_for("Floor 3");
    window.click("Descend");
    window.wait_for("5 models  ·  Floor 2");
}

#[test]
fn the_pointer_over_a_panel_leaves_the_board_alone() {
    let Some(mut window) = Window::open(&PLAY, BRISK) else {
        return;
    };
    window.wait_for("Pane: Floor 3");
    window.hover((150.0, 560.0));
    let before = settled(&mut window);
    window.drag((150.0, 560.0), (100.0, 600.0));
    window.scroll_up();
    assert_eq!(window.look().pixel(5.0, 5.0), before.pixel(5.0, 5.0));

    window.hover((400.0, 100.0));
    window.scroll_up();
    assert!(window.look().scale > before.scale);
    window.click("Ruler");
    let sight = window.look();
    window.drag(sight.pixel(0.0, 0.0), sight.pixel(3.0, 4.0));
    assert_eq!(window.look().pixel(5.0, 5.0), sight.pixel(5.0, 5.0));
}

#[test]
fn continue_brings_back_a_game_after_a_crash() {
    let Some(mut window) = Window::open(&PLAY, BRISK) else {
        return;
    };
    play_until(&mut window, |sight| sight.control("End shooting").is_some());
    let saves = window.home().join("saves");
    window.wait("the autosave", |_| {
        let files = std::fs::read_dir(&saves).into_iter().flatten().flatten();
        let mut files = files
            .map(|file| file.path())
            .filter(|path| path.extension().unwrap() == "json");
        files.any(|path| {
            std::fs::read_to_string(path)
                .is_ok_and(|save| save.contains(r#""side":"Marines","phase":"shooting""#))
        })
    });
    window.crash_and_reopen(&[]);
    window.click("Continue");
    window.click("Log panel");
    let sight = window.wait_for("Wave 1");
    assert!(sight.shows("Round 1") && sight.shows("End shooting"));
}

#[test]
fn a_rewind_past_a_roll_marks_the_game_as_assisted() {
    let Some(mut window) = Window::open(&PLAY, BRISK) else {
        return;
    };
    play_until(&mut window, |sight| sight.control("End movement").is_some());
    assert!(window.look().control("Undo").is_none());
    window.click("Log panel");
    window.click("Round 1: the Tyranids' turn");
    window.click("Rewind");
    window.click("Rewind now");
    let sight = window.wait_for("Assisted");
    assert!(!sight.shows("Wave 1"));
}

#[test]
fn a_watched_game_can_be_taken_over() {
    let Some(mut window) = Window::open(&["play", "last-stand", "--seed", "3", "--watch"], BRISK)
    else {
        return;
    };
    window.wait_for("Round 1");
    window.click("Take over from here");
    play_until(&mut window, |sight| sight.control("End movement").is_some());
    assert!(window.look().shows("Assisted"));
}
