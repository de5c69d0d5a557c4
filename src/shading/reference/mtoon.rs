//! `VRMC_materials_mtoon` 1.0.

use glam::DVec3;

use super::band::linearstep;
use super::light::Incident;
use super::math::{mix, saturate};
use super::rim::rim_lifted;
use crate::{Mtoon, MtoonMaterial, MtoonRim};

/// What one light adds to an MToon surface.
#[must_use]
#[inline]
pub fn shade_mtoon(
    normal: DVec3,
    light: DVec3,
    light_color: DVec3,
    attenuation: f64,
    mtoon: Mtoon,
) -> DVec3 {
    shade_mtoon_shadowed(normal, light, light_color, attenuation, 1.0, mtoon)
}

/// What one light adds under a cast shadow: at a `shadow` of 0, the shade colour.
#[must_use]
#[inline]
pub fn shade_mtoon_shadowed(
    normal: DVec3,
    light: DVec3,
    light_color: DVec3,
    attenuation: f64,
    shadow: f64,
    mtoon: Mtoon,
) -> DVec3 {
    let toony = saturate(mtoon.shading_toony.into());
    let shifted = normal.dot(light) + f64::from(mtoon.shading_shift);
    let shading = shadow * linearstep(toony - 1.0, 1.0 - toony, shifted);
    let color = mix(mtoon.shade_color.as_dvec3(), mtoon.lit_color.as_dvec3(), shading);
    attenuation * light_color * color
}

/// The ambient term, from the irradiance along the normal, along +y and along −y.
#[must_use]
#[inline]
pub fn mtoon_ambient(
    lit_color: DVec3,
    ambient: DVec3,
    ambient_up: DVec3,
    ambient_down: DVec3,
    gi_equalization: f64,
) -> DVec3 {
    let uniform = (ambient_up + ambient_down) / 2.0;
    lit_color * mix(ambient, uniform, saturate(gi_equalization))
}

/// The matcap and parametric rim. `lighting` is all the light that arrives, without albedo.
#[must_use]
#[inline]
pub fn mtoon_rim(
    normal: DVec3,
    view: DVec3,
    matcap: DVec3,
    lighting: DVec3,
    rim: MtoonRim,
) -> DVec3 {
    let parametric = rim_lifted(normal, view, rim.power.into(), rim.lift.into());
    let lit = mix(DVec3::ONE, lighting, saturate(rim.rim_lighting_mix.into()));
    (matcap + rim.rim_color.as_dvec3() * parametric) * rim.rim_mask.as_dvec3() * lit
}

/// A whole MToon surface, under `lights` that are each paired with a shadow term.
///
/// `ambient` is the equalised irradiance, without albedo. Shadows do not dim the rim.
#[must_use]
#[inline]
pub fn mtoon_surface(
    normal: DVec3,
    view: DVec3,
    ambient: DVec3,
    matcap: DVec3,
    lights: &[(Incident, f64)],
    material: MtoonMaterial,
) -> DVec3 {
    let mut color = material.shading.lit_color.as_dvec3() * ambient + material.emission.as_dvec3();
    let mut lighting = ambient;
    for &(light, shadow) in lights {
        let Incident { direction, attenuation, .. } = light;
        color += shade_mtoon_shadowed(
            normal,
            direction,
            light.color,
            attenuation,
            shadow,
            material.shading,
        );
        lighting += attenuation * light.color;
    }
    color + mtoon_rim(normal, view, matcap, lighting, material.rim)
}

/// The `shading_toony` of a VRM 0.x material.
#[must_use]
#[inline]
pub fn mtoon_toony_from_vrm0(shade_shift: f64, shade_toony: f64) -> f64 {
    let shift = shade_shift.clamp(-1.0, 1.0);
    mix(saturate(shade_toony), 1.0, (1.0 + shift) / 2.0)
}

/// The `shading_shift` of a VRM 0.x material.
#[must_use]
#[inline]
pub fn mtoon_shift_from_vrm0(shade_shift: f64, shade_toony: f64) -> f64 {
    let shift = shade_shift.clamp(-1.0, 1.0);
    -shift - (1.0 - mtoon_toony_from_vrm0(shift, shade_toony))
}
