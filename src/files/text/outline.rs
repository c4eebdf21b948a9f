//! What a file holds and where, before its kind is known.

use std::borrow::Cow;
use std::ops::ControlFlow::{self, Break, Continue};

use serde::de::DeserializeSeed;

use super::walk::{Item, Step, Walk, offset_of};
use super::{Text, ron_options};
use crate::files::error::Place;

impl Text {
    /// Goes as far as the syntax is sound, and says if that was to the end.
    fn walk(&self, see: impl FnMut(&[Step], Item) -> ControlFlow<()>) -> bool {
        let (text, path) = (self.source(), Vec::new());
        let walk = &mut Walk { path, see };
        if self.opening() == "{" {
            walk.deserialize(&mut serde_json::Deserializer::from_str(text))
                .is_ok()
        } else {
            ron_options().from_str_seed(text, walk).is_ok()
        }
    }

    pub(super) fn is_well_formed(&self) -> bool {
        self.walk(|_, _| Continue(()))
    }

    /// Squads and maps ignore unknown fields, so `Upgrades` would be lost unnoticed.
    /// Every byte keeps its offset.
    pub(super) fn with_plain_keys(&self) -> Cow<'_, str> {
        let text = self.source();
        let mut plain = Cow::Borrowed(text);
        self.walk(|_, item| {
            if let Item::Name(name) = item
                && (name.contains(|letter: char| letter.is_ascii_uppercase())
                    || name.trim() != name)
                && let Some(start) = offset_of(name, text)
                && text[..start].ends_with('"')
            {
                let end = start + name.len() + 1;
                let mut new = name.trim().to_ascii_lowercase() + "\"";
                new += &" ".repeat(end - start - new.len());
                plain.to_mut().replace_range(start..end, &new);
            }
            Continue(())
        });
        plain
    }

    /// From the first value on, past any comments and RON's `#![...]` attributes.
    pub(super) fn body(&self) -> &str {
        ron::Deserializer::from_str(&self.typed).map_or(&self.typed, |ron| ron.remainder())
    }

    /// The name before the first bracket, or that bracket if there is no name.
    pub fn opening(&self) -> &str {
        let body = self.body();
        let name = body.split(|letter: char| !letter.is_alphanumeric()).next();
        &body[..body.ceil_char_boundary(name.map_or(0, str::len).max(1).min(body.len()))]
    }

    /// The comments before anything else, as typed, and whether there are others.
    pub fn comments(&self) -> (&str, bool) {
        let body = self.body();
        let heading = &self.typed[..self.typed.len() - body.len()];
        if heading.contains("#![") {
            return ("", true);
        }
        // A slash that is in no string is in a comment.
        let mut quoted = 0;
        self.walk(|_, item| {
            if let Item::Text(text) = item {
                quoted += text.matches('/').count();
            }
            Continue(())
        });
        (heading.trim_start(), body.matches('/').count() != quoted)
    }

    /// The outermost fields, in lower case.
    pub fn fields(&self) -> Vec<String> {
        let mut fields = Vec::new();
        self.walk(|path, item| {
            if let ([_], Item::Name(name)) = (path, item) {
                fields.push(name.trim().to_ascii_lowercase());
            }
            Continue(())
        });
        fields
    }

    /// The text or number that an outermost field holds. Reads no further than that field.
    pub fn peek(&self, field: &str) -> Option<String> {
        let mut value = None;
        self.walk(|path, item| {
            value = match (path, item) {
                ([step], Item::Text(text)) if step.is(field) => Some(text.to_owned()),
                ([step], Item::Number(number)) if step.is(field) => Some(number.to_string()),
                _ => return Continue(()),
            };
            Break(())
        });
        value
    }

    /// For each field, the first name or string in it, or else in the nearest field around it.
    pub(super) fn places(&self, fields: &[&str]) -> Vec<Option<Place>> {
        let steps = |field: &&str| {
            let steps = field.split(['.', '[', ']']).filter(|step| !step.is_empty());
            Vec::from_iter(steps.map(str::to_owned))
        };
        let wanted = Vec::from_iter(fields.iter().map(steps));
        let (text, mut found) = (self.source(), vec![(0, None); fields.len()]);
        self.walk(|path, item| {
            if let Item::Name(word) | Item::Text(word) = item
                && let Some(offset) = offset_of(word, text)
            {
                for (steps, best) in wanted.iter().zip(&mut found) {
                    let shared = path.iter().zip(steps).take_while(|(at, to)| at.is(to));
                    let depth = shared.count();
                    if depth > best.0 {
                        *best = (depth, Some(offset));
                    }
                }
            }
            if fields.is_empty() {
                Break(())
            } else {
                Continue(())
            }
        });
        let place = |offset| {
            let before = &self.typed[..offset];
            Place::after(before.strip_suffix('"').unwrap_or(before))
        };
        Vec::from_iter(found.into_iter().map(|(_, offset)| offset.map(place)))
    }
}
