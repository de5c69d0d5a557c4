//! Makes a [`Program`], one node at a time.

use super::module::Scalar;
use super::{Flattener, Form, Id, Node, Op, Place, Program, Rounding, Slot, Type};
use core::hash::{BuildHasher, BuildHasherDefault, Hash};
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
    pub(super) nodes: Vec<Node>,
    parameters: Vec<(String, Type)>,
    formats: Vec<Scalar>,
    place: Option<Place>,
    /// The node for each part of a node that was asked for.
    parts: HashMap<(Id, usize), Id>,
    /// The scalars of the nodes that depend on constants alone.
    constants: HashMap<Id, Vec<f64>>,
    /// A hash of how each node is computed, which sees through variables.
    fingerprints: HashMap<Id, u64>,
    /// The operations so far, with those of the programs that are called.
    pub size: usize,
}

impl Builder {
    /// A node of a formula, just as it is.
    pub(super) fn push(&mut self, ty: Type, form: Form, operands: &[Id]) -> Id {
        let (operands, place) = (operands.to_vec(), self.place.clone());
        self.nodes.push(Node { ty, format: Scalar::F32, form, operands, place });
        self.nodes.len() - 1
    }

    /// A node, with its fingerprint, and with its value if it is a constant.
    fn add(&mut self, ty: Type, format: Scalar, form: Form, operands: &[Id]) -> Id {
        let id = self.push(ty, form, operands);
        self.nodes[id].format = format;
        let (node, value) = (&self.nodes[id], self.fold(&self.nodes[id]));
        let operands: Vec<u64> = operands.iter().map(|&id| self.fingerprint(id)).collect();
        let fingerprint = match (&node.form, &value) {
            (_, Some(value)) => hash_of(value.iter().map(|x| x.to_bits()).collect::<Vec<u64>>()),
            (Form::Let(..), _) => operands[0],
            (Form::Carried | Form::Loop, _) => hash_of(id),
            (Form::Splat, _) => {
                hash_of((&Form::Construct, Scalar::F32, operands.repeat(ty.scalars())))
            }
            (form, _) => hash_of((form, format, operands)),
        };
        self.size = self.size.saturating_add(match &node.form {
            Form::Call(callee) => callee.size,
            form => usize::from(matches!(form, Form::Op(_) | Form::Construct)),
        });
        self.fingerprints.insert(id, fingerprint);
        self.constants.extend(value.map(|value| (id, value)));
        id
    }

