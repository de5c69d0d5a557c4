//! Records a formula as a graph, and puts back together the values that it takes apart.

use super::types::Types;
use crate::ir::Op;
use crate::ir::module::{Binary, Builtin, Scalar, Ty, Unary};
use crate::math::internal::{Event, Signature};
use std::collections::{BTreeSet, HashMap};
use std::vec;
use std::vec::Vec;

/// A node's number. Its operands come before it, but for the next value of a [`Form::Carried`].
pub type Id = usize;

/// One value.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub ty: Ty,
    pub form: Form,
    pub operands: Vec<Id>,
}

/// How a value comes from its operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A literal, which is a float until it is packed as an integer.
    Bits(u32),
    /// A constant, with its name and comment.
    Constant(&'static str, &'static str),
    Parameter(usize),
    /// A variable, with its name and comment.
    Let(&'static str, &'static str),
    /// A component, a column, an element or a field.
    Part(usize),
    Construct,
    /// A vector with the operand in every component.
    Splat,
    /// A call of the recording of this number.
    Call(usize),
    Index,
    Convert,
    Unary(Unary),
    Binary(Binary),
    Builtin(Builtin),
    /// A select that is printed as an `if`, where it gives the result.
    Case,
    /// A loop's variable of this name, from its first and its next value. It has no next one if no round
    /// changes it.
    Carried(&'static str),
    /// The counter of the loop that starts here, from the count. It has a name, and the most rounds.
    Counter(&'static str, u32),
    /// The mask that ends the loop before a round.
    Until,
    /// The end of a round, from the counter and any [`Self::Until`].
    End,
    /// A loop's variable once the loop has ended, from the [`Self::Carried`] and the [`Self::End`].
    Last,
}

/// A function whose trace is complete.
#[derive(Debug)]
pub struct Recording {
    pub signature: &'static Signature,
    pub parameters: Vec<Ty>,
    /// The values that the result depends on.
    pub nodes: Vec<Node>,
    pub result: Id,
    /// The comment on the result.
    pub remark: &'static str,
    pub implements: Option<Op>,
}

/// The formulas that are being recorded: one, and those that it is in the middle of calling.
#[derive(Debug, Default)]
pub struct Tape {
    pub nodes: Vec<Node>,
    pub types: Types,
    pub recordings: Vec<Recording>,
    /// The number of the recording that was completed last.
    pub latest: usize,
    /// The functions that have been entered, each with its arguments so far.
    calls: Vec<(Recording, Vec<Id>)>,
    loops: Vec<OpenLoop>,
    /// The variables of the loop that is about to start.
    carried: Vec<Id>,
    /// The [`Form::End`] of the loop that ended last.
    end: Id,
    /// The node for each part of a node that was asked for.
    parts: HashMap<(Id, usize), Id>,
    /// The vector that each run of scalars was put together as. Without this, a vector that is used
    /// twice would be built twice, and a chain of such vectors exponentially often.
    vectors: HashMap<Vec<Id>, Id>,
}

#[derive(Debug)]
struct OpenLoop {
    /// The variables that have no next value yet, last first.
    waiting: Vec<Id>,
    /// The counter, and any [`Form::Until`].
    heads: Vec<Id>,
}

impl Tape {
    pub fn push(&mut self, ty: Ty, form: Form, operands: &[Id]) -> Id {
        self.nodes.push(Node { ty, form, operands: operands.to_vec() });
        self.nodes.len() - 1
    }

    /// Records an event at `value`, and gives the node that stands for it from then on.
    pub fn observe(&mut self, event: Event, value: Id) -> Id {
        let ty = self.nodes[value].ty.clone();
        match event {
            Event::Enter(signature) => {
                let (parameters, nodes) = (Vec::new(), Vec::new());
                let recording = Recording {
                    signature,
                    parameters,
                    nodes,
                    result: 0,
                    remark: "",
                    implements: None,
                };
                self.calls.push((recording, Vec::new()));
                value
            }
            Event::Parameter => {
                let (recording, arguments) = self.call();
                let number = arguments.len();
                recording.parameters.push(ty.clone());
                arguments.push(value);
                self.push(ty, Form::Parameter(number), &[])
            }
            Event::Remark(remark) => {
                self.call().0.remark = remark;
                value
            }
            Event::Leave => self.leave(value),
            Event::Let(name, comment) => self.push(ty, Form::Let(name, comment), &[value]),
            Event::Literal => value,
            Event::Constant(name, comment) => {
                self.push(ty, Form::Constant(name, comment), &[value])
            }
            Event::Carry(name) => {
                self.carried.push(self.nodes.len());
                self.push(ty, Form::Carried(name), &[value])
            }
            Event::Loop(name, most) => {
                let waiting = self.carried.drain(..).rev().collect();
                self.loops.push(OpenLoop { waiting, heads: vec![self.nodes.len()] });
                self.push(ty, Form::Counter(name, most), &[value])
            }
            Event::Until => {
                let until = self.push(ty, Form::Until, &[value]);
                self.open_loop().heads.push(until);
                until
            }
            Event::Next(name) => self.next(name, value),
            Event::End => {
                let heads = self.loops.pop().expect("a loop has started").heads;
                // What was put together in the loop is out of sight behind it.
                self.vectors.retain(|_, vector| *vector < heads[0]);
                self.end = self.push(Ty::Void, Form::End, &heads);
                value
            }
            Event::Last => match self.nodes[value].operands[..] {
                [unchanged] => unchanged,
                _ => self.push(ty, Form::Last, &[value, self.end]),
            },
        }
    }

    fn call(&mut self) -> &mut (Recording, Vec<Id>) {
        self.calls.last_mut().expect("this is inside a function")
    }

    fn open_loop(&mut self) -> &mut OpenLoop {
        self.loops.last_mut().expect("a loop has started")
    }

    /// Says that the function being recorded is this operation, written out for a GPU.
    pub fn implement(&mut self, op: Op) {
        self.call().0.implements = Some(op);
    }

    /// Gives the loop's next variable its value for another round. That is a variable of its own name,
    /// so that all can be assigned one after another.
    fn next(&mut self, name: &'static str, value: Id) -> Id {
        let carried = self.open_loop().waiting.pop().expect("the loop has this variable");
        let Node { ty, form, .. } = self.nodes[value].clone();
        match form {
            _ if value == carried => {}
            Form::Let(own, _) if own == name => self.nodes[carried].operands.push(value),
            _ => {
                let named = self.push(ty, Form::Let(name, ""), &[value]);
                self.nodes[carried].operands.push(named);
            }
        }
        value
    }

    /// Completes a recording, and gives the node of its call.
    fn leave(&mut self, result: Id) -> Id {
        let (mut recording, arguments) = self.calls.pop().expect("a function was entered");
        let (mut needed, mut pending) = (BTreeSet::new(), vec![self.source(result)]);
        while let Some(id) = pending.pop() {
            if needed.insert(id) {
                pending.extend(self.nodes[id].operands.iter().map(|&own| self.source(own)));
            }
        }
        let needed: Vec<Id> = needed.into_iter().collect();
        let number = |id: Id| needed.binary_search(&self.source(id)).expect("it is needed");
        let renumbered = |&id: &Id| Node {
            operands: self.nodes[id].operands.iter().map(|&own| number(own)).collect(),
            ..self.nodes[id].clone()
        };
        (recording.nodes, recording.result) =
            (needed.iter().map(renumbered).collect(), number(result));
        let is_same = |own: &Recording| {
            own.signature.name == recording.signature.name
                && (&own.parameters, &own.nodes) == (&recording.parameters, &recording.nodes)
        };
        self.latest = self.recordings.iter().position(is_same).unwrap_or_else(|| {
            self.recordings.push(recording);
            self.recordings.len() - 1
        });
        self.push(self.nodes[result].ty.clone(), Form::Call(self.latest), &arguments)
    }

    /// The node itself, or the first value of a variable that its loop does not change.
    fn source(&self, id: Id) -> Id {
        match (self.nodes[id].form, &self.nodes[id].operands[..]) {
            (Form::Carried(_), &[first]) => self.source(first),
            _ => id,
        }
    }

    /// A value's part of this number.
    pub fn part(&mut self, whole: Id, index: usize) -> Id {
        let node = &self.nodes[whole];
        match (node.form, self.parts.get(&(whole, index))) {
            (_, Some(&part)) => part,
            (Form::Construct, _) => node.operands[index],
            (Form::Splat, _) => node.operands[0],
            _ => {
                let part = self.push(node.ty.part(index), Form::Part(index), &[whole]);
                *self.parts.entry((whole, index)).or_insert(part)
            }
        }
    }

    /// Adds a value's scalars to a list.
    pub fn unpack(&mut self, value: Id, scalars: &mut Vec<Id>) {
        if let Ty::Number(_, 1) = self.nodes[value].ty {
            return scalars.push(value);
        }
        for index in 0..self.nodes[value].ty.count().unwrap_or(0) {
            let part = self.part(value, index);
            self.unpack(part, scalars);
        }
    }

    /// The value of type `ty` that has these scalars, in the form that a person would write.
    pub fn pack(&mut self, ty: &Ty, scalars: &[Id]) -> Id {
        if let (Ty::Number(_, 1), &[only]) = (ty, scalars) {
            let Node { ty: own, form, .. } = &self.nodes[only];
            return if own == ty { only } else { self.push(ty.clone(), *form, &[]) };
        }
        let part = |index: usize| self.pack(&ty.part(index), &scalars[ty.columns(index)]);
        let parts: Vec<Id> = (0..ty.count().unwrap_or(0)).map(part).collect();
        match ty {
            Ty::Number(..) => self.vector(&parts),
            _ => self
                .whole(ty, &parts)
                .unwrap_or_else(|| self.push(ty.clone(), Form::Construct, &parts)),
        }
    }

    /// `v`, if the parts are `v.x`, `v.y` and `v.z`.
    fn whole(&self, ty: &Ty, parts: &[Id]) -> Option<Id> {
        let &owner = self.nodes[parts[0]].operands.first()?;
        let is_part = |(index, part): (usize, &Id)| self.parts.get(&(owner, index)) == Some(part);
        (self.nodes[owner].ty == *ty && parts.iter().enumerate().all(is_part)).then_some(owner)
    }

    pub fn vector(&mut self, members: &[Id]) -> Id {
        let ty = Ty::Number(self.scalar(members[0]), members.len());
        if let Some(known) = self.whole(&ty, members).or_else(|| self.vectors.get(members).copied())
        {
            return known;
        }
        let vector = match self.all_same(members) {
            true => self.push(ty, Form::Splat, &members[..1]),
            false => self
                .per_component(&ty, members)
                .unwrap_or_else(|| self.push(ty, Form::Construct, members)),
        };
        *self.vectors.entry(members.to_vec()).or_insert(vector)
    }

    pub fn scalar(&self, id: Id) -> Scalar {
        self.nodes[id].ty.scalar().unwrap_or_default()
    }

    fn all_same(&self, members: &[Id]) -> bool {
        let first = self.nodes[members[0]].form;
        let is_constant = matches!(first, Form::Bits(_) | Form::Constant(..));
        members.iter().all(|&id| id == members[0] || is_constant && self.nodes[id].form == first)
    }

    /// `a + b`, if the members are `a.x + b.x` and so on.
    fn per_component(&mut self, ty: &Ty, members: &[Id]) -> Option<Id> {
        let nodes: Vec<Node> = members.iter().map(|&id| self.nodes[id].clone()).collect();
        let form = nodes[0].form;
        let is_per_component = match form {
            Form::Builtin(builtin) => {
                !matches!(builtin, Builtin::Op(Op::Dot) | Builtin::Determinant)
            }
            _ => matches!(form, Form::Convert | Form::Unary(_) | Form::Binary(_)),
        };
        if !is_per_component || nodes.iter().any(|node| node.form != form) {
            return None;
        }
        let mut operands = Vec::new();
        for index in 0..nodes[0].operands.len() {
            let column: Vec<Id> = nodes.iter().map(|node| node.operands[index]).collect();
            operands.push(match self.scalar(column[0]) {
                Scalar::Bool => self.all_same(&column).then_some(column[0])?,
                first if column.iter().all(|&id| self.scalar(id) == first) => self.vector(&column),
                _ => return None,
            });
        }
        // With more than one constructor, the operation reads better inside a single one.
        let constructed = |id: &&Id| self.nodes[**id].form == Form::Construct;
        (operands.iter().filter(constructed).count() <= 1)
            .then(|| self.push(ty.clone(), form, &operands))
    }
}
