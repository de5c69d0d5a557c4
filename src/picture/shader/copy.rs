//! Copies a function into the linked program, with values in place of its parameters and its samples.
//!
//! A stage that takes derivatives is copied for three pixels, which run in lockstep as the lanes of a GPU's quad do.

use super::link::{Author, Linker, Result};
use crate::catalog::binding::Supplier;
use crate::catalog::{Function, Parameter};
use crate::ir::module::{Along, Scalar};
use crate::ir::{Form, Id, Node, Op, Program};
use core::ops::Range;
use std::collections::{HashMap, HashSet};
use std::vec;
use std::vec::Vec;

/// A program that is being copied.
struct Source<'a> {
    function: &'a Function,
    program: &'a Program,
    author: Author<'a>,
    /// The parameters that stand for a sample or a derivative.
    sampled: HashSet<Id>,
}

impl<'a> Source<'a> {
    fn new(function: &'a Function, program: &'a Program, author: Author<'a>) -> Self {
        let samples = program.nodes.iter().filter(|node| matches!(node.form, Form::Sample(_)));
        Self { function, program, author, sampled: samples.map(|node| node.operands[0]).collect() }
    }

    fn parameter(&self, id: Id) -> &'a Parameter {
        let form = &self.program.nodes[id].form;
        let is_at = |own: &&Parameter| *form == Form::Parameter(own.columns.start);
        self.function.parameters().iter().find(is_at).expect("a parameter has one node")
    }

    /// The axis of a node that is a derivative.
    fn derivative(&self, node: &Node) -> Option<Along> {
        let Form::Sample(_) = node.form else { return None };
        match self.parameter(node.operands[0]).binding.as_ref()?.supplier {
            Supplier::Derivative(along) => Some(along),
            _ => None,
        }
    }

    /// The runs of nodes that one lane goes through before the next does: single nodes, and whole loops that take
    /// no derivative. A neighbour's copy of such a loop is dropped later unless a derivative needs it.
    fn spans(&self) -> Vec<Range<Id>> {
        let nodes = &self.program.nodes;
        let mut loop_ends: HashMap<Id, Id> = HashMap::new();
        for (end, node) in nodes.iter().enumerate().filter(|own| own.1.form == Form::Loop) {
            let start = node.operands.get(1).map_or(end, |&first_carried| first_carried);
            if nodes[start..end].iter().all(|own| self.derivative(own).is_none()) {
                let lasts = nodes[end + 1..].iter().take_while(|own| own.form == Form::Last);
                loop_ends.insert(start, end + 1 + lasts.count());
            }
        }
        let span = |start: Id| {
            (start < nodes.len())
                .then(|| start..loop_ends.get(&start).map_or(start + 1, |&end| end))
        };
        core::iter::successors(span(0), |last| span(last.end)).collect()
    }
}

impl Linker<'_> {
    /// Copies one of the engine's functions for the lane at hand, and gives its result.
    pub fn copy(&mut self, function: &Function, author: Author) -> Result<Id> {
        let (source, mut copies) = (Source::new(function, function.program(), author), Vec::new());
        for id in 0..source.program.nodes.len() {
            copies.push(self.copy_node(&source, id, &copies)?);
        }
        Ok(copies[source.program.result()])
    }

    /// Copies a stage's program for all the lanes, and gives the result of each.
    pub fn copy_stage(&mut self, function: &Function, program: &Program) -> Result<Vec<Id>> {
        let source = Source::new(function, program, Author::Stage);
        let mut copies: Vec<Vec<Id>> = vec![Vec::new(); self.lanes.len()];
        for span in source.spans() {
            let node = &program.nodes[span.start];
            let shared = match source.derivative(node) {
                _ if copies.len() == 1 => None,
                Some(along) => {
                    let lanes = [0, 1, 2].map(|lane| copies[lane][node.operands[1]]);
                    let derivative = self.derivative(along, lanes);
                    Some(self.overridable(source.parameter(node.operands[0]), derivative))
                }
                None if node.form == Form::Loop && span.len() == 1 => {
                    Some(self.end_shared_round(program, node, &copies))
                }
                None => None,
            };
            for (lane, copies) in copies.iter_mut().enumerate() {
                self.lane = lane;
                for id in span.clone() {
                    copies.push(shared.map_or_else(|| self.copy_node(&source, id, copies), Ok)?);
                }
            }
        }
        self.lane = 0;
        Ok(copies.iter().map(|own| own[program.result()]).collect())
    }

    /// `copies` has the copy of each earlier node.
    fn copy_node(&mut self, source: &Source, id: Id, copies: &[Id]) -> Result<Id> {
        let node = &source.program.nodes[id];
        let operands: Vec<Id> = node.operands.iter().map(|&own| copies[own]).collect();
        match &node.form {
            // Its value is made where its coordinates are known.
            Form::Parameter(_) if source.sampled.contains(&id) => Ok(Id::MAX),
            Form::Parameter(_) => self.supplied(source.parameter(id), source.author, None),
            Form::Sample(name) => {
                let query = Some((&**name, &operands[1..]));
                self.supplied(source.parameter(node.operands[0]), source.author, query)
            }
            _ => Ok(self.graph.copy(node, &operands)),
        }
    }

    /// The derivative of a value that the pixel and its two neighbours have. All three share it.
    fn derivative(&mut self, along: Along, lanes: [Id; 3]) -> Id {
        let [here, beside, above] = lanes.map(|own| self.float(own));
        let [x, y] = [beside, above].map(|there| self.op(Op::Sub, &[there, here]));
        match along {
            Along::X => x,
            Along::Y => y,
            Along::Both => {
                let sizes = [x, y].map(|own| self.op(Op::Abs, &[own]));
                self.op(Op::Add, &sizes)
            }
        }
    }

    /// The end of a round of a loop that the lanes run together. It goes on while any lane asks for that. A lane
    /// that has ended keeps its variables, and so repeats its last round.
    fn end_shared_round(&mut self, program: &Program, end: &Node, copies: &[Vec<Id>]) -> Id {
        let agains: Vec<Id> = copies.iter().map(|own| own[end.operands[0]]).collect();
        let either = |any: Id, &own: &Id| self.graph.op(Op::Or, Scalar::Bool, &[any, own]);
        let mut operands = vec![agains[1..].iter().fold(agains[0], either)];
        for &[carried, next] in end.operands[1..].as_chunks().0 {
            let Node { len, format, .. } = program.nodes[carried];
            for (own, &again) in copies.iter().zip(&agains) {
                let component = |at: usize| {
                    let [next, kept] = [next, carried].map(|id| self.graph.part(own[id], at));
                    self.graph.op(Op::Select, format, &[again, next, kept])
                };
                let components: Vec<Id> = (0..len).map(component).collect();
                operands.extend([own[carried], self.graph.vector(&components)]);
            }
        }
        self.graph.copy(end, &operands)
    }
}
