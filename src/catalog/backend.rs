//! The ways to run a [`Function`] on the CPU, and the trait for any other.

use super::{Error, Function, Target};
use crate::cpu::simd::interpret;
use crate::ir::Rounding;
use std::vec::Vec;
use std::{format, vec};

/// Something that runs functions. Implement it to check your own engine or shader compiler.
pub trait Backend {
    /// A short name for messages, such as `simd`.
    fn name(&self) -> &str;

    /// Whose bounds its results keep to.
    fn target(&self) -> Target;

    /// A row of results for each row of arguments. Results in f32 are widened exactly.
    ///
    /// # Errors
    ///
    /// If the last row is not whole, or the function cannot be run here.
    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error>;

    /// [`Self::evaluate`] for rows that may have any 32-bit integer, of which f32 lacks most.
    /// rimlight's back ends take those exactly. This default passes the rows on as f32.
    ///
    /// # Errors
    ///
    /// As [`Self::evaluate`], and for a number that would have to be rounded: one that f32 cannot
    /// hold, unless it is for an [integer](super::Parameter::integers) and the back end has those.
    fn evaluate_exact(&self, function: &Function, rows: &[f64]) -> Result<Vec<f64>, Error> {
        self.evaluate(function, &narrowed(rows)?)
    }
}

fn narrowed(rows: &[f64]) -> Result<Vec<f32>, Error> {
    rows.iter().map(|&x| super::exact::single(x)).collect()
}

/// [`Backend::evaluate_exact`] on the CPU, where only what is interpreted has integers.
fn exactly(
    backend: &impl Backend,
    function: &Function,
    rows: &[f64],
    interpret: impl FnOnce() -> Result<Vec<f64>, Error>,
) -> Result<Vec<f64>, Error> {
    function.check_exact(rows)?;
    narrowed(rows).map_or_else(|_| interpret(), |rows| backend.evaluate(function, &rows))
}

/// The independent version in f64.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reference;

/// The scalar function.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scalar;

/// SIMD, at [`Level::current`](crate::batch::Level::current).
#[derive(Clone, Copy, Debug, Default)]
pub struct Simd;

impl Backend for Reference {
    fn name(&self) -> &str {
        "reference"
    }

    fn target(&self) -> Target {
        Target::Cpu
    }

    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        function.count_rows(rows)?;
        if function.reference.is_none() && function.has_reference() {
            return function.interpret(Rounding::Exact, rows);
        }
        let name = function.name();
        let reference = function.reference.ok_or_else(|| {
            Error::new(format!("`{name}` has no reference: add one, or use another back end"))
        })?;
        let mut results = Vec::new();
        for row in rows.chunks_exact(function.inputs()).map(reference) {
            if row.len() != function.outputs() {
                let (got, outputs) = (row.len(), function.outputs());
                let why = format!("the reference of `{name}` gives {got} numbers, not {outputs}");
                return Err(Error::new(why));
            }
            results.extend(row);
        }
        Ok(results)
    }

    fn evaluate_exact(&self, function: &Function, rows: &[f64]) -> Result<Vec<f64>, Error> {
        exactly(self, function, rows, || match function.reference {
            Some(_) => self.evaluate(function, &narrowed(rows)?),
            None => function.interpret(Rounding::Exact, rows),
        })
    }
}

/// Makes room for the results, has them computed, and widens them.
fn widened(
    function: &Function,
    rows: &[f32],
    compute: impl FnOnce(&mut [f32]),
) -> Result<Vec<f64>, Error> {
    let mut results = vec![0.0; function.count_rows(rows)? * function.outputs()];
    compute(&mut results);
    Ok(results.into_iter().map(f64::from).collect())
}

impl Backend for Scalar {
    fn name(&self) -> &str {
        "scalar"
    }

    fn target(&self) -> Target {
        Target::Cpu
    }

    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        let Some(compiled) = function.fast_paths() else {
            function.count_rows(rows)?;
            return function.interpret(Rounding::Nearest, rows);
        };
        widened(function, rows, |results| {
            let results = results.chunks_exact_mut(function.outputs());
            for (row, result) in rows.chunks_exact(function.inputs()).zip(results) {
                (compiled.scalar)(row, result);
            }
        })
    }

    fn evaluate_exact(&self, function: &Function, rows: &[f64]) -> Result<Vec<f64>, Error> {
        exactly(self, function, rows, || function.interpret(Rounding::Nearest, rows))
    }
}

impl Backend for Simd {
    fn name(&self) -> &str {
        "simd"
    }

    fn target(&self) -> Target {
        Target::Cpu
    }

    fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        match function.fast_paths() {
            Some(compiled) => widened(function, rows, |results| (compiled.simd)(rows, results)),
            // No lanes compute in half precision.
            None if function.has_halves() => Scalar.evaluate(function, rows),
            None => {
                function.count_rows(rows)?;
                interpret::evaluate(function.steps(Target::Cpu), rows, function.inputs())
            }
        }
    }

    fn evaluate_exact(&self, function: &Function, rows: &[f64]) -> Result<Vec<f64>, Error> {
        exactly(self, function, rows, || match function.has_halves() {
            true => function.interpret(Rounding::Nearest, rows),
            false => interpret::evaluate(function.steps(Target::Cpu), rows, function.inputs()),
        })
    }
}
