//! Turns a program into steps.

use super::sharing::Shared;
use super::{Loop, LoopId, Origin, Sample};
use crate::ir::module::Scalar;
use crate::ir::{Form, Id, Interval, Node, Op, Precision, Program, Slot, Step, Steps};
use core::ops::Range;
use std::vec;
use std::vec::Vec;

/// How much of a program its steps show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// A function that implements an operation is that one step, as the CPU has it.
    Operations,
    /// Such a function is its body, as a GPU has it.
    #[default]
    Bodies,
}

/// How a program becomes steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flattening<'a> {
    pub detail: Detail,
    pub precision: Precision,
    /// Whether a shader's power of the constant 2 is a square, as its compiler makes it. A negative base then has one.
    pub folds_squares: bool,
    /// The range of each input, if every loop is to be unrolled as far as those need. An
    /// [`Op::Ended`] follows its last round, so that the steps say so where that is too few.
    pub unrolled_for: Option<&'a [Interval]>,
    /// The loops of which only the first round is unrolled then. The others stay a loop.
    pub kept: &'a [LoopId],
}

/// Steps that are being written. Each has a slot of its own until they are [finished](Self::finish).
#[derive(Default)]
pub struct Flattener<'a> {
    pub(super) steps: Steps,
    pub(super) shared: Shared,
    pub(super) how: Flattening<'a>,
    /// The origin and the format of what is pushed next.
    pub(super) origin: Origin,
    pub(super) format: Scalar,
    /// The range of each shared step, as far as unrolling has needed them.
    pub(super) ranges: Vec<Interval>,
}

/// One program that is being inlined.
pub(super) struct Inlining<'a> {
    pub program: &'a Program,
    arguments: Vec<Slot>,
    origin: Origin,
    /// The slots of each node so far.
    pub done: Vec<Vec<Slot>>,
}

impl Steps {
    pub fn new(program: &Program, how: Flattening<'_>) -> Self {
        Self::fed(program, how, &program.formats, |_| (0..program.formats.len()).collect())
    }

    /// The steps of a program whose arguments are computed too. `feed` adds the steps that lead from
    /// inputs of these formats to them, and gives their slots.
    pub fn fed(
        program: &Program,
        how: Flattening<'_>,
        inputs: &[Scalar],
        feed: impl FnOnce(&mut Flattener<'_>) -> Vec<Slot>,
    ) -> Self {
        let mut flattener = Flattener { how, ..Flattener::default() };
        flattener.steps.images = program.images.clone();
        flattener.inputs(inputs);
        let arguments = feed(&mut flattener);
        let converted = |(&slot, &format): (&Slot, &Scalar)| flattener.converted(slot, format);
        let converted: Vec<Slot> = arguments.iter().zip(&program.formats).map(converted).collect();
        let outputs = flattener.inline(program, &[converted]);
        flattener.finish(arguments, outputs, program.is_strict)
    }
}

impl Flattener<'_> {
    /// The steps, in which equal ones share a slot, with their obligations.
    pub fn finish(self, arguments: Vec<Slot>, outputs: Vec<Slot>, is_strict: bool) -> Steps {
        let precision = self.how.precision;
        self.shared.finish(Steps { arguments, outputs, precision, is_strict, ..self.steps })
    }

    /// Gives what follows the format that this type is computed in.
    pub fn set_format(&mut self, declared: Scalar) {
        self.format = declared.computed_in(self.how.precision);
    }

    /// Adds the inputs, which have these formats.
    pub fn inputs(&mut self, formats: &[Scalar]) -> Vec<Slot> {
        let input = |(index, &format): (usize, &Scalar)| -> Slot {
            self.set_format(format);
            self.push(Step::Input(index))
        };
        formats.iter().enumerate().map(input).collect()
    }

    pub(super) fn push(&mut self, step: Step) -> Slot {
        let is_mask = matches!(step, Step::Op(op, _) if op.gives_mask());
        let format = if is_mask { Scalar::Bool } else { self.format };
        self.shared.add(step, format, &self.origin);
        self.steps.list.push(step);
        self.steps.formats.push(format);
        self.steps.list.len() - 1
    }

    /// A constant of the current format.
    pub fn constant(&mut self, value: f64) -> Slot {
        self.push(match self.format.is_integer() {
            true => Step::Integer(value as i64),
            false => Step::Constant((value as f32).to_bits()),
        })
    }

    pub fn primitive(&mut self, op: Op, operands: &[Slot]) -> Slot {
        if op == Op::Convert && self.steps.formats[operands[0]] == self.format
            || op.shortens() && self.how.precision == Precision::Single
        {
            return operands[0];
        }
        if op == Op::GpuPow
            && self.how.folds_squares
            && self.steps.list[operands[1]].number() == Some(2.0)
        {
            return self.primitive(Op::Square, &operands[..1]);
        }
        self.folded(op, operands).unwrap_or_else(|| self.push(Step::primitive(op, operands)))
    }

