//! Makes a [`Program`], one node at a time.

use super::module::{Routine, Scalar, Ty};
use super::{Flattener, Form, Id, Node, Op, Place, Program, Rounding, Slot, Texels};
use core::hash::{BuildHasher, BuildHasherDefault, Hash};
use core::ops::Range;
use std::collections::{BTreeSet, HashMap};
use std::hash::DefaultHasher;
use std::string::String;
use std::sync::Arc;
use std::vec;
use std::vec::Vec;

/// A hash that is the same in every run.
pub fn hash_of(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// A program under construction. The caller keeps to each operation's types.
#[derive(Debug, Default)]
pub struct Builder {
    nodes: Vec<Node>,
    parameters: Vec<(String, Ty)>,
    formats: Vec<Scalar>,
    place: Option<Place>,
    /// The node for each part of a node that was asked for.
    parts: HashMap<(Id, Range<usize>), Id>,
    /// The scalars of each node, if it depends on constants alone.
    constants: Vec<Option<Vec<f64>>>,
    /// A hash of how each node is computed.
    fingerprints: Vec<u64>,
    /// What [`Op::Texel`] samples.
    pub images: Vec<Arc<Texels>>,
    /// The operations so far, with those of the programs that are called.
    pub size: usize,
}

impl Builder {
    /// A node, with its fingerprint, and with its value if it is a constant.
    fn add(&mut self, len: usize, format: Scalar, form: Form, operands: &[Id]) -> Id {
        let node =
            Node { len, format, form, operands: operands.to_vec(), place: self.place.clone() };
        let (id, value) = (self.nodes.len(), self.fold(&node));
        let operands: Vec<u64> = operands.iter().map(|&id| self.fingerprints[id]).collect();
        self.fingerprints.push(match (&node.form, &value) {
            (_, Some(value)) => hash_of(value.iter().map(|x| x.to_bits()).collect::<Vec<u64>>()),
            (Form::Carried | Form::Loop, _) => hash_of(id),
            (form, _) => hash_of((form, len, format, operands)),
        });
        self.size = self.size.saturating_add(match &node.form {
            Form::Call(callee) => callee.size,
            Form::Construct => {
                usize::from(node.operands.iter().any(|&own| own != node.operands[0]))
            }
            form => usize::from(matches!(form, Form::Op(_))),
        });
        self.constants.push(value);
        self.nodes.push(node);
        id
    }

    /// The scalars of a node, if its operands are constants and it is defined for them.
    fn fold(&self, node: &Node) -> Option<Vec<f64>> {
        let operands = node.operands.iter().map(|&id| self.constants(id));
        let operands: Vec<&[f64]> = operands.collect::<Option<_>>()?;
        match node.form {
            Form::Constant(value) => Some(vec![value.into()]),
            Form::Integer(value) => Some(vec![value as f64]),
            Form::Construct => Some(operands.concat()),
            Form::Part(start) => Some(operands[0][start..][..node.len].to_vec()),
            Form::Op(op) if op != Op::Texel && !op.shortens() => {
                // The operands are inputs of no format, so that each keeps its value.
                let (mut flattener, row) = (Flattener::default(), operands.concat());
                let mut inputs = flattener.inputs(&vec![Scalar::Bool; row.len()]).into_iter();
                let slots: Vec<Vec<Slot>> =
                    operands.iter().map(|own| inputs.by_ref().take(own.len()).collect()).collect();
                flattener.set_format(node.format);
                let outputs = flattener.operation(op, &slots);
                let steps = flattener.finish(Vec::new(), outputs, true);
                let mut evaluator = steps.evaluator(Rounding::Nearest);
                let value = evaluator.run(&row).collect();
                evaluator.faults().is_empty().then_some(value)
            }
            _ => None,
        }
    }

    /// Says where the nodes that follow were written.
    pub fn at(&mut self, place: Place) {
        self.place = Some(place);
    }

    /// The number of a node's scalars.
    pub fn len(&self, id: Id) -> usize {
        self.nodes[id].len
    }

    /// A number that two nodes share if they are computed alike.
    pub fn fingerprint(&self, id: Id) -> u64 {
        self.fingerprints[id]
    }

    /// The value of a scalar or a mask that depends on constants alone, and is defined.
    pub fn known(&self, id: Id) -> Option<f64> {
        self.constants(id).filter(|value| value.len() == 1).map(|value| value[0])
    }

    /// The value of a mask that depends on constants alone.
    pub fn holds(&self, mask: Id) -> Option<bool> {
        self.known(mask).map(|value| value != 0.0)
    }

    /// The scalars of a value that depends on constants alone, and is defined.
    pub fn constants(&self, id: Id) -> Option<&[f64]> {
        self.constants[id].as_deref()
    }

    /// The next scalar or vector of a row of arguments.
    pub fn parameter(&mut self, format: Scalar, len: usize) -> Id {
        let start = self.formats.len();
        self.formats.resize(start + len, format);
        self.add(len, Scalar::F32, Form::Parameter(start), &[])
    }

    /// Gives the latest scalars and vectors of a row their name and their type.
    pub fn declare(&mut self, name: &str, ty: &Ty) {
        self.parameters.push((name.into(), ty.clone()));
    }

    /// Forgets all but the first parameters. No node that needs a later one may be used again.
    pub fn keep_parameters(&mut self, count: usize) {
        self.parameters.truncate(count);
        self.formats.truncate(self.parameters.iter().map(|own| own.1.size()).sum());
    }

    pub fn parameter_count(&self) -> usize {
        self.parameters.len()
    }

    /// A constant, which must be one that the format has if that is no float.
    pub fn constant(&mut self, format: Scalar, value: f64) -> Id {
        let is_integer = format.is_integer();
        let form =
            if is_integer { Form::Integer(value as i64) } else { Form::Constant(value as f32) };
        self.add(1, format, form, &[])
    }

    /// A constant mask.
    pub fn truth(&mut self, holds: bool) -> Id {
        self.constant(Scalar::Bool, holds.into())
    }

    /// A vector's component.
    pub fn part(&mut self, whole: Id, index: usize) -> Id {
        self.slice(whole, index..index + 1)
    }

    /// Some of a node's scalars.
    pub fn slice(&mut self, whole: Id, columns: Range<usize>) -> Id {
        let node = &self.nodes[whole];
        if columns.len() == node.len {
            return whole;
        }
        if node.form == Form::Construct && node.operands.len() == node.len && columns.len() == 1 {
            return node.operands[columns.start];
        }
        let known = self.parts.get(&(whole, columns.clone())).copied();
        let part = known.unwrap_or_else(|| {
            self.add(columns.len(), Scalar::F32, Form::Part(columns.start), &[whole])
        });
        *self.parts.entry((whole, columns)).or_insert(part)
    }

    /// The scalars of these nodes as one. `v.x`, `v.y` and `v.z` give `v` back.
    pub fn vector(&mut self, parts: &[Id]) -> Id {
        let is_all_of = |&whole: &Id| {
            let is_part =
                |(at, part): (usize, &Id)| self.parts.get(&(whole, at..at + 1)) == Some(part);
            self.len(whole) == parts.len() && parts.iter().enumerate().all(is_part)
        };
        match (parts, self.nodes[parts[0]].operands.first().copied().filter(is_all_of)) {
            (&[whole], _) | (_, Some(whole)) => whole,
            _ => self.add(
                parts.iter().map(|&id| self.len(id)).sum(),
                Scalar::F32,
                Form::Construct,
                parts,
            ),
        }
    }

    pub fn call(&mut self, callee: &Arc<Program>, arguments: &[Id]) -> Id {
        self.add(callee.output.size(), Scalar::F32, Form::Call(callee.clone()), arguments)
    }

    /// A sample or a part of a loop, which is as long as its first operand.
    pub fn node(&mut self, format: Scalar, form: Form, operands: &[Id]) -> Id {
        self.add(self.len(operands[0]), format, form, operands)
    }

    /// Another program's node, with operands of this one.
    pub fn copy(&mut self, node: &Node, operands: &[Id]) -> Id {
        self.place = node.place.clone();
        let simpler = if let Form::Op(op) = node.form { self.logic(op, operands) } else { None };
        simpler.unwrap_or_else(|| self.add(node.len, node.format, node.form.clone(), operands))
    }

    /// Whether a node stands for a value that nothing has set.
    pub fn is_unset(&self, id: Id) -> bool {
        self.nodes[id].form == Form::Op(Op::Unset)
    }

    fn is_mask(&self, id: Id) -> bool {
        self.nodes[id].format == Scalar::Bool
    }

    /// An operation whose result has this format, unless it is a mask. A scalar beside a vector serves
    /// for every component, and a comparison takes scalars. What a constant mask decides is left out.
    pub fn op(&mut self, op: Op, format: Scalar, operands: &[Id]) -> Id {
        debug_assert_eq!(operands.len(), op.arity(), "{op:?}");
        if let Some(simpler) = self.logic(op, operands) {
            return simpler;
        }
        let widest = operands.iter().map(|&id| self.len(id)).max().unwrap_or(1);
        let mut operands = operands.to_vec();
        // The last operand of `refract`, a ratio of indices, stays a scalar.
        let stay_scalar = usize::from(matches!(op, Op::Refract | Op::After));
        for operand in &mut operands[..op.arity() - stay_scalar] {
            if self.len(*operand) < widest && !self.is_mask(*operand) {
                *operand = self.vector(&vec![*operand; widest]);
            }
        }
        match (op, widest, &operands[..]) {
            (Op::Dot, 1, _) => self.op(Op::Mul, format, &operands),
            (Op::Normalize, 1, &[x]) => {
                let length = self.op(Op::Abs, format, &[x]);
                self.op(Op::Div, format, &[x, length])
            }
            (Op::Dot | Op::Length | Op::Distance, ..) => {
                self.add(1, format, Form::Op(op), &operands)
            }
            _ if op.gives_mask() => self.add(1, Scalar::Bool, Form::Op(op), &operands),
            _ => self.add(widest, format, Form::Op(op), &operands),
        }
    }

    /// What stands for a select or for logic, if a constant decides it or if it selects between masks,
    /// since a proof learns more from logic.
    fn logic(&mut self, op: Op, operands: &[Id]) -> Option<Id> {
        let is_logic = matches!(op, Op::Select | Op::And | Op::Or);
        let truths: Vec<Option<bool>> =
            operands.iter().filter(|_| is_logic).map(|&id| self.holds(id)).collect();
        Some(match (op, truths.as_slice(), operands) {
            (Op::Select, [Some(false), ..], &[_, _, no]) => no,
            (Op::Select, [mask, ..], &[_, yes, no]) if mask.is_some() || yes == no => yes,
            (Op::And, [Some(true), _] | [_, Some(false)], &[_, b])
            | (Op::Or, [Some(false), _] | [_, Some(true)], &[_, b]) => b,
            (Op::And | Op::Or, [Some(_), _] | [_, Some(_)], &[a, _]) => a,
            (Op::Select, _, &[_, yes, _]) if !self.is_mask(yes) => return None,
            _ => return self.select_masks(op, &truths, operands),
        })
    }

    fn select_masks(&mut self, op: Op, truths: &[Option<bool>], operands: &[Id]) -> Option<Id> {
        let (Op::Select, &[mask, yes, no]) = (op, operands) else { return None };
        let mut logic = |op: Op, operands: &[Id]| self.op(op, Scalar::Bool, operands);
        Some(match truths {
            [_, Some(true), _] => logic(Op::Or, &[mask, no]),
            [_, _, Some(false)] => logic(Op::And, &[mask, yes]),
            [_, None, None] => {
                let otherwise = logic(Op::Not, &[mask]);
                let arms = [logic(Op::And, &[mask, yes]), logic(Op::And, &[otherwise, no])];
                logic(Op::Or, &arms)
            }
            _ => {
                let otherwise = logic(Op::Not, &[mask]);
                logic(Op::Select, &[otherwise, no, yes])
            }
        })
    }

    /// The program of a function whose result has these scalars and vectors.
    pub fn finish(
        &mut self,
        routine: &Routine,
        is_formula: bool,
        output: Ty,
        leaves: &[Id],
    ) -> Arc<Program> {
        let (mut needed, mut pending) = (BTreeSet::new(), vec![self.vector(leaves)]);
        while let Some(id) = pending.pop() {
            if needed.insert(id) {
                pending.extend(&self.nodes[id].operands);
            }
        }
        let needed: Vec<Id> = needed.into_iter().collect();
        let renumbered = |&id: &Id| -> Node {
            let mut node = self.nodes[id].clone();
            node.operands.iter_mut().for_each(|id| *id = needed.partition_point(|own| own < id));
            node
        };
        let nodes: Vec<Node> = needed.iter().map(renumbered).collect();
        Program {
            name: routine.name.clone(),
            parameters: self.parameters.clone(),
            formats: self.formats.clone(),
            output,
            images: self.images.clone(),
            implements: routine.implements,
            // A loop's last round only finds that it has ended, and what else it computes must not count.
            is_strict: is_formula && nodes.iter().all(|node| node.form != Form::Loop),
            nodes,
            declares_halves: false,
            size: 0,
            fingerprint: 0,
        }
        .sealed()
    }
}
