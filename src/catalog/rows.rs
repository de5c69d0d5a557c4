//! Which of a function's numbers are integers, and rows that hold those exactly.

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

    /// An argument as the command line takes it. An integer takes its whole part, or its limit.
    pub(crate) fn format_argument(&self, argument: f32) -> String {
        match self.integers() {
            Some(all) => format!("{}", (argument as i64).clamp(*all.start(), *all.end())),
            None => short(argument),
        }
    }
}

impl Function {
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

/// The f32 that is this very number.
pub(super) fn single(x: f64) -> Result<f32, Error> {
    let is_same = f64::from(x as f32) == x || x.is_nan();
    let why = || {
        Error::new(format!("this back end takes the argument {x} as an f32, which cannot hold it"))
    };
    is_same.then_some(x as f32).ok_or_else(why)
}
