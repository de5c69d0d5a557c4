//! `pow`, `exp2`, `log2`, the sine and the cosine for the CPU, written once for scalars and SIMD lanes.
//!
//! They use only exactly specified operations, so the scalar results are the same on every
//! platform. The polynomials are minimax fits; `docs/accuracy.md` has the measured errors.

use super::{
    Real, abs, at_least, clamp, from_bits, greater, less, max, min, mul_add, select, to_bits,
};
use core::f32::consts::{FRAC_1_PI, LOG2_E, PI};

/// `pow` stops at 2 to this power, which leaves a GPU room to divide by the result.
pub const MAX_POW_LOG2: f32 = 120.0;

/// Adding this rounds a small float to a whole number, and leaves that number plus f32's
/// exponent bias in the low bits.
pub const ROUNDER: f32 = 12_582_912.0 + 127.0;

/// The same without the bias, so that the lowest bit tells whether the number is odd.
const EVEN_ROUNDER: f32 = 12_582_912.0;

/// The bits of 0.75, the smallest mantissa that [`Float::mantissa`] gives.
pub const MANTISSA_START: i32 = 0x3f40_0000;

/// The sign and exponent bits of an f32.
pub const EXPONENT_BITS: i32 = !0x007f_ffff;

/// log2(1 + t)/t on [−0.25, 0.5], fitted for the absolute error of `pow` on [0, 1].
const LOG2_FOR_POW: [f32; 7] =
    [1.4426965, -0.72133666, 0.48057, -0.36136156, 0.298909, -0.2445189, 0.12062657];

/// The same, fitted for relative error: 2.7e-8.
const LOG2: [f32; 9] = [
    LOG2_E,
    -0.72134846,
    0.48090208,
    -0.3605759,
    0.2881915,
    -0.24272351,
    0.21632482,
    -0.17423017,
    0.07806674,
];

/// 2^f on [−0.5, 0.5], exact at 0. Relative error 9.2e-8.
#[expect(clippy::approx_constant, reason = "the fit moves it away from ln 2")]
const EXP2: [f32; 6] = [1.0, 0.693147, 0.24022242, 0.055507336, 0.009671513, 0.001326473];

/// (sin x − x)/x³ in x², on [0, π/2]. Relative error of the sine 6.2e-9.
const SIN: [f32; 4] = [-0.1666666, 0.008333065, -0.00019809476, 2.6054815e-6];

/// cos x in x², on [0, π/2], exact at 0. Absolute error 3e-10.
const COS: [f32; 6] = [1.0, -0.5, 0.04166664, -0.0013888397, 2.4761654e-5, -2.607707e-7];

/// π minus the nearest f32.
const PI_BEYOND_F32: f32 = -8.742278e-8;

/// π in parts. All but the last have 8 bits at most, so their products with a count of half turns are
/// exact, fused or not.
const PI_PARTS: [f32; 4] = [3.140625, 9.651184e-4, 2.5331974e-6, 1.984187e-9];

/// Up to this angle, that count has few enough bits.
const FARTHEST_FAST_ANGLE: f32 = 1e5;

/// A [`Real`] whose bits are at hand.
pub trait Float: Real {
    /// Whether `mul_add` rounds only once, where its result is not uniform.
    const IS_FUSED: bool;

    /// The whole number with `self = mantissa * 2^exponent`.
    fn exponent(self) -> Self;

    /// The mantissa, in [0.75, 1.5). Centring on 1 keeps the logarithm's relative accuracy there.
    fn mantissa(self) -> Self;

    /// `self` minus the nearest whole number, for `self` below 2²² in magnitude.
    fn remainder(self) -> Self;

    /// `factor` times 2 to the whole number nearest `self`, which is at most 127. At −127 it
    /// gives 0.
    fn scale(self, factor: Self) -> Self;

    /// A scalar function of each lane, which is slow.
    fn each(self, function: fn(f32) -> f32) -> Self;
}

/// Horner's rule, from the constant term up. Unrolled by hand to keep compile times down.
macro_rules! polynomial {
    ($x:ident, $coefficients:ident[$last:literal]) => {
        $x.lift($coefficients[$last])
    };
    ($x:ident, $coefficients:ident[$first:literal $($rest:literal)+]) => {
        mul_add(polynomial!($x, $coefficients[$($rest)+]), $x, $coefficients[$first])
    };
}

