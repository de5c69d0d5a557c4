//! One back end's results for a row, and how much of a difference rounding can explain.

use crate::catalog::{Backend, Bound, Error, Function, Kind};
use core::ops::Range;
use glam::Vec3;
use std::format;
use std::string::String;
use std::vec::Vec;

/// How far a vector that was turned and rounded to f32 may be from where it was meant to be,
/// relative to its length. A sampled unit vector is itself two roundings from length 1.
const TURNING_ERROR: f32 = 4.0 * f32::EPSILON;

/// A function on a back end.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub function: &'a Function,
    pub backend: &'a dyn Backend,
    /// Whether rounding excuses nothing.
    pub exact: bool,
}

/// The results for a row.
pub(super) struct Reading {
    pub values: Vec<f64>,
    /// How far each may be from the exact result.
    pub slack: Vec<f64>,
    /// For a message: `0.5 at normal=0,0,1 power=3`.
    pub text: String,
}

/// The columns of each direction and position.
pub(super) fn vectors(function: &Function) -> Vec<Range<usize>> {
    let parameters = function.parameters().iter();
    let spatial = parameters.filter(|own| matches!(own.kind, Kind::Direction | Kind::Position));
    spatial.map(|own| own.columns.clone()).filter(|columns| columns.len() == 3).collect()
}

impl Trial<'_> {
    /// The back end's results, which must be as many as promised and finite.
    pub fn evaluate(self, rows: &[f32]) -> Result<Vec<f64>, Error> {
        let (function, outputs) = (self.function, self.function.outputs());
        let values = function.evaluate_on(self.backend, rows)?;
        let Some(index) = values.iter().position(|value| !value.is_finite()) else {
            return Ok(values);
        };
        let row = function.format_row(&rows[index / outputs * function.inputs()..]);
        Err(Error::new(format!("{} at {row}", values[index])))
    }

    fn bounds(self, row: &[f32]) -> Result<Vec<Bound>, Error> {
        let bounds = self.function.bounds(self.backend.target(), row);
        bounds.map_err(|why| Error::new(format!("{why} at {}", self.function.format_row(row))))
    }

    pub fn reading(self, row: &[f32]) -> Result<Reading, Error> {
        let values = self.evaluate(row)?;
        let slack = |bound: &Bound| if self.exact { 0.0 } else { bound.width() };
        let slack = self.bounds(row)?.iter().map(slack).collect();
        let numbers: Vec<String> = values.iter().map(|&x| format!("{}", x as f32)).collect();
        let text = format!("{} at {}", numbers.join(","), self.function.format_row(row));
        Ok(Reading { values, slack, text })
    }

    /// Requires that a row whose vectors were turned or swapped gives what `before` has.
    pub fn agrees(self, before: &Reading, row: &[f32]) -> Result<(), Error> {
        // The wider slack costs many bounds, and is seldom needed.
        before.equals(&self.reading(row)?).or_else(|_| before.equals(&self.turned_reading(row)?))
    }

    /// A reading whose vectors were turned. Its slack also has what their rounding can change,
    /// found by moving one component at a time.
    pub fn turned_reading(self, row: &[f32]) -> Result<Reading, Error> {
        let mut reading = self.reading(row)?;
        let mut moved = row.to_vec();
        for columns in vectors(self.function).into_iter().filter(|_| !self.exact) {
            let step = Vec3::from_slice(&row[columns.clone()]).length() * TURNING_ERROR;
            for column in columns {
                let mut nudged = |step: f32| -> Result<Vec<Bound>, Error> {
                    moved[column] = row[column] + step;
                    self.bounds(&moved)
                };
                let (below, above) = (nudged(-step)?, nudged(step)?);
                moved[column] = row[column];
                for ((slack, a), b) in reading.slack.iter_mut().zip(below).zip(above) {
                    *slack += f64::from(a.high.max(b.high)) - f64::from(a.low.min(b.low));
                }
            }
        }
        Ok(reading)
    }
}

impl Reading {
    /// Requires that no component is greater than `other`'s, as far as rounding lets one tell.
    pub fn at_most(&self, other: &Self) -> Result<(), Error> {
        let exceeds = |at: usize| -> bool {
            self.values[at] - self.slack[at] > other.values[at] + other.slack[at]
        };
        if (0..self.values.len()).any(exceeds) {
            return Err(Error::new(format!("{}, but {}", self.text, other.text)));
        }
        Ok(())
    }

    /// Requires that the two are equal, as far as rounding lets one tell.
    fn equals(&self, other: &Self) -> Result<(), Error> {
        self.at_most(other).and(other.at_most(self))
    }
}
