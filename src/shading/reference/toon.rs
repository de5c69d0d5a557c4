//! Terms that toon shaders add to their bands.

use glam::DVec3;

use super::band::{band, linearstep};
use super::geometry::halfway;
use super::math::{clamped_pow, mix, saturate, square, step};
use super::rim::rim;

/// The least rim threshold that the Unity Toon Shader offers, so that a rim of 0 stays dark.
const UTS_MIN_RIM_THRESHOLD: f64 = 1e-4;

/// A light whose horizontal part has a smaller square than this has no azimuth to speak of.
const MIN_HORIZONTAL_SQUARED: f64 = 1e-8;

/// The Unity Toon Shader's highlight, from a hard disc to a lobe. Not masked on the unlit side.
#[must_use]
#[inline]
pub fn uts_highlight(normal: DVec3, light: DVec3, view: DVec3, size: f64, softness: f64) -> f64 {
    let size = saturate(size);
    let facing = saturate(normal.dot(halfway(light, view)) / 2.0 + 0.5);
    let hard = if facing > 1.0 - clamped_pow(size, 5.0) { 1.0 } else { 0.0 };
    let soft = clamped_pow(facing, libm::exp2(11.0 - 10.0 * size));
    mix(hard, soft, saturate(softness))
}

/// The Unity Toon Shader's rim, which `light_mask` confines to the lit side.
#[must_use]
#[expect(clippy::too_many_arguments, reason = "the parameters of its `f32` counterpart")]
#[inline]
pub fn uts_rim(
    normal: DVec3,
    light: DVec3,
    view: DVec3,
    size: f64,
    threshold: f64,
    softness: f64,
    light_mask: f64,
    light_mask_level: f64,
) -> f64 {
    let threshold = threshold.clamp(UTS_MIN_RIM_THRESHOLD, 1.0);
    let grazing = rim(normal, view, libm::exp2(3.0 - 3.0 * saturate(size)));
    let (hard, soft) = (step(threshold, grazing), linearstep(threshold, 1.0, grazing));
    let unmasked = mix(hard, soft, saturate(softness));
    let unlit = 0.5 - normal.dot(light) / 2.0;
    let masked = saturate(unmasked - unlit - light_mask_level.clamp(0.0, 0.5));
    mix(unmasked, masked, saturate(light_mask))
}

/// GDQuest's metal: a matcap, held between two colours. `bright_color` wins where they cross.
#[must_use]
#[inline]
pub fn metal_look(
    color: DVec3,
    matcap_color: DVec3,
    dark_color: DVec3,
    bright_color: DVec3,
    contrast: f64,
    metalness: f64,
) -> DVec3 {
    let reflection = matcap_color.map(|channel| clamped_pow(saturate(channel), contrast));
    mix(color, reflection.max(dark_color).min(bright_color), saturate(metalness))
}

/// A face's shadow from a threshold map; 1 is lit. A light straight above or below is frontal.
#[must_use]
#[inline]
pub fn face_shadow(
    sample_left: f64,
    sample_right: f64,
    forward: DVec3,
    right: DVec3,
    light: DVec3,
    softness: f64,
) -> f64 {
    let (x, z) = (right.dot(light), forward.dot(light));
    let (x, z) = if square(x) + square(z) < MIN_HORIZONTAL_SQUARED { (0.0, 1.0) } else { (x, z) };
    let sample = if x > 0.0 { sample_right } else { sample_left };
    let cos_azimuth = z / libm::hypot(x, z);
    band(sample, (1.0 - cos_azimuth) / 2.0, softness)
}
