//! The two faster ways to `pow` that SIMD lanes have.

use super::lanes::Lanes;
use super::register::Register;
use crate::math::internal::{MAX_POW_LOG2, Primitives, float_clamped_pow, float_exp2, float_pow};
use crate::math::*;

/// Up to this exponent, multiplying is faster than the general way and as accurate.
const MAX_WHOLE_EXPONENT: f32 = 8.0;

/// 2^f on [0, 1), exact at 0 and below 2 throughout. Relative error 8.3e-8.
const EXP2: [f32; 6] = [1.0, 0.6931513, 0.24016444, 0.055799913, 0.009017029, 0.0018671305];

/// See [`pow()`].
#[inline(always)]
pub fn lanes_pow<R: Register>(base: Lanes<R>, exponent: Lanes<R>) -> Lanes<R> {
    let uniform = exponent.op_uniform();
    if let Some(n) = uniform
        && (0.0..=MAX_WHOLE_EXPONENT).contains(&n) & (n == n.op_floor())
    {
        return whole_pow(base, n as u8).op_varying();
    }
    if const { !R::HAS_POW } {
        return float_pow(base, exponent).op_varying();
    }
    let power = avx512_pow(max(base, 0.0), exponent);
    if uniform.is_some() { power } else { select(equal(exponent, 0.0), 1.0, power) }
}

/// `pow(base, max(exponent, 0))`.
#[inline(always)]
pub fn lanes_clamped_pow<R: Register>(base: Lanes<R>, exponent: Lanes<R>) -> Lanes<R> {
    let uniform = exponent.op_uniform();
    if let Some(n) = uniform
        && (n <= MAX_WHOLE_EXPONENT) & ((n <= 0.0) | (n == n.op_floor()))
    {
        return whole_pow(base, n as u8).op_varying();
    }
    if const { !R::HAS_POW } {
        return float_clamped_pow(base, exponent).op_varying();
    }
    let power = avx512_pow(base, exponent);
    if uniform.is_some() { power } else { select(greater(exponent, 0.0), power, 1.0) }
}

#[inline(always)]
fn whole_pow<R: Register>(base: Lanes<R>, exponent: u8) -> Lanes<R> {
    let base = max(base, 0.0).op_varying();
    let square = base * base;
    let fourth = square * square;
    let power = match exponent {
        0 => base.lift(1.0).op_varying(),
        1 => base,
        2 => square,
        3 => square * base,
        4 => fourth,
        5 => fourth * base,
        6 => fourth * square,
        7 => fourth * (square * base),
        _ => fourth * fourth,
    };
    min(power, float_exp2(MAX_POW_LOG2))
}

/// `pow` on AVX-512's own instructions, for an exponent other than 0. A negative base gives 0.
#[inline(always)]
fn avx512_pow<R: Register>(base: Lanes<R>, exponent: Lanes<R>) -> Lanes<R> {
    // x86's `min` passes on a NaN in its second place, and `pow_scale` makes 0 of that.
    let x = min(base.lift(MAX_POW_LOG2), Lanes::varying(R::pow_log2(base.register)) * exponent);
    let f = Lanes::varying(R::pow_fract(x.register));
    let factor = polynomial!(f, EXP2[0 1 2 3 4 5]);
    Lanes::varying(R::pow_scale(x.register, factor.register))
}
