//! The hyperbolic functions. Near 0 their closed forms cancel, so there they are Taylor series.

use super::composed::root;
use super::elementary::polynomial;
use super::{Real, abs, clamp, exp, less, log, mul_add, select, shader, sign, sqrt};

/// sinh(x)/x in x², for |x| below 0.5.
const SINH: [f32; 4] = [1.0, 1.0 / 6.0, 1.0 / 120.0, 1.0 / 5040.0];
/// asinh(x)/x in x², for |x| below 0.25.
const ASINH: [f32; 5] = [1.0, -1.0 / 6.0, 3.0 / 40.0, -5.0 / 112.0, 35.0 / 1152.0];
/// atanh(x)/x in x², for |x| below 0.25.
const ATANH: [f32; 6] = [1.0, 1.0 / 3.0, 1.0 / 5.0, 1.0 / 7.0, 1.0 / 9.0, 1.0 / 11.0];

shader!(
    /// Internal: the hyperbolic sine.
    pub(super) fn sinh<R: Real>(x: R) -> R {
        let square = x * x;
        let series = x * polynomial!(square, SINH[0 1 2 3]);
        select(less(abs(x), 0.5), series, 0.5 * (exp(x) - exp(-x)))
    }

    /// Internal: the hyperbolic cosine.
    pub(super) fn cosh<R: Real>(x: R) -> R {
        0.5 * (exp(x) + exp(-x))
    }

    /// Internal: the hyperbolic tangent, which unlike a GPU's own never overflows.
    pub(super) fn tanh<R: Real>(x: R) -> R {
        /// From 10 on the result rounds to 1.
        let near = clamp(x, -10.0, 10.0);
        clamp(sinh(near) / cosh(near), -1.0, 1.0)
    }

    /// Internal: the inverse hyperbolic sine.
    pub(super) fn asinh<R: Real>(x: R) -> R {
        let near = clamp(x, -0.25, 0.25);
        let square = near * near;
        let series = near * polynomial!(square, ASINH[0 1 2 3 4]);
        select(less(abs(x), 0.25), series, sign(x) * log(abs(x) + sqrt(x * x + 1.0)))
    }

    /// Internal: the inverse hyperbolic cosine.
    pub(super) fn acosh<R: Real>(x: R) -> R {
        log(x + root((x - 1.0) * (x + 1.0)))
    }

    /// Internal: the inverse hyperbolic tangent.
    pub(super) fn atanh<R: Real>(x: R) -> R {
        let square = x * x;
        let series = x * polynomial!(square, ATANH[0 1 2 3 4 5]);
        select(less(abs(x), 0.25), series, 0.5 * log((1.0 + x) / (1.0 - x)))
    }
);
