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

mod compare;
mod judge;
mod mixed;
mod report;
pub(crate) mod samples;

use crate::catalog::{Backend, Error, Function, Reference, Target};
use crate::ir::random::Random;
use judge::Sample;
use std::format;
use std::vec::Vec;

pub use compare::{Compare, Difference, Lookup};
pub use report::{Failure, Report};

/// The share of evenly spread samples that may be exempt. A real jump meets next to none of them.
const MOST_EXEMPT: f64 = 0.01;

/// How samples are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spread {
    /// Evenly, over the usual ranges.
    Even,
    /// In the usual ranges, at highlights and edges.
    Aimed,
    /// Also outside them, up to the largest arguments.
    Extreme,
}

/// How many rows are held at once.
const CHUNK: usize = 1 << 16;

/// A check of one function on random samples.
///
/// In the usual ranges, with samples aimed at highlights and edges, it requires that:
///
/// - the function evaluates nothing that a GPU leaves undefined;
/// - each back end's result lies within its bound;
/// - the reference, if there is one, lies within the bounds too;
/// - the bounds are no wider than the function's budget. Samples on a jump, with the light
///   nearly opposite the view, with both on or below the horizon, with a tangent nearly along the
///   normal, with the light nearly perpendicular to two axes such as a head's, or with a mapped normal
///   that faces inwards, are exempt from this alone, and counted;
/// - of the quarter of the samples that are spread evenly, at most one in a hundred is exempt.
///
/// For extreme arguments (zeros, subnormals, equal and reversed edges, opposite vectors and the
/// largest values, in combination) it requires the first two.
///
/// A function in [mixed precision](crate::mixed) is sampled only in its domain. In place of the last three,
/// each result must be within its tolerance of the reference, and the samples that need an edge for that are
/// counted as exempt.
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
        if let Some(mixture) = &self.function.mixture {
            report.samples = self.samples.max(1);
            mixed::run(self.function, mixture.tolerance, self.seed, backends, &mut report)?;
            return Ok(report);
        }
        let mut random = Random::new(self.seed);
        let even = self.samples / 4;
        let counts = [
            (Spread::Even, even),
            (Spread::Aimed, self.samples - even),
            (Spread::Extreme, extremes),
        ];
        for (spread, count) in counts {
            let sample = match spread {
                Spread::Even => samples::even,
                Spread::Aimed => samples::usual,
                Spread::Extreme => samples::extreme,
            };
            let mut last_exempt = None;
            for done in (0..count).step_by(CHUNK) {
                let rows = (0..CHUNK.min(count - done)).map(|_| sample(self.function, &mut random));
                let rows: Vec<f32> = rows.flatten().collect();
                let exempt = self.judge(&rows, spread != Spread::Extreme, backends, &mut report)?;
                last_exempt = exempt.map(<[f32]>::to_vec).or(last_exempt);
            }
            // One exempt sample is always allowed, since even a few samples may meet a jump.
            let too_many =
                spread == Spread::Even && report.exempt as f64 > 1.0 + MOST_EXEMPT * even as f64;
            if let Some(row) = last_exempt.filter(|_| too_many) {
                let why = format!(
                    "{} of {even} evenly spread samples are over its budget of {:e} at a jump or a \
                     pole, which is too many to excuse",
                    report.exempt,
                    self.function.max_width(),
                );
                report.fail(self.function, &row, "gpu", why);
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

    /// Adds the verdicts on these rows to the report, and gives the last row that was exempt.
    fn judge<'r>(
        self,
        rows: &'r [f32],
        usual: bool,
        backends: &[&dyn Backend],
        report: &mut Report,
    ) -> Result<Option<&'r [f32]>, Error> {
        let function = self.function;
        let evaluate = |backend: &dyn Backend| function.evaluate_on(backend, rows);
        let results: Vec<Vec<f64>> =
            backends.iter().map(|&backend| evaluate(backend)).collect::<Result<_, _>>()?;
        let reference = (usual && function.has_reference()).then(|| evaluate(&Reference));
        let reference = reference.transpose()?;
        // The GPU's bounds are derived even with no GPU to run, since they cover every driver.
        let on_cpu = backends.iter().any(|backend| backend.target() == Target::Cpu);
        let targets = &[Target::Gpu, Target::Cpu][..1 + usize::from(on_cpu)];

        let mut last_exempt = None;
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
            last_exempt = sample.exempt.then_some(row).or(last_exempt);
        }
        Ok(last_exempt)
    }
}
