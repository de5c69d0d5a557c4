//! The models that shade a whole surface in one call.

use glam::DVec3;

use super::bands::{band, linearstep, smoothstep};
use super::diffuse::lambert;
use super::geometry::{halfway, offset_normal, safe_normalize};
use super::math::{mix, pow, saturate, square};
use super::rim::{outline, rim, rim_band};
use super::specular::{blinn_phong, specular_lobe};
use crate::{Phong, Roystan, ThreePoint};

/// Lambert, a white highlight and ambient light, after wgld.org. Renormalises `normal`.
#[must_use]
pub fn shade_phong(normal: DVec3, light: DVec3, view: DVec3, phong: Phong) -> DVec3 {
    let normal = safe_normalize(normal);
    phong.albedo.as_dvec3() * lambert(normal, light)
        + blinn_phong(normal, light, view, phong.shininess.into())
        + phong.ambient.as_dvec3()
}

/// GDQuest's toon shader. `key`, `fill`, `kick` and `highlight` are clamped to [0, 1].
#[must_use]
pub fn shade_three_point(
    normal: DVec3,
    view: DVec3,
    key: f64,
    fill: f64,
    kick: f64,
    highlight: f64,
    three_point: ThreePoint,
) -> DVec3 {
    let look = three_point;
    let ramp = |edge0: f32, edge1: f32, x: f64| linearstep(edge0.into(), edge1.into(), saturate(x));
    let key_level = ramp(look.key_edge0, look.key_edge1, key);
    let fill_level = ramp(look.fill_edge0, look.fill_edge1, fill);
    let kick_level = ramp(look.kick_edge0, look.kick_edge1, kick);

    let key_light = (key_level * look.key_color.as_dvec3()).max(look.shadow_color.as_dvec3());
    let mut color = look.albedo.as_dvec3() * key_light
        + fill_level * look.fill_color.as_dvec3()
        + kick_level * look.kick_color.as_dvec3();

    let rim_normal = offset_normal(normal, look.rim_offset.as_dvec3());
    let grazing = rim(rim_normal, view, look.rim_power.into());
    color += kick_level * look.rim_color.as_dvec3() * rim_band(grazing, look.rim_softness.into());

    let specular = saturate(highlight) * f64::from(look.specular_size);
    let hard = smoothstep(0.17, 0.18, specular);
    let soft = smoothstep(0.0, 0.64, specular);
    color +=
        look.specular_color.as_dvec3() * mix(hard, soft, saturate(look.specular_softness.into()));

    let surface = outline(normal, view, look.outline_size.into(), key);
    mix(look.outline_color.as_dvec3(), color, surface)
}

/// Roystan's toon shader, for one directional light.
#[must_use]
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
            (1.0 - normal.dot(view)) * pow(saturate(n_dot_l), roystan.rim_threshold.into());
        lighting += roystan.rim_color.as_dvec3() * band(grazing, roystan.rim_amount.into(), 0.02);
    }
    roystan.albedo.as_dvec3() * lighting
}
