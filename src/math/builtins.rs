//! The functions that every shading language has.
//!
//! Apart from [`pow`], they are as unguarded as a GPU's.

use super::real::Primitives;
use super::{Channels, Choice, Operand, Real, Vector, at_least, select, shader};

/// The smaller value, per channel.
#[inline(always)]
#[must_use]
pub fn min<T: Channels>(a: T, b: impl Operand<T>) -> T {
    a.zip(
        b.resolve(a),
        #[inline(always)]
        |a, b| a.op_min(b),
    )
}

/// The larger value, per channel.
#[inline(always)]
#[must_use]
pub fn max<T: Channels>(a: T, b: impl Operand<T>) -> T {
    a.zip(
        b.resolve(a),
        #[inline(always)]
        |a, b| a.op_max(b),
    )
}

/// `min(max(x, low), high)`, which unlike a GPU's `clamp` is defined for `low > high`.
#[inline(always)]
#[must_use]
pub fn clamp<T: Channels>(x: T, low: impl Operand<T>, high: impl Operand<T>) -> T {
    min(max(x, low), high)
}

macro_rules! per_channel {
    ($($(#[$doc:meta])* $name:ident $op:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[must_use]
        pub fn $name<T: Channels>(x: T) -> T {
            x.zip(x, #[inline(always)] |x, _| x.$op())
        }
    )*};
}

per_channel! {
    /// Clamps to [0, 1].
    saturate op_saturate;
    /// The magnitude.
    abs op_abs;
    /// Rounds down.
    floor op_floor;
    /// `x - floor(x)`.
    fract op_fract;
    /// The square root. GPUs bound it only above 0, so floor the argument.
    sqrt op_sqrt;
    /// `1 / sqrt(x)`, for `x` above 0.
    inverse_sqrt op_inverse_sqrt;
    /// 2 to the power `x`, for `x` up to 127. Results below 2⁻¹²⁶ may be 0.
    exp2 op_exp2;
    /// The base-2 logarithm, for `x` above 0. A subnormal counts as 0.
    log2 op_log2;
    /// The sine, for `x` in [−π, π]: GPUs promise nothing outside.
    sin op_sin;
}

/// `a * b + c`, rounded once on SIMD levels that can fuse the two.
#[inline(always)]
#[must_use]
pub fn mul_add<R: Real>(a: R, b: impl Operand<R>, c: impl Operand<R>) -> R {
    a.op_mul_add(b.resolve(a), c.resolve(a))
}

/// `a` at `t` = 0 and `b` at `t` = 1, for scalars or vectors.
#[inline(always)]
#[must_use]
pub fn mix<R: Real, T: Channels<Scalar = R>>(
    a: impl Choice<R, Output = T>,
    b: impl Choice<R, Output = T>,
    t: R,
) -> T {
    a.choice(t).zip(
        b.choice(t),
        #[inline(always)]
        |a, b| a.op_mix(b, t),
    )
}

/// 1 for `x >= edge`, else 0.
#[inline(always)]
#[must_use]
pub fn step<R: Real>(edge: impl Operand<R>, x: R) -> R {
    select(at_least(x, edge), 1.0, 0.0)
}

/// The dot product.
#[inline(always)]
#[must_use]
pub fn dot<V: Vector>(a: V, b: V) -> V::Scalar {
    Primitives::op_dot(a.to_array(), b.to_array())
}

/// The cross product.
#[inline(always)]
#[must_use]
pub fn cross<V: Vector>(a: V, b: V) -> V {
    let [x, y, z] = Primitives::op_cross(a.to_array(), b.to_array());
    V::new(x, y, z)
}

shader!(
    /// `base` to the power `exponent`, defined for all arguments, unlike a GPU's own.
    ///
    /// x^0 and 1^y are exactly 1, and 0^y is exactly 0 for y > 0. A negative base counts as 0,
    /// as does a negative exponent, and a subnormal base may. Results stop at 2^120.
    ///
    /// ```
    /// assert_eq!(rimlight::pow(0.0, 0.0), 1.0);
    /// assert_eq!(rimlight::pow(-1e-7, 0.01), 0.0);
    /// ```
    pub fn pow<R: Real>(base: R, #[literal] exponent: R) -> R {
        base.op_pow(exponent)
    }

    /// Internal: saturate(base)^exponent, where a band follows and so the corners need not be exact.
    pub(crate) fn loose_pow<R: Real>(base: R, exponent: R) -> R {
        base.op_loose_pow(exponent)
    }
);
