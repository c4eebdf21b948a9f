//! `generate` and `sheet`.

use crate::program::Folder;

#[test]
fn a_generated_table_of_each_theme_passes_check_and_plays() {
    let folder = Folder::new();
    for theme in [
        "mission",
        "city",
        "wasteland",
        "jungle",
        "outpost",
        "asteroids",
    ] {
        folder.output(&format!("generate --theme {theme} --seed 7 -o {theme}.ron"));
        let again = folder
            .run(&format!("generate --theme {theme} --seed 7 -o -"))
            .out;
        assert_eq!(again, folder.read(&format!("{theme}.ron")));
        let file = &folder.json(&format!("check {theme}.ron"))["files"][0];
        assert!(
            file["ok"] == true && file["warnings"][0].is_null(),
            "{file}"
        );
        let played = folder.json(&format!("sim {theme}.ron --games 1 --max-rounds 3"));
        assert_eq!(played["refused"], 0, "{theme}");
    }
    folder.assert_refused("generate --theme city -o city.ron", 1, "exists already");
    folder.assert_refused("generate --theme moon -o moon.ron", 2, "wasteland");
    folder.assert_refused(
        "generate --theme city --from training-sim -o -",
        1,
        "other game",
    );
}

#[test]
fn a_level_can_be_rolled_again_round_its_locked_pieces() {
    let folder = Folder::new();
    let level = include_str!("../../levels/last-stand.ron");
    folder.write(
        "mine.ron",
        level.replace("kind: Ruin,", "kind: Ruin, name: \"Keep\", locked: true,"),
    );
    let rolled = folder
        .run("generate --theme jungle --from mine.ron -o -")
        .out;
    assert!(
        rolled.contains("\"Keep\"")
            && rolled.contains("\"River\"")
            && !rolled.contains("kind: Wall")
    );
}

#[test]
fn a_sheet_is_written_for_either_game_and_replaces_nothing_unasked() {
    let folder = Folder::new();
    folder.output("sheet last-stand -o sheet.html");
    assert!(folder.read("sheet.html").contains("<td>W 24″, N 12″</td>"));
    folder.assert_refused("sheet asteroid-field -o sheet.html", 1, "exists already");
    folder.output("sheet asteroid-field -o sheet.html --overwrite");
    assert!(folder.read("sheet.html").contains("914 mm × 914 mm"));
}
