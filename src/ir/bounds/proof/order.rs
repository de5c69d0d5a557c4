//! The order and the distance of two values, where their ranges do not show it but their steps do.

use super::Prover;
use crate::ir::{Interval, Op, Slot, Step};
use core::iter::successors;

/// How many steps below each of the two values are looked into.
const DEPTH: usize = 3;

impl Prover<'_> {
    /// Whether `a >= b`, as a maximum is beside a minimum of the same value.
    pub(super) fn is_at_least(&self, a: Slot, b: Slot, ranges: &[Interval]) -> bool {
        // A half may be rounded past an operand that is not rounded.
        if self.may_be_single(a) {
            return a == b;
        }
        let is_above_b = |below_a: Slot| self.passes(b, -1.0, DEPTH, ranges, &|own| own == below_a);
        self.passes(a, 1.0, DEPTH, ranges, &is_above_b)
    }

    /// Whether a step is no less than one that is wanted, or with `sign` −1 no more.
    fn passes(
        &self,
        slot: Slot,
        sign: f64,
        depth: usize,
        ranges: &[Interval],
        is_wanted: &dyn Fn(Slot) -> bool,
    ) -> bool {
        let (Step::Op(op, [x, y, _]), 1..) = (self.steps.list[slot], depth) else {
            return is_wanted(slot);
        };
        let has_sign = |own: Slot, sign: f64| ranges[own].map(|x| sign * x).low >= 0.0;
        let [past_x, past_y] = match (op, sign > 0.0) {
            (Op::Max, true) | (Op::Min, false) => [true, true],
            (Op::Abs | Op::Ceil, true) | (Op::Floor, false) => [true, false],
            (Op::Add, _) => [has_sign(y, sign), has_sign(x, sign)],
            (Op::Sub, _) => [has_sign(y, -sign), false],
            _ => [false, false],
        };
        let further = |own: Slot| self.passes(own, sign, depth - 1, ranges, is_wanted);
        is_wanted(slot) || past_x && further(x) || past_y && further(y)
    }

    /// The range of `a - b`, if both come from one value by rounding it and adding constants, as a
    /// point and the centre of its texel do.
    pub(super) fn gap(&self, a: Slot, b: Slot, ranges: &[Interval]) -> Option<Interval> {
        let origins = |slot: Slot| {
            successors(Some((slot, Interval::ZERO)), |&(slot, moved)| {
                let (origin, step) = self.origin(slot, ranges)?;
                let flushed = Interval::within(self.machine(slot).precision.tiny());
                let error = self.rounding_error(slot, ranges[slot]).plus(flushed);
                Some((origin, moved.plus(step).plus(error)))
            })
            .take(1 + DEPTH)
        };
        origins(a).find_map(|(origin, to_a)| {
            let (_, to_b) = origins(b).find(|own| own.0 == origin)?;
            Some(to_a.plus(to_b.negated()))
        })
    }

    /// The operand that a step stays near, and what it adds to that.
    fn origin(&self, slot: Slot, ranges: &[Interval]) -> Option<(Slot, Interval)> {
        let Step::Op(op, [x, y, _]) = self.steps.list[slot] else { return None };
        let is_constant = |own: Slot| matches!(self.steps.list[own], Step::Constant(_));
        Some(match op {
            Op::Floor => (x, Interval::UNIT.negated()),
            Op::Ceil => (x, Interval::UNIT),
            Op::Round => (x, Interval::within(0.5)),
            Op::Add if is_constant(x) => (y, ranges[x]),
            Op::Add if is_constant(y) => (x, ranges[y]),
            Op::Sub if is_constant(y) => (x, ranges[y].negated()),
            _ => return None,
        })
    }

    /// Whether `a` is `abs(b)`, or a maximum that has that within `depth` steps.
    pub(super) fn is_magnitude_or_more(&self, a: Slot, b: Slot, depth: usize) -> bool {
        match self.steps.list[a] {
            Step::Op(Op::Abs, [x, ..]) => x == b,
            Step::Op(Op::Max, [x, y, _]) if depth > 0 => {
                [x, y].iter().any(|&own| self.is_magnitude_or_more(own, b, depth - 1))
            }
            _ => false,
        }
    }
}
