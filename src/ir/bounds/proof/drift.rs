//! How far a loop's variable can move in one round, and so in many.

use super::Prover;
use super::vectors::Lemma;
use crate::ir::{Interval, Op, Slot, Step};
use std::vec::Vec;

/// The relative error that is allowed for the arithmetic here, which is in f64.
const SLACK: f64 = 1e-9;

/// A value that is a loop's variable plus something, on some paths or on all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drift {
    /// What is added, with the roundings.
    growth: Interval,
    /// The value on the paths that overwrite the variable, if there are any.
    pub restarts: Option<Interval>,
}

impl Drift {
    /// How many times a variable can take this for its next value and stay in a range, if it always
    /// moves the same way.
    pub fn rounds_within(self, range: Interval) -> Option<f64> {
        let least = self.growth.abs().low;
        (self.restarts.is_none() && least > 0.0).then(|| range.width() / least * (1.0 + SLACK))
    }

    /// What may be added in up to so many rounds.
    pub fn total(self, rounds: f64) -> Interval {
        self.growth.times(Interval::new(0.0, rounds * (1.0 + SLACK)))
    }

    /// The values of a variable that starts in `first`, in up to so many rounds.
    pub fn reach(self, first: Interval, rounds: f64) -> Interval {
        self.restarts.map_or(first, |restarts| restarts.hull(first)).plus(self.total(rounds))
    }

    fn plus(self, more: Interval) -> Self {
        Self { growth: self.growth.plus(more), restarts: self.restarts.map(|own| own.plus(more)) }
    }

    /// This or another value, which has a drift or else only a range.
    fn or(self, other: Option<Self>, range: Interval) -> Self {
        let restarts = [self.restarts, other.map_or(Some(range), |other| other.restarts)];
        Self {
            growth: other.map_or(self.growth, |other| other.growth.hull(self.growth)),
            restarts: restarts.into_iter().flatten().reduce(Interval::hull),
        }
    }
}

impl Prover<'_> {
    /// The drift of the step `next` from a variable, when the steps have these ranges.
    pub(super) fn drift(&self, variable: Slot, next: Slot, ranges: &[Interval]) -> Option<Drift> {
        let unmoved = Drift { growth: Interval::ZERO, restarts: None };
        let mut drifts: Vec<Option<Drift>> = Vec::new();
        for slot in variable..=next {
            let of = |operand: Slot| drifts[operand.checked_sub(variable)?];
            let exact = if slot == variable { Some(unmoved) } else { self.moves(slot, of, ranges) };
            drifts.push(exact.map(|exact| exact.plus(self.rounding_error(slot, ranges[slot]))));
        }
        drifts.pop()?
    }

    /// A step's drift before it is rounded, from those of its operands.
    fn moves(
        &self,
        slot: Slot,
        of: impl Fn(Slot) -> Option<Drift>,
        ranges: &[Interval],
    ) -> Option<Drift> {
        let (op, [a, b, c]) = match self.steps.list[slot] {
            // This is a variable of an inner loop.
            Step::Carried(first) => return Some(of(first)?.plus((*self.moved.get(&slot)?)?)),
            // The terms of a dot product may be added in another order.
            _ if matches!(self.lemmas[slot], Some(Lemma::Dot(_))) => return None,
            Step::Op(op, operands) => (op, operands),
            _ => return None,
        };
        let format = self.steps.formats[slot];
        let either = |a: Slot, b: Slot| Some(of(a)?.or(of(b), ranges[b]));
        let sum = |a: Slot, more: Interval| {
            let (drift, exact) = (of(a)?, ranges[a].plus(more));
            let wraps = !format.is_float() && exact.clamped(format.limits()) != exact;
            (!wraps).then(|| drift.plus(more))
        };
        // a b = a + a (b − 1)
        let product = |a: Slot, b: Slot| {
            let more = ranges[a].times(ranges[b].plus(Interval::point(-1.0)));
            sum(a, more.widen(|x| SLACK * x))
        };
        match op {
            Op::Add => sum(a, ranges[b]).or_else(|| sum(b, ranges[a])),
            Op::Sub => sum(a, ranges[b].negated()),
            Op::Mul => product(a, b).or_else(|| product(b, a)),
            Op::Select if ranges[a].is_point() => of(if ranges[a].is(1.0) { b } else { c }),
            Op::Select => either(b, c).or_else(|| either(c, b)),
            Op::Min | Op::Max => either(a, b).or_else(|| either(b, a)),
            Op::Convert if format.is_float() => of(a),
            Op::After | Op::ToShort | Op::ToUshort => of(a),
            _ => None,
        }
    }

    /// What rounding and flushing may add to a step whose result lies in this range.
    pub(super) fn rounding_error(&self, slot: Slot, range: Interval) -> Interval {
        let computes =
            matches!(self.steps.list[slot], Step::Op(Op::Add | Op::Sub | Op::Mul | Op::Convert, _));
        let precision = self.machine(slot).precision;
        match self.steps.formats[slot].is_float() && (computes || self.may_be_single(slot)) {
            true => Interval::within(precision.ulp(range.magnitude()) + precision.tiny()),
            false => Interval::ZERO,
        }
    }
}
