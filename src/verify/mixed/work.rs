//! The one limit on the work of a search for halves.
//!
//! Work is counted in steps and not in time, so the outcome is the same on every machine.

use crate::ir::Evaluator;
use core::cell::Cell;
use std::vec::Vec;

/// The work that a search may do. The library's costliest function takes about half of it.
const LIMIT: u64 = 800_000_000;

/// What is done with a step, and about how many times as long that takes as computing it.
#[derive(Clone, Copy)]
pub enum Task {
    Compute = 1,
    /// Following its operands.
    Walk = 4,
    /// Running it over intervals.
    Bound = 16,
    /// Making it from a module, or by unrolling a loop.
    Build = 100,
}

/// The work that has been done so far.
#[derive(Default)]
pub struct Work(Cell<u64>);

impl Work {
    pub fn spend(&self, task: Task, steps: usize) {
        self.0.set(self.0.get() + task as u64 * steps as u64);
    }

    pub fn is_over_limit(&self) -> bool {
        self.0.get() > LIMIT
    }

    /// [`Evaluator::finite`], counted. Past the limit no row has results.
    pub fn compute(&self, evaluator: &mut Evaluator<'_>, row: &[f32]) -> Option<Vec<f64>> {
        if self.is_over_limit() {
            return None;
        }
        let repeated = evaluator.repeated;
        let results = evaluator.finite(row);
        self.spend(Task::Compute, evaluator.values.len() + evaluator.repeated - repeated);
        results
    }
}
