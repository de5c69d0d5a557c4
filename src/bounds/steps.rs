//! A program as one list of scalar steps, and the interpreter for it.

use super::interval::Interval;
use super::model::{self, Undefined};
use super::{Bound, Target};
use crate::program::{Id, Kind, Op, Program, is_loose_pow, is_pow, parts};
use std::collections::HashMap;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// An index into the steps.
type Slot = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Step {
    Input(usize),
    Constant(u32),
    /// Unused operands repeat the first.
    Op(Op, [Slot; 3]),
    /// On a GPU, a whole chain of additions: each term, and whether it is subtracted.
    Sum(Vec<(Slot, bool)>),
    CpuPow(Slot, Slot),
}

/// A function with every call inlined and every vector taken apart, for one target.
#[derive(Clone, Debug)]
pub struct Steps {
    target: Target,
    /// Each with the name of the function that it came from.
    steps: Vec<(Step, &'static str)>,
    known: HashMap<Step, Slot>,
    outputs: Vec<Slot>,
}

/// A call being inlined.
struct Scope<'a> {
    program: &'a Program,
    function: &'static str,
    arguments: Vec<Vec<Slot>>,
    done: HashMap<Id, Vec<Slot>>,
}

impl Steps {
    pub fn new(program: &Program, definition: usize, target: Target) -> Self {
        let mut steps = Self { target, steps: Vec::new(), known: HashMap::new(), outputs: vec![] };
        let mut inputs = 0..;
        let mut arguments = Vec::new();
        for parameter in program.definitions[definition].signature.parameters {
            let own = inputs.by_ref().take(parameter.ty.scalars());
            arguments.push(own.map(|input| steps.push(Step::Input(input), "")).collect());
        }
        steps.outputs = steps.inline(program, definition, arguments);
        steps
    }

    /// Equal steps share a slot, which is how `x * x` is known to be a square.
    fn push(&mut self, step: Step, function: &'static str) -> Slot {
        *self.known.entry(step.clone()).or_insert_with(|| {
            self.steps.push((step, function));
            self.steps.len() - 1
        })
    }

    fn inline(&mut self, program: &Program, number: usize, arguments: Vec<Vec<Slot>>) -> Vec<Slot> {
        let definition = &program.definitions[number];
        let function = definition.signature.name;
        if self.target == Target::Cpu && is_pow(definition.signature) {
            return vec![self.push(Step::CpuPow(arguments[0][0], arguments[1][0]), function)];
        }
        if self.target == Target::Cpu && is_loose_pow(definition.signature) {
            let one = self.push(Step::Constant(1.0_f32.to_bits()), function);
            let base = self.op(Op::Min, &[arguments[0][0], one], function);
            return vec![self.push(Step::CpuPow(base, arguments[1][0]), function)];
        }
        let mut scope = Scope { program, function, arguments, done: HashMap::new() };
        self.value(&mut scope, definition.result)
    }

    /// The slots of a node's scalars.
    fn value(&mut self, scope: &mut Scope<'_>, id: Id) -> Vec<Slot> {
        if let Some(slots) = scope.done.get(&id) {
            return slots.clone();
        }
        let (nodes, function) = (&scope.program.nodes, scope.function);
        let node = &nodes[id];
        let operands: Vec<Vec<Slot>> =
            node.operands.iter().map(|&operand| self.value(scope, operand)).collect();
        let product = |steps: &mut Self, i: usize, j: usize| -> Slot {
            steps.op(Op::Mul, &[operands[0][i], operands[1][j]], function)
        };
        let slots = match node.kind {
            Kind::Constant(value) => vec![self.push(Step::Constant(value.to_bits()), function)],
            Kind::Parameter(number) => scope.arguments[number].clone(),
            Kind::Let(..) | Kind::Construct => operands.concat(),
            Kind::Splat => operands[0].repeat(node.ty.scalars()),
            Kind::Part(index) => {
                let before = &parts(nodes[node.operands[0]].ty)[..index];
                let start: usize = before.iter().map(|ty| ty.scalars()).sum();
                operands[0][start..][..node.ty.scalars()].to_vec()
            }
            Kind::Call(number) => self.inline(scope.program, number, operands),
            Kind::Op(Op::Dot) => {
                let [x, y, z] = [0, 1, 2].map(|i| product(self, i, i));
                let xy = self.op(Op::Add, &[x, y], function);
                vec![self.op(Op::Add, &[xy, z], function)]
            }
            Kind::Op(Op::Cross) => Vec::from([(1, 2), (2, 0), (0, 1)].map(|(i, j)| {
                let terms = [product(self, i, j), product(self, j, i)];
                self.op(Op::Sub, &terms, function)
            })),
            Kind::Op(op) => (0..node.ty.scalars())
                .map(|i| {
                    let own: Vec<Slot> = operands.iter().map(|all| all[i % all.len()]).collect();
                    self.op(op, &own, function)
                })
                .collect(),
        };
        scope.done.insert(id, slots.clone());
        slots
    }