    /// The scalars of a node, if its operands are constants and it is defined for them.
    fn fold(&self, node: &Node) -> Option<Vec<f64>> {
        let operands = node.operands.iter().map(|&id| self.constants(id));
        let operands: Vec<&[f64]> = operands.collect::<Option<_>>()?;
        match node.form {
            Form::Constant(_) | Form::Named(_) => {
                node.form.number().map(|value| vec![value.into()])
            }
            Form::Integer(value) => Some(vec![value as f64]),
            Form::Let(..) | Form::Construct => Some(operands.concat()),
            Form::Splat => Some(operands[0].repeat(node.ty.scalars())),
            Form::Part(index) => {
                let start = self.ty(node.operands[0]).parts()[index].start;
                Some(operands[0][start..][..node.ty.scalars()].to_vec())
            }
            Form::Op(op) => {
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

    pub fn ty(&self, id: Id) -> Type {
        self.nodes[id].ty
    }

    /// A number that two nodes share if they are computed alike.
    pub fn fingerprint(&self, id: Id) -> u64 {
        self.fingerprints.get(&id).copied().unwrap_or_else(|| hash_of(id))
    }

    /// Whether a node computes something, and has no name for it.
    pub fn is_anonymous(&self, id: Id) -> bool {
        matches!(self.nodes[id].form, Form::Op(_) | Form::Call(_) | Form::Construct)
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
        self.constants.get(&id).map(Vec::as_slice)
    }

    /// Whether the operands that are constants leave an operation undefined, whatever the others are.
    fn is_always_undefined(&self, op: Op, format: Scalar, operands: &[Id]) -> bool {
        let operands = match (op, operands) {
            (Op::Smoothstep | Op::StrictSmoothstep, &[a, b, _]) => vec![a, b, a],
            (Op::StrictClamp, &[_, low, high]) => vec![low, low, high],
            _ => operands.to_vec(),
        };
        let node = Node { ty: Type::Scalar, format, form: Form::Op(op), operands, place: None };
        node.operands.iter().all(|id| self.constants.contains_key(id)) && self.fold(&node).is_none()
    }

    /// The next parameter, with the format of each of its scalars.
    pub fn parameter(&mut self, name: &str, ty: Type, formats: &[Scalar]) -> Id {
        debug_assert_eq!(ty.scalars(), formats.len());
        self.parameters.push((name.into(), ty));
        self.formats.extend(formats);
        self.add(ty, Scalar::F32, Form::Parameter(self.parameters.len() - 1), &[])
    }

    /// Forgets all but the first parameters. No node that needs a later one may be used again.
    pub fn keep_parameters(&mut self, count: usize) {
        self.parameters.truncate(count);
        self.formats.truncate(self.parameters.iter().map(|own| own.1.scalars()).sum());
    }

    pub fn parameter_count(&self) -> usize {
        self.parameters.len()
    }

    /// A constant, which must be one that the format has if that is no float.
    pub fn constant(&mut self, format: Scalar, value: f64) -> Id {
        let ty = if format == Scalar::Bool { Type::Mask } else { Type::Scalar };
        let is_integer = format.is_integer();
        let form =
            if is_integer { Form::Integer(value as i64) } else { Form::Constant(value as f32) };
        self.add(ty, format, form, &[])
    }

    /// A constant mask.
    pub fn truth(&mut self, holds: bool) -> Id {
        self.constant(Scalar::Bool, holds.into())
    }

    /// A variable that holds `value`.
    pub fn named(&mut self, name: &str, comment: &str, value: Id) -> Id {
        self.add(self.ty(value), Scalar::F32, Form::Let(name.into(), comment.into()), &[value])
    }

    /// A struct's field or a vector's component.
    pub fn part(&mut self, whole: Id, index: usize) -> Id {
        match (&self.nodes[whole].form, self.parts.get(&(whole, index))) {
            (_, Some(&part)) => part,
            (Form::Construct, _) => self.nodes[whole].operands[index],
            (Form::Splat, _) => self.nodes[whole].operands[0],
            _ => {
                let ty = self.ty(whole).parts()[index].ty;
                let part = self.add(ty, Scalar::F32, Form::Part(index), &[whole]);
                *self.parts.entry((whole, index)).or_insert(part)
            }
        }
    }

    /// A struct from its fields, or a vector from its scalars.
    pub fn construct(&mut self, ty: Type, parts: &[Id]) -> Id {
        debug_assert!(
            ty.parts().iter().map(|part| part.ty).eq(parts.iter().map(|&id| self.ty(id)))
        );
        self.whole(ty, parts).unwrap_or_else(|| self.add(ty, Scalar::F32, Form::Construct, parts))
    }

    /// `v`, if the parts are `v.x`, `v.y` and `v.z`.
    pub(super) fn whole(&self, ty: Type, parts: &[Id]) -> Option<Id> {
        let &owner = self.nodes[*parts.first()?].operands.first()?;
        let is_part = |(index, part): (usize, &Id)| self.parts.get(&(owner, index)) == Some(part);
        (self.ty(owner) == ty && parts.iter().enumerate().all(is_part)).then_some(owner)
    }

    /// A vector of these scalars, or the only one.
    pub fn vector(&mut self, scalars: &[Id]) -> Id {
        match *scalars {
            [only] => only,
            [first, ..] if scalars.iter().all(|&id| id == first) => {
                self.splat(scalars.len(), first)
            }
            _ => self.construct(Type::Vector(scalars.len()), scalars),
        }
    }

    pub fn splat(&mut self, len: usize, scalar: Id) -> Id {
        self.add(Type::Vector(len), Scalar::F32, Form::Splat, &[scalar])
    }

    pub fn call(&mut self, callee: &Arc<Program>, arguments: &[Id]) -> Id {
        self.add(callee.output(), Scalar::F32, Form::Call(callee.clone()), arguments)
    }

    /// A sample or a part of a loop, which has the type of its first operand.
    pub fn node(&mut self, format: Scalar, form: Form, operands: &[Id]) -> Id {
        self.add(self.ty(operands[0]), format, form, operands)
    }

    /// An operation whose result has this format, unless it is a mask. A scalar beside a vector serves
    /// for every component, and a comparison takes scalars. What a constant mask decides is left out.
    pub fn op(&mut self, op: Op, format: Scalar, operands: &[Id]) -> Id {
        debug_assert_eq!(operands.len(), op.arity(), "{op:?}");
        if let Some(simpler) = self.logic(op, operands) {
            return simpler;
        }
        let mut types = operands.iter().map(|&id| self.ty(id));
        let widest = types.find(|ty| matches!(ty, Type::Vector(_))).unwrap_or(Type::Scalar);
        let mut operands = operands.to_vec();
        // The last operand of `refract`, a ratio of indices, stays a scalar.
        let stay_scalar = usize::from(matches!(op, Op::Refract | Op::After));
        for operand in &mut operands[..op.arity() - stay_scalar] {
            if let (Type::Scalar, Type::Vector(len)) = (self.ty(*operand), widest) {
                *operand = self.splat(len, *operand);
            }
        }
        // Not every language takes scalars for these.
        match (op, widest, &operands[..]) {
            (Op::Dot, Type::Scalar, _) => return self.op(Op::Mul, format, &operands),
            (Op::Length, Type::Scalar, _) => return self.op(Op::Abs, format, &operands),
            (Op::Distance, Type::Scalar, _) => {
                let difference = self.op(Op::Sub, format, &operands);
                return self.op(Op::Abs, format, &[difference]);
            }
            (Op::Normalize, Type::Scalar, &[x]) => {
                let length = self.op(Op::Abs, format, &[x]);
                return self.op(Op::Div, format, &[x, length]);
            }
            _ => {}
        }
        let (ty, format) = match op {
            Op::Dot | Op::Length | Op::Distance => (Type::Scalar, format),
            _ if op.gives_mask() || format == Scalar::Bool => (Type::Mask, Scalar::Bool),
            _ => (widest, format),
        };
        let id = self.add(ty, format, Form::Op(op), &operands);
        if op == Op::Unset
            || self.constants(id).is_some()
            || !self.is_always_undefined(op, format, &operands)
        {
            return id;
        }
        // WGSL refuses to compile that, unless the constants are in variables.
        for operand in &mut operands {
            if self.constants(*operand).is_some() {
                *operand = self.named("value", "", *operand);
            }
        }
        self.add(ty, format, Form::Op(op), &operands)
    }

    /// What stands for a select or for logic, if a constant decides it or if it selects between masks,
    /// which not every language can.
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
            (Op::Select, _, &[_, yes, _]) if self.ty(yes) != Type::Mask => return None,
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

    /// The function that returns `result`. Only the arms that its selects take count as evaluated.
    pub fn finish(&self, name: &str, doc: &str, result: Id) -> Arc<Program> {
        let (parameters, formats) = (self.parameters.clone(), self.formats.clone());
        Program { is_strict: false, formats, ..self.extract(name, doc, parameters, result) }
            .sealed()
    }

    /// A program of the nodes that `result` depends on, not yet sealed.
    pub(super) fn extract(
        &self,
        name: &str,
        doc: &str,
        parameters: Vec<(String, Type)>,
        result: Id,
    ) -> Program {
        let (mut needed, mut pending) = (BTreeSet::new(), vec![result]);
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
        Program {
            name: name.into(),
            doc: doc.into(),
            formats: vec![Scalar::F32; parameters.iter().map(|own| own.1.scalars()).sum()],
            parameters,
            nodes: needed.iter().map(renumbered).collect(),
            remark: String::new(),
            location: "",
            implements: None,
            is_strict: true,
            declares_halves: false,
            size: 0,
            fingerprint: 0,
        }
    }
}
