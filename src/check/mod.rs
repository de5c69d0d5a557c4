//! Checks that a back end computes a function, against bounds derived for each input.
//!
//! ```
//! use rimlight::catalog::{self, Scalar, Simd};
//! use rimlight::check::Check;
//!
//! let report = Check::new(catalog::find("rim")?).samples(1000).run(&[&Scalar, &Simd])?;
//! assert!(report.passed(), "{report}");
//! # Ok::<(), catalog::Error>(())
//! ```

pub(crate) mod random;
mod report;
pub(crate) mod samples;

use crate::catalog::{Backend, Bound, Error, Function, Reference, Target};
use glam::Vec3;
use random::Random;
use std::format;
use std::string::String;
use std::vec::Vec;

pub use report::{Failure, Report};

/// How many rows are held at once.
const CHUNK: usize = 1 << 16;

/// Below this length, the sum of the light and the view has no reliable direction.
const NEARLY_OPPOSITE: f32 = 0.05;

/// The rounding of the reference itself, and the little that floors such as 1e-30 change.
const REFERENCE_ERROR: f64 = 1e-12;

/// A check of one function on random samples.
///
/// In the usual ranges, with samples aimed at highlights and edges, it requires that:
///
/// - the function evaluates nothing that a GPU leaves undefined;
/// - each back end's result lies within its bound;
/// - the reference, if there is one, lies within the bounds too;
/// - the bounds are no wider than the function's budget. Samples on a jump, or with the light
///   nearly opposite the view, are exempt from this alone, and counted.
///
/// For extreme arguments (zeros, subnormals, equal and reversed edges, opposite vectors and the
/// largest values, in combination) it requires the first two.
#[derive(Clone, Copy, Debug)]
pub struct Check<'a> {
    function: &'a Function,
    samples: usize,
    extremes: Option<usize>,
    seed: u64,
}

impl<'a> Check<'a> {
    /// A check of 10,000 usual samples, and a quarter as many extreme ones, from seed 0.
    #[must_use]
    pub fn new(function: &'a Function) -> Self {
        Self { function, samples: 10_000, extremes: None, seed: 0 }
    }

    /// Sets the number of samples in the usual ranges.
    #[must_use]
    pub fn samples(self, samples: usize) -> Self {
        Self { samples, ..self }
    }

    /// Sets the number of extreme samples. 0 suits a function that is not meant to be total.
    #[must_use]
    pub fn extremes(self, extremes: usize) -> Self {
        Self { extremes: Some(extremes), ..self }
    }

    /// Sets the seed. The same seed gives the same samples.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Runs the check on each back end.
    ///
    /// # Errors
    ///
    /// If a back end cannot run the function. A wrong result is no error, but in the report.
    pub fn run(self, backends: &[&dyn Backend]) -> Result<Report, Error> {
        let mut report = Report::new(self.function, self.samples, backends.len());
        let extremes = self.extremes.unwrap_or(self.samples / 4);
        let mut random = Random::new(self.seed);
        for (usual, count) in [(true, self.samples), (false, extremes)] {
            let sample = if usual { samples::usual } else { samples::extreme };
            for done in (0..count).step_by(CHUNK) {
                let rows = (0..CHUNK.min(count - done)).map(|_| sample(self.function, &mut random));
                self.judge(&rows.flatten().collect::<Vec<f32>>(), usual, backends, &mut report)?;
            }
        }
        Ok(report)
    }

    /// Runs the check in a test.
    ///
    /// # Panics
    ///
    /// If it fails, with the inputs that it failed on.
    #[track_caller]
    pub fn assert(self, backends: &[&dyn Backend]) {
        match self.run(backends) {
            Ok(report) => assert!(report.passed(), "{report}"),
            Err(error) => panic!("{error}"),
        }
    }

