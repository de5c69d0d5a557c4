//! The built-ins that work on a vector as a whole.

use super::composed::root;
use super::guards::TINY_SQUARE;
use super::real::Primitives;
use super::{AnyVector, Operand, Value, Vector, inverse_sqrt, less, select};

/// The dot product.
#[inline(always)]
#[must_use]
pub fn dot<V: AnyVector>(a: V, b: V) -> V::Scalar {
    V::op_dot(a, b)
}

/// The cross product.
#[inline(always)]
#[must_use]
pub fn cross<V: Vector>(a: V, b: V) -> V {
    V::from_array(Primitives::op_cross(a.to_array(), b.to_array()))
}

/// The length, for components up to 1e18. A length below 1.1e-19 gives 0.
#[inline(always)]
#[must_use]
pub fn length<V: AnyVector>(vector: V) -> V::Scalar {
    root(dot(vector, vector))
}

/// The [`length`] of `a - b`.
#[inline(always)]
#[must_use]
pub fn distance<V: AnyVector>(a: V, b: V) -> V::Scalar {
    length(a - b)
}

/// The unit vector along `vector`, or zero for zero, where a GPU's own gives NaN.
///
/// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
#[inline(always)]
#[must_use]
pub fn normalize<V: AnyVector>(vector: V) -> V {
    vector * inverse_sqrt(dot(vector, vector) + TINY_SQUARE)
}

/// `incident` mirrored in the surface with this unit normal. As in a shader, it points towards the
/// surface: the light's mirror image is `reflect(-light, normal)`.
#[inline(always)]
#[must_use]
pub fn reflect<V: AnyVector>(incident: V, normal: V) -> V {
    incident - normal * (2.0 * dot(normal, incident))
}

/// The unit vector `incident` bent into the surface with this unit normal, or zero where all of it
/// is reflected. `eta` is the near index of refraction over the far one.
#[inline(always)]
#[must_use]
pub fn refract<V: AnyVector>(incident: V, normal: V, eta: impl Operand<V::Scalar>) -> V {
    let cosine = dot(normal, incident);
    let eta = eta.resolve(cosine);
    let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
    let bent = incident * eta - normal * (eta * cosine + root(k));
    select(less(k, 0.0), bent.filled(k.lift(0.0)), bent)
}
