//! The vector trait, and the vector of the back ends that glam does not cover.

use super::literal::{Arithmetic, LeftLiteral};
use super::value::{Layout, Sink, Type};
use super::{Channels, Real, Value, impl_operand};
use core::ops::{Add, Div, Mul, Neg, Sub};

/// A direction, position or colour: glam's `Vec3` or `Vec3A`, SIMD lanes of them, or a vector
/// being traced into a shader. Sealed.
///
/// The operators work per channel, and take a scalar or a literal on either side.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading vector",
    note = "use `glam::Vec3` or `glam::Vec3A`, by value; for `DVec3` see `rimlight::reference`",
    note = "for the vectors of an older glam, enable the feature `glam-033` or `glam-032`"
)]
pub trait Vector:
    Channels<Scalar: Real + Arithmetic<Self, Self>>
    + Arithmetic<<Self as Value>::Scalar, Self>
    + LeftLiteral<<Self as Value>::Scalar>
{
    /// The matching vector of two components: glam's `Vec2`.
    type Vec2: Value<Scalar = <Self as Value>::Scalar>;

    /// A vector from its components.
    fn new(x: Self::Scalar, y: Self::Scalar, z: Self::Scalar) -> Self;

    /// A vector of two components.
    fn vec2(x: Self::Scalar, y: Self::Scalar) -> Self::Vec2;

    /// The three components.
    fn to_array(self) -> [Self::Scalar; 3];

    /// A vector with three equal components.
    #[inline(always)]
    fn splat(scalar: Self::Scalar) -> Self {
        Self::new(scalar, scalar, scalar)
    }

    /// A constant vector on the same back end as `self`, such as a fixed tint.
    #[inline(always)]
    fn lift3(self, x: f32, y: f32, z: f32) -> Self {
        Self::new(self.lift(x), self.lift(y), self.lift(z))
    }

    /// The first component, or red.
    #[inline(always)]
    fn x(self) -> Self::Scalar {
        self.to_array()[0]
    }

    /// The second component, or green.
    #[inline(always)]
    fn y(self) -> Self::Scalar {
        self.to_array()[1]
    }

    /// The third component, or blue.
    #[inline(always)]
    fn z(self) -> Self::Scalar {
        self.to_array()[2]
    }
}

/// Implements [`Value`] for a vector that converts to and from an array of its components.
macro_rules! impl_layout {
    ([$($generics:tt)*] $ty:ty, $scalar:ty, $plain:ty, $len:literal: $($index:literal)* $({ $($more:tt)* })?) => {
        impl<$($generics)*> Value for $ty {
            type Scalar = $scalar;
        }

        impl<$($generics)*> Layout<$scalar> for $ty {
            const TYPE: Type = Type::Vector($len);
            type Plain = $plain;

            #[inline(always)]
            fn build(first: usize, component: impl Fn(usize) -> $scalar + Copy) -> Self {
                Self::from([$(component(first + $index)),*])
            }

            #[inline(always)]
            fn visit(self, first: usize, sink: &mut impl Sink<$scalar>) {
                $(sink.put(first + $index, self[$index]);)*
            }

            #[inline(always)]
            fn first_component(self) -> $scalar {
                self[0]
            }

            $($($more)*)?
        }
    };
}

/// Implements [`Vector`] for such a type, given the operators.
macro_rules! impl_vector {
    ([$($generics:tt)*] $ty:ty, $scalar:ty, $vec2:ty, $more:tt $(where $($bounds:tt)*)?) => {
        impl_layout!([$($generics)*] $ty, $scalar, glam::Vec3, 3: 0 1 2 $more);
        impl_operand!([$($generics)*] $ty, $scalar);

        impl<$($generics)*> Channels for $ty {
            #[inline(always)]
            fn filled(self, scalar: $scalar) -> Self {
                Self::from([scalar; 3])
            }

            #[inline(always)]
            fn zip(self, other: Self, op: impl Fn($scalar, $scalar) -> $scalar) -> Self {
                Self::from([op(self[0], other[0]), op(self[1], other[1]), op(self[2], other[2])])
            }
        }

        impl<$($generics)*> Vector for $ty $(where $($bounds)*)? {
            type Vec2 = $vec2;

            #[inline(always)]
            fn new(x: $scalar, y: $scalar, z: $scalar) -> Self {
                Self::from([x, y, z])
            }

            #[inline(always)]
            fn vec2(x: $scalar, y: $scalar) -> $vec2 {
                <$vec2>::from([x, y])
            }

            #[inline(always)]
            fn to_array(self) -> [$scalar; 3] {
                [self[0], self[1], self[2]]
            }
        }
    };
}

pub(super) use {impl_layout, impl_vector};

/// Three SIMD or traced scalars.
#[derive(Clone, Copy)]
pub struct Triple<R>(pub [R; 3]);

impl<R> From<[R; 3]> for Triple<R> {
    #[inline(always)]
    fn from(components: [R; 3]) -> Self {
        Self(components)
    }
}

impl<R> core::ops::Index<usize> for Triple<R> {
    type Output = R;

    #[inline(always)]
    fn index(&self, index: usize) -> &R {
        &self.0[index]
    }
}

impl_layout!([R: Real] [R; 2], R, glam::Vec2, 2: 0 1);
impl_vector!([R: Real] Triple<R>, R, [R; 2], {} where R: Arithmetic<Self, Self>, Self: Arithmetic<R, Self>);

macro_rules! operators {
    ($($Op:ident $op:ident),*) => {$(
        impl<R: Real> $Op for Triple<R> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, Self([x, y, z]): Self) -> Self {
                Self([self[0].$op(x), self[1].$op(y), self[2].$op(z)])
            }
        }

        impl<R: Real> $Op<f32> for Triple<R> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, literal: f32) -> Self {
                self.$op(Self([self.lift(literal); 3]))
            }
        }

        impl<R: Real> $Op<Triple<R>> for f32 {
            type Output = Triple<R>;

            #[inline(always)]
            fn $op(self, vector: Triple<R>) -> Triple<R> {
                Triple([vector.lift(self); 3]).$op(vector)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl<R: Real> Neg for Triple<R> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self([-self[0], -self[1], -self[2]])
    }
}
