//! The vectors of the back ends that glam does not cover: SIMD lanes, and the tracer.

use super::Real;
use core::ops::{Add, Div, Index, Mul, Neg, Sub};

macro_rules! vectors {
    ($($(#[$doc:meta])* $Name:ident[$len:literal: $($index:literal)+];)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $Name<R>(pub [R; $len]);

        impl<R> From<[R; $len]> for $Name<R> {
            #[inline(always)]
            fn from(components: [R; $len]) -> Self {
                Self(components)
            }
        }

        impl<R> Index<usize> for $Name<R> {
            type Output = R;

            #[inline(always)]
            fn index(&self, index: usize) -> &R {
                &self.0[index]
            }
        }

        impl<R: Real> Neg for $Name<R> {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                Self([$(-self[$index]),+])
            }
        }

        vectors!(@operators $Name[$($index)+] Add add);
        vectors!(@operators $Name[$($index)+] Sub sub);
        vectors!(@operators $Name[$($index)+] Mul mul);
        vectors!(@operators $Name[$($index)+] Div div);
    )*};
    (@operators $Name:ident[$($index:literal)+] $Op:ident $op:ident) => {
        impl<R: Real> $Op for $Name<R> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Self([$(self[$index].$op(other[$index])),+])
            }
        }

        impl<R: Real> $Op<f32> for $Name<R> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, literal: f32) -> Self {
                let lifted = self[0].lift(literal);
                Self([$(self[$index].$op(lifted)),+])
            }
        }

        impl<R: Real> $Op<$Name<R>> for f32 {
            type Output = $Name<R>;

            #[inline(always)]
            fn $op(self, vector: $Name<R>) -> $Name<R> {
                let lifted = vector[0].lift(self);
                $Name([$(lifted.$op(vector[$index])),+])
            }
        }
    };
}

vectors! {
    /// Two SIMD or traced scalars.
    Double[2: 0 1];
    /// Three SIMD or traced scalars.
    Triple[3: 0 1 2];
    /// Four SIMD or traced scalars.
    Quadruple[4: 0 1 2 3];
}

/// Makes a type with [`Primitives`](super::real::Primitives) and the operators a [`Real`] that
/// takes literals, and gives it its vectors and matrices.
#[cfg(feature = "simd")]
macro_rules! impl_back_end {
    ($generics:tt $ty:ty) => {
        const _: () = {
            use $crate::math::internal::{Columns, Double, Quadruple, Triple};
            use $crate::math::{impl_back_end, impl_matrix, impl_operand, impl_real, impl_vector};

            impl_real!($generics $ty);
            impl_operand!($generics $ty);
            impl_vector!(Vector2 $generics for Double<$ty>, scalar $ty, plain glam::Vec2,
                components [2: x 0 y 1],
                siblings { Vec3 = Triple<$ty>, Mat2 = Columns<Double<$ty>, 2> });
            impl_vector!(Vector $generics for Triple<$ty>, scalar $ty, plain glam::Vec3,
                components [3: x 0 y 1 z 2], siblings {
                    Vec2 = Double<$ty>, Vec4 = Quadruple<$ty>, Mat2 = Columns<Double<$ty>, 2>,
                    Mat3 = Columns<Triple<$ty>, 3>, Mat4 = Columns<Quadruple<$ty>, 4>
                });
            impl_vector!(Vector4 $generics for Quadruple<$ty>, scalar $ty, plain glam::Vec4,
                components [4: x 0 y 1 z 2 w 3],
                siblings { Vec3 = Triple<$ty>, Mat4 = Columns<Quadruple<$ty>, 4> });
            impl_matrix!($generics $ty, Double<$ty>, 2);
            impl_matrix!($generics $ty, Triple<$ty>, 3);
            impl_matrix!($generics $ty, Quadruple<$ty>, 4);
            impl_back_end!(@beside $generics $ty, Double<$ty>);
            impl_back_end!(@beside $generics $ty, Triple<$ty>);
            impl_back_end!(@beside $generics $ty, Quadruple<$ty>);
            impl_back_end!(@each literal $generics $ty, $ty);
            impl_back_end!(@each assign $generics $ty, $ty);
        };
    };

    // A scalar beside a vector serves for each component.
    (@beside [$($generics:tt)*] $ty:ty, $vector:ty) => {
        impl<$($generics)*> $crate::math::Operand<$vector> for $ty {
            #[inline(always)]
            fn resolve(self, like: $vector) -> $vector {
                $crate::math::Channels::filled(like, self)
            }
        }

        impl<$($generics)*> $crate::math::Join<$vector> for $ty {
            type Output = $vector;

            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn join(self, vector: $vector) -> [$vector; 2] {
                [$crate::math::Channels::filled(vector, self), vector]
            }
        }

        $crate::math::impl_operand!(@first [$($generics)*] $vector, $ty);
        impl_back_end!(@each scalar [$($generics)*] $ty, $vector);
        impl_back_end!(@each assign [$($generics)*] $ty, $vector);
    };

    (@each $rule:ident $generics:tt $ty:ty, $other:ty) => {
        impl_back_end!(@$rule $generics $ty, $other, Add add AddAssign add_assign);
        impl_back_end!(@$rule $generics $ty, $other, Sub sub SubAssign sub_assign);
        impl_back_end!(@$rule $generics $ty, $other, Mul mul MulAssign mul_assign);
        impl_back_end!(@$rule $generics $ty, $other, Div div DivAssign div_assign);
    };
    (@literal $generics:tt $ty:ty, $same:ty, $Op:ident $op:ident $($assign:ident)*) => {
        impl_back_end!(@scalar $generics f32, $ty, $Op $op);
    };
    (@scalar [$($generics:tt)*] $scalar:ty, $wide:ty, $Op:ident $op:ident $($assign:ident)*) => {
        impl<$($generics)*> core::ops::$Op<$scalar> for $wide {
            type Output = Self;

            #[inline(always)]
            fn $op(self, scalar: $scalar) -> Self {
                core::ops::$Op::$op(self, $crate::math::Operand::resolve(scalar, self))
            }
        }

        impl<$($generics)*> core::ops::$Op<$wide> for $scalar {
            type Output = $wide;

            #[inline(always)]
            fn $op(self, wide: $wide) -> $wide {
                core::ops::$Op::$op($crate::math::Operand::resolve(self, wide), wide)
            }
        }
    };
    (@assign [$($generics:tt)*] $ty:ty, $target:ty, $Op:ident $op:ident $Assign:ident $assign:ident) => {
        impl<$($generics)*, Rhs> core::ops::$Assign<Rhs> for $target
        where
            Self: core::ops::$Op<Rhs, Output = Self>,
        {
            #[inline(always)]
            fn $assign(&mut self, other: Rhs) {
                *self = core::ops::$Op::$op(*self, other);
            }
        }
    };
}

#[cfg(feature = "simd")]
pub(crate) use impl_back_end;
