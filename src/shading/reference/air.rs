//! Fog, and other media that light passes through.
//!
//! A fog is the share of the fog's colour in what the eye sees. `density` is per unit of length,
//! and a negative density or distance counts as 0.

use core::f64::consts::PI;

use glam::DVec3;

use super::band::linearstep;
use super::math::{clamped_pow, non_negative, saturate, square};

/// Keeps the density of fog far below height 0 finite in an `f32`.
const MAX_DENSITY_EXPONENT: f64 = 40.0;

/// At ±1 the phase function is a spike with no finite height.
const MAX_ANISOTROPY: f64 = 0.99;

/// Keeps the exponent of the transmittance finite.
const MIN_ATTENUATION_DISTANCE: f64 = 1e-12;

/// Fog that grows evenly from none at `start` to all at `end`.
#[must_use]
#[inline]
pub fn fog_linear(distance: f64, start: f64, end: f64) -> f64 {
    linearstep(start, end, non_negative(distance))
}

/// Fog of one density everywhere.
#[must_use]
#[inline]
pub fn fog_exponential(distance: f64, density: f64) -> f64 {
    opacity(non_negative(density) * non_negative(distance))
}

/// [`fog_exponential`] with its optical depth squared: clearer nearby, and thicker far away.
#[must_use]
#[inline]
pub fn fog_exponential_squared(distance: f64, density: f64) -> f64 {
    opacity(square(non_negative(density) * non_negative(distance)))
}

/// Fog of density·exp(−falloff·height), integrated along a ray from the eye. `direction_y` is the
/// upward part of the ray's unit vector.
#[must_use]
#[inline]
pub fn fog_height(
    distance: f64,
    eye_height: f64,
    direction_y: f64,
    density: f64,
    falloff: f64,
) -> f64 {
    let (distance, falloff) = (non_negative(distance), non_negative(falloff));
    let rise = direction_y.clamp(-1.0, 1.0) * distance;
    let lowest = eye_height + rise.min(0.0);
    let densest = non_negative(density) * libm::exp((-falloff * lowest).min(MAX_DENSITY_EXPONENT));
    opacity(distance * densest * mean_decay(falloff * rise.abs()))
}

/// Henyey and Greenstein's phase function, which integrates to 1 over the sphere. `cos_angle` is
/// −light·view, and a positive `anisotropy` scatters forwards.
#[must_use]
#[inline]
pub fn henyey_greenstein(cos_angle: f64, anisotropy: f64) -> f64 {
    let c = cos_angle.clamp(-1.0, 1.0);
    let g = anisotropy.clamp(-MAX_ANISOTROPY, MAX_ANISOTROPY);
    (1.0 - square(g)) / (4.0 * PI * clamped_pow(1.0 + square(g) - 2.0 * g * c, 1.5))
}

/// What is left of white light after `distance`, in a medium that leaves `attenuation_color` after
/// `attenuation_distance`. Where that is 0 or less, the medium is clear.
#[must_use]
#[inline]
pub fn transmittance(distance: f64, attenuation_color: DVec3, attenuation_distance: f64) -> DVec3 {
    if attenuation_distance <= 0.0 {
        return DVec3::ONE;
    }
    let exponent = non_negative(distance) / attenuation_distance.max(MIN_ATTENUATION_DISTANCE);
    attenuation_color.map(|channel| clamped_pow(saturate(channel), exponent))
}

/// The share of light that a medium stops, by Beer and Lambert's law: 1 − exp(−optical_depth).
#[inline]
fn opacity(optical_depth: f64) -> f64 {
    saturate(-libm::expm1(-optical_depth))
}

/// The mean of exp(−x) for x from 0 to `k`.
#[inline]
fn mean_decay(k: f64) -> f64 {
    if k == 0.0 { 1.0 } else { -libm::expm1(-k) / k }
}
