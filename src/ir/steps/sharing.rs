//! Gives equal steps one slot, and keeps an obligation for each time that one was written.

use super::conditions::{ConditionBuilder, Conditions};
use super::{Obligation, Origin};
use crate::ir::module::Scalar;
use crate::ir::{Interval, Op, Slot, Step, Steps};
use std::vec;
use std::vec::Vec;

/// The distinct steps among those that have been written.
#[derive(Default)]
pub(super) struct Shared {
    pub steps: Steps,
    /// For each written step, its slot in [`Self::steps`].
    pub slots: Vec<Slot>,
    /// The written steps that can be undefined.
    fallible: Vec<(Slot, Origin)>,
}

impl Shared {
    /// Takes the next written step, whose operands are written steps too.
    pub fn add(&mut self, written: Step, format: Scalar, origin: &Origin) {
        let step = match written {
            Step::Op(op, operands) => {
                Step::primitive(op, &operands.map(|operand| self.slots[operand])[..op.arity()])
            }
            Step::Carried(first) => Step::Carried(self.slots[first]),
            _ => written,
        };
        let new = self.steps.list.len();
        let slot = match step {
            Step::Carried(_) | Step::Op(Op::Unset, _) => new,
            _ => *self.steps.known.entry((step, format)).or_insert(new),
        };
        if slot == new {
            self.steps.list.push(step);
            self.steps.formats.push(format);
            self.steps.origins.push(origin.clone());
        }
        if can_be_undefined(step, format) {
            self.fallible.push((self.slots.len(), origin.clone()));
        }
        self.slots.push(slot);
    }

    /// The steps that stand for all the written ones.
    pub fn finish(self, mut written: Steps) -> Steps {
        let Self { steps, slots, fallible } = self;
        let mut conditions = ConditionBuilder::new();
        let needs = match written.is_strict {
            true => vec![Conditions::ALWAYS; slots.len()],
            false => conditions.needs(&written, &slots),
        };
        let mut needed = vec![Conditions::NEVER; steps.list.len()];
        for (&slot, &condition) in slots.iter().zip(&needs) {
            needed[slot] = conditions.either(needed[slot], condition);
        }
        let evaluated = fallible.into_iter().filter(|own| needs[own.0] != Conditions::NEVER);
        let obligations = evaluated
            .map(|(own, origin)| Obligation { slot: slots[own], condition: needs[own], origin })
            .collect();
        renumber(&mut written, &slots);
        let Steps { list, formats, origins, known, .. } = steps;
        let conditions = conditions.finish();
        Steps { list, formats, origins, known, obligations, conditions, needed, ..written }
    }
}

/// Replaces each slot that is named outside the list of steps.
fn renumber(steps: &mut Steps, slots: &[Slot]) {
    let mut lists = vec![&mut steps.arguments, &mut steps.outputs];
    for dot in &mut steps.dots {
        dot.slot = slots[dot.slot];
        lists.extend(&mut dot.vectors);
    }
    for sample in &mut steps.samples {
        lists.extend([&mut sample.arguments, &mut sample.coordinates, &mut sample.results]);
    }
    lists.into_iter().flatten().for_each(|slot| *slot = slots[*slot]);
    for own in &mut steps.loops {
        own.carried.iter_mut().for_each(|pair| *pair = (slots[pair.0], slots[pair.1]));
        (own.again, own.end) = (slots[own.again], slots[own.end]);
        own.body = own.carried.last().map_or(own.end, |last| last.0 + 1);
    }
    steps.unrolled.iter_mut().for_each(|own| own.ended = slots[own.ended]);
}

/// Whether some operands or some argument leave a step undefined. That includes an overflow.
fn can_be_undefined(step: Step, format: Scalar) -> bool {
    use Op::{Abs, After, Max, Min, Neg, Sample, Select};

    match step {
        Step::Op(Select | After | Sample | Min | Max | Neg | Abs, _) => format == Scalar::F16,
        Step::Op(op, _) => format.is_float() || op.fault([Interval::within(f64::MAX); 3]).is_some(),
        Step::Input(_) => format.is_float(),
        Step::Constant(bits) => !format.limits().contains(f32::from_bits(bits).into()),
        Step::Integer(_) | Step::Carried(_) | Step::Loop(_) => false,
    }
}
