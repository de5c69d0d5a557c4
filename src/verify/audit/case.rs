//! One function under audit, and its verdict over one domain.

use super::hunt::Hunter;
use super::inputs::Inputs;
use super::{Finding, Verdict, accept};
use crate::catalog::{Domain, Function, Parameter, Precision};
use crate::ir::bounds::proof::{Analysis, NORMALISED, Prover, Region};
use crate::ir::module::Scalar;
use crate::ir::{Fault, Flattening, Interval, Rounding, Sharing, Slot, Step, Steps};
use core::cell::{Cell, OnceCell};
use core::ops::RangeInclusive;
use std::vec::Vec;

/// How many steps a proof may evaluate over intervals, for each way of treating subnormals.
pub(super) const PROOF_WORK: usize = 2_000_000;

pub(super) struct Case<'a> {
    function: &'a Function,
    inputs: &'a Inputs,
    pub precision: Precision,
    /// What a row has, and what there is a domain for.
    pub variables: Vec<Parameter>,
    pub analysis: Analysis,
    /// The same steps with each line's kept apart, so that each has its true place.
    by_line: OnceCell<Steps>,
    accepted: OnceCell<Vec<bool>>,
    /// How many steps the proofs so far have evaluated over intervals.
    pub spent: Cell<usize>,
}

/// A step that is undefined for a row, and the rounding with which it is.
pub(super) struct Reached {
    pub slot: Slot,
    pub fault: Fault,
    pub rounding: Rounding,
}

/// With subnormals kept, and flushed.
pub(super) const ROUNDINGS: [Rounding; 2] = [Rounding::Nearest, Rounding::Flushing];

/// The first step that `counts` and that a row finds undefined.
pub(super) fn first_fault(
    steps: &Steps,
    row: &[impl Copy + Into<f64>],
    counts: impl Fn(Slot) -> bool,
) -> Option<Reached> {
    ROUNDINGS.into_iter().find_map(|rounding| {
        let mut evaluator = steps.evaluator(rounding);
        evaluator.compute(row);
        let (slot, fault) = evaluator.faults().into_iter().find(|&(slot, _)| counts(slot))?;
        Some(Reached { slot, fault, rounding })
    })
}

pub(super) fn interval(range: &RangeInclusive<f32>) -> Interval {
    Interval::new((*range.start()).into(), (*range.end()).into())
}

/// The function's steps from a row of variables, with the rounds that its loops have for the usual values.
fn steps(function: &Function, inputs: &Inputs, precision: Precision, sharing: Sharing) -> Steps {
    let variables = inputs.variables();
    let formats: Vec<Scalar> =
        variables.iter().flat_map(|own| own.columns.clone().map(|_| own.format)).collect();
    let usual = variables.iter().flat_map(|own| own.known().usual.ranges(own.columns.len()));
    let usual: Vec<Interval> = usual.map(|range| interval(&range)).collect();
    let how =
        Flattening { sharing, precision, unrolled_for: Some(&usual), ..Flattening::default() };
    Steps::fed(function.program(), how, &formats, |steps| inputs.feed(steps))
}

impl<'a> Case<'a> {
    pub fn new(function: &'a Function, inputs: &'a Inputs, precision: Precision) -> Self {
        Self {
            function,
            inputs,
            precision,
            variables: inputs.variables(),
            analysis: Analysis::new(steps(function, inputs, precision, Sharing::Everywhere)),
            by_line: OnceCell::new(),
            accepted: OnceCell::new(),
            spent: Cell::new(0),
        }
    }

    pub fn steps(&self) -> &Steps {
        &self.analysis.steps
    }

    /// How a variable's components are rounded.
    pub fn precision_of(&self, variable: &Parameter) -> Precision {
        variable.format.computed_in(self.precision).precision()
    }

    fn by_line(&self) -> &Steps {
        self.by_line
            .get_or_init(|| steps(self.function, self.inputs, self.precision, Sharing::WithinLines))
    }

