//! The width of a highlight: as a roughness, as a shininess, and widened against sparkle.

use glam::DVec3;

use super::math::{clamped_pow, non_negative, saturate, square};

/// The floor of three.js and Filament: at 0 a highlight has no width and no finite height.
pub(super) const MIN_ROUGHNESS: f64 = 0.045;

/// Keeps Toksvig's factor finite where the shininess and the normal's length are both 0.
const TOKSVIG_MIN_DIVISOR: f64 = 1e-12;

/// The roughness whose highlight is as wide as Blinn-Phong's, after Walter et al. It has no floor.
#[must_use]
#[inline]
pub fn roughness_from_shininess(shininess: f64) -> f64 {
    clamped_pow(2.0 / (non_negative(shininess) + 2.0), 0.25)
}

/// The inverse of [`roughness_from_shininess`], for a `roughness` clamped to [0.045, 1].
#[must_use]
#[inline]
pub fn shininess_from_roughness(roughness: f64) -> f64 {
    2.0 / square(alpha(roughness)) - 2.0
}

/// Filament's specular antialiasing: `roughness`, widened by the normal's changes per pixel.
#[must_use]
#[inline]
pub fn filtered_roughness(
    roughness: f64,
    normal_dx: DVec3,
    normal_dy: DVec3,
    variance: f64,
    threshold: f64,
) -> f64 {
    let spread = saturate(variance) * (normal_dx.length_squared() + normal_dy.length_squared());
    let kernel = (2.0 * spread).min(saturate(threshold));
    let alpha2 = square(square(saturate(roughness)));
    clamped_pow(saturate(alpha2 + kernel), 0.25)
}

/// Toksvig's exponent, for a mipmapped normal that averaging has shortened to `normal_length`.
#[must_use]
#[inline]
pub fn toksvig_shininess(shininess: f64, normal_length: f64) -> f64 {
    let (n, length) = (non_negative(shininess), saturate(normal_length));
    n * length / (length + n * (1.0 - length)).max(TOKSVIG_MIN_DIVISOR)
}

/// GGX's width α.
#[inline]
pub(super) fn alpha(roughness: f64) -> f64 {
    square(roughness.clamp(MIN_ROUGHNESS, 1.0))
}
