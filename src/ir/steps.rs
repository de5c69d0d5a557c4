//! A program as one list of scalar steps, with every call inlined.

use super::{Form, Interval, Op, Place, Precision, Program, intern};
use std::collections::HashMap;
use std::sync::Arc;
use std::vec;
use std::vec::Vec;

/// An index into the steps.
pub type Slot = usize;

/// A line of a shader file: the address of the file's text, and the line's number.
type Line = (usize, u32);

/// How one scalar is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// The argument at this index of the row.
    Input(usize),
    /// The bits of an f32.
    Constant(u32),
    /// A primitive. Operands past its arity repeat the first.
    Op(Op, [Slot; 3]),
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
}

/// How much of a program its steps show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// A function that spells out an operation is that one step, as the CPU has it.
    Operations,
    /// Such a function is its body, as a GPU has it.
    Bodies,
}

/// Which equal steps share a slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sharing {
    #[default]
    Everywhere,
    /// Only those of one line, so that each has its true origin.
    WithinLines,
}

/// Where a step came from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The function that it is in.
    pub function: &'static str,
    /// The operation that was written, which may be composed of several steps.
    pub written: Option<Op>,
    pub place: Option<Place>,
}

/// A dot product: the step that has it, and the steps of its two vectors.
#[derive(Clone, Debug)]
pub struct DotProduct {
    pub slot: Slot,
    pub vectors: [Vec<Slot>; 2],
}

/// The inputs come first, in order, and a step's operands before it. Equal steps share a slot.
#[derive(Clone, Debug, Default)]
pub struct Steps {
    pub list: Vec<Step>,
    /// For each step, where it was first written.
    pub origins: Vec<Origin>,
    /// The slot of each of the program's arguments: an input, unless the steps are [fed](Self::fed).
    pub arguments: Vec<Slot>,
    pub outputs: Vec<Slot>,
    pub dots: Vec<DotProduct>,
    /// See [`Program::branches`].
    pub branches: bool,
    /// The slot of each step, by the step and its line. Only [`Sharing::WithinLines`] has lines.
    pub(super) known: HashMap<(Step, Option<Line>), Slot>,
}

/// Steps that are being written.
#[derive(Default)]
pub struct Flattener {
    pub(super) steps: Steps,
    /// The origin of what is pushed next.
    origin: Origin,
    sharing: Sharing,
}

impl Steps {
    pub fn new(program: &Program, detail: Detail) -> Self {
        Self::shared(program, detail, Sharing::Everywhere)
    }

    pub fn shared(program: &Program, detail: Detail, sharing: Sharing) -> Self {
        let inputs: usize = program.parameters.iter().map(|(_, ty)| ty.scalars()).sum();
        Self::fed(program, detail, sharing, inputs, |_| (0..inputs).collect())
    }

    /// The steps of a program whose arguments are computed too. `feed` adds the steps that lead from
    /// the `inputs` to them, and gives their slots.
    pub fn fed(
        program: &Program,
        detail: Detail,
        sharing: Sharing,
        inputs: usize,
        feed: impl FnOnce(&mut Flattener) -> Vec<Slot>,
    ) -> Self {
        let mut flattener = Flattener { sharing, ..Flattener::default() };
        (0..inputs).for_each(|input| _ = flattener.push(Step::Input(input)));
        let arguments = feed(&mut flattener);
        let mut rest = arguments.iter().copied();
        let each =
            program.parameters.iter().map(|(_, ty)| rest.by_ref().take(ty.scalars()).collect());
        let outputs = flattener.inline(program, &each.collect::<Vec<Vec<Slot>>>(), detail);
        Self { arguments, outputs, branches: program.branches, ..flattener.steps }
    }

    /// The exact range of each step where it is defined, from that of each input.
    pub fn ranges(&self, input: impl Fn(usize) -> Interval) -> Vec<Interval> {
        let mut ranges: Vec<Interval> = Vec::with_capacity(self.list.len());
        for step in &self.list {
            let range = match *step {
                Step::Input(index) => input(index),
                Step::Constant(bits) => Interval::point(f32::from_bits(bits).into()),
                Step::Op(op, operands) => op.range(operands.map(|slot| ranges[slot])),
            };
            ranges.push(range.clamped(Interval::within(Precision::Single.max())));
        }
        ranges
    }

    /// The slot of a step, if it is among them.
    pub fn find(&self, step: Step) -> Option<Slot> {
        self.known.get(&(step, None)).copied()
    }

    /// A step's operands.
    #[inline]
    pub fn operands(&self, slot: Slot) -> &[Slot] {
        match &self.list[slot] {
            Step::Op(op, operands) => &operands[..op.arity()],
            _ => &[],
        }
    }
}

impl Flattener {
    fn push(&mut self, step: Step) -> Slot {
        let place = self.origin.place.as_ref().filter(|_| self.sharing == Sharing::WithinLines);
        let line = place.map(|place| (Arc::as_ptr(&place.source).addr(), place.line));
        *self.steps.known.entry((step, line)).or_insert_with(|| {
            self.steps.list.push(step);
            self.steps.origins.push(self.origin.clone());
            self.steps.list.len() - 1
        })
    }

    pub fn constant(&mut self, value: f32) -> Slot {
        self.push(Step::Constant(value.to_bits()))
    }

    pub fn primitive(&mut self, op: Op, operands: &[Slot]) -> Slot {
        self.push(Step::primitive(op, operands))
    }

    /// The slots of a program's result.
    pub fn inline(
        &mut self,
        program: &Program,
        arguments: &[Vec<Slot>],
        detail: Detail,
    ) -> Vec<Slot> {
        let function = intern(&program.name);
        if let (Some(op), Detail::Operations) = (program.spells, detail) {
            self.origin = Origin { function, written: Some(op), place: None };
            return self.operation(op, arguments);
        }
        let mut done: Vec<Vec<Slot>> = Vec::with_capacity(program.nodes.len());
        for node in &program.nodes {
            let operands: Vec<Vec<Slot>> =
                node.operands.iter().map(|&id| done[id].clone()).collect();
            self.origin = Origin { function, written: None, place: node.place.clone() };
            done.push(match &node.form {
                Form::Constant(value) => vec![self.constant(*value)],
                Form::Named(constant) => vec![self.constant(constant.get())],
                Form::Parameter(number) => arguments[*number].clone(),
                Form::Let(..) | Form::Construct => operands.concat(),
                Form::Splat => operands[0].repeat(node.ty.scalars()),
                Form::Part(index) => {
                    let start = program.nodes[node.operands[0]].ty.parts()[*index].start;
                    operands[0][start..][..node.ty.scalars()].to_vec()
                }
                Form::Call(callee) => self.inline(callee, &operands, detail),
                Form::Op(op) => {
                    self.origin.written = Some(*op);
                    self.operation(*op, &operands)
                }
            });
        }
        done.swap_remove(program.result())
    }
}
