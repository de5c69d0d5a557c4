//! The interpreter's operations on integers, which lie in its tiles as their bits.
//!
//! Each is a plain loop, which the compiler turns into the instructions of the level that it is inlined in.

use crate::ir::Op;
use crate::ir::module::Scalar;
use core::array::from_fn;

/// A value as a lane holds it.
#[inline(always)]
pub fn lane(format: Scalar, value: f64) -> f32 {
    if format.is_integer() { f32::from_bits(value as i64 as u32) } else { value as f32 }
}

/// The value in a lane.
#[inline(always)]
pub fn value(format: Scalar, lane: f32) -> f64 {
    if format.is_integer() { format.wrapped(lane.to_bits().into()) } else { lane.into() }
}

/// A primitive whose result has one format, on operands that have others.
#[inline(always)]
pub fn apply<const N: usize>(
    op: Op,
    format: Scalar,
    formats: [Scalar; 3],
    operands: [&[f32; N]; 3],
) -> [f32; N] {
    #[inline(always)]
    fn each<const N: usize>([a, b, _]: [&[f32; N]; 3], word: impl Fn(u32, u32) -> u32) -> [f32; N] {
        from_fn(|at| f32::from_bits(word(a[at].to_bits(), b[at].to_bits())))
    }

    match (op, format) {
        (Op::Add, _) => each(operands, u32::wrapping_add),
        (Op::Sub, _) => each(operands, u32::wrapping_sub),
        (Op::Mul | Op::Square, _) => each(operands, u32::wrapping_mul),
        (Op::BitAnd, _) => each(operands, |a, b| a & b),
        (Op::BitOr, _) => each(operands, |a, b| a | b),
        (Op::BitXor, _) => each(operands, |a, b| a ^ b),
        (Op::ShiftLeft, _) => each(operands, u32::wrapping_shl),
        (Op::ShiftRight, Scalar::U32) => each(operands, u32::wrapping_shr),
        (Op::ShiftRight, _) => {
            each(operands, |a, b| a.cast_signed().wrapping_shr(b).cast_unsigned())
        }
        (Op::Bits | Op::FromBits, _) | (Op::Convert, Scalar::I32 | Scalar::U32) => *operands[0],
        _ => from_fn(|at| {
            lane(format, op.value_as(format, from_fn(|own| value(formats[own], operands[own][at]))))
        }),
    }
}
