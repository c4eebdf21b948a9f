//! A RON or JSON file as people really save it, read within limits.

mod decode;
mod locate;
mod parse;
mod slips;
#[cfg(test)]
mod tests;
mod tidy;
mod tokens;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::error::{MOST_FAULTS_LISTED, Place, Trouble};
use super::{Fault, FileError};
use crate::table::Problem;
pub(super) use parse::ron_options;
use tokens::{Kind, Token, solid_tokens, tokens};

const MEGABYTE: usize = 1 << 20;
const DEEPEST_NESTING: usize = 48;
/// Of a name or a number that is not in quotes.
const LONGEST_WORD_BYTES: usize = 400;

/// How much a kind of file may hold. Both are checked before it is parsed.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    megabytes: usize,
    /// Names, numbers, strings, brackets and comments.
    items: usize,
}

impl Limit {
    /// Squads and settings.
    pub const SMALL: Self = Self::new(4, 100_000);
    /// Nearly all of a large level or map is its picture.
    pub const LEVEL: Self = Self::new(32, 400_000);
    pub const MAP: Self = Self::new(512, 4_000_000);
    /// Saves and records.
    pub const SAVE: Self = Self::new(80, 16_000_000);

    pub(super) const fn new(megabytes: usize, items: usize) -> Self {
        Self { megabytes, items }
    }

    fn check_size(self, name: &str, bytes: u64) -> Result<(), FileError> {
        if bytes <= (self.megabytes * MEGABYTE) as u64 {
            return Ok(());
        }
        let cause = format!("the file is larger than the limit of {} MB", self.megabytes);
        Err(FileError::new(name, cause).because(Trouble::Size))
    }

    /// Gives back what is about to be written to `path`, unless it could not be opened again.
    pub fn admit(self, path: &Path, bytes: impl Into<Vec<u8>>) -> Result<Vec<u8>, FileError> {
        Ok(Text::new(path.display().to_string(), bytes, self)?
            .text
            .into())
    }
}

/// On the command line, `-` stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file's name and text, kept together so that any fault can say where it is.
#[derive(Clone, Debug)]
pub struct Text {
    name: String,
    text: String,
}

impl Text {
    pub fn read(path: &Path, limit: Limit) -> Result<Self, FileError> {
        let name = path.display().to_string();
        let failed = |error| FileError::reading(path, &error);
        // A pipe has no size to check beforehand.
        let (source, size): (Box<dyn Read>, u64) = if is_dash(path) {
            (Box::new(std::io::stdin()), 0)
        } else if path.is_dir() {
            let error = FileError::new(name, "this is a folder, not a file");
            return Err(error.because(Trouble::System));
        } else {
            let file = File::open(path).map_err(failed)?;
            let size = file.metadata().map_err(failed)?.len();
            (Box::new(file), size)
        };
        limit.check_size(&name, size)?;
        let mut bytes = Vec::with_capacity(size as usize);
        source
            .take((limit.megabytes * MEGABYTE) as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(failed)?;
        Self::new(name, bytes, limit)
    }

    /// Text that is embedded or pasted. `name` stands for the file in errors.
    pub fn new(
        name: impl Into<String>,
        bytes: impl Into<Vec<u8>>,
        limit: Limit,
    ) -> Result<Self, FileError> {
        let (name, bytes) = (name.into(), bytes.into());
        limit.check_size(&name, bytes.len() as u64)?;
        let text = decode::decode(bytes).map_err(|fault| FileError::listing(&name, vec![fault]))?;
        let text = Self { name, text };
        text.check(limit)?;
        Ok(text)
    }

    /// Holds text that was read under a wide limit, before its kind was known, to a narrower one.
    pub fn check(&self, limit: Limit) -> Result<(), FileError> {
        limit.check_size(&self.name, self.text.len() as u64)?;
        let mut depth = 0_usize;
        for (count, token) in tokens(&self.text).enumerate() {
            match token.kind {
                Kind::Open => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                Kind::Word if token.text.len() > LONGEST_WORD_BYTES => {
                    let cause = format!(
                        "a name or number is longer than the limit of {LONGEST_WORD_BYTES} bytes"
                    );
                    return Err(self.error_at_offset(token.start, cause));
                }
                _ => {}
            }
            if depth > DEEPEST_NESTING {
                let cause = format!("brackets nest deeper than the limit of {DEEPEST_NESTING}");
                return Err(self.error_at_offset(token.start, cause));
            }
            if count >= limit.items {
                let cause = format!(
                    "the file holds more than the limit of {} items",
                    limit.items
                );
                let error = self.error_at_offset(token.start, cause);
                return Err(error.because(Trouble::Size));
            }
        }
        match solid_tokens(&self.text).next() {
            Some(_) => Ok(()),
            None => Err(self.error("the file is empty")),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The comments before anything else, as typed, and whether any come later.
    pub fn comments(&self) -> (&str, bool) {
        let start = solid_tokens(&self.text)
            .next()
            .map_or(0, |token| token.start);
        let (heading, body) = self.text.split_at(start);
        let has_more = tokens(body).any(|token| token.kind == Kind::Comment);
        (heading.trim_start(), has_more)
    }

    /// Fields and variants may be in any letter case, and `Some` may be left out.
    pub fn ron<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        parse::ron(&self.text).map_err(|fault| self.failing(fault))
    }

    /// For JSON that people edit: comments and trailing commas are allowed, and every key is read
    /// trimmed and in lower case.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        parse::json(&tidy::json(&self.text)).map_err(|fault| self.failing(fault))
    }

    /// For JSON that only this program writes.
    pub fn exact_json<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        parse::json(&self.text).map_err(|fault| self.failing(fault))
    }

