use std::collections::BTreeMap;

use serde::Deserialize;

use super::*;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Yard {
    format: u32,
    name: String,
    walls: Vec<Wall>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wall {
    stuff: Stuff,
    height: f32,
    blocks_sight: Option<bool>,
}

#[derive(Debug, PartialEq, Deserialize)]
enum Stuff {
    Brick,
}

const CLEAN: &str = r#"Yard(
    format: 1,
    name: "Двор // \"東\" 1.0",
    walls: [
        (stuff: Brick, height: 2.0, blocks_sight: Some(true)),
        (stuff: Brick, height: 1.5)
    ]
)
"#;

fn text(bytes: impl Into<Vec<u8>>) -> Text {
    Text::new("yard", bytes, Limit::SMALL).unwrap()
}

fn complaint(bytes: impl Into<Vec<u8>>) -> String {
    let parsed = Text::new("yard", bytes, Limit::SMALL).and_then(|text| {
        text.require_format(1)?;
        text.ron::<Yard>()
    });
    parsed.unwrap_err().to_string()
}

#[test]
fn every_way_of_saving_gives_the_same_result() {
    let clean: Yard = text(CLEAN).ron().unwrap();
    assert_eq!(clean.name, "Двор // \"東\" 1.0");
    let marked = format!("\u{feff}{CLEAN}");
    let mut saved: Vec<Vec<u8>> = vec![marked.clone().into()];
    saved.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
    saved.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
    for (from, to) in [
        ("\n", "\r\n"),
        ("\n", " // note\r"),
        ("\n", " /* ( */ \t\n"),
        ("1.5)", "1.5,),"),
        ("2.0", "2"),
        ("    ", "\u{a0}"),
        ("format: 1", "FORMAT : 1.0"),
        ("Brick", "BRICK"),
        ("Yard", "yard"),
        ("blocks_sight: Some(true)", "BlocksSight: True"),
    ] {
        saved.push(CLEAN.replace(from, to).into());
    }
    for bytes in saved {
        assert_eq!(text(bytes).ron::<Yard>().unwrap(), clean);
    }
}

#[test]
fn a_misspelt_name_gets_its_place_and_the_nearest_valid_one() {
    assert_eq!(
        complaint(CLEAN.replace("height: 1.5", "hieght: 1.5")),
        "yard: line 6, column 24: there is no field \"hieght\"; did you mean \"height\"?"
    );
    assert_eq!(
        complaint(CLEAN.replace("Brick", "Brik")),
        "yard: line 5, column 17: there is no choice \"Brik\"; did you mean \"Brick\"?"
    );
}

#[test]
fn each_kind_of_bad_file_is_named() {
    let cases: [(Vec<u8>, &str); 10] = [
        (" // nothing\n".into(), "the file is empty"),
        (CLEAN[..CLEAN.len() - 2].into(), "ends too soon"),
        (
            format!("{CLEAN})").into(),
            "line 9, column 1: there is more text",
        ),
        (
            b"(\nname: \"caf\xe9\")".into(),
            "line 2, column 11: this is not UTF-8",
        ),
        (
            "(novelty: 1, format: 2)".into(),
            "column 14: this file is from a newer release",
        ),
        (
            CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "or UTF-16 with a byte-order mark",
        ),
        ("(format: 0.5)".into(), "expected a whole number"),
        ("1,".repeat(300_000).into(), "limit of 50000 items"),
        (
            "(\u{2003}format: 1)".into(),
            "column 2: there is an invisible",
        ),
        (vec![b' '; 5 << 20], "limit of 4 MB"),
    ];
    for (bytes, expected) in cases {
        let complaint = complaint(bytes);
        assert!(complaint.contains(expected), "{complaint}");
    }
}

#[test]
fn a_problem_is_placed_at_its_field_or_the_nearest_one_around_it() {
    let place = |field| text(CLEAN).places(&[field])[0].map(|at| (at.line, at.column));
    assert_eq!(place("walls[1].height"), Some((6, 24)));
    assert_eq!(place("walls[1].blocks_sight"), Some((6, 10)));
    assert_eq!(place("walls[7]"), Some((4, 5)));
    assert_eq!(place("height"), None);
}

