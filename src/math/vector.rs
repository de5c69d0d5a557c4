//! The traits for vectors of two, three and four components.
//!
//! Each `new` has a comment at the end of its line, since the compiler quotes that line to a user
//! who passes it a literal.

use super::literal::{Arithmetic, Assigning, LeftLiteral};
use super::{Channels, Join, Operand, Real, Value};

/// Implies that a scalar or a literal can stand on the left of the vector `W`.
pub trait LeftOf<W>:
    Value<Scalar: Real + Arithmetic<W, W> + Operand<W> + Join<W, Output = W>> + LeftLiteral<W>
{
}

impl<T, W> LeftOf<W> for T where
    T: Value<Scalar: Real + Arithmetic<W, W> + Operand<W> + Join<W, Output = W>> + LeftLiteral<W>
{
}

/// A vector of any size: what [`dot`](super::dot), [`length`](super::length) and their like take.
/// Sealed.
///
/// The operators work per channel, and take a scalar or a literal on either side.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading vector",
    note = "use glam's `Vec2`, `Vec3`, `Vec3A` or `Vec4`, by value; for a scalar's length write `abs`"
)]
pub trait AnyVector:
    Channels
    + LeftOf<Self>
    + Arithmetic<<Self as Value>::Scalar, Self>
    + Assigning<<Self as Value>::Scalar>
    + LeftLiteral<<Self as Value>::Scalar>
{
    /// See [`dot`](super::dot).
    #[doc(hidden)]
    fn op_dot(a: Self, b: Self) -> Self::Scalar;
}

/// Methods that each give one component.
macro_rules! components {
    ($($(#[$doc:meta])* $name:ident $index:literal)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        fn $name(self) -> Self::Scalar {
            self.to_array()[$index]
        }
    )*};
}

/// A direction, position or colour: glam's `Vec3` or `Vec3A`, SIMD lanes of them, or a vector
/// being traced into a shader. Sealed.
///
/// The operators work per channel, and take a scalar or a literal on either side.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading vector",
    note = "use `glam::Vec3` or `glam::Vec3A`, by value; for `DVec3` see `rimlight::reference`",
    note = "for the vectors of an older glam, enable the feature `glam-033` or `glam-032`",
    note = "a function of a `Vec2` or a `Vec4` alone is generic over `Vector2` or `Vector4`"
)]
pub trait Vector:
    AnyVector + LeftOf<<Self as Vector>::Vec2> + LeftOf<<Self as Vector>::Vec4>
{
    /// The matching vector of two components: glam's `Vec2`.
    type Vec2: Vector2<Scalar = <Self as Value>::Scalar>;
    /// The matching vector of four components: glam's `Vec4`.
    type Vec4: Vector4<Scalar = <Self as Value>::Scalar>;

    /// A vector from its components.
    fn new(x: Self::Scalar, y: Self::Scalar, z: Self::Scalar) -> Self; // For 1.0: `v.lift(1.0)`.

    /// The three components.
    fn to_array(self) -> [Self::Scalar; 3];

    /// A vector of two components.
    #[inline(always)]
    fn vec2(x: Self::Scalar, y: Self::Scalar) -> Self::Vec2 {
        Vector2::new(x, y)
    }

    /// A vector with three equal components.
    #[inline(always)]
    fn splat(scalar: Self::Scalar) -> Self {
        Self::new(scalar, scalar, scalar)
    }

    /// The first three components of a vector of four, such as a texel's colour.
    #[inline(always)]
    fn from_vec4(vector: Self::Vec4) -> Self {
        Self::new(vector.x(), vector.y(), vector.z())
    }

    /// A constant vector on the same back end as `self`, such as a fixed tint.
    #[inline(always)]
    fn lift3(self, x: f32, y: f32, z: f32) -> Self {
        Self::new(self.lift(x), self.lift(y), self.lift(z))
    }

    /// The first two components.
    #[inline(always)]
    fn truncate(self) -> Self::Vec2 {
        Self::vec2(self.x(), self.y())
    }

    /// With a fourth component.
    #[inline(always)]
    fn extend(self, w: impl Operand<Self::Scalar>) -> Self::Vec4 {
        Vector4::new(self.x(), self.y(), self.z(), w.resolve(self.x()))
    }

    components! {
        /// The first component, or red.
        x 0
        /// The second component, or green.
        y 1
        /// The third component, or blue.
        z 2
    }
}

/// Texture coordinates or a point in a picture: glam's `Vec2`, or its like on another back end.
/// Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading vector of two components",
    note = "use `glam::Vec2`, by value"
)]
pub trait Vector2: AnyVector + LeftOf<<Self as Vector2>::Vec3> {
    /// The matching vector of three components: glam's `Vec3`.
    type Vec3: Vector<Scalar = <Self as Value>::Scalar>;

    /// A vector from its components.
    fn new(x: Self::Scalar, y: Self::Scalar) -> Self; // For 1.0: `v.lift(1.0)`.

