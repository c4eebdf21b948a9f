//! Two slips of typing that the parsers only trip over, and cannot name.

use super::tokens::{Kind, Token, solid_tokens};
use crate::files::Fault;
use crate::files::error::Place;

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// The curly quote or decimal comma that made a parser stop at `place`, if one did.
pub fn at(text: &str, place: Place) -> Option<Fault> {
    let lines = text.split_inclusive('\n');
    let start: usize = lines.take(place.line.saturating_sub(1)).map(str::len).sum();
    let letters = text[start..].chars().take(place.column.saturating_sub(1));
    let stop = start + letters.map(char::len_utf8).sum::<usize>();
    // The parser stops within a token of the slip.
    let mut near: Vec<Token> = Vec::new();
    for token in solid_tokens(text) {
        near.push(token);
        if token.start > stop {
            break;
        }
        if near.len() > 4 {
            near.remove(0);
        }
    }
    let (offset, cause) = curly_quote(&near).or_else(|| decimal_comma(&near, stop))?;
    Some(Fault::at(Some(Place::after(&text[..offset])), cause))
}

fn curly_quote(near: &[Token]) -> Option<(usize, String)> {
    near.iter().find_map(|token| {
        // Text that a curly quote fails to close runs on over the comma or colon after it.
        let runs_on = |&(at, quote): &(usize, &str)| {
            token.kind == Kind::Other || token.text[at + quote.len()..].starts_with([':', ','])
        };
        let (at, quote) = token.text.match_indices(CURLY_QUOTES).find(runs_on)?;
        let cause = format!("{quote} is a curly quote; type a straight one, \"");
        Some((token.start + at, cause))
    })
}

fn decimal_comma(near: &[Token], stop: usize) -> Option<(usize, String)> {
    near.windows(3).rev().find_map(|three| {
        let [whole, comma, part] = three else {
            return None;
        };
        let is_decimal = comma.kind == Kind::Comma
            && whole.text.parse::<i32>().is_ok()
            && part.text.parse::<u32>().is_ok()
            && whole.range().end + 1 == part.start
            && (comma.start..=part.range().end).contains(&stop);
        let (before, after) = (whole.text, part.text);
        let cause = format!("{before},{after} has a decimal comma; write {before}.{after}");
        is_decimal.then_some((whole.start, cause))
    })
}
