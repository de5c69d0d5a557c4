//! The functions that every shading language has, and that work per channel.
//!
//! One that states a domain is as unguarded as a GPU's. The others are defined everywhere.

use super::numbers::Numbers;
use super::real::Primitives;
use super::{Channels, Join, Operand, at_least, composed, hyperbolic, ramps, select};

/// `min(max(x, low), high)`, which unlike a GPU's `clamp` is defined for `low > high`.
#[inline(always)]
#[must_use]
pub fn clamp<X, Low, High, Raised, T>(x: X, low: Low, high: High) -> T
where
    X: Join<Low, Output = Raised>,
    Raised: Numbers + Join<High, Output = T>,
    T: Numbers,
{
    min(max(x, low), high)
}

/// The smaller value, per channel, of floats or of integers.
#[inline(always)]
#[must_use]
pub fn min<A: Join<B, Output = T>, B, T: Numbers>(a: A, b: B) -> T {
    let [a, b] = a.join(b);
    T::least(a, b)
}

/// The larger value, per channel, of floats or of integers.
#[inline(always)]
#[must_use]
pub fn max<A: Join<B, Output = T>, B, T: Numbers>(a: A, b: B) -> T {
    let [a, b] = a.join(b);
    T::greatest(a, b)
}

/// The magnitude, per channel, of floats or of integers.
#[inline(always)]
#[must_use]
pub fn abs<T: Numbers>(x: T) -> T {
    T::magnitude(x)
}

