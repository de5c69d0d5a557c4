//! Light that arrives from all around. `roughness` is perceptual.

use glam::{DVec2, DVec3};

use super::math::{clamped_pow, saturate, square};
use super::roughness::MIN_ROUGHNESS;
use crate::LightProbe;

/// Keeps the gain finite for a lobe that reflects nothing.
const MIN_ALBEDO: f64 = 1e-4;

/// Ramamoorthi and Hanrahan's irradiance from nine spherical harmonics of radiance, in the order
/// of three.js. It includes π, and can be negative.
#[must_use]
#[inline]
pub fn sh_irradiance(normal: DVec3, probe: LightProbe) -> DVec3 {
    let [x, y, z] = normal.to_array();
    0.886227 * probe.sh0.as_dvec3()
        + 1.023328 * y * probe.sh1.as_dvec3()
        + 1.023328 * z * probe.sh2.as_dvec3()
        + 1.023328 * x * probe.sh3.as_dvec3()
        + 0.858086 * x * y * probe.sh4.as_dvec3()
        + 0.858086 * y * z * probe.sh5.as_dvec3()
        + (0.743125 * square(z) - 0.247708) * probe.sh6.as_dvec3()
        + 0.858086 * x * z * probe.sh7.as_dvec3()
        + 0.429043 * (square(x) - square(y)) * probe.sh8.as_dvec3()
}

/// Karis's fit to the scale and bias of a specular lobe, which reflects f0·scale + f90·bias.
/// Neither is clamped.
#[must_use]
#[inline]
pub fn environment_brdf(n_dot_v: f64, roughness: f64) -> DVec2 {
    let r = saturate(roughness);
    let grazing = libm::exp2(-9.28 * saturate(n_dot_v));
    let a = (1.0 - r) * square(1.0 - r).min(grazing) + 0.0425 - 0.0275 * r;
    DVec2::new(1.04 - 0.572 * r - 1.04 * a, 1.04 * a + 0.022 * r - 0.04)
}

/// The scale and bias of [`ggx`](super::ggx), whose floor on `roughness` it shares: the fit that
/// `examples/fit_ggx_albedo.rs` prints. For `n_dot_v` from 0.1, their sum is within 1%.
#[must_use]
#[inline]
pub fn ggx_albedo(n_dot_v: f64, roughness: f64) -> DVec2 {
    let v = saturate(n_dot_v);
    let u = 1.0 - v;
    let r = roughness.clamp(MIN_ROUGHNESS, 1.0);
    let alpha = square(r);
    let alpha2 = square(alpha);
    // The light that leaves after one bounce, against the light that other facets stop.
    let kept = v * v * v + alpha2 * (1.985 * v + 1.086 * r);
    let lost = alpha * v * (0.1186 * v * v + alpha * (0.7565 + alpha2 * (3.293 + 4.908 * v * v)));
    let albedo = kept / (kept + lost);
    // How Schlick's term divides what is kept between f90 and f0.
    let edge = u * u * u * (1.0 + 20.57 * u * v + 11.51 * alpha);
    let face = v * (5.854 + 82.35 * v) + alpha * (12.98 + 309.5 * alpha);
    albedo * DVec2::new(face, edge) / (face + edge)
}

/// Filament's factor on a specular lobe, for the light that bounces between facets more than once.
#[must_use]
#[inline]
pub fn multiscatter_gain(f0: DVec3, scale: f64, bias: f64) -> DVec3 {
    let albedo = (scale + bias).max(MIN_ALBEDO);
    1.0 + f0 * (1.0 / albedo - 1.0)
}

/// Lagarde and de Rousiers's occlusion of reflections, from that of diffuse light. 1 is open.
#[must_use]
#[inline]
pub fn specular_occlusion(n_dot_v: f64, occlusion: f64, roughness: f64) -> f64 {
    let occlusion = saturate(occlusion);
    let exponent = libm::exp2(-16.0 * saturate(roughness) - 1.0);
    saturate(clamped_pow(saturate(n_dot_v) + occlusion, exponent) - 1.0 + occlusion)
}
