//! Every name and value of a file in order, whatever it means. The parsers lend slices of the text,
//! and a slice tells where it stands.

use std::fmt;
use std::ops::ControlFlow;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// One part of a path such as `terrain[3].height`.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    Field(&'a str),
    Index(usize),
}

impl Step<'_> {
    pub fn is(self, name: &str) -> bool {
        match self {
            Self::Field(field) => field.trim().eq_ignore_ascii_case(name),
            Self::Index(index) => name.parse() == Ok(index),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Item<'a> {
    Name(&'a str),
    Text(&'a str),
    Number(f64),
}

/// Where `part` starts, if it is a slice of `text`. A string with an escape in it is a copy.
pub fn offset_of(part: &str, text: &str) -> Option<usize> {
    let offset = part.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    (offset < text.len()).then_some(offset)
}

pub struct Walk<'a, F> {
    pub path: Vec<Step<'a>>,
    pub see: F,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Key<'a> {
    Lent(&'a str),
    Other(IgnoredAny),
}

impl<F: FnMut(&[Step], Item) -> ControlFlow<()>> Walk<'_, F> {
    fn tell<E: Error>(&mut self, item: Item) -> Result<(), E> {
        let flow = (self.see)(&self.path, item);
        flow.continue_value().ok_or_else(|| E::custom("enough"))
    }
}

impl<'a, F: FnMut(&[Step], Item) -> ControlFlow<()>> DeserializeSeed<'a> for &mut Walk<'a, F> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'a, F: FnMut(&[Step], Item) -> ControlFlow<()>> Visitor<'a> for &mut Walk<'a, F> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key()? {
            let name = if let Key::Lent(name) = key { name } else { "" };
            self.path.push(Step::Field(name));
            self.tell(Item::Name(name))?;
            map.next_value_seed(&mut *self)?;
            self.path.pop();
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<(), A::Error> {
        for index in 0.. {
            self.path.push(Step::Index(index));
            let next = list.next_element_seed(&mut *self)?;
            self.path.pop();
            if next.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_some<D: Deserializer<'a>>(self, from: D) -> Result<(), D::Error> {
        self.deserialize(from)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.tell(Item::Text(text))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.tell(Item::Number(number))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_none<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }
}