    fn judge(
        self,
        rows: &[f32],
        usual: bool,
        backends: &[&dyn Backend],
        report: &mut Report,
    ) -> Result<(), Error> {
        let function = self.function;
        let evaluate = |backend: &dyn Backend| -> Result<Vec<f64>, Error> {
            let results = backend.evaluate(function, rows)?;
            let (got, wanted) = (results.len(), function.count_rows(rows)? * function.outputs());
            let why = || format!("{} gave {got} numbers, not {wanted}", backend.name());
            if got == wanted { Ok(results) } else { Err(Error::new(why())) }
        };
        let results: Vec<Vec<f64>> =
            backends.iter().map(|&backend| evaluate(backend)).collect::<Result<_, _>>()?;
        let reference = (usual && function.has_reference()).then(|| evaluate(&Reference));
        let reference = reference.transpose()?;
        // The GPU's bounds are derived even with no GPU to run, since they cover every driver.
        let on_cpu = backends.iter().any(|backend| backend.target() == Target::Cpu);
        let targets = &[Target::Gpu, Target::Cpu][..1 + usize::from(on_cpu)];

        for (index, row) in rows.chunks_exact(function.inputs()).enumerate() {
            let own = index * function.outputs()..(index + 1) * function.outputs();
            let exact = reference.as_ref().map(|all| &all[own.clone()]);
            let mut exempt = false;
            for &target in targets {
                let stand_in = if target == Target::Gpu { "gpu" } else { "scalar" };
                let bounds = match function.bounds(target, row) {
                    Ok(bounds) => bounds,
                    Err(why) => {
                        report.fail(function, row, stand_in, format!("it has no bound: {why}"));
                        break;
                    }
                };
                if let Some(why) = exact.and_then(|exact| outside(exact, &bounds, REFERENCE_ERROR))
                {
                    report.fail(function, row, stand_in, format!("the reference {why}"));
                }
                let width = bounds.iter().map(relative_width).fold(0.0, f64::max);
                let singular = bounds.iter().any(|b| b.on_edge) || nearly_opposite(function, row);
                if usual && !singular {
                    report.widest = report.widest.max(width);
                }
                if usual && width > function.max_width() {
                    exempt |= singular;
                    if !singular {
                        let budget = function.max_width();
                        let why =
                            format!("its bound is {width:.1e} wide, over the budget {budget:e}");
                        report.fail(function, row, stand_in, why);
                    }
                }
                for (number, backend) in backends.iter().enumerate() {
                    if backend.target() != target {
                        continue;
                    }
                    let result = &results[number][own.clone()];
                    if let Some(why) = outside(result, &bounds, 0.0) {
                        report.fail(
                            function,
                            row,
                            backend.name(),
                            format!("{} {why}", backend.name()),
                        );
                    }
                    if let (Some(exact), true) = (exact, !singular) {
                        let errors =
                            result.iter().zip(exact).map(|(x, y)| (x - y).abs() / y.abs().max(1.0));
                        let worst = &mut report.worst_errors[number];
                        *worst = errors.fold(*worst, f64::max);
                    }
                }
            }
            report.exempt += usize::from(exempt);
        }
        Ok(())
    }
}

/// Describes the first value that is more than `slack`, relatively, outside its bound.
fn outside(values: &[f64], bounds: &[Bound], slack: f64) -> Option<String> {
    let inside = |value: f64, bound: &Bound| -> bool {
        let nearest = value.clamp(bound.low.into(), bound.high.into());
        (value - nearest).abs() <= slack * nearest.abs().max(1.0)
    };
    let (value, bound) =
        values.iter().zip(bounds).find(|(value, bound)| !inside(**value, bound))?;
    let digits = if slack == 0.0 { format!("{:?}", *value as f32) } else { format!("{value:?}") };
    Some(format!("gave {digits}, outside {bound}"))
}

/// The width, relative to the result where that exceeds 1.
fn relative_width(bound: &Bound) -> f64 {
    bound.width() / f64::from(bound.low.abs().min(bound.high.abs()).max(1.0))
}

fn nearly_opposite(function: &Function, row: &[f32]) -> bool {
    let direction =
        |name: &str| samples::direction(function, name).map(|at| Vec3::from_slice(&row[at]));
    direction("light")
        .zip(direction("view"))
        .is_some_and(|(l, v)| (l + v).length() < NEARLY_OPPOSITE)
}
