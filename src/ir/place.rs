//! Where something was written.

use super::Error;
use core::fmt;
use std::string::String;
use std::sync::Arc;

/// The text of a shader file.
#[derive(Debug)]
pub struct SourceFile {
    pub path: String,
    pub text: String,
}

/// A point in a shader file. It displays as its file and line.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<SourceFile>,
    /// Counted from 1, as the column's characters are.
    pub line: u32,
    pub column: u32,
    /// The call by which it was reached, if its function has been inlined there.
    pub call: Option<Arc<Self>>,
}

/// A point in a shader file, with the text of its line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The file's path.
    pub file: String,
    /// Its line, counted from 1.
    pub line: u32,
    /// Its character in that line, counted from 1.
    pub column: u32,
    /// The line's text.
    pub code: String,
}

impl Place {
    pub fn location(&self) -> Location {
        let code = self.source.text.lines().nth((self.line as usize).saturating_sub(1));
        let (file, line, column) = (self.source.path.clone(), self.line, self.column);
        Location { file, line, column, code: code.unwrap_or_default().into() }
    }

    /// The start of a line.
    pub fn new(source: &Arc<SourceFile>, line: u32) -> Self {
        Self { source: source.clone(), line, column: 1, call: None }
    }

    /// An error that starts with its file and line.
    pub fn error(&self, cause: impl fmt::Display) -> Error {
        Error::new(std::format!("{self}: {cause}"))
    }

    /// It, and then the calls by which it was reached.
    pub fn with_calls(&self) -> impl Iterator<Item = &Self> {
        core::iter::successors(Some(self), |place| place.call.as_deref())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.path, self.line)
    }
}
