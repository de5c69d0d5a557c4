//! GDQuest's toon shader.

use glam::DVec3;

use super::band::{linearstep, smoothstep};
use super::geometry::offset_normal;
use super::math::{mix, saturate};
use super::rim::{outline, rim, rim_band};
use crate::ThreePoint;

/// GDQuest's toon shader. `key`, `fill`, `kick` and `highlight` are clamped to [0, 1].
#[must_use]
#[inline]
pub fn shade_three_point(
    normal: DVec3,
    view: DVec3,
    key: f64,
    fill: f64,
    kick: f64,
    highlight: f64,
    look: ThreePoint,
) -> DVec3 {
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
