//! The number trait, and what a back end supplies to implement it.

use super::formula::{Event, Formula};
use super::integer::Operator;
use super::literal::{Arithmetic, Assigning, LeftLiteral};
use super::shape::Number;
use super::{Constant, Join, Operand, Value};
use core::ops::Neg;

/// A shading scalar: `f32`, SIMD lanes of it, or a value being traced into a shader. Sealed.
///
/// It has the arithmetic operators, with literals on either side. Everything else is a free
/// function in [`math`](crate::math), as in a shader.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading scalar",
    note = "use `f32`, by value; for `f64` see `rimlight::reference`"
)]
pub trait Real: Channels<Scalar = Self, Plain = f32> + Primitives {}

/// A [`Real`] or a [vector](super::AnyVector): what the per-channel built-ins work on. Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading scalar or vector",
    note = "use `f32`, or a `Vec2`, `Vec4`, `glam::Vec3` or `glam::Vec3A`, by value; for `f64` see `rimlight::reference`"
)]
pub trait Channels:
    Value
    + Arithmetic<Self, Self>
    + Arithmetic<f32, Self>
    + Arithmetic<Constant, Self>
    + Assigning<Self>
    + Assigning<f32>
    + Join<Self, Output = Self>
    + Join<<Self as Value>::Scalar, Output = Self>
    + Join<f32, Output = Self>
    + Join<Constant, Output = Self>
    + Neg<Output = Self>
    + LeftLiteral<Self>
    + Operand<Self>
{
    /// The same shape with `scalar` in every channel.
    #[doc(hidden)]
    fn filled(self, scalar: Self::Scalar) -> Self;

    /// Combines two values channel by channel.
    #[doc(hidden)]
    fn zip(self, other: Self, op: impl Fn(Self::Scalar, Self::Scalar) -> Self::Scalar) -> Self;
}

/// An operation on whole values, which a shader has as it is.
#[expect(missing_docs, reason = "the functions of the same names document these")]
#[derive(Clone, Copy)]
pub enum Whole {
    /// Of linear algebra.
    Product,
    Transpose,
    Determinant,
    Inverse,
    /// An array's element, at an index that is within it.
    Element,
}

/// The operations of a back end. Each has its meaning from the built-in of the same name.
#[expect(missing_docs, reason = "the built-ins document these")]
pub trait Primitives: Copy {
    /// The result of a comparison.
    type Bool: Copy;

    /// Whether it records what is done, and computes nothing.
    const IS_TRACED: bool = false;

    /// Whether it is several SIMD vectors in lock step, for each of which a formula is compiled again.
    const IS_INTERLEAVED: bool = false;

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
    fn op_cos(self) -> Self;
    fn op_tan(self) -> Self;
    fn op_exp(self) -> Self;
    fn op_log(self) -> Self;
    fn op_ceil(self) -> Self;
    fn op_sign(self) -> Self;
    fn op_pow(self, exponent: Self) -> Self;
    fn op_clamped_pow(self, exponent: Self) -> Self;
    fn op_mul_add(self, factor: Self, addend: Self) -> Self;
    fn op_mix(self, other: Self, t: Self) -> Self;
    fn op_dot<const N: usize>(a: [Self; N], b: [Self; N]) -> Self;
    fn op_cross(a: [Self; 3], b: [Self; 3]) -> [Self; 3];
    fn op_less(self, other: Self) -> Self::Bool;
    fn op_at_most(self, other: Self) -> Self::Bool;
    fn op_equal(self, other: Self) -> Self::Bool;
    fn op_and(a: Self::Bool, b: Self::Bool) -> Self::Bool;
    fn op_or(a: Self::Bool, b: Self::Bool) -> Self::Bool;
    fn op_not(mask: Self::Bool) -> Self::Bool;
    fn op_select(mask: Self::Bool, yes: Self, no: Self) -> Self;

    /// The sine and the cosine of one angle, which SIMD computes faster together.
    #[inline(always)]
    fn op_sin_cos(self) -> [Self; 2] {
        [self.op_sin(), self.op_cos()]
    }

    /// An operator on the bits of two scalars. One that has a single operand gets it twice.
    fn op_bits<O: Operator>(self, other: Self) -> Self;

    /// A comparison of two integers, whose operator gives the bits of 1.0 or of 0.0.
    #[inline(always)]
    fn op_compare<O: Operator>(self, other: Self) -> Self::Bool {
        self.op_constant(0.0).op_less(self.op_bits::<O>(other))
    }

    /// The same bits as another kind of number.
    #[inline(always)]
    fn op_bitcast(self, _to: Number) -> Self {
        self
    }

    /// What `compute` gives. The tracer records the one operation instead.
    #[inline(always)]
    fn op_whole<T: Value<Scalar = Self>>(
        _op: Whole,
        _a: impl Value<Scalar = Self>,
        _b: impl Value<Scalar = Self>,
        compute: impl FnOnce() -> T,
    ) -> T {
        compute()
    }

    /// The element at an index that is the same in every lane.
    #[inline(always)]
    fn op_element<T: Value<Scalar = Self>, const N: usize>(array: &[T; N], index: usize) -> T {
        array[index]
    }

    /// What `F` gives for an element of a short array, if all is uniform. It is then worked out for each
    /// element as a scalar, which the optimiser moves out of the loops around it.
    #[inline(always)]
    fn op_of_element<
        F: Formula,
        T: Value<Scalar = Self>,
        U: Value<Scalar = Self>,
        const N: usize,
    >(
        _array: &[T; N],
        _index: impl Value<Scalar = Self>,
    ) -> Option<U> {
        None
    }

    /// The change from one pixel to the next. A point that stands alone has none.
    #[inline(always)]
    fn op_fwidth(self) -> Self {
        self.op_constant(0.0)
    }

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

    /// Runs a body that SIMD compiles by itself, once, and only then may inline.
    #[inline(always)]
    fn op_outlined<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    /// Runs a formula on one or two vectors at a time, where [`Self::IS_INTERLEAVED`].
    fn op_each_vector<F: Formula, const IN: usize, const OUT: usize>(
        _arguments: [Self; IN],
    ) -> [Self; OUT] {
        unreachable!("only interleaved lanes have several vectors")
    }

    /// False only if the mask is known to hold in no lane.
    fn op_any(mask: Self::Bool) -> bool;

    /// False only if it is known to be above `bound` in no lane.
    #[inline(always)]
    fn op_any_above(self, bound: f32) -> bool {
        Self::op_any(self.op_greater(self.op_constant(bound)))
    }

    /// The same for below.
    #[inline(always)]
    fn op_any_below(self, bound: f32) -> bool {
        Self::op_any(self.op_less(self.op_constant(bound)))
    }

    #[inline(always)]
    fn op_greater(self, other: Self) -> Self::Bool {
        other.op_less(self)
    }

    #[inline(always)]
    fn op_at_least(self, other: Self) -> Self::Bool {
        other.op_at_most(self)
    }

    /// The clamped power of a base that stops at 1. The CPU computes just that; a shader saves
    /// time by leaving out the exact results at 0 and 1.
    #[inline(always)]
    fn op_loose_pow(self, exponent: Self) -> Self {
        self.op_min(self.op_constant(1.0)).op_clamped_pow(exponent)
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
/// Blanket impls would overlap with those for vectors.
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

        impl<$($generics)*> $crate::math::internal::Decompose<Self> for $ty {
            const SHAPE: $crate::math::internal::Shape = $crate::math::internal::Shape::FLOAT;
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
            fn component(self, _index: usize) -> Self {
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
}

pub(crate) use impl_real;
