//! Runs the RON and JSON parsers, and puts their complaints in plain words.

use std::borrow::Cow;

use ron::Error;
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::tidy;
use super::tokens::{Kind, solid_tokens};
use crate::files::Fault;
use crate::files::error::Place;
use crate::table::{nearest_name, plain_id};

/// Each respelling parses the text again, so the bytes read that way are bounded.
const RESPELLING_BUDGET: usize = 64 << 20;
const MOST_RESPELLINGS: usize = 200;
const LONGEST_CAUSE: usize = 400;
const CUT_SHORT: &str = "the file ends too soon; a closing bracket or quote may be missing";

pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Names of fields and variants may be in any letter case.
pub fn ron<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let mut text = tidy::ron(text);
    let mut respellings = (RESPELLING_BUDGET / text.len().max(1)).min(MOST_RESPELLINGS);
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
        Error::ExpectedIdentifier => "expected a name, without quotes".to_owned(),
        Error::ExpectedComma => "expected a comma or a closing bracket".to_owned(),
        Error::IntegerOutOfBounds => "this number is negative or too large".to_owned(),
        Error::TrailingCharacters => "there is more text after the closing bracket".to_owned(),
        other => {
            let words = other.to_string();
            let mut letters = words.chars();
            let first = letters.next().map(|first| first.to_ascii_lowercase());
            first.into_iter().chain(letters).collect()
        }
    };
    fault(place, cause)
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
    let typed = &typed[..typed.floor_char_boundary(LONGEST_CAUSE / 4)];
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
        let words = error.to_string();
        let cause = match words.rsplit_once(" at line ") {
            _ if error.is_eof() => CUT_SHORT,
            Some(("trailing characters", _)) => "there is more text after the closing bracket",
            Some((cause, _)) => cause,
            None => &words,
        };
        // serde_json counts columns in bytes.
        let line = text.split('\n').nth(error.line().saturating_sub(1));
        let line = line.unwrap_or_default();
        let place = Place {
            line: error.line().max(1),
            column: line[..line.ceil_char_boundary(error.column())]
                .chars()
                .count()
                .max(1),
        };
        fault(place, cause.to_owned())
    })
}

/// A cause can quote the file, and is cut so that it cannot quote megabytes of it.
fn fault(place: Place, mut cause: String) -> Fault {
    cause.truncate(cause.floor_char_boundary(LONGEST_CAUSE));
    Fault {
        place: Some(place),
        cause,
    }
}
