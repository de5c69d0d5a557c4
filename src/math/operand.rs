//! What may stand where a scalar or a vector is wanted: a literal, a constant, or a scalar beside a
//! vector.

use super::{Channels, Constant, Real, Value};

/// A `T`, or what stands for one in every channel: an `f32` literal, a [`Constant`], or a scalar
/// beside a vector. Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot stand for a `{T}`",
    note = "pass a `{T}` or an `f32`; write whole numbers as `2.0`",
    note = "an integer becomes a float by `to_float`, and a float an integer by `to_int` or `to_uint`"
)]
pub trait Operand<T>: Copy {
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

/// Two operands of which either may be a literal, a [`Constant`], or a scalar beside a vector.
/// Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` and `{B}` cannot be operands together",
    note = "pass scalars, vectors of one size, or `f32` literals; write whole numbers as `2.0`"
)]
pub trait Join<B>: Copy {
    /// The wider of the two types.
    type Output;

    /// Both in that type. Debug builds do not inline it, since there each temporary keeps a stack
    /// slot of its own.
    #[doc(hidden)]
    fn join(self, other: B) -> [Self::Output; 2];
}

impl<T: Channels> Join<T> for f32 {
    type Output = T;

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn join(self, other: T) -> [T; 2] {
        [self.resolve(other), other]
    }
}

impl<T: Channels> Join<T> for Constant {
    type Output = T;

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn join(self, other: T) -> [T; 2] {
        [self.resolve(other), other]
    }
}

/// Two constants keep their names until a third operand says which back end is running.
impl Join<Self> for Constant {
    type Output = Self;

    #[inline(always)]
    fn join(self, other: Self) -> [Self; 2] {
        [self, other]
    }
}

impl_operand!(@constants [] f32);

/// Operands of which one at least is on the back end of `R`, and the others may be literals. Sealed.
#[diagnostic::on_unimplemented(
    message = "these operands do not say that they are on the back end of `{R}`",
    note = "pass shading scalars and literals, and not literals alone: write one of them as \
            `x.lift(0.5)`, with any value `x` in hand"
)]
pub trait Operands<R> {
    /// Any scalar of that back end.
    fn context(self) -> R;
}

#[diagnostic::do_not_recommend]
impl<T: BackEnd<Scalar: Is<R>>, R> Operands<R> for T {
    #[inline(always)]
    fn context(self) -> R {
        self.like().same()
    }
}

/// The type `R` itself. Unlike `Scalar = R`, this bound fails with the advice of [`Operands`].
pub trait Is<R> {
    /// `self`.
    fn same(self) -> R;
}

impl<R> Is<R> for R {
    #[inline(always)]
    fn same(self) -> R {
        self
    }
}

/// What is on some back end. A literal is on that of `f32`.
pub trait BackEnd {
    /// The back end's scalar.
    type Scalar;
    /// Any scalar of that back end.
    fn like(self) -> Self::Scalar;
}

impl<T: Value> BackEnd for T {
    type Scalar = T::Scalar;

    #[inline(always)]
    fn like(self) -> T::Scalar {
        self.first_component()
    }
}

/// An operand, and those after it.
pub struct And<A, B>(pub A, pub B);

impl<A: BackEnd<Scalar: Join<B::Scalar, Output = R>>, B: BackEnd, R: Real> BackEnd for And<A, B> {
    type Scalar = R;

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn like(self) -> R {
        self.0.like().join(self.1.like())[0]
    }
}

/// An operand as the `T` that it stands for, on the back end of `like`.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn resolved<T: Value>(operand: impl Operand<T>, like: T::Scalar) -> T {
    operand.resolve(T::build(
        0,
        #[inline(always)]
        |_| like,
    ))
}

/// Lets a type stand for itself where a literal may, and beside literals and constants. `f32` is
/// its own literal, so a blanket impl would overlap with those above.
macro_rules! impl_operand {
    ([$($generics:tt)*] $ty:ty) => {
        impl<$($generics)*> $crate::math::Operand<Self> for $ty {
            #[inline(always)]
            fn resolve(self, _like: Self) -> Self {
                self
            }
        }

        $crate::math::impl_operand!(@first [$($generics)*] $ty, Self);
        $crate::math::impl_operand!(@first [$($generics)*] $ty, f32);
        $crate::math::impl_operand!(@constants [$($generics)*] $ty);
    };
    (@first [$($generics:tt)*] $ty:ty, $second:ty) => {
        impl<$($generics)*> $crate::math::Join<$second> for $ty {
            type Output = Self;

            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn join(self, second: $second) -> [Self; 2] {
                [self, $crate::math::Operand::resolve(second, self)]
            }
        }
    };
    (@constants $generics:tt $ty:ty) => {
        $crate::math::impl_operand!(@first $generics $ty, $crate::math::Constant);
        $crate::math::impl_operand!(@constant $generics $ty, Add add);
        $crate::math::impl_operand!(@constant $generics $ty, Sub sub);
        $crate::math::impl_operand!(@constant $generics $ty, Mul mul);
        $crate::math::impl_operand!(@constant $generics $ty, Div div);
    };
    (@constant [$($generics:tt)*] $ty:ty, $Op:ident $op:ident) => {
        impl<$($generics)*> core::ops::$Op<$crate::math::Constant> for $ty {
            type Output = Self;

            #[inline(always)]
            fn $op(self, constant: $crate::math::Constant) -> Self {
                core::ops::$Op::<Self>::$op(self, $crate::math::Operand::resolve(constant, self))
            }
        }
    };
}

pub(crate) use impl_operand;
