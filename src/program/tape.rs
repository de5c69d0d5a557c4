//! Records a [`Program`], and puts back together the vectors and structs that formulas take apart.

use super::{Definition, Id, Kind, Node, Op, Program, parts};
use crate::math::internal::{Event, Signature, Type};
use core::cell::RefCell;
use std::vec::Vec;

/// A program being recorded.
#[derive(Debug, Default)]
pub struct Tape(pub(super) RefCell<Recorder>);

impl Tape {
    pub fn finish(self) -> Program {
        self.0.into_inner().program
    }
}

#[derive(Debug, Default)]
pub(super) struct Recorder {
    pub program: Program,
    /// The calls in progress.
    stack: Vec<Frame>,
}

#[derive(Debug)]
struct Frame {
    signature: &'static Signature,
    arguments: Vec<Id>,
    remark: &'static str,
}

impl Recorder {
    pub fn push(&mut self, ty: Type, kind: Kind, operands: &[Id]) -> Id {
        self.program.nodes.push(Node { ty, kind, operands: operands.to_vec() });
        self.program.nodes.len() - 1
    }

    /// Records an event at `value`, and gives the node that stands for it from then on.
    pub fn observe(&mut self, event: Event, value: Id) -> Id {
        let ty = self.program.nodes[value].ty;
        if let Event::Enter(signature) = event {
            self.stack.push(Frame { signature, arguments: Vec::new(), remark: "" });
        }
        let frame = self.stack.last_mut().expect("an event is inside a function");
        match event {
            Event::Enter(_) => value,
            Event::Parameter => {
                frame.arguments.push(value);
                let number = frame.arguments.len() - 1;
                self.push(ty, Kind::Parameter(number), &[])
            }
            Event::Let(name, note) => self.push(ty, Kind::Let(name, note), &[value]),
            Event::Remark(remark) => {
                frame.remark = remark;
                value
            }
            Event::Leave => {
                let Frame { signature, arguments, remark } = self.stack.pop().expect("just seen");
                let definitions = &mut self.program.definitions;
                let known = definitions.iter().position(|known| known.signature.is(signature));
                let number = known.unwrap_or_else(|| {
                    definitions.push(Definition { signature, result: value, remark });
                    definitions.len() - 1
                });
                self.push(ty, Kind::Call(number), &arguments)
            }
        }
    }

    /// A value's scalars.
    pub fn unpack(&mut self, value: Id) -> Vec<Id> {
        let types = parts(self.program.nodes[value].ty);
        if types.is_empty() {
            return std::vec![value];
        }
        let mut scalars = Vec::new();
        for (index, ty) in types.into_iter().enumerate() {
            let part = self.push(ty, Kind::Part(index), &[value]);
            scalars.extend(self.unpack(part));
        }
        scalars
    }

    /// The value of type `ty` that has these scalars, in the form that a person would write.
    pub fn pack(&mut self, ty: Type, mut scalars: &[Id]) -> Id {
        let mut members = Vec::new();
        for part in parts(ty) {
            let own = scalars.split_off(..part.scalars()).expect("the type has these scalars");
            members.push(self.pack(part, own));
        }
        if members.is_empty() {
            return scalars[0];
        }
        if let Some(whole) = self.whole(ty, &members) {
            return whole;
        }
        if matches!(ty, Type::Vector(_)) {
            if self.all_same(&members) {
                return self.push(ty, Kind::Splat, &members[..1]);
            }
            if let Some(vector) = self.per_component(ty, &members) {
                return vector;
            }
        }
        self.push(ty, Kind::Construct, &members)
    }

    /// `v`, if the members are `v.x`, `v.y` and `v.z`.
    fn whole(&self, ty: Type, members: &[Id]) -> Option<Id> {
        let nodes = &self.program.nodes;
        let &owner = nodes[members[0]].operands.first()?;
        let is_part = |(index, &member): (usize, &Id)| -> bool {
            nodes[member].kind == Kind::Part(index) && nodes[member].operands == [owner]
        };
        (nodes[owner].ty.is(ty) && members.iter().enumerate().all(is_part)).then_some(owner)
    }

    fn all_same(&self, members: &[Id]) -> bool {
        let kind = |id: Id| self.program.nodes[id].kind;
        let constant = matches!(kind(members[0]), Kind::Constant(_));
        members.iter().all(|&id| id == members[0] || constant && kind(id) == kind(members[0]))
    }

    /// `a + b`, if the members are `a.x + b.x` and so on.
    fn per_component(&mut self, ty: Type, members: &[Id]) -> Option<Id> {
        let nodes: Vec<Node> = members.iter().map(|&id| self.program.nodes[id].clone()).collect();
        let kind = nodes[0].kind;
        if !matches!(kind, Kind::Op(op) if !matches!(op, Op::Dot | Op::Case))
            || nodes.iter().any(|node| node.kind != kind)
        {
            return None;
        }
        let mut operands = Vec::new();
        for index in 0..nodes[0].operands.len() {
            let column: Vec<Id> = nodes.iter().map(|node| node.operands[index]).collect();
            operands.push(match self.program.nodes[column[0]].ty {
                Type::Mask => self.all_same(&column).then_some(column[0])?,
                _ => self.pack(ty, &column),
            });
        }
        // With more than one constructor, the operation reads better inside a single one.
        let constructed = |id: &&Id| self.program.nodes[**id].kind == Kind::Construct;
        (operands.iter().filter(constructed).count() <= 1).then(|| self.push(ty, kind, &operands))
    }
}

impl Signature {
    /// Whether both are of one function. Constants have no address to compare.
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.name == other.name && self.location == other.location
    }
}

impl Type {
    pub(crate) fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Vector(a), Self::Vector(b)) => a == b,
            (Self::Struct(a), Self::Struct(b)) => a.name == b.name,
            (a, b) => core::mem::discriminant(&a) == core::mem::discriminant(&b),
        }
    }
}
