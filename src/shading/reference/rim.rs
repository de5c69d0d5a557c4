//! Terms that grow towards the silhouette.

use glam::DVec3;

use super::band::{band, smoothstep};
use super::geometry::safe_normalize;
use super::math::{clamped_pow, mix, saturate, step};

/// (1 − n·v) to the `power`; 1 on back faces.
#[must_use]
#[inline]
pub fn rim(normal: DVec3, view: DVec3, power: f64) -> f64 {
    clamped_pow(1.0 - saturate(normal.dot(view)), power)
}

/// [`rim`] with back faces treated as front faces.
#[must_use]
#[inline]
pub fn rim_two_sided(normal: DVec3, view: DVec3, power: f64) -> f64 {
    clamped_pow(1.0 - saturate(normal.dot(view).abs()), power)
}

/// MToon's parametric rim: `lift` is added before the clamp and the power.
#[must_use]
#[inline]
pub fn rim_lifted(normal: DVec3, view: DVec3, power: f64, lift: f64) -> f64 {
    clamped_pow(saturate(1.0 - normal.dot(view) + lift), power)
}

/// GDQuest's blend of a hard step at 0.4 and a smooth one from 0.2 to 0.7.
#[must_use]
#[inline]
pub fn rim_band(value: f64, softness: f64) -> f64 {
    mix(step(0.4, value), smoothstep(0.2, 0.7, value), saturate(softness))
}

/// A coloured two-sided rim, from positions and a normal of any length.
#[must_use]
#[inline]
pub fn rim_glow(
    color: DVec3,
    position: DVec3,
    normal: DVec3,
    camera: DVec3,
    power: f64,
    brightness: f64,
) -> DVec3 {
    let view = safe_normalize(camera - position);
    brightness * color * rim_two_sided(safe_normalize(normal), view, power)
}

/// A rectified sine between 0 and `peak`, with `rate` in radians per unit of time.
#[must_use]
#[inline]
pub fn pulse(time: f64, rate: f64, peak: f64) -> f64 {
    peak * libm::sin(rate * time).abs()
}

/// GDQuest's outline: 0 for ink and 1 for surface. The line thins as `key` grows.
#[must_use]
#[inline]
pub fn outline(normal: DVec3, view: DVec3, size: f64, key: f64) -> f64 {
    let facing = clamped_pow(saturate(normal.dot(view)), size * (1.0 - saturate(key)));
    smoothstep(0.45, 0.47, facing)
}

/// A screen-space rim: 1 where a neighbouring pixel lies more than `threshold` behind this one.
#[must_use]
#[inline]
pub fn depth_rim(depth: f64, neighbour_depth: f64, threshold: f64, softness: f64) -> f64 {
    band(neighbour_depth - depth, threshold, softness)
}
