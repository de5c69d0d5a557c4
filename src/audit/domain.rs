//! The inputs that an audit covers.

use crate::bounds::proof::{NORMALISED, Region};
use crate::catalog::{Error, Function, Kind, Parameter, Role};
use crate::program::Interval;
use core::fmt;
use core::ops::RangeInclusive;
use core::str::FromStr;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// The values that one parameter may have. As text it is `LOW:HIGH`, `unit`, or a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Domain {
    /// Each component lies in the range.
    Range(RangeInclusive<f32>),
    /// A unit vector, give or take the rounding of normalising one.
    Unit,
    /// Just this value. One number serves for every component.
    Value(Vec<f32>),
}

impl Domain {
    pub(super) fn usual(parameter: &Parameter) -> Self {
        match (parameter.kind, parameter.role) {
            (Kind::Direction, _) => Self::Unit,
            (_, Role::Matrix) => Self::Value(parameter.example.clone()),
            _ => Self::Range(parameter.range.clone()),
        }
    }

    /// The same domain with a value for each component, if it suits the parameter.
    pub(crate) fn fitted(self, parameter: &Parameter) -> Result<Self, Error> {
        let (name, len) = (&parameter.name, parameter.columns.len());
        let why = match &self {
            Self::Unit if len == 1 => "is one number, and no unit vector".into(),
            Self::Range(range)
                if range.is_empty() || !range.start().is_finite() || !range.end().is_finite() =>
            {
                format!("cannot range over {self}: write two finite numbers, the lower first")
            }
            Self::Value(value) if ![1, len].contains(&value.len()) => {
                format!("has {len} components, not {}", value.len())
            }
            Self::Value(value) if !value.iter().all(|x| x.is_finite()) => {
                format!("must be finite, not {self}")
            }
            Self::Value(value) => {
                return Ok(Self::Value(value.iter().copied().cycle().take(len).collect()));
            }
            _ => return Ok(self),
        };
        Err(Error::new(format!("`{name}` {why}")))
    }

    /// Whether only whole numbers count: if the parameter is whole, and so are the range's ends.
    /// Up to its limit, a function promises to be finite for fractions too.
    pub(super) fn is_whole(&self, parameter: &Parameter) -> bool {
        let Self::Range(range) = self else { return false };
        parameter.kind == Kind::Whole
            && range.start().fract() == 0.0
            && range.end().fract() == 0.0
            && *range != (-parameter.limit()..=parameter.limit())
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |x: &f32| -> String { format!("{x:?}").trim_end_matches(".0").into() };
        match self {
            Self::Range(range) => write!(f, "{}:{}", short(range.start()), short(range.end())),
            Self::Unit => f.write_str("unit"),
            Self::Value(value) => {
                f.write_str(&value.iter().map(short).collect::<Vec<String>>().join(","))
            }
        }
    }
}

impl FromStr for Domain {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let form =
            |_| Error::new(format!("{text:?} is no domain: write LOW:HIGH, unit, or a value"));
        let number = |text: &str| text.trim().parse::<f32>().map_err(form);
        match text.split_once(':') {
            Some((low, high)) => Ok(Self::Range(number(low)?..=number(high)?)),
            None if text == "unit" => Ok(Self::Unit),
            None => text.split(',').map(number).collect::<Result<_, _>>().map(Self::Value),
        }
    }
}

/// The domains as a proof takes them.
pub(super) fn region(function: &Function, domains: &[Domain]) -> Region {
    let mut region = Region::default();
    let longest = 1.0 + NORMALISED * function.precision().epsilon();
    for (parameter, domain) in function.parameters().iter().zip(domains) {
        let columns = parameter.columns.clone();
        region.ranges.extend(match domain {
            Domain::Range(range) => {
                vec![Interval::new((*range.start()).into(), (*range.end()).into()); columns.len()]
            }
            Domain::Unit => vec![Interval::within(longest); columns.len()],
            Domain::Value(value) => value.iter().map(|&x| Interval::point(x.into())).collect(),
        });
        region.whole.extend(columns.clone().filter(|_| domain.is_whole(parameter)));
        region.units.extend((*domain == Domain::Unit).then(|| columns.collect()));
    }
    region
}
