//! Rows of arguments and of results, and which of their numbers are integers.

use super::binding::{Supply, UNSET};
use super::{Error, Function, Parameter, Target, short};
use crate::ir::module::Scalar;
use crate::math::Value;
use crate::math::internal::Number;
use core::ops::RangeInclusive;
use std::format;
use std::string::String;
use std::vec::Vec;

/// Typed arguments as a row for [`Function::bounds_exact`] and its kin. Several go in a tuple, and more than
/// four in tuples of tuples.
///
/// ```
/// use rimlight::{catalog, glam::Vec2, math::Int};
///
/// assert_eq!(catalog::row((Vec2::Y, 0.5, Int::new(-3))), [0.0, 1.0, 0.5, -3.0]);
/// ```
#[must_use]
pub fn row<T: Value<Scalar = f32>>(arguments: T) -> Vec<f64> {
    let number = |at: usize| -> f64 {
        let component = arguments.component(at);
        match T::SHAPE.number(at) {
            Number::Float => component.into(),
            Number::Int => component.to_bits().cast_signed().into(),
            Number::Uint => component.to_bits().into(),
        }
    };
    (0..T::LEN).map(number).collect()
}

impl Parameter {
    /// The values of its type, if it is declared as a signed or an unsigned integer.
    #[must_use]
    pub fn integers(&self) -> Option<RangeInclusive<i64>> {
        let limits = self.format.limits();
        self.format.is_integer().then_some(limits.low as i64..=limits.high as i64)
    }

    /// An argument as the command line takes it. For an integer it is truncated, and held to the type's limits.
    pub(crate) fn format_argument(&self, argument: f32) -> String {
        match self.integers() {
            Some(all) => format!("{}", (argument as i64).clamp(*all.start(), *all.end())),
            None => short(argument),
        }
    }
}

/// Rows of arguments and of results.
impl Function {
    /// A row of each parameter's typical value.
    #[must_use]
    pub fn example_row(&self) -> Vec<f32> {
        let example = |parameter: &Parameter| match parameter.supply {
            Supply::Computed => std::vec![UNSET; parameter.columns.len()],
            _ => parameter.example.clone(),
        };
        self.parameters.iter().flat_map(example).collect()
    }

    /// A row as the command line takes it: `normal=0,0,1 power=3`. An integer parameter has the
    /// integer that is evaluated, with all its digits.
    ///
    /// # Panics
    ///
    /// If the row is too short.
    #[must_use]
    pub fn format_row(&self, row: &[f32]) -> String {
        let format = |parameter: &Parameter| -> String {
            let each = row[parameter.columns.clone()].iter().map(|&x| parameter.format_argument(x));
            format!("{}={}", parameter.name, each.collect::<Vec<String>>().join(","))
        };
        self.parameters.iter().map(format).collect::<Vec<String>>().join(" ")
    }

    /// The number of rows in `rows`.
    ///
    /// # Errors
    ///
    /// If the last is not whole.
    pub fn count_rows(&self, rows: &[f32]) -> Result<usize, Error> {
        self.rows_in(rows.len())
    }

    /// [`Self::count_rows`] for this many numbers.
    pub(crate) fn rows_in(&self, len: usize) -> Result<usize, Error> {
        len.is_multiple_of(self.inputs())
            .then(|| len / self.inputs())
            .ok_or_else(|| self.wrong_len(len))
    }

    pub(super) fn wrong_len(&self, len: usize) -> Error {
        let (name, inputs) = (self.name(), self.inputs());
        Error::new(format!("`{name}` takes {inputs} numbers a row, but got {len}"))
    }

    /// For each of a row of results, whether it is an integer. Every back end gives those exactly.
    #[must_use]
    pub fn integer_outputs(&self) -> Vec<bool> {
        self.output_formats().into_iter().map(|format| format.is_integer()).collect()
    }

    /// The type that each of a row of arguments is declared as.
    pub(crate) fn input_formats(&self) -> Vec<Scalar> {
        self.parameters.iter().flat_map(|own| own.columns.clone().map(|_| own.format)).collect()
    }

    /// The format that each of a row of results is computed in.
    pub(crate) fn output_formats(&self) -> Vec<Scalar> {
        let steps = self.steps(Target::Gpu);
        steps.outputs.iter().map(|&slot| steps.formats[slot]).collect()
    }

    /// Refuses rows of which the last is not whole, or that have a float which is no f32.
    pub(crate) fn check_exact(&self, rows: &[f64]) -> Result<(), Error> {
        self.rows_in(rows.len())?;
        let formats = self.input_formats();
        let mut floats = rows.iter().zip(formats.iter().cycle()).filter(|own| !own.1.is_integer());
        floats.try_for_each(|(&x, _)| single(x).map(drop))
    }
}

/// A number as an f32, unless that would round it.
pub(super) fn single(x: f64) -> Result<f32, Error> {
    let is_same = f64::from(x as f32) == x || x.is_nan();
    let why = || {
        Error::new(format!("this back end takes the argument {x} as an f32, which cannot hold it"))
    };
    is_same.then_some(x as f32).ok_or_else(why)
}
