//! Runs steps over intervals, from one row of arguments to the bounds of its results.

use super::edge::Edge;
use super::factoring::{Factor, common_factors};
use super::grouping::{Common, Grouped, Grouping};
use super::{Bound, Machine, Target};
use crate::ir::{Fault, Interval, Op, Precision, Slot, Step, Steps};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// A function's steps, on one machine.
#[derive(Debug)]
pub struct Bounder {
    pub steps: Steps,
    target: Target,
    /// The range of each step that is a constant.
    literals: Vec<Interval>,
    /// See [`Grouped::opens`].
    pub opens: Vec<bool>,
    /// The factors that may be taken out of each step, on a GPU.
    common: Vec<Vec<Factor>>,
}

/// What is known of a step's value.
#[derive(Clone, Copy, Default)]
struct Estimate {
    range: Interval,
    edge: Edge,
    /// The step that leaves it without a bound, if there is one.
    unbounded: Option<Unbounded>,
}

/// A step that may be undefined or overflow, and so leaves what depends on it without a bound.
#[derive(Clone, Copy)]
struct Unbounded {
    slot: u32,
    why: &'static str,
    /// Whether the step is defined for some of its operands, and has a finite range for those.
    partly: bool,
}

impl Bounder {
    /// The loops must be unrolled.
    pub fn new(steps: Steps, target: Target) -> Self {
        debug_assert!(steps.loops.is_empty());
        let mut opens = vec![true; steps.list.len()];
        let mut literals = vec![Interval::ZERO; steps.list.len()];
        steps.outputs.iter().for_each(|&slot| opens[slot] = false);
        for (slot, step) in steps.list.iter().enumerate() {
            match *step {
                Step::Constant(bits) => {
                    literals[slot] =
                        Machine::of(target, steps.formats[slot]).literal(f32::from_bits(bits));
                }
                Step::Integer(value) => literals[slot] = Interval::point(value as f64),
                Step::Input(_) | Step::Carried(_) | Step::Loop(_) => {}
                Step::Op(Op::Add | Op::Sub | Op::Neg | Op::Mul, _) => {}
                Step::Op(Op::Div, [_, divisor, _]) => opens[divisor] = false,
                Step::Op(_, operands) => {
                    operands.iter().for_each(|&operand| opens[operand] = false)
                }
            }
        }
        let regrouped: &[Step] = if target == Target::Gpu { &steps.list } else { &[] };
        let common = regrouped.iter().map(|&step| common_factors(regrouped, step)).collect();
        Self { steps, target, literals, opens, common }
    }

    /// The bound of each component of the result, or why there is none.
    pub fn bounds(&self, row: &[impl Copy + Into<f64>]) -> Result<Vec<Bound>, String> {
        if !row.iter().all(|&x| x.into().is_finite()) {
            return Err("an argument is not finite".into());
        }
        self.estimate(row).map_err(|unbounded| self.explain(unbounded))
    }

    /// The step that leaves a finite row without a bound, if one does.
    pub fn unbounded(&self, row: &[f32]) -> Option<Slot> {
        self.estimate(row).err().map(|unbounded| unbounded.slot as Slot)
    }

    fn estimate(&self, row: &[impl Copy + Into<f64>]) -> Result<Vec<Bound>, Unbounded> {
        let regroups = self.target == Target::Gpu;
        let mut values: Vec<Estimate> = Vec::with_capacity(self.steps.list.len());
        let mut groupings: Vec<Grouping> =
            Vec::with_capacity(if regroups { values.capacity() } else { 0 });
        for (slot, step) in self.steps.list.iter().enumerate() {
            let format = self.steps.formats[slot];
            let machine = Machine::of(self.target, format);
            let mut value = match *step {
                Step::Op(op, operands) => self.step(op, operands, &values, &mut groupings),
                Step::Input(index) => {
                    let given = format.arguments(Interval::point(row[index].into()));
                    let range = if format.is_float() { machine.stored(given) } else { given };
                    Estimate { range, ..Estimate::default() }
                }
                _ => Estimate { range: self.literals[slot], ..Estimate::default() },
            };
            if machine.overflows(value.range) {
                let why = reason(Fault::Overflow);
                let earlier =
                    value.unbounded.map(|unbounded| Unbounded { partly: false, ..unbounded });
                value.unbounded =
                    earlier.or(Some(Unbounded { slot: slot as u32, why, partly: false }));
                value.range = format.limits();
            }
            match value.unbounded {
                Some(unbounded) if self.steps.is_strict => return Err(unbounded),
                _ => values.push(value),
            }
            if regroups && groupings.len() == slot {
                groupings.push(Grouping::whole(value.range));
            }
        }
        let bound = |&slot: &Slot| -> Result<Bound, Unbounded> {
            let Estimate { range, edge, unbounded } = values[slot];
            let integers = self.steps.formats[slot]
                .is_integer()
                .then_some([range.low + 0.0, range.high + 0.0]);
            let range = Precision::Single.outwards(range);
            let (low, high, on_edge) = (range.low as f32, range.high as f32, edge == Edge::On);
            unbounded.map_or(Ok(Bound { low, high, on_edge, integers }), Err)
        };
        self.steps.outputs.iter().map(bound).collect()
    }

