//! Falloff with distance. Negative distances and ranges count as 0.

use super::math::{clamped_pow, non_negative, saturate, square};

/// Keeps the falloff finite at the light: a bulb one centimetre in radius.
const MIN_DISTANCE_SQUARED: f64 = 1e-4;

/// Keeps glTF's falloff finite. The specification has no floor, so this one is smaller.
const GLTF_MIN_DISTANCE_SQUARED: f64 = 1e-8;

/// URP's floor on the squared distance: 2⁻¹⁴, the smallest normal half-precision number.
const URP_MIN_DISTANCE_SQUARED: f64 = 1.0 / 16384.0;

/// URP's floor on the squared range, by which it divides.
const URP_MIN_RANGE_SQUARED: f64 = 1e-4;

/// The share of the range at which URP's Quadratic mode starts to fade.
const UNITY_FADE_START: f64 = 0.8;

/// The ceiling that three.js gets from flooring its divisor at 0.01.
const THREEJS_MAX_FALLOFF: f64 = 100.0;

/// Godot's floor on the distance, which it raises to a negative power.
const GODOT_MIN_DISTANCE: f64 = 1e-4;

/// Keeps a steep decay far from overflowing an `f32`.
const MAX_ATTENUATION: f64 = 1e12;

/// The range of a light that has none: 1e12 as an `f32` holds it.
pub(super) const UNLIMITED_RANGE: f64 = 1e12_f32 as f64;

/// The inverse-square law, with no range.
#[must_use]
#[inline]
pub fn attenuation_inverse_square(distance: f64) -> f64 {
    1.0 / square(non_negative(distance)).max(MIN_DISTANCE_SQUARED)
}

/// Fixed-function OpenGL's reciprocal of a quadratic, with no range.
#[must_use]
#[inline]
pub fn attenuation_polynomial(distance: f64, constant: f64, linear: f64, quadratic: f64) -> f64 {
    let distance = non_negative(distance);
    let divisor = constant + linear * distance + quadratic * square(distance);
    1.0 / divisor.max(MIN_DISTANCE_SQUARED)
}

/// Bevy's and Filament's falloff: the inverse square under a squared window.
#[must_use]
#[inline]
pub fn attenuation_windowed(distance: f64, range: f64) -> f64 {
    square(window(distance, range)) * attenuation_inverse_square(distance)
}

/// The falloff of `KHR_lights_punctual`: the inverse square under a window that is not squared.
#[must_use]
#[inline]
pub fn attenuation_gltf(distance: f64, range: f64) -> f64 {
    let distance = non_negative(distance);
    window(distance, range) / square(distance).max(GLTF_MIN_DISTANCE_SQUARED)
}

/// Unity URP's falloff: [`attenuation_windowed`] with other floors.
#[must_use]
#[inline]
pub fn attenuation_urp(distance: f64, range: f64) -> f64 {
    let distance = non_negative(distance);
    if distance >= range {
        return 0.0;
    }
    let d2 = square(distance).max(URP_MIN_DISTANCE_SQUARED);
    let r2 = square(range).max(URP_MIN_RANGE_SQUARED);
    if r2.is_infinite() {
        return 1.0 / d2;
    }
    // 1 − (d2/r2)², factored so that it does not cancel near the range.
    let fade = saturate((r2 - d2) * (r2 + d2) / square(r2));
    square(fade) / d2
}

/// URP's Quadratic mode, which matches Unity's Built-in pipeline. It never exceeds 1.
#[must_use]
#[inline]
pub fn attenuation_unity_quadratic(distance: f64, range: f64) -> f64 {
    let distance = non_negative(distance);
    if distance >= range {
        return 0.0;
    }
    let d2 = square(distance).max(URP_MIN_DISTANCE_SQUARED);
    let r2 = square(range).max(URP_MIN_RANGE_SQUARED);
    let fade = saturate((1.0 - d2 / r2) / (1.0 - square(UNITY_FADE_START)));
    fade / (1.0 + 25.0 * d2 / r2)
}

/// The falloff of three.js, where a range of 0 is unlimited and `decay` may be negative.
#[must_use]
#[inline]
pub fn attenuation_threejs(distance: f64, range: f64, decay: f64) -> f64 {
    let falloff = libm::pow(non_negative(distance), -decay).min(THREEJS_MAX_FALLOFF);
    if range > 0.0 { square(window(distance, range)) * falloff } else { falloff }
}

/// The falloff of three.js's legacy lights: 1 everywhere unless `range` and `decay` are positive.
#[must_use]
#[inline]
pub fn attenuation_threejs_legacy(distance: f64, range: f64, decay: f64) -> f64 {
    if range <= 0.0 || decay <= 0.0 {
        return 1.0;
    }
    attenuation_godot3(distance, range, decay)
}

/// Godot 4's falloff, capped at 1e12. `decay` may be negative.
#[must_use]
#[inline]
pub fn attenuation_godot(distance: f64, range: f64, decay: f64) -> f64 {
    let distance = non_negative(distance);
    if distance >= range {
        return 0.0;
    }
    let falloff = libm::pow(distance.max(GODOT_MIN_DISTANCE), -decay);
    (square(window(distance, range)) * falloff).min(MAX_ATTENUATION)
}

/// Godot 3's falloff: the fraction of the range that is left, to the power `decay`.
#[must_use]
#[inline]
pub fn attenuation_godot3(distance: f64, range: f64, decay: f64) -> f64 {
    let (distance, range) = (non_negative(distance), range.min(UNLIMITED_RANGE));
    if distance >= range {
        return 0.0;
    }
    clamped_pow((range - distance) / range, decay)
}

/// 1 − (distance/range)⁴ inside the range, and 0 from there on.
#[inline]
fn window(distance: f64, range: f64) -> f64 {
    let distance = non_negative(distance);
    if distance >= range {
        return 0.0;
    }
    let ratio = distance / range;
    if ratio < 0.5 {
        1.0 - square(square(ratio))
    } else {
        // Factored so that it does not cancel near the range.
        (range - distance) / range * (1.0 + ratio) * (1.0 + square(ratio))
    }
}
