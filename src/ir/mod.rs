//! A function as data. Tracing a formula makes one, and so does reading a shader file.
//!
//! A [`Program`] keeps names, vectors, structs and calls, for the printers. Its [`Steps`] are one
//! list of scalar operations, for everything that computes.
#![cfg_attr(not(feature = "read"), allow(dead_code, reason = "only shader files need all of it"))]

pub mod bounds;
mod builder;
mod compose;
mod error;
mod evaluate;
mod interval;
mod language;
pub mod module;
mod op;
mod precision;
pub mod random;
#[cfg(test)]
pub mod random_programs;
mod steps;
mod tape;
mod trace;
mod types;

use crate::math::Constant;
use core::hash::{Hash, Hasher};
use std::hash::DefaultHasher;
use std::string::{String, ToString};
use std::sync::Arc;
use std::vec::Vec;

pub use crate::math::internal::Type;
pub use builder::Builder;
pub use error::{Error, nearest};
pub use evaluate::{Evaluator, Rounding, as_written};
pub use interval::Interval;
pub use language::Language;
pub use op::{Fault, Op};
pub use precision::Precision;
pub use steps::{Detail, Flattener, Sharing, Slot, Step, Steps};
pub use trace::trace;
pub use types::{Part, intern};

/// A node's index in [`Program::nodes`]. A node's operands come before it.
pub type Id = usize;

/// One function. It has no state and no control flow: a choice is an [`Op::Select`].
#[derive(Debug)]
pub struct Program {
    pub name: String,
    pub doc: String,
    pub parameters: Vec<(String, Type)>,
    /// The values that the result depends on, and last the result.
    pub nodes: Vec<Node>,
    /// The comment on the result.
    pub remark: String,
    /// Where a formula is defined. It is empty for a shader file, whose nodes have places.
    location: &'static str,
    /// The operation that this function spells out for a GPU, if the CPU has its own way to it.
    pub spells: Option<Op>,
    /// Whether only the arm that a select takes counts as evaluated, as in a shader file. In a
    /// formula both arms do.
    pub branches: bool,
    /// The number of nodes once every call is inlined.
    pub size: usize,
    /// A hash of the names and the computation, by which programs are compared.
    fingerprint: u64,
}

/// One value.
#[derive(Clone, Debug)]
pub struct Node {
    pub ty: Type,
    pub form: Form,
    pub operands: Vec<Id>,
    pub place: Option<Place>,
}

/// How a value comes from its operands.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// A number, or for a mask 0 or 1.
    Constant(f32),
    /// A number that has a name and a reason.
    Named(Constant),
    /// The function's parameter of this number.
    Parameter(usize),
    /// A variable, with its name and comment.
    Let(String, String),
    /// A struct's field or a vector's component.
    Part(usize),
    /// A struct or a vector, from its parts.
    Construct,
    /// A vector with the operand in every component.
    Splat,
    Call(Arc<Program>),
    Op(Op),
}

/// The text of a shader file.
#[derive(Debug)]
pub struct SourceFile {
    pub path: String,
    pub text: String,
}

/// A line of a shader file, counted from 1.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<SourceFile>,
    pub line: u32,
}

impl core::fmt::Display for Place {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{}:{}", self.source.path, self.line)
    }
}

impl Form {
    /// The number that it is, named or not.
    pub fn number(&self) -> Option<f32> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Named(constant) => Some(constant.get()),
            _ => None,
        }
    }
}

impl Program {
    /// The node that is returned.
    pub fn result(&self) -> Id {
        self.nodes.len() - 1
    }

    pub fn output(&self) -> Type {
        self.nodes[self.result()].ty
    }

    /// The types of its parameters, and then of its values from the result backwards.
    pub fn types(&self) -> impl Iterator<Item = Type> {
        let parameters = self.parameters.iter().map(|&(_, ty)| ty);
        parameters.chain(self.nodes.iter().rev().map(|node| node.ty))
    }

    /// A file and a line in it, for messages: a formula's own, or the last that a shader's uses.
    pub fn whereabouts(&self) -> String {
        let place = self.nodes.iter().rev().find_map(|node| node.place.as_ref());
        place.map_or(self.location.into(), Place::to_string)
    }

    /// Fills in the size and the fingerprint, which follow from the other fields.
    fn sealed(mut self) -> Arc<Self> {
        let mut hasher = DefaultHasher::new();
        (&self.name, &self.parameters, self.branches).hash(&mut hasher);
        self.size = self.nodes.len();
        for Node { ty, form, operands, .. } in &self.nodes {
            (ty, operands, core::mem::discriminant(form)).hash(&mut hasher);
            match form {
                Form::Constant(value) => value.to_bits().hash(&mut hasher),
                Form::Named(constant) => {
                    (constant.name, constant.get().to_bits()).hash(&mut hasher)
                }
                Form::Parameter(index) | Form::Part(index) => index.hash(&mut hasher),
                Form::Op(op) => op.hash(&mut hasher),
                Form::Call(callee) => {
                    callee.fingerprint.hash(&mut hasher);
                    self.size = self.size.saturating_add(callee.size);
                }
                Form::Let(..) | Form::Construct | Form::Splat => {}
            }
        }
        Arc::new(Self { fingerprint: hasher.finish(), ..self })
    }

    /// Adds the functions that this one calls, and then itself, to a list that lacks them.
    pub fn add_with_callees<'a>(&'a self, list: &mut Vec<&'a Self>) {
        if list.contains(&self) {
            return;
        }
        for node in &self.nodes {
            if let Form::Call(callee) = &node.form {
                callee.add_with_callees(list);
            }
        }
        list.push(self);
    }
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

/// The lines of a doc comment before any heading or example.
pub fn prose(doc: &str) -> Vec<&str> {
    let lines = doc.lines().map(str::trim);
    lines.take_while(|line| !line.starts_with("```") && !line.starts_with('#')).collect()
}
