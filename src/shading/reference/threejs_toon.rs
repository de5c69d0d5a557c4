//! The `MeshToonMaterial` of three.js, with no gradient map.

use core::f64::consts::PI;

use glam::DVec3;

use super::band::band;
use super::math::mix;

/// Where the two tones meet, on the cosine mapped to [0, 1].
const EDGE: f64 = 0.7;

/// The share of the light that the far side keeps.
const DARK_TONE: f64 = 0.7;

/// What one light adds. `pixel_width` is that of the cosine mapped to [0, 1].
#[must_use]
#[inline]
pub fn shade_threejs_toon(
    normal: DVec3,
    light: DVec3,
    light_color: DVec3,
    attenuation: f64,
    albedo: DVec3,
    pixel_width: f64,
) -> DVec3 {
    let lit = band(normal.dot(light) / 2.0 + 0.5, EDGE, pixel_width);
    attenuation * light_color * mix(DARK_TONE, 1.0, lit) * albedo / PI
}
