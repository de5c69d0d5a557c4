//! The steps that a function is flattened to for each target, and the bounds that follow from them.

use super::bounders::Bounders;
use super::{Bound, Error, Function, Target};
use crate::ir::bounds::Bounder;
use crate::ir::{Detail, Flattening, Interval, Rounding, Steps};
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};
use std::vec::Vec;

/// A function's steps and bounds for each target, made when they are first needed.
#[derive(Debug, Default)]
pub(super) struct Derived {
    steps: [OnceLock<Steps>; 2],
    bounders: [OnceLock<Bounders>; 2],
}

/// A function's bounds.
impl Function {
    /// The interval in which each component of the result lies, for one row of arguments.
    ///
    /// # Errors
    ///
    /// If the row has the wrong length, or the function might overflow or evaluate something that
    /// is undefined, such as `sqrt(-1)`, even on the unused side of a select. In a function from
    /// a shader file only the path taken counts.
    pub fn bounds(&self, target: Target, row: &[f32]) -> Result<Vec<Bound>, Error> {
        self.bounds_of(target, row)
    }

    /// [`Self::bounds`] for a row of [`Backend::evaluate_exact`](super::Backend::evaluate_exact).
    ///
    /// # Errors
    ///
    /// As [`Self::bounds`].
    pub fn bounds_exact(&self, target: Target, row: &[f64]) -> Result<Vec<Bound>, Error> {
        self.bounds_of(target, row)
    }

    fn bounds_of(
        &self,
        target: Target,
        row: &[impl Copy + Into<f64>],
    ) -> Result<Vec<Bound>, Error> {
        if row.len() != self.inputs() {
            return Err(self.wrong_len(row.len()));
        }
        self.bounder(target, row).bounds(row).map_err(Error::new)
    }

    pub(crate) fn bounder(&self, target: Target, row: &[impl Copy + Into<f64>]) -> Arc<Bounder> {
        let (target, _) = self.flattening(target);
        let row: Vec<f64> = row.iter().map(|&x| x.into()).collect();
        let bounders = &self.derived.bounders[target as usize];
        let bounders = bounders.get_or_init(|| Bounders::new(self.steps(target)));
        bounders.get(target, &row, |ranges| self.unrolled_over(target, ranges).into_owned())
    }

    /// The target whose steps it runs on this one, and how it is flattened for that. With halves, the CPU
    /// runs a GPU's steps.
    fn flattening(&self, target: Target) -> (Target, Flattening<'static>) {
        let target = if self.has_halves() { Target::Gpu } else { target };
        let detail = if target == Target::Cpu { Detail::Operations } else { Detail::Bodies };
        let folds_squares = self.showing.as_ref().is_some_and(|own| own.is_picture);
        let precision = self.precision();
        (target, Flattening { detail, precision, folds_squares, ..Flattening::default() })
    }

    /// The steps that this target runs.
    pub(crate) fn steps(&self, target: Target) -> &Steps {
        let (target, how) = self.flattening(target);
        self.derived.steps[target as usize].get_or_init(|| Steps::new(self.program(), how))
    }

    /// The steps that this target runs, with their loops unrolled for one row.
    pub(crate) fn unrolled(&self, target: Target, row: &[impl Copy + Into<f64>]) -> Cow<'_, Steps> {
        let points: Vec<Interval> = row.iter().map(|&x| Interval::point(x.into())).collect();
        self.unrolled_over(target, &points)
    }

    /// The steps that this target runs, with their loops unrolled for all inputs in these ranges.
    fn unrolled_over(&self, target: Target, ranges: &[Interval]) -> Cow<'_, Steps> {
        let (steps, (_, how)) = (self.steps(target), self.flattening(target));
        if steps.loops.is_empty() {
            return Cow::Borrowed(steps);
        }
        Cow::Owned(Steps::new(self.program(), Flattening { unrolled_for: Some(ranges), ..how }))
    }

    /// How many scalar operations it has, with its calls inlined and its constant loops unrolled.
    #[doc(hidden)]
    #[must_use]
    pub fn operations(&self) -> usize {
        self.steps(Target::Gpu).list.len()
    }

    /// [`Self::operations`] with the other loops unrolled too, as far as this row of arguments needs.
    /// Counting stops after about a thousand rounds.
    ///
    /// # Panics
    ///
    /// If the row is too short.
    #[doc(hidden)]
    #[must_use]
    pub fn operations_for(&self, row: &[f32]) -> usize {
        self.unrolled(Target::Gpu, row).list.len()
    }

    /// Evaluates its program on whole rows, one step at a time.
    pub(crate) fn interpret(
        &self,
        rounding: Rounding,
        rows: &[impl Copy + Into<f64>],
    ) -> Result<Vec<f64>, Error> {
        self.steps(Target::Cpu).evaluate(rounding, rows, self.inputs())
    }
}
