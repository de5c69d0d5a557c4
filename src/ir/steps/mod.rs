//! A program as one list of scalar steps, with every call inlined.
//!
//! [`flattener`] writes the steps, with the help of `compose`, `unroll`, `sharing` and [`conditions`].
//! [`evaluate`] runs them on numbers.

mod compose;
pub(super) mod conditions;
pub(super) mod evaluate;
pub(super) mod flattener;
mod sharing;
mod stochastic;
mod unroll;

use super::module::Scalar;
use super::{Condition, Conditions, Id, Interval, Op, Place, Precision, Texels};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::vec::Vec;

/// An index into the steps.
pub type Slot = usize;

/// A loop of a program: the program's fingerprint, and the node that ends a round.
pub type LoopId = (u64, Id);

/// How one scalar is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// The argument at this index of the row.
    Input(usize),
    /// The bits of an f32.
    Constant(u32),
    Integer(i64),
    /// A primitive. Operands past its arity repeat the first.
    Op(Op, [Slot; 3]),
    /// A loop's variable, which starts with the value of this step.
    Carried(Slot),
    /// The end of a round of the loop that has this number in [`Steps::loops`].
    Loop(usize),
}

impl Step {
    /// A primitive on scalars. Operands that commute are put in one order, so that `a * b` and
    /// `b * a` share a slot.
    pub fn primitive(op: Op, operands: &[Slot]) -> Self {
        match (op, operands) {
            (Op::Mul, &[a, b]) if a == b => Self::Op(Op::Square, [a; 3]),
            (Op::Add | Op::Mul, &[a, b]) => Self::Op(op, [a.min(b), a.max(b), a.min(b)]),
            _ => Self::Op(op, [0, 1, 2].map(|at| *operands.get(at).unwrap_or(&operands[0]))),
        }
    }

    /// Its value, if it is a constant.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Constant(bits) => Some(f32::from_bits(bits).into()),
            Self::Integer(value) => Some(value as f64),
            _ => None,
        }
    }
}

/// Where a step came from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The function that it is in.
    pub function: Arc<str>,
    /// The operation that was written, which may be composed of several steps.
    pub written: Option<Op>,
    pub place: Option<Place>,
    /// The calls of programs that lead to that of its place, innermost first.
    callers: Arc<[Place]>,
}

impl Origin {
    /// Whether the two are one operation in a file's text.
    pub fn is_same_operation(&self, other: &Self) -> bool {
        let at =
            |own: &Self| own.place.as_ref().map(|it| (Arc::as_ptr(&it.source), it.line, it.column));
        self.place.is_some() && (at(self), self.written) == (at(other), other.written)
    }

    /// The calls that lead to its place, innermost first.
    pub fn calls(&self) -> impl Iterator<Item = &Place> {
        self.place.iter().chain(&*self.callers).flat_map(Place::with_calls).skip(1)
    }
}

/// One time that a step which can be undefined was written. It must be defined wherever its
/// condition holds.
#[derive(Clone, Debug)]
pub struct Obligation {
    pub slot: Slot,
    pub condition: Condition,
    pub origin: Origin,
}

/// A dot product: the step that has it, and the steps of its two vectors.
#[derive(Clone, Debug)]
pub struct DotProduct {
    pub slot: Slot,
    pub vectors: [Vec<Slot>; 2],
}

/// A [`Form::Sample`](super::Form::Sample): the arguments that stand for it, and where it is taken.
#[derive(Clone, Debug)]
pub struct Sample {
    pub function: Arc<str>,
    pub arguments: Vec<Slot>,
    pub coordinates: Vec<Slot>,
    /// The steps that have what is found.
    pub results: Vec<Slot>,
}

/// A loop whose rounds are counted at run time. It has at least one.
///
/// If `again` holds at its end, the variables take their next values all at once, and the steps from
/// `body` on are computed again. Later steps see the values of the last round.
#[derive(Clone, Debug)]
pub struct Loop {
    pub body: Slot,
    pub again: Slot,
    /// Its [`Step::Loop`].
    pub end: Slot,
    /// Each [`Step::Carried`], and its next value.
    pub carried: Vec<(Slot, Slot)>,
}

impl Loop {
    /// Its first step. The variables follow each other from there to the body.
    pub fn start(&self) -> Slot {
        self.body - self.carried.len()
    }
}