    fn op(&mut self, op: Op, operands: &[Slot], function: &'static str) -> Slot {
        let terms = |index: usize, negate: bool| -> Vec<(Slot, bool)> {
            match &self.steps[operands[index]].0 {
                // The limit keeps a sum that a loop doubles from growing without end.
                Step::Sum(terms) if terms.len() < 64 => {
                    terms.iter().map(|&(slot, minus)| (slot, minus != negate)).collect()
                }
                _ => vec![(operands[index], negate)],
            }
        };
        let step = match (self.target, op) {
            (Target::Gpu, Op::Add | Op::Sub) => {
                Step::Sum([terms(0, false), terms(1, op == Op::Sub)].concat())
            }
            (Target::Gpu, Op::Neg) => Step::Sum(terms(0, true)),
            _ => Step::Op(op, [0, 1, 2].map(|index| *operands.get(index).unwrap_or(&operands[0]))),
        };
        self.push(step, function)
    }

    /// The bound of each component of the result, or why there is none.
    ///
    /// Every step counts, also one on the unused side of a select.
    pub fn bounds(&self, arguments: &[f32]) -> Result<Vec<Bound>, String> {
        let mut values: Vec<Interval> = Vec::with_capacity(self.steps.len());
        for (step, function) in &self.steps {
            values.push(self.step(step, &values, arguments).map_err(|why| match *function {
                "" => why.into(),
                _ => format!("{why}, in `{function}`"),
            })?);
        }
        Ok(self.outputs.iter().map(|&slot| values[slot].to_bound()).collect())
    }

    fn step(&self, step: &Step, values: &[Interval], row: &[f32]) -> Result<Interval, Undefined> {
        let on_edge = |slots: &[Slot]| slots.iter().any(|&slot| values[slot].on_edge);
        let (exact, inherited) = match *step {
            Step::Input(index) if !row[index].is_finite() => {
                return Err("an argument is not finite");
            }
            Step::Input(index) => (Interval::around([row[index].into()]), false),
            Step::Constant(bits) => (constant(f32::from_bits(bits)), false),
            Step::Op(Op::Mul, [a, b, _]) => {
                let is_product = |slot: Slot| matches!(self.steps[slot].0, Step::Op(Op::Mul, _));
                let inner = u8::from(is_product(a)) + u8::from(is_product(b));
                let regrouped = if self.target == Target::Gpu { inner } else { 0 };
                (model::product(values[a], values[b], a == b, regrouped), on_edge(&[a, b]))
            }
            Step::Op(op, slots) => (
                model::apply(self.target, op, slots.map(|slot| values[slot]))?,
                !matches!(op, Op::Select | Op::Case) && on_edge(&slots),
            ),
            Step::Sum(ref terms) => {
                let signed = |&(slot, minus): &(Slot, bool)| -> Interval {
                    if minus { values[slot].map(|x| -x) } else { values[slot] }
                };
                let inherited = terms.iter().any(|&(slot, _)| values[slot].on_edge);
                (model::sum(terms.iter().map(signed)), inherited)
            }
            Step::CpuPow(a, b) => (model::cpu_pow(values[a], values[b]), on_edge(&[a, b])),
        };
        let rounded = exact.rounded();
        if !(rounded.low.is_finite() && rounded.high.is_finite()) {
            return Err("a result may overflow");
        }
        let result = if self.target == Target::Gpu { rounded.flushed() } else { rounded };
        let on_edge = (exact.on_edge || inherited) && result.low < result.high;
        Ok(Interval { on_edge, ..result })
    }
}

/// A literal such as 0.4 stands for a number that f32 cannot hold, and a compiler may round it
/// either way. One with few bits, such as 0.5 or 100, is itself.
fn constant(value: f32) -> Interval {
    if value.to_bits().trailing_zeros() >= 8 {
        return Interval::around([value.into()]);
    }
    Interval::around([value.next_down().into(), value.next_up().into()])
}
