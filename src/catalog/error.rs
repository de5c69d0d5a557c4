//! The error of everything that is driven by the catalog.

use core::fmt;
use std::format;
use std::string::String;

/// What went wrong, in words for a person.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// An error with this message, as a [`Backend`](super::Backend) of your own may need.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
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

/// The error for an unknown name of some `kind`, with the nearest known one.
#[doc(hidden)]
pub fn nearest(kind: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Error {
    /// Enough of a name to recognise it. Comparing more would be slow.
    const SHOWN: usize = 60;

    let name: String = name.chars().take(SHOWN).collect();
    let likeness = |known: &str| -> f64 {
        strsim::normalized_damerau_levenshtein(&name, known) + strsim::jaro_winkler(&name, known)
    };
    let best =
        known.into_iter().max_by(|a, b| likeness(a.as_ref()).total_cmp(&likeness(b.as_ref())));
    let hint = best.map(|best| format!("; the nearest is `{}`", best.as_ref()));
    Error(format!("unknown {kind} `{}`{}", name.escape_debug(), hint.unwrap_or_default()))
}
