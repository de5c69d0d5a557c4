//! Falloff across a spot light's cone.
//!
//! `cos_angle` is between the axis and the direction from light to surface. The other cosines are
//! of half-angles.

use super::band::smoothstep;
use super::math::{clamped_pow, saturate, square, step};

/// glTF's narrowest penumbra, as a difference of cosines.
const GLTF_MIN_PENUMBRA: f64 = 1e-3;

/// Bevy's narrowest penumbra, as a difference of cosines.
const BEVY_MIN_PENUMBRA: f64 = 1e-4;

/// Godot's floor on the base of its power, which keeps the peak below 1.
const GODOT_MIN_OFF_AXIS: f64 = 1e-4;

/// The cone of glTF and Unity URP: a squared ramp in the cosine.
#[must_use]
#[inline]
pub fn spot_gltf(cos_angle: f64, cos_inner: f64, cos_outer: f64) -> f64 {
    let penumbra = (cos_inner - cos_outer).max(GLTF_MIN_PENUMBRA);
    square(saturate((cos_angle - cos_outer) / penumbra))
}

/// Bevy's cone: [`spot_gltf`] with a smaller floor on the penumbra.
#[must_use]
#[inline]
pub fn spot_bevy(cos_angle: f64, cos_inner: f64, cos_outer: f64) -> f64 {
    let penumbra = (cos_inner - cos_outer).max(BEVY_MIN_PENUMBRA);
    square(saturate((cos_angle - cos_outer) / penumbra))
}

/// The cone of three.js: a smooth step in the cosine.
#[must_use]
#[inline]
pub fn spot_threejs(cos_angle: f64, cos_inner: f64, cos_outer: f64) -> f64 {
    smoothstep(cos_outer, cos_inner.max(cos_outer), cos_angle)
}

/// Godot 4's cone. A cone of angle 0 is dark, and a `decay` of 0 is a hard edge.
#[must_use]
#[inline]
pub fn spot_godot(cos_angle: f64, cos_outer: f64, decay: f64) -> f64 {
    if cos_outer >= 1.0 || cos_angle <= cos_outer {
        return 0.0;
    }
    if decay <= 0.0 {
        return 1.0;
    }
    let off_axis = (1.0 - cos_angle) / (1.0 - cos_outer);
    1.0 - clamped_pow(off_axis.max(GODOT_MIN_OFF_AXIS), 1.0 / decay)
}

/// Godot 3's cone, whose exponent is the reciprocal of [`spot_godot`]'s: a `decay` of 0 is dark.
#[must_use]
#[inline]
pub fn spot_godot3(cos_angle: f64, cos_outer: f64, decay: f64) -> f64 {
    if cos_outer >= 1.0 || cos_angle <= cos_outer {
        return 0.0;
    }
    let off_axis = (1.0 - cos_angle) / (1.0 - cos_outer);
    1.0 - clamped_pow(off_axis.max(GODOT_MIN_OFF_AXIS), decay)
}

/// Fixed-function OpenGL's cone: a power of the cosine, cut off hard. A cutoff of 180° is no cone.
#[must_use]
#[inline]
pub fn spot_opengl(cos_angle: f64, cos_cutoff: f64, exponent: f64) -> f64 {
    if cos_cutoff <= -1.0 {
        return 1.0;
    }
    step(cos_cutoff, cos_angle) * clamped_pow(saturate(cos_angle), exponent)
}
