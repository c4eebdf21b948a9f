//! The complaints of the RON and JSON parsers, in a player's words.

use ron::Error;

use crate::table::nearest_name;

const MORE_TEXT: &str = "there is more text after the closing bracket";
const CUT_SHORT: &str = "the file ends too soon; a closing bracket or quote may be missing";
const TOO_DEEP: &str = "brackets nest deeper than the limit";
pub const TOO_LARGE: &str = "this number is negative or too large";
pub const TRUE_OR_FALSE: &str = "expected true or false";
pub const WHOLE: &str = "expected a whole number, such as 3";
const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// The offset in `text` at which it went wrong, and why.
pub type Cause = (usize, String);

pub fn ron(text: &str, error: &ron::error::SpannedError) -> Cause {
    let offset = |at: ron::error::Position| {
        let start = line_start(text, at.line);
        let letters = text[start..].chars().take(at.col.saturating_sub(1));
        start + letters.map(char::len_utf8).sum::<usize>()
    };
    let (name, stop) = (offset(error.span.start), offset(error.span.end));
    let cause = match &error.code {
        Error::NoSuchStructField {
            expected, found, ..
        } => return (name, unknown("field", found, expected)),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => return (name, unknown("choice", found, expected)),
        Error::ExpectedDifferentStructName { expected, found } => {
            return (name, unknown("name", found, &[expected]));
        }
        Error::DuplicateStructField { field, .. } => {
            return (name, format!("the field \"{field}\" is given twice"));
        }
        Error::MissingStructField { field, .. } => &format!("the field \"{field}\" is missing"),
        Error::Message(words) => return (stop, words.clone()),
        _ if stop == text.len() => CUT_SHORT,
        Error::ExpectedString => "expected text in straight double quotes",
        Error::ExpectedFloat => "expected a number, such as 3 or 1.5",
        Error::ExpectedInteger => WHOLE,
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => {
            "expected the name of a field or a choice, without quotes or hyphens"
        }
        Error::ExpectedComma | Error::ExpectedStructLikeEnd if text[stop..].starts_with('.') => {
            WHOLE
        }
        Error::ExpectedComma => "expected a comma or a closing bracket",
        Error::IntegerOutOfBounds => TOO_LARGE,
        Error::TrailingCharacters => MORE_TEXT,
        Error::ExceededRecursionLimit => TOO_DEEP,
        other => &other.to_string().replacen("Expected", "expected", 1),
    };
    slip(text, stop).unwrap_or((stop, cause.to_owned()))
}

pub fn json(text: &str, error: &serde_json::Error) -> Cause {
    // serde_json counts columns in bytes, up to and including the character at fault.
    let stop = (line_start(text, error.line()) + error.column()).saturating_sub(1);
    let stop = text.floor_char_boundary(stop);
    let words = error.to_string();
    let words = words.rsplit_once(" at line ").map_or(&*words, |(it, _)| it);
    if let Some((found, kind)) = words.rsplit_once(", expected ") {
        let wanted = match kind {
            "f32" | "f64" => "a number",
            "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number",
            "a sequence" => "a list in square brackets",
            _ if kind == "a map" || kind.starts_with("struct ") => "an object in braces",
            _ => kind,
        };
        return (stop, format!("{found}, expected {wanted}"));
    }
    let cause = match words {
        _ if error.is_eof() => CUT_SHORT,
        "trailing characters" => MORE_TEXT,
        "recursion limit exceeded" => TOO_DEEP,
        _ if text[stop..].starts_with("NaN") || text[stop..].starts_with("Infinity") => {
            "a number cannot be NaN or infinite"
        }
        "expected value" => {
            "expected JSON: a number, text in straight double quotes, a list or an object"
        }
        other => other,
    };
    slip(text, stop).unwrap_or((stop, cause.to_owned()))
}

fn line_start(text: &str, line: usize) -> usize {
    let lines = text.split_inclusive('\n');
    lines.take(line.saturating_sub(1)).map(str::len).sum()
}

fn unknown(what: &str, typed: &str, known: &[&str]) -> String {
    let advice = match nearest_name(typed, known.iter().copied()) {
        Some(name) => format!("did you mean \"{name}\"?"),
        None => format!("use one of {}", known.join(", ")),
    };
    format!("there is no {what} \"{typed}\"; {advice}")
}

/// A slip of typing that the parsers only trip over, and cannot name.
fn slip(text: &str, stop: usize) -> Option<Cause> {
    let (before, after) = text.split_at(stop);
    // Text that a curly quote fails to close runs on over a comma or a colon to the next quote.
    let run_on = || {
        let is_line_end = after.starts_with('\n').then_some(before);
        let inside = before.trim_end().strip_suffix('"').or(is_line_end)?;
        let start = inside.rfind('"')?;
        let mut quotes = inside[start..].match_indices(CURLY_QUOTES);
        let runs_on = |end: usize| inside[start + end..].starts_with([':', ',']);
        let (at, _) = quotes.find(|(at, quote)| runs_on(at + quote.len()))?;
        Some(start + at)
    };
    let quote = (after.starts_with(CURLY_QUOTES).then_some(stop)).or_else(run_on);
    if let Some(at) = quote {
        let quote = text[at..].chars().next()?;
        let cause = format!("{quote} is a curly quote; type a straight one, \"");
        return Some((at, cause));
    }
    let is_unseen = |letter: &char| {
        !matches!(letter, ' ' | '\t' | '\n') && (letter.is_whitespace() || letter.is_control())
            || matches!(letter, '\u{200b}' | '\u{feff}')
    };
    if let Some(letter) = after.chars().next().filter(is_unseen) {
        let code = u32::from(letter);
        let cause = format!("there is an invisible character here, U+{code:04X}; delete it");
        return Some((stop, cause));
    }
    let in_number = |letter: char| letter.is_ascii_digit() || matches!(letter, ',' | '.');
    let start = before.trim_end_matches(in_number).len();
    let number = text[start..].split(|letter| !in_number(letter)).next()?;
    let (whole, part) = number.trim_end_matches(',').split_once(',')?;
    let cause = format!("{whole},{part} has a decimal comma; write {whole}.{part}");
    (whole.parse::<u32>().is_ok() && part.parse::<u32>().is_ok()).then_some((start, cause))
}
