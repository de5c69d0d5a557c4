//! What may stand where a scalar or a vector is wanted: a literal, a constant, or a scalar beside a
//! vector.

use super::{Channels, Constant, Value};

/// A `T`, or what stands for one in every channel: an `f32` literal, a [`Constant`], or a scalar
/// beside a vector. Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot stand for a `{T}`",
    note = "pass a `{T}` or an `f32`; write whole numbers as `2.0`",
    note = "one argument decides the type, such as the `x` of `clamp` and `smoothstep`: write a literal \
            or a scalar there as `y.lift(0.5)` or `V::splat(x)`"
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
