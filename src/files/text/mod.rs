//! A RON or JSON file as people really save it, read within limits.

mod causes;
mod lenient;
mod limit;
mod outline;
#[cfg(test)]
mod tests;
mod walk;

use std::io::Read;
use std::marker::PhantomData;
use std::path::Path;

use image::ImageFormat::{Gif, Jpeg, Png, WebP};
use ron::extensions::Extensions;
use serde::de::{DeserializeOwned, DeserializeSeed};

use super::error::{MOST_FAULTS_LISTED, Place, Trouble};
use super::{Fault, FileError};
use crate::storage::{self, Kind};
use crate::table::Problem;
use lenient::Lenient;
pub use limit::Limit;

const PICTURE: &str = "this is a picture, which holds no walls or rules; export the map as \
                       Universal VTT, or choose the picture as a level's mat in the editor";
const NOT_UNICODE: &str =
    "this is not UTF-8, or UTF-16 with a byte-order mark; save the file as UTF-8";

const NO_BREAK_SPACES: [char; 4] = ['\u{a0}', '\u{202f}', '\u{200b}', '\u{feff}'];

pub(super) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Parses a test's RON with the extensions that files have.
#[cfg(test)]
pub fn from_ron<T: DeserializeOwned>(text: &str) -> T {
    ron_options().from_str(text).unwrap()
}

/// A file's name and text, kept together so that any fault can say where it is.
#[derive(Clone, Debug)]
pub struct Text {
    name: String,
    typed: String,
    /// For JSON that has comments or trailing commas: the same bytes with spaces in their place.
    stripped: Option<String>,
}

impl Text {
    pub fn read(path: &Path, limit: Limit) -> Result<Self, FileError> {
        let name = path.display().to_string();
        let most = limit.bytes() + 1;
        let read = match storage::facts(path) {
            _ if storage::is_dash(path) => {
                let (mut input, mut bytes) = (std::io::stdin().take(most), Vec::new());
                input.read_to_end(&mut bytes).map(|_| bytes)
            }
            Some(facts) if facts.kind == Kind::Folder => {
                let error = FileError::new(name, "this is a folder, not a file");
                return Err(error.because(Trouble::System));
            }
            // A pipe has no size to check beforehand.
            facts => {
                limit.check_size(&name, facts.map_or(0, |facts| facts.bytes))?;
                storage::read(path, most)
            }
        };
        let bytes = read.map_err(|error| FileError::reading(path, &error))?;
        Self::new(name, bytes, limit)
    }

    /// Text that is embedded or pasted. `name` stands for the file in errors.
    pub fn new(
        name: impl Into<String>,
        bytes: impl Into<Vec<u8>>,
        limit: Limit,
    ) -> Result<Self, FileError> {
        let (name, bytes) = (name.into(), bytes.into());
        if let Ok(Png | Jpeg | WebP | Gif) = image::guess_format(&bytes) {
            return Err(FileError::new(name, PICTURE));
        }
        limit.check(&name, &bytes)?;
        // A byte-order mark overrides the encoding.
        let (decoded, _, is_broken) = encoding_rs::UTF_8.decode(&bytes);
        let typed = match decoded.contains('\n') {
            true => decoded.replace('\r', ""),
            false => decoded.replace('\r', "\n"),
        };
        drop(bytes);
        let mut text = Self {
            name,
            typed,
            stripped: None,
        };
        let broken = is_broken.then(|| text.typed.find(char::REPLACEMENT_CHARACTER));
        if let Some(offset) = broken.flatten().or_else(|| text.typed.find('\0')) {
            return Err(text.error_at_offset((offset, NOT_UNICODE.to_owned())));
        }
        // Text pasted from a web page is indented with these. A sound file has them only in names.
        if text.typed.contains(NO_BREAK_SPACES) && !text.is_well_formed() {
            text.typed = text.typed.replace(NO_BREAK_SPACES, " ");
        }
        match text.opening() {
            "" => return Err(text.error("the file is empty")),
            "{" => text.strip()?,
            _ => {}
        }
        Ok(text)
    }

