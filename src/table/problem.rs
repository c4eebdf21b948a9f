//! What is wrong with a level or a squad, as `check` and the editor list it.

use std::fmt;

use super::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It cannot be played.
    Error,
    /// It can be played, though probably not as meant.
    Warning,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    /// The field at fault, as a path such as `terrain[3].height`.
    pub field: String,
    pub cause: String,
    /// Where on the board to look.
    pub at: Option<Vector>,
}

impl Problem {
    pub fn error(field: impl Into<String>, cause: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            field: field.into(),
            cause: cause.into(),
            at: None,
        }
    }

    pub fn warning(field: impl Into<String>, cause: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(field, cause)
        }
    }

    /// An id that names nothing, with the nearest one that does.
    pub fn unknown<'a>(
        field: impl Into<String>,
        kind: &str,
        id: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let hint = nearest_name(id, known)
            .map(|name| format!("; did you mean \"{name}\"?"))
            .unwrap_or_default();
        Self::error(field, format!("there is no {kind} \"{id}\"{hint}"))
    }

    pub fn at(self, at: Vector) -> Self {
        Self {
            at: Some(at),
            ..self
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.field.is_empty() {
            out.write_str(&self.cause)
        } else {
            write!(out, "{}: {}", self.field, self.cause)
        }
    }
}

/// An id without the letter case, spaces and punctuation that people vary.
pub fn plain_id(id: &str) -> String {
    id.chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// The known name that `typed` is most likely a misspelling of.
pub fn nearest_name<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs length times length, and no real name is this long.
    let typed: String = plain_id(typed).chars().take(64).collect();
    known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &plain_id(name)), name))
        .filter(|(likeness, _)| *likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}
