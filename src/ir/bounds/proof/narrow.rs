//! What a condition that holds, or fails, says about the values that it compares.

use super::Prover;
use crate::ir::{Interval, Op, Slot, Step};
use std::vec::Vec;

const EVERYTHING: Interval = Interval::within(f64::INFINITY);

/// A step, and a range that it is assumed to lie in.
pub(super) type Limit = (Slot, Interval);

impl Prover<'_> {
    /// The next value above `x` that a step can have.
    pub(super) fn after(&self, slot: Slot, x: f64) -> f64 {
        if !self.steps.formats[slot].is_float() {
            return x.floor() + 1.0;
        }
        let precision = self.machine(slot).precision;
        let next = precision.outwards(Interval::point(x + (x.abs() * 1e-12).max(1e-60))).high;
        match next.abs() < self.least(slot) {
            true if x < 0.0 => 0.0,
            true => self.least(slot),
            false => next,
        }
    }

    /// Adds the limits that follow from a mask's value.
    pub(super) fn assume(
        &self,
        mask: Slot,
        holds: bool,
        ranges: &[Interval],
        limits: &mut Vec<Limit>,
    ) {
        limits.push((mask, Interval::point(holds.into())));
        let Step::Op(op, [a, b, _]) = self.steps.list[mask] else { return };
        let (lower, upper, strictly) = match (op, holds) {
            (Op::Not, _) => return self.assume(a, !holds, ranges, limits),
            (Op::And, true) | (Op::Or, false) => {
                return [a, b]
                    .into_iter()
                    .for_each(|mask| self.assume(mask, holds, ranges, limits));
            }
            (Op::Equal, true) => return limits.extend([(a, ranges[b]), (b, ranges[a])]),
            (Op::Equal, false) => {
                return limits.extend(
                    [(a, b), (b, a)]
                        .map(|(own, other)| (own, self.without(own, ranges[own], ranges[other]))),
                );
            }
            (Op::Less, true) | (Op::AtLeast, false) => (a, b, true),
            (Op::AtMost, true) | (Op::Greater, false) => (a, b, false),
            (Op::Greater, true) | (Op::AtMost, false) => (b, a, true),
            (Op::AtLeast, true) | (Op::Less, false) => (b, a, false),
            _ => return,
        };
        let past = |x: f64| if strictly { self.after(a, x) } else { x };
        limits.push((upper, Interval { low: past(ranges[lower].low), ..EVERYTHING }));
        limits.push((lower, Interval { high: -past(-ranges[upper].high), ..EVERYTHING }));
        let format = self.steps.formats[a];
        if !format.is_float() {
            return;
        }
        // The difference of two floats that are in order has that sign, however it is rounded.
        let gap = if strictly && !self.flushes { self.least(a) } else { 0.0 };
        let difference = |a: Slot, b: Slot| self.steps.find(Step::Op(Op::Sub, [a, b, a]), format);
        limits.extend(
            difference(upper, lower).map(|slot| (slot, Interval { low: gap, ..EVERYTHING })),
        );
        limits.extend(
            difference(lower, upper).map(|slot| (slot, Interval { high: -gap, ..EVERYTHING })),
        );
    }

    /// `range`, less an end that is the one value `other`.
    fn without(&self, slot: Slot, range: Interval, other: Interval) -> Interval {
        let low = if other.is(range.low) { self.after(slot, range.low) } else { range.low };
        Interval::new(
            low,
            if other.is(range.high) { -self.after(slot, -range.high) } else { range.high },
        )
    }
}
