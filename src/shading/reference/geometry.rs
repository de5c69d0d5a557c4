//! Directions, and texture coordinates made from them.

use glam::{DVec2, DVec3};

/// Just under ½, so that a matcap is never sampled on its border.
const MATCAP_RADIUS: f64 = 0.495;

/// The unit vector along `vector`, or zero for the zero vector.
#[must_use]
#[inline]
pub fn safe_normalize(vector: DVec3) -> DVec3 {
    let length = vector.length();
    if length == 0.0 {
        return DVec3::ZERO;
    }
    vector / length
}

/// The unit vector halfway between `light` and `view`, or zero where they are opposite.
#[must_use]
#[inline]
pub fn halfway(light: DVec3, view: DVec3) -> DVec3 {
    safe_normalize(light + view)
}

/// `normal` tilted by `offset` and normalised.
#[must_use]
#[inline]
pub fn offset_normal(normal: DVec3, offset: DVec3) -> DVec3 {
    safe_normalize(normal + offset)
}

/// `normal`, negated if it points away from the eye.
#[must_use]
#[inline]
pub fn face_forward(normal: DVec3, view: DVec3) -> DVec3 {
    if normal.dot(view) >= 0.0 { normal } else { -normal }
}

/// MToon's matcap coordinates: the normal in an upright frame around `view`.
#[must_use]
#[inline]
pub fn matcap_uv(normal: DVec3, view: DVec3) -> DVec2 {
    let mut right = safe_normalize(DVec3::new(view.z, 0.0, -view.x));
    if right == DVec3::ZERO {
        right = DVec3::X;
    }
    let up = view.cross(right);
    MATCAP_RADIUS * DVec2::new(right.dot(normal), up.dot(normal)) + 0.5
}
