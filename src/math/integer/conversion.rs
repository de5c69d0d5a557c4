//! Between floats and integers.

use super::Integer;
use super::operator::{FromFloat, FromInteger, ToFloat, Word};
use crate::math::real::Primitives;
use crate::math::shape::{Number, Shape};
use crate::math::value::Decompose;
use crate::math::{Channels, Real, Uint, Value};

/// A scalar or a vector of `N` components, in `f32` and glam's types. Sealed.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a shading scalar or vector")]
pub trait Components<const N: usize> {}

impl Components<1> for f32 {}
impl Components<2> for glam::Vec2 {}
impl Components<3> for glam::Vec3 {}
impl Components<4> for glam::Vec4 {}
impl<W, const N: usize> Components<N> for Integer<W, f32, N> {}

#[inline(always)]
fn converted<W: Word, T: Value, const N: usize>(x: T) -> Integer<W, T::Scalar, N> {
    Decompose::build(
        0,
        #[inline(always)]
        |at| {
            let own = x.component(at);
            match const { matches!(T::SHAPE, Shape::Vector(Number::Float, _)) } {
                true => own.op_bits::<FromFloat<W>>(own),
                false => own.op_bits::<FromInteger<W>>(own),
            }
        },
    )
}

/// A scalar or a vector as signed integers. A float is rounded towards 0, and stops at −2³¹ and at
/// 2147483520, the last float below 2³¹. An unsigned integer keeps its bits.
///
/// ```
/// use rimlight::{glam::{IVec2, vec2}, math::*};
///
/// let cell = to_int(floor(vec2(2.7, -0.5)));
/// assert_eq!(IVec2::from(cell), IVec2::new(2, -1));
/// ```
#[inline(always)]
#[must_use]
pub fn to_int<T: Value<Plain: Components<N>>, const N: usize>(x: T) -> Integer<i32, T::Scalar, N> {
    converted(x)
}

/// A scalar or a vector as unsigned integers. A float is rounded towards 0, and stops at 0 and at
/// 4294967040, the last float below 2³². A signed integer keeps its bits.
#[inline(always)]
#[must_use]
pub fn to_uint<T: Value<Plain: Components<N>>, const N: usize>(x: T) -> Integer<u32, T::Scalar, N> {
    converted(x)
}

/// An integer as a float, which is exact up to 2²⁴. For a vector, write `V::from_integers`.
#[inline(always)]
#[must_use]
pub fn to_float<W: Word, R: Real>(integer: Integer<W, R, 1>) -> R {
    floats(integer)
}

/// Integers as the floats of a `T`, which has as many.
#[inline(always)]
pub fn floats<W: Word, T: Value, const N: usize>(integers: Integer<W, T::Scalar, N>) -> T {
    T::build(
        0,
        #[inline(always)]
        |at| integers.0[at].op_bits::<ToFloat<W>>(integers.0[at]),
    )
}

/// The bits of a float, or of each in a vector.
#[inline(always)]
#[must_use]
pub fn to_bits<T: Channels<Plain: Components<N>>, const N: usize>(
    x: T,
) -> Integer<u32, T::Scalar, N> {
    Decompose::build(
        0,
        #[inline(always)]
        |at| x.component(at).op_bitcast(Number::Uint),
    )
}

/// The float that has these bits, which must not be those of an infinity or a NaN.
#[inline(always)]
#[must_use]
pub fn from_bits<R: Real>(bits: Uint<R>) -> R {
    bits.0[0].op_bitcast(Number::Float)
}
