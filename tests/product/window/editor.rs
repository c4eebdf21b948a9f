//! The editor, through real clicks.

use std::fs;
use std::path::PathBuf;

use super::driver::Window;

pub(super) fn open(arguments: &[&str]) -> Option<Window> {
    let mut window = Window::open(arguments, "(reduced_motion: true)")?;
    window.wait_for("No problems");
    Some(window)
}

pub(super) fn click_on(window: &mut Window, x: f32, y: f32) {
    window.click_at(window.look().pixel(x, y));
}

pub(super) fn drag(window: &mut Window, from: (f32, f32), to: (f32, f32)) {
    let sight = window.look();
    window.drag(sight.pixel(from.0, from.1), sight.pixel(to.0, to.1));
}

/// A piece on another tab is named as "Tab: Piece".
pub(super) fn place(window: &mut Window, piece: &str, x: f32, y: f32) {
    piece.split(": ").for_each(|label| window.click(label));
    click_on(window, x, y);
}

/// Saves a level that has no file yet.
pub(super) fn save_as(window: &mut Window, name: &str) -> PathBuf {
    window.click("Save");
    window.wait_for("File name");
    window.type_text(name);
    window.key("Return");
    window.wait_for("Saved as");
    window.home().join(format!("levels/{name}.ron"))
}

pub(super) fn save(window: &mut Window) {
    window.wait_for("Unsaved");
    window.key("ctrl+s");
    window.wait("the save", |sight| !sight.shows("Unsaved"));
}

fn wait_for_screen(window: &mut Window, screen: &str) {
    window.wait(screen, |sight| sight.screen == screen);
}

#[test]
fn a_layout_is_built_saved_reopened_probed_played_and_run_in_the_lab() {
    let Some(mut window) = open(&["edit"]) else {
        return;
    };
    window.wait_for("TERMS: 2 OF 6");
    place(&mut window, "Tall ruin", 0.0, 0.0);
    place(&mut window, "Obstacles: Gap wall", 0.0, 12.0);
    window.click("Copy across");
    place(&mut window, "Land: Woods", -12.0, 0.0);
    window.click("Copy across");
    window.wait_for("TERMS: 6 OF 6");
    let file = fs::read_to_string(save_as(&mut window, "outpost")).unwrap();
    assert!(
        file.contains("(kind: Wall, at: (0.0, 12.0), shape: Rectangle(12.0, 0.5), gap: 3.0)"),
        "{file}"
    );

    window.click("New");
    window.click("Horde level");
    window.wait_for("TERMS: 2 OF 6");
    window.click("Open");
    window.click("outpost.ron");
    window.wait_for("TERMS: 6 OF 6");

    window.click("Sight");
    window.wait_for("The largest blind spot");

    window.key("F5");
    wait_for_screen(&mut window, "Horde");
    window.key("F5");
    window.wait_for("TERMS: 6 OF 6");

    window.click("Lab");
    wait_for_screen(&mut window, "Lab");
    window.click("Run");
    window.wait_for("median game");
}

#[test]
fn a_piece_that_is_cut_can_be_pasted_back() {
    let Some(mut window) = open(&["edit"]) else {
        return;
    };
    place(&mut window, "Obstacles: Tower", 18.0, 18.0);
    window.wait_for("Tower 1");
    window.key("ctrl+x");
    window.wait("the cut", |sight| !sight.shows("Tower 1"));
    window.key("ctrl+v");
    window.wait_for("Tower 1");
}

#[test]
fn escape_drops_what_was_being_typed_and_a_shortcut_takes_it() {
    let Some(mut window) = open(&["edit"]) else {
        return;
    };
    place(&mut window, "Obstacles: Wreck", 10.0, 10.0);
    let path = save_as(&mut window, "yard");
    for field in ["Depth", "East"] {
        window.click(field);
        window.type_text("17");
        window.key("Escape");
    }
    window.click("Width");
    window.type_text("11");
    window.key("ctrl+s");
    window.wait("the save", |_| {
        fs::read_to_string(&path)
            .unwrap()
            .contains("Rectangle(11.0,")
    });
    assert!(!fs::read_to_string(&path).unwrap().contains("17.0"));
}

#[test]
fn each_gesture_is_one_undo_step_and_escape_cancels_one() {
    let Some(mut window) = open(&["edit"]) else {
        return;
    };
    window.click("Obstacles");
    window.click("Wreck");
    drag(&mut window, (10.0, 10.0), (16.0, 14.0));
    let path = save_as(&mut window, "yard");
    let holds = |piece: &str| {
        let file = fs::read_to_string(&path).unwrap();
        assert!(file.contains(piece), "{piece} in {file}");
    };
    holds("at: (13.0, 12.0), shape: Rectangle(6.0, 4.0)");

    drag(&mut window, (13.0, 12.0), (-7.0, 12.0));
    drag(&mut window, (-3.2, 12.0), (0.8, 12.0));
    drag(&mut window, (-5.0, 16.4), (5.0, 12.0));
    window.key("Up");
    save(&mut window);
    holds("at: (-5.0, 12.5), turn: 90.0, shape: Rectangle(10.0, 4.0)");

    let sight = window.look();
    window.drag_and_press(sight.pixel(-5.0, 12.0), sight.pixel(-15.0, 0.0), "Escape");
    for _ in 0..3 {
        window.key("ctrl+z");
    }
    save(&mut window);
    holds("at: (-7.0, 12.0), shape: Rectangle(6.0, 4.0)");
}

