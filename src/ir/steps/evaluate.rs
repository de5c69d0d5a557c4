//! Runs steps on one row of numbers, and finds the step that is undefined there.

use super::stochastic;
use crate::ir::module::Scalar;
use crate::ir::{Error, Fault, Interval, Op, Precision, Slot, Step, Steps, Texels};
use std::borrow::Cow;
use std::format;
use std::vec::Vec;

/// How many rounds all the loops of one evaluation may have, if they are counted at run time.
pub const ROUNDS: usize = 65_536;

/// What happens to each float that a step gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// It stays an f64.
    Exact,
    /// It becomes the nearest number of the step's format.
    Nearest,
    /// The same, but a subnormal becomes 0.
    Flushing,
    /// As [`Self::Nearest`], but some halves are computed as f32. The number chooses a way to divide
    /// the halves into two sides, and the flag says which side is f32.
    Mixed(u8, bool),
    /// A half is rounded [up or down at random](stochastic). The flag says whether a subnormal one becomes 0.
    Stochastic(bool),
}

impl Rounding {
    #[inline]
    fn apply(self, format: Scalar, x: f64) -> f64 {
        if self == Self::Exact || !format.is_float() {
            return x;
        }
        if let (Self::Stochastic(flushes), Scalar::F16) = (self, format) {
            return stochastic::rounded(x, flushes);
        }
        let rounded = format.precision().nearest(x);
        let is_flushed = self == Self::Flushing && rounded.abs() < format.precision().tiny();
        if is_flushed { 0.0 } else { rounded }
    }
}

/// The shortest decimal that gives this f32, which is the best guess at what a literal said.
pub fn as_written(constant: f32) -> f64 {
    format!("{constant:e}").parse().unwrap_or(constant.into())
}

/// The real number that a constant stands for. A power of two and a 32-bit integer stand for
/// themselves, and any other constant for its shortest decimal.
pub fn meant(constant: f32) -> f64 {
    let is_integer = constant.fract() == 0.0 && constant.abs() <= u32::MAX as f32;
    let is_power_of_two = constant.to_bits() << 9 == 0;
    if is_integer || is_power_of_two { constant.into() } else { as_written(constant) }
}

/// Steps that are ready to run on row after row.
pub struct Evaluator<'a> {
    steps: &'a Steps,
    rounding: Rounding,
    /// The format that each step is rounded to.
    formats: Cow<'a, [Scalar]>,
    /// Each step's value in the last row.
    pub values: Vec<f64>,
    /// The first loop that was cut short in the last row, for the limit of [`ROUNDS`].
    unfinished: Option<Slot>,
    /// How many steps the loops of all rows so far have repeated.
    pub repeated: usize,
}

impl Steps {
    pub fn evaluator(&self, rounding: Rounding) -> Evaluator<'_> {
        let constant = |(step, &format): (&Step, &Scalar)| match (step, rounding) {
            (Step::Constant(bits), Rounding::Exact) => meant(f32::from_bits(*bits)),
            (_, Rounding::Stochastic(_)) => {
                Rounding::Nearest.apply(format, step.number().unwrap_or(0.0))
            }
            _ => rounding.apply(format, step.number().unwrap_or(0.0)),
        };
        let formats = match rounding {
            Rounding::Mixed(pattern, side) => {
                let format = |(slot, &format): (Slot, &Scalar)| match self.side(slot, pattern) {
                    own if own == side => format.computed_in(Precision::Single),
                    _ => format,
                };
                self.formats.iter().enumerate().map(format).collect()
            }
            _ => Cow::Borrowed(&self.formats[..]),
        };
        let values = self.list.iter().zip(&*formats).map(constant).collect();
        Evaluator { steps: self, rounding, formats, values, unfinished: None, repeated: 0 }
    }

    /// A step's side in a pattern of [`Rounding::Mixed`]. Pattern 0 separates stored values from
    /// computed ones, and the others go by the place in the text. No pattern goes by the slot, since
    /// that depends on how far loops are unrolled.
    fn side(&self, slot: Slot, pattern: u8) -> bool {
        let place = self.origins[slot].place.as_ref();
        match (self.list[slot], pattern) {
            (Step::Op(op, _), 0) => op != Op::Convert,
            (_, 0) => false,
            (Step::Input(index), _) => index >> (pattern - 1) & 1 == 1,
            _ => place.is_some_and(|own| (own.line + own.column / 2) >> (pattern - 1) & 1 == 1),
        }
    }

    /// The results for rows of `inputs` arguments.
    ///
    /// # Errors
    ///
    /// If a row needs more than [`ROUNDS`].
    pub fn evaluate(
        &self,
        rounding: Rounding,
        rows: &[impl Copy + Into<f64>],
        inputs: usize,
    ) -> Result<Vec<f64>, Error> {
        let (mut evaluator, mut results) = (self.evaluator(rounding), Vec::new());
        for row in rows.chunks_exact(inputs) {
            results.extend(evaluator.run(row));
            if let Some(slot) = evaluator.unfinished {
                return Err(self.unfinished(slot));
            }
        }
        Ok(results)
    }

    /// The error for the loop that ends at this step, when it needs more than [`ROUNDS`].
    pub fn unfinished(&self, slot: Slot) -> Error {
        let place = self.origins[slot].place.as_ref().map(|place| format!("{place}: "));
        let place = place.unwrap_or_default();
        Error::new(format!("{place}this loop does not end within the limit of {ROUNDS} rounds"))
    }
}