/// 2^x where x is in [−126, 127.5), 0 at −127, and nonsense further out.
#[inline(always)]
fn exp2_in_range<F: Float>(x: F) -> F {
    let f = x.remainder();
    x.scale(polynomial!(f, EXP2[0 1 2 3 4 5]))
}

/// The power of a base that is positive and normal.
#[inline(always)]
fn normal_pow<F: Float>(base: F, exponent: F) -> F {
    let t = base.mantissa() - 1.0;
    let log = mul_add(polynomial!(t, LOG2_FOR_POW[0 1 2 3 4 5 6]), t, base.exponent());
    exp2_in_range(clamp(log * exponent, -127.0, MAX_POW_LOG2))
}

/// See [`super::pow()`].
#[inline(always)]
pub fn float_pow<F: Float>(base: F, exponent: F) -> F {
    let ceiling = float_exp2(MAX_POW_LOG2);
    let at_zero = select(less(exponent, 0.0), ceiling, select(greater(exponent, 0.0), 0.0, 1.0));
    select(at_least(base, f32::MIN_POSITIVE), normal_pow(base, exponent), at_zero)
}

/// `pow(base, max(exponent, 0))`, which has one corner less to choose.
#[inline(always)]
pub fn float_clamped_pow<F: Float>(base: F, exponent: F) -> F {
    let power = normal_pow(base, max(exponent, 0.0));
    // At exponent 0 every base passes, and gives 2^0.
    let least_base = select(greater(exponent, 0.0), f32::MIN_POSITIVE, f32::NEG_INFINITY);
    select(at_least(base, least_base), power, 0.0)
}

/// See [`super::exp2`].
#[inline(always)]
pub fn float_exp2<F: Float>(x: F) -> F {
    let beyond = select(at_least(x, 0.0), f32::INFINITY, 0.0);
    select(at_least(x, -126.0) & less(x, 127.5), exp2_in_range(x), beyond)
}

/// See [`super::log2`].
#[inline(always)]
pub fn float_log2<F: Float>(x: F) -> F {
    let (whole, t) = (x.exponent(), x.mantissa() - 1.0);
    let log = mul_add(polynomial!(t, LOG2[0 1 2 3 4 5 6 7 8]), t, whole);
    let undefined = select(at_least(x, 0.0), f32::NEG_INFINITY, f32::NAN);
    select(at_least(x, f32::MIN_POSITIVE), log, undefined)
}

/// See [`super::sin`].
#[inline(always)]
pub fn float_sin<F: Float>(x: F) -> F {
    let half_turns = mul_add(x, FRAC_1_PI, EVEN_ROUNDER);
    or_far(x, negated_if_odd(sine(past(x, half_turns - EVEN_ROUNDER)), half_turns), libm::sinf)
}

/// See [`super::cos`]. It is a sine that is a quarter of a turn ahead.
#[inline(always)]
pub fn float_cos<F: Float>(x: F) -> F {
    let half_turns = (abs(x) * FRAC_1_PI).op_floor() + 1.0;
    let cosine = negated_if_odd(sine(past(abs(x), half_turns - 0.5)), half_turns + EVEN_ROUNDER);
    // This close to 0 it rounds to exactly 1, which the polynomial would miss.
    or_far(x, select(less(abs(x), 2.4e-4), 1.0, min(cosine, 1.0)), libm::cosf)
}

/// The sine and the cosine from one reduction. Near its zeros, this cosine keeps only its absolute error.
#[inline(always)]
pub fn float_sin_cos<F: Float>(x: F) -> [F; 2] {
    // Unfused, the reduction's roundings would be more than that error.
    if !F::IS_FUSED || x.op_uniform().is_some() {
        return [float_sin(x), float_cos(x)];
    }
    #[inline(always)]
    fn near<F: Float>(x: F) -> [F; 2] {
        let half_turns = mul_add(x, FRAC_1_PI, EVEN_ROUNDER);
        let r = past(x, half_turns - EVEN_ROUNDER);
        let r2 = r * r;
        [
            negated_if_odd(sine(r), half_turns),
            negated_if_odd(polynomial!(r2, COS[0 1 2 3 4 5]), half_turns),
        ]
    }

    // The test comes first, so that few vectors must outlast the calls.
    if abs(x).op_any_above(FARTHEST_FAST_ANGLE) {
        let (is_far, far) =
            (greater(abs(x), FARTHEST_FAST_ANGLE), [x.each(libm::sinf), x.each(libm::cosf)]);
        let [sine, cosine] = near(x);
        return [select(is_far, far[0], sine), select(is_far, far[1], cosine)];
    }
    near(x)
}

