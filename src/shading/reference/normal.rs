//! Normal maps, and normals as texture coordinates. In tangent space, (0, 0, 1) is flat.

use glam::{DVec2, DVec3, DVec4};

use super::geometry::safe_normalize;
use super::math::{clamped_pow, non_negative, saturate, sign};

/// Leaves an unpacked normal some height, so that strength 0 is flat on the edge of the disc too.
const MIN_Z_SQUARED: f64 = 1e-16;

/// Sends the zero vector to the centre of the octahedral map.
const OCTAHEDRAL_MIN_DIVISOR: f64 = 1e-30;

/// A normal with no component this large has no direction: 1e-12 as an `f32` holds it.
const TRIPLANAR_MIN_COMPONENT: f64 = 1e-12_f32 as f64;

/// The sharpest blend that Godot offers.
const TRIPLANAR_MAX_SHARPNESS: f64 = 150.0;

/// The unit normal in a two-channel map, with its slope multiplied by `strength`.
#[must_use]
#[inline]
pub fn unpack_normal(texel: DVec2, strength: f64) -> DVec3 {
    let xy = 2.0 * texel.map(saturate) - 1.0;
    let z = libm::sqrt((1.0 - xy.length_squared()).max(MIN_Z_SQUARED));
    safe_normalize((strength * xy).extend(z))
}

/// `mapped`, taken out of MikkTSpace's tangent space. The frame is used as it was interpolated,
/// and the sign of `tangent.w` is its handedness.
#[must_use]
#[inline]
pub fn apply_normal_map(normal: DVec3, tangent: DVec4, mapped: DVec3) -> DVec3 {
    let (tangent, handedness) = (tangent.truncate(), sign(tangent.w));
    let bitangent = handedness * normal.cross(tangent);
    safe_normalize(mapped.x * tangent + mapped.y * bitangent + mapped.z * normal)
}

/// Barré-Brisebois and Hill's reoriented blend: `detail`, turned as flat turns into `base`. Both
/// are unit vectors, and a base of (0, 0, −1) gives zero.
#[must_use]
#[inline]
pub fn blend_normals(base: DVec3, detail: DVec3) -> DVec3 {
    let t = base + DVec3::Z;
    let u = DVec3::new(-detail.x, -detail.y, detail.z);
    safe_normalize(t.dot(u) * t - t.z * u)
}

/// A direction as a point of the unit square, by way of an octahedron whose lower half is folded
/// outwards. The zero vector gives the centre.
#[must_use]
#[inline]
pub fn octahedral_encode(direction: DVec3) -> DVec2 {
    let on_octahedron = direction / direction.abs().element_sum().max(OCTAHEDRAL_MIN_DIVISOR);
    let [x, y, z] = on_octahedron.to_array();
    let unfolded = if z >= 0.0 {
        DVec2::new(x, y)
    } else {
        DVec2::new(sign(x) * (1.0 - y.abs()), sign(y) * (1.0 - x.abs()))
    };
    (unfolded / 2.0 + 0.5).map(saturate)
}

/// The unit vector that [`octahedral_encode`] sends to `uv`.
#[must_use]
#[inline]
pub fn octahedral_decode(uv: DVec2) -> DVec3 {
    let [x, y] = (2.0 * uv.map(saturate) - 1.0).to_array();
    let z = 1.0 - x.abs() - y.abs();
    let fold = non_negative(-z);
    safe_normalize(DVec3::new(x - sign(x) * fold, y - sign(y) * fold, z))
}

/// Godot's shares of the projections along x, y and z, which add up to 1. A zero normal, or a
/// `sharpness` of 0, gives thirds.
#[must_use]
#[inline]
pub fn triplanar_weights(normal: DVec3, sharpness: f64) -> DVec3 {
    let greatest = normal.abs().max_element();
    if greatest < TRIPLANAR_MIN_COMPONENT {
        return DVec3::splat(1.0 / 3.0);
    }
    let sharpness = sharpness.clamp(0.0, TRIPLANAR_MAX_SHARPNESS);
    let weights = normal.map(|component| clamped_pow(component.abs() / greatest, sharpness));
    weights / weights.element_sum()
}
