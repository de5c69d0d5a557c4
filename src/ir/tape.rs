//! Records a formula, and puts back together the vectors and structs that it takes apart.

use super::{Builder, Form, Id, Node, Op, Program, Type};
use crate::math::internal::{Event, Signature};
use std::collections::HashMap;
use std::vec::Vec;

/// The formulas that are being recorded: one, and those that it is in the middle of calling.
#[derive(Debug, Default)]
pub(super) struct Tape {
    pub builder: Builder,
    calls: Vec<OpenCall>,
    /// The vector that each run of scalars was put together as. Without this, a vector that is used
    /// twice would be built twice, and a chain of such vectors exponentially often.
    vectors: HashMap<Vec<Id>, Id>,
}

#[derive(Debug)]
struct OpenCall {
    signature: &'static Signature,
    arguments: Vec<Id>,
    remark: &'static str,
    implements: Option<Op>,
}

impl Tape {
    /// Records an event at `value`, and gives the node that stands for it from then on.
    pub fn observe(&mut self, event: Event, value: Id) -> Id {
        let ty = self.builder.ty(value);
        if let Event::Enter(signature) = event {
            self.calls.push(OpenCall {
                signature,
                arguments: Vec::new(),
                remark: "",
                implements: None,
            });
        }
        let call = self.calls.last_mut().expect("an event is inside a function");
        match event {
            Event::Enter(_) => value,
            Event::Parameter => {
                call.arguments.push(value);
                self.builder.push(ty, Form::Parameter(call.arguments.len() - 1), &[])
            }
            Event::Let(name, comment) => self.builder.named(name, comment, value),
            Event::Remark(remark) => {
                call.remark = remark;
                value
            }
            Event::Leave => {
                let call = self.calls.pop().expect("it was just seen");
                let Signature { name, doc, parameters, location } = *call.signature;
                let parameters = parameters.iter().map(|own| (own.name.into(), own.ty)).collect();
                let body = self.builder.extract(name, doc, parameters, value);
                let program = Program {
                    remark: call.remark.into(),
                    implements: call.implements,
                    location,
                    ..body
                };
                self.builder.call(&program.sealed(), &call.arguments)
            }
        }
    }

    /// Says that the function being recorded is this operation, written out for a GPU.
    pub fn implement(&mut self, op: Op) {
        self.calls.last_mut().expect("an operation is inside a function").implements = Some(op);
    }

    /// A value's scalars.
    pub fn unpack(&mut self, value: Id) -> Vec<Id> {
        let paths = self.builder.ty(value).scalar_paths().into_iter();
        paths
            .map(|path| path.iter().fold(value, |id, part| self.builder.part(id, part.index)))
            .collect()
    }

    /// The value of type `ty` that has these scalars, in the form that a person would write.
    pub fn pack(&mut self, ty: Type, scalars: &[Id]) -> Id {
        let mut scalars = scalars.iter();
        ty.fold(|_, ty, members: Vec<Id>| match ty {
            Type::Mask | Type::Scalar => *scalars.next().expect("the type has these scalars"),
            Type::Vector(_) => self.vector(&members),
            Type::Struct(_) => self.builder.construct(ty, &members),
        })
    }

    fn vector(&mut self, members: &[Id]) -> Id {
        let ty = Type::Vector(members.len());
        if let Some(known) = self.vectors.get(members).copied().or(self.builder.whole(ty, members))
        {
            return known;
        }
        let vector = match self.all_same(members) {
            true => self.builder.splat(members.len(), members[0]),
            false => {
                self.per_component(members).unwrap_or_else(|| self.builder.construct(ty, members))
            }
        };
        *self.vectors.entry(members.to_vec()).or_insert(vector)
    }

    fn all_same(&self, members: &[Id]) -> bool {
        let form = |id: Id| &self.builder.nodes[id].form;
        let constant = form(members[0]).number().is_some();
        members.iter().all(|&id| id == members[0] || constant && form(id) == form(members[0]))
    }

    /// `a + b`, if the members are `a.x + b.x` and so on.
    fn per_component(&mut self, members: &[Id]) -> Option<Id> {
        let nodes: Vec<Node> = members.iter().map(|&id| self.builder.nodes[id].clone()).collect();
        let form = &nodes[0].form;
        if !matches!(form, Form::Op(op) if !matches!(op, Op::Dot | Op::Case))
            || nodes.iter().any(|node| node.form != *form)
        {
            return None;
        }
        let mut operands = Vec::new();
        for index in 0..nodes[0].operands.len() {
            let column: Vec<Id> = nodes.iter().map(|node| node.operands[index]).collect();
            operands.push(match self.builder.ty(column[0]) {
                Type::Mask => self.all_same(&column).then_some(column[0])?,
                _ => self.vector(&column),
            });
        }
        // With more than one constructor, the operation reads better inside a single one.
        let constructed = |id: &&Id| self.builder.nodes[**id].form == Form::Construct;
        (operands.iter().filter(constructed).count() <= 1)
            .then(|| self.builder.push(Type::Vector(members.len()), form.clone(), &operands))
    }
}
