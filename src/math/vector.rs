//! The traits for vectors of two, three and four components.

use super::integer::{Integer, Word, floats};
use super::literal::{Arithmetic, Assigning, LeftLiteral};
use super::operand::Operands;
use super::swizzle::{Narrow, Swizzles2, Swizzles4, Widen};
use super::{Channels, Join, Matrix, Operand, Real, Value};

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
    AnyVector<Plain = glam::Vec3> + LeftOf<<Self as Vector>::Vec2> + LeftOf<<Self as Vector>::Vec4>
{
    /// The matching vector of two components: glam's `Vec2`.
    type Vec2: Vector2<Scalar = <Self as Value>::Scalar, Mat2 = Self::Mat2>
        + Widen<Self>
        + Swizzles2<Self::Vec2, Self, Self::Vec4>;
    /// The matching vector of four components: glam's `Vec4`.
    type Vec4: Vector4<Scalar = <Self as Value>::Scalar, Mat4 = Self::Mat4>
        + Narrow<Self>
        + Swizzles4<Self::Vec2, Self, Self::Vec4>;
    /// The matching matrix of two columns: glam's `Mat2`.
    type Mat2: Matrix<Self::Vec2, 2, Scalar = <Self as Value>::Scalar, Plain = glam::Mat2>;
    /// The matching matrix of three columns: glam's `Mat3`.
    type Mat3: Matrix<Self, 3, Scalar = <Self as Value>::Scalar, Plain = glam::Mat3>;
    /// The matching matrix of four columns: glam's `Mat4`.
    type Mat4: Matrix<Self::Vec4, 4, Scalar = <Self as Value>::Scalar, Plain = glam::Mat4>;

    /// A vector from its components. All but one may be literals.
    #[inline(always)]
    fn new<X, Y, Z>(x: X, y: Y, z: Z) -> Self
    where
        X: Operand<Self::Scalar>,
        Y: Operand<Self::Scalar>,
        Z: Operand<Self::Scalar>,
        crate::__shader!(@and_type X Y Z): Operands<Self::Scalar>,
    {
        let like = crate::__shader!(@and x y z).context();
        Self::from_array([x.resolve(like), y.resolve(like), z.resolve(like)])
    }

    /// A vector from an array of its components.
    fn from_array(components: [Self::Scalar; 3]) -> Self;

    /// The nearest floats to these integers.
    #[inline(always)]
    fn from_integers<I: Word>(integers: Integer<I, Self::Scalar, 3>) -> Self {
        floats(integers)
    }

    /// The three components.
    fn to_array(self) -> [Self::Scalar; 3];

    /// A vector of two components. One may be a literal.
    #[inline(always)]
    fn vec2<X: Operand<Self::Scalar>, Y: Operand<Self::Scalar>>(x: X, y: Y) -> Self::Vec2
    where
        crate::__shader!(@and_type X Y): Operands<Self::Scalar>,
    {
        Vector2::new(x, y)
    }

    /// A vector with three equal components.
    #[inline(always)]
    fn splat(scalar: Self::Scalar) -> Self {
        Self::from_array([scalar; 3])
    }

    /// The first three components of a vector of four, such as a texel's colour.
    #[inline(always)]
    fn from_vec4(vector: Self::Vec4) -> Self {
        vector.truncate()
    }

    /// A constant vector on the same back end as `self`, such as a fixed tint.
    #[inline(always)]
    fn lift3(self, x: f32, y: f32, z: f32) -> Self {
        Self::from_array([self.lift(x), self.lift(y), self.lift(z)])
    }

    /// The first two components.
    #[inline(always)]
    fn truncate(self) -> Self::Vec2 {
        Vector2::from_array([self.x(), self.y()])
    }

    /// With a fourth component.
    #[inline(always)]
    fn extend(self, w: impl Operand<Self::Scalar>) -> Self::Vec4 {
        Vector4::from_array([self.x(), self.y(), self.z(), w.resolve(self.x())])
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
pub trait Vector2: AnyVector<Plain = glam::Vec2> + LeftOf<<Self as Vector2>::Vec3> {
    /// The matching vector of three components: glam's `Vec3`.
    type Vec3: Vector<Scalar = <Self as Value>::Scalar, Vec2 = Self>;
    /// The matching matrix: glam's `Mat2`.
    type Mat2: Matrix<Self, 2, Scalar = <Self as Value>::Scalar, Plain = glam::Mat2>;

    /// A vector from its components. All but one may be literals.
    #[inline(always)]
    fn new<X, Y>(x: X, y: Y) -> Self
    where
        X: Operand<Self::Scalar>,
        Y: Operand<Self::Scalar>,
        crate::__shader!(@and_type X Y): Operands<Self::Scalar>,
    {
        let like = crate::__shader!(@and x y).context();
        Self::from_array([x.resolve(like), y.resolve(like)])
    }

    /// A vector from an array of its components.
    fn from_array(components: [Self::Scalar; 2]) -> Self;

    /// The nearest floats to these integers.
    #[inline(always)]
    fn from_integers<I: Word>(integers: Integer<I, Self::Scalar, 2>) -> Self {
        floats(integers)
    }

    /// The two components.
    fn to_array(self) -> [Self::Scalar; 2];

    /// A vector with two equal components.
    #[inline(always)]
    fn splat(scalar: Self::Scalar) -> Self {
        Self::from_array([scalar; 2])
    }

    /// A constant vector on the same back end as `self`.
    #[inline(always)]
    fn lift2(self, x: f32, y: f32) -> Self {
        Self::from_array([self.lift(x), self.lift(y)])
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
pub trait Vector4: AnyVector<Plain = glam::Vec4> + LeftOf<<Self as Vector4>::Vec3> {
    /// The matching vector of three components: glam's `Vec3`.
    type Vec3: Vector<Scalar = <Self as Value>::Scalar, Vec4 = Self>;
    /// The matching matrix: glam's `Mat4`.
    type Mat4: Matrix<Self, 4, Scalar = <Self as Value>::Scalar, Plain = glam::Mat4>;

    /// A vector from its components. All but one may be literals.
    #[inline(always)]
    fn new<X, Y, Z, W>(x: X, y: Y, z: Z, w: W) -> Self
    where
        X: Operand<Self::Scalar>,
        Y: Operand<Self::Scalar>,
        Z: Operand<Self::Scalar>,
        W: Operand<Self::Scalar>,
        crate::__shader!(@and_type X Y Z W): Operands<Self::Scalar>,
    {
        let like = crate::__shader!(@and x y z w).context();
        Self::from_array([x.resolve(like), y.resolve(like), z.resolve(like), w.resolve(like)])
    }

    /// A vector from an array of its components.
    fn from_array(components: [Self::Scalar; 4]) -> Self;

    /// The nearest floats to these integers.
    #[inline(always)]
    fn from_integers<I: Word>(integers: Integer<I, Self::Scalar, 4>) -> Self {
        floats(integers)
    }

    /// The four components.
    fn to_array(self) -> [Self::Scalar; 4];

    /// A vector with four equal components.
    #[inline(always)]
    fn splat(scalar: Self::Scalar) -> Self {
        Self::from_array([scalar; 4])
    }

    /// A vector of three with a fourth component.
    #[inline(always)]
    fn from_vec3(vector: Self::Vec3, w: impl Operand<Self::Scalar>) -> Self {
        Self::from_array([vector.x(), vector.y(), vector.z(), w.resolve(vector.x())])
    }

    /// A constant vector on the same back end as `self`.
    #[inline(always)]
    fn lift4(self, x: f32, y: f32, z: f32, w: f32) -> Self {
        Self::from_array([self.lift(x), self.lift(y), self.lift(z), self.lift(w)])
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
            use $crate::math::internal::{Decompose, Number, Primitives, Shape, Sink};
            use $crate::math::*;

            impl<$($generics)*> Value for $ty {
                type Scalar = $scalar;
            }

            impl<$($generics)*> Decompose<$scalar> for $ty {
                const SHAPE: Shape = Shape::Vector(Number::Float, $len);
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

                #[inline(always)]
                fn component(self, index: usize) -> $scalar {
                    self[index]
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
                fn from_array(components: [$scalar; $len]) -> Self {
                    Self::from(components)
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
