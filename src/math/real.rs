//! The number trait, and what a back end supplies to implement it.

use super::Value;
use super::formula::Event;
use super::literal::{Arithmetic, LeftLiteral};
use core::ops::Neg;

/// A shading scalar: `f32`, SIMD lanes of it, or a value being traced into a shader. Sealed.
///
/// It has the arithmetic operators, with literals on either side. Everything else is a free
/// function in [`math`](crate::math), as in a shader.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading scalar",
    note = "use `f32`, by value; for `f64` see `rimlight::reference`"
)]
pub trait Real: Channels<Scalar = Self> + Primitives {}

/// A [`Real`] or a [`Vector`](super::Vector): what the per-channel built-ins work on. Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading scalar or vector",
    note = "use `f32`, `glam::Vec3` or `glam::Vec3A`, by value; for `f64` see `rimlight::reference`"
)]
pub trait Channels:
    Value
    + Arithmetic<Self, Self>
    + Arithmetic<f32, Self>
    + Neg<Output = Self>
    + LeftLiteral<Self>
    + Operand<Self>
    + Choice<<Self as Value>::Scalar, Output = Self>
{
    /// The same shape with `scalar` in every channel.
    #[doc(hidden)]
    fn filled(self, scalar: Self::Scalar) -> Self;

    /// Combines two values channel by channel.
    #[doc(hidden)]
    fn zip(self, other: Self, op: impl Fn(Self::Scalar, Self::Scalar) -> Self::Scalar) -> Self;
}

/// A `T`, or an `f32` literal that stands for one. Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot stand for a `{T}`",
    note = "pass a `{T}` or an `f32`; write whole numbers as `2.0`"
)]
pub trait Operand<T>: Value {
    /// `self` as a `T`, on the back end of `like`.
    #[doc(hidden)]
    fn resolve(self, like: T) -> T;
}

impl<T: Channels> Operand<T> for f32 {
    #[inline(always)]
    fn resolve(self, like: T) -> T {
        like.filled(like.lift(self))
    }
}

/// A scalar, a vector or an `f32` literal, as an arm of [`select`](super::select) or an end of
/// [`mix`](super::mix). Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading scalar, a vector or an `f32` literal"
)]
pub trait Choice<R>: Value {
    /// The type itself, or `R` for a literal.
    type Output;

    /// `self` on the back end of `like`.
    #[doc(hidden)]
    fn choice(self, like: R) -> Self::Output;
}

impl<R: Real> Choice<R> for f32 {
    type Output = R;

    #[inline(always)]
    fn choice(self, like: R) -> R {
        like.op_constant(self)
    }
}

/// The operations of a back end. Each has its meaning from the built-in of the same name.
#[expect(missing_docs, reason = "the built-ins document these")]
pub trait Primitives: Copy {
    /// The result of a comparison.
    type Bool: Copy;

    fn op_constant(self, constant: f32) -> Self;
    fn op_min(self, other: Self) -> Self;
    fn op_max(self, other: Self) -> Self;
    fn op_abs(self) -> Self;
    fn op_floor(self) -> Self;
    fn op_fract(self) -> Self;
    fn op_saturate(self) -> Self;
    fn op_sqrt(self) -> Self;
    fn op_inverse_sqrt(self) -> Self;
    fn op_exp2(self) -> Self;
    fn op_log2(self) -> Self;
    fn op_sin(self) -> Self;
    fn op_pow(self, exponent: Self) -> Self;
    fn op_mul_add(self, factor: Self, addend: Self) -> Self;
    fn op_mix(self, other: Self, t: Self) -> Self;
    fn op_dot(a: [Self; 3], b: [Self; 3]) -> Self;
    fn op_cross(a: [Self; 3], b: [Self; 3]) -> [Self; 3];
    fn op_less(self, other: Self) -> Self::Bool;
    fn op_at_most(self, other: Self) -> Self::Bool;
    fn op_equal(self, other: Self) -> Self::Bool;
    fn op_and(a: Self::Bool, b: Self::Bool) -> Self::Bool;
    fn op_or(a: Self::Bool, b: Self::Bool) -> Self::Bool;
    fn op_not(mask: Self::Bool) -> Self::Bool;
    fn op_select(mask: Self::Bool, yes: Self, no: Self) -> Self;

    /// The value, if it is known to be the same in every lane.
    fn op_uniform(self) -> Option<f32>;

    /// The value, no longer known to be uniform. A value that is uniform on only some paths
    /// through a kernel must pass through here, or its rounding would depend on the path.
    #[inline(always)]
    fn op_varying(self) -> Self {
        self
    }

    /// Runs a formula's body, which a back end may put in a function of its own.
    #[inline(always)]
    fn op_call<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    /// False only if the mask is known to hold in no lane.
    fn op_any(mask: Self::Bool) -> bool;

    #[inline(always)]
    fn op_greater(self, other: Self) -> Self::Bool {
        other.op_less(self)
    }

