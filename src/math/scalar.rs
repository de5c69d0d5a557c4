//! `f32` as a [`Real`](super::Real).
//!
//! Nothing here fuses, so results are the same on every platform. Only the sine of a huge angle
//! branches, so a plain loop over any other formula can be vectorised by the compiler.

use super::elementary::{
    EXPONENT_BITS, Float, MANTISSA_START, ROUNDER, float_clamped_pow, float_pow, float_primitives,
};
use super::impl_real;
use super::integer::Operator;
use super::real::Primitives;

impl_real!([] f32);

impl Primitives for f32 {
    type Bool = bool;

    float_primitives!();

    #[inline(always)]
    fn op_constant(self, constant: f32) -> f32 {
        constant
    }

    #[inline(always)]
    fn op_min(self, other: f32) -> f32 {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn op_max(self, other: f32) -> f32 {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn op_abs(self) -> f32 {
        self.abs()
    }

    /// Baseline x86 has no instruction for this, and a library call would be slower.
    #[inline(always)]
    fn op_floor(self) -> f32 {
        const ALL_WHOLE: f32 = 8_388_608.0;
        let rounder = ALL_WHOLE.copysign(self);
        let nearest = (self + rounder) - rounder;
        let below = nearest - if nearest > self { 1.0 } else { 0.0 };
        if self.abs() < ALL_WHOLE { below } else { self }
    }

    #[inline(always)]
    fn op_sqrt(self) -> f32 {
        #[cfg(feature = "std")]
        return self.sqrt();
        #[cfg(not(feature = "std"))]
        return libm::sqrtf(self);
    }

    #[inline(always)]
    fn op_inverse_sqrt(self) -> f32 {
        1.0 / self.op_sqrt()
    }

    #[inline(always)]
    fn op_pow(self, exponent: f32) -> f32 {
        float_pow(self, exponent)
    }

    #[inline(always)]
    fn op_clamped_pow(self, exponent: f32) -> f32 {
        float_clamped_pow(self, exponent)
    }

    #[inline(always)]
    fn op_mul_add(self, factor: f32, addend: f32) -> f32 {
        self * factor + addend
    }

    #[inline(always)]
    fn op_less(self, other: f32) -> bool {
        self < other
    }

    #[inline(always)]
    fn op_at_most(self, other: f32) -> bool {
        self <= other
    }

    #[inline(always)]
    fn op_equal(self, other: f32) -> bool {
        self == other
    }

    #[inline(always)]
    fn op_and(a: bool, b: bool) -> bool {
        a & b
    }

    #[inline(always)]
    fn op_or(a: bool, b: bool) -> bool {
        a | b
    }

    #[inline(always)]
    fn op_not(mask: bool) -> bool {
        !mask
    }

    #[inline(always)]
    fn op_select(mask: bool, yes: f32, no: f32) -> f32 {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn op_bits<O: Operator>(self, other: f32) -> f32 {
        f32::from_bits(O::apply(self.to_bits(), other.to_bits()))
    }

    #[inline(always)]
    fn op_uniform(self) -> Option<f32> {
        Some(self)
    }

    #[inline(always)]
    fn op_any(mask: bool) -> bool {
        mask
    }
}

impl Float for f32 {
    const IS_FUSED: bool = false;

    #[inline(always)]
    fn each(self, function: fn(f32) -> f32) -> f32 {
        function(self)
    }

    #[inline(always)]
    fn exponent(self) -> f32 {
        (self.to_bits().cast_signed().wrapping_sub(MANTISSA_START) >> 23) as f32
    }

    #[inline(always)]
    fn mantissa(self) -> f32 {
        let bits = self.to_bits().cast_signed();
        let exponent = bits.wrapping_sub(MANTISSA_START) & EXPONENT_BITS;
        f32::from_bits(bits.wrapping_sub(exponent).cast_unsigned())
    }

    #[inline(always)]
    fn remainder(self) -> f32 {
        self - ((self + ROUNDER) - ROUNDER)
    }

    #[inline(always)]
    fn scale(self, factor: f32) -> f32 {
        factor * f32::from_bits((self + ROUNDER).to_bits() << 23)
    }
}
