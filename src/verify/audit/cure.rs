//! What usually mends an undefined step, given the guards that it already has.

use super::accept::Site;
use crate::ir::module::Scalar;
use crate::ir::{Fault, Interval, Obligation, Op, Slot, Step, Steps};

/// What the code itself ensures of an operand, whatever the arguments are.
struct Operand {
    range: Interval,
    /// Whether it is kept above something.
    has_floor: bool,
}

fn operands(steps: &Steps, slot: Slot) -> [Operand; 2] {
    let ranges = steps.ranges(|_| Interval::within(f64::INFINITY));
    let is_floored = |slot: Slot| match steps.list[slot] {
        Step::Op(Op::Max | Op::StrictClamp, _) => true,
        Step::Op(Op::Min | Op::Sqrt, [inner, ..]) => {
            matches!(steps.list[inner], Step::Op(Op::Max, _))
        }
        _ => false,
    };
    [0, 1].map(|at| {
        let own = steps.operands(slot).get(at).copied().unwrap_or(slot);
        Operand { range: ranges[own], has_floor: ranges[own].low > 0.0 || is_floored(own) }
    })
}

/// The floor that most cures name.
const FLOOR: f64 = 1e-4;

/// The number that a cure would keep above [`FLOOR`], if it is a divisor or the width of a `smoothstep`: a step,
/// less another for a width.
pub(super) fn floored(steps: &Steps, slot: Slot) -> Option<(Slot, Option<Slot>)> {
    match steps.list[slot] {
        _ if steps.formats[slot].is_integer() => None,
        Step::Op(Op::Div, [_, divisor, _]) => Some((divisor, None)),
        Step::Op(Op::Smoothstep | Op::StrictSmoothstep, [low, high, _]) => Some((high, Some(low))),
        _ => None,
    }
}

/// A cure for a number that [`FLOOR`] would change at a good share of its `usual` values.
fn of_unfit_floor(fault: Fault, usual: &[f64]) -> Option<&'static str> {
    let is_common =
        |test: fn(f64) -> bool| 4 * usual.iter().filter(|&&x| test(x)).count() > usual.len();
    let is_small = is_common(|x| x != 0.0 && x.abs() < FLOOR);
    match (fault, is_small, is_common(|x| x < 0.0)) {
        (Fault::EqualEdges, true, _) => Some(
            "keep the edges apart: `smoothstep(0.0, 1.0, (x - a) / max(b - a, tiny))`; they are often closer \
             than 1e-4, so `tiny` must be less than that, and have 32 bits",
        ),
        (Fault::ReversedEdges, ..) if !is_common(|x| x > 0.0) => None,
        (Fault::EqualEdges | Fault::ReversedEdges, false, true) => Some(
            "keep the edges apart in either order: `smoothstep(0.0, 1.0, (x - a) * sign(b - a) / \
             max(abs(b - a), 1e-4))`",
        ),
        (Fault::DivisionByZero | Fault::Overflow, true, _) => Some(
            "keep the divisor from 0, as in `a * sign(b) / max(abs(b), tiny)`; it is often within \
             1e-4 of 0, so `tiny` must be less than that, and have 32 bits",
        ),
        (Fault::DivisionByZero | Fault::Overflow, false, true) => {
            Some("keep the divisor from 0 on both sides, as in `a * sign(b) / max(abs(b), 1e-4)`")
        }
        _ => None,
    }
}

