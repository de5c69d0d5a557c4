//! A function as data.
//!
//! A [`module::Module`] is a function as it was written, in a shader file or in Rust, and is what is
//! printed. [`Steps`] are one list of scalar operations, for everything that computes. Between the two
//! lies a [`Program`], from which steps are made anew for each precision and each unrolling.

#![cfg_attr(
    not(all(feature = "read", feature = "plot")),
    allow(dead_code, unused_imports, reason = "only a picture of a shader file needs all of it")
)]

mod bits;
pub mod bounds;
mod builder;
pub mod effort;
mod error;
pub mod flatten;
mod format;
mod interval;
mod language;
pub mod limits;
pub mod module;
mod op;
mod place;
mod precision;
pub mod random;
#[cfg(test)]
pub mod random_programs;
pub mod retype;
mod steps;
mod texels;
mod trace;

use core::hash::{Hash, Hasher};
use module::{Name, Scalar, Ty};
use std::hash::DefaultHasher;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

pub use builder::{Builder, hash_of};
pub use error::{Error, nearest};
pub use interval::Interval;
pub use language::Language;
pub use op::{Fault, Op};
pub use place::{Location, Place, SourceFile};
pub use precision::Precision;
pub use steps::conditions::{Condition, Conditions, Guard};
pub use steps::evaluate::{Evaluator, ROUNDS, Rounding, as_written, meant};
pub use steps::flattener::{Detail, Flattener, Flattening};
pub use steps::{Loop, LoopId, Obligation, Slot, Step, Steps};
pub use texels::Texels;
pub use trace::trace;

/// A node's index in [`Program::nodes`]. A node's operands come before it.
pub type Id = usize;

/// One function, as a graph of scalars and vectors. It has no variables and no branches: a choice is an
/// [`Op::Select`].
#[derive(Debug)]
pub struct Program {
    pub name: Name,
    /// What a row of arguments has: the function's own parameters, and then what it reads from outside.
    pub parameters: Vec<(String, Ty)>,
    /// The format of each scalar of the parameters.
    pub formats: Vec<Scalar>,
    pub output: Ty,
    /// The values that the result depends on, and last all the scalars of the result.
    pub nodes: Vec<Node>,
    /// What [`Op::Texel`] samples.
    pub images: Vec<Arc<Texels>>,
    /// The operation that this function implements for a GPU, if the CPU has its own way to it.
    pub implements: Option<Op>,
    /// Whether both arms of a select count as evaluated, and a step must also keep to the operands for
    /// which it is promised some accuracy. Otherwise only what a result needs on the path taken counts.
    pub is_strict: bool,
    /// Whether it or a function that it calls has a float or an integer that a GPU may hold in 16 bits.
    pub declares_halves: bool,
    /// The number of nodes once every call is inlined.
    pub size: usize,
    /// A hash of the names and the computation, by which programs are compared.
    fingerprint: u64,
}

/// One value.
#[derive(Clone, Debug)]
pub struct Node {
    /// The number of its scalars.
    pub len: usize,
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
    /// The function's arguments from this column on.
    Parameter(usize),
    /// The operand's scalars from this one on.
    Part(usize),
    /// The scalars of all the operands.
    Construct,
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

impl Hash for Form {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        core::mem::discriminant(self).hash(hasher);
        match self {
            Self::Constant(value) => value.to_bits().hash(hasher),
            Self::Integer(value) => value.hash(hasher),
            Self::Parameter(index) | Self::Part(index) => index.hash(hasher),
            Self::Op(op) => op.hash(hasher),
            Self::Call(callee) => callee.fingerprint.hash(hasher),
            Self::Sample(function) => function.hash(hasher),
            _ => {}
        }
    }
}

impl Program {
    /// The node that is returned.
    pub fn result(&self) -> Id {
        self.nodes.len() - 1
    }

    /// Fills in the last three fields, which follow from the others.
    fn sealed(mut self) -> Arc<Self> {
        let mut hasher = DefaultHasher::new();
        (&self.name, &self.formats, self.is_strict).hash(&mut hasher);
        for (name, ty) in &self.parameters {
            ty.leaves().iter().for_each(|leaf| leaf.words(name).hash(&mut hasher));
        }
        self.size = self.nodes.len();
        self.declares_halves = self.formats.contains(&Scalar::F16);
        for Node { len, format, form, operands, .. } in &self.nodes {
            (len, format, form, operands).hash(&mut hasher);
            self.declares_halves |=
                *format == Scalar::F16 || matches!(form, Form::Op(op) if op.shortens());
            if let Form::Call(callee) = form {
                self.declares_halves |= callee.declares_halves;
                self.size = self.size.saturating_add(callee.size);
            }
        }
        Arc::new(Self { fingerprint: hasher.finish(), ..self })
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
