//! Godot 4's toon diffuse, toon specular and rim.

use core::f64::consts::PI;

use glam::DVec3;

use super::band::{band, smoothstep};
use super::math::{clamped_pow, mix, saturate, square};
use crate::GodotToon;

/// Godot's floor on the diffuse band's upper edge, which keeps its two edges apart.
const MIN_DIFFUSE_EDGE: f64 = 0.01;

/// How far Godot keeps the base of the rim's power from 0 and from 1.
const RIM_MARGIN: f64 = 1e-4;

/// What one light adds to Godot's diffuse sum, which holds the highlight and the rim as well.
#[must_use]
#[inline]
pub fn shade_godot_toon(
    normal: DVec3,
    light: DVec3,
    view: DVec3,
    light_color: DVec3,
    attenuation: f64,
    shadow: f64,
    toon: GodotToon,
) -> DVec3 {
    let roughness = saturate(toon.roughness.into());
    let diffuse = smoothstep(-roughness, roughness.max(MIN_DIFFUSE_EDGE), normal.dot(light)) / PI;
    let specular = f64::from(toon.specular_amount) * highlight(normal, light, view, roughness);

    let grazing = (1.0 - normal.dot(view)).clamp(RIM_MARGIN, 1.0 - RIM_MARGIN);
    let tint = mix(DVec3::ONE, toon.albedo.as_dvec3(), saturate(toon.rim_tint.into()));
    let rim = f64::from(toon.rim) * tint * clamped_pow(grazing, 16.0 * (1.0 - roughness));

    attenuation * light_color * (saturate(shadow) * (diffuse + specular) + rim)
}

/// A band around the mirror direction. A perfectly smooth surface has none.
#[inline]
fn highlight(normal: DVec3, light: DVec3, view: DVec3, roughness: f64) -> f64 {
    if roughness == 0.0 {
        return 0.0;
    }
    let reflected = 2.0 * normal.dot(light) * normal - light;
    let gloss = square(1.0 - roughness);
    gloss * band(reflected.dot(view), gloss, roughness)
}
