//! Compares results with a table's `expected` columns, and reports on standard error.

use super::number::Digits;
use super::rounding::SmallMismatches;
use super::table::Row;
use crate::streams::say;
use rimlight::catalog::{Backend, Bound, Error, Function, Target};
use std::fmt::Display;

/// How many findings of a kind are described. The rest are only counted.
const DESCRIBED: u64 = 10;

/// Counts the rows that have something wrong with them, and describes the first few.
#[derive(Default)]
pub struct Findings(u64);

impl Findings {
    pub fn add(&mut self, line: Option<u64>, what: impl Display) {
        self.0 += 1;
        match line {
            _ if self.0 > DESCRIBED + 1 => {}
            _ if self.0 > DESCRIBED => say("(more such rows are not shown)"),
            Some(line) => say(format_args!("line {line}: {what}")),
            None => say(what),
        }
    }

    pub fn count(&self) -> u64 {
        self.0
    }
}

pub struct Comparison {
    function: &'static Function,
    output_names: Vec<String>,
    backend: String,
    target: Target,
    digits: Vec<Digits>,
    integer_outputs: Vec<bool>,
    rows: u64,
    mismatches: Findings,
    /// The largest difference that is a number, and its line.
    largest: Option<(f64, u64)>,
    rounding: SmallMismatches,
}

impl Comparison {
    pub fn new(function: &'static Function, backend: &dyn Backend, digits: Digits) -> Self {
        Self {
            function,
            output_names: function.output_names(),
            backend: backend.name().into(),
            target: backend.target(),
            digits: digits.of_results(function),
            integer_outputs: function.integer_outputs(),
            rows: 0,
            mismatches: Findings::default(),
            largest: None,
            rounding: SmallMismatches::default(),
        }
    }

    pub fn judge(&mut self, row: &Row<'_>, results: &[f64]) {
        self.rows += 1;
        let mut largest_in_row: f64 = 0.0;
        for &(at, expected) in row.expected {
            let difference = (results[at] - expected).abs();
            largest_in_row =
                largest_in_row.max(if difference.is_nan() { f64::INFINITY } else { difference });
            self.rounding.add_expected(expected);
            if difference > self.largest.map_or(0.0, |(largest, _)| largest) {
                self.largest = row.line.map(|line| (difference, line));
            }
        }
        let verdict = match row.tolerance {
            Some(tolerance) => self.by_tolerance(row, results, tolerance),
            None => self.by_bounds(row, results),
        };
        if let Err(why) = verdict {
            self.mismatches.add(row.line, why);
            if row.tolerance.is_none() {
                self.rounding.add_mismatch(largest_in_row);
            }
        }
    }

    /// Prints the summary, and says whether every row matched.
    pub fn finish(self) -> Result<bool, Error> {
        let (rows, mismatches) = (self.rows, self.mismatches.count());
        if rows == 0 {
            return Err(Error::new("the table has no rows to compare"));
        }
        let largest = self.largest.map_or(String::new(), |(difference, line)| {
            format!("; the largest difference is {difference:.1e}, on line {line}")
        });
        let verdict = match mismatches {
            0 => format!("{rows} of {rows} rows match"),
            _ => format!("mismatch in {mismatches} of {rows} rows"),
        };
        say(format_args!("{verdict} on {}{largest}", self.backend));
        if let Some(advice) = self.rounding.advice(mismatches) {
            say(advice);
        }
        Ok(mismatches == 0)
    }

    fn by_tolerance(&self, row: &Row<'_>, results: &[f64], tolerance: f64) -> Result<(), String> {
        for &(at, expected) in row.expected {
            let same = results[at]
                == if self.digits[at] == Digits::F32 { as_f32(expected) } else { expected };
            if !(same || (results[at] - expected).abs() <= tolerance) {
                let both = self.describe(at, results[at], expected);
                return Err(format!("{both} within {}", Digits::F64.of(tolerance)));
            }
        }
        Ok(())
    }

    /// The expected value is from some GPU, and our result has a bound of its own to keep to.
    fn by_bounds(&self, row: &Row<'_>, results: &[f64]) -> Result<(), String> {
        let bounds = |target: Target| -> Result<Vec<Bound>, String> {
            let bounds = self.function.bounds_exact(target, row.inputs);
            bounds.map_err(|why| format!("there is no bound to compare within: {why}"))
        };
        let theirs = bounds(Target::Gpu)?;
        let ours = if self.target == Target::Gpu { theirs.clone() } else { bounds(self.target)? };
        for &(at, expected) in row.expected {
            let both = || self.describe(at, results[at], expected);
            let stored = if self.integer_outputs[at] { expected } else { as_f32(expected) };
            if !theirs[at].contains(stored) {
                return Err(format!("{}, which is outside a GPU's bound {}", both(), theirs[at]));
            }
            if !keeps_to(self.digits[at], ours[at], results[at]) {
                let (backend, bound) = (&self.backend, ours[at]);
                return Err(format!("{}, and {backend} is outside its own bound {bound}", both()));
            }
        }
        Ok(())
    }

    fn describe(&self, at: usize, result: f64, expected: f64) -> String {
        let (result, expected) = (self.digits[at].of(result), Digits::F64.of(expected));
        format!("{} is {result}, expected {expected}", self.output_names[at])
    }
}

fn keeps_to(digits: Digits, bound: Bound, result: f64) -> bool {
    if digits == Digits::F64 { bound.contains_reference(result) } else { bound.contains(result) }
}

/// The f32 that these digits were printed from.
fn as_f32(value: f64) -> f64 {
    (value as f32).into()
}