    /// The name before the first bracket, or that bracket if there is no name.
    pub fn opening(&self) -> &str {
        self.first_token().map_or("", |token| token.text)
    }

    pub fn error_at_opening(&self, cause: String) -> FileError {
        self.error_at_offset(self.first_token().map_or(0, |token| token.start), cause)
    }

    /// Passes over RON's `#![...]` attributes.
    fn first_token(&self) -> Option<Token<'_>> {
        let mut tokens = solid_tokens(&self.text);
        loop {
            let token = tokens.next()?;
            if !self.text[token.start..].starts_with("#!") {
                return Some(token);
            }
            tokens.find(|token| token.text == "]");
        }
    }

    /// The first word of a field's value, without quotes, if the text has that field.
    pub fn peek(&self, field: &str) -> Option<&str> {
        let value = locate::field(&self.text, field)?.value?;
        let token = solid_tokens(&self.text[value..]).next()?;
        Some(token.text.trim_matches('"'))
    }

    /// Refuses a file whose `format` is past `newest`. Call it before parsing, since a newer
    /// format may not parse.
    pub fn require_format(&self, newest: u32) -> Result<(), FileError> {
        match self
            .peek("format")
            .and_then(|word| word.parse::<f64>().ok())
        {
            Some(format) if format > f64::from(newest) => {
                let cause = format!(
                    "this file is from a newer release of Empty Chair (its format is {format}, \
                     and this release reads up to {newest}); update to open it"
                );
                Err(self.error_at("format", cause).because(Trouble::Newer))
            }
            _ => Ok(()),
        }
    }

    /// A fault in the file as a whole.
    pub fn error(&self, cause: impl Into<String>) -> FileError {
        FileError::new(&self.name, cause)
    }

    /// A fault at a field such as `pilots[2].ship`.
    pub fn error_at(&self, field: &str, cause: impl Into<String>) -> FileError {
        self.failing(Fault::at(self.place_of(field), cause))
    }

    /// The errors among `problems`, each at the line of its field.
    pub fn refuse(&self, problems: &[Problem]) -> FileError {
        let errors = problems.iter().filter(|problem| problem.is_error());
        FileError::listing(&self.name, self.faults(errors))
    }

    /// Problems with the places of their fields. A long list ends in a count of the rest.
    pub fn faults<'a>(&self, problems: impl IntoIterator<Item = &'a Problem>) -> Vec<Fault> {
        let mut problems = problems.into_iter();
        let mut faults: Vec<Fault> = (problems.by_ref().take(MOST_FAULTS_LISTED))
            .map(|problem| Fault::at(self.place_of(&problem.field), problem.to_string()))
            .collect();
        match problems.count() {
            0 => {}
            more => faults.push(Fault::new(format!("and {more} more"))),
        }
        faults
    }

    fn place_of(&self, field: &str) -> Option<Place> {
        locate::field(&self.text, field).map(|found| Place::after(&self.text[..found.start]))
    }

    fn error_at_offset(&self, offset: usize, cause: String) -> FileError {
        let place = Some(Place::after(&self.text[..offset]));
        self.failing(Fault::at(place, cause))
    }

    fn failing(&self, fault: Fault) -> FileError {
        FileError::listing(&self.name, vec![fault])
    }
}
