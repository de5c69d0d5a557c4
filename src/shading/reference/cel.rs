//! Robin Seibold's cel shader.

use glam::DVec3;

use super::band::{band, smoothstep};
use super::diffuse::lambert;
use super::geometry::halfway;
use super::light::Incident;
use super::math::{clamped_pow, non_negative, saturate};
use super::specular::{shininess_from_smoothness, specular_lobe};
use crate::{Cel, Combine};

/// How much of a light reaches the surface: Lambert's cosine, cut by shadow and attenuation.
#[must_use]
#[inline]
pub fn cel_exposure(normal: DVec3, light: DVec3, attenuation: f64, shadow: f64, cel: Cel) -> f64 {
    lambert(normal, light)
        * smoothstep(0.0, cel.edge_shadow.into(), shadow)
        * smoothstep(0.0, cel.edge_attenuation.into(), attenuation)
}

/// The diffuse band, for an `exposure` clamped to [0, 1].
#[must_use]
#[inline]
pub fn cel_diffuse(exposure: f64, cel: Cel) -> f64 {
    diffuse_band(saturate(exposure), cel)
}

/// The highlight, for an `exposure` clamped to [0, 1]; 0 where that is 0.
#[must_use]
#[inline]
pub fn cel_specular(normal: DVec3, light: DVec3, view: DVec3, exposure: f64, cel: Cel) -> f64 {
    if exposure <= 0.0 {
        return 0.0;
    }
    specular_band(lobe(normal, light, view, cel) * saturate(exposure), cel)
}

/// The rim, for an `exposure` clamped to [0, 1]; 0 where that is 0.
#[must_use]
#[inline]
pub fn cel_rim(normal: DVec3, view: DVec3, exposure: f64, cel: Cel) -> f64 {
    if exposure <= 0.0 {
        return 0.0;
    }
    let grazing = non_negative(1.0 - normal.dot(view));
    let rim = grazing * clamped_pow(saturate(exposure), cel.rim_threshold.into());
    saturate(cel.smoothness.into()) * band(rim, cel.edge_rim.into(), cel.edge_rim_offset.into())
}

/// What one light adds to a cel-shaded surface, before the albedo.
#[must_use]
#[inline]
pub fn shade_cel(
    normal: DVec3,
    light: DVec3,
    view: DVec3,
    light_color: DVec3,
    attenuation: f64,
    shadow: f64,
    cel: Cel,
) -> DVec3 {
    let exposure = cel_exposure(normal, light, attenuation, shadow, cel);
    let specular = cel_specular(normal, light, view, exposure, cel);
    let rim = cel_rim(normal, view, exposure, cel);
    light_color * (cel_diffuse(exposure, cel) + specular.max(rim))
}

/// [`shade_cel`] of a light that arrives in full, dimmed by its attenuation.
#[must_use]
#[inline]
pub fn shade_cel_physical(
    normal: DVec3,
    light: DVec3,
    view: DVec3,
    light_color: DVec3,
    attenuation: f64,
    shadow: f64,
    cel: Cel,
) -> DVec3 {
    let in_full = Cel { edge_attenuation: 1.0, ..cel };
    non_negative(attenuation) * shade_cel(normal, light, view, light_color, 1.0, shadow, in_full)
}

/// A whole cel-shaded surface, under `lights` that are each paired with a shadow term.
#[must_use]
#[inline]
pub fn cel_surface(
    normal: DVec3,
    view: DVec3,
    albedo: DVec3,
    ambient: DVec3,
    lights: &[(Incident, f64)],
    cel: Cel,
    combine: Combine,
) -> DVec3 {
    let direct = match combine {
        Combine::BandThenSum => band_then_sum(normal, view, lights, cel),
        Combine::SumThenBand => sum_then_band(normal, view, lights, cel),
        Combine::StrongestThenBand => {
            band_then_sum(normal, view, strongest(normal, lights, cel).as_slice(), cel)
        }
    };
    albedo * (ambient + direct)
}

#[inline]
fn band_then_sum(normal: DVec3, view: DVec3, lights: &[(Incident, f64)], cel: Cel) -> DVec3 {
    let mut sum = DVec3::ZERO;
    for &(light, shadow) in lights {
        sum +=
            shade_cel(normal, light.direction, view, light.color, light.attenuation, shadow, cel);
    }
    sum
}

#[inline]
fn sum_then_band(normal: DVec3, view: DVec3, lights: &[(Incident, f64)], cel: Cel) -> DVec3 {
    let mut total_exposure = 0.0;
    let mut exposed_lobe = 0.0;
    let mut exposed_color = DVec3::ZERO;
    for &(light, shadow) in lights {
        let exposure = cel_exposure(normal, light.direction, light.attenuation, shadow, cel);
        total_exposure += exposure;
        exposed_lobe += exposure * lobe(normal, light.direction, view, cel);
        exposed_color += exposure * light.color;
    }
    if total_exposure == 0.0 {
        return DVec3::ZERO;
    }
    let diffuse = diffuse_band(total_exposure, cel);
    let specular = specular_band(exposed_lobe, cel);
    let rim = cel_rim(normal, view, total_exposure, cel);
    exposed_color / total_exposure * (diffuse + specular.max(rim))
}

/// Of the lights that arrive, the first whose exposure times brightest channel is the largest.
#[inline]
fn strongest(normal: DVec3, lights: &[(Incident, f64)], cel: Cel) -> Option<(Incident, f64)> {
    let mut best = None;
    let mut best_strength = f64::NEG_INFINITY;
    for &(light, shadow) in lights {
        let exposure = cel_exposure(normal, light.direction, light.attenuation, shadow, cel);
        let strength = exposure * light.color.max_element();
        if exposure > 0.0 && strength > best_strength {
            best = Some((light, shadow));
            best_strength = strength;
        }
    }
    best
}

#[inline]
fn lobe(normal: DVec3, light: DVec3, view: DVec3, cel: Cel) -> f64 {
    let shininess = shininess_from_smoothness(cel.smoothness.into());
    specular_lobe(normal.dot(halfway(light, view)), shininess)
}

#[inline]
fn diffuse_band(exposure: f64, cel: Cel) -> f64 {
    smoothstep(0.0, cel.edge_diffuse.into(), exposure)
}

/// Bands a lobe that has been multiplied by its exposure.
#[inline]
fn specular_band(exposed_lobe: f64, cel: Cel) -> f64 {
    let smoothness = saturate(cel.smoothness.into());
    let edge = f64::from(cel.edge_specular);
    let offset = f64::from(cel.edge_specular_offset);
    let edge0 = (1.0 - smoothness) * edge + offset;
    smoothness * smoothstep(edge0, edge + offset, exposed_lobe * smoothness)
}
