//! The commands that need no window.

use serde_json::{Value, json};

use crate::program::Folder;

const LAST_STAND: &str = include_str!("../../levels/last-stand.ron");
const TRAINING_SIM: &str = include_str!("../../levels/training-sim.ron");
const SQUAD: &str = r#"{"faction": "rebel", "pilots": [
    {"name": "lukeskywalker", "ship": "xwing", "upgrades": {"amd": ["r2d2"]}}]}"#;

fn lines_of(log: &str, event: &str) -> Vec<Value> {
    let lines = log
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.filter(|line| line["event"] == event).collect()
}

#[test]
fn help_names_every_command_and_version_is_the_packages() {
    let folder = Folder::new();
    let help = folder.output("--help");
    for command in [
        "play", "edit", "sim", "levels", "check", "import", "replay", "odds",
    ] {
        assert!(help.contains(&format!("\n  {command} ")), "{command}");
    }
    assert_eq!(
        folder.output("--version").trim(),
        concat!("emptychair ", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn a_random_squad_is_drawn_for_each_game_from_its_seed() {
    let folder = Folder::new();
    let squads = |seeds: &str| {
        folder.output(&format!(
            "sim squadron-match {seeds} --imperial random --max-rounds 1 --log a.jsonl"
        ));
        let pilots = |start: &Value| {
            let ships = start["ships"].as_array().unwrap().iter();
            Vec::from_iter(ships.map(|ship| ship["pilot"].to_string()))
        };
        let starts = lines_of(&folder.read("a.jsonl"), "start");
        Vec::from_iter(starts.iter().map(pilots))
    };
    let both = squads("--seed 1 --games 2");
    assert_ne!(both[0], both[1]);
    assert_eq!(both[1..], squads("--seed 2 --games 1"));
}

#[test]
fn a_sim_gives_the_same_bytes_whatever_the_jobs() {
    let folder = Folder::new();
    for sim in [
        "last-stand --games 5 --max-rounds 3",
        "training-sim --games 40",
    ] {
        let [one, three] = [1, 3].map(|jobs| {
            let printed = folder.output(&format!(
                "sim {sim} --jobs {jobs} --json --csv a.csv --log a.jsonl"
            ));
            [printed, folder.read("a.csv"), folder.read("a.jsonl")]
        });
        assert!(one == three, "{sim}");
    }
}

#[test]
fn a_dogfights_totals_rows_and_log_agree() {
    let folder = Folder::new();
    let totals = folder
        .json("sim training-sim --games 30 --seed 7 --max-rounds 20 --csv a.csv --log a.jsonl");
    let (log, csv) = (folder.read("a.jsonl"), folder.read("a.csv"));
    let seeds = Vec::from_iter(
        lines_of(&log, "start")
            .into_iter()
            .map(|start| start["seed"].clone()),
    );
    assert_eq!(json!(seeds), json!(Vec::from_iter(7..37)));
    for (verdict, winner) in [
        ("rebel", json!("rebel")),
        ("imperial", json!("imperial")),
        ("draw", Value::Null),
    ] {
        let logged = lines_of(&log, "end")
            .iter()
            .filter(|end| end["winner"] == winner)
            .count();
        assert_eq!(totals["wins"][verdict], logged);
        assert_eq!(
            csv.lines()
                .filter(|row| row.split(',').nth(5) == Some(verdict))
                .count(),
            logged
        );
    }
    assert_eq!(totals["games"], 30);
}

#[test]
fn every_result_says_who_played() {
    let folder = Folder::new();
    let sim = "sim training-sim --games 1 --rebel-ai veteran";
    let text = folder.output(&format!("{sim} --csv a.csv"));
    assert!(text.starts_with("Training Sim: 1 game from seed 1, veteran against chart\n"));
    assert!(folder.read("a.csv").ends_with(",veteran,chart,\n"));
    let players = json!({"rebel": "veteran", "imperial": "chart"});
    assert_eq!(folder.json(sim)["players"], players);
    let horde = folder.json("sim last-stand --games 1 --max-rounds 1 --option sniper-scouts");
    assert_eq!(horde["players"]["marines"], "hold");
    assert_eq!(horde["options"], json!(["Sniper Scouts", "Until round 1"]));
}

#[test]
fn a_late_start_counts_rounds_by_their_numbers() {
    let folder = Folder::new();
    let totals =
        folder.json("sim last-stand --games 2 --start-round 4 --max-rounds 4 --log a.jsonl");
    assert_eq!(lines_of(&folder.read("a.jsonl"), "wave")[0]["round"], 4);
    let rounds = &totals["rounds_survived"];
    assert_eq!(
        [&rounds["min"], &rounds["max"], &rounds["histogram"]],
        [&json!(4), &json!(4), &json!({"4": 2})]
    );
    assert_eq!([&rounds["mean"], &rounds["median"]], [4.0, 4.0]);
}

#[test]
fn a_save_verifies_after_its_level_file_is_gone_and_fails_once_it_is_tampered_with() {
    let folder = Folder::new();
    for level in [LAST_STAND, TRAINING_SIM] {
        folder.write("mine.ron", level);
        folder.output("sim mine.ron --games 1 --max-rounds 2 --save game.json");
        folder.write("mine.ron", "");
        assert!(
            folder
                .output("replay game.json --verify")
                .contains("replayed to the saved position")
        );
        let mut save: Value = serde_json::from_str(&folder.read("game.json")).unwrap();
        save["steps"].as_array_mut().unwrap().pop();
        folder.write("game.json", save.to_string());
        folder.assert_refused(
            "replay game.json --verify",
            1,
            "no longer plays as it was recorded",
        );
    }
}

#[test]
fn every_built_in_level_passes_its_check() {
    let folder = Folder::new();
    let listed = folder.output("levels");
    let names = Vec::from_iter(listed.lines().flat_map(|line| line.split(' ').next()));
    assert!(names.contains(&"last-stand") && names.contains(&"training-sim"));
    let checked = folder.output(&format!("check {}", names.join(" ")));
    let passed = |kind| checked.matches(&format!(": ok ({kind})")).count();
    assert_eq!(passed("level") + passed("campaign"), names.len());
}

#[test]
fn no_order_of_the_computers_is_refused_on_any_built_in_level() {
    let folder = Folder::new();
    for line in folder.output("levels").lines() {
        let [level, mode] = [0, 1].map(|word| line.split_whitespace().nth(word).unwrap());
        let players = match mode {
            "horde" => "--marines tactician",
            _ => "--rebel-ai veteran",
        };
        let totals = folder.json(&format!("sim {level} --games 4 {players}"));
        assert_eq!(totals["refused"], 0, "{level}");
    }
}

#[test]
fn check_reports_each_file_with_the_line_of_its_fault() {
    let folder = Folder::new();
    folder.write("luke.xws", SQUAD);
    folder.write(
        "typo.ron",
        TRAINING_SIM.replace("rookiepilot", "rookypilot"),
    );
    let ran = folder.run("check luke.xws typo.ron absent.ron --json");
    assert_eq!(ran.status, Some(1));
    let files = &serde_json::from_str::<Value>(&ran.out).unwrap()["files"];
    let luke = json!({"path": "luke.xws", "kind": "squad", "ok": true, "problems": [], "warnings": [], "points": 32});
    assert_eq!(files[0], luke);
    let line = TRAINING_SIM
        .lines()
        .position(|line| line.contains("rookiepilot"))
        .unwrap()
        + 1;
    let problem = files[1]["problems"][0].as_str().unwrap();
    assert!(
        problem.starts_with(&format!("line {line}, "))
            && problem.contains("did you mean \"rookiepilot\""),
        "{problem}"
    );
    assert_eq!(files[2]["problems"], json!(["there is no such file"]));
}

#[test]
fn a_level_saved_on_windows_plays_the_same_games() {
    let folder = Folder::new();
    let typed = format!("\u{feff}// mine\n{LAST_STAND}")
        .replace('\n', "\r\n")
        .replace(".0", "")
        .replace("termagant", "Termagant");
    folder.write(
        "last-stand.ron",
        Vec::from_iter(typed.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    let play = |level| folder.json(&format!("sim {level} --games 2 --max-rounds 2"));
    assert_eq!(play("last-stand.ron"), play("last-stand"));
}

#[test]
fn a_squad_file_replaces_the_levels_own() {
    let folder = Folder::new();
    folder.write("luke.xws", SQUAD);
    folder.output("sim training-sim --games 1 --max-rounds 1 --rebel luke.xws --rebel-ai veteran --log a.jsonl");
    let start = lines_of(&folder.read("a.jsonl"), "start").remove(0);
    let luke = start["ships"]
        .as_array()
        .unwrap()
        .iter()
        .find(|ship| ship["side"] == "rebel")
        .unwrap();
    assert_eq!([&luke["pilot"], &luke["ai"]], ["lukeskywalker", "veteran"]);
    folder.output("sim training-sim --games 1 --max-rounds 1 --imperial luke.xws --log b.jsonl");
    let mirror = lines_of(&folder.read("b.jsonl"), "start").remove(0);
    assert_eq!(mirror["ships"][1]["pilot"], "lukeskywalker");
}

#[test]
fn an_imported_map_is_played() {
    let folder = Folder::new();
    let wall = json!([[{"x": 5, "y": 5}, {"x": 20, "y": 5}]]);
    let resolution = json!({"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 30, "y": 20}});
    folder.write(
        "yard.dd2vtt",
        json!({"resolution": resolution, "line_of_sight": wall}).to_string(),
    );
    folder.output("import yard.dd2vtt -o yard.ron --scale 2");
    folder.output("sim yard.ron --games 1 --max-rounds 1 --log a.jsonl");
    let start = lines_of(&folder.read("a.jsonl"), "start").remove(0);
    assert_eq!([&start["board"][0], &start["board"][1]], [60.0, 40.0]);
    assert_eq!(start["impassable"].as_array().unwrap().len(), 1);
}

#[test]
fn odds_are_exact() {
    let folder = Folder::new();
    for (question, field, exact) in [
        ("dogfight --attack 1 --defence 1", "mean", 0.5 * 5.0 / 8.0),
        (
            "dogfight --attack 2 --defence 0 --focus --lock",
            "mean",
            2.0 * 15.0 / 16.0,
        ),
        ("shoot tactical bolter termagant", "per_attack", 4.0 / 9.0),
        (
            "shoot Tactical BOLTER termagant --cover 4",
            "per_attack",
            2.0 / 9.0,
        ),
        ("melee termagant tactical", "per_attack", 1.0 / 18.0),
    ] {
        let answer = folder.json(&format!("odds {question}"))[field]
            .as_f64()
            .unwrap();
        assert!((answer - exact).abs() < 1e-9, "{question}: {answer}");
    }
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    let folder = Folder::new();
    folder.write("mine.ron", LAST_STAND);
    folder.write(
        "newer.ron",
        LAST_STAND.replace("format: 2", "format: 3, weather: Rain"),
    );
    for (arguments, status, complaint) in [
        ("sim last-stnad", 1, "did you mean \"last-stand\""),
        ("play newer.ron", 1, "newer release"),
        ("replay mine.ron --verify", 1, "not a saved game"),
        (
            "odds melee tacticle termagant",
            1,
            "did you mean \"tactical\"",
        ),
        (
            "sim training-sim --log mine.ron/log",
            1,
            "cannot be written",
        ),
        ("sim last-stand --games 0", 2, "--games"),
        ("sim last-stand --games 10000001", 2, "10000000"),
        ("sim last-stand --rebel-ai ace", 2, "for a dogfight"),
        ("sim training-sim --marines hold", 2, "for a horde"),
        (
            "sim last-stand --start-round 5 --max-rounds 2",
            2,
            "comes before",
        ),
        ("sim mine.ron --csv ./mine.ron", 2, "would be overwritten"),
    ] {
        folder.assert_refused(arguments, status, complaint);
    }
    assert_eq!(folder.read("mine.ron"), LAST_STAND);
}
