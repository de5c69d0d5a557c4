//! A colour times a constant matrix.

use crate::math::*;

/// A matrix by rows, which multiplies a column.
pub(super) type Rows = [[f32; 3]; 3];

#[inline(always)]
pub(super) fn transform<V: Vector>([red, green, blue]: Rows, color: V) -> V {
    V::new(weigh(red, color), weigh(green, color), weigh(blue, color))
}

#[inline(always)]
pub(super) fn weigh<V: Vector>([red, green, blue]: [f32; 3], color: V) -> V::Scalar {
    dot(color.lift3(red, green, blue), color)
}
