//! Rewrites what people type into what the parsers take. Every character keeps its line and, but
//! for a respelt name, its column, so that errors still point at the user's own text.

use std::borrow::Cow;

use super::tokens::{Kind, Token, tokens};

/// Replaces the tokens for which `change`, given a token and the kind of the next solid one, has
/// new text. Copies nothing if there are none.
fn rewrite<'a>(
    text: &'a str,
    change: impl Fn(Token<'_>, Option<Kind>) -> Option<String>,
) -> Cow<'a, str> {
    let mut rewritten = String::new();
    let mut copied = 0;
    let mut remaining = tokens(text);
    while let Some(token) = remaining.next() {
        let next = match token.kind {
            Kind::Word | Kind::Quoted | Kind::Comma => remaining.clone().find(|t| !t.is_blank()),
            _ => None,
        };
        if let Some(new) = change(token, next.map(|next| next.kind)) {
            rewritten.push_str(&text[copied..token.start]);
            rewritten.push_str(&new);
            copied = token.range().end;
        }
    }
    if copied == 0 {
        return Cow::Borrowed(text);
    }
    Cow::Owned(rewritten + &text[copied..])
}

pub fn ron(text: &str) -> Cow<'_, str> {
    rewrite(text, |token, _| match token.kind {
        Kind::OddSpace => Some(blank(token.text)),
        Kind::Word => plain_word(token.text),
        _ => None,
    })
}

/// For formats whose keys are all in lower case.
pub fn json(text: &str) -> Cow<'_, str> {
    rewrite(text, |token, next| match (token.kind, next) {
        (Kind::Comment | Kind::OddSpace, _) | (Kind::Comma, Some(Kind::Close)) => {
            Some(blank(token.text))
        }
        (Kind::Quoted, Some(Kind::Colon)) => plain_key(token.text),
        (Kind::Word, _) => plain_word(token.text),
        _ => None,
    })
}

/// Respells a RON name wherever it stands as a field, or wherever it stands as a value.
pub fn respell(text: &str, typed: &str, right: &str, is_field: bool) -> String {
    let respelt = rewrite(text, |token, next| {
        let in_place = (next == Some(Kind::Colon)) == is_field;
        (token.text == typed && in_place).then(|| right.to_owned())
    });
    respelt.into_owned()
}

fn blank(text: &str) -> String {
    let space = |letter| if letter == '\n' { '\n' } else { ' ' };
    text.chars().map(space).collect()
}

/// `True` as `true`, and `3.0` as `3`, which suits whole and decimal fields alike.
fn plain_word(word: &str) -> Option<String> {
    if let Some(truth) = ["true", "false"]
        .iter()
        .find(|t| t.eq_ignore_ascii_case(word))
    {
        return (*truth != word).then(|| (*truth).to_owned());
    }
    let (whole, fraction) = word.split_once('.')?;
    let is_whole = whole.parse::<u32>().is_ok() && fraction.bytes().all(|digit| digit == b'0');
    is_whole.then(|| format!("{whole:width$}", width = word.len()))
}

fn plain_key(quoted: &str) -> Option<String> {
    let key = quoted.strip_prefix('"')?.strip_suffix('"')?;
    let plain = key.trim().to_ascii_lowercase();
    let lost = key.chars().count() - plain.chars().count();
    (plain != key && !key.contains('\\')).then(|| format!("\"{plain}\"{}", " ".repeat(lost)))
}
