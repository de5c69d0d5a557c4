//! Proves that no step is undefined anywhere in a box of inputs.
//!
//! One pass over intervals clears most steps. Each that is left is proved alone, on the steps that
//! it depends on and under the conditions that lead to it, by splitting the range of some value
//! until every piece is clear. A step's proof may assume that the steps before it are defined,
//! since the first undefined step of any input is then still found.
//!
//! The operations are taken as they are written, each with a GPU's error and rounded either way.

mod guards;
mod lengths;
mod narrow;
mod search;

use super::Machine;
use super::model::keeping_sign;
use crate::program::{Fault, Interval, Op, Slot, Step, Steps};
use lengths::Lemma;
use std::vec::Vec;

pub use guards::guards;
pub use lengths::NORMALISED;

/// The inputs that a proof is for.
#[derive(Clone, Debug, Default)]
pub struct Region {
    /// The range of each input.
    pub ranges: Vec<Interval>,
    /// The inputs that are whole numbers.
    pub whole: Vec<Slot>,
    /// The inputs that make up unit vectors.
    pub units: Vec<Vec<Slot>>,
}

/// What is to be shown of a step.
#[derive(Clone, Copy, Debug)]
pub enum Claim {
    /// It is defined, and does not overflow.
    Defined,
    /// Its value lies in this range.
    Within(Interval),
}

/// A proof under way, for a GPU that keeps subnormals or for one that flushes them.
pub struct Prover<'a> {
    steps: &'a Steps,
    machine: Machine,
    flushes: bool,
    region: &'a Region,
    guards: &'a [Vec<(Slot, bool)>],
    /// What the lengths of vectors say about each step.
    lemmas: Vec<Option<Lemma>>,
    /// The range of each step so far, wherever it is evaluated.
    ranges: Vec<Interval>,
    /// How many more steps may be evaluated over intervals.
    work: usize,
}

impl<'a> Prover<'a> {
    pub fn new(
        steps: &'a Steps,
        guards: &'a [Vec<(Slot, bool)>],
        region: &'a Region,
        machine: Machine,
        flushes: bool,
        work: usize,
    ) -> Self {
        let lemmas = lengths::lemmas(steps, region);
        Self { steps, machine, flushes, region, guards, lemmas, ranges: Vec::new(), work }
    }

    /// The steps that could not be shown to be defined, with what may be wrong with each. Only the
    /// first few are worked on once one has failed, since that settles that there is no proof.
    pub fn doubts(&mut self, is_accepted: impl Fn(Slot) -> bool) -> Vec<(Slot, Fault)> {
        const ATTEMPTS: usize = 3;

        let (mut doubts, mut failures) = (Vec::new(), 0);
        for slot in 0..self.steps.list.len() {
            let (range, fault) = self.step(slot, &self.ranges);
            self.ranges.push(range);
            // A step that no result depends on needs no proof.
            let Some(fault) = fault.filter(|_| !self.guards[slot].contains(&guards::NEVER)) else {
                continue;
            };
            match (failures < ATTEMPTS).then(|| self.prove(slot, Claim::Defined)).flatten() {
                Some(narrower) => self.ranges[slot] = narrower.clamped(range),
                None => {
                    failures += usize::from(!is_accepted(slot));
                    doubts.push((slot, fault));
                }
            }
        }
        doubts
    }

    /// Whether a result is shown to lie in `range`, once there are no doubts.
    pub fn stays_within(&mut self, output: Slot, range: Interval) -> bool {
        self.prove(output, Claim::Within(range)).is_some()
    }

    /// The values that a step has where it is defined, and why it may not be.
    fn step(&self, slot: Slot, ranges: &[Interval]) -> (Interval, Option<Fault>) {
        let precision = self.machine.precision;
        let (results, fault) = match self.steps.list[slot] {
            Step::Input(index) => (self.region.ranges[index].map(|x| precision.nearest(x)), None),
            Step::Constant(bits) => {
                (Interval::point(precision.nearest(f32::from_bits(bits).into())), None)
            }
            Step::Op(op, slots) => {
                let operands = slots.map(|slot| ranges[slot]);
                let results =
                    self.sharpened(op, slots, operands, self.machine.results(op, operands));
                let results = match &self.lemmas[slot] {
                    Some(lemma) => lemma.apply(results, ranges, self),
                    None => results,
                };
                (results, op.fault(operands).or(self.machine.overflow_inside(op, operands)))
            }
        };
        let rounded = precision.outwards(results);
        let overflow = self.machine.overflows(rounded).then_some(Fault::Overflow);
        let flush = |x: f64| if self.flushes && x.abs() < precision.tiny() { 0.0 } else { x };
        (rounded.clamped(Interval::within(precision.max())).map(flush), fault.or(overflow))
    }

    /// What holds of an operation though its allowed error would not show it.
    fn sharpened(
        &self,
        op: Op,
        [first, second, _]: [Slot; 3],
        [a, b, t]: [Interval; 3],
        results: Interval,
    ) -> Interval {
        let is_within = |x: Interval, limits: Interval| x.clamped(limits) == x;
        match op {
            Op::Sin | Op::Cos => results.clamped(Interval::within(1.0)),
            // Rounding is monotone, so neither form of a blend passes 0, or 1 from below.
            Op::Mix if is_within(t, Interval::UNIT) && is_within(a.hull(b), Interval::UNIT) => {
                results.clamped(Interval::UNIT)
            }
            Op::Mix if is_within(t, Interval::UNIT) => keeping_sign(results, a.hull(b)),
            Op::Div if self.is_magnitude_or_more(second, first, 4) => results.clamped(
                self.machine.results(op, [Interval::within(1.0), Interval::point(1.0), t]),
            ),
            Op::Sub if first == second => Interval::ZERO,
            Op::Sub if self.is_at_least(first, second) => results.at_least(0.0),
            _ => results,
        }
    }

    /// Whether `a >= b` by the way that the two are computed.
    fn is_at_least(&self, a: Slot, b: Slot) -> bool {
        let made_by = |slot: Slot, ops: &[Op]| match self.steps.list[slot] {
            Step::Op(op, _) if ops.contains(&op) => self.steps.operands(slot),
            _ => &[],
        };
        let (below_a, above_b) =
            (made_by(a, &[Op::Max, Op::Abs, Op::Ceil]), made_by(b, &[Op::Min, Op::Floor]));
        below_a.contains(&b)
            || above_b.contains(&a)
            || below_a.iter().any(|slot| above_b.contains(slot))
    }

    /// Whether `a` is `abs(b)`, or a maximum that has that within `depth` steps.
    fn is_magnitude_or_more(&self, a: Slot, b: Slot, depth: usize) -> bool {
        match self.steps.list[a] {
            Step::Op(Op::Abs, [x, ..]) => x == b,
            Step::Op(Op::Max, [x, y, _]) if depth > 0 => {
                [x, y].iter().any(|&own| self.is_magnitude_or_more(own, b, depth - 1))
            }
            _ => false,
        }
    }

    /// The smallest value above 0 that a step can have.
    fn least(&self) -> f64 {
        let precision = self.machine.precision;
        precision.tiny() * if self.flushes { 1.0 } else { precision.epsilon() }
    }
}
