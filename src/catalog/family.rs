//! The groups that the functions are listed and printed in.

use super::{Error, Function, nearest};
use std::sync::LazyLock;
use std::vec::Vec;

/// Functions that do one kind of job, such as the rims. Each of rimlight's is in one family.
///
/// ```
/// use rimlight::catalog::{Error, Family};
///
/// let patterns = Family::find("pattern")?.functions;
/// assert!(patterns.iter().any(|function| function.name() == "halftone"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Family {
    /// Its name, as the command line has it.
    pub name: &'static str,
    /// What its functions are for, in a few words.
    pub summary: &'static str,
    /// Its part of [`all`](super::all).
    pub functions: &'static [Function],
    /// Its functions that take a derivative, and so exist only in fragment shaders. On a CPU, the
    /// derivative is their last parameter.
    pub for_fragments: &'static [Function],
}

impl Family {
    /// Every family, in the order of [`all`](super::all).
    #[must_use]
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Family>> = LazyLock::new(|| {
            let mut rest = super::all();
            let family = |&(name, summary, count): &(_, _, usize)| -> Family {
                let functions;
                (functions, rest) = rest.split_at(count);
                Family {
                    name,
                    summary,
                    functions,
                    for_fragments: super::table::for_fragments(name),
                }
            };
            super::table::TABLE.families.iter().map(family).collect()
        });
        &ALL
    }

    /// Its functions, and then those for fragment shaders.
    #[doc(hidden)]
    pub fn members(&self) -> impl Iterator<Item = &'static Function> + use<> {
        self.functions.iter().chain(self.for_fragments)
    }

    /// The family of this name.
    ///
    /// # Errors
    ///
    /// If there is none. The error has the nearest name.
    pub fn find(name: &str) -> Result<&'static Self, Error> {
        let found = Self::all().iter().find(|family| family.name == name);
        found.ok_or_else(|| nearest("family", name, Self::all().iter().map(|family| family.name)))
    }
}
