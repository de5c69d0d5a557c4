//! The same numbers in another type.

use super::Value;
use super::real::Primitives;

/// A vector, a light or a material, with the vectors of another type or version of glam.
///
/// [`Light`](crate::Light) holds the vectors of [`rimlight::glam`](crate::glam). With the feature
/// `glam-033`, this gives them to Bevy. It converts only between types of the same shape.
///
/// ```
/// use rimlight::{Falloff, Light, PointLight, convert, glam::Vec3A};
///
/// let lamp = Light::point(Vec3A::Y, Vec3A::ONE, Falloff::InverseSquare);
/// let Light::Point(bulb) = lamp else { unreachable!() };
/// let position: Vec3A = convert(bulb.position);
/// let whole: PointLight<Vec3A> = convert(bulb);
/// assert_eq!((position, whole.color), (Vec3A::Y, Vec3A::ONE));
/// assert_eq!(Light::Point(convert(whole)), lamp);
/// ```
#[inline]
#[must_use]
pub fn convert<T: Value<Scalar = f32>>(value: impl SameShape<T>) -> T {
    lifted(value, 0.0)
}

/// A value that has the fields of `T`, in any vectors.
#[diagnostic::on_unimplemented(message = "`{Self}` does not have the shape of `{T}`")]
pub trait SameShape<T>: Value<Scalar = f32> {}

impl<T: Value, U: Value<Scalar = f32, Plain = T::Plain>> SameShape<T> for U {}

/// The numbers of `value` as a `T` on the back end of `like`. `T` must have the same shape.
#[inline(always)]
pub(crate) fn lifted<T: Value>(value: impl Value<Scalar = f32>, like: T::Scalar) -> T {
    T::build(
        0,
        #[inline(always)]
        |index| like.lift(float(&value, index)),
    )
}

/// One number of a value. Inlining it by force would repeat the search of all its fields at each use.
#[inline]
pub(crate) fn float(value: &impl Value<Scalar = f32>, index: usize) -> f32 {
    value.component(index)
}

/// A value of zeros on the back end of `like`, for a sum to start from.
#[inline(always)]
pub(crate) fn zeros<T: Value>(like: T::Scalar) -> T {
    T::build(
        0,
        #[inline(always)]
        |_| like.lift(0.0).op_varying(),
    )
}