    fn strip(&mut self) -> Result<(), FileError> {
        let mut stripped = self.typed.clone();
        if json_strip_comments::strip(&mut stripped).is_err() {
            let mut pairs = self.typed.bytes().zip(stripped.bytes());
            let slash = pairs.rposition(|(typed, left)| typed != left);
            let cause = "this / starts no comment".to_owned();
            return Err(self.error_at_offset((slash.unwrap_or(0), cause)));
        }
        self.stripped = (stripped != self.typed).then_some(stripped);
        Ok(())
    }

    /// Holds text that was read under a wide limit, before its kind was known, to a narrower one.
    pub fn check(&self, limit: Limit) -> Result<(), FileError> {
        limit.check(&self.name, self.typed.as_bytes())
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Names may be in any letter case, and `Some` may be left out.
    pub fn ron<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        let (mut text, start) = (self.typed.clone(), self.typed.len() - self.body().len());
        text[start..][..self.opening().len()].make_ascii_lowercase();
        if let Some(first) = text.get_mut(start..=start) {
            first.make_ascii_uppercase();
        }
        (ron_options().from_str_seed(&text, Lenient::<_, true>(PhantomData, &[])))
            .map_err(|error| self.error_at_offset(causes::ron(&text, &error)))
    }

    /// For JSON that people edit, whose keys are read trimmed and in lower case.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        self.json_from(
            &self.with_plain_keys(),
            Lenient::<_, false>(PhantomData, &[]),
        )
    }

    /// For JSON that only this program writes.
    pub fn exact_json<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        self.json_from(self.source(), PhantomData)
    }

    fn json_from<'a, S: DeserializeSeed<'a>>(
        &self,
        text: &'a str,
        seed: S,
    ) -> Result<S::Value, FileError> {
        let mut parser = serde_json::Deserializer::from_str(text);
        let parsed = seed
            .deserialize(&mut parser)
            .and_then(|value| parser.end().map(|()| value));
        parsed.map_err(|error| self.error_at_offset(causes::json(text, &error)))
    }

    fn source(&self) -> &str {
        self.stripped.as_ref().unwrap_or(&self.typed)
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

    pub fn error_at_opening(&self, cause: String) -> FileError {
        self.error_at_offset((self.typed.len() - self.body().len(), cause))
    }

    /// A fault at a field such as `pilots[2].ship`.
    pub fn error_at(&self, field: &str, cause: impl Into<String>) -> FileError {
        FileError::listing(&self.name, vec![Fault::at(self.places(&[field])[0], cause)])
    }

    /// The errors among `problems`, each at the line of its field.
    pub fn refuse(&self, problems: &[Problem]) -> FileError {
        let errors = problems.iter().filter(|problem| problem.is_error());
        FileError::listing(&self.name, self.faults(errors))
    }

    /// Problems with the places of their fields. A long list ends in a count of the rest.
    pub fn faults<'a>(&self, problems: impl IntoIterator<Item = &'a Problem>) -> Vec<Fault> {
        let mut problems = problems.into_iter();
        let listed = Vec::from_iter(problems.by_ref().take(MOST_FAULTS_LISTED));
        let fields = Vec::from_iter(listed.iter().map(|problem| problem.field.as_str()));
        let mut faults: Vec<Fault> = (self.places(&fields).into_iter().zip(listed))
            .map(|(place, problem)| Fault::at(place, problem.to_string()))
            .collect();
        match problems.count() {
            0 => {}
            more => faults.push(Fault::new(format!("and {more} more"))),
        }
        faults
    }

    fn error_at_offset(&self, (offset, cause): causes::Cause) -> FileError {
        let place = Place::after(&self.typed[..self.typed.floor_char_boundary(offset)]);
        FileError::listing(&self.name, vec![Fault::at(Some(place), cause)])
    }
}
