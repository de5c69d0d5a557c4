//! What a condition that holds, or fails, says about the values that it compares.

use super::Prover;
use crate::ir::{Interval, Op, Slot, Step};
use std::collections::BTreeMap;
use std::vec::Vec;

pub(super) const EVERYTHING: Interval = Interval::within(f64::INFINITY);

/// A step, and a range that it is assumed to lie in.
pub(super) type Limit = (Slot, Interval);

impl Prover<'_> {
    /// The next value above `x` that a step can have.
    pub(super) fn after(&self, slot: Slot, x: f64) -> f64 {
        if !self.steps.formats[slot].is_float() {
            return x.floor() + 1.0;
        }
        let (precision, least) = self.finest(slot);
        let next = precision.outwards(Interval::point(x + (x.abs() * 1e-12).max(1e-60))).high;
        match next.abs() < least {
            true if x < 0.0 => 0.0,
            true => least,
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
        let is_apart = strictly && !self.flushes && !self.may_be_single(a);
        let gap = if is_apart { self.least(a) } else { 0.0 };
        let difference = |a: Slot, b: Slot| self.steps.find(Step::Op(Op::Sub, [a, b, a]), format);
        limits.extend(
            difference(upper, lower).map(|slot| (slot, Interval { low: gap, ..EVERYTHING })),
        );
        limits.extend(
            difference(lower, upper).map(|slot| (slot, Interval { high: -gap, ..EVERYTHING })),
        );
    }

    /// Adds what upper limits on lengths and magnitudes say about their operands, as `length(v) < 2`
    /// does about each component.
    pub(super) fn limit_operands(&self, ranges: &[Interval], limits: &mut Vec<Limit>) {
        /// More than the error of any of these operations, in units of the format's epsilon.
        const ERROR: f64 = 16.0;

        let mut pending: BTreeMap<Slot, f64> = BTreeMap::new();
        let lower = |pending: &mut BTreeMap<Slot, f64>, slot: Slot, high: f64| {
            if high >= 0.0 && high < ranges[slot].high.min(*pending.get(&slot).unwrap_or(&f64::MAX))
            {
                pending.insert(slot, high);
            }
        };
        limits.iter().for_each(|&(slot, limit)| lower(&mut pending, slot, limit.high));
        while let Some((slot, high)) = pending.pop_last() {
            let format = self.steps.formats[slot];
            let (Step::Op(op, [a, b, _]), true) = (self.steps.list[slot], format.is_float()) else {
                continue;
            };
            let precision = format.precision();
            let high = (high + precision.tiny()) * (1.0 + ERROR * precision.epsilon());
            let limit = match op {
                Op::Abs => Interval::within(high),
                Op::Square => Interval::within(high.sqrt()),
                Op::Sqrt => Interval::new(0.0, high * high + precision.tiny()),
                Op::Add if ranges[a].low >= 0.0 && ranges[b].low >= 0.0 => Interval::new(0.0, high),
                Op::Convert | Op::Max => Interval { high, ..EVERYTHING },
                _ => continue,
            };
            for &operand in self.steps.operands(slot) {
                limits.push((operand, limit));
                lower(&mut pending, operand, limit.high);
            }
        }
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
