//! A formula as data: what the tracer records, and what the printer and the bounds read.

mod tape;
mod trace;

use crate::math::internal::{Signature, Type};
use std::vec::Vec;

pub use tape::Tape;
pub use trace::{is_loose_pow, is_pow, trace};

/// A node's index in [`Program::nodes`]. A node's operands come before it.
pub type Id = usize;

/// Some functions, each after those that it calls.
#[derive(Debug, Default)]
pub struct Program {
    pub nodes: Vec<Node>,
    pub definitions: Vec<Definition>,
}

/// One function.
#[derive(Debug)]
pub struct Definition {
    pub signature: &'static Signature,
    pub result: Id,
    /// The comment on the result.
    pub remark: &'static str,
}

/// One value.
#[derive(Clone, Debug)]
pub struct Node {
    pub ty: Type,
    pub kind: Kind,
    pub operands: Vec<Id>,
}

/// How a value comes from its operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Constant(f32),
    /// The enclosing function's parameter of this number.
    Parameter(usize),
    /// A `let`, with its name and comment.
    Let(&'static str, &'static str),
    /// A struct's field or a vector's component.
    Part(usize),
    /// A struct or a vector, from its parts.
    Construct,
    /// A vector with the operand in every component.
    Splat,
    /// A call of the definition of this number.
    Call(usize),
    Op(Op),
}

/// A built-in operation. All but `Dot` and `Cross` work per component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Neg,
    Min,
    Max,
    Abs,
    Floor,
    Fract,
    Saturate,
    Sqrt,
    InverseSqrt,
    Exp2,
    Log2,
    Sin,
    Mix,
    Dot,
    Cross,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    And,
    Or,
    Not,
    /// The mask, then the arms for true and for false.
    Select,
    /// A select that is printed as an `if`.
    Case,
}

/// The types of a struct's fields or a vector's components.
pub fn parts(ty: Type) -> Vec<Type> {
    match ty {
        Type::Mask | Type::Scalar => Vec::new(),
        Type::Vector(len) => std::vec![Type::Scalar; len],
        Type::Struct(layout) => layout.fields.iter().map(|field| field.ty).collect(),
    }
}

/// The name of a struct's field or a vector's component.
pub fn part_name(ty: Type, index: usize) -> &'static str {
    match ty {
        Type::Struct(layout) => layout.fields[index].name,
        _ => ["x", "y", "z"][index],
    }
}

/// The lines of a doc comment before any heading or example.
pub fn prose(doc: &str) -> Vec<&str> {
    let lines = doc.lines().map(str::trim);
    lines.take_while(|line| !line.starts_with("```") && !line.starts_with('#')).collect()
}
