//! Narrows the range of a sum or a quotient that uses a value twice, such as `x * (1 - k) + k`.
//!
//! If no product has the value on both sides, the step is monotone in it, whatever the roundings
//! are. Its extremes then lie where each such value is at an end of its range.

use super::Prover;
use crate::ir::{Interval, Op, Slot, Step, Steps};
use std::collections::BTreeMap;
use std::vec::Vec;

/// How many steps below a step are looked into.
const MOST_INNER: usize = 10;

/// How many values are put at their ends. Each doubles the work.
const MOST_PIVOTS: usize = 3;

/// The first two operands of a step, as functions of the values that they use twice.
#[derive(Debug)]
pub(super) struct Corners {
    /// The operation on the two. For a smoothstep or a clamp it subtracts the lower edge from the upper.
    op: Op,
    operands: [Slot; 2],
    pivots: Vec<Slot>,
    /// The steps between the pivots and the operands, in order.
    inner: Vec<Slot>,
}

/// The operands that a step is linear in, if it is a sum, a product or a select.
fn terms(steps: &Steps, slot: Slot) -> &[Slot] {
    match steps.list[slot] {
        Step::Op(Op::Add | Op::Sub | Op::Mul | Op::Neg, _) => steps.operands(slot),
        Step::Op(Op::Select, _) => &steps.operands(slot)[1..],
        _ => &[],
    }
}

impl Corners {
    /// The corners of a step, if it has any.
    pub fn of(steps: &Steps, slot: Slot) -> Option<Self> {
        let (op, operands) = match steps.list[slot] {
            _ if !steps.formats[slot].is_float() => return None,
            Step::Op(op @ (Op::Add | Op::Sub | Op::Div), [a, b, _]) => (op, [a, b]),
            Step::Op(Op::Smoothstep | Op::StrictSmoothstep, [low, high, _])
            | Step::Op(Op::StrictClamp, [_, low, high]) => (Op::Sub, [high, low]),
            _ => return None,
        };
        // Steps are opened from the last back, so that each has been reached by all of its paths.
        let mut paths: BTreeMap<Slot, usize> = BTreeMap::new();
        operands.iter().for_each(|&slot| *paths.entry(slot).or_default() += 1);
        let (mut inner, mut shared) = (Vec::new(), Vec::new());
        while let Some((slot, count)) = paths.pop_last() {
            let terms = terms(steps, slot);
            let is_constant = |slot: Slot| matches!(steps.list[slot], Step::Constant(_));
            let is_related = terms.iter().any(|&own| paths.contains_key(&own) && !is_constant(own));
            if !terms.is_empty() && inner.len() < MOST_INNER && (count == 1 || is_related) {
                terms.iter().for_each(|&term| *paths.entry(term).or_default() += count);
                inner.insert(0, slot);
            } else if count > 1 && !is_constant(slot) {
                shared.push(slot);
            }
        }
        let dependents = |pivot: Slot| -> Option<Vec<Slot>> {
            let mut all = Vec::from([pivot]);
            for &slot in &inner {
                match terms(steps, slot).iter().filter(|term| all.contains(term)).count() {
                    0 => {}
                    2 if matches!(steps.list[slot], Step::Op(Op::Mul, _)) => return None,
                    _ => all.push(slot),
                }
            }
            Some(all)
        };
        let linear = shared.into_iter().filter_map(dependents).take(MOST_PIVOTS);
        let linear: Vec<Vec<Slot>> = linear.collect();
        inner.retain(|slot| linear.iter().any(|all| all.contains(slot)));
        let pivots: Vec<Slot> = linear.iter().map(|all| all[0]).collect();
        (!pivots.is_empty()).then_some(Self { op, operands, pivots, inner })
    }

    /// The results of the operation before they are rounded, unless a divisor may pass through 0.
    pub fn results(&self, ranges: &[Interval], prover: &Prover<'_>) -> Option<Interval> {
        let (steps, machine) = (prover.steps, prover.machine(self.operands[0]));
        let rounding = |x: f64| machine.precision.epsilon() * x + prover.least(self.operands[0]);
        let mut values: Vec<(Slot, Interval)> = Vec::with_capacity(MOST_PIVOTS + MOST_INNER);
        let mut hulls: Option<[Interval; 2]> = None;
        for corner in 0..1 << self.pivots.len() {
            let value = |values: &[(Slot, Interval)], slot: Slot| -> Interval {
                values.iter().find(|own| own.0 == slot).map_or(ranges[slot], |own| own.1)
            };
            values.clear();
            for (bit, &pivot) in self.pivots.iter().enumerate() {
                let Interval { low, high } = ranges[pivot];
                values.push((
                    pivot,
                    Interval::point(if corner >> bit & 1 == 0 { low } else { high }),
                ));
            }
            for &slot in &self.inner {
                let Step::Op(op, operands) = steps.list[slot] else { continue };
                let exact = op.range(operands.map(|operand| value(&values, operand)));
                let is_exact = matches!(op, Op::Neg | Op::Select) && !prover.may_be_single(slot);
                values.push((slot, if is_exact { exact } else { exact.widen(rounding) }));
            }
            let [a, b] = self.operands.map(|slot| value(&values, slot));
            let results = machine.results(self.op, [a, b, a]);
            hulls = Some(hulls.map_or([results, b], |[all, bs]| [all.hull(results), bs.hull(b)]));
        }
        let [results, divisors] = hulls?;
        let overflows = machine.overflows(results);
        (!overflows && (self.op != Op::Div || !divisors.contains(0.0))).then_some(results)
    }
}
