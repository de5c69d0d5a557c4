//! SIMD lanes as a [`Real`](crate::math::Real).

use super::register::Register;
use crate::math::internal::{Float, MAX_POW_LOG2, Primitives, float_exp2, float_pow};
use crate::math::{Value, float_primitives, impl_real, max, min};
use core::ops::{Add, Div, Mul, Neg, Sub};

/// Up to this exponent, multiplying is faster than `pow` and as accurate.
const MAX_WHOLE_EXPONENT: f32 = 8.0;

/// One scalar of a formula, for many elements at once.
#[derive(Clone, Copy)]
pub struct Lanes<R> {
    pub register: R,
    /// The value, if it is a constant or an argument that was given once for all elements.
    /// Whether it is `Some` is known at compile time, so this costs nothing.
    uniform: Option<f32>,
}

impl<R: Register> Lanes<R> {
    #[inline(always)]
    pub fn varying(register: R) -> Self {
        Self { register, uniform: None }
    }

    #[inline(always)]
    pub fn uniform(token: R::Token, value: f32) -> Self {
        Self { register: R::splat(token, value), uniform: Some(value) }
    }

    /// `pow` for a small whole exponent.
    #[inline(always)]
    fn whole_pow(self, exponent: u32) -> Self {
        let base = max(self, 0.0);
        let mut power = base;
        for _ in 1..exponent {
            power = power * base;
        }
        min(power, self.lift(float_exp2(MAX_POW_LOG2)))
    }
}

impl_real!([R: Register] Lanes<R>, literals);

/// Methods that pass their lanes to the register's operation.
macro_rules! forward {
    ($($name:ident($($argument:ident),*) = $op:ident;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $argument: Self)*) -> Self {
            Self::varying(R::$op(self.register $(, $argument.register)*))
        }
    )*};
}

macro_rules! operators {
    ($($Op:ident $op:ident($($argument:ident)?)),*) => {$(
        impl<R: Register> $Op for Lanes<R> {
            type Output = Self;

            forward!($op($($argument)?) = $op;);
        }
    )*};
}

operators!(Add add(other), Sub sub(other), Mul mul(other), Div div(other), Neg neg());

impl<R: Register> Primitives for Lanes<R> {
    type Bool = R::Mask;

    float_primitives!();

    forward! {
        op_min(other) = min;
        op_max(other) = max;
        op_abs() = abs;
        op_floor() = floor;
        op_sqrt() = sqrt;
        op_mul_add(factor, addend) = mul_add;
    }

    #[inline(always)]
    fn op_constant(self, constant: f32) -> Self {
        Self::uniform(self.register.token(), constant)
    }

    #[inline(always)]
    fn op_inverse_sqrt(self) -> Self {
        1.0 / self.op_sqrt()
    }

    #[inline(always)]
    fn op_pow(self, exponent: Self) -> Self {
        match exponent.uniform {
            Some(n) if (1.0..=MAX_WHOLE_EXPONENT).contains(&n) && n == n.op_floor() => {
                self.whole_pow(n as u32)
            }
            _ => float_pow(self, exponent),
        }
    }

    #[inline(always)]
    fn op_less(self, other: Self) -> R::Mask {
        R::less(self.register, other.register)
    }

    #[inline(always)]
    fn op_at_most(self, other: Self) -> R::Mask {
        R::at_most(self.register, other.register)
    }

    #[inline(always)]
    fn op_equal(self, other: Self) -> R::Mask {
        R::equal(self.register, other.register)
    }

    #[inline(always)]
    fn op_and(a: R::Mask, b: R::Mask) -> R::Mask {
        R::and(a, b)
    }

    #[inline(always)]
    fn op_or(a: R::Mask, b: R::Mask) -> R::Mask {
        R::or(a, b)
    }

    #[inline(always)]
    fn op_not(mask: R::Mask) -> R::Mask {
        R::not(mask)
    }

    #[inline(always)]
    fn op_select(mask: R::Mask, yes: Self, no: Self) -> Self {
        Self::varying(R::select(mask, yes.register, no.register))
    }

    #[inline(always)]
    fn op_uniform(self) -> Option<f32> {
        self.uniform
    }

    #[inline(always)]
    fn op_any(mask: R::Mask) -> bool {
        R::any(mask)
    }
}

impl<R: Register> Float for Lanes<R> {
    forward! {
        remainder() = remainder;
        scale(factor) = scale;
    }

    #[inline(always)]
    fn split(self) -> (Self, Self) {
        (Self::varying(R::exponent(self.register)), Self::varying(R::mantissa(self.register)))
    }

    #[inline(always)]
    fn log2_slope_by_table(self) -> Option<Self> {
        Some(Self::varying(R::log2_slope_by_table(self.register)?))
    }
}
