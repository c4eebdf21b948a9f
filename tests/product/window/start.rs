//! Starting and waking. Where no window can open, the user gets one sentence and a pointer to `sim`.

use std::process::Command;

use super::driver::Window;

#[test]
fn a_click_that_wakes_the_window_counts() {
    let Some(mut window) = Window::open(&[], "(reduced_motion: true)") else {
        return;
    };
    window.click_after_a_rest("Rules");
    window.wait_for("Rules reference");
}

#[test]
fn a_tap_on_a_sliders_track_sets_it() {
    let Some(mut window) = Window::open(&[], "(reduced_motion: true, animation_speed: 0.25)")
    else {
        return;
    };
    window.click("Settings");
    window.wait_for("0.25×");
    window.click("Animation speed slider");
    window.wait("another speed", |sight| !sight.shows("0.25×"));
}

fn complaint(variables: &[(&str, &str)]) -> String {
    let home = tempfile::tempdir().unwrap();
    let ran = Command::new(env!("CARGO_BIN_EXE_emptychair"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("EMPTYCHAIR_HOME", home.path())
        .env("XDG_RUNTIME_DIR", home.path())
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let complaint = String::from_utf8(ran.stderr).unwrap();
    assert_eq!(
        (ran.status.code(), complaint.lines().count()),
        (Some(1), 1),
        "{complaint}"
    );
    assert!(complaint.contains("emptychair sim"), "{complaint}");
    complaint
}

#[test]
fn no_display() {
    assert!(complaint(&[]).contains("no display"));
}

#[test]
fn a_display_that_is_not_there() {
    // A socket's name within the test's own empty folder.
    complaint(&[("WAYLAND_DISPLAY", "nobody-home")]);
}

#[test]
fn no_graphics_adapter() {
    let no_driver = [
        ("WAYLAND_DISPLAY", "nobody-home"),
        ("VK_ICD_FILENAMES", "none.json"),
        ("VK_DRIVER_FILES", "none.json"),
    ];
    assert!(complaint(&no_driver).contains("no graphics adapter"));
}
