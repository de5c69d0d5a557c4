//! Highlights.

use core::f64::consts::PI;

use glam::DVec3;

use super::fresnel::fresnel_schlick_exp2;
use super::geometry::halfway;
use super::math::{clamped_pow, non_negative, saturate};

/// The clamped `cosine` to the power `shininess`.
#[must_use]
#[inline]
pub fn specular_lobe(cosine: f64, shininess: f64) -> f64 {
    clamped_pow(saturate(cosine), shininess)
}

/// Blinn's lobe around the halfway vector; 0 on the unlit side.
#[must_use]
#[inline]
pub fn blinn_phong(normal: DVec3, light: DVec3, view: DVec3, shininess: f64) -> f64 {
    if normal.dot(light) <= 0.0 {
        return 0.0;
    }
    specular_lobe(normal.dot(halfway(light, view)), shininess)
}

/// Phong's lobe around the mirror direction; 0 on the unlit side.
#[must_use]
#[inline]
pub fn phong(normal: DVec3, light: DVec3, view: DVec3, shininess: f64) -> f64 {
    let n_dot_l = normal.dot(light);
    if n_dot_l <= 0.0 {
        return 0.0;
    }
    let reflected = 2.0 * n_dot_l * normal - light;
    specular_lobe(reflected.dot(view), shininess)
}

/// The factor that makes [`blinn_phong`] reflect exactly the energy of a head-on light.
#[must_use]
#[inline]
pub fn blinn_phong_normalization(shininess: f64) -> f64 {
    let n = non_negative(shininess);
    (n + 2.0) * (n + 4.0) / (8.0 * PI * (libm::exp2(-n / 2.0) + n))
}

/// The Blinn-Phong BRDF of three.js, which leaves masking the unlit side to its caller.
#[must_use]
#[inline]
pub fn blinn_phong_threejs(
    normal: DVec3,
    light: DVec3,
    view: DVec3,
    f0: f64,
    shininess: f64,
) -> f64 {
    let n = non_negative(shininess);
    let h = halfway(light, view);
    let fresnel = fresnel_schlick_exp2(view.dot(h), f0, 1.0);
    fresnel * (n + 2.0) / (8.0 * PI) * specular_lobe(normal.dot(h), n)
}

/// Unity URP's exponent, from 2 at a smoothness of 0 to 2048 at 1.
#[must_use]
#[inline]
pub fn shininess_from_smoothness(smoothness: f64) -> f64 {
    libm::exp2(10.0 * saturate(smoothness) + 1.0)
}
