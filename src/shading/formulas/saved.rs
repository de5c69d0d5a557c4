//! Loads the fields of a light that a text format may hold as something other than a number.
//!
//! Each is always saved as an f32, and a binary format is asked for just that, since it may be
//! unable to say what it holds.

use super::attenuation::UNLIMITED_RANGE;
use super::code;
use core::fmt;
use serde::de::{Deserialize, Deserializer, Error, Unexpected, Visitor};

/// A falloff's number or name.
pub(crate) fn falloff<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    Loader { names: code::FALLOFFS, null: None }.load(from)
}

/// A cone's number or name.
pub(crate) fn cone<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    Loader { names: code::CONES, null: None }.load(from)
}

/// A range, or the `null` that JSON has in place of an infinity.
pub(crate) fn range<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    Loader { names: &[], null: Some(UNLIMITED_RANGE) }.load(from)
}

/// What a field takes besides numbers, and the number that each stands for.
struct Loader {
    names: &'static [(&'static str, f32)],
    null: Option<f32>,
}

impl Loader {
    fn load<'de, D: Deserializer<'de>>(self, from: D) -> Result<f32, D::Error> {
        if from.is_human_readable() { from.deserialize_any(self) } else { f32::deserialize(from) }
    }
}

impl Visitor<'_> for Loader {
    type Value = f32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")?;
        for (index, (name, _)) in self.names.iter().enumerate() {
            write!(f, "{} `{name}`", if index == 0 { " or one of" } else { "," })?;
        }
        self.null.map_or(Ok(()), |_| f.write_str(" or null"))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<f32, E> {
        Ok(number as f32)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<f32, E> {
        Ok(number as f32)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<f32, E> {
        Ok(number as f32)
    }

    /// Formats in which every value is text hand over their numbers here too.
    fn visit_str<E: Error>(self, text: &str) -> Result<f32, E> {
        let named = self.names.iter().find(|(name, _)| *name == text).map(|&(_, number)| number);
        named.or(text.parse().ok()).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_unit<E: Error>(self) -> Result<f32, E> {
        self.null.ok_or_else(|| E::invalid_type(Unexpected::Unit, &self))
    }

    fn visit_none<E: Error>(self) -> Result<f32, E> {
        self.visit_unit()
    }
}
