//! Reads JSON so that an error names its place, such as `materials[2].emissiveFactor`.

use super::Error;
use core::fmt::Display;
use glam::Vec3;
use serde_json::value::{RawValue, Value};
use std::collections::BTreeMap;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The parts of a file that are needed. The rest, which may be huge, is only checked to be JSON.
const PARTS: [&str; 6] = ["asset", "extensions", "materials", "nodes", "scene", "scenes"];

/// The most bytes in those parts together, since they grow many times over when parsed: 32 MiB.
const MOST_BYTES: usize = 32 << 20;

/// The most bytes in a name. A light's is copied for each of its nodes.
const LONGEST_NAME: usize = 1024;

/// The needed parts of a file.
pub struct Root(Value);

impl Root {
    pub fn parse(json: &[u8]) -> Result<Self, Error> {
        let mut parts: BTreeMap<String, &RawValue> =
            serde_json::from_slice(json).map_err(|why| {
                // A number that stops after its point or its sign counts as invalid, not as unfinished.
                let ends_in_number =
                    matches!(json, [.., b'.' | b'-' | b'+'] | [.., b'0'..=b'9', b'e' | b'E']);
                let state = if why.is_eof() || ends_in_number { "cut off" } else { "broken" };
                Error::new(format!("its JSON is {state}: {why}"))
            })?;
        parts.retain(|key, _| PARTS.contains(&key.as_str()));
        let len: usize = parts.values().map(|part| part.get().len()).sum();
        if len > MOST_BYTES {
            return Err(Error::new(format!(
                "its materials, nodes, scenes and extensions have {len} bytes, and the limit is 32 MiB"
            )));
        }
        let parse = |(key, part): (String, &RawValue)| match serde_json::from_str(part.get()) {
            Ok(value) => Ok((key, value)),
            Err(why) => Err(Error::new(format!("its JSON is broken: {why} of `{key}`"))),
        };
        let root = Self(Value::Object(parts.into_iter().map(parse).collect::<Result<_, _>>()?));

        let version = root.get("asset")?.get("version")?;
        match version.text()? {
            None => Err(Error::new("it is not glTF: it has no `asset.version`")),
            Some(text) if text.split('.').next() == Some("2") => Ok(root),
            Some(_) => Err(version.wrong("2.0")),
        }
    }

    pub fn get(&self, key: &str) -> Result<Field<'_>, Error> {
        Field { value: &self.0, path: String::new() }.get(key)
    }
}

/// A value and its place. One that is left out is null, and so are all its members.
pub struct Field<'a> {
    value: &'a Value,
    path: String,
}

impl<'a> Field<'a> {
    pub fn is_there(&self) -> bool {
        !self.value.is_null()
    }

    /// An error that starts with the value's place, and goes on with `predicate`.
    pub fn error(&self, predicate: impl Display) -> Error {
        Error::new(format!("`{}` {predicate}", self.path))
    }

    /// The error for a value that is not what it should be.
    pub fn wrong(&self, wanted: &str) -> Error {
        const SHOWN: usize = 60;
        let whole = format!("{}", self.value);
        let start: String = whole.chars().take(SHOWN).collect();
        match self.value {
            Value::Null => self.error(format_args!("is missing: it must be {wanted}")),
            _ if start == whole => self.error(format_args!("must be {wanted}, not {whole}")),
            _ => self.error(format_args!("must be {wanted}, not {start}…")),
        }
    }

    /// What `read` makes of the value, if it is there.
    fn read<T>(
        &self,
        wanted: &str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        self.is_there().then(|| read(self.value).ok_or_else(|| self.wrong(wanted))).transpose()
    }

    pub fn get(&self, key: &str) -> Result<Self, Error> {
        let members = self.read("an object", Value::as_object)?;
        let value = members.and_then(|members| members.get(key)).unwrap_or(&Value::Null);
        let dot = if self.path.is_empty() { "" } else { "." };
        Ok(Self { value, path: format!("{}{dot}{key}", self.path) })
    }

    pub fn extension(&self, name: &str) -> Result<Self, Error> {
        self.get("extensions")?.get(name)
    }

    pub fn items(&self) -> Result<impl ExactSizeIterator<Item = Self> + use<'a>, Error> {
        let items = self.read("an array", Value::as_array)?.map_or(&[][..], Vec::as_slice);
        let path = self.path.clone();
        Ok(items
            .iter()
            .enumerate()
            .map(move |(at, value)| Self { value, path: format!("{path}[{at}]") }))
    }

    pub fn text(&self) -> Result<Option<&'a str>, Error> {
        self.read("a string", Value::as_str)
    }

    /// The object's `name`, unless that is empty.
    pub fn name(&self) -> Result<Option<&'a str>, Error> {
        let short = |value: &'a Value| value.as_str().filter(|name| name.len() <= LONGEST_NAME);
        let name = self.get("name")?.read("a string of at most 1024 bytes", short)?;
        Ok(name.filter(|name| !name.is_empty()))
    }

    /// An index into `count` things of some `kind`.
    pub fn index(&self, count: usize, kind: &str) -> Result<usize, Error> {
        let is_index = |own: &f64| own.fract() == 0.0 && (0.0..count as f64).contains(own);
        let wrong = || self.wrong(&format!("an index into the file's {count} {kind}"));
        self.value.as_f64().filter(is_index).map(|index| index as usize).ok_or_else(wrong)
    }

    pub fn number(&self, key: &str, default: f32) -> Result<f32, Error> {
        let number = self.get(key)?.read("a number that fits an f32", finite)?;
        Ok(number.map_or(default, |number| number as f32))
    }

    pub fn numbers<const N: usize>(&self, key: &str, default: [f64; N]) -> Result<[f64; N], Error> {
        let read = |value: &Value| all_finite(value)?.try_into().ok();
        Ok(self.get(key)?.read(&format!("{N} numbers"), read)?.unwrap_or(default))
    }

    /// Three channels. An alpha after them is passed over.
    pub fn color(&self, key: &str, default: Vec3) -> Result<Vec3, Error> {
        let read = |value: &Value| match all_finite(value)?[..] {
            [r, g, b] | [r, g, b, _] => Some(Vec3::new(r as f32, g as f32, b as f32)),
            _ => None,
        };
        Ok(self.get(key)?.read("a colour of 3 or 4 numbers", read)?.unwrap_or(default))
    }

    /// The names of the object's members that are there.
    pub fn keys(&self) -> Result<impl Iterator<Item = &'a str> + use<'a>, Error> {
        let members = self.read("an object", Value::as_object)?.into_iter().flatten();
        Ok(members.filter(|(_, value)| !value.is_null()).map(|(key, _)| key.as_str()))
    }
}

fn finite(value: &Value) -> Option<f64> {
    value.as_f64().filter(|&number| (number as f32).is_finite())
}

fn all_finite(value: &Value) -> Option<Vec<f64>> {
    value.as_array()?.iter().map(finite).collect()
}
