//! A function as data. Tracing a formula makes one, and so does reading a shader file.
//!
//! A [`module::Module`] is a shader's function as it was written. A [`Program`] is a graph of values:
//! a formula as it was traced, or a module with its variables and branches gone. Its [`Steps`] are
//! one list of scalar operations, for everything that computes.
#![cfg_attr(
    not(feature = "read"),
    allow(dead_code, unused_imports, reason = "only shader files need all of it")
)]

mod bits;
pub mod bounds;
mod builder;
mod compose;
mod conditions;
mod error;
mod evaluate;
mod flattener;
mod format;
mod interval;
mod language;
pub mod module;
mod op;
mod place;
mod plain;
mod precision;
pub mod random;
#[cfg(test)]
pub mod random_programs;
mod sharing;
mod steps;
mod tape;
mod trace;
mod types;
mod unroll;

use crate::math::Constant;
use core::hash::{Hash, Hasher};
use module::Scalar;
use std::hash::DefaultHasher;
use std::string::{String, ToString};
use std::sync::Arc;
use std::vec::Vec;

pub use crate::math::internal::Type;
pub use builder::{Builder, hash_of};
pub use conditions::{Condition, Conditions, Guard};
pub use error::{Error, nearest};
pub use evaluate::{Evaluator, ROUNDS, Rounding, as_written};
pub use flattener::{Detail, Flattener, Flattening};
pub use interval::Interval;
pub use language::Language;
pub use op::{Fault, Op};
pub use place::{Place, SourceFile};
pub use precision::Precision;
pub use steps::{Loop, LoopId, Obligation, Slot, Step, Steps};
pub use trace::trace;
pub use types::{Part, intern};

/// A node's index in [`Program::nodes`]. A node's operands come before it.
pub type Id = usize;

/// One function. It has no variables and no branches: a choice is an [`Op::Select`].
#[derive(Debug)]
pub struct Program {
    pub name: String,
    pub doc: String,
    pub parameters: Vec<(String, Type)>,
    /// The format of each scalar of the parameters.
    pub formats: Vec<Scalar>,
    /// The values that the result depends on, and last the result.
    pub nodes: Vec<Node>,
    /// The comment on the result.
    pub remark: String,
    /// Where a formula is defined. It is empty for a shader file, whose nodes have places.
    location: &'static str,
    /// The operation that this function implements for a GPU, if the CPU has its own way to it.
    pub implements: Option<Op>,
    /// Whether both arms of a select count as evaluated, and a step must also keep to the operands for
    /// which it is promised some accuracy. Otherwise only what a result needs on the path taken counts.
    pub is_strict: bool,
    /// Whether it or a function that it calls has a float that a GPU may hold as a half.
    pub declares_halves: bool,
    /// The number of nodes once every call is inlined.
    pub size: usize,
    /// A hash of the names and the computation, by which programs are compared.
    fingerprint: u64,
}

/// One value.
#[derive(Clone, Debug)]
pub struct Node {
    pub ty: Type,
    /// What its components are, if it computes them.
    pub format: Scalar,
    pub form: Form,
    pub operands: Vec<Id>,
    pub place: Option<Place>,
}

/// How a value comes from its operands.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// A number, or for a mask 0 or 1.
    Constant(f32),
    Integer(i64),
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
    /// The first operand, which stands for what lies at the others: a texture's sample, a derivative
    /// or an element of a buffer. It is named `FUNCTION of SOURCE`, for what looks it up and in what.
    Sample(Arc<str>),
    /// A loop's variable, from its first value. Those of one loop follow each other, and the nodes
    /// from there to the [`Self::Loop`] are computed in each round.
    Carried,
    /// The end of a round. Its operands are the mask that asks for another, and then each
    /// [`Self::Carried`] with its value for that.
    Loop,
    /// What the first operand is in the last round of the second. These follow their loop at once.
    Last,
}

/// A variable's name and comment play no part.
impl Hash for Form {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        core::mem::discriminant(self).hash(hasher);
        match self {
            Self::Constant(value) => value.to_bits().hash(hasher),
            Self::Integer(value) => value.hash(hasher),
            Self::Named(constant) => (constant.name, constant.get().to_bits()).hash(hasher),
            Self::Parameter(index) | Self::Part(index) => index.hash(hasher),
            Self::Op(op) => op.hash(hasher),
            Self::Call(callee) => callee.fingerprint.hash(hasher),
            Self::Sample(function) => function.hash(hasher),
            _ => {}
        }
    }
}

impl Form {
    /// The float that it is, named or not.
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

    /// Fills in the last three fields, which follow from the others.
    fn sealed(mut self) -> Arc<Self> {
        let mut hasher = DefaultHasher::new();
        (&self.name, &self.parameters, &self.formats, self.is_strict).hash(&mut hasher);
        self.size = self.nodes.len();
        self.declares_halves = self.formats.contains(&Scalar::F16);
        for Node { ty, format, form, operands, .. } in &self.nodes {
            (ty, format, form, operands).hash(&mut hasher);
            self.declares_halves |= *format == Scalar::F16;
            if let Form::Call(callee) = form {
                self.declares_halves |= callee.declares_halves;
                self.size = self.size.saturating_add(callee.size);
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
