use super::*;
use crate::dogfight::Faction;
use crate::files::{FileError, Limit, Text};
use crate::table::Dice;

fn text(json: &str) -> Text {
    Text::new("squad.xws", json.as_bytes().to_vec(), Limit::SMALL).unwrap()
}

fn import(json: &str) -> Result<Import, FileError> {
    read(&text(json))
}

fn refusal(json: &str) -> String {
    read_legal(&text(json), 100).unwrap_err().to_string()
}

#[test]
fn a_written_squad_reads_back_the_same() {
    let dice = &mut Dice::new(1);
    let random = (0..40).map(|index| Squad::random(Faction::ALL[index % 3], 100, dice));
    for squad in random.chain(Squad::ready_made().iter().cloned()) {
        let read = read_legal(&text(&write(&squad)), 100).unwrap();
        assert_eq!(
            (write(&read), read.points()),
            (write(&squad), squad.points())
        );
    }
}

#[test]
fn old_names_and_loose_fields_are_read() {
    let read = import(
        r#"{"faction": "Rebels", "version": "0.1.0", "points": "35", "vendor": {"x": {}}, "name": null, "pilots": [
            {"name": "Luke Skywalker", "ship": "X-Wing", "points": 35, "vendor": {"x": {"id": 3}}, "upgrades":
                {"elitepilottalent": ["deadeye"], "astromechdroid": ["r2f2"], "modification": ["stealthdevice"]}},
            {"name": "rookiepilot", "ship": "xwing", "upgrades": {}}]}"#,
    )
    .unwrap();
    assert_eq!(
        (read.squad.points(), read.squad.name.as_str(), read.problems),
        (56, "Rebel squad", vec![])
    );
    let vader = r#"{"faction": "empire", "version": 4.2, "pilots": [{"name": "darthvader", "ship": "tieadv"}]}"#;
    assert_eq!(read_legal(&text(vader), 100).unwrap().points(), 29);
}

#[test]
fn every_unknown_card_is_named_and_the_rest_can_fly() {
    let json = r#"{"faction": "rebel", "pilots": [
        {"name": "chewbacca", "ship": "yt1300", "upgrades": {"crew": ["r2d9", "gunner"], "system": ["flakscreen"]}},
        {"name": "cr90fore", "ship": "cr90corvette"},
        {"name": "wedgeantilles", "ship": "awing"}]}"#;
    let read = import(json).unwrap();
    let named = [
        "upgrade \"r2d9\"",
        "upgrade \"flakscreen\"",
        "ship \"cr90corvette\"",
        "pilot \"cr90fore\"",
        "pilot \"wedgeantilles\"",
    ];
    assert_eq!(read.unknown, named);
    assert_eq!(
        (read.squad.points(), read.squad.problems(100, "")),
        (47, vec![])
    );
    let refusal = refusal(json);
    assert!(
        refusal.contains("line 3")
            && refusal.contains("\"cr90corvette\"")
            && refusal.contains("\"flakscreen\""),
        "{refusal}"
    );
}

#[test]
fn a_misspelt_card_gets_a_hint() {
    let json =
        r#"{"faction": "imperial", "pilots": [{"name": "howlruner", "ship": "tiefighter"}]}"#;
    assert!(refusal(json).contains("did you mean \"howlrunner\""));
}

