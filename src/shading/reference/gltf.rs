//! The metallic-roughness material of glTF 2.0.

use core::f64::consts::PI;

use glam::DVec3;

use super::diffuse::lambert;
use super::fresnel::{f0_from_ior, fresnel_schlick, fresnel_schlick_rgb};
use super::geometry::halfway;
use super::math::{mix, non_negative, saturate};
use super::microfacet::ggx_lobe;
use crate::{GltfLayers, MetallicRoughness};

/// What glTF's dielectric, of index 1.5, reflects head-on.
const DIELECTRIC_F0: f64 = 0.04;

/// What one light adds to a glTF surface: a blend of a dielectric's BRDF and a metal's.
#[must_use]
#[inline]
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

/// [`shade_gltf`] with `KHR_materials_ior`, `_specular` and `_clearcoat`.
///
/// As in Khronos's Sample Renderer, the coat has the index of the base, and the dielectric's
/// Fresnel term dims each diffuse channel separately.
#[must_use]
#[inline]
pub fn shade_gltf_layered(
    normal: DVec3,
    light: DVec3,
    view: DVec3,
    light_color: DVec3,
    attenuation: f64,
    material: MetallicRoughness,
    layers: GltfLayers,
) -> DVec3 {
    let base_color = material.base_color.as_dvec3();
    let v_dot_h = view.dot(halfway(light, view));
    let lobe = |roughness: f32| DVec3::splat(ggx_lobe(normal, light, view, roughness.into()));
    let specular = lobe(material.roughness);

    let f0 = f0_from_ior(layers.ior.into());
    let tinted_f0 = (f0 * layers.specular_color.as_dvec3().map(non_negative)).min(DVec3::ONE);
    let fresnel = saturate(layers.specular.into()) * fresnel_schlick_rgb(v_dot_h, tinted_f0, 1.0);
    let dielectric = (1.0 - fresnel) * base_color / PI + fresnel * specular;
    let metal = specular * fresnel_schlick_rgb(v_dot_h, base_color, 1.0);
    let base = mix(dielectric, metal, saturate(material.metallic.into()));

    let coat = saturate(layers.clearcoat.into()) * fresnel_schlick(normal.dot(view), f0, 1.0);
    let brdf = mix(base, lobe(layers.clearcoat_roughness), coat);
    attenuation * light_color * lambert(normal, light) * brdf
}
