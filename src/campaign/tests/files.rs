use super::{beside_the_sample, sample, sample_text};
use crate::campaign::{Campaign, built_in, built_in_text};

#[test]
fn every_campaign_in_the_folder_is_built_in_and_has_no_problem() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/campaigns")).unwrap();
    assert_eq!(folder.count(), built_in().len());
    for campaign in built_in() {
        let text = built_in_text(campaign.id.as_ref()).unwrap();
        assert_eq!(Campaign::examine(&text).unwrap().1, []);
    }
}

#[test]
fn each_fault_is_told_with_its_line_and_cause() {
    let long = format!("name: \"{}\"", "n".repeat(40));
    let crowd = format!("roster: [{}", "(name: \"A\", kind: \"xwing\"),".repeat(20));
    for (old, new, line, cause) in [
        (
            "[\"Pursuit\",",
            "[\"Pursiut\",",
            31,
            "no battle or ending \"Pursiut\"; did you mean \"Pursuit\"",
        ),
        ("[\"Pursuit\", ", "[", 34, "no road leads to \"Pursuit\""),
        (
            "[\"Pursuit\",",
            "[\"Medals\",",
            31,
            "an ending cannot be one of a choice",
        ),
        (
            "[\"Desk Job\"]",
            "[\"Medals\"]",
            39,
            "no road leads to \"Desk Job\"",
        ),
        (
            "won: (next: [\"Medals\"])",
            "won: (next: [\"First Watch\"])",
            27,
            "might never end",
        ),
        (
            "next: [\"Second Watch\"]",
            "next: []",
            32,
            "from 1 to 3, not 0",
        ),
        (
            "campaign-level.ron",
            "last-stand",
            28,
            "is not a dogfight level",
        ),
        ("campaign-level.ron", "training-sim", 28, "has no mission"),
        (
            "campaign-level.ron",
            "gone.ron",
            28,
            "no built-in level, or file beside",
        ),
        (
            "campaign-level.ron",
            "../1/dogfight.ron",
            28,
            "must lie beside",
        ),
        (
            "campaign-level.ron",
            "records.json",
            28,
            "a level starts with",
        ),
        ("rival: 2", "rival: 9", 30, "ends with round 5"),
        ("\"ywing\"", "\"ywng\"", 10, "did you mean \"ywing\""),
        ("\"Cedar\"", "\"ash\"", 10, "another is called"),
        (
            "Card(\"predator\")",
            "Card(\"predatr\")",
            13,
            "did you mean \"predator\"",
        ),
        ("Card(\"predator\")", "Cover(4)", 13, "must be a Card"),
        (
            "what: \"academypilot\"",
            "what: \"99 academypilot\"",
            15,
            "1 to 30 ships",
        ),
        ("with skill 2", "with r2d2", 18, "Astromech"),
        ("name: \"Picket Duty\"", &long, 3, "limit of 36"),
        ("roster: [", &crowd, 7, "from 1 to 12, not 23"),
        ("format: 1", "format: 2", 2, "newer release"),
        ("prologue:", "prolog:", 6, "did you mean \"prologue\""),
    ] {
        let text = beside_the_sample(&sample_text().replacen(old, new, 1));
        let error = Campaign::parse(&text).unwrap_err().to_string();
        let is_it = |it: &str| {
            it.contains(&format!("campaign.ron: line {line},"))
                && it.to_lowercase().contains(&cause.to_lowercase())
        };
        assert!(error.lines().any(is_it), "{new}: {error}");
    }
}

#[test]
fn a_battle_stands_right_of_all_that_lead_to_it_and_the_endings_come_last() {
    assert_eq!(
        sample().file.map().columns,
        [vec![0], vec![1], vec![2], vec![3, 4]]
    );
}
