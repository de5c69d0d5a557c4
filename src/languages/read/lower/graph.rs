//! The program under construction, with a way to tell whether two nodes compute the same.

use crate::ir::{Builder, Id, Op, Place, Program, Type};
use core::hash::{BuildHasher, BuildHasherDefault, Hash};
use std::collections::{HashMap, HashSet};
use std::hash::DefaultHasher;
use std::sync::Arc;
use std::vec::Vec;

/// A hash that is the same in every run.
pub fn hash_of(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

#[derive(Default)]
pub struct Graph {
    builder: Builder,
    /// A hash of how each node is computed, which sees through variables.
    fingerprints: HashMap<Id, u64>,
    /// The nodes that compute something and have no name yet.
    anonymous: HashSet<Id>,
    /// The operations so far, with those of the programs that are called.
    pub size: usize,
}

impl Graph {
    fn record(&mut self, id: Id, form: impl Hash, operands: &[Id]) -> Id {
        let operands: Vec<u64> = operands.iter().map(|&id| self.fingerprint(id)).collect();
        self.fingerprints.entry(id).or_insert_with(|| hash_of((form, operands)));
        id
    }

    /// A number that two nodes share if they are computed alike.
    pub fn fingerprint(&self, id: Id) -> u64 {
        self.known(id).map_or(self.fingerprints[&id], |value| value.to_bits().into())
    }

    pub fn is_anonymous(&self, id: Id) -> bool {
        self.anonymous.contains(&id)
    }

    pub fn at(&mut self, place: &Place) {
        self.builder.at(place.clone());
    }

    pub fn known(&self, id: Id) -> Option<f32> {
        self.builder.known(id)
    }

    /// Whether two values are constants, and no component of the first is above one of the second.
    pub fn are_in_order(&self, low: Id, high: Id) -> bool {
        let both = self.builder.constants(low).zip(self.builder.constants(high));
        both.is_some_and(|(low, high)| low.iter().all(|a| high.iter().all(|b| a <= b)))
    }

    /// The value of a mask that depends on constants alone.
    pub fn holds(&self, mask: Id) -> Option<bool> {
        self.known(mask).map(|value| value != 0.0)
    }

    pub fn parameter(&mut self, name: &str, ty: Type) -> Id {
        let id = self.builder.parameter(name, ty);
        self.record(id, ("parameter", id), &[])
    }

    pub fn constant(&mut self, value: f32) -> Id {
        let id = self.builder.constant(value);
        self.record(id, value.to_bits(), &[])
    }

    pub fn truth(&mut self, holds: bool) -> Id {
        let id = self.builder.truth(holds);
        self.record(id, holds, &[])
    }

    pub fn named(&mut self, name: &str, comment: &str, value: Id) -> Id {
        let id = self.builder.named(name, comment, value);
        self.fingerprints.insert(id, self.fingerprint(value));
        id
    }

    pub fn part(&mut self, whole: Id, index: usize) -> Id {
        let id = self.builder.part(whole, index);
        self.record(id, ("part", index), &[whole])
    }

    pub fn construct(&mut self, ty: Type, parts: &[Id]) -> Id {
        self.size += 1;
        let id = self.builder.construct(ty, parts);
        if !self.fingerprints.contains_key(&id) {
            self.anonymous.insert(id);
        }
        self.record(id, "construct", parts)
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

    fn splat(&mut self, len: usize, scalar: Id) -> Id {
        let id = self.builder.splat(len, scalar);
        self.record(id, "construct", &[scalar].repeat(len))
    }

    pub fn call(&mut self, callee: &Arc<Program>, arguments: &[Id]) -> Id {
        self.size = self.size.saturating_add(callee.size);
        let id = self.builder.call(callee, arguments);
        self.anonymous.insert(id);
        self.record(id, &callee.name, arguments)
    }

    /// An operation. Logic and selects that a constant decides are left out.
    pub fn op(&mut self, op: Op, operands: &[Id]) -> Id {
        let is_logic = matches!(op, Op::Select | Op::And | Op::Or);
        let truths: Vec<Option<bool>> =
            operands.iter().filter(|_| is_logic).map(|&id| self.holds(id)).collect();
        match (op, truths.as_slice()) {
            (Op::Select, [Some(true), ..])
            | (Op::And, [Some(true), _] | [_, Some(false)])
            | (Op::Or, [Some(false), _] | [_, Some(true)]) => return operands[1],
            (Op::Select, [Some(false), ..]) => return operands[2],
            (Op::And | Op::Or, [Some(_), _] | [_, Some(_)]) => return operands[0],
            _ => {}
        }
        self.size += 1;
        let mut id = self.builder.op(op, operands);
        if self.builder.constants(id).is_none() && self.builder.is_always_undefined(op, operands) {
            // WGSL refuses to compile that, unless the constants are in variables.
            let variable = |&own: &Id| match self.builder.constants(own) {
                Some(_) => self.named("value", "", own),
                None => own,
            };
            let variables: Vec<Id> = operands.iter().map(variable).collect();
            id = self.builder.op(op, &variables);
        }
        self.anonymous.insert(id);
        self.record(id, op, operands)
    }

    /// An operation whose second operand is a constant.
    pub fn by(&mut self, op: Op, operand: Id, constant: f32) -> Id {
        let constant = self.constant(constant);
        self.op(op, &[operand, constant])
    }

    /// A select between masks, as the plainest logic that does it.
    pub fn select_mask(&mut self, mask: Id, yes: Id, no: Id) -> Id {
        match (self.holds(yes), self.holds(no)) {
            (Some(true), _) => self.op(Op::Or, &[mask, no]),
            (_, Some(false)) => self.op(Op::And, &[mask, yes]),
            (Some(false), _) | (_, Some(true)) => {
                let otherwise = self.op(Op::Not, &[mask]);
                self.select_mask(otherwise, no, yes)
            }
            (None, None) => {
                let otherwise = self.op(Op::Not, &[mask]);
                let arms = [self.op(Op::And, &[mask, yes]), self.op(Op::And, &[otherwise, no])];
                self.op(Op::Or, &arms)
            }
        }
    }

    pub fn finish(&self, name: &str, doc: &str, result: Id) -> Arc<Program> {
        self.builder.finish(name, doc, result)
    }
}
