//! The values that a parameter may have.

use super::Error;
use core::fmt;
use core::ops::RangeInclusive;
use core::str::FromStr;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// The values that one parameter may have. As text it is `LOW:HIGH`, `unit`, `length:LOW:HIGH`, or
/// a value or a range for each component, such as `1,0,0` or `0:1,0:1,1`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Domain {
    /// Each component lies in the range.
    Range(RangeInclusive<f32>),
    /// A unit vector, give or take the rounding of normalising one.
    Unit,
    /// Just this value. One number serves for every component.
    Value(Vec<f32>),
    /// Each component lies in its own range.
    Components(Vec<RangeInclusive<f32>>),
    /// A vector in any direction, whose length lies in the range. A fourth component is no part of
    /// the length, and lies in [0, 1] as that of a position or a direction does.
    Length(RangeInclusive<f32>),
}

impl Domain {
    /// The plainest domain that has these ranges for its components.
    pub(crate) fn of_ranges(ranges: Vec<RangeInclusive<f32>>) -> Self {
        if ranges.iter().all(|range| range.start() == range.end()) {
            Self::Value(ranges.iter().map(|range| *range.start()).collect())
        } else if ranges.iter().all(|range| *range == ranges[0]) {
            Self::Range(ranges[0].clone())
        } else {
            Self::Components(ranges)
        }
    }

    /// The range of each of `len` components.
    pub(crate) fn ranges(&self, len: usize) -> Vec<RangeInclusive<f32>> {
        match self {
            Self::Range(range) => vec![range.clone(); len],
            Self::Unit => vec![-1.0..=1.0; len],
            Self::Value(value) => value.iter().cycle().take(len).map(|&x| x..=x).collect(),
            Self::Components(ranges) => ranges.iter().cycle().take(len).cloned().collect(),
            Self::Length(range) => {
                let reach = -range.end()..=*range.end();
                (0..len).map(|at| if at < 3 { reach.clone() } else { 0.0..=1.0 }).collect()
            }
        }
    }

    /// If it limits a length: how many of `len` components count, and the range of their length.
    pub(crate) fn length(&self, len: usize) -> Option<(usize, RangeInclusive<f32>)> {
        match self {
            Self::Unit => Some((len, 1.0..=1.0)),
            Self::Length(range) => Some((len.min(3), range.clone())),
            _ => None,
        }
    }

    /// The domain of one of a matrix's `count` vectors, each of `len` components.
    #[cfg(feature = "read")]
    pub(crate) fn of_vector(&self, index: usize, count: usize, len: usize) -> Self {
        let given = match self {
            Self::Value(all) => all.len(),
            Self::Components(all) => all.len(),
            _ => 0,
        };
        match given == count * len {
            true => Self::of_ranges(self.ranges(given)[index * len..][..len].to_vec()),
            false => self.clone(),
        }
    }
}

/// A number in its shortest digits, with no point if it is whole.
pub(crate) fn short(x: f32) -> String {
    format!("{x:?}").trim_end_matches(".0").into()
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends = |range: &RangeInclusive<f32>| -> String {
            format!("{}:{}", short(*range.start()), short(*range.end()))
        };
        let component = |range: &RangeInclusive<f32>| -> String {
            if range.start() == range.end() { short(*range.start()) } else { ends(range) }
        };
        let listed = |parts: Vec<String>| parts.join(",");
        f.write_str(&match self {
            Self::Range(range) => ends(range),
            Self::Unit => "unit".into(),
            Self::Value(value) => listed(value.iter().copied().map(short).collect()),
            Self::Components(ranges) => listed(ranges.iter().map(component).collect()),
            Self::Length(range) => format!("length:{}", ends(range)),
        })
    }
}

impl FromStr for Domain {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let form =
            |_| Error::new(format!("{text:?} is no domain: write LOW:HIGH, unit, or a value"));
        let number = |text: &str| text.trim().parse::<f32>().map_err(form);
        let range = |text: &str| -> Result<RangeInclusive<f32>, Error> {
            let (low, high) = text.split_once(':').unwrap_or((text, text));
            Ok(number(low)?..=number(high)?)
        };
        match (text.strip_prefix("length:"), text.contains(':'), text.contains(',')) {
            (Some(lengths), ..) => range(lengths).map(Self::Length),
            _ if text == "unit" => Ok(Self::Unit),
            (_, true, false) => range(text).map(Self::Range),
            (_, true, true) => {
                text.split(',').map(range).collect::<Result<_, _>>().map(Self::Components)
            }
            (_, false, _) => text.split(',').map(number).collect::<Result<_, _>>().map(Self::Value),
        }
    }
}
