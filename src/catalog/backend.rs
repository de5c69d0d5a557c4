//! The ways to run a [`Function`] on the CPU, and the trait for any other.

use super::function::Oracle;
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

impl Function {
    /// [`Backend::evaluate`], for a back end that may be the user's and give too few numbers.
    pub(crate) fn evaluate_on(
        &self,
        backend: &dyn Backend,
        rows: &[f32],
    ) -> Result<Vec<f64>, Error> {
        let results = backend.evaluate(self, rows)?;
        let (got, wanted) = (results.len(), self.count_rows(rows)? * self.outputs());
        let why = || Error::new(format!("{} gave {got} numbers, not {wanted}", backend.name()));
        (got == wanted).then_some(results).ok_or_else(why)
    }
}

fn narrowed(rows: &[f64]) -> Result<Vec<f32>, Error> {
    rows.iter().map(|&x| super::rows::single(x)).collect()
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
        self.evaluate_exact(function, &rows.iter().map(|&x| x.into()).collect::<Vec<f64>>())
    }

    fn evaluate_exact(&self, function: &Function, rows: &[f64]) -> Result<Vec<f64>, Error> {
        function.check_exact(rows)?;
        let name = function.name();
        let Some(oracle) = function.reference else {
            let why = format!("`{name}` has no reference: add one, or use another back end");
            return match function.has_reference() {
                true => function.original().interpret(Rounding::Exact, rows),
                false => Err(Error::new(why)),
            };
        };
        let mut results = Vec::new();
        for row in rows.chunks_exact(function.inputs()) {
            let row = match oracle {
                Oracle::Singles(reference) => reference(&narrowed(row)?),
                Oracle::Exact(reference) => reference(row),
            };
            if row.len() != function.outputs() {
                let (got, outputs) = (row.len(), function.outputs());
                let why = format!("the reference of `{name}` gives {got} numbers, not {outputs}");
                return Err(Error::new(why));
            }
            results.extend(row);
        }
        Ok(results)
    }
}

/// Runs compiled code on rows. That code takes and gives an integer as the f32 that has its bits.
fn compiled(
    function: &Function,
    rows: &[impl Copy + Into<f64>],
    compute: impl FnOnce(&[f32], &mut [f32]),
) -> Vec<f64> {
    let (inputs, outputs) = (function.input_formats(), function.program().output.scalars());
    let each = rows.iter().zip(inputs.iter().cycle());
    let arguments: Vec<f32> =
        each.map(|(&x, format)| f32::from_bits(format.bits(x.into()))).collect();
    let mut results = vec![0.0; rows.len() / inputs.len() * outputs.len()];
    compute(&arguments, &mut results);
    results
        .iter()
        .zip(outputs.iter().cycle())
        .map(|(x, format)| format.of_bits(x.to_bits()))
        .collect()
}

impl Scalar {
    fn run(function: &Function, rows: &[impl Copy + Into<f64>]) -> Result<Vec<f64>, Error> {
        let Some(fast) = function.fast_paths() else {
            return function.interpret(Rounding::Nearest, rows);
        };
        Ok(compiled(function, rows, |rows, results| {
            let results = results.chunks_exact_mut(function.outputs());
            for (row, result) in rows.chunks_exact(function.inputs()).zip(results) {
                (fast.scalar)(row, result);
            }
        }))
    }
}

impl Simd {
    fn run(function: &Function, rows: &[impl Copy + Into<f64>]) -> Result<Vec<f64>, Error> {
        match function.fast_paths() {
            Some(fast) => Ok(compiled(function, rows, fast.simd)),
            // No lanes compute in half precision.
            None if function.has_halves() => Scalar::run(function, rows),
            None => interpret::evaluate(function.steps(Target::Cpu), rows, function.inputs()),
        }
    }
}

macro_rules! on_the_cpu {
    ($($Backend:ident $name:literal),*) => {$(
        impl Backend for $Backend {
            fn name(&self) -> &str {
                $name
            }

            fn target(&self) -> Target {
                Target::Cpu
            }

            fn evaluate(&self, function: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
                function.count_rows(rows)?;
                Self::run(function, rows)
            }

            fn evaluate_exact(&self, function: &Function, rows: &[f64]) -> Result<Vec<f64>, Error> {
                function.check_exact(rows)?;
                Self::run(function, rows)
            }
        }
    )*};
}

on_the_cpu!(Scalar "scalar", Simd "simd");
