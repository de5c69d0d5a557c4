//! Runs steps on one row of numbers, and finds the step that is undefined there.

use super::{Fault, Interval, Op, Precision, Slot, Step, Steps};
use std::format;
use std::vec::Vec;

/// What happens to the result of each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// It stays an f64.
    Exact,
    /// It becomes the nearest number of a format.
    Nearest(Precision),
    /// The same, but a subnormal becomes 0.
    Flushing(Precision),
}

impl Rounding {
    /// The format whose limits hold.
    pub fn precision(self) -> Precision {
        match self {
            Self::Exact => Precision::Single,
            Self::Nearest(precision) | Self::Flushing(precision) => precision,
        }
    }

    #[inline]
    fn apply(self, x: f64) -> f64 {
        match self {
            Self::Exact => x,
            Self::Nearest(precision) => precision.nearest(x),
            Self::Flushing(precision) => match precision.nearest(x) {
                rounded if rounded.abs() < precision.tiny() => 0.0,
                rounded => rounded,
            },
        }
    }
}

/// The shortest decimal that gives this f32, which is the best guess at what a literal said.
pub fn as_written(constant: f32) -> f64 {
    format!("{constant:e}").parse().unwrap_or(constant.into())
}

/// Steps that are ready to run on row after row.
pub struct Evaluator<'a> {
    steps: &'a Steps,
    rounding: Rounding,
    /// Each step's value in the last row.
    pub values: Vec<f64>,
}

impl Steps {
    pub fn evaluator(&self, rounding: Rounding) -> Evaluator<'_> {
        let constant = |step: &Step| match (step, rounding) {
            (Step::Constant(bits), Rounding::Exact) => as_written(f32::from_bits(*bits)),
            (Step::Constant(bits), _) => rounding.apply(f32::from_bits(*bits).into()),
            _ => 0.0,
        };
        Evaluator { steps: self, rounding, values: self.list.iter().map(constant).collect() }
    }

    /// The results for rows of `inputs` arguments.
    pub fn evaluate(&self, rounding: Rounding, rows: &[f32], inputs: usize) -> Vec<f64> {
        let (mut evaluator, mut results) = (self.evaluator(rounding), Vec::new());
        rows.chunks_exact(inputs).for_each(|row| results.extend(evaluator.run(row)));
        results
    }
}

impl Evaluator<'_> {
    /// Computes every step, and gives the results.
    pub fn run(&mut self, row: &[f32]) -> impl Iterator<Item = f64> {
        self.compute(row);
        self.steps.outputs.iter().map(|&slot| self.values[slot])
    }

    /// Computes every step into [`Self::values`].
    pub fn compute(&mut self, row: &[f32]) {
        for (slot, step) in self.steps.list.iter().enumerate() {
            self.values[slot] = self.rounding.apply(match *step {
                Step::Input(index) => row[index].into(),
                Step::Constant(_) => continue,
                Step::Op(op, [a, b, c]) => {
                    op.value([self.values[a], self.values[b], self.values[c]])
                }
            });
        }
    }

    /// The steps that were evaluated and undefined in the last row, in order. A step that only
    /// passes on an infinity or a NaN is not among them.
    pub fn faults(&self) -> Vec<(Slot, Fault)> {
        let mut evaluated = std::vec![!self.steps.branches; self.values.len()];
        self.steps.outputs.iter().for_each(|&slot| evaluated[slot] = true);
        let mut faults = Vec::new();
        for (slot, step) in self.steps.list.iter().enumerate().rev() {
            if !evaluated[slot] {
                continue;
            }
            if let Step::Op(op, operands) = *step {
                let first = self.values[operands[0]] == 1.0;
                for (number, &operand) in self.steps.operands(slot).iter().enumerate() {
                    evaluated[operand] |= op.condition(number).is_none_or(|needed| needed == first);
                }
            }
            faults.extend(self.fault(slot).map(|fault| (slot, fault)));
        }
        faults.reverse();
        faults
    }

    fn fault(&self, slot: Slot) -> Option<Fault> {
        let overflow = self.values[slot].is_infinite().then_some(Fault::Overflow);
        let Step::Op(op, operands) = self.steps.list[slot] else { return overflow };
        let operands = operands.map(|operand| self.values[operand]);
        if op == Op::Select || !operands.iter().all(|x| x.is_finite()) {
            return None;
        }
        let operands = operands.map(Interval::point);
        let inside = op.overflows_inside(operands[0], self.rounding.precision());
        op.fault(operands).or(overflow).or(inside.then_some(Fault::Overflow))
    }
}