#[test]
fn work_outlives_a_crash_a_change_on_disk_and_a_slip_of_the_hand() {
    let Some(mut window) = open(&["edit", "last-stand"]) else {
        return;
    };
    let path = save_as(&mut window, "mine");
    place(&mut window, "Obstacles: Tower", 18.0, 18.0);
    window.click("Back");
    window.wait_for("You are leaving the editor");
    window.click("Cancel");

    window.crash_and_reopen(&["edit"]);
    window.click("Recover");
    window.wait_for("Tower 6");
    save(&mut window);

    let theirs = fs::read_to_string(&path).unwrap().replace("Tower", "Rock");
    fs::write(&path, theirs).unwrap();
    window.click("Reload");
    window.wait_for("Rock 6");
    window.click("Undo");
    window.wait_for("Tower 6");
}

#[test]
fn nothing_is_dropped_or_changed_in_silence() {
    let Some(mut window) = open(&["edit", "last-stand"]) else {
        return;
    };
    let path = save_as(&mut window, "mine");
    let typed = fs::read_to_string(&path)
        .unwrap()
        .replace("terrain: [", "terrain: [ // Mine.");
    fs::write(&path, &typed).unwrap();

    window.click("Draw");
    click_on(&mut window, 15.0, 15.0);
    click_on(&mut window, 20.0, 15.0);
    window.click("Select");
    window.click("Draw");
    click_on(&mut window, 20.0, 20.0);
    window.key("Return");
    window.wait_for("Rock 6");

    window.click("Height");
    window.type_text("999");
    window.key("Return");
    window.wait_for("so 999 became 48");

    save(&mut window);
    window.wait_for("is kept beside it as mine.ron.original-1");
    let kept = path.with_added_extension("original-1");
    assert_eq!(fs::read_to_string(kept).unwrap(), typed);

    click_on(&mut window, 0.0, 0.0);
    window.click("Blocks movement");
    save(&mut window);
    assert!(!fs::read_to_string(&path).unwrap().contains("floors"));
}

#[test]
fn a_problem_leads_to_its_asteroid_and_stops_play_until_it_is_mended() {
    let Some(mut window) = open(&["edit", "training-sim"]) else {
        return;
    };
    place(&mut window, "Large", 0.0, 400.0);
    window.key("Escape");
    window.click("Play");
    window.wait_for("This cannot be played yet");
    window.click("Piece 1: the asteroid reaches into a deployment zone.");
    window.click("North");
    window.type_text("580");
    window.key("Return");
    window.wait_for("No problems");
    window.click("Play");
    wait_for_screen(&mut window, "Dogfight");
}

#[test]
fn a_mission_is_edited_on_screen() {
    let Some(mut window) = open(&["edit"]) else {
        return;
    };
    window.click("Mission");
    window.click("Kill");
    window.click("Profiles");
    window.click("New profile");
    window.wait_for("Tactical Marine");
    window.type_text("horm");
    window.click("Hormagaunt");
    window.click("WS");
    window.type_text("7");
    window.click("Wave table");
    window.click("20 Hormagaunts");
    window.click("Profile");
    window.click("New Hormagaunt");
    let file = fs::read_to_string(save_as(&mut window, "hunt")).unwrap();
    for part in ["objective: Kill(100)", "\"20 new-hormagaunt\"", "ws: 7"] {
        assert!(file.contains(part), "{part} in {file}");
    }
}

#[test]
fn an_escort_mission_is_made_and_played_in_either_game() {
    let Some(mut window) = open(&["edit"]) else {
        return;
    };
    for (screen, to) in [("Horde", (15.0, 15.0)), ("Dogfight", (250.0, 150.0))] {
        if screen == "Dogfight" {
            window.click("New");
            window.click("Dogfight level");
        }
        window.click("Mission");
        window.click("Escort");
        window.click("Show on the board");
        window.click("Zone name");
        window.key("ctrl+a");
        window.type_text("Harbour");
        window.key("Return");
        let sight = window.wait_for("Zone: Harbour");
        let zone = sight.control("Zone: Harbour").unwrap().at;
        window.drag(zone, sight.pixel(to.0, to.1));
        window.wait_for("No problems");
        let file = fs::read_to_string(save_as(&mut window, &screen.to_lowercase())).unwrap();
        let moved = window.look().control("Zone: Harbour").unwrap().at;
        assert!((moved.0 - sight.pixel(to.0, to.1).0).abs() < 8.0);
        assert!(file.contains("zone: \"Harbour\")"), "{file}");

        window.key("F5");
        wait_for_screen(&mut window, screen);
        window.wait_for("to Harbour alive");
        window.click("To the table");
        window.key("F5");
        wait_for_screen(&mut window, "Editor");
    }
}
