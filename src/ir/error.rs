//! The one error type, and the suggestion of a known name for an unknown one.

use core::fmt;
use std::io;
use std::string::{String, ToString};
#[cfg(feature = "catalog")]
use std::{format, vec::Vec};

/// What went wrong, in words for a person.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// An error with this message, as a [`Backend`](crate::catalog::Backend) of your own may need.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// The known name that `name` is most likely a slip for, if any is near enough.
    #[cfg(feature = "catalog")]
    pub fn suggestion<T: AsRef<str>>(name: &str, known: impl IntoIterator<Item = T>) -> Option<T> {
        /// The share of the letters that must need no edit.
        const NEAR: f64 = 0.6;
        /// From this length on, a part of a name is near it too: `schlick` for `fresnel_schlick`.
        const SHORTEST_PART: usize = 4;

        let name = shortened(name).to_lowercase();
        let likeness = |known: T| -> Option<(f64, T)> {
            let own = known.as_ref().to_lowercase();
            let kept = strsim::normalized_damerau_levenshtein(&name, &own);
            let is_near = kept >= NEAR || name.len() >= SHORTEST_PART && own.contains(&name);
            is_near.then(|| (kept + strsim::jaro_winkler(&name, &own), known))
        };
        let near = known.into_iter().filter_map(likeness);
        near.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, known)| known)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The message as it is, since that is what `unwrap` and a test's `?` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self(error.to_string())
    }
}

/// The error for an unknown name of some `kind`. It has the nearest known name if one is near, and
/// otherwise all of them if they are few.
#[cfg(feature = "catalog")]
pub fn nearest(kind: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Error {
    const FEW: usize = 10;

    let known: Vec<String> = known.into_iter().map(|own| own.as_ref().into()).collect();
    let hint = match Error::suggestion(name, &known) {
        Some(near) => format!("; the nearest is `{near}`"),
        None if (1..=FEW).contains(&known.len()) => format!("; known: `{}`", known.join("`, `")),
        None => String::new(),
    };
    Error(format!("unknown {kind} `{}`{hint}", shortened(name).escape_debug()))
}

/// Enough of a name to recognise it. Comparing more would be slow.
#[cfg(feature = "catalog")]
fn shortened(name: &str) -> String {
    name.chars().take(60).collect()
}
