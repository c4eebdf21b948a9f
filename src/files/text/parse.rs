//! Runs the RON and JSON parsers, and puts their complaints in plain words.

use std::borrow::Cow;

use ron::Error;
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::tokens::{Kind, solid_tokens};
use super::{slips, tidy};
use crate::files::Fault;
use crate::files::error::Place;
use crate::table::{nearest_name, plain_id};

/// Each respelling parses the text again, so the work done that way is bounded.
const RESPELLING_BUDGET: usize = 1_000_000;
/// A picture's bytes are much quicker to pass over than a list's items.
const BYTES_WORTH_AN_ITEM: usize = 1000;
const MOST_RESPELLINGS: usize = 200;
const MORE_TEXT: &str = "there is more text after the closing bracket";
const CUT_SHORT: &str = "the file ends too soon; a closing bracket or quote may be missing";

pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Names of fields and variants may be in any letter case.
pub fn ron<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let mut text = tidy::ron(text);
    let work = solid_tokens(&text).count() + text.len() / BYTES_WORTH_AN_ITEM;
    let mut respellings = (RESPELLING_BUDGET / work.max(1)).min(MOST_RESPELLINGS);
    loop {
        let error = match ron_options().from_str(&text) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let Some(respelt) = respelt(&text, &error.code).filter(|_| respellings > 0) else {
            return Err(ron_fault(&text, &error));
        };
        text = Cow::Owned(respelt);
        respellings -= 1;
    }
}

/// The text with the name mended, if only its case or underscores were wrong.
fn respelt(text: &str, error: &Error) -> Option<String> {
    let (typed, known, is_field) = match error {
        Error::NoSuchStructField {
            expected, found, ..
        } => (found, *expected, true),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => (found, *expected, false),
        Error::ExpectedDifferentStructName { expected, found } => {
            (found, std::slice::from_ref(expected), false)
        }
        _ => return None,
    };
    let right = known
        .iter()
        .find(|name| plain_id(name) == plain_id(typed))?;
    // A variant can also be the key of a map, where it looks like a field.
    [is_field, !is_field]
        .into_iter()
        .map(|is_field| tidy::respell(text, typed, right, is_field))
        .find(|respelt| respelt != text)
}

fn ron_fault(text: &str, error: &ron::error::SpannedError) -> Fault {
    let is_about_a_name = matches!(
        error.code,
        Error::NoSuchStructField { .. }
            | Error::NoSuchEnumVariant { .. }
            | Error::DuplicateStructField { .. }
            | Error::ExpectedDifferentStructName { .. }
    );
    let position = if is_about_a_name {
        error.span.start
    } else {
        error.span.end
    };
    let place = Place {
        line: position.line,
        column: position.col,
    };
    if let Some(slip) = slips::at(text, place) {
        return slip;
    }
    let is_at_end = place == Place::after(text) && is_left_open(text);
    let cause = match &error.code {
        _ if is_at_end => CUT_SHORT.to_owned(),
        Error::NoSuchStructField {
            expected, found, ..
        } => unknown("field", found, expected),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => unknown("choice", found, expected),
        Error::MissingStructField { field, .. } => format!("the field \"{field}\" is missing"),
        Error::DuplicateStructField { field, .. } => {
            format!("the field \"{field}\" is given twice")
        }
        Error::ExpectedString => "expected text in straight double quotes".to_owned(),
        Error::ExpectedFloat => "expected a number, such as 3 or 1.5".to_owned(),
        Error::ExpectedInteger => "expected a whole number".to_owned(),
        Error::ExpectedBoolean => "expected true or false".to_owned(),
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => {
            "expected the name of a field or a choice, without quotes or hyphens".to_owned()
        }
        Error::ExpectedComma => "expected a comma or a closing bracket".to_owned(),
        Error::IntegerOutOfBounds => "this number is negative or too large".to_owned(),
        Error::TrailingCharacters => MORE_TEXT.to_owned(),
        other => {
            let words = other.to_string();
            let mut letters = words.chars();
            let first = letters.next().map(|first| first.to_ascii_lowercase());
            first.into_iter().chain(letters).collect()
        }
    };
    Fault::at(Some(place), cause)
}

fn is_left_open(text: &str) -> bool {
    let count = |kind| {
        solid_tokens(text)
            .filter(|token| token.kind == kind)
            .count()
    };
    count(Kind::Open) > count(Kind::Close)
}

fn unknown(what: &str, typed: &str, known: &[&str]) -> String {
    match nearest_name(typed, known.iter().copied()) {
        Some(name) => format!("there is no {what} \"{typed}\"; did you mean \"{name}\"?"),
        None => format!(
            "there is no {what} \"{typed}\"; use one of {}",
            known.join(", ")
        ),
    }
}

pub fn json<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    serde_json::from_str(text).map_err(|error| {
        // serde_json counts columns in bytes, up to and including the character at fault.
        let line = text.split('\n').nth(error.line().saturating_sub(1));
        let line = line.unwrap_or_default();
        let (before, from) =
            line.split_at(line.floor_char_boundary(error.column().saturating_sub(1)));
        let place = Place {
            line: error.line().max(1),
            column: before.chars().count() + 1,
        };
        if let Some(slip) = slips::at(text, place) {
            return slip;
        }
        let words = error.to_string();
        let words = words
            .rsplit_once(" at line ")
            .map_or(words.as_str(), |(cause, _)| cause);
        match error.is_eof() {
            true => Fault::at(Some(place), CUT_SHORT),
            false => Fault::at(Some(place), plain_json_cause(words, from)),
        }
    })
}

/// serde's words for what it found and wanted, in a player's.
fn plain_json_cause(cause: &str, line: &str) -> String {
    let wanted = |kind: &str| match kind {
        "f32" | "f64" => Some("a number"),
        "u8" | "u16" | "u32" | "u64" | "usize" => Some("a whole number"),
        "a sequence" => Some("a list in square brackets"),
        _ if kind == "a map" || kind.starts_with("struct ") => Some("an object in braces"),
        _ => None,
    };
    match cause.rsplit_once(", expected ") {
        Some((found, kind)) => format!("{found}, expected {}", wanted(kind).unwrap_or(kind)),
        None if cause == "trailing characters" => MORE_TEXT.to_owned(),
        None if ["NaN", "Infinity"]
            .iter()
            .any(|word| line.starts_with(word)) =>
        {
            "a number cannot be NaN or infinite".to_owned()
        }
        None if cause == "expected value" => {
            "expected JSON: a number, text in straight double quotes, a list or an object"
                .to_owned()
        }
        None => cause.to_owned(),
    }
}