    /// The two components.
    fn to_array(self) -> [Self::Scalar; 2];

    /// A vector with two equal components.
    #[inline(always)]
    fn splat(scalar: Self::Scalar) -> Self {
        Self::new(scalar, scalar)
    }

    /// A constant vector on the same back end as `self`.
    #[inline(always)]
    fn lift2(self, x: f32, y: f32) -> Self {
        Self::new(self.lift(x), self.lift(y))
    }

    /// With a third component.
    #[inline(always)]
    fn extend(self, z: impl Operand<Self::Scalar>) -> Self::Vec3 {
        Vector::new(self.x(), self.y(), z.resolve(self.x()))
    }

    components! {
        /// The first component, or u.
        x 0
        /// The second component, or v.
        y 1
    }
}

/// A colour with alpha, or a point in clip space: glam's `Vec4`, or its like on another back end.
/// Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading vector of four components",
    note = "use `glam::Vec4`, by value"
)]
pub trait Vector4: AnyVector + LeftOf<<Self as Vector4>::Vec3> {
    /// The matching vector of three components: glam's `Vec3`.
    type Vec3: Vector<Scalar = <Self as Value>::Scalar>;

    /// A vector from its components.
    fn new(x: Self::Scalar, y: Self::Scalar, z: Self::Scalar, w: Self::Scalar) -> Self; // `lift` 1.0.

    /// The four components.
    fn to_array(self) -> [Self::Scalar; 4];

    /// A vector with four equal components.
    #[inline(always)]
    fn splat(scalar: Self::Scalar) -> Self {
        Self::new(scalar, scalar, scalar, scalar)
    }

    /// A vector of three with a fourth component.
    #[inline(always)]
    fn from_vec3(vector: Self::Vec3, w: impl Operand<Self::Scalar>) -> Self {
        Self::new(vector.x(), vector.y(), vector.z(), w.resolve(vector.x()))
    }

    /// A constant vector on the same back end as `self`.
    #[inline(always)]
    fn lift4(self, x: f32, y: f32, z: f32, w: f32) -> Self {
        Self::new(self.lift(x), self.lift(y), self.lift(z), self.lift(w))
    }

    /// The first three components.
    #[inline(always)]
    fn truncate(self) -> Self::Vec3 {
        Vector::new(self.x(), self.y(), self.z())
    }

    components! {
        /// The first component, or red.
        x 0
        /// The second component, or green.
        y 1
        /// The third component, or blue.
        z 2
        /// The fourth component, or alpha.
        w 3
    }
}

/// Implements a vector trait for a type that has the operators, can be indexed, and converts from
/// an array of its components. `layout` has more methods for its `Decompose`.
macro_rules! impl_vector {
    (
        $Trait:ident[$($generics:tt)*] for $ty:ty, scalar $scalar:ty, plain $plain:ty,
        components [$len:literal: $($name:ident $index:literal)+],
        siblings { $($sibling:ident = $sibling_ty:ty),+ } $(, layout { $($layout:tt)* })?
    ) => {
        const _: () = {
            use $crate::math::internal::{Decompose, Primitives, Sink, Type};
            use $crate::math::*;

            impl<$($generics)*> Value for $ty {
                type Scalar = $scalar;
            }

            impl<$($generics)*> Decompose<$scalar> for $ty {
                const TYPE: Type = Type::Vector($len);
                type Plain = $plain;

                #[inline(always)]
                fn build(first: usize, component: impl Fn(usize) -> $scalar + Copy) -> Self {
                    Self::from([$(component(first + $index)),+])
                }

                #[inline(always)]
                fn visit(self, first: usize, sink: &mut impl Sink<$scalar>) {
                    $(sink.put(first + $index, self[$index]);)+
                }

                #[inline(always)]
                fn first_component(self) -> $scalar {
                    self[0]
                }

                $($($layout)*)?
            }

            impl_operand!([$($generics)*] $ty);

            impl<$($generics)*> Channels for $ty {
                #[inline(always)]
                fn filled(self, scalar: $scalar) -> Self {
                    Self::from([scalar; $len])
                }

                #[inline(always)]
                fn zip(self, other: Self, op: impl Fn($scalar, $scalar) -> $scalar) -> Self {
                    Self::from([$(op(self[$index], other[$index])),+])
                }
            }

            impl<$($generics)*> AnyVector for $ty {
                #[inline(always)]
                fn op_dot(a: Self, b: Self) -> $scalar {
                    Primitives::op_dot([$(a[$index]),+], [$(b[$index]),+])
                }
            }

            impl<$($generics)*> $Trait for $ty {
                $(type $sibling = $sibling_ty;)+

                #[inline(always)]
                fn new($($name: $scalar),+) -> Self {
                    Self::from([$($name),+])
                }

                #[inline(always)]
                fn to_array(self) -> [$scalar; $len] {
                    [$(self[$index]),+]
                }
            }
        };
    };
}

pub(crate) use impl_vector;
