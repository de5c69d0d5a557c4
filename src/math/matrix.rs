//! Square matrices, as their columns.

use super::real::{Primitives, Whole};
use super::shape::Shape;
use super::value::{Decompose, Sink};
use super::{AnyVector, Real, Value};
use core::convert::identity;
use core::ops::{Add, Mul, Sub};

/// A square matrix of any size: what [`transpose`], [`determinant`] and [`inverse`] take. Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading matrix",
    note = "use glam's `Mat2`, `Mat3` or `Mat4`, by value"
)]
pub trait AnyMatrix:
    Value
    + Add<Self, Output = Self>
    + Sub<Self, Output = Self>
    + Mul<Self, Output = Self>
    + Mul<f32, Output = Self>
    + Mul<<Self as Value>::Scalar, Output = Self>
{
}

/// A matrix of `N` columns of the type `V`: glam's `Mat2`, `Mat3` or `Mat4`, or its like on another back
/// end. Write its type as `V::Mat3` and so on. Sealed.
///
/// It multiplies a vector, a matrix, a scalar or a literal on its right, and two are added and
/// subtracted. For a shader's `v * m`, write `transpose(m) * v`.
///
/// ```
/// use rimlight::{glam::{Mat2, Vec2}, math::*};
///
/// shader!(
///     /// A turn against the clock.
///     fn turned<V: Vector2>(matrix: V::Mat2, point: V) -> V {
///         let quarter = V::Mat2::from_columns([V::new(point.lift(0.0), 1.0), V::new(point.lift(-1.0), 0.0)]);
///         quarter * matrix * point
///     }
/// );
///
/// assert_eq!(turned(Mat2::IDENTITY, Vec2::X), Vec2::Y);
/// ```
pub trait Matrix<V: Value<Scalar = <Self as Value>::Scalar>, const N: usize>:
    AnyMatrix + Mul<V, Output = V>
{
    /// A matrix from its columns.
    #[inline(always)]
    fn from_columns(columns: [V; N]) -> Self {
        Self::build(
            0,
            #[inline(always)]
            |at| columns.component(at),
        )
    }

    /// Its columns.
    #[inline(always)]
    fn columns(self) -> [V; N] {
        Decompose::build(
            0,
            #[inline(always)]
            |at| self.component(at),
        )
    }
}

/// The matrix whose columns are the rows of this one.
#[inline(always)]
#[must_use]
pub fn transpose<M: AnyMatrix>(matrix: M) -> M {
    let len = const { M::SHAPE.count() };
    Primitives::op_whole(
        Whole::Transpose,
        matrix,
        matrix,
        #[inline(always)]
        || {
            M::build(
                0,
                #[inline(always)]
                |at| matrix.component(at % len * len + at / len),
            )
        },
    )
}

/// The determinant.
#[inline(always)]
#[must_use]
pub fn determinant<M: AnyMatrix>(matrix: M) -> M::Scalar {
    Primitives::op_whole(
        Whole::Determinant,
        matrix,
        matrix,
        #[inline(always)]
        || {
            let (mut sum, mut row) = (matrix.component(0) * cofactor(matrix, 0, 0), 1);
            while row < const { M::SHAPE.count() } {
                (sum, row) = (sum + matrix.component(row) * cofactor(matrix, 0, row), row + 1);
            }
            sum
        },
    )
}

/// The inverse, of a matrix whose determinant is not 0.
#[inline(always)]
#[must_use]
pub fn inverse<M: AnyMatrix>(matrix: M) -> M {
    let len = const { M::SHAPE.count() };
    Primitives::op_whole(
        Whole::Inverse,
        matrix,
        matrix,
        #[inline(always)]
        || {
            let determinant = determinant(matrix);
            M::build(
                0,
                #[inline(always)]
                |at| cofactor(matrix, at % len, at / len) / determinant,
            )
        },
    )
}

/// An element's cofactor. Its minor is expanded along the first column, in the order that bounds
/// assume.
#[inline(always)]
fn cofactor<M: AnyMatrix>(matrix: M, column: usize, row: usize) -> M::Scalar {
    let len = const { M::SHAPE.count() };
    // Only a closure that is an argument can have an attribute.
    let at = identity(
        #[inline(always)]
        |i: usize, j: usize| {
            matrix.component((i + usize::from(i >= column)) * len + j + usize::from(j >= row))
        },
    );
    let of_two = identity(
        #[inline(always)]
        |i: usize, [j, k]: [usize; 2]| at(i, j) * at(i + 1, k) - at(i, k) * at(i + 1, j),
    );
    let minor = match len {
        2 => at(0, 0),
        3 => of_two(0, [0, 1]),
        _ => {
            at(0, 0) * of_two(1, [1, 2]) - at(0, 1) * of_two(1, [0, 2])
                + at(0, 2) * of_two(1, [0, 1])
        }
    };
    if (column + row).is_multiple_of(2) { minor } else { -minor }
}

