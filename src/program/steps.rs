//! A program as one list of scalar steps, with every call inlined.

use super::{Form, Op, Place, Program, intern};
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
    pub outputs: Vec<Slot>,
    pub dots: Vec<DotProduct>,
    /// See [`Program::branches`].
    pub branches: bool,
    /// The slot of each step, by the step and its line. Only [`Self::by_line`] has lines.
    pub(super) known: HashMap<(Step, Option<Line>), Slot>,
}

/// Steps that are being written.
#[derive(Default)]
pub(super) struct Flattener {
    pub steps: Steps,
    /// The origin of what is pushed next.
    pub origin: Origin,
    /// Whether equal steps on different lines get different slots.
    lines_apart: bool,
}

impl Steps {
    pub fn new(program: &Program, detail: Detail) -> Self {
        Flattener::default().flatten(program, detail)
    }

    /// Steps that share a slot only within one line, so that each has its true origin.
    pub fn by_line(program: &Program) -> Self {
        Flattener { lines_apart: true, ..Flattener::default() }.flatten(program, Detail::Bodies)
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
    fn flatten(mut self, program: &Program, detail: Detail) -> Steps {
        let mut inputs = 0..;
        let mut arguments: Vec<Vec<Slot>> = Vec::new();
        for (_, ty) in &program.parameters {
            let own = inputs.by_ref().take(ty.scalars());
            arguments.push(own.map(|input| self.push(Step::Input(input))).collect());
        }
        let outputs = self.inline(program, &arguments, detail);
        Steps { outputs, branches: program.branches, ..self.steps }
    }

    fn push(&mut self, step: Step) -> Slot {
        let place = self.origin.place.as_ref().filter(|_| self.lines_apart);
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
    fn inline(&mut self, program: &Program, arguments: &[Vec<Slot>], detail: Detail) -> Vec<Slot> {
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
