//! Runs a test on seeded cases and on each back end, and words its failure.

use super::Property;
use crate::catalog::Error;
use crate::verify::kit::trial::{Fault, Trial};
use proptest::prelude::{Strategy, TestCaseError};
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use std::format;
use std::string::ToString;

impl Property<'_> {
    /// Runs a test of each case on each back end.
    pub(super) fn run<S: Strategy>(
        self,
        cases: S,
        test: impl Fn(Trial<'_>, &S::Value) -> Result<(), Fault>,
    ) -> Result<(), Error> {
        self.for_cases(cases, |case| self.on_each_backend(|trial| test(trial, case)))
    }

    pub(super) fn for_cases<S: Strategy>(
        self,
        cases: S,
        test: impl Fn(&S::Value) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.cases == 0 || self.backends.is_empty() {
            return Err(self.error("was not checked: it needs a case and a back end"));
        }
        let config = Config {
            cases: self.cases,
            rng_seed: RngSeed::Fixed(self.seed),
            failure_persistence: None,
            max_shrink_iters: 20_000,
            ..Config::default()
        };
        let outcome = TestRunner::new(config)
            .run(&cases, |case| test(&case).map_err(|why| TestCaseError::fail(why.to_string())));
        outcome.map_err(|(TestError::Fail(why, _) | TestError::Abort(why))| {
            Error::new(why.to_string())
        })
    }

    pub(super) fn on_each_backend(
        self,
        test: impl Fn(Trial<'_>) -> Result<(), Fault>,
    ) -> Result<(), Error> {
        self.backends.iter().try_for_each(|&backend| {
            test(Trial { function: self.function, backend, exact: self.exact })
                .map_err(|fault| self.error(&fault.describe(backend.name())))
        })
    }

    pub(super) fn error(self, why: &str) -> Error {
        Error::new(format!("`{}` {why}", self.function.name()))
    }
}