macro_rules! per_channel {
    ($($(#[$doc:meta])* $name:ident $op:path;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[must_use]
        pub fn $name<T: Channels>(x: T) -> T {
            x.zip(x, #[inline(always)] |x, _| $op(x))
        }
    )*};
}

per_channel! {
    /// Clamps to [0, 1].
    saturate Primitives::op_saturate;
    /// Rounds down.
    floor Primitives::op_floor;
    /// Rounds up.
    ceil Primitives::op_ceil;
    /// Rounds to the nearest whole number. A tie goes to the even one.
    round composed::round;
    /// −1, 0 or 1.
    sign Primitives::op_sign;
    /// `x - floor(x)`.
    fract Primitives::op_fract;
    /// The square root. GPUs bound it only above 0, so floor the argument.
    sqrt Primitives::op_sqrt;
    /// `1 / sqrt(x)`, for `x` above 0.
    inverse_sqrt Primitives::op_inverse_sqrt;
    /// 2 to the power `x`, for `x` up to 127. Results below 2⁻¹²⁶ may be 0.
    exp2 Primitives::op_exp2;
    /// The base-2 logarithm, for `x` above 0. A subnormal counts as 0.
    log2 Primitives::op_log2;
    /// The sine of any angle. GPUs promise nothing outside [−π, π], so a shader takes the whole turns off
    /// first, which costs a few roundings of `x`.
    sin Primitives::op_sin;
    /// The cosine of any angle, which a shader reduces as it does for [`sin`].
    cos Primitives::op_cos;
    /// The tangent, for `x` in [−π, π] and more than 0.001 from ±π/2.
    tan Primitives::op_tan;
    /// The angle in [−π/2, π/2] with this sine, which is clamped to [−1, 1].
    asin composed::asin;
    /// The angle in [0, π] with this cosine, which is clamped to [−1, 1].
    acos composed::acos;
    /// The hyperbolic sine, for `x` in [−88, 88].
    sinh hyperbolic::sinh;
    /// The hyperbolic cosine, for `x` in [−88, 88].
    cosh hyperbolic::cosh;
    /// The hyperbolic tangent, which unlike a GPU's is defined for every `x`.
    tanh hyperbolic::tanh;
    /// The inverse hyperbolic sine, for `x` in [−1e19, 1e19].
    asinh hyperbolic::asinh;
    /// The inverse hyperbolic cosine, for `x` in [1, 1e19].
    acosh hyperbolic::acosh;
    /// The inverse hyperbolic tangent, for `x` between −1 and 1.
    atanh hyperbolic::atanh;
    /// e to the power `x`, for `x` up to 88. Results below 2⁻¹²⁶ may be 0.
    exp Primitives::op_exp;
    /// The natural logarithm, for `x` above 0. A subnormal counts as 0.
    log Primitives::op_log;
}

/// `a * b + c` per channel, rounded once on SIMD levels that can fuse the two.
#[inline(always)]
#[must_use]
pub fn mul_add<A: Join<B, Output = T>, B, T: Channels>(a: A, b: B, c: impl Operand<T>) -> T {
    let [a, b] = a.join(b);
    let c = c.resolve(a);
    T::build(
        0,
        #[inline(always)]
        |at| a.component(at).op_mul_add(b.component(at), c.component(at)),
    )
}

/// `a` at `t` = 0 and `b` at `t` = 1, for scalars or vectors.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn mix<A, B, Ends, Share, T>(a: A, b: B, t: Share) -> T
where
    A: Join<B, Output = Ends>,
    Ends: Join<Share, Output = T>,
    Share: Copy,
    T: Channels,
{
    let [a, b] = a.join(b);
    let ([a, share], [b, _]) = (a.join(t), b.join(t));
    T::build(
        0,
        #[inline(always)]
        |at| a.component(at).op_mix(b.component(at), share.component(at)),
    )
}

/// An S-shaped ramp from 0 at `edge0` to 1 at `edge1`: t^2 (3 - 2t) of
/// [`linearstep`](crate::linearstep()).
///
/// Unlike a GPU's own, it is defined for equal and reversed edges.
///
/// ```
/// assert_eq!(rimlight::smoothstep(0.25, 0.0, 0.0625), 0.84375);
/// ```
#[inline(always)]
#[must_use]
pub fn smoothstep<A, B, Edges, X, T>(edge0: A, edge1: B, x: X) -> T
where
    A: Join<B, Output = Edges>,
    Edges: Join<X, Output = T>,
    X: Copy,
    T: Channels,
{
    let [edge0, edge1] = edge0.join(edge1);
    let ([edge0, x], [edge1, _]) = (edge0.join(x), edge1.join(x));
    T::build(
        0,
        #[inline(always)]
        |at| ramps::smoothstep(edge0.component(at), edge1.component(at), x.component(at)),
    )
}

#[doc(hidden)]
#[expect(non_camel_case_types, reason = "it is named like its function")]
pub type smoothstep = ramps::smoothstep;

/// [`pow()`] as a [`Formula`](super::Formula).
#[doc(hidden)]
#[expect(non_camel_case_types, reason = "it is named like its function")]
pub type pow = composed::pow;

/// `pow(base, max(exponent, 0.0))`, which is cheaper than [`pow()`]. The formulas use this one.
#[inline(always)]
#[expect(clippy::redundant_closure, reason = "a function passed by name may not be inlined")]
pub(crate) fn clamped_pow<T: Channels>(base: T, exponent: impl Operand<T>) -> T {
    base.zip(
        exponent.resolve(base),
        #[inline(always)]
        |base, exponent| composed::clamped_pow(base, exponent),
    )
}

macro_rules! of_two {
    ($($(#[$doc:meta])* $name:ident($a:ident, $b:ident) = $value:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[must_use]
        pub fn $name<A: Join<B, Output = T>, B, T: Channels>($a: A, $b: B) -> T {
            let [$a, $b] = $a.join($b);
            $a.zip($b, #[inline(always)] |$a, $b| $value)
        }
    )*};
}

of_two! {
    /// 1 for `x >= edge`, else 0.
    step(edge, x) = select(at_least(x, edge), 1.0, 0.0);
    /// `base` to the power `exponent`, per channel. Unlike a GPU's own it is defined for all arguments.
    ///
    /// x^0 and 1^y are exactly 1, and 0^y is exactly 0 for y > 0. A negative base counts as 0, and a
    /// subnormal one may. Results stop at 2^120, which is also 0 to a negative power.
    ///
    /// ```
    /// assert_eq!(rimlight::pow(2.0, -2.0), 0.25);
    /// assert_eq!(rimlight::pow(0.0, 0.0), 1.0);
    /// assert_eq!(rimlight::pow(-1e-7, 0.01), 0.0);
    /// ```
    pow(base, exponent) = composed::pow(base, exponent);
    /// Rust's name for [`pow()`].
    powf(base, exponent) = composed::pow(base, exponent);
    /// `x - y * floor(x / y)`, which has the sign of `y`, for `y` other than 0.
    modulo(x, y) = x - y * floor(x / y);
    /// The angle from +x to the point (x, y), in [−π, π]. It is 0 at the origin.
    atan2(y, x) = composed::atan2(y, x);
}

/// The [`sin`] and the [`cos`] of one angle, which a batch computes faster together.
#[inline(always)]
#[must_use]
pub fn sin_cos<R: super::Real>(angle: R) -> (R, R) {
    let [sine, cosine] = angle.op_sin_cos();
    (sine, cosine)
}
