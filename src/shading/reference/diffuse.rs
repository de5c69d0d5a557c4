//! Diffuse and ambient terms.

use glam::DVec3;

use super::math::{mix, non_negative, saturate, square};

/// Lambert's cosine, with no 1/π.
#[must_use]
#[inline]
pub fn lambert(normal: DVec3, light: DVec3) -> f64 {
    saturate(normal.dot(light))
}

/// Valve's half Lambert: the cosine mapped to [0, 1], then squared.
#[must_use]
#[inline]
pub fn half_lambert(normal: DVec3, light: DVec3) -> f64 {
    square(unit_cosine(normal, light))
}

/// Lambert's cosine wrapped past the terminator, with the same energy for every `wrap` in [0, 1].
#[must_use]
#[inline]
pub fn wrap_lambert(normal: DVec3, light: DVec3, wrap: f64) -> f64 {
    let wrap = saturate(wrap);
    non_negative(normal.dot(light) + wrap) / square(1.0 + wrap)
}

/// Gooch shading: `warm` facing the light, and `cool` facing away.
#[must_use]
#[inline]
pub fn gooch(normal: DVec3, light: DVec3, cool: DVec3, warm: DVec3) -> DVec3 {
    mix(cool, warm, unit_cosine(normal, light))
}

/// Ambient light that is `sky` facing `up`, and `ground` facing down.
#[must_use]
#[inline]
pub fn hemisphere_ambient(normal: DVec3, up: DVec3, ground: DVec3, sky: DVec3) -> DVec3 {
    mix(ground, sky, unit_cosine(normal, up))
}

/// The cosine between two unit vectors, mapped from [−1, 1] to [0, 1].
#[inline]
fn unit_cosine(a: DVec3, b: DVec3) -> f64 {
    saturate(a.dot(b) / 2.0 + 0.5)
}
