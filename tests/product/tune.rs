//! `tune`: the search for a layout.

use crate::program::Folder;

/// One Marine, who falls in the first round that Genestealers reach him, and a wall to hold them up.
const YARD: &str = r#"Horde(format: 1, name: "Yard", board: (36, 36),
    deployment: Circle(at: (0, 0), radius: 2), edges: [North],
    terrain: [
        (kind: Wall, name: "Fence", at: (0, -10), shape: Rectangle(26, 0.5)),
        (kind: Rock, at: (15, -15), shape: Oval(2, 2), locked: true),
    ],
    force: [(models: "1 tactical")], waves: [["5 genestealer"]])"#;

#[test]
fn tune_moves_only_what_may_move_and_reports_what_sim_then_finds() {
    let folder = Folder::new();
    folder.write("yard.ron", YARD);
    let mean = |run: &str| {
        folder.json(run)["rounds_survived"]["mean"]
            .as_f64()
            .unwrap()
    };
    let goal = mean("sim yard.ron --games 200") + 1.0;
    let tune = format!("tune yard.ron --rounds {goal} --games 2400 --json -o");
    let ran = folder.run(&format!("{tune} one.ron --jobs 1"));
    assert!(ran.err.contains("the best so far lasts"), "{}", ran.err);
    let found: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(found["reached"], true, "{found}");
    assert_eq!(folder.run(&format!("{tune} two.ron --jobs 3")).out, ran.out);
    assert_eq!(folder.read("one.ron"), folder.read("two.ron"));

    let after = &found["after"];
    let again = format!(
        "sim one.ron --games {} --seed {}",
        after["games"], after["seed"]
    );
    assert_eq!(mean(&again), after["rounds"]["value"]);
    assert!((mean("sim one.ron --games 300 --seed 5000") - goal).abs() <= 0.3);
    assert!(
        folder
            .read("one.ron")
            .contains("locked: true, at: (15.0, -15.0)")
    );
    let warnings = |name| {
        folder.json(&format!("check {name}"))["files"][0]["warnings"]
            .as_array()
            .unwrap()
            .len()
    };
    assert!(warnings("one.ron") <= warnings("yard.ron"));
}

#[test]
fn tune_refuses_what_it_cannot_do_before_it_plays() {
    let folder = Folder::new();
    folder.write("yard.ron", YARD);
    for (arguments, status, complaint) in [
        ("yard.ron -o new.ron", 2, "--rounds"),
        ("yard.ron --rounds NaN -o new.ron", 2, "from 1 to 160"),
        ("yard.ron --rounds 3 --move gate -o new.ron", 2, "0  Fence"),
        (
            "yard.ron --rounds 3 --keep fence -o new.ron",
            1,
            "Rock stays: it is locked",
        ),
        ("yard.ron --edge-ratio 2 -o new.ron", 1, "only one edge"),
        (
            "yard.ron --rounds 3 --start-round 9 -o new.ron",
            1,
            "survived 8 already",
        ),
        ("training-sim --rounds 3 -o new.ron", 1, "only a horde"),
        ("last-stand --rounds 3 -o yard.ron", 1, "--overwrite"),
    ] {
        folder.assert_refused(&format!("tune {arguments}"), status, complaint);
    }
    assert!(!folder.path("new.ron").exists() && folder.read("yard.ron") == YARD);
}
