//! Makes a [`Program`], one node at a time.

use super::steps::{Flattener, Steps};
use super::{Form, Id, Node, Op, Place, Precision, Program, Rounding, Slot, Type};
use std::collections::{BTreeSet, HashMap};
use std::string::String;
use std::sync::Arc;
use std::vec;
use std::vec::Vec;

/// A program under construction. The caller keeps to each operation's types.
#[derive(Debug, Default)]
pub struct Builder {
    pub(super) nodes: Vec<Node>,
    parameters: Vec<(String, Type)>,
    place: Option<Place>,
    /// The node for each part of a node that was asked for.
    parts: HashMap<(Id, usize), Id>,
    /// The scalars of the nodes that depend on constants alone.
    constants: HashMap<Id, Vec<f32>>,
}

impl Builder {
    pub(super) fn push(&mut self, ty: Type, form: Form, operands: &[Id]) -> Id {
        self.nodes.push(Node { ty, form, operands: operands.to_vec(), place: self.place.clone() });
        self.nodes.len() - 1
    }

    /// [`Self::push`], and works out the value if it is a constant.
    fn push_folding(&mut self, ty: Type, form: Form, operands: &[Id]) -> Id {
        let id = self.push(ty, form, operands);
        if let Some(value) = self.fold(&self.nodes[id]) {
            self.constants.insert(id, value);
        }
        id
    }

    /// The scalars of a node, if its operands are constants and it is defined for them.
    fn fold(&self, node: &Node) -> Option<Vec<f32>> {
        let operands = node.operands.iter().map(|id| self.constants.get(id).map(Vec::as_slice));
        let operands: Vec<&[f32]> = operands.collect::<Option<_>>()?;
        match node.form {
            Form::Constant(_) | Form::Named(_) => node.form.number().map(|value| vec![value]),
            Form::Let(..) | Form::Construct => Some(operands.concat()),
            Form::Splat => Some(operands[0].repeat(node.ty.scalars())),
            Form::Part(index) => {
                let start = self.ty(node.operands[0]).parts()[index].start;
                Some(operands[0][start..][..node.ty.scalars()].to_vec())
            }
            Form::Op(op) => {
                let mut flattener = Flattener::default();
                let slots = |own: &&[f32]| own.iter().map(|&x| flattener.constant(x)).collect();
                let slots: Vec<Vec<Slot>> = operands.iter().map(slots).collect();
                let steps = Steps { outputs: flattener.operation(op, &slots), ..flattener.steps };
                let mut evaluator = steps.evaluator(Rounding::Nearest(Precision::Single));
                let value = evaluator.run(&[]).map(|x| x as f32).collect();
                evaluator.faults().is_empty().then_some(value)
            }
            Form::Parameter(_) | Form::Call(_) => None,
        }
    }

    /// Says where the nodes that follow were written.
    pub fn at(&mut self, place: Place) {
        self.place = Some(place);
    }

    pub fn ty(&self, id: Id) -> Type {
        self.nodes[id].ty
    }

    /// The value of a scalar or a mask that depends on constants alone, and is defined.
    pub fn known(&self, id: Id) -> Option<f32> {
        self.constants.get(&id).filter(|value| value.len() == 1).map(|value| value[0])
    }

    /// The scalars of a value that depends on constants alone, and is defined.
    pub fn constants(&self, id: Id) -> Option<&[f32]> {
        self.constants.get(&id).map(Vec::as_slice)
    }

    /// Whether the operands that are constants leave an operation undefined, whatever the others are.
    pub fn is_always_undefined(&self, op: Op, operands: &[Id]) -> bool {
        let deciding = match (op, operands) {
            (Op::Smoothstep | Op::StrictSmoothstep, &[a, b, _]) => vec![a, b, a],
            (Op::StrictClamp, &[_, low, high]) => vec![low, low, high],
            _ => operands.to_vec(),
        };
        let node = Node { ty: Type::Scalar, form: Form::Op(op), operands: deciding, place: None };
        node.operands.iter().all(|id| self.constants.contains_key(id)) && self.fold(&node).is_none()
    }

    /// The next parameter.
    pub fn parameter(&mut self, name: &str, ty: Type) -> Id {
        self.parameters.push((name.into(), ty));
        self.push(ty, Form::Parameter(self.parameters.len() - 1), &[])
    }

    pub fn constant(&mut self, value: f32) -> Id {
        self.push_folding(Type::Scalar, Form::Constant(value), &[])
    }

    /// A constant mask.
    pub fn truth(&mut self, holds: bool) -> Id {
        self.push_folding(Type::Mask, Form::Constant(holds.into()), &[])
    }

    /// A variable that holds `value`.
    pub fn named(&mut self, name: &str, comment: &str, value: Id) -> Id {
        self.push_folding(self.ty(value), Form::Let(name.into(), comment.into()), &[value])
    }

