//! The values that a parameter may have.

use super::{Error, Kind, Parameter};
use core::fmt;
use core::ops::RangeInclusive;
use core::str::FromStr;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The values that one parameter may have. As text it is `LOW:HIGH`, `unit`, `length:LOW:HIGH`, or
/// a value or a range for each component, such as `1,0,0` or `0:1,0:1,1`. `false` and `true` are 0 and 1.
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

    /// The range of the component of this number.
    fn range(&self, at: usize) -> RangeInclusive<f32> {
        match self {
            Self::Range(range) => range.clone(),
            Self::Unit => -1.0..=1.0,
            Self::Value(value) => value[at % value.len()]..=value[at % value.len()],
            Self::Components(ranges) => ranges[at % ranges.len()].clone(),
            Self::Length(range) if at < 3 => -range.end()..=*range.end(),
            Self::Length(_) => 0.0..=1.0,
        }
    }

    /// The range of each of `len` components. There are none if the domain lists none.
    pub(crate) fn ranges(&self, len: usize) -> Vec<RangeInclusive<f32>> {
        match self {
            Self::Value(all) if all.is_empty() => Vec::new(),
            Self::Components(all) if all.is_empty() => Vec::new(),
            _ => (0..len).map(|at| self.range(at)).collect(),
        }
    }

    /// Whether a value lies in it. A length may be off by the share `slack`.
    #[doc(hidden)]
    #[must_use]
    pub fn contains(&self, value: &[f64], slack: f64) -> bool {
        let (count, has_length) = self.length(value.len()).map_or((0, true), |(count, range)| {
            let length = value[..count].iter().map(|x| x * x).sum::<f64>().sqrt();
            let (low, high) = (f64::from(*range.start()), f64::from(*range.end()));
            (count, (low * (1.0 - slack)..=high * (1.0 + slack)).contains(&length))
        });
        has_length && (count..value.len()).all(|at| self.range(at).contains(&(value[at] as f32)))
    }

    /// If it limits a length: how many of `len` components count, and the range of their length.
    pub(crate) fn length(&self, len: usize) -> Option<(usize, RangeInclusive<f32>)> {
        match self {
            Self::Unit => Some((len, 1.0..=1.0)),
            Self::Length(range) => Some((len.min(3), range.clone())),
            _ => None,
        }
    }

    /// The domain as it applies to a parameter, with a value repeated for each component. It is an error if
    /// it does not suit the parameter.
    pub(crate) fn fitted(self, parameter: &Parameter) -> Result<Self, Error> {
        let (name, len) = (&parameter.name, parameter.columns.len());
        let is_closed = |range: &RangeInclusive<f32>| {
            !range.is_empty() && range.start().is_finite() && range.end().is_finite()
        };
        let unordered =
            || format!("cannot range over {self}: write two finite numbers, the lower first");
        let why = match &self {
            Self::Unit if len == 1 => "is one number, and no unit vector".into(),
            Self::Length(_) if len == 1 => "is one number: give it a range, not a length".into(),
            Self::Range(range) | Self::Length(range) if !is_closed(range) => unordered(),
            Self::Length(range) if *range.start() < 0.0 => "cannot have a negative length".into(),
            Self::Components(ranges) if !ranges.iter().all(is_closed) => unordered(),
            Self::Components(ranges) if ranges.len() != len => {
                format!("has {len} components, not {}", ranges.len())
            }
            Self::Value(value) if ![1, len].contains(&value.len()) => {
                format!("has {len} components, not {}", value.len())
            }
            Self::Value(value) if !value.iter().all(|x| x.is_finite()) => {
                format!("must be finite, not {self}")
            }
            Self::Value(_) => return Ok(Self::of_ranges(self.ranges(len))),
            _ => return Ok(self),
        };
        Err(Error::new(format!("`{name}` {why}")))
    }

    /// Whether only whole numbers count: if the parameter is whole, and so are the ranges' ends.
    /// Up to its limit, a function promises to be finite for fractions too.
    pub(crate) fn is_whole(&self, parameter: &Parameter) -> bool {
        let is_whole = |range: &RangeInclusive<f32>| {
            range.start().fract() == 0.0
                && range.end().fract() == 0.0
                && *range != (-parameter.limit()..=parameter.limit())
        };
        parameter.kind == Kind::Whole
            && matches!(self, Self::Range(_) | Self::Components(_))
            && self.ranges(parameter.columns.len()).iter().all(is_whole)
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
        let number = |text: &str| match text.trim() {
            "false" => Ok(0.0),
            "true" => Ok(1.0),
            digits => digits.parse::<f32>().map_err(form),
        };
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
