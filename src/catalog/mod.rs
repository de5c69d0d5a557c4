//! The functions as data: their parameters, usual ranges, defaults and error bounds.
//!
//! The tests, the plots and the command line are all driven from here. [`Function::of`] describes
//! a function of your own in the same way.
//!
//! Arguments and results are *rows*: the parameters' components in order, with structs flattened.
//!
//! ```
//! use rimlight::catalog::{self, Backend, Simd, Target};
//!
//! let rim = catalog::find("rim")?;
//! let row = [0.0, 0.0, 1.0, 0.6, 0.0, 0.8, 2.5];
//! let result = Simd.evaluate(rim, &row)?[0];
//! assert!(rim.bounds(Target::Cpu, &row)?[0].contains(result));
//! # Ok::<(), catalog::Error>(())
//! ```

mod backend;
pub(crate) mod binding;
mod bounders;
mod columns;
pub(crate) mod comment;
mod describe;
mod domain;
mod family;
mod flat_names;
mod function;
mod glossary;
mod known;
pub(crate) mod names;
mod parameter;
mod role;
mod rows;
mod steps;
mod table;
pub(crate) mod widen;

use std::sync::LazyLock;
use std::vec::Vec;

pub use crate::ir::Precision;
pub use crate::ir::bounds::{Bound, Target};
pub use crate::ir::{Error, nearest};
pub use backend::{Backend, Reference, Scalar, Simd};
pub use columns::Column;
pub use domain::Domain;
pub use family::Family;
pub use function::Function;
pub use parameter::Parameter;
pub use role::{Kind, Role};
pub use rows::row;

pub(crate) use domain::short;
pub(crate) use function::Mixture;
pub(crate) use known::{CLIP_POSITION, Known, Source};
#[cfg(feature = "read")]
pub(crate) use {known::Derivation, parameter::USUAL_COUNT};

/// Every function of rimlight.
#[must_use]
pub fn all() -> &'static [Function] {
    static ALL: LazyLock<Vec<Function>> =
        LazyLock::new(|| table::TABLE.functions.iter().map(|own| own.1.clone()).collect());
    &ALL
}

/// The function of this name, among [`all`] and those for [fragment shaders](Family::for_fragments).
///
/// # Errors
///
/// If there is none. The error has the nearest name.
pub fn find(name: &str) -> Result<&'static Function, Error> {
    let known = || Family::all().iter().flat_map(Family::members);
    let found = table::entry(name).or_else(|| known().find(|function| function.name() == name));
    found.ok_or_else(|| nearest("function", name, known().map(Function::name)))
}
