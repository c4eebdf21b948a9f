//! Finds a field such as `terrain[3].height` in RON or JSON text.

use super::tokens::{Kind, Token, solid_tokens};
use crate::table::plain_id;

pub struct Found {
    /// The offset of the deepest part of the path that the text holds.
    pub start: usize,
    /// The offset of the value, if the text holds the whole path.
    pub value: Option<usize>,
}

pub fn field(text: &str, path: &str) -> Option<Found> {
    let mut start = None;
    let mut value = 0;
    for step in path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
        let Some((entry, its_value)) = entry(&text[value..], step) else {
            return start.map(|start| Found { start, value: None });
        };
        start = Some(value + entry);
        value += its_value;
    }
    start.map(|start| Found {
        start,
        value: Some(value),
    })
}

/// The offsets of one entry of the container that `text` starts with, and of that entry's value.
fn entry(text: &str, step: &str) -> Option<(usize, usize)> {
    let mut tokens = solid_tokens(text).peekable();
    enter(&mut tokens)?;
    let wanted_index = step.parse::<usize>().ok();
    let wanted_key = plain_id(step);
    for index in 0.. {
        let first = *tokens.peek().filter(|token| token.kind != Kind::Close)?;
        let mut ahead = tokens.clone().skip(1);
        let is_key = ahead.next().is_some_and(|token| token.kind == Kind::Colon);
        if is_key && plain_id(first.text) == wanted_key {
            return Some((first.start, ahead.next()?.start));
        }
        if !is_key && wanted_index == Some(index) {
            return Some((first.start, first.start));
        }
        skip_entry(&mut tokens)?;
    }
    None
}

/// Passes a value's name and opening bracket, and any `Some(` or `#![...]` before them.
fn enter<'a>(tokens: &mut impl Iterator<Item = Token<'a>>) -> Option<()> {
    loop {
        let token = tokens.next()?;
        match token.kind {
            Kind::Open => return Some(()),
            Kind::Word if token.text == "Some" => drop(tokens.next()),
            Kind::Word => {}
            Kind::Other => drop(tokens.find(|token| token.text == "]")),
            _ => return None,
        }
    }
}

/// Passes everything up to the next entry of the same container.
fn skip_entry<'a>(tokens: &mut impl Iterator<Item = Token<'a>>) -> Option<()> {
    let mut depth = 0_usize;
    loop {
        match tokens.next()?.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.checked_sub(1)?,
            Kind::Comma if depth == 0 => return Some(()),
            _ => {}
        }
    }
}