impl Evaluator<'_> {
    /// Computes every step, and gives the results.
    pub fn run<T: Copy + Into<f64>>(&mut self, row: &[T]) -> impl Iterator<Item = f64> {
        self.compute(row);
        self.steps.outputs.iter().map(|&slot| self.values[slot])
    }

    /// The results for a row, unless one is not finite or a loop does not end.
    pub fn finite(&mut self, row: &[f32]) -> Option<Vec<f64>> {
        let results: Vec<f64> = self.run(row).collect();
        (self.unfinished.is_none() && results.iter().all(|x| x.is_finite())).then_some(results)
    }

    /// Computes every step into [`Self::values`].
    pub fn compute(&mut self, row: &[impl Copy + Into<f64>]) {
        let (Steps { list, loops, .. }, formats) = (self.steps, &*self.formats);
        let (mut next, mut rounds) = (0, 0);
        self.unfinished = None;
        while let Some(&step) = list.get(next) {
            let (slot, format, values) = (next, formats[next], &mut self.values);
            next += 1;
            let exact = match step {
                Step::Input(index) => format.arguments(Interval::point(row[index].into())).low,
                Step::Op(op, [a, b, c]) => match (self.rounding, [values[a], values[b], values[c]])
                {
                    (_, operands) if op == Op::Texel => {
                        Texels::channel(&self.steps.images, operands)
                    }
                    (Rounding::Stochastic(flushes), operands) if format == Scalar::F16 => {
                        stochastic::value(op, operands, flushes)
                    }
                    (_, operands) => op.value_as(format, operands),
                },
                Step::Carried(first) => values[first],
                Step::Loop(number) if values[loops[number].again] == 1.0 && rounds == ROUNDS => {
                    self.unfinished.get_or_insert(slot);
                    continue;
                }
                Step::Loop(number) if values[loops[number].again] == 1.0 => {
                    let carried = &loops[number].carried;
                    let new: Vec<f64> = carried.iter().map(|&(_, new)| values[new]).collect();
                    carried.iter().zip(new).for_each(|(&(own, _), new)| values[own] = new);
                    self.repeated += slot - loops[number].body;
                    (next, rounds) = (loops[number].body, rounds + 1);
                    continue;
                }
                Step::Loop(_) | Step::Constant(_) | Step::Integer(_) => continue,
            };
            values[slot] = self.rounding.apply(format, exact);
        }
    }

    /// Computes just these steps, which are in order and in no loop.
    pub fn compute_only(&mut self, slots: &[Slot], row: &[f32]) {
        for &slot in slots {
            let (format, values) = (self.formats[slot], &mut self.values);
            let exact = match self.steps.list[slot] {
                Step::Input(index) => format.arguments(Interval::point(row[index].into())).low,
                Step::Op(op, operands) => op.value_as(format, operands.map(|own| values[own])),
                _ => continue,
            };
            values[slot] = self.rounding.apply(format, exact);
        }
    }

    /// The numbers of the obligations that the last row failed, in order. A step that only passes on
    /// an infinity or a NaN fails none.
    ///
    /// The loops must be unrolled. If the row needs more rounds than one got, only the faults before its
    /// last round are known.
    pub fn faults(&self) -> Vec<(usize, Fault)> {
        let Steps { obligations, unrolled, .. } = self.steps;
        debug_assert!(self.steps.loops.is_empty());
        let faults = self.faults_before(self.values.len());
        let is_cut = |ended: Slot| {
            faults.iter().any(|own| own.1 == Fault::Unfinished && obligations[own.0].slot == ended)
        };
        let known = unrolled.iter().filter(|own| is_cut(own.ended)).map(|own| own.last_round).min();
        known.map_or(faults, |end| self.faults_before(end))
    }

    /// The faults that the steps before `end` show by themselves.
    fn faults_before(&self, end: Slot) -> Vec<(usize, Fault)> {
        let holds = self.steps.conditions.values(&self.values[..end]);
        let reached = self
            .steps
            .obligations
            .iter()
            .enumerate()
            .filter(|own| own.1.slot < end && holds[own.1.condition]);
        reached.filter_map(|(number, own)| Some((number, self.fault(own.slot)?))).collect()
    }

    /// Why a step was undefined in the last row, whether the results needed it or not.
    pub fn fault(&self, slot: Slot) -> Option<Fault> {
        let overflow = self.values[slot].is_infinite().then_some(Fault::Overflow);
        let Step::Op(op, operands) = self.steps.list[slot] else { return overflow };
        let operands = operands.map(|operand| self.values[operand]);
        if op == Op::Select || !operands.iter().all(|x| x.is_finite()) {
            return None;
        }
        let operands = operands.map(Interval::point);
        let precision = match self.rounding {
            Rounding::Exact => Precision::Single,
            _ => self.formats[slot].precision(),
        };
        let inside = op.overflows_inside(operands[0], precision);
        op.fault(operands).or(overflow).or(inside.then_some(Fault::Overflow))
    }
}
