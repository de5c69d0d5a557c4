//! The values of a file as serde reads them. One that is refused says what it must be.

use glam::Vec3;
use serde::Deserialize;
use serde_json::Value;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The most bytes in a name. A light's is copied for each of its nodes.
const LONGEST_NAME: usize = 1024;

/// Declares JSON objects, in which any member may be left out.
macro_rules! objects {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident { $($fields:tt)* })*) => {$(
        #[derive(Default, serde::Deserialize)]
        #[serde(default, rename_all = "camelCase", expecting = "an object")]
        $(#[$meta])*
        $vis struct $name {
            $($fields)*
            /// The other members. Without them serde would take an array for the object too.
            #[serde(flatten)]
            #[allow(dead_code, reason = "only some objects are asked for them")]
            $vis others: serde_json::Map<std::string::String, serde_json::Value>,
        }
    )*};
}

pub(super) use objects;

objects! {
    /// Any object.
    pub struct Object {}
}

/// A name, which is empty if it is left out.
#[derive(Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Name(pub String);

impl Name {
    /// The name, or another if it is empty.
    pub fn or(self, other: &str) -> String {
        if self.0.is_empty() { other.into() } else { self.0 }
    }
}

impl TryFrom<Value> for Name {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::String(name) if name.len() <= LONGEST_NAME => Ok(Self(name)),
            _ => Err(format!("a string of at most {LONGEST_NAME} bytes")),
        }
    }
}

/// A number, which may be left out.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Number(Option<f32>);

impl Number {
    pub fn or(self, default: f32) -> f32 {
        self.0.unwrap_or(default)
    }
}

impl TryFrom<Value> for Number {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, &'static str> {
        let number = finite(&value).ok_or("a number that fits an f32")?;
        Ok(Self(Some(number as f32)))
    }
}

/// Three channels, which may be left out. An alpha after them is passed over.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Color(Option<Vec3>);

impl Color {
    pub fn or(self, default: Vec3) -> Vec3 {
        self.0.unwrap_or(default)
    }
}

impl TryFrom<Value> for Color {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, &'static str> {
        match all_finite(&value).as_deref() {
            Some(&[r, g, b] | &[r, g, b, _]) => {
                Ok(Self(Some(Vec3::new(r as f32, g as f32, b as f32))))
            }
            _ => Err("a colour of 3 or 4 numbers"),
        }
    }
}

/// Exactly `N` numbers, which may be left out.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Numbers<const N: usize>(pub Option<[f64; N]>);

impl<const N: usize> TryFrom<Value> for Numbers<N> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let numbers = all_finite(&value).and_then(|numbers| numbers.try_into().ok());
        Ok(Self(Some(numbers.ok_or_else(|| format!("{N} numbers"))?)))
    }
}

fn finite(value: &Value) -> Option<f64> {
    value.as_f64().filter(|&number| (number as f32).is_finite())
}

fn all_finite(value: &Value) -> Option<Vec<f64>> {
    value.as_array()?.iter().map(finite).collect()
}