    /// Whether a comment accepts a step, on every line that computes it.
    pub fn is_accepted(&self, slot: Slot) -> bool {
        self.accepted.get_or_init(|| accept::accepted(self.steps(), self.by_line()))[slot]
    }

    /// Looks for a proof and for a witness, with this much work for the proof.
    pub fn decide(&self, domains: &[Domain], work: usize) -> Verdict {
        // A pass with no splitting proves most functions, and samples find most faults of the rest.
        if self.doubts(domains, 0).is_empty() {
            return Verdict::Finite;
        }
        let mut hunter = Hunter::new(self, domains, work);
        if let Some(witness) = hunter.sample() {
            return Verdict::Undefined(hunter.explain(witness));
        }
        let (excused, open): (Vec<_>, Vec<_>) =
            self.doubts(domains, work).into_iter().partition(|doubt| self.is_accepted(doubt.0));
        if let Some(witness) = hunter.pursue(&open) {
            return Verdict::Undefined(hunter.explain(witness));
        }
        let doubt = |&(slot, fault): &(Slot, Fault)| {
            let reached = Reached { slot, fault, rounding: Rounding::Nearest };
            Finding::new(self.steps(), &reached, Vec::new())
        };
        match (open.iter().min_by_key(|doubt| doubt.0), excused.first()) {
            (Some(first), _) => Verdict::Undecided(doubt(first)),
            (None, Some(first)) => Verdict::Accepted(doubt(first)),
            (None, None) => Verdict::Finite,
        }
    }

    /// The steps that are not proved to be defined.
    pub fn doubts(&self, domains: &[Domain], work: usize) -> Vec<(Slot, Fault)> {
        let region = self.region(domains);
        let doubts = |flushes: bool| -> Vec<(Slot, Fault)> {
            let mut prover = self.prover(&region, flushes, work);
            let doubts = prover.doubts(|slot| self.is_accepted(slot));
            self.spent.set(self.spent.get() + self.steps().list.len() + prover.spent);
            doubts
        };
        [false, true].into_iter().flat_map(doubts).collect()
    }

    pub fn prover<'b>(&'b self, region: &'b Region, flushes: bool, work: usize) -> Prover<'b> {
        Prover::new(&self.analysis, region, flushes, work)
    }

    /// The domains as a proof takes them.
    pub fn region(&self, domains: &[Domain]) -> Region {
        let mut region = Region::default();
        for (variable, domain) in self.variables.iter().zip(domains) {
            let rounding = |x: f64| NORMALISED * self.precision_of(variable).epsilon() * x;
            let (columns, start) = (variable.columns.clone(), variable.columns.start);
            region.ranges.extend(domain.ranges(columns.len()).iter().map(interval));
            if let Some((count, length)) = domain.length(columns.len()) {
                let length = interval(&length).widen(rounding);
                region.ranges[start..start + count].fill(Interval::within(length.high));
                region.lengths.push(((start..start + count).collect(), length));
            }
            region.whole.extend(columns.filter(|_| domain.is_whole(variable)));
        }
        region
    }

    /// The first undefined step that a row reaches on a line that no comment accepts.
    pub fn reached(&self, row: &[f32]) -> Option<Reached> {
        let steps = self.by_line();
        let counts = |slot: Slot| !accept::accepts(steps.origins[slot].place.as_ref());
        first_fault(steps, row, counts)
    }

    /// The finding for a row of variables, whose witness is the function's own arguments.
    pub fn finding(&self, row: &[f32]) -> Option<Finding> {
        let (steps, reached) = (self.by_line(), self.reached(row)?);
        let mut evaluator = steps.evaluator(reached.rounding);
        evaluator.compute(row);
        let argument = |&slot: &Slot| match steps.list[slot] {
            Step::Input(index) => row[index],
            _ => evaluator.values[slot] as f32 + 0.0,
        };
        let witness: Vec<f32> = steps.arguments.iter().map(argument).collect();
        // The engine's own computation may be what is undefined, and no command takes an infinity.
        let is_finite = witness.iter().all(|x| x.is_finite());
        Some(Finding::new(steps, &reached, if is_finite { witness } else { Vec::new() }))
    }
}
