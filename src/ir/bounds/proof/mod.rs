//! Proves that no step is undefined anywhere in a box of inputs.
//!
//! One pass over intervals clears most steps. Each that is left is proved alone, on the steps that
//! it depends on and under the conditions that lead to it, by splitting the range of some value
//! until every piece is clear. A step's proof may assume that the steps before it are defined,
//! since the first undefined step of any input is then still found.
//!
//! The operations are taken as they are written, each with a GPU's error and rounded either way.

mod corners;
mod guards;
mod lengths;
mod narrow;
mod search;

use super::model::keeping_sign;
use super::{Machine, Target};
use crate::ir::{Fault, Interval, Op, Slot, Step, Steps};
use corners::Corners;
use lengths::Lemma;
use std::vec::Vec;

pub use lengths::NORMALISED;

/// The inputs that a proof is for.
#[derive(Clone, Debug, Default)]
pub struct Region {
    /// The range of each input.
    pub ranges: Vec<Interval>,
    /// The inputs that are whole numbers.
    pub whole: Vec<Slot>,
    /// The inputs that make up a vector whose length is limited, and the range of that length.
    pub lengths: Vec<(Vec<Slot>, Interval)>,
}

/// A function's steps with their loops unrolled, and what every proof about them needs.
#[derive(Debug)]
pub struct Analysis {
    pub steps: Steps,
    /// For each step, masks and the value that each has wherever the step is evaluated.
    pub guards: Vec<Vec<(Slot, bool)>>,
    corners: Vec<Option<Corners>>,
}

impl Analysis {
    pub fn new(steps: Steps) -> Self {
        let corners = (0..steps.list.len()).map(|slot| Corners::of(&steps, slot)).collect();
        Self { guards: guards::guards(&steps), corners, steps }
    }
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
    flushes: bool,
    region: &'a Region,
    guards: &'a [Vec<(Slot, bool)>],
    corners: &'a [Option<Corners>],
    /// What the lengths of vectors say about each step.
    lemmas: Vec<Option<Lemma>>,
    /// The range of each step so far, wherever it is evaluated.
    ranges: Vec<Interval>,
    /// How many more steps may be evaluated over intervals, if ranges are split for that.
    work: usize,
    /// How many have been, split or not.
    pub spent: usize,
}

impl<'a> Prover<'a> {
    pub fn new(
        Analysis { steps, guards, corners }: &'a Analysis,
        region: &'a Region,
        flushes: bool,
        work: usize,
    ) -> Self {
        let lemmas = lengths::lemmas(steps, region);
        Self { steps, flushes, region, guards, corners, lemmas, ranges: Vec::new(), work, spent: 0 }
    }

