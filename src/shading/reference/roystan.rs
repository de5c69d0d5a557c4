//! Roystan's toon shader.

use glam::DVec3;

use super::band::{band, smoothstep};
use super::geometry::halfway;
use super::math::{clamped_pow, saturate, square};
use super::specular::specular_lobe;
use crate::Roystan;

/// Roystan's toon shader, for one directional light.
#[must_use]
#[inline]
pub fn shade_roystan(
    normal: DVec3,
    light: DVec3,
    view: DVec3,
    light_color: DVec3,
    shadow: f64,
    roystan: Roystan,
) -> DVec3 {
    let n_dot_l = normal.dot(light);
    let intensity = smoothstep(0.0, 0.01, n_dot_l * shadow);
    let mut lighting = intensity * light_color + roystan.ambient.as_dvec3();

    let n_dot_h = normal.dot(halfway(light, view));
    let lobe = specular_lobe(n_dot_h * intensity, square(roystan.glossiness.into()));
    lighting += roystan.specular_color.as_dvec3() * smoothstep(0.005, 0.01, lobe);

    if n_dot_l > 0.0 {
        let grazing =
            (1.0 - normal.dot(view)) * clamped_pow(saturate(n_dot_l), roystan.rim_threshold.into());
        lighting += roystan.rim_color.as_dvec3() * band(grazing, roystan.rim_amount.into(), 0.02);
    }
    roystan.albedo.as_dvec3() * lighting
}
