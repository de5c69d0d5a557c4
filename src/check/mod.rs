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

mod judge;
pub(crate) mod random;
mod report;
pub(crate) mod samples;

use crate::catalog::{Backend, Error, Function, Reference, Target};
use judge::Sample;
use random::Random;
use std::format;
use std::vec::Vec;

pub use report::{Failure, Report};

/// How many rows are held at once.
const CHUNK: usize = 1 << 16;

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
    /// If there are no samples, or a back end cannot run the function. A wrong result is no error,
    /// but in the report.
    pub fn run(self, backends: &[&dyn Backend]) -> Result<Report, Error> {
        let mut report = Report::new(self.function, self.samples, backends.len());
        let extremes = self.extremes.unwrap_or(self.samples / 4);
        if self.samples == 0 && extremes == 0 {
            return Err(Error::new("a check needs at least one sample"));
        }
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
            let mut sample = Sample { function, row, exact, usual, exempt: false };
            for &target in targets {
                let Some(bounds) = sample.judge_bounds(target, report) else { break };
                for (number, backend) in backends.iter().enumerate() {
                    if backend.target() == target {
                        let result = &results[number][own.clone()];
                        sample.judge_result((number, backend.name()), result, &bounds, report);
                    }
                }
            }
            report.exempt += usize::from(sample.exempt);
        }
        Ok(())
    }
}
