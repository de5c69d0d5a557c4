//! The scalar built-ins that a shader gets as functions of their own: where a GPU's is undefined at
//! a corner, differs between languages, or may be far off.

use super::elementary::polynomial;
use super::guards::MIN_NORMAL;
use super::{
    Real, abs, equal, floor, fract, greater, less, max, min, mul_add, saturate, select, shader,
    sqrt,
};
use core::f32::consts::{FRAC_PI_2, PI};

/// (atan t − t)/t³ in t², on [0, 1]. Relative error of the angle 1.8e-8.
const ATAN: [f32; 8] = [
    -0.33333153,
    0.19993773,
    -0.14211056,
    0.10666004,
    -0.075522125,
    0.043211836,
    -0.016367912,
    0.002920688,
];

shader!(
    /// `base` to the power `exponent`, defined for all arguments, unlike a GPU's own.
    ///
    /// x^0 and 1^y are exactly 1, and 0^y is exactly 0 for y > 0. A negative base counts as 0,
    /// and a subnormal one may. Results stop at 2^120, which is also 0 to a negative power.
    pub fn pow<R: Real>(base: R, exponent: R) -> R {
        base.op_pow(exponent)
    }

    /// Internal: the power of the formulas, in which a negative base or exponent counts as 0.
    pub(super) fn clamped_pow<R: Real>(base: R, exponent: R) -> R {
        base.op_clamped_pow(exponent)
    }

    /// Internal: saturate(base)^exponent, where a band follows and so the corners need not be exact.
    pub(crate) fn loose_pow<R: Real>(base: R, exponent: R) -> R {
        base.op_loose_pow(exponent)
    }

    /// Internal: the square root, and 0 for 0 or less.
    pub(crate) fn root<R: Real>(x: R) -> R {
        select(greater(x, MIN_NORMAL), sqrt(max(x, MIN_NORMAL)), 0.0)
    }

    /// Internal: the nearest whole number. A tie goes to the even one, in every language.
    pub(super) fn round<R: Real>(x: R) -> R {
        let below = floor(x);
        let middle = below + 0.5;
        let odd = greater(fract(0.5 * below), 0.0);
        let up = greater(x, below) & (greater(x, middle) | equal(x, middle) & odd);
        select(up, below + 1.0, below)
    }

    /// Internal: the angle of (x, y), and 0 at the origin. A GPU's own may be off by 4096 ULP.
    pub(super) fn atan2<R: Real>(y: R, x: R) -> R {
        // Saturating keeps a compiler from raising the two sides to powers apart.
        let t = saturate(min(abs(x), abs(y)) / max(max(abs(x), abs(y)), MIN_NORMAL));
        let t2 = t * t;
        let in_octant = mul_add(polynomial!(t2, ATAN[0 1 2 3 4 5 6 7]), t2 * t, t);
        let in_quadrant = select(greater(abs(y), abs(x)), FRAC_PI_2 - in_octant, in_octant);
        let in_half = select(less(x, 0.0), PI - in_quadrant, in_quadrant);
        select(less(y, 0.0), -in_half, in_half)
    }

    /// Internal: the angle with this cosine, which is clamped to [-1, 1].
    pub(super) fn acos<R: Real>(x: R) -> R {
        2.0 * atan2(root(1.0 - x), root(1.0 + x))
    }

    /// Internal: the angle with this sine, which is clamped to [-1, 1].
    pub(super) fn asin<R: Real>(x: R) -> R {
        atan2(x, root(1.0 - x) * root(1.0 + x))
    }
);
