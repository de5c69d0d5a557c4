//! An undefined step, in words.

use super::case::Reached;
use super::cure::cure;
use crate::ir::{Fault, Location, Op, Place, Precision, Rounding, Steps};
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
    /// A short name for that kind of fault, which stays the same between releases: `division-by-zero`.
    pub kind: &'static str,
    /// What usually mends it.
    pub cure: &'static str,
    /// If halves lose precision, the fewest variables that were found to need f32.
    pub variables: Vec<String>,
    /// The function that the step is written in, which may be one that is called.
    pub function: String,
    /// Its file and line, if it is from a shader file.
    pub place: Option<(String, u32)>,
    /// Where it is written, and then each call that leads to it, innermost first. A formula has none.
    pub locations: Vec<Location>,
    /// The names of the inputs that it depends on.
    pub inputs: Vec<String>,
    /// The precision in which it is undefined.
    pub precision: Precision,
    /// A row of arguments that reaches it, or nothing if the step is only in doubt.
    pub witness: Vec<f32>,
}

impl Finding {
    /// The `declared` steps are those in the audit's precision. A fault is looked for in f32 first.
    /// `usual` has samples of the number that a cure would floor.
    pub(super) fn new(
        steps: &Steps,
        declared: &Steps,
        reached: Reached,
        witness: Vec<f32>,
        usual: &[f64],
    ) -> Self {
        let Reached { obligation, fault, rounding } = reached;
        let obligation = &steps.obligations[obligation];
        let origin = &obligation.origin;
        let line = |place: &Place| (place.source.path.clone(), place.line);
        let circumstance = match rounding {
            Rounding::Flushing => ", where subnormals are flushed",
            Rounding::Mixed(..) => ", where only some halves are computed as f32",
            _ => "",
        };
        Self {
            cause: cause(origin.written, fault) + circumstance,
            kind: kind(origin.written, fault),
            cure: cure(steps, declared, obligation, fault, usual),
            function: (*origin.function).into(),
            place: origin.place.as_ref().map(line),
            locations: origin.place.iter().chain(origin.calls()).map(Place::location).collect(),
            variables: Vec::new(),
            inputs: Vec::new(),
            precision: steps.precision,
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
        Some(Op::Div | Op::Quotient) => "a division".into(),
        Some(Op::Convert | Op::HalfBits) => "a conversion to a half".into(),
        Some(Op::Mod | Op::Rem | Op::Remainder | Op::StrictRemainder) => "a remainder".into(),
        Some(Op::ToShort | Op::ToUshort) => "an integer that may have only 16 bits".into(),
        Some(Op::GpuPow) => "pow".into(),
        Some(Op::StrictSmoothstep) => "smoothstep".into(),
        Some(Op::QuantizeToHalf) => "quantizeToF16".into(),
        Some(op) => format!("{op:?}").to_lowercase(),
    }
}

fn kind(op: Option<Op>, fault: Fault) -> &'static str {
    match fault {
        Fault::InverseRootOfZero if op == Some(Op::Normalize) => "normalize-zero",
        Fault::DivisionByZero | Fault::InverseRootOfZero => "division-by-zero",
        Fault::Overflow => "overflow",
        Fault::NegativeRoot => "negative-root",
        Fault::NegativeBase | Fault::ZeroBase => "power",
        Fault::Logarithm => "logarithm",
        Fault::PastOne | Fault::AtOne | Fault::BelowOne | Fault::NoAngle => "inverse-function",
        Fault::ReversedLimits => "clamp-limits",
        Fault::EqualEdges | Fault::ReversedEdges => "smoothstep-edges",
        Fault::NoSuchInteger | Fault::NoNumber => "conversion",
        Fault::NegativeRemainder => "negative-remainder",
        Fault::LongShift => "shift",
        Fault::OutOfBounds => "out-of-bounds",
        Fault::Unset => "unset",
        Fault::Unfinished => "long-loop",
    }
}

fn cause(op: Option<Op>, fault: Fault) -> String {
    let name = name(op);
    match (fault, op) {
        (Fault::InverseRootOfZero, Some(Op::Normalize)) => "normalize of a zero vector".into(),
        (Fault::DivisionByZero, Some(Op::Tan)) => "tan of a right angle".into(),
        (Fault::DivisionByZero, _) => format!("{name} by 0"),
        (Fault::Overflow, _) => format!("an overflow in {name}"),
        (Fault::NegativeRoot | Fault::NegativeBase, _) => format!("{name} of a negative number"),
        (Fault::InverseRootOfZero, _) => format!("{name} of 0"),
        (Fault::ZeroBase, _) => "pow of 0 with an exponent of 0 or less".into(),
        (Fault::Logarithm, _) => format!("{name} of 0 or less"),
        (Fault::PastOne, _) => format!("{name} of a number past ±1"),
        (Fault::AtOne, _) => "atanh of ±1, or of a number past that".into(),
        (Fault::BelowOne, _) => "acosh of a number below 1".into(),
        (Fault::NoAngle, _) => "atan of (0, 0)".into(),
        (Fault::ReversedLimits, _) => "clamp with reversed limits".into(),
        (Fault::EqualEdges, _) => "smoothstep with equal edges".into(),
        (Fault::ReversedEdges, _) => "smoothstep with reversed edges".into(),
        (Fault::NoSuchInteger, Some(Op::ToUint)) => {
            "a conversion to uint of a negative or too large number".into()
        }
        (Fault::NoSuchInteger, _) => "a conversion to int of too large a number".into(),
        (Fault::NegativeRemainder, _) => "`%` of a negative integer".into(),
        (Fault::LongShift, _) => "a shift by less than 0 or by more than 31".into(),
        (Fault::NoNumber, _) => "an infinity or a NaN, written out or made from bits".into(),
        (Fault::OutOfBounds, _) => "an index out of bounds".into(),
        (Fault::Unset, _) => "a value that is used but never set".into(),
        (Fault::Unfinished, _) => "more rounds of a loop than were followed".into(),
    }
}