    /// The steps that could not be shown to be defined, with what may be wrong with each. Only the
    /// first few are worked on once one has failed, since that settles that there is no proof.
    pub fn doubts(&mut self, is_accepted: impl Fn(Slot) -> bool) -> Vec<(Slot, Fault)> {
        const ATTEMPTS: usize = 3;
        /// How many steps may be evaluated beyond the work, for proofs that split no range.
        const UNSPLIT: usize = 1_000_000;

        let most = self.work + UNSPLIT;
        let (mut doubts, mut failures) = (Vec::new(), 0);
        for slot in 0..self.steps.list.len() {
            let (range, fault) = self.step(slot, &self.ranges);
            self.ranges.push(range);
            // A step that no result depends on needs no proof.
            let Some(fault) = fault.filter(|_| !self.guards[slot].contains(&guards::NEVER)) else {
                continue;
            };
            let goes_on = failures < ATTEMPTS && self.spent < most;
            match goes_on.then(|| self.prove(slot, Claim::Defined)).flatten() {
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
        let machine @ Machine { precision, .. } = self.machine(slot);
        let (results, fault) = match self.steps.list[slot] {
            _ if !self.steps.formats[slot].is_float() => return self.exact_step(slot, ranges),
            Step::Input(index) => (self.region.ranges[index].map(|x| precision.nearest(x)), None),
            Step::Constant(bits) => {
                (Interval::point(precision.nearest(f32::from_bits(bits).into())), None)
            }
            Step::Integer(_) | Step::Carried(_) | Step::Loop(_) => {
                (Interval::within(precision.max()), None)
            }
            Step::Op(op, slots) => {
                let operands = slots.map(|slot| ranges[slot]);
                let results = machine.results(op, operands);
                let results = self.sharpened(op, slots, ranges, results);
                let cornered =
                    self.corners[slot].as_ref().and_then(|own| own.results(ranges, self));
                let results = match (op, cornered) {
                    (Op::Add | Op::Sub | Op::Div, Some(narrower)) => results.clamped(narrower),
                    _ => results,
                };
                let results = match &self.lemmas[slot] {
                    Some(lemma) => lemma.apply(slot, results, ranges, self),
                    None => results,
                };
                let fault =
                    op.fault(operands).filter(|_| !self.is_in_order(op, slots, ranges, cornered));
                (results, fault.or(machine.overflow_inside(op, operands)))
            }
        };
        debug_assert!(results.low <= results.high, "{:?} has {results:?}", self.steps.list[slot]);
        let rounded = precision.outwards(results);
        let overflow = machine.overflows(rounded).then_some(Fault::Overflow);
        let flush = |x: f64| if self.flushes && x.abs() < precision.tiny() { 0.0 } else { x };
        (rounded.clamped(Interval::within(precision.max())).map(flush), fault.or(overflow))
    }

    /// [`Self::step`] for an integer or a mask, which is never rounded.
    fn exact_step(&self, slot: Slot, ranges: &[Interval]) -> (Interval, Option<Fault>) {
        let format = self.steps.formats[slot];
        match self.steps.list[slot] {
            Step::Input(index) => (format.arguments(self.region.ranges[index]), None),
            Step::Op(Op::Sub, [a, b, _]) if a == b => (Interval::ZERO, None),
            Step::Op(op, slots) => {
                let operands = slots.map(|slot| ranges[slot]);
                (op.range_as(format, operands), op.fault(operands))
            }
            step => (step.number().map_or(format.limits(), Interval::point), None),
        }
    }

    /// What holds of an operation though its allowed error would not show it.
    fn sharpened(
        &self,
        op: Op,
        slots @ [first, second, _]: [Slot; 3],
        ranges: &[Interval],
        results: Interval,
    ) -> Interval {
        let [a, b, t] = slots.map(|slot| ranges[slot]);
        let is_within = |x: Interval, limits: Interval| x.clamped(limits) == x;
        match op {
            Op::Sin | Op::Cos | Op::SinOfTurns | Op::CosOfTurns => {
                results.clamped(Interval::within(1.0))
            }
            // Rounding is monotone, so neither form of a blend passes 0, or 1 from below.
            Op::Mix if is_within(t, Interval::UNIT) && is_within(a.hull(b), Interval::UNIT) => {
                results.clamped(Interval::UNIT)
            }
            Op::Mix if is_within(t, Interval::UNIT) => keeping_sign(results, a.hull(b)),
            Op::Div if self.is_magnitude_or_more(second, first, 4) => results.clamped(
                self.machine(first).results(op, [Interval::within(1.0), Interval::point(1.0), t]),
            ),
            Op::Sub if first == second => Interval::ZERO,
            Op::Sub if self.is_at_least(first, second, ranges) => results.at_least(0.0),
            _ => results,
        }
    }

    /// Whether the edges of a smoothstep or the limits of a clamp are as they must be, though their
    /// ranges overlap. `gap` has the upper less the lower.
    fn is_in_order(
        &self,
        op: Op,
        slots: [Slot; 3],
        ranges: &[Interval],
        gap: Option<Interval>,
    ) -> bool {
        let is_apart = |gap: Interval| gap.low >= self.least(slots[0]);
        match op {
            Op::Smoothstep => gap.is_some_and(|gap| is_apart(gap.abs())),
            Op::StrictSmoothstep => gap.is_some_and(is_apart),
            Op::StrictClamp => {
                gap.is_some_and(|gap| gap.low >= 0.0)
                    || self.is_at_least(slots[2], slots[1], ranges)
            }
            _ => false,
        }
    }

    /// Whether `a >= b` by the way that the two are computed.
    fn is_at_least(&self, a: Slot, b: Slot, ranges: &[Interval]) -> bool {
        // The step itself and the operands that it is no less than, or with `sign` −1 no more than.
        let beyond = |slot: Slot, sign: f64| -> [Option<Slot>; 3] {
            let has_sign = |own: Slot, sign: f64| ranges[own].map(|x| sign * x).low >= 0.0;
            let Step::Op(op, [x, y, _]) = self.steps.list[slot] else { return [Some(slot); 3] };
            let [past_x, past_y] = match (op, sign > 0.0) {
                (Op::Max, true) | (Op::Min, false) => [true, true],
                (Op::Abs | Op::Ceil, true) | (Op::Floor, false) => [true, false],
                (Op::Add, _) => [has_sign(y, sign), has_sign(x, sign)],
                (Op::Sub, _) => [has_sign(y, -sign), false],
                _ => [false, false],
            };
            [Some(slot), past_x.then_some(x), past_y.then_some(y)]
        };
        let above_b = beyond(b, -1.0);
        beyond(a, 1.0).iter().any(|below_a| below_a.is_some() && above_b.contains(below_a))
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
    fn least(&self, slot: Slot) -> f64 {
        let precision = self.machine(slot).precision;
        match self.steps.formats[slot].is_float() {
            true => precision.tiny() * if self.flushes { 1.0 } else { precision.epsilon() },
            false => 1.0,
        }
    }

    fn machine(&self, slot: Slot) -> Machine {
        Machine::of(Target::Gpu, self.steps.formats[slot])
    }
}