/// One time that a loop was unrolled.
#[derive(Clone, Debug)]
pub struct Unrolled {
    pub id: LoopId,
    pub rounds: usize,
    /// The first step that only the last of them, or something later, has.
    pub last_round: Slot,
    /// The mask that holds where those are too few.
    pub ended: Slot,
}

/// The inputs come first, in order, and a step's operands before it. Equal steps share a slot.
#[derive(Clone, Debug, Default)]
pub struct Steps {
    pub list: Vec<Step>,
    /// For each step, the format of its value. Only a conversion has operands of other floats.
    pub formats: Vec<Scalar>,
    /// For each step, where it was first written.
    pub origins: Vec<Origin>,
    /// The slot of each of the program's arguments: an input, unless the steps are [fed](Self::fed).
    pub arguments: Vec<Slot>,
    pub outputs: Vec<Slot>,
    pub dots: Vec<DotProduct>,
    pub samples: Vec<Sample>,
    /// What [`Op::Texel`] samples.
    pub images: Vec<Arc<Texels>>,
    /// The loops that are not [unrolled](super::Flattening::unrolled_for).
    pub loops: Vec<Loop>,
    pub unrolled: Vec<Unrolled>,
    /// In the order in which they were written. Equal steps have one each, though they share a slot.
    pub obligations: Vec<Obligation>,
    pub conditions: Conditions,
    /// For each step, the condition under which it is evaluated for any of the places that have it.
    pub needed: Vec<Condition>,
    /// What gave the floats their formats.
    pub precision: Precision,
    /// See [`Program::is_strict`](super::Program::is_strict).
    pub is_strict: bool,
    /// The slot of each step, by the step and its format.
    known: HashMap<(Step, Scalar), Slot>,
}

impl Steps {
    /// The exact range of each step where it is defined, from that of each input.
    pub fn ranges(&self, input: impl Fn(usize) -> Interval) -> Vec<Interval> {
        let mut ranges: Vec<Interval> = Vec::with_capacity(self.list.len());
        for slot in 0..self.list.len() {
            ranges.push(self.range(slot, &ranges, &input));
        }
        ranges
    }

    /// One of [`Self::ranges`], from those before it.
    fn range(
        &self,
        slot: Slot,
        ranges: &[Interval],
        input: impl Fn(usize) -> Interval,
    ) -> Interval {
        let (step, format) = (self.list[slot], self.formats[slot]);
        let range = match step {
            Step::Input(index) => format.arguments(input(index)),
            Step::Op(op, operands) => op.range_as(format, operands.map(|slot| ranges[slot])),
            _ => step.number().map_or(format.limits(), Interval::point),
        };
        range.clamped(Scalar::F32.limits())
    }

    /// The slot of a step, if it is among them.
    pub fn find(&self, step: Step, format: Scalar) -> Option<Slot> {
        self.known.get(&(step, format)).copied()
    }

    /// The operands that a step's value follows from. Samples that one argument stands for differ, so
    /// each has that argument's whole range.
    pub fn sources(&self, slot: Slot) -> &[Slot] {
        match self.list[slot] {
            Step::Op(Op::Sample, _) => &[],
            Step::Op(Op::After, _) => &self.operands(slot)[..1],
            _ => self.operands(slot),
        }
    }

    /// Some steps and all that they are computed from, in any round of a loop, in order. The walk stops
    /// at the steps that are left out.
    pub fn cone(&self, mut pending: Vec<Slot>, is_left_out: impl Fn(Slot) -> bool) -> Vec<Slot> {
        let mut cone = BTreeSet::new();
        while let Some(slot) = pending.pop() {
            if is_left_out(slot) || !cone.insert(slot) {
                continue;
            }
            match self.list[slot] {
                // A sample is its argument, whatever the coordinates are.
                Step::Op(Op::Sample, [argument, ..]) => pending.push(argument),
                Step::Carried(first) => {
                    let carried = self.loops.iter().flat_map(|own| &own.carried);
                    pending.extend(carried.filter(|pair| pair.0 == slot).map(|pair| pair.1));
                    pending.push(first);
                }
                _ => pending.extend(self.sources(slot)),
            }
        }
        cone.into_iter().collect()
    }

    /// A step's operands. Those of a loop are in [`Self::loops`].
    #[inline]
    pub fn operands(&self, slot: Slot) -> &[Slot] {
        match &self.list[slot] {
            Step::Op(op, operands) => &operands[..op.arity()],
            Step::Carried(first) => core::slice::from_ref(first),
            _ => &[],
        }
    }
}
