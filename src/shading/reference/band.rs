//! Steps and quantisers.

use super::math::{non_negative, saturate};

/// A line from 0 at `edge0` to 1 at `edge1`, clamped. Equal edges give 1 only above the edge.
#[must_use]
#[inline]
pub fn linearstep(edge0: f64, edge1: f64, x: f64) -> f64 {
    if edge0 == edge1 {
        return if x > edge0 { 1.0 } else { 0.0 };
    }
    saturate((x - edge0) / (edge1 - edge0))
}

/// The Hermite curve t²(3 − 2t) of [`linearstep`].
#[must_use]
#[inline]
pub fn smoothstep(edge0: f64, edge1: f64, x: f64) -> f64 {
    let t = linearstep(edge0, edge1, x);
    t * t * (3.0 - 2.0 * t)
}

/// A smooth step of width `softness`, centred on `threshold`.
#[must_use]
#[inline]
pub fn band(x: f64, threshold: f64, softness: f64) -> f64 {
    let half_width = non_negative(softness) / 2.0;
    // Measured from the threshold, a narrow band's edges do not round together.
    smoothstep(-half_width, half_width, x - threshold)
}

/// `count` even levels from 0 to 1, each edge `softness` of a level wide.
#[must_use]
#[inline]
pub fn bands(x: f64, count: f64, softness: f64) -> f64 {
    let levels = libm::floor(count).max(2.0);
    let scaled = saturate(x) * levels;
    let edge = libm::floor(scaled + 0.5).clamp(1.0, levels - 1.0);
    (edge - 1.0 + band(scaled, edge, saturate(softness))) / (levels - 1.0)
}

/// Unity Shader Graph's Posterize: `x` rounded down to a multiple of 1/`steps`.
#[must_use]
#[inline]
pub fn posterize(x: f64, steps: f64) -> f64 {
    let steps = steps.max(1.0);
    libm::floor(x * steps) / steps
}
