//! Campaigns on the command line.

use serde_json::Value;

use super::program::Folder;

const CAMPAIGN: &str = include_str!("../formats/2/campaign.ron");

/// With a small campaign and its level, in a folder of their own.
fn folder() -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("mine")).unwrap();
    folder.write("mine/picket.ron", CAMPAIGN);
    folder.write(
        "mine/campaign-level.ron",
        include_str!("../formats/2/campaign-level.ron"),
    );
    folder
}

fn total(counts: &Value) -> u64 {
    counts
        .as_object()
        .unwrap()
        .values()
        .map(|count| count.as_u64().unwrap())
        .sum()
}

#[test]
fn levels_gives_each_kind_and_a_campaign_for_each_game() {
    let listed = Folder::new().json("levels");
    let has = |kind: &str, mode: &str| {
        (listed["levels"].as_array().unwrap().iter())
            .any(|it| it["kind"] == kind && it["mode"] == mode)
    };
    for kind in ["level", "mission", "lesson", "campaign"] {
        assert!(has(kind, "horde") && has(kind, "dogfight"), "{kind}");
    }
}

#[test]
fn sim_plays_whole_runs_to_the_same_bytes_whatever_the_jobs() {
    let folder = folder();
    let [one, three] = [1, 3].map(|jobs| {
        let json = folder.output(&format!(
            "sim mine/picket.ron --games 6 --jobs {jobs} --json --csv runs.csv --log runs.jsonl"
        ));
        (json, folder.read("runs.csv"), folder.read("runs.jsonl"))
    });
    assert!(one == three);
    let result: Value = serde_json::from_str(&one.0).unwrap();
    assert_eq!(
        (
            total(&result["endings"]),
            &result["missions"]["First Watch"]
        ),
        (6, &6.into())
    );
    assert_eq!(
        (&result["games"], &result["refused"]),
        (&6.into(), &0.into())
    );
    assert_eq!(one.1.lines().count(), 7);
    assert_eq!(
        one.2.matches("{\"event\":\"end\"").count() as u64,
        total(&result["missions"])
    );
}

#[test]
fn sim_takes_what_is_preferred_and_lists_what_it_never_reached() {
    let folder = folder();
    let result = folder
        .json("sim mine/picket.ron --games 4 --prefer second-watch --prefer rest --csv runs.csv");
    assert_eq!(result["missions"]["Pursuit"], 0);
    assert!(
        folder
            .read("runs.csv")
            .lines()
            .skip(1)
            .all(|row| row.ends_with(",Rest"))
    );
}

#[test]
fn options_that_make_no_sense_are_refused() {
    let folder = folder();
    for (arguments, complaint) in [
        (
            "sim mine/picket.ron --prefer drll",
            "did you mean \"Drill\"",
        ),
        (
            "sim mine/picket.ron --rebel random",
            "--rebel is not for a campaign",
        ),
        (
            "sim mine/picket.ron --save a.json",
            "--save is not for a campaign",
        ),
        ("sim mine/picket.ron --marines hold", "are for a horde"),
        (
            "sim nine-days --start-round 3",
            "--start-round is not for a campaign",
        ),
        (
            "play nine-days --horde orks",
            "--horde is not for a campaign",
        ),
        (
            "sim training-sim --prefer rest",
            "--prefer is for a campaign",
        ),
    ] {
        folder.assert_refused(arguments, 2, complaint);
    }
}

#[test]
fn check_knows_a_campaign_and_its_save_and_says_where_one_is_wrong() {
    let folder = folder();
    folder.write("run.json", include_str!("../formats/2/campaign-run.json"));
    let files = &folder.json("check mine/picket.ron sixty-ships run.json")["files"];
    assert_eq!(
        [0, 1, 2].map(|index| &files[index]["kind"]),
        ["campaign", "campaign", "save"]
    );
    folder.write(
        "mine/bad.ron",
        CAMPAIGN.replace("[\"Desk Job\"]", "[\"Desk Jb\"]"),
    );
    for command in ["check", "sim", "play"] {
        folder.assert_refused(
            &format!("{command} mine/bad.ron"),
            1,
            "mine/bad.ron: line 35",
        );
    }
}