/// The matrices of the back ends that glam does not cover.
#[derive(Clone, Copy)]
pub struct Columns<V, const N: usize>([V; N]);

/// glam's matrix of this many columns.
pub trait Square<const N: usize> {
    /// That matrix.
    type Matrix;
}

impl Square<2> for () {
    type Matrix = glam::Mat2;
}

impl Square<3> for () {
    type Matrix = glam::Mat3;
}

impl Square<4> for () {
    type Matrix = glam::Mat4;
}

impl<R: Real, V: Value<Scalar = R>, const N: usize> Value for Columns<V, N>
where
    (): Square<N>,
{
    type Scalar = R;
}

impl<R: Copy, V: Decompose<R>, const N: usize> Decompose<R> for Columns<V, N>
where
    (): Square<N>,
{
    const SHAPE: Shape = Shape::Matrix(N);
    type Plain = <() as Square<N>>::Matrix;

    #[inline(always)]
    fn build(first: usize, component: impl Fn(usize) -> R + Copy) -> Self {
        Self(Decompose::build(first, component))
    }

    #[inline(always)]
    fn visit(self, first: usize, sink: &mut impl Sink<R>) {
        self.0.visit(first, sink);
    }

    #[inline(always)]
    fn first_component(self) -> R {
        self.0.first_component()
    }

    #[inline(always)]
    fn component(self, index: usize) -> R {
        self.0.component(index)
    }
}

impl<V: AnyVector, const N: usize> Columns<V, N>
where
    (): Square<N>,
{
    /// The matrix with `op` applied to each column and its number.
    #[inline(always)]
    pub(crate) fn map(self, op: impl Fn(V, usize) -> V) -> Self {
        let (mut columns, mut index) = (self.0, 0);
        while index < N {
            columns[index] = op(columns[index], index);
            index += 1;
        }
        Self(columns)
    }

    /// The product with a vector, added up in glam's order.
    #[inline(always)]
    pub(crate) fn times(self, vector: V) -> V {
        Primitives::op_whole(
            Whole::Product,
            self,
            vector,
            #[inline(always)]
            || {
                let (mut sum, mut index) = (self.0[0] * vector.component(0), 1);
                while index < N {
                    (sum, index) = (sum + self.0[index] * vector.component(index), index + 1);
                }
                sum
            },
        )
    }
}

macro_rules! operators {
    ($($Op:ident $op:ident |$a:ident, $b:ident| $value:expr;)*) => {$(
        impl<V: AnyVector, const N: usize> $Op for Columns<V, N>
        where
            (): Square<N>,
        {
            type Output = Self;

            #[inline(always)]
            fn $op(self, $b: Self) -> Self {
                let $a = self;
                $value
            }
        }
    )*};
}

operators! {
    Add add |a, b| a.map(#[inline(always)] |column, index| column + b.0[index]);
    Sub sub |a, b| a.map(#[inline(always)] |column, index| column - b.0[index]);
    Mul mul |a, b| Primitives::op_whole(
        Whole::Product,
        a,
        b,
        #[inline(always)]
        || b.map(#[inline(always)] |column, _| a.times(column)),
    );
}

/// Makes [`Columns`] of a back end's vector its matrix.
#[cfg(feature = "simd")]
macro_rules! impl_matrix {
    ([$($generics:tt)*] $scalar:ty, $vector:ty, $len:literal) => {
        impl<$($generics)*> $crate::math::AnyMatrix for Columns<$vector, $len> {}

        impl<$($generics)*> $crate::math::Matrix<$vector, $len> for Columns<$vector, $len> {}

        impl<$($generics)*> core::ops::Mul<$vector> for Columns<$vector, $len> {
            type Output = $vector;

            #[inline(always)]
            fn mul(self, vector: $vector) -> $vector {
                self.times(vector)
            }
        }

        $crate::math::impl_matrix!(@scaled [$($generics)*] Columns<$vector, $len>, $scalar);
        $crate::math::impl_matrix!(@scaled [$($generics)*] Columns<$vector, $len>, f32);
    };
    (@scaled [$($generics:tt)*] $matrix:ty, $factor:ty) => {
        impl<$($generics)*> core::ops::Mul<$factor> for $matrix {
            type Output = Self;

            #[inline(always)]
            fn mul(self, factor: $factor) -> Self {
                self.map(#[inline(always)] |column, _| column * factor)
            }
        }
    };
}

#[cfg(feature = "simd")]
pub(crate) use impl_matrix;