#[test]
fn json_may_have_comments_trailing_commas_and_untidy_keys() {
    let typed = "// mine\n{\" Format\": 1.0, \"NAME\": \"A, ]\", /* none */ \"walls\": [],}";
    let yard: Yard = text(typed).json().unwrap();
    assert_eq!((yard.format, yard.name.as_str()), (1, "A, ]"));
    assert_eq!(text(typed).peek("name").unwrap(), "A, ]");
}

#[test]
fn json_columns_count_characters() {
    let error = text("{\"name\": \"東東\" x").json::<Yard>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "yard: line 1, column 15: expected `,` or `}`"
    );
}

#[test]
fn json_of_the_wrong_kind_is_named_in_plain_words() {
    let complaint = |height| {
        let error = text(format!("{{\"height\": {height}}}"))
            .json::<Wall>()
            .unwrap_err();
        error.faults[0].cause.clone()
    };
    assert_eq!(complaint("NaN"), "a number cannot be NaN or infinite");
    assert_eq!(
        complaint("\"2\""),
        "invalid type: string \"2\", expected a number"
    );
}

#[test]
fn a_fault_stays_one_short_line() {
    let error = text(CLEAN)
        .error_at("name", "戦\n".repeat(10_000))
        .to_string();
    assert!(error.len() < 700 && error.lines().count() == 1);
}

#[test]
fn a_decimal_comma_and_a_curly_quote_are_named() {
    assert_eq!(
        complaint(CLEAN.replace("1.5", "1,5")),
        "yard: line 6, column 32: 1,5 has a decimal comma; write 1.5"
    );
    let pair = |typed: &str| text(typed).ron::<(f32, f32)>().unwrap_err().to_string();
    assert!(pair("(12, 0,5)").ends_with("column 6: 0,5 has a decimal comma; write 0.5"));
    assert!(!pair("(1,2) 3").contains("decimal"));
    assert!(complaint(CLEAN.replace("name: \"", "name: “")).contains("“ is a curly quote"));
    assert!(complaint("(name: \"a”,\nblurb: \"b\")").contains("column 10: ” is a curly"));
    for (typed, slip) in [
        ("{“name”: \"a\"}", "column 2: “ is a curly quote"),
        ("{\"name”: \"a\"}", "column 7: ” is a curly quote"),
        ("{\"name\": \"a”,\n}", "column 12: ” is a curly quote"),
        ("{/* é\n */ / }", "line 2, column 5: this / starts no"),
        ("{/* é\n */ x}", "line 2, column 5: key must be"),
        ("{\"height\": 2,5}", "column 12: 2,5 has a decimal comma"),
    ] {
        let read = Text::new("yard", typed, Limit::SMALL).and_then(|text| text.json());
        let error = read.map(|_: serde_json::Value| ()).unwrap_err().to_string();
        assert!(error.contains(slip), "{error}");
    }
}

#[test]
fn a_picture_is_called_a_picture() {
    let complaint = complaint(b"\x89PNG\r\n\x1a\n\0\0".to_vec());
    assert!(complaint.contains("this is a picture"), "{complaint}");
}

#[test]
fn endless_brackets_are_refused() {
    let brackets = "[".repeat(100_000);
    let ron = text(&*brackets).ron::<ron::Value>().unwrap_err();
    let json = text(format!("{{\"a\": {brackets}")).json::<serde_json::Value>();
    for error in [ron, json.unwrap_err()] {
        assert!(error.to_string().ends_with("nest deeper than the limit"));
    }
}

#[test]
fn a_quoted_name_in_ron_keeps_its_capitals() {
    let read: Vec<BTreeMap<String, u8>> = text("[{\"My Level\": 1}]").ron().unwrap();
    assert_eq!(read[0]["My Level"], 1);
}

#[test]
fn slashes_in_a_string_are_no_comment() {
    assert_eq!(
        text(format!("// Mine.\n{CLEAN}")).comments(),
        ("// Mine.\n", false)
    );
    assert_eq!(text(format!("{CLEAN}/* Mine. */")).comments(), ("", true));
}

#[test]
fn a_no_break_space_in_a_name_is_kept() {
    let yard: Yard = text(CLEAN.replace("Двор ", "Двор\u{a0}")).ron().unwrap();
    assert!(yard.name.starts_with("Двор\u{a0}"));
}
