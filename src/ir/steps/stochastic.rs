//! Stochastic rounding of halves: each rounding goes either way, also inside a built-in function.
//!
//! The errors are about twice those of rounding to the nearest, which leaves a choice of precision room
//! for other drivers and other inputs.

use crate::ir::{Op, Precision::Half};
use core::f64::consts::TAU;

/// One of the two halves next to `x`. Its bits decide which, so that every run agrees.
#[inline]
pub fn rounded(x: f64, flushes: bool) -> f64 {
    /// The bits of an f64 that a half lacks.
    const LOST: u64 = (1 << 42) - 1;

    let goes_out = x.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 63 == 1;
    let size = match x.abs() {
        size if size < Half.tiny() && flushes => 0.0,
        size if size < Half.tiny() => {
            let units = size / (Half.tiny() * Half.epsilon());
            (if goes_out { units.ceil() } else { units.floor() }) * Half.tiny() * Half.epsilon()
        }
        size if size > Half.max() => f64::INFINITY,
        size if size.is_nan() => size,
        size => f64::from_bits((size.to_bits() + if goes_out { LOST } else { 0 }) & !LOST),
    };
    size.copysign(x)
}

/// A primitive's value before its last rounding.
#[inline]
pub fn value(op: Op, operands @ [a, b, c]: [f64; 3], flushes: bool) -> f64 {
    let half = |x: f64| rounded(x, flushes);
    let of = |op: Op, x: f64| op.value([x; 3]);
    let angle = || half(half(TAU) * half(half(of(Op::Fract, half(a + 0.5))) - 0.5));
    match op {
        Op::Div => a * half(b.recip()),
        Op::Mix if c.to_bits() >> 42 & 1 == 0 => a + half(half(b - a) * c),
        Op::Mix => half(a * half(1.0 - c)) + half(b * c),
        Op::Smoothstep | Op::StrictSmoothstep => {
            let t = half(half(c - a) * half(half(b - a).recip())).clamp(0.0, 1.0);
            half(t * t) * half(3.0 - 2.0 * t)
        }
        Op::GpuPow if a > 0.0 => of(Op::Exp2, half(b * half(of(Op::Log2, a)))),
        Op::SinOfTurns => of(Op::Sin, angle()),
        Op::CosOfTurns => of(Op::Cos, angle()),
        _ => op.value(operands),
    }
}
