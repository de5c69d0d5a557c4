//! What is known of a parameter's values, and what is only guessed.

use super::{Domain, Function};
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

/// Who says what values a parameter has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "read"), allow(dead_code, reason = "only shader files need all of it"))]
pub(crate) enum Source {
    /// The user, in arguments or in Rust.
    Given,
    /// A `// rimlight:` comment.
    Comment,
    /// A hint in the shader file.
    File,
    Engine,
    /// What an earlier stage of the pipeline writes.
    Stage,
    /// The parameter's type.
    Type,
    /// rimlight, of its own functions.
    Library,
    /// Nobody: the name suggests them, or nothing does.
    #[default]
    Guess,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Known {
    /// The values that are taken to occur.
    pub usual: Domain,
    /// The values outside which it cannot lie, if that is known. An end may be infinite.
    pub possible: Option<Domain>,
    pub source: Source,
    /// The name of the engine's value that it is.
    pub built_in: Option<String>,
    /// How the engine computes it, if it follows from the engine's other values.
    pub derivation: Option<Derivation>,
    /// The names under which an earlier stage may write it, the surest first.
    pub links: Vec<String>,
}

/// The link of a vertex's position in clip space.
pub(crate) const CLIP_POSITION: &str = "clip position";

/// A function whose parameters are values of an engine, and whose result is another.
#[derive(Clone, Debug)]
pub(crate) struct Derivation(pub Arc<Function>);

impl PartialEq for Derivation {
    fn eq(&self, other: &Self) -> bool {
        self.0.program() == other.0.program()
    }
}

impl Known {
    pub fn fact(domain: Domain, source: Source) -> Self {
        Self { possible: Some(domain.clone()), source, ..Self::guess(domain) }
    }

    pub fn guess(usual: Domain) -> Self {
        Self {
            usual,
            possible: None,
            source: Source::Guess,
            built_in: None,
            derivation: None,
            links: Vec::new(),
        }
    }

    /// Whether no value outside the usual ones can occur.
    pub fn is_fact(&self) -> bool {
        self.possible.as_ref() == Some(&self.usual)
    }
}
