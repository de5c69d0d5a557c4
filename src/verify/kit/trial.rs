//! One back end's results for a row, and how much of a difference rounding can explain.

use crate::catalog::{Backend, Bound, Error, Function, Kind};
use core::ops::{Range, RangeInclusive};
use glam::{DQuat, DVec3, Vec3};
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

/// Why a case fails. Only the first says anything of the property that is being checked.
pub(super) enum Fault {
    /// What the function does that it should not, and the results that show it.
    Refuted { claim: String, evidence: String },
    /// A NaN or an infinity, with its row.
    NotFinite(String),
    /// The results are finite here, but a step may be undefined or has no known error.
    Unbounded { why: Error, row: String },
    /// The back end gave no results.
    Failed(Error),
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

impl Fault {
    /// What is said after the function's name.
    pub fn describe(self, backend: &str) -> String {
        match self {
            Self::Refuted { claim, evidence } => format!("{claim} on {backend}: {evidence}"),
            Self::NotFinite(result) => format!("is not finite on {backend}: {result}"),
            Self::Unbounded { why, row } => {
                format!("has no error bound on {backend} at {row}: {why}")
            }
            Self::Failed(why) => format!("could not be evaluated on {backend}: {why}"),
        }
    }
}

impl Trial<'_> {
    /// The back end's results, which must be as many as promised and finite.
    pub fn evaluate(self, rows: &[f32]) -> Result<Vec<f64>, Fault> {
        let (function, outputs) = (self.function, self.function.outputs());
        let values = function.evaluate_on(self.backend, rows).map_err(Fault::Failed)?;
        let Some(index) = values.iter().position(|value| !value.is_finite()) else {
            return Ok(values);
        };
        let row = function.format_row(&rows[index / outputs * function.inputs()..]);
        Err(Fault::NotFinite(format!("{} at {row}", values[index])))
    }

    fn bounds(self, row: &[f32]) -> Result<Vec<Bound>, Fault> {
        let bounds = self.function.bounds(self.backend.target(), row);
        bounds.map_err(|why| Fault::Unbounded { why, row: self.function.format_row(row) })
    }

    /// A reading with no slack, which needs no bound.
    pub fn results(self, row: &[f32]) -> Result<Reading, Fault> {
        let values = self.evaluate(row)?;
        let text = format!("{} at {}", listed(&values), self.function.format_row(row));
        Ok(Reading { slack: std::vec![0.0; values.len()], values, text })
    }

    pub fn reading(self, row: &[f32]) -> Result<Reading, Fault> {
        let results = self.results(row)?;
        let slack = |bound: &Bound| if self.exact { 0.0 } else { bound.width() };
        Ok(Reading { slack: self.bounds(row)?.iter().map(slack).collect(), ..results })
    }

    /// Requires that a row whose vectors were turned or swapped gives what `before` has.
    pub fn agrees(self, before: &Reading, row: &[f32], claim: &str) -> Result<(), Fault> {
        // The wider slack costs many bounds, and is seldom needed.
        let agrees = before.equals(&self.reading(row)?, claim);
        agrees.or_else(|_| before.equals(&self.turned_reading(row)?, claim))
    }

    /// A reading whose vectors were turned. Its slack also has what their rounding can change,
    /// found by moving one component at a time.
    pub fn turned_reading(self, row: &[f32]) -> Result<Reading, Fault> {
        let mut reading = self.reading(row)?;
        let mut moved = row.to_vec();
        for columns in vectors(self.function).into_iter().filter(|_| !self.exact) {
            let step = Vec3::from_slice(&row[columns.clone()]).length() * TURNING_ERROR;
            for column in columns {
                let mut nudged = |step: f32| -> Result<Vec<Bound>, Fault> {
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
    /// Requires that every component lies in a range, as far as rounding lets one tell.
    pub fn within(self, range: &RangeInclusive<f64>) -> Result<(), Fault> {
        let mut components = self.values.iter().zip(&self.slack);
        if components.all(|(&value, &slack)| is_within(range, value, slack)) {
            return Ok(());
        }
        Err(Fault::Refuted { claim: format!("leaves {range:?}"), evidence: self.text })
    }

    /// Requires that no component is greater than `other`'s, as far as rounding lets one tell.
    pub fn at_most(&self, other: &Self, claim: &str) -> Result<(), Fault> {
        let exceeds = |at: usize| -> bool {
            self.values[at] - self.slack[at] > other.values[at] + other.slack[at]
        };
        if (0..self.values.len()).any(exceeds) {
            let evidence = format!("{}, but {}", self.text, other.text);
            return Err(Fault::Refuted { claim: claim.into(), evidence });
        }
        Ok(())
    }

    /// Requires that the two are equal, as far as rounding lets one tell.
    fn equals(&self, other: &Self, claim: &str) -> Result<(), Fault> {
        self.at_most(other, claim).and(other.at_most(self, claim))
    }

    /// What it should be after a rotation, if it starts with a vector.
    pub fn turned(mut self, rotation: DQuat) -> Self {
        (rotation * DVec3::from_slice(&self.values)).write_to_slice(&mut self.values);
        let slack = DVec3::from_slice(&self.slack).length();
        self.slack[..3].fill(slack);
        self.text = format!("{}, which turns to {}", self.text, listed(&self.values[..3]));
        self
    }
}

pub(super) fn is_within(range: &RangeInclusive<f64>, value: f64, slack: f64) -> bool {
    range.start() - slack <= value && value <= range.end() + slack
}

fn listed(values: &[f64]) -> String {
    values.iter().map(|&x| format!("{}", x as f32 + 0.0)).collect::<Vec<String>>().join(",")
}