    #[inline(always)]
    fn op_at_least(self, other: Self) -> Self::Bool {
        other.op_at_most(self)
    }

    /// Only a GPU gains from leaving out the corners.
    #[inline(always)]
    fn op_loose_pow(self, exponent: Self) -> Self {
        self.op_min(self.op_constant(1.0)).op_pow(exponent)
    }

    /// A select that a shader spells as an `if`.
    #[inline(always)]
    fn op_case(mask: Self::Bool, yes: Self, no: Self) -> Self {
        Self::op_select(mask, yes, no)
    }

    /// Tells the tracer where in a formula `value` stands. Other back ends take no notice.
    #[inline(always)]
    fn op_observe<T: Value<Scalar = Self>>(_event: Event, value: T) -> T {
        value
    }

    /// The same for a comparison's result.
    #[inline(always)]
    fn op_observe_mask(_event: Event, mask: Self::Bool) -> Self::Bool {
        mask
    }
}

/// Makes a type with [`Primitives`] and the operators a [`Real`].
///
/// Blanket impls would overlap with those for vectors. `f32` is its own literal, so the other
/// types add `literals`.
macro_rules! impl_real {
    ([$($generics:tt)*] $ty:ty) => {
        impl<$($generics)*> $crate::math::Real for $ty {}

        impl<$($generics)*> $crate::math::Value for $ty {
            type Scalar = Self;
        }

        impl<$($generics)*> $crate::math::Channels for $ty {
            #[inline(always)]
            fn filled(self, scalar: Self) -> Self {
                scalar
            }

            #[inline(always)]
            fn zip(self, other: Self, op: impl Fn(Self, Self) -> Self) -> Self {
                op(self, other)
            }
        }

        impl<$($generics)*> $crate::math::internal::Layout<Self> for $ty {
            const TYPE: $crate::math::internal::Type = $crate::math::internal::Type::Scalar;
            type Plain = f32;

            #[inline(always)]
            fn build(first: usize, component: impl Fn(usize) -> Self + Copy) -> Self {
                component(first)
            }

            #[inline(always)]
            fn visit(self, first: usize, sink: &mut impl $crate::math::internal::Sink<Self>) {
                sink.put(first, self);
            }

            #[inline(always)]
            fn first_component(self) -> Self {
                self
            }

            #[inline(always)]
            fn as_floats(elements: &[Self]) -> Option<&[Self]> {
                Some(elements)
            }

            #[inline(always)]
            fn as_floats_mut(elements: &mut [Self]) -> Option<&mut [Self]> {
                Some(elements)
            }
        }
    };
    ($generics:tt $ty:ty, literals) => {
        $crate::math::impl_real!($generics $ty);
        $crate::math::impl_operand!($generics $ty, Self);
        $crate::math::impl_real!(@literal $generics $ty, Add add);
        $crate::math::impl_real!(@literal $generics $ty, Sub sub);
        $crate::math::impl_real!(@literal $generics $ty, Mul mul);
        $crate::math::impl_real!(@literal $generics $ty, Div div);
    };
    (@literal [$($generics:tt)*] $ty:ty, $Op:ident $op:ident) => {
        impl<$($generics)*> core::ops::$Op<f32> for $ty {
            type Output = Self;

            #[inline(always)]
            fn $op(self, literal: f32) -> Self {
                core::ops::$Op::$op(self, $crate::math::Value::lift(self, literal))
            }
        }

        impl<$($generics)*> core::ops::$Op<$ty> for f32 {
            type Output = $ty;

            #[inline(always)]
            fn $op(self, value: $ty) -> $ty {
                core::ops::$Op::$op($crate::math::Value::lift(value, self), value)
            }
        }

        impl<$($generics)*> core::ops::$Op<$crate::math::internal::Triple<$ty>> for $ty {
            type Output = $crate::math::internal::Triple<$ty>;

            #[inline(always)]
            fn $op(self, vector: Self::Output) -> Self::Output {
                core::ops::$Op::$op($crate::math::internal::Triple([self; 3]), vector)
            }
        }

        impl<$($generics)*> core::ops::$Op<$ty> for $crate::math::internal::Triple<$ty> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, scalar: $ty) -> Self {
                core::ops::$Op::$op(self, Self([scalar; 3]))
            }
        }
    };
}

/// Lets a type stand for itself where a literal may.
macro_rules! impl_operand {
    ([$($generics:tt)*] $ty:ty, $scalar:ty) => {
        impl<$($generics)*> $crate::math::Operand<Self> for $ty {
            #[inline(always)]
            fn resolve(self, _like: Self) -> Self {
                self
            }
        }

        impl<$($generics)*> $crate::math::Choice<$scalar> for $ty {
            type Output = Self;

            #[inline(always)]
            fn choice(self, _like: $scalar) -> Self {
                self
            }
        }
    };
}

pub(crate) use {impl_operand, impl_real};
