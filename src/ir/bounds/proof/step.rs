//! The range of one step, from those of its operands.

use super::Prover;
use crate::ir::bounds::model::keeping_sign;
use crate::ir::bounds::{Machine, Target};
use crate::ir::module::Scalar;
use crate::ir::{Fault, Interval, Op, Precision, Slot, Step};

impl Prover<'_> {
    /// The values that a step has where it is defined, and why it may not be.
    pub(super) fn step(&self, slot: Slot, ranges: &[Interval]) -> (Interval, Option<Fault>) {
        let machine @ Machine { precision, .. } = self.machine(slot);
        let given = |exact: Interval| {
            let nearest = exact.map(|x| precision.nearest(x));
            if self.may_be_single(slot) { nearest.hull(exact) } else { nearest }
        };
        let limits = self.steps.formats[slot].limits();
        let (results, fault) = match self.steps.list[slot] {
            // A loop's variable may be anything until the proof gets to its loop.
            Step::Carried(_) => return (self.ranges.get(slot).copied().unwrap_or(limits), None),
            _ if !self.steps.formats[slot].is_float() => return self.exact_step(slot, ranges),
            Step::Input(index) => (given(self.region.ranges[index]), None),
            Step::Constant(bits) => (given(Interval::point(f32::from_bits(bits).into())), None),
            Step::Integer(_) | Step::Loop(_) => (limits, None),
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
        let overflow = machine.overflows(precision.outwards(results)).then_some(Fault::Overflow);
        (self.stored(slot, results), fault.or(overflow))
    }

    /// The values that a step with these results has once it is rounded, unless it overflows.
    pub(super) fn stored(&self, slot: Slot, results: Interval) -> Interval {
        let format = self.steps.formats[slot];
        if !format.is_float() {
            return Interval::new(results.low.floor(), results.high.ceil())
                .clamped(format.limits());
        }
        let rounded = format.precision().outwards(results).clamped(format.limits());
        let flush = |x: f64| if x.abs() < format.precision().tiny() { 0.0 } else { x };
        match (self.flushes, self.may_be_single(slot)) {
            (false, _) => rounded,
            (true, false) => rounded.map(flush),
            (true, true) => rounded.map(flush).hull(rounded),
        }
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
            Op::Div
                if !self.may_be_single(first) && self.is_magnitude_or_more(second, first, 4) =>
            {
                results.clamped(
                    self.machine(first)
                        .results(op, [Interval::within(1.0), Interval::point(1.0), t]),
                )
            }
            Op::Sub if first == second => Interval::ZERO,
            Op::Sub => {
                let near =
                    self.gap(first, second, ranges).map_or(results, |gap| results.clamped(gap));
                if self.is_at_least(first, second, ranges) { near.at_least(0.0) } else { near }
            }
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

    /// Whether a step is a half that a GPU may hold as an f32, whatever it does with the others.
    /// A half's errors and roundings cover those of an f32, but its values are then not only halves.
    pub(super) fn may_be_single(&self, slot: Slot) -> bool {
        self.steps.precision == Precision::Declared && self.steps.formats[slot] == Scalar::F16
    }

    /// The finest format that a float may have, and its smallest value above 0.
    pub(super) fn finest(&self, slot: Slot) -> (Precision, f64) {
        match self.may_be_single(slot) {
            true => (Precision::Single, self.least_in(Precision::Single)),
            false => (self.machine(slot).precision, self.least(slot)),
        }
    }

    /// The smallest value above 0 in a step's own format.
    pub(super) fn least(&self, slot: Slot) -> f64 {
        let format = self.steps.formats[slot];
        if format.is_float() { self.least_in(format.precision()) } else { 1.0 }
    }

    fn least_in(&self, precision: Precision) -> f64 {
        precision.tiny() * if self.flushes { 1.0 } else { precision.epsilon() }
    }

    pub(super) fn machine(&self, slot: Slot) -> Machine {
        Machine::of(Target::Gpu, self.steps.formats[slot])
    }
}
