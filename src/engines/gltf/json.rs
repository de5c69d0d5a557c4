//! Reads JSON so that an error names its place, such as `materials[2].emissiveFactor`.

use super::Error;
use serde::de::DeserializeOwned;
use serde_json::value::{RawValue, Value};
use std::collections::BTreeMap;
use std::format;
use std::string::{String, ToString};

/// The parts of a file that are needed. The rest, which may be huge, is only checked to be JSON.
const PARTS: [&str; 6] = ["asset", "extensions", "materials", "nodes", "scene", "scenes"];

/// The most bytes in those parts together, since they grow many times over when parsed: 32 MiB.
const MOST_BYTES: usize = 32 << 20;

/// The needed parts of a file. Each record is read when it is needed, so a broken one that nothing
/// uses does no harm.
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
        let mut parts = Value::Object(parts.into_iter().map(parse).collect::<Result<_, _>>()?);
        drop_nulls(&mut parts);
        let root = Self(parts);

        match root.read::<Option<String>>("asset.version")? {
            None => Err(Error::new("it is not glTF: it has no `asset.version`")),
            Some(version) if version.split('.').next() == Some("2") => Ok(root),
            Some(_) => Err(root.wrong("asset.version", "2.0")),
        }
    }

    /// The value at a place, or its default if it is left out.
    pub fn read<T: DeserializeOwned + Default>(&self, place: &str) -> Result<T, Error> {
        let value = self.at(place)?;
        if value.is_null() {
            return Ok(T::default());
        }
        serde_path_to_error::deserialize(value).map_err(|error| {
            // serde's own messages end in ", expected a string". Those of `values.rs` are just that end.
            let why = error.inner().to_string();
            let wanted = why.rsplit(", expected ").next().unwrap_or(&why);
            match error.path().iter().len() {
                0 => self.wrong(place, wanted),
                _ => self.wrong(&format!("{place}.{}", error.path()), wanted),
            }
        })
    }

    /// The places of an array's items.
    pub fn items(&self, place: &str) -> Result<impl ExactSizeIterator<Item = String>, Error> {
        let len = match self.at(place)? {
            Value::Null => 0,
            Value::Array(items) => items.len(),
            _ => return Err(self.wrong(place, "an array")),
        };
        Ok((0..len).map(move |index| format!("{place}[{index}]")))
    }

    pub fn has(&self, place: &str) -> Result<bool, Error> {
        Ok(!self.at(place)?.is_null())
    }

    /// An index into `count` things of some `kind`.
    pub fn index(&self, place: &str, count: usize, kind: &str) -> Result<usize, Error> {
        let is_index = |own: &f64| own.fract() == 0.0 && (0.0..count as f64).contains(own);
        let wrong = || self.wrong(place, &format!("an index into the file's {count} {kind}"));
        self.at(place)?.as_f64().filter(is_index).map(|index| index as usize).ok_or_else(wrong)
    }

    /// The error for a value that is not what it should be.
    pub fn wrong(&self, place: &str, wanted: &str) -> Error {
        const SHOWN: usize = 60;
        let value = self.at(place).unwrap_or(&Value::Null);
        let whole = value.to_string();
        let start: String = whole.chars().take(SHOWN).collect();
        Error::new(match value {
            Value::Null => format!("`{place}` is missing: it must be {wanted}"),
            _ if start == whole => format!("`{place}` must be {wanted}, not {whole}"),
            _ => format!("`{place}` must be {wanted}, not {start}…"),
        })
    }

    /// A value that is left out is null, and so are all its members.
    fn at(&self, place: &str) -> Result<&Value, Error> {
        let Some((parent, step)) = place.rsplit_once(['.', '[']) else { return Ok(&self.0[place]) };
        let above = self.at(parent)?;
        match step.strip_suffix(']').and_then(|index| index.parse::<usize>().ok()) {
            Some(index) => Ok(&above[index]),
            None if above.is_object() || above.is_null() => Ok(&above[step]),
            None => Err(self.wrong(parent, "an object")),
        }
    }
}

/// Exporters write `null` for a member that they mean to leave out.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        Value::Object(members) => members.retain(|_, member| {
            drop_nulls(member);
            !member.is_null()
        }),
        _ => {}
    }
}
