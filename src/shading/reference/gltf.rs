//! The metallic-roughness material of glTF 2.0.

use core::f64::consts::PI;

use glam::DVec3;

use super::diffuse::lambert;
use super::fresnel::{fresnel_schlick, fresnel_schlick_rgb};
use super::geometry::halfway;
use super::math::{mix, saturate};
use super::microfacet::ggx_lobe;
use crate::MetallicRoughness;

/// What glTF's dielectric, of index 1.5, reflects head-on.
const DIELECTRIC_F0: f64 = 0.04;

/// What one light adds to a glTF surface: a blend of a dielectric's BRDF and a metal's.
#[must_use]
pub fn shade_gltf(
    normal: DVec3,
    light: DVec3,
    view: DVec3,
    light_color: DVec3,
    attenuation: f64,
    material: MetallicRoughness,
) -> DVec3 {
    let base_color = material.base_color.as_dvec3();
    let v_dot_h = view.dot(halfway(light, view));
    let specular = DVec3::splat(ggx_lobe(normal, light, view, material.roughness.into()));
    let dielectric = mix(base_color / PI, specular, fresnel_schlick(v_dot_h, DIELECTRIC_F0, 1.0));
    let metal = specular * fresnel_schlick_rgb(v_dot_h, base_color, 1.0);
    let brdf = mix(dielectric, metal, saturate(material.metallic.into()));
    attenuation * light_color * lambert(normal, light) * brdf
}