    /// The next step's value. On a GPU it adds that value's grouping too, unless it has none.
    #[inline]
    fn step(
        &self,
        op: Op,
        slots: [Slot; 3],
        values: &[Estimate],
        groupings: &mut Vec<Grouping>,
    ) -> Estimate {
        let (format, [a, b, c]) =
            (self.steps.formats[values.len()], slots.map(|slot| &values[slot]));
        let machine = Machine::of(self.target, format);
        let operands = [a.range, b.range, c.range];
        let unpromised = if self.steps.is_strict { machine.unpromised(op, operands) } else { None };
        let mut why = unpromised.or_else(|| machine.fault(op, operands).map(reason));
        let mut results = if format.is_float() {
            machine.with_folding(op, operands, machine.results(op, operands))
        } else {
            op.range_as(format, operands)
        };
        if op == Op::Convert
            && let Step::Op(Op::Div, [dividend, ..]) = self.steps.list[slots[0]]
            && self.steps.list[dividend] == Step::Constant(1_f32.to_bits())
        {
            results = machine.converted_reciprocal(results);
        }
        let mut partly = matches!(op, Op::Sqrt | Op::GpuPow | Op::Asin | Op::Acos);
        if machine.target == Target::Gpu && format.is_float() && !machine.overflows(results) {
            let grouped = |slot: Slot| -> Grouped<'_> {
                Grouped {
                    range: values[slot].range,
                    grouping: &groupings[slot],
                    opens: self.opens[slot],
                }
            };
            let factors = self.common[values.len()].iter();
            let common = Common::of(factors.map(|own| (values[own.slot].range, own.divides)));
            match Grouping::of(machine, op, slots.map(grouped), common, results) {
                Some((regrouped, grouping)) => {
                    results = regrouped;
                    groupings.push(grouping);
                }
                None => (why, partly) = (why.or(Some(REGROUPED)), false),
            }
        }
        let range = if format.is_float() { machine.stored(results) } else { results };
        let own = why.map(|why| Unbounded { slot: values.len() as u32, why, partly });
        let unbounded = inherited(op, [a, b, c]).or(own);
        Estimate { range, edge: Edge::of(op, operands, [a.edge, b.edge, c.edge], range), unbounded }
    }

    fn explain(&self, Unbounded { slot, why, .. }: Unbounded) -> String {
        let origin = &self.steps.origins[slot as usize];
        match (&origin.place, &*origin.function) {
            (Some(place), _) => format!("{why}, at {place}"),
            (None, "") => why.into(),
            (None, function) => format!("{why}, in `{function}`"),
        }
    }
}

/// What leaves an evaluated operand without a bound. Where rounding leaves the condition of `x > 0 ? sqrt(x) : 0`
/// open, the arm keeps its bound: whenever it is taken, its root or power is defined.
fn inherited(op: Op, operands: [&Estimate; 3]) -> Option<Unbounded> {
    let first = operands[0].range;
    let mut unbounded =
        operands[..op.arity()].iter().enumerate().filter_map(|(number, operand)| {
            operand.unbounded.filter(|unbounded| match op.condition(number) {
                None => true,
                Some(needed) if first.is_point() => first.is(needed.into()),
                Some(_) => !unbounded.partly,
            })
        });
    unbounded.next()
}

const REGROUPED: &str = "a sum or a product may overflow if a compiler regroups it";

fn reason(fault: Fault) -> &'static str {
    match fault {
        Fault::DivisionByZero => "a divisor may be 0",
        Fault::Overflow => "a result may overflow",
        Fault::NegativeRoot => "the argument of sqrt may be negative",
        Fault::InverseRootOfZero => "the argument of inverse_sqrt may be 0",
        Fault::NegativeBase => "the base of a power may be negative",
        Fault::ZeroBase => "0 may be raised to a power of 0 or less",
        Fault::Logarithm => "the argument of a logarithm may be 0 or less",
        Fault::PastOne => "the argument of asin or acos may be past 1",
        Fault::AtOne => "the argument of atanh may be 1 or more",
        Fault::BelowOne => "the argument of acosh may be below 1",
        Fault::NoAngle => "both arguments of atan2 may be 0",
        Fault::ReversedLimits => "the limits of clamp may be reversed",
        Fault::EqualEdges => "the edges of smoothstep may be equal",
        Fault::ReversedEdges => "the edges of smoothstep may be reversed",
        Fault::NoSuchInteger => "a float may be outside the integer type that it is converted to",
        Fault::NegativeRemainder => "an operand of % may be negative",
        Fault::LongShift => "a shift may be by less than 0 or by more than 31",
        Fault::NoNumber => "bits may be those of an infinity or a NaN",
        Fault::OutOfBounds => "an index may be out of bounds",
        Fault::Unset => "a value may be read before it is set",
        Fault::Unfinished => "a loop may have more rounds than are bounded",
    }
}
