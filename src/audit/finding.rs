//! An undefined step, in words.

use crate::program::{Fault, Op, Origin};
use core::fmt;
use std::format;
use std::string::String;
use std::vec::Vec;

/// A step that is undefined, or may be. It displays as its cause and its place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What goes wrong: `a division by 0`.
    pub cause: String,
    /// What usually mends it.
    pub cure: &'static str,
    /// The function that the step is written in, which may be one that is called.
    pub function: String,
    /// Its file and line, if it is from a shader file.
    pub place: Option<(String, u32)>,
    /// A row of arguments that reaches it, or nothing if the step is only in doubt.
    pub witness: Vec<f32>,
}

impl Finding {
    pub(super) fn new(origin: &Origin, fault: Fault, witness: Vec<f32>, flushed: bool) -> Self {
        let (cause, cure) = describe(origin.written, fault);
        Self {
            cause: if flushed { cause + ", where subnormals are flushed" } else { cause },
            cure,
            function: origin.function.into(),
            place: origin.place.as_ref().map(|place| (place.source.path.clone(), place.line)),
            witness,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.place, self.function.as_str()) {
            (Some((file, line)), _) => write!(f, "{}, at {file}:{line}", self.cause),
            (None, "") => f.write_str(&self.cause),
            (None, function) => write!(f, "{}, in `{function}`", self.cause),
        }
    }
}

/// An operation as people call it.
fn name(op: Option<Op>) -> String {
    match op {
        None => "an argument or a constant".into(),
        Some(Op::Add) => "a sum".into(),
        Some(Op::Sub) => "a difference".into(),
        Some(Op::Mul) => "a product".into(),
        Some(Op::Div) => "a division".into(),
        Some(Op::Mod | Op::Rem) => "a remainder".into(),
        Some(Op::GpuPow) => "pow".into(),
        Some(Op::StrictSmoothstep) => "smoothstep".into(),
        Some(op) => format!("{op:?}").to_lowercase(),
    }
}

/// The cause and the cure.
fn describe(op: Option<Op>, fault: Fault) -> (String, &'static str) {
    const FLOOR_DIVISOR: &str =
        "floor the divisor, as in `a / max(b, 1e-4)`; a half holds no normal number below 6.2e-5";
    const FLOOR_ARGUMENT: &str = "floor the argument: `max(x, 1e-12)`";

    let name = name(op);
    match (fault, op) {
        (Fault::InverseRootOfZero, Some(Op::Normalize)) => (
            "normalize of a zero vector".into(),
            "write `v / sqrt(max(dot(v, v), 1e-12))`, with 1e-4 in half precision",
        ),
        (Fault::DivisionByZero, Some(Op::Tan)) => {
            ("tan of a right angle".into(), "keep the angle short of it")
        }
        (Fault::DivisionByZero, _) => (format!("{name} by 0"), FLOOR_DIVISOR),
        (Fault::Overflow, Some(Op::Div)) => ("an overflow in a division".into(), FLOOR_DIVISOR),
        (Fault::Overflow, Some(Op::GpuPow)) => (
            "an overflow in pow".into(),
            "clamp the base, as in `pow(min(x, 1.0), y)`; the dot product of unit vectors can pass 1",
        ),
        (Fault::Overflow, _) => (
            format!("an overflow in {name}"),
            "clamp or scale down what goes in; a half holds no more than 65504, so use highp there",
        ),
        (Fault::NegativeRoot, Some(Op::InverseSqrt)) => {
            (format!("{name} of a negative number"), FLOOR_ARGUMENT)
        }
        (Fault::NegativeRoot, _) => {
            (format!("{name} of a negative number"), "write `sqrt(max(x, 0.0))`")
        }
        (Fault::InverseRootOfZero, _) => (format!("{name} of 0"), FLOOR_ARGUMENT),
        (Fault::NegativeBase, _) => (
            "pow of a negative number".into(),
            "floor the base, and an exponent that may be 0, as in `pow(max(x, 0.0), max(y, 1e-4))`, or \
             multiply if the exponent is whole; the dot product of unit vectors can pass 1 by a rounding",
        ),
        (Fault::ZeroBase, _) => (
            "pow of 0 with an exponent of 0 or less".into(),
            "floor the exponent, and a base that may be negative: `pow(max(x, 0.0), max(y, 1e-4))`",
        ),
        (Fault::Logarithm, _) => (format!("{name} of 0 or less"), FLOOR_ARGUMENT),
        (Fault::PastOne, _) => {
            (format!("{name} of a number past ±1"), "write `clamp(x, -1.0, 1.0)`")
        }
        (Fault::EqualEdges, _) => (
            "smoothstep with equal edges".into(),
            "keep the edges apart: `smoothstep(0.0, 1.0, (x - a) / max(b - a, 1e-4))`",
        ),
        (Fault::ReversedEdges, _) => (
            "smoothstep with reversed edges".into(),
            "keep the edges in order: `smoothstep(0.0, 1.0, (x - a) / max(b - a, 1e-4))`; if they are \
             always reversed, to fade out, write `1.0 - smoothstep(b, a, x)`",
        ),
    }
}