    /// A step's value as another type.
    pub fn converted(&mut self, slot: Slot, to: Scalar) -> Slot {
        self.set_format(to);
        let is_cut = self.steps.formats[slot].is_float() && to.is_integer();
        self.primitive(if is_cut { Op::ToInt } else { Op::Convert }, &[slot])
    }

    /// The slots of a program's result.
    pub fn inline(&mut self, program: &Program, arguments: &[Vec<Slot>]) -> Vec<Slot> {
        let callers = self.origin.place.iter().chain(&*self.origin.callers).cloned().collect();
        let origin = Origin { function: program.name.clone(), callers, ..Origin::default() };
        let outer = core::mem::replace(&mut self.origin, origin.clone());
        let result = match (program.implements, self.how.detail) {
            (Some(op), Detail::Operations) => {
                self.origin.written = Some(op);
                self.operation(
                    op,
                    &arguments.concat().into_iter().map(|slot| vec![slot]).collect::<Vec<_>>(),
                )
            }
            _ => {
                let done = vec![Vec::new(); program.nodes.len()];
                let mut inlining =
                    Inlining { program, arguments: arguments.concat(), origin, done };
                self.nodes(&mut inlining, 0..program.nodes.len());
                inlining.done.swap_remove(program.result())
            }
        };
        self.origin = outer;
        result
    }

    /// Adds the steps of a run of nodes.
    pub(super) fn nodes(&mut self, inlining: &mut Inlining<'_>, ids: Range<Id>) {
        let is_unrolled = self.how.unrolled_for.is_some();
        for id in ids {
            let node = &inlining.program.nodes[id];
            self.enter(inlining, node);
            match node.form {
                Form::Loop if is_unrolled => self.unroll(inlining, id),
                Form::Last if is_unrolled => {}
                _ => inlining.done[id] = self.node(inlining, node),
            }
        }
    }

    /// Gives what follows a node's origin and format.
    pub(super) fn enter(&mut self, inlining: &Inlining<'_>, node: &Node) {
        self.origin = Origin { place: node.place.clone(), ..inlining.origin.clone() };
        self.set_format(node.format);
    }

    pub(super) fn node(&mut self, inlining: &Inlining<'_>, node: &Node) -> Vec<Slot> {
        let mut operands: Vec<Vec<Slot>> =
            node.operands.iter().map(|&id| inlining.done[id].clone()).collect();
        match &node.form {
            Form::Constant(value) => vec![self.constant((*value).into())],
            Form::Integer(value) => vec![self.constant(*value as f64)],
            Form::Parameter(start) => inlining.arguments[*start..][..node.len].to_vec(),
            Form::Construct => operands.concat(),
            Form::Part(start) => operands[0][*start..][..node.len].to_vec(),
            Form::Call(callee) => self.inline(callee, &operands),
            Form::Op(op) => {
                self.origin.written = Some(*op);
                self.operation(*op, &operands)
            }
            Form::Sample(function) => {
                let (arguments, coordinates) = (operands.remove(0), operands.concat());
                self.sample(Sample {
                    function: function.clone(),
                    arguments,
                    coordinates,
                    results: Vec::new(),
                })
            }
            Form::Carried if self.how.unrolled_for.is_some() => operands.concat(),
            Form::Carried => operands[0].iter().map(|&it| self.push(Step::Carried(it))).collect(),
            Form::Loop => vec![self.end_round(&operands)],
            Form::Last => self.operation(Op::After, &operands),
        }
    }

    fn sample(&mut self, sample: Sample) -> Vec<Slot> {
        let format = self.format;
        let joined = sample.coordinates.iter().copied().reduce(|earlier, next| {
            self.format = self.steps.formats[next];
            // It is not folded, since a constant coordinate tells samples apart too.
            self.push(Step::primitive(Op::After, &[next, earlier]))
        });
        self.format = format;
        let values = sample.arguments.clone();
        let results = match joined {
            Some(joined) => self.operation(Op::Sample, &[values, vec![joined]]),
            None => values,
        };
        self.steps.samples.push(Sample { results: results.clone(), ..sample });
        results
    }

    /// The step for a [`Form::Loop`].
    fn end_round(&mut self, operands: &[Vec<Slot>]) -> Slot {
        let pairs = operands[1..].chunks(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
        let carried: Vec<(Slot, Slot)> = pairs.map(|(&own, &next)| (own, next)).collect();
        let end = self.steps.list.len();
        let body = carried.last().map_or(end, |last| last.0 + 1);
        self.steps.loops.push(Loop { body, again: operands[0][0], end, carried });
        self.push(Step::Loop(self.steps.loops.len() - 1))
    }
}
