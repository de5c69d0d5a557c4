//! The IEC 61966-2-1 transfer curves.

use glam::DVec3;

use super::math::clamped_pow;

/// Decodes one sRGB channel. The linear segment continues below 0, and the curve above 1.
#[must_use]
#[inline]
pub fn srgb_to_linear(x: f64) -> f64 {
    if x <= 0.04045 { x / 12.92 } else { clamped_pow((x + 0.055) / 1.055, 2.4) }
}

/// Encodes one channel as sRGB. The linear segment continues below 0, and the curve above 1.
#[must_use]
#[inline]
pub fn linear_to_srgb(x: f64) -> f64 {
    if x <= 0.0031308 { 12.92 * x } else { 1.055 * clamped_pow(x, 1.0 / 2.4) - 0.055 }
}

/// [`srgb_to_linear`] for each channel.
#[must_use]
#[inline]
pub fn srgb_to_linear_rgb(color: DVec3) -> DVec3 {
    color.map(srgb_to_linear)
}

/// [`linear_to_srgb`] for each channel.
#[must_use]
#[inline]
pub fn linear_to_srgb_rgb(color: DVec3) -> DVec3 {
    color.map(linear_to_srgb)
}
