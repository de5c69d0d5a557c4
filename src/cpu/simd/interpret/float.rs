//! The interpreter's operations on floats and masks.

use super::TILE;
use crate::cpu::simd::{
    lanes::Lanes,
    register::{Pair, Register},
};
use crate::ir::Op;
use crate::math::*;

/// A primitive, from the tiles of its three operands. A mask is 0 or 1.
#[inline(always)]
#[allow(unused_variables, reason = "most operations have fewer than three operands")]
pub fn apply<R: Register>(
    token: R::Token,
    op: Op,
    [first, second, third]: [&[f32; TILE]; 3],
    to: &mut [f32; TILE],
) {
    macro_rules! operations {
        (|$a:ident, $b:ident, $c:ident| $($($Op:ident)|+ $([$Wide:ty])? => $value:expr,)*) => {
            match op {
                $($(Op::$Op)|+ => operations!(@loop [$($Wide,)? R] |$a, $b, $c| $value),)*
                _ => unreachable!("{op:?} is no primitive"),
            }
        };
        (@loop [$R:ty $(, $Narrow:ty)?] |$a:ident, $b:ident, $c:ident| $value:expr) => {
            R::outline(token, #[inline(always)] move || for lane in (0..TILE).step_by(<$R>::WIDTH) {
                let $a = Lanes::varying(<$R>::load(token, &first[lane..]));
                let $b = Lanes::varying(<$R>::load(token, &second[lane..]));
                let $c = Lanes::varying(<$R>::load(token, &third[lane..]));
                let value: Lanes<$R> = $value;
                value.register.store(&mut to[lane..]);
            })
        };
    }

    operations! { |a, b, c|
        Add => a + b,
        Sub => a - b,
        Mul | Square => a * b,
        Div => a / b,
        Neg => -a,
        Min | And => min(a, b),
        Max | Or => max(a, b),
        Abs => abs(a),
        Sign => sign(a),
        Floor => floor(a),
        Ceil => ceil(a),
        Trunc => sign(a) * floor(abs(a)),
        Round => round(a),
        Fract => fract(a),
        Saturate => saturate(a),
        Sqrt => sqrt(a),
        InverseSqrt => 1.0 / sqrt(a),
        Exp2 => passing_nan(a, exp2(a)),
        Log2 => log2(a),
        Log => log(a),
        Sin => passing_nan(a, clamp(sin(a), -1.0, 1.0)),
        Cos => passing_nan(a, clamp(cos(a), -1.0, 1.0)),
        Asin => select(at_most(abs(a), 1.0), asin(a), f32::NAN),
        Acos => select(at_most(abs(a), 1.0), acos(a), f32::NAN),
        Atan2 => passing_nan(a + b, atan2(a, b)),
        Sinh => passing_nan(a, sinh(a)),
        Cosh => passing_nan(a, cosh(a)),
        Tanh => passing_nan(a, tanh(a)),
        Asinh => passing_nan(a, asinh(a)),
        Acosh => select(at_least(a, 1.0), acosh(a), f32::NAN),
        Atanh => passing_nan(a, atanh(a)),
        QuantizeToHalf => nearest_half(a),
        StrictClamp => clamp(a, b, c),
        Pow => pow(a, b),
        ClampedPow => clamped_pow(a, b),
        LoosePow => loose_pow(a, b),
        // Of the long operations only this one is common enough to compile for four vectors.
        GpuPow [Pair<Pair<R>>] => {
            let exponent = b * log2(a);
            passing_nan(exponent, exp2(exponent))
        },
        Mix => mix(a, b, c),
        Smoothstep | StrictSmoothstep => {
            let t = saturate((c - a) / (b - a));
            t * t * (3.0 - 2.0 * t)
        },
        Less => select(less(a, b), 1.0, 0.0),
        AtMost => select(at_most(a, b), 1.0, 0.0),
        Greater => select(greater(a, b), 1.0, 0.0),
        AtLeast => select(at_least(a, b), 1.0, 0.0),
        Equal => select(equal(a, b), 1.0, 0.0),
        Not => 1.0 - a,
        Select => select(equal(a, 1.0), b, c),
        Unset | After | Sample => a,
    }
}

/// `result`, unless `argument` is NaN. rimlight's own built-ins would hide that.
#[inline(always)]
fn passing_nan<R: Real>(argument: R, result: R) -> R {
    select(equal(argument, argument), result, argument)
}

/// The nearest half. Veltkamp's splitting leaves the upper 11 bits of a normal one. Subnormal ones
/// are 2⁻²⁴ apart, as floats are around 0.75.
#[inline(always)]
fn nearest_half<R: Real>(x: R) -> R {
    let scaled = x * 8192.0 + x;
    let normal = scaled - (scaled - x);
    let nearest = select(less(abs(x), 1.0 / 16_384.0), (x + 0.75) - 0.75, normal);
    select(greater(abs(nearest), 65_504.0), x * f32::INFINITY, nearest)
}
