//! Highlights on hair.

use glam::{DVec2, DVec3};

use super::band::smoothstep;
use super::geometry::{halfway, offset_normal};
use super::math::{clamped_pow, mix, saturate, square};

/// If the square of `up`'s length on the screen is smaller, the camera has no roll to speak of.
const MIN_SCREEN_UP_SQUARED: f64 = 1e-8;

/// The Unity Toon Shader's coordinates for a ring of light. `normal` and `up` are in view space.
#[must_use]
#[inline]
pub fn angel_ring_uv(normal: DVec3, up: DVec3, height: f64, offset_u: f64, offset_v: f64) -> DVec2 {
    let (normal, up) = (normal.truncate(), up.truncate());
    let up = if up.length_squared() < MIN_SCREEN_UP_SQUARED { DVec2::Y } else { up / up.length() };
    let right = DVec2::new(up.y, -up.x);
    let radius = (1.0 - offset_u.clamp(0.0, 0.5)) / 2.0;
    let uv = 0.5 + radius * DVec2::new(right.dot(normal), up.dot(normal));
    DVec2::new(uv.x, mix(height, uv.y, saturate(offset_v)))
}

/// Scheuermann's form of Kajiya and Kay's highlight. Not masked on the unlit side.
#[must_use]
#[inline]
pub fn kajiya_kay(
    tangent: DVec3,
    normal: DVec3,
    light: DVec3,
    view: DVec3,
    shift: f64,
    shininess: f64,
) -> f64 {
    let cosine = offset_normal(tangent, shift * normal).dot(halfway(light, view));
    smoothstep(-1.0, 0.0, cosine) * clamped_pow(1.0 - square(cosine), shininess / 2.0)
}

/// GDQuest's band across the hair at a `height` of ½. `highlight` is clamped to [0, 1].
#[must_use]
#[inline]
pub fn hair_band(
    height: f64,
    streak: f64,
    highlight: f64,
    width: f64,
    shadow_strength: f64,
    softness: f64,
) -> f64 {
    let profile = smoothstep(0.42, 0.5, height) * (1.0 - smoothstep(0.5, 0.58, height));
    let lit = smoothstep(0.083, 0.637, saturate(highlight) * width);
    let shine = streak * profile * lit.max(saturate(shadow_strength));
    mix(smoothstep(0.34, 0.35, shine), smoothstep(0.06, 0.364, shine), saturate(softness))
}
