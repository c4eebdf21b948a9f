//! The editor's buildings, lists and deployment, through real clicks.

use std::fs;

use super::editor::{click_on, drag, open, place, save, save_as};

#[test]
fn a_street_is_built_probed_and_played_from_a_later_round() {
    let Some(mut window) = open(&["edit"]) else {
        return;
    };
    for (from, to) in [((-13.0, -5.0), (-3.0, 5.0)), ((3.0, -5.0), (13.0, 5.0))] {
        window.click("Tall ruin");
        drag(&mut window, from, to);
    }
    window.click("Walkway");
    drag(&mut window, (-7.0, 3.5), (7.0, 3.5));
    window.wait_for("a door has been cut");
    let file = fs::read_to_string(save_as(&mut window, "street")).unwrap();
    let walkway = "(kind: Walkway, at: (0.0, 3.5), shape: Rectangle(6.1, 2.0))";
    assert!(file.contains(walkway), "{file}");

    window.click("Sight");
    window.wait_for("The largest blind spot");
    window.click("First round");
    window.type_text("4");
    window.key("F5");
    window.wait("the game", |sight| sight.screen == "Horde");
    window.click("Begin the battle");
    window.wait_for("Round 4");
}

#[test]
fn a_wall_is_added_upstairs_and_given_a_door() {
    let Some(mut window) = open(&["edit", "last-stand"]) else {
        return;
    };
    click_on(&mut window, 2.0, 4.0);
    for label in ["Edit walls and floors", "Floor 2", "Wall"] {
        window.click(label);
    }
    drag(&mut window, (0.0, -4.0), (0.0, 4.0));
    window.click("Door");
    click_on(&mut window, 0.0, -2.0);
    window.wait_for("THIS DOOR");
    drag(&mut window, (0.0, -2.0), (0.0, 1.0));
    let file = fs::read_to_string(save_as(&mut window, "mine")).unwrap();
    let wall = "(from: (0.0, -4.0), to: (0.0, 4.0), floor: 1, openings: [(kind: Door, at: 5.0, width: 2.0)])";
    assert!(file.contains(wall), "{file}");
}

#[test]
fn a_group_moves_as_one_until_it_is_locked() {
    let Some(mut window) = open(&["edit"]) else {
        return;
    };
    place(&mut window, "Obstacles: Wreck", -10.0, 16.0);
    place(&mut window, "Wreck", 10.0, 18.0);
    window.key("ctrl+a");
    for label in ["Align north", "Group"] {
        window.click(label);
    }
    window.key("Escape");
    drag(&mut window, (10.0, 18.0), (12.0, 18.0));
    window.click("Pieces");
    window.click("Lock Wreck 1");
    drag(&mut window, (12.0, 18.0), (12.0, 14.0));
    let file = fs::read_to_string(save_as(&mut window, "yard")).unwrap();
    for piece in [
        "locked: true, at: (-8.0, 18.0)",
        "group: \"Group 1\", at: (12.0, 18.0)",
    ] {
        assert!(file.contains(piece), "{piece} in {file}");
    }
}

#[test]
fn a_deployment_is_fixed_by_a_drag_and_freed_by_a_click() {
    let Some(mut window) = open(&["edit", "last-stand"]) else {
        return;
    };
    window.click("Deploy");
    window.click("Ground");
    let sight = window.wait_for("Dreadnought 22");
    let walker = sight.control("Dreadnought 22").unwrap().at;
    window.drag(walker, sight.pixel(9.0, -4.0));
    window.wait_for("FIXED BY HAND");
    let path = save_as(&mut window, "mine");
    assert_eq!(
        fs::read_to_string(&path)
            .unwrap()
            .matches("places: [")
            .count(),
        5
    );
    window.click("Back to the default");
    save(&mut window);
    assert!(!fs::read_to_string(&path).unwrap().contains("places"));
}