    /// A struct's field or a vector's component.
    pub fn part(&mut self, whole: Id, index: usize) -> Id {
        match (&self.nodes[whole].form, self.parts.get(&(whole, index))) {
            (_, Some(&part)) => part,
            (Form::Construct, _) => self.nodes[whole].operands[index],
            (Form::Splat, _) => self.nodes[whole].operands[0],
            _ => {
                let ty = self.ty(whole).parts()[index].ty;
                let part = self.push_folding(ty, Form::Part(index), &[whole]);
                *self.parts.entry((whole, index)).or_insert(part)
            }
        }
    }

    /// A struct from its fields, or a vector from its scalars.
    pub fn construct(&mut self, ty: Type, parts: &[Id]) -> Id {
        debug_assert!(
            ty.parts().iter().map(|part| part.ty).eq(parts.iter().map(|&id| self.ty(id)))
        );
        self.whole(ty, parts).unwrap_or_else(|| self.push_folding(ty, Form::Construct, parts))
    }

    /// `v`, if the parts are `v.x`, `v.y` and `v.z`.
    pub(super) fn whole(&self, ty: Type, parts: &[Id]) -> Option<Id> {
        let &owner = self.nodes[*parts.first()?].operands.first()?;
        let is_part = |(index, part): (usize, &Id)| self.parts.get(&(owner, index)) == Some(part);
        (self.ty(owner) == ty && parts.iter().enumerate().all(is_part)).then_some(owner)
    }

    pub fn splat(&mut self, len: usize, scalar: Id) -> Id {
        self.push_folding(Type::Vector(len), Form::Splat, &[scalar])
    }

    pub fn call(&mut self, callee: &Arc<Program>, arguments: &[Id]) -> Id {
        self.push(callee.output(), Form::Call(callee.clone()), arguments)
    }

    /// An operation. A scalar beside a vector serves for every component. A comparison takes
    /// scalars, and the arms of a select may have any type.
    pub fn op(&mut self, op: Op, operands: &[Id]) -> Id {
        debug_assert_eq!(operands.len(), op.arity(), "{op:?}");
        if let (Op::Select, &[mask, yes, no]) = (op, operands)
            && let Some(selected) = self.select_apart(mask, yes, no)
        {
            return selected;
        }
        let mut types = operands.iter().map(|&id| self.ty(id));
        let widest = types.find(|ty| matches!(ty, Type::Vector(_))).unwrap_or(Type::Scalar);
        let mut operands = operands.to_vec();
        // The last operand of `refract`, a ratio of indices, stays a scalar.
        let stay_scalar = usize::from(op == Op::Refract);
        for operand in &mut operands[..op.arity() - stay_scalar] {
            if let (Type::Scalar, Type::Vector(len)) = (self.ty(*operand), widest) {
                *operand = self.splat(len, *operand);
            }
        }
        // Not every language takes scalars for these.
        match (op, widest, &operands[..]) {
            (Op::Dot, Type::Scalar, _) => return self.op(Op::Mul, &operands),
            (Op::Length, Type::Scalar, _) => return self.op(Op::Abs, &operands),
            (Op::Distance, Type::Scalar, _) => {
                let difference = self.op(Op::Sub, &operands);
                return self.op(Op::Abs, &[difference]);
            }
            (Op::Normalize, Type::Scalar, &[x]) => {
                let length = self.op(Op::Abs, &[x]);
                return self.op(Op::Div, &[x, length]);
            }
            _ => {}
        }
        let ty = match op {
            Op::Dot | Op::Length | Op::Distance => Type::Scalar,
            _ if op.gives_mask() => Type::Mask,
            _ => widest,
        };
        self.push_folding(ty, Form::Op(op), &operands)
    }

    /// A select between masks as logic, or between structs as one for each field, since not every
    /// language has those selects. `None` if a plain select will do.
    fn select_apart(&mut self, mask: Id, yes: Id, no: Id) -> Option<Id> {
        match self.ty(yes) {
            _ if yes == no => Some(yes),
            Type::Mask => {
                let otherwise = self.op(Op::Not, &[mask]);
                let arms = [self.op(Op::And, &[mask, yes]), self.op(Op::And, &[otherwise, no])];
                Some(self.op(Op::Or, &arms))
            }
            ty @ Type::Struct(layout) => {
                let field = |index: usize| -> Id {
                    let operands = [mask, self.part(yes, index), self.part(no, index)];
                    self.op(Op::Select, &operands)
                };
                let fields: Vec<Id> = (0..layout.fields.len()).map(field).collect();
                Some(self.construct(ty, &fields))
            }
            _ => None,
        }
    }

    /// The function that returns `result`. Only the arms that its selects take count as evaluated.
    pub fn finish(&self, name: &str, doc: &str, result: Id) -> Arc<Program> {
        let parameters = self.parameters.clone();
        Program { branches: true, ..self.extract(name, doc, parameters, result) }.sealed()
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
            parameters,
            nodes: needed.iter().map(renumbered).collect(),
            remark: String::new(),
            location: "",
            spells: None,
            branches: false,
            size: 0,
            fingerprint: 0,
        }
    }
}
