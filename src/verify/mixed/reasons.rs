//! Why an operation stays f32, in the words of a comment.

use crate::ir::Fault;
use crate::ir::module::Scalar;
use crate::ir::retype::{Float, Flow, Part};
use std::format;
use std::string::String;
use std::vec;
use std::vec::Vec;

/// Why a float is f32, from the least telling reason to the most telling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// It is in a struct, a matrix or an array, whose layout others rely on.
    Layout,
    /// A half would do here alone, but not with the others.
    Tolerance,
    /// It leads to a step that is not proved defined in f32 either.
    Doubt,
    /// It leads to a look-up, a derivative, a store or an operation on bits.
    FixedOperand,
    /// A half cannot hold its constant.
    Constant,
    /// As a half, it leaves this fault in doubt.
    Unproved(Fault),
    /// It may get operands for which a GPU promises nothing.
    Unbounded,
    /// The error that it alone would cause.
    Error(f64),
    /// The largest magnitude in it.
    Size(f64),
}

/// A number to two digits.
pub(crate) fn rounded(x: f64) -> String {
    let near: f64 = format!("{x:.1e}").parse().unwrap_or(x);
    if (1e-3..1e6).contains(&near) { format!("{near}") } else { format!("{near:e}") }
}

impl Reason {
    fn weight(self) -> f64 {
        match self {
            Self::Layout => 0.0,
            Self::Tolerance => 1.0,
            Self::Doubt => 2.0,
            Self::FixedOperand => 3.0,
            Self::Constant => 4.0,
            Self::Unproved(_) | Self::Unbounded => 5.0,
            Self::Error(error) => 6.0 + error.min(1.0),
            Self::Size(_) => 8.0,
        }
    }

    fn remark(self, name: &str) -> Option<String> {
        let words = match self {
            Self::Layout => return None,
            Self::Tolerance => {
                format!("with the {name} in halves too, the errors pass the tolerance")
            }
            Self::Doubt => "what follows is not proved finite, even in 32 bits".into(),
            Self::FixedOperand => "it leads to a look-up, a derivative or bits".into(),
            Self::Constant => format!("a half cannot hold the constant of the {name}"),
            Self::Unproved(Fault::Overflow) => format!("the {name} may overflow a half"),
            Self::Unproved(_) => {
                format!("with the {name} in halves, nothing proves the result finite")
            }
            Self::Unbounded => format!("with the {name} in halves, a GPU's error has no bound"),
            Self::Error(f64::INFINITY) => {
                format!("with the {name} in halves, the result is not finite")
            }
            Self::Error(error) => {
                format!("with the {name} in halves, the result is off by {}", rounded(error))
            }
            Self::Size(size) => {
                format!("the {name} reaches {}, and a half ends at 65504", rounded(size))
            }
        };
        Some(format!("f32: {words}."))
    }
}

/// For each float, the remark on its statement, if it has the weightiest reason there. Statements with no
/// half that follow each other share the first one's.
pub fn remarks(flow: &Flow, formats: &[Scalar], reasons: &[Option<Reason>]) -> Vec<Option<String>> {
    let operations: Vec<(usize, &Float)> =
        flow.floats.iter().enumerate().filter(|own| own.1.computes()).collect();
    let (mut remarks, mut explained) = (vec![None; flow.floats.len()], None);
    for statement in operations.chunk_by(|a, b| a.1.statement == b.1.statement) {
        let function = Some(statement[0].1.function);
        let has_halves = statement.iter().any(|own| formats[own.0] == Scalar::F16);
        let singles = statement.iter().filter(|own| formats[own.0] == Scalar::F32);
        let reasoned =
            singles.filter_map(|&(number, float)| Some((number, float, reasons[number]?)));
        let weightiest = reasoned.max_by(|a, b| a.2.weight().total_cmp(&b.2.weight()));
        if let Some((number, Float { part: Part::Operation(name), .. }, reason)) = weightiest
            && (has_halves || explained != function)
        {
            remarks[number] = reason.remark(name);
            explained = function.filter(|_| remarks[number].is_some());
        }
        explained = explained.filter(|_| !has_halves);
    }
    remarks
}
