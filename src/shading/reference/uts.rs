//! The Unity Toon Shader's double shade with feather.

use glam::DVec3;

use super::math::{mix, saturate};
use crate::Uts;

/// The narrowest feather that the shader offers, since it divides by it.
const MIN_FEATHER: f64 = 1e-4;

/// Up to this share of the light, the shader takes a shadow to be total.
const TOTAL_SHADOW: f64 = 0.001;

/// The share of the light that the shader leaves in a total shadow.
const TOTAL_SHADOW_LEAK: f64 = 1e-4;

/// What the main light adds: a base colour and two shades. A shadow moves only the first edge.
#[must_use]
#[inline]
pub fn shade_uts(normal: DVec3, light: DVec3, light_color: DVec3, shadow: f64, uts: Uts) -> DVec3 {
    let facing = normal.dot(light) / 2.0 + 0.5;
    let level = saturate(shadow) / 2.0 + 0.5 + f64::from(uts.shadow_level).clamp(-0.5, 0.5);
    let unshadowed = if level > TOTAL_SHADOW { level.min(1.0) } else { TOTAL_SHADOW_LEAK };

    let first = feathered_step(facing, uts.shade_step.into(), uts.shade_feather.into());
    let base = feathered_step(facing * unshadowed, uts.base_step.into(), uts.base_feather.into());
    let shade = mix(uts.second_shade_color.as_dvec3(), uts.first_shade_color.as_dvec3(), first);
    light_color * mix(shade, uts.base_color.as_dvec3(), base)
}

/// A line that leaves 0 at `feather` below `step`, and reaches 1 at `step`.
#[inline]
fn feathered_step(x: f64, step: f64, feather: f64) -> f64 {
    saturate(1.0 + (x - saturate(step)) / feather.clamp(MIN_FEATHER, 1.0))
}
