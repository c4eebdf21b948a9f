//! Stands between a parser and the type that it fills, so that a name may be in any letter case
//! and `3.0` is a whole number. Everything else passes through.

use std::fmt;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use super::causes::{TOO_LARGE, TRUE_OR_FALSE, WHOLE};
use crate::table::plain_id;

type Names = &'static [&'static str];

/// Any of serde's parts, with the fields or choices that the next name should be one of. `RON`
/// says that `true` is a name too.
pub struct Lenient<T, const RON: bool>(pub T, pub Names);

impl<T, const RON: bool> Lenient<T, RON> {
    fn known<'a>(&self, typed: &'a str) -> &'a str {
        let alike = || self.1.iter().find(|name| plain_id(name) == plain_id(typed));
        if self.1.is_empty() || self.1.contains(&typed) {
            typed
        } else {
            alike().copied().unwrap_or(typed)
        }
    }
}

macro_rules! pass {
    ($($method:ident($($name:ident: $kind:ty),*))*) => {$(
        fn $method<V: Visitor<'a>>(self, $($name: $kind,)* visitor: V) -> Result<V::Value, D::Error> {
            self.0.$method($($name,)* Lenient::<_, RON>(visitor, &[]))
        }
    )*};
}

macro_rules! whole {
    ($($method:ident $kind:ty)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, D::Error> {
            match <f64 as serde::Deserialize>::deserialize(self.0)? {
                number if number.fract() != 0.0 => Err(Error::custom(WHOLE)),
                number if f64::from(number as $kind) != number => Err(Error::custom(TOO_LARGE)),
                number => visitor.visit_u64(number as u64),
            }
        }
    )*};
}

impl<'a, D: Deserializer<'a>, const RON: bool> Deserializer<'a> for Lenient<D, RON> {
    type Error = D::Error;

    whole!(deserialize_u8 u8 deserialize_u16 u16 deserialize_u32 u32);
    pass! {
        deserialize_any() deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_u64() deserialize_f32() deserialize_f64() deserialize_char() deserialize_str()
        deserialize_string() deserialize_bytes() deserialize_byte_buf() deserialize_option()
        deserialize_unit() deserialize_seq() deserialize_map() deserialize_ignored_any()
        deserialize_unit_struct(name: &'static str) deserialize_newtype_struct(name: &'static str)
        deserialize_tuple(length: usize) deserialize_tuple_struct(name: &'static str, length: usize)
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, D::Error> {
        if !RON {
            return self.0.deserialize_bool(visitor);
        }
        visitor.visit_bool(
            self.0
                .deserialize_identifier(Truth)
                .map_err(|_| D::Error::custom(TRUE_OR_FALSE))?,
        )
    }

    fn deserialize_identifier<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0
            .deserialize_identifier(Lenient::<_, RON>(visitor, self.1))
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0
            .deserialize_struct(name, fields, Lenient::<_, RON>(visitor, fields))
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        choices: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0
            .deserialize_enum(name, choices, Lenient::<_, RON>(visitor, choices))
    }
}

struct Truth;

impl Visitor<'_> for Truth {
    type Value = bool;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("true or false")
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<bool, E> {
        word.to_ascii_lowercase().parse().map_err(E::custom)
    }
}

macro_rules! hand_on {
    ($($method:ident($($value:ident: $kind:ty)?))*) => {$(
        fn $method<E: Error>(self $(, $value: $kind)?) -> Result<V::Value, E> {
            self.0.$method($($value)?)
        }
    )*};
}

impl<'a, V: Visitor<'a>, const RON: bool> Visitor<'a> for Lenient<V, RON> {
    type Value = V::Value;

    hand_on! {
        visit_bool(value: bool) visit_i64(value: i64) visit_u64(value: u64) visit_f32(value: f32)
        visit_f64(value: f64) visit_none() visit_unit()
    }

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.expecting(out)
    }

    fn visit_str<E: Error>(self, typed: &str) -> Result<V::Value, E> {
        let known = self.known(typed);
        self.0.visit_str(known)
    }

    fn visit_borrowed_str<E: Error>(self, typed: &'a str) -> Result<V::Value, E> {
        let known = self.known(typed);
        self.0.visit_borrowed_str(known)
    }

    fn visit_some<D: Deserializer<'a>>(self, from: D) -> Result<V::Value, D::Error> {
        self.0.visit_some(Lenient::<_, RON>(from, &[]))
    }

    fn visit_newtype_struct<D: Deserializer<'a>>(self, from: D) -> Result<V::Value, D::Error> {
        self.0.visit_newtype_struct(Lenient::<_, RON>(from, &[]))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, list: A) -> Result<V::Value, A::Error> {
        self.0.visit_seq(Lenient::<_, RON>(list, &[]))
    }

    fn visit_map<A: MapAccess<'a>>(self, map: A) -> Result<V::Value, A::Error> {
        self.0.visit_map(Lenient::<_, RON>(map, self.1))
    }

    fn visit_enum<A: EnumAccess<'a>>(self, choice: A) -> Result<V::Value, A::Error> {
        self.0.visit_enum(Lenient::<_, RON>(choice, self.1))
    }
}

impl<'a, S: DeserializeSeed<'a>, const RON: bool> DeserializeSeed<'a> for Lenient<S, RON> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'a>>(self, from: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(Lenient::<_, RON>(from, self.1))
    }
}

impl<'a, A: SeqAccess<'a>, const RON: bool> SeqAccess<'a> for Lenient<A, RON> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_element_seed(Lenient::<_, RON>(seed, &[]))
    }
}

impl<'a, A: MapAccess<'a>, const RON: bool> MapAccess<'a> for Lenient<A, RON> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_key_seed(Lenient::<_, RON>(seed, self.1))
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.0.next_value_seed(Lenient::<_, RON>(seed, &[]))
    }
}

impl<'a, A: EnumAccess<'a>, const RON: bool> EnumAccess<'a> for Lenient<A, RON> {
    type Error = A::Error;
    type Variant = Lenient<A::Variant, RON>;

    fn variant_seed<S: DeserializeSeed<'a>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, rest) = self.0.variant_seed(Lenient::<_, RON>(seed, self.1))?;
        Ok((name, Lenient(rest, &[])))
    }
}

impl<'a, A: VariantAccess<'a>, const RON: bool> VariantAccess<'a> for Lenient<A, RON> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.0.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.0.newtype_variant_seed(Lenient::<_, RON>(seed, &[]))
    }

    fn tuple_variant<V: Visitor<'a>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.0
            .tuple_variant(length, Lenient::<_, RON>(visitor, &[]))
    }

    fn struct_variant<V: Visitor<'a>>(
        self,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.0
            .struct_variant(fields, Lenient::<_, RON>(visitor, fields))
    }
}