#[test]
fn an_illegal_squad_loads_and_is_marked() {
    let han = r#"{"name": "hansolo", "ship": "yt1300"}"#;
    let json = format!(r#"{{"faction": "rebel", "points": 12, "pilots": [{han}, {han}, {han}]}}"#);
    assert_eq!(import(&json).unwrap().squad.points(), 138);
    let refusal = refusal(&json);
    assert!(
        refusal.contains("138 points is over") && refusal.contains("Han Solo is unique"),
        "{refusal}"
    );
}

#[test]
fn second_edition_prices_get_a_warning() {
    let read = import(
        r#"{"faction": "imperial", "pilots": [{"name": "academypilot", "ship": "tiefighter", "points": 23}]}"#,
    );
    let problems = read.unwrap().problems;
    assert!(
        matches!(&problems[..], [only] if !only.is_error() && only.cause.contains("second-edition"))
    );
}

#[test]
fn what_cannot_be_flown_is_refused_with_its_cause() {
    for (json, cause) in [
        (
            r#"{"faction": "rebelalliance", "pilots": [{"id": "lukeskywalker", "ship": "t65xwing"}]}"#,
            "second-edition",
        ),
        (
            r#"{"faction": "imperial", "pilots": [{"id": "academypilot", "ship": "tielnfighter"}]}"#,
            "second-edition",
        ),
        (
            r#"{"faction": "scum", "pilots": [{"name": "cartelspacer", "ship": "m3ainterceptor", "upgrades": {"cannon": ["manglercannon"]}}]}"#,
            "Interceptor would give it one",
        ),
        (
            r#"{"faction": "rebel", "pilots": [{"name": "academypilot", "ship": "tiefighter"}]}"#,
            "does not fly for",
        ),
        (
            r#"{"faction": "rebel", "pilots": [{"name": "rookiepilot"}]}"#,
            "a name and a ship",
        ),
        (r#"{"faction": "rebel", "pilots": []}"#, "1 to 16 ships"),
        (r#"{"pilots": []}"#, "needs a faction"),
        (r#"{"container": []}"#, "1 to 256 squads"),
        ("{\"faction\": \"rebel\", \"pilots\": []}\n}", "line 2"),
    ] {
        let refusal = refusal(json);
        assert!(
            refusal.contains(cause) && refusal.contains("squad.xws"),
            "{refusal}"
        );
    }
}

#[test]
fn a_container_gives_all_its_squads() {
    let squads: Vec<_> = Squad::ready_made().iter().map(write).collect();
    let container = text(&format!(r#"{{"container": [{}]}}"#, squads.join(",")));
    let read: Vec<_> = read_all(&container)
        .unwrap()
        .iter()
        .map(|import| write(&import.squad))
        .collect();
    assert_eq!(read, squads);
}

#[test]
fn no_upgrades_may_be_an_empty_list() {
    let with = |upgrades| {
        let pilot =
            format!(r#"{{"name": "rookiepilot", "ship": "xwing", "upgrades": {upgrades}}}"#);
        read_legal(
            &text(&format!(r#"{{"faction": "rebel", "pilots": [{pilot}]}}"#)),
            100,
        )
    };
    for none in ["{}", "[]", "null"] {
        assert_eq!(with(none).unwrap().points(), 21);
    }
    let refusal = with(r#"["r2d2"]"#).unwrap_err().to_string();
    assert!(
        refusal.ends_with("expected an object in braces"),
        "{refusal}"
    );
}

#[test]
fn a_shared_id_is_told_by_its_faction_ship_and_slot() {
    let ship = |faction, name, ship, upgrades| {
        let json = format!(
            r#"{{"faction": "{faction}", "pilots": [{{"name": "{name}", "ship": "{ship}", "upgrades": {{{upgrades}}}}}]}}"#
        );
        read_legal(&text(&json), 100).unwrap().ships.remove(0)
    };
    assert_eq!(
        ship("imperial", "bobafett", "firespray31", "").pilot.id,
        "bobafett"
    );
    assert_eq!(
        ship("scum", "bobafett", "firespray31", "").pilot.id,
        "bobafett.scum"
    );
    assert_eq!(
        ship("rebel", "sabinewren-swx59", "sabinestiefighter", "")
            .pilot
            .id,
        "sabinewren.tiefighter"
    );
    let norra = ship(
        "rebel",
        "norrawexley",
        "arc170",
        r#""crew": ["r2d2"], "droid": ["chopper"]"#,
    );
    assert_eq!(
        Vec::from_iter(norra.upgrades.iter().map(|card| &card.id)),
        ["r2d2-swx22", "chopper-swx72"]
    );
}

#[test]
fn what_only_errata_outlawed_flies_with_a_warning() {
    let json = r#"{"faction": "scum", "pilots": [{"name": "contractedscout", "ship": "jumpmaster5000", "upgrades": {"torpedo": ["plasmatorpedoes"]}}]}"#;
    assert!(read_legal(&text(json), 100).unwrap().is_outlawed());
    assert!(
        matches!(&import(json).unwrap().problems[..], [only] if !only.is_error() && only.cause.contains("errata"))
    );
}

#[test]
fn obstacles_and_the_damage_deck_are_kept_or_warned_of() {
    let with = |extras| {
        import(&format!(r#"{{"faction": "rebel", {extras}, "pilots": [{{"name": "rookiepilot", "ship": "xwing"}}]}}"#)).unwrap()
    };
    let squad = with(r#""damagedeck": "core2", "obstacles": ["coreasteroid0", "core2asteroid5", "yt2400debris1"]"#).squad;
    assert_eq!(
        (squad.deck, squad.obstacles.len()),
        (Some(DeckKind::Core2), 3)
    );
    assert_eq!(import(&write(&squad)).unwrap().squad, squad);
    let odd = with(r#""damagedeck": "core3", "obstacles": ["moon"]"#).problems;
    assert!(odd.len() == 2 && odd.iter().all(|problem| !problem.is_error()));
}
