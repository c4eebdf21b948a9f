//! `armies`, army files, and the options that field them.

use serde_json::Value;

use crate::program::Folder;

/// The manual's examples, in order.
fn example(index: usize) -> &'static str {
    let manual: &str = include_str!("../../docs/armies.md");
    let block: &str = manual.split("```ron").nth(index + 1).unwrap();
    block.split("```").next().unwrap()
}

#[test]
fn every_listed_force_plays_against_a_listed_horde() {
    let folder: Folder = Folder::new();
    let listed: Value = folder.json("armies");
    let [forces, hordes] = ["forces", "hordes"].map(|key| listed[key].as_array().unwrap());
    assert_eq!(*hordes, ["tyranids", "orks", "necrons"]);
    for army in ["marines", "guard", "orks", "necrons"] {
        assert_eq!(
            forces.iter().filter(|force| force["army"] == army).count(),
            3
        );
    }
    for (force, horde) in forces.iter().zip(hordes.iter().cycle()) {
        let [force, horde] = [&force["name"], horde].map(|name| name.as_str().unwrap());
        let played: Value = folder.json(&format!(
            "sim last-stand --force {force} --horde {horde} --games 1 --max-rounds 2"
        ));
        assert_eq!(played["refused"], 0, "{force} against {horde}");
    }
}

#[test]
fn naming_the_missions_own_horde_changes_nothing() {
    let folder: Folder = Folder::new();
    let sim = |more: &str| {
        folder
            .run(&format!(
                "sim last-stand --games 1 --max-rounds 3 --log -{more}"
            ))
            .out
    };
    assert_eq!(sim(" --horde Tyranids"), sim(""));
}

#[test]
fn the_manuals_force_is_sound_however_it_is_saved() {
    let folder: Folder = Folder::new();
    let loose: String = example(0)
        .replace("Army(", "army (")
        .replace("\"infantry\"", "\" Infantry Squad\"");
    folder.write("clean.ron", example(0));
    folder.write(
        "loose.txt",
        format!("\u{feff}{}", loose.replace('\n', "\r\n")),
    );
    for name in ["clean.ron", "loose.txt"] {
        let file: &Value = &folder.json(&format!("check {name}"))["files"][0];
        assert!(
            file["kind"] == "army" && file["ok"] == true && file["points"] == 365,
            "{file}"
        );
    }
}

#[test]
fn the_manuals_sixth_army_defends_and_attacks() {
    let folder: Folder = Folder::new();
    folder.write("kin.ron", example(1));
    assert!(
        folder
            .output("check kin.ron")
            .contains("ok (army, 130 points)")
    );
    for seats in [
        "--force kin.ron --horde orks",
        "--horde kin.ron",
        "--force kin.ron --horde kin.ron",
    ] {
        let played: Value =
            folder.json(&format!("sim last-stand {seats} --games 1 --max-rounds 4"));
        assert_eq!(played["refused"], 0, "{seats}");
    }
    assert!(
        folder
            .output("sim last-stand --force kin.ron --games 1 --max-rounds 1")
            .contains("Deep Watch")
    );
}

#[test]
fn a_bad_army_is_refused_with_its_place_and_cause() {
    let folder: Folder = Folder::new();
    folder.write("mine.ron", example(0));
    folder.write(
        "typo.ron",
        example(0).replace("\"autocannon\"", "\"autocanon\""),
    );
    folder.write("dear.ron", example(0).replace("points: 500", "points: 300"));
    folder.write("newer.ron", example(0).replace("format: 1", "format: 9"));
    folder.write(
        "huge.ron",
        example(0).replace(
            "squads: [",
            &format!("squads: [{}", "(unit: \"chimera\"),".repeat(999)),
        ),
    );
    for (arguments, status, complaint) in [
        ("check typo.ron", 1, "typo.ron: line 10"),
        (
            "sim last-stand --force typo.ron",
            1,
            "did you mean \"autocannon\"?",
        ),
        (
            "sim last-stand --force dear.ron",
            1,
            "65 over the limit of 300",
        ),
        ("check newer.ron", 1, "newer release"),
        ("check huge.ron", 1, "more than the limit of 60"),
        ("sim last-stand --horde mine.ron", 1, "no wave table"),
        ("sim last-stand --horde orcs", 1, "did you mean \"orks\"?"),
        (
            "play last-stand --force nobody",
            1,
            "no such file or built-in force",
        ),
        ("sim mine.ron", 1, "this is an army"),
        (
            "sim last-stand --force mine.ron --csv mine.ron",
            2,
            "named twice",
        ),
        ("sim training-sim --horde orks", 2, "are for a horde"),
    ] {
        folder.assert_refused(arguments, status, complaint);
    }
}

#[test]
fn odds_take_the_later_armies() {
    let folder: Folder = Folder::new();
    for (question, chance) in [
        (
            "shoot guardsman lasgun ork-boy",
            1.0 / 2.0 * 1.0 / 3.0 * 5.0 / 6.0,
        ),
        (
            "shoot tactical krak-missile necron-warrior",
            2.0 / 3.0 * 5.0 / 6.0,
        ),
        (
            "shoot necron-warrior gauss-flayer land-raider",
            2.0 / 3.0 * 1.0 / 6.0,
        ),
        ("melee meganob tactical", 1.0 / 2.0 * 5.0 / 6.0),
    ] {
        let found: f64 = folder.json(&format!("odds {question}"))["per_attack"]
            .as_f64()
            .unwrap();
        assert!((found - chance).abs() < 1e-9, "{question}: {found}");
    }
    folder.assert_refused(
        "odds shoot tactical missile-launcher nob",
        1,
        "frag-missile or krak-missile",
    );
}
