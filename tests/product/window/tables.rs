//! Tables on demand, and the set-up sheet, through real clicks.

use super::editor::open;

#[test]
fn a_table_is_generated_as_one_step_and_its_sheet_is_exported() {
    let Some(mut window) = open(&["edit", "last-stand"]) else {
        return;
    };
    window.click("Generate");
    window.wait_for("A new table");
    window.wait_for("Unsaved");
    window.key("ctrl+z");
    window.wait("the old table", |sight| !sight.shows("Unsaved"));
    let page = window.export("Set-up sheet", "last-stand-set-up-sheet.html");
    assert_eq!(page.matches("<tr><td>").count(), 5);
}
