//! Just enough of RON's and JSON's shared syntax to measure a file, tidy it and find a field in it.
//! The real parsers judge whether it is well formed.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Open,
    Close,
    Comma,
    Colon,
    /// A name or a number.
    Word,
    Quoted,
    Comment,
    /// A space that the parsers do not take for one, such as a no-break space.
    OddSpace,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub start: usize,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Comment | Kind::OddSpace)
    }
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let (kind, length) = measure(rest)?;
        let token = Token {
            kind,
            start: text.len() - rest.len(),
            text: &rest[..length],
        };
        rest = &rest[length..];
        Some(token)
    })
}

/// The tokens that carry meaning.
pub fn solid_tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    tokens(text).filter(|token| !token.is_blank())
}

/// The kind and the length in bytes of the token that `rest` starts with.
fn measure(rest: &str) -> Option<(Kind, usize)> {
    let first = rest.chars().next()?;
    let through = |end: &str, from: usize| {
        let found = rest[from..].find(end);
        found.map_or(rest.len(), |at| from + at + end.len())
    };
    Some(match first {
        '(' | '[' | '{' => (Kind::Open, 1),
        ')' | ']' | '}' => (Kind::Close, 1),
        ',' => (Kind::Comma, 1),
        ':' => (Kind::Colon, 1),
        '"' => (Kind::Quoted, quoted_length(rest)),
        '/' if rest.starts_with("//") => (Kind::Comment, through("\n", 2)),
        '/' if rest.starts_with("/*") => (Kind::Comment, through("*/", 2)),
        'r' if rest[1..].trim_start_matches('#').starts_with('"') => {
            let opening = through("\"", 1);
            let closing = format!("\"{}", &rest[1..opening - 1]);
            (Kind::Quoted, through(&closing, opening))
        }
        _ if is_in_word(first) => {
            let end = rest.find(|letter| !is_in_word(letter));
            (Kind::Word, end.unwrap_or(rest.len()))
        }
        _ if is_odd_space(first) => (Kind::OddSpace, first.len_utf8()),
        _ => (Kind::Other, first.len_utf8()),
    })
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.' | '+' | '-')
}

/// Also the zero-width space, a stray byte-order mark, and the mark that ends a file in DOS.
fn is_odd_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

fn quoted_length(rest: &str) -> usize {
    let is_escaped = |at: usize| (at - rest[..at].trim_end_matches('\\').len()) % 2 == 1;
    rest.match_indices('"')
        .skip(1)
        .find(|(at, _)| !is_escaped(*at))
        .map_or(rest.len(), |(at, _)| at + 1)
}