/// `near`, but `far` of the angles that [`past`] cannot reduce.
#[inline(always)]
fn or_far<F: Float>(x: F, near: F, far: fn(f32) -> f32) -> F {
    let is_far = greater(abs(x), FARTHEST_FAST_ANGLE);
    let result = if is_far.any() { select(is_far, x.each(far), near) } else { near };
    result.op_varying()
}

/// `x`, negated for an odd whole number. That is given with [`EVEN_ROUNDER`] added.
#[inline(always)]
fn negated_if_odd<F: Float>(x: F, rounded: F) -> F {
    from_bits(to_bits(x) ^ (to_bits(rounded) << 31))
}

/// `x - half_turns * π`.
#[inline(always)]
fn past<F: Float>(x: F, half_turns: F) -> F {
    if F::IS_FUSED && x.op_uniform().is_none() {
        return mul_add(half_turns, -PI_BEYOND_F32, mul_add(half_turns, -PI, x));
    }
    let r = mul_add(half_turns, -PI_PARTS[0], x);
    let r = mul_add(half_turns, -PI_PARTS[1], r);
    let r = mul_add(half_turns, -PI_PARTS[2], r);
    mul_add(half_turns, -PI_PARTS[3], r)
}

/// The sine of an angle within ±π/2.
#[inline(always)]
fn sine<F: Float>(r: F) -> F {
    let r2 = r * r;
    mul_add(polynomial!(r2, SIN[0 1 2 3]), r2 * r, r)
}

/// The [`Primitives`](super::real::Primitives) that every [`Float`] derives in the same way.
macro_rules! float_primitives {
    () => {
        #[inline(always)]
        fn op_fract(self) -> Self {
            self - self.op_floor()
        }

        #[inline(always)]
        fn op_saturate(self) -> Self {
            $crate::math::clamp(self, 0.0, 1.0)
        }

        #[inline(always)]
        fn op_exp2(self) -> Self {
            $crate::math::internal::float_exp2(self)
        }

        #[inline(always)]
        fn op_log2(self) -> Self {
            $crate::math::internal::float_log2(self)
        }

        #[inline(always)]
        fn op_sin(self) -> Self {
            $crate::math::internal::float_sin(self)
        }

        #[inline(always)]
        fn op_cos(self) -> Self {
            $crate::math::internal::float_cos(self)
        }

        #[inline(always)]
        fn op_sin_cos(self) -> [Self; 2] {
            $crate::math::internal::float_sin_cos(self)
        }

        #[inline(always)]
        fn op_tan(self) -> Self {
            self.op_sin() / self.op_cos()
        }

        #[inline(always)]
        fn op_exp(self) -> Self {
            (self * core::f32::consts::LOG2_E).op_exp2()
        }

        #[inline(always)]
        fn op_log(self) -> Self {
            self.op_log2() * core::f32::consts::LN_2
        }

        #[inline(always)]
        fn op_ceil(self) -> Self {
            -(-self).op_floor()
        }

        #[inline(always)]
        fn op_sign(self) -> Self {
            use $crate::math::{greater, less, select};
            select(greater(self, 0.0), 1.0, select(less(self, 0.0), -1.0, 0.0))
        }

        /// Unlike `a + (b - a) * t`, this is exact at both ends.
        #[inline(always)]
        fn op_mix(self, other: Self, t: Self) -> Self {
            other.op_mul_add(t, self * (1.0 - t))
        }

        #[inline(always)]
        fn op_dot<const N: usize>(a: [Self; N], b: [Self; N]) -> Self {
            let mut sum = a[1].op_mul_add(b[1], a[0] * b[0]);
            if const { N > 2 } {
                sum = a[2 % N].op_mul_add(b[2 % N], sum);
            }
            if const { N > 3 } { a[N - 1].op_mul_add(b[N - 1], sum) } else { sum }
        }

        #[inline(always)]
        fn op_cross([ax, ay, az]: [Self; 3], [bx, by, bz]: [Self; 3]) -> [Self; 3] {
            [
                ay.op_mul_add(bz, -(az * by)),
                az.op_mul_add(bx, -(ax * bz)),
                ax.op_mul_add(by, -(ay * bx)),
            ]
        }
    };
}

pub(crate) use float_primitives;
pub(crate) use polynomial;