/// A cure for an obligation's fault. It suits a half if the operation is one in the `declared` steps, and it
/// spares the `usual` values of what is [`floored`].
pub(super) fn cure(
    steps: &Steps,
    declared: &Steps,
    obligation: &Obligation,
    fault: Fault,
    usual: &[f64],
) -> &'static str {
    let (slot, site) = (obligation.slot, Site::of(obligation));
    let [first, second] = operands(steps, slot);
    let is_raised = fault == Fault::Overflow && second.has_floor;
    let has_own_cure = is_raised || obligation.origin.written == Some(Op::Tan);
    if let Some(cure) = of_unfit_floor(fault, usual).filter(|_| !has_own_cure) {
        return cure;
    }
    let mut same = declared.obligations.iter().filter(|own| Site::of(own) == site);
    let is_half = same.any(|own| declared.formats[own.slot] == Scalar::F16);
    let by_precision =
        |single: &'static str, half: &'static str| if is_half { half } else { single };
    match (fault, obligation.origin.written) {
        (Fault::InverseRootOfZero, Some(Op::Normalize)) => by_precision(
            "write `v / sqrt(max(dot(v, v), 1e-12))`",
            "write `v / sqrt(max(dot(v, v), 1e-4))`",
        ),
        (Fault::DivisionByZero, Some(Op::Tan)) => "keep the angle short of it",
        (Fault::DivisionByZero, _) if steps.formats[slot].is_integer() => {
            "floor the divisor, as in `a / max(b, 1)`"
        }
        (Fault::NoSuchInteger, _) => {
            "clamp the float to the integer's range first, as in `uint(max(x, 0.0))`"
        }
        (Fault::NegativeRemainder, _) => {
            "write `a - b * (a / b)`, or take `%` of unsigned integers"
        }
        (Fault::LongShift, _) => "write `x << (n & 31)`",
        (Fault::NoNumber, _) => {
            "write a large number such as `1e30` where an infinity is meant; else fix the exponent's bits, \
             as in `(x >> 9) | 0x3f800000`"
        }
        (Fault::OutOfBounds, _) => {
            "write `a[clamp(i, 0, last)]`, or state the range of what the index comes from"
        }
        (Fault::Unset, _) => "give it a value on every path",
        (Fault::Unfinished, _) => {
            "state the range of what ends the loop, or give the loop a constant limit too"
        }
        (Fault::Overflow, Some(Op::Div)) if second.has_floor => {
            "raise the divisor's floor, or scale down what is divided"
        }
        (Fault::DivisionByZero, _) if second.has_floor => by_precision(
            "raise the divisor's floor, to 1e-4 for instance",
            "raise the divisor's floor to 1e-4; a half holds no normal number below 6.2e-5",
        ),
        (Fault::DivisionByZero, _) | (Fault::Overflow, Some(Op::Div)) => by_precision(
            "floor the divisor, as in `a / max(b, 1e-4)`",
            "floor the divisor, as in `a / max(b, 1e-4)`; a half holds no normal number below 6.2e-5",
        ),
        (Fault::Overflow | Fault::NegativeBase | Fault::ZeroBase, Some(Op::GpuPow)) => {
            of_power(fault, &first, &second)
        }
        (Fault::Overflow, Some(Op::ToShort | Op::ToUshort)) => {
            "give it 32 bits: `precision highp int;` or `highp` in GLSL ES and Godot, and `int` or `uint` in HLSL"
        }
        (Fault::Overflow, Some(Op::Tanh)) => "write `tanh(clamp(x, -10.0, 10.0))`",
        (Fault::Overflow, _) => by_precision(
            "clamp or scale down what goes in",
            "clamp or scale down what goes in; a half holds no more than 65504, so use highp there",
        ),
        (Fault::NegativeRoot, Some(Op::Sqrt)) if !first.has_floor => "write `sqrt(max(x, 0.0))`",
        (Fault::PastOne, _) => "write `clamp(x, -1.0, 1.0)`",
        (Fault::AtOne, _) => "write `clamp(x, -0.999, 0.999)`",
        (Fault::BelowOne, _) => "write `max(x, 1.0)`",
        (Fault::NoAngle, _) => "take the angle only where `abs(x) + abs(y) > 1e-4`",
        (Fault::ReversedLimits, _) => "write `min(max(x, low), high)`",
        (Fault::EqualEdges, _) => {
            "keep the edges apart: `smoothstep(0.0, 1.0, (x - a) / max(b - a, 1e-4))`"
        }
        (Fault::ReversedEdges, _) => {
            "keep the edges in order: `smoothstep(0.0, 1.0, (x - a) / max(b - a, 1e-4))`; if they are \
             always reversed, to fade out, write `1.0 - smoothstep(b, a, x)`"
        }
        _ if first.has_floor => by_precision(
            "raise the argument's floor, to 1e-12 for instance",
            "raise the argument's floor to 1e-4; a half holds no normal number below 6.2e-5",
        ),
        _ => by_precision(
            "floor the argument: `max(x, 1e-12)`",
            "floor the argument: `max(x, 1e-4)`",
        ),
    }
}

fn of_power(fault: Fault, base: &Operand, exponent: &Operand) -> &'static str {
    let needs_positive_base = exponent.range.high <= 0.0 || fault == Fault::Overflow;
    match fault {
        Fault::Overflow if base.range.high > 1.0 && exponent.range.high > 0.0 => {
            "clamp the base, as in `pow(min(x, 1.0), y)`; the dot product of unit vectors can pass 1"
        }
        _ if needs_positive_base && base.has_floor => {
            "raise the base's floor, to 1e-4 for instance"
        }
        _ if needs_positive_base => "keep the base above 0, as in `pow(max(x, 1e-4), y)`",
        Fault::NegativeBase if exponent.range.low > 0.0 => {
            "floor the base, as in `pow(max(x, 0.0), y)`, or multiply if the exponent is whole; the \
             dot product of unit vectors can pass 1 by a rounding"
        }
        Fault::NegativeBase => {
            "floor the base, and an exponent that may be 0, as in `pow(max(x, 0.0), max(y, 1e-4))`, or \
             multiply if the exponent is whole; the dot product of unit vectors can pass 1 by a rounding"
        }
        _ if exponent.has_floor => "raise the exponent's floor, to 1e-4 for instance",
        _ if base.range.low >= 0.0 => "floor the exponent, by writing `max(y, 1e-4)` for it",
        _ => {
            "floor the exponent, and a base that may be negative: `pow(max(x, 0.0), max(y, 1e-4))`"
        }
    }
}
