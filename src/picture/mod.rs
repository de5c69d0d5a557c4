//! Plots, previews and the playground, and what they all stand on: the subject, the stage and the axis that supply its
//! arguments, and the image.

pub mod axis;
mod field;
pub mod image;
mod playground;
pub mod plot;
pub mod preview;
pub mod reads;
pub mod scale;
#[cfg(feature = "read")]
mod shader;
mod signals;
pub mod stage;
pub mod subject;
pub mod surfaces;
pub mod text;

use crate::catalog::Error;
use core::fmt;
use core::ops::RangeInclusive;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

/// Refuses a number outside its limits.
pub fn within<T: PartialOrd + fmt::Display>(
    what: &str,
    value: T,
    limits: RangeInclusive<T>,
) -> Result<(), Error> {
    let (low, high) = (limits.start(), limits.end());
    let why = || Error::new(format!("{what} must be from {low} to {high}, not {value}"));
    limits.contains(&value).then_some(()).ok_or_else(why)
}

/// Another library's error as ours.
pub fn failed(error: impl fmt::Display) -> Error {
    Error::new(error.to_string())
}

/// Each text once, in order.
pub fn distinct(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    texts.into_iter().fold(Vec::new(), |mut all, text| {
        if !all.contains(&text) {
            all.push(text);
        }
        all
    })
}
