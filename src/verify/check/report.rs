//! What a check found.

use crate::catalog::Function;
use core::fmt;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// How many failures a report keeps.
const KEPT: usize = 3;

/// What a [`Check`](super::Check) found. It displays as a summary with the first failures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The function's name.
    pub function: String,
    /// The number of samples in the usual ranges.
    pub samples: usize,
    /// How many of those were excused for a bound wider than the budget.
    pub exempt: usize,
    /// The widest bound of a sample that could not be excused, measured like the budget.
    pub widest: f64,
    /// For each back end, its largest distance from the reference, measured like the budget and
    /// leaving out the kinds of sample that are exempt from it. 0 if there is no reference.
    pub worst_errors: Vec<f64>,
    /// The number of failures.
    pub failed: usize,
    /// A few of them, of different kinds where there are several.
    pub failures: Vec<Failure>,
}

/// One sample that failed a check.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// The row of arguments.
    pub row: Vec<f32>,
    /// What was wrong.
    pub reason: String,
    /// For one of rimlight's functions, the command that shows it again; else the arguments.
    pub reproduction: String,
}

impl Report {
    pub(super) fn new(function: &Function, samples: usize, backends: usize) -> Self {
        Self {
            function: function.name().into(),
            samples,
            exempt: 0,
            widest: 0.0,
            worst_errors: vec![0.0; backends],
            failed: 0,
            failures: Vec::new(),
        }
    }

    /// Whether nothing failed.
    #[must_use]
    pub fn passed(&self) -> bool {
        self.failed == 0
    }

    pub(super) fn fail(&mut self, function: &Function, row: &[f32], backend: &str, reason: String) {
        self.failed += 1;
        if self.failures.len() == KEPT {
            // A new kind of failure takes the place of one whose kind is shown twice.
            let kind = |reason: &str| -> String { reason.matches(char::is_alphabetic).collect() };
            let kinds: Vec<String> = self.failures.iter().map(|own| kind(&own.reason)).collect();
            let repeated = (1..KEPT).rfind(|&at| kinds[..at].contains(&kinds[at]));
            let Some(at) = repeated.filter(|_| !kinds.contains(&kind(&reason))) else { return };
            self.failures.remove(at);
        }
        let mut reproduction = format!("{} {}", self.function, function.format_row(row));
        if function.original().is_built_in() {
            // The command line cannot run a user's back end, but shows what it should have given.
            let known = ["scalar", "simd", "gpu"].contains(&backend);
            let backend = if known { backend } else { "reference" };
            reproduction = format!("rimlight eval {reproduction} --backend {backend} --bounds");
            reproduction += if function.mixture.is_some() { " --precision mixed" } else { "" };
        }
        self.failures.push(Failure { row: row.to_vec(), reason, reproduction });
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { function, samples, exempt, failed, .. } = self;
        write!(f, "{function}: {failed} failures ({samples} usual samples, {exempt} exempt)")?;
        self.failures.iter().try_for_each(|failure| write!(f, "\n{failure}"))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "  {}\n    {}", self.reason, self.reproduction)
    }
}
