//! The reflectance of a smooth interface, exact and approximate.

use glam::DVec3;

use super::complex::Complex;
use super::math::{clamped_pow, mix, non_negative, saturate, square};

/// The cosine, of about 82°, at which the F82 model's correction peaks.
const COS_82: f64 = 1.0 / 7.0;

/// The largest reflectance that converts to an index, which is infinite at 1.
const MAX_F0: f64 = 0.99;

/// Schlick's approximation, from `f0` head-on to `f90` at grazing incidence.
#[must_use]
#[inline]
pub fn fresnel_schlick(cos_theta: f64, f0: f64, f90: f64) -> f64 {
    mix(f0, f90, clamped_pow(1.0 - saturate(cos_theta), 5.0))
}

/// [`fresnel_schlick`] for each channel.
#[must_use]
#[inline]
pub fn fresnel_schlick_rgb(cos_theta: f64, f0: DVec3, f90: f64) -> DVec3 {
    f0.map(|channel| fresnel_schlick(cos_theta, channel, f90))
}

/// The exponential fit to Schlick's approximation that three.js uses.
#[must_use]
#[inline]
pub fn fresnel_schlick_exp2(cos_theta: f64, f0: f64, f90: f64) -> f64 {
    let c = saturate(cos_theta);
    mix(f0, f90, libm::exp2((-5.55473 * c - 6.98316) * c))
}

/// The exact unpolarised reflectance of a dielectric, where `eta` is the far index over the near.
///
/// A negative cosine arrives from the far side.
#[must_use]
#[inline]
pub fn fresnel_dielectric(cos_theta: f64, eta: f64) -> f64 {
    if eta == 1.0 {
        return 0.0;
    }
    if eta <= 0.0 {
        return 1.0;
    }
    let (eta_i, eta_t) = if cos_theta < 0.0 { (eta, 1.0) } else { (1.0, eta) };
    let cos_i = saturate(cos_theta.abs());

    let discriminant = snell_discriminant(cos_i, eta_i, eta_t);
    if discriminant <= 0.0 {
        // Total internal reflection.
        return 1.0;
    }
    let cos_t = libm::sqrt(discriminant) / eta_t;

    let parallel = (eta_t * cos_i - eta_i * cos_t) / (eta_t * cos_i + eta_i * cos_t);
    let perpendicular = (eta_i * cos_i - eta_t * cos_t) / (eta_i * cos_i + eta_t * cos_t);
    (square(parallel) + square(perpendicular)) / 2.0
}

/// The exact unpolarised reflectance of a conductor of index `eta` + i`k`.
#[must_use]
#[inline]
pub fn fresnel_conductor(cos_theta: f64, eta: f64, k: f64) -> f64 {
    let (eta, k) = (non_negative(eta), non_negative(k));
    if eta == 1.0 && k == 0.0 {
        return 0.0;
    }
    if eta == 0.0 && k == 0.0 {
        return 1.0;
    }
    let index = Complex::new(eta, k);
    let cos_i = Complex::new(saturate(cos_theta), 0.0);

    // By Snell's law, (index·cos θt)² = index² − sin² θi.
    let real_part = snell_discriminant(cos_i.re, 1.0, eta) - square(k);
    let index_cos_t = Complex::new(real_part, 2.0 * eta * k).sqrt();

    let reflectance = |a: Complex, b: Complex| (a - b).norm() / (a + b).norm();
    let parallel = reflectance(index * index * cos_i, index_cos_t);
    let perpendicular = reflectance(cos_i, index_cos_t);
    (parallel + perpendicular) / 2.0
}

/// [`fresnel_conductor`] for each channel.
#[must_use]
#[inline]
pub fn fresnel_conductor_rgb(cos_theta: f64, eta: DVec3, k: DVec3) -> DVec3 {
    DVec3::new(
        fresnel_conductor(cos_theta, eta.x, k.x),
        fresnel_conductor(cos_theta, eta.y, k.y),
        fresnel_conductor(cos_theta, eta.z, k.z),
    )
}

/// OpenPBR's metal: Schlick's curve, bent to `tint` times its value near 82°, and floored at 0.
#[must_use]
#[inline]
pub fn fresnel_f82(cos_theta: f64, f0: f64, tint: f64) -> f64 {
    let c = saturate(cos_theta);
    let bump = |cosine: f64| cosine * clamped_pow(1.0 - cosine, 6.0);
    let dip = fresnel_schlick(COS_82, f0, 1.0) * (1.0 - tint);
    non_negative(fresnel_schlick(c, f0, 1.0) - dip * bump(c) / bump(COS_82))
}

/// [`fresnel_f82`] for each channel.
#[must_use]
#[inline]
pub fn fresnel_f82_rgb(cos_theta: f64, f0: DVec3, tint: DVec3) -> DVec3 {
    DVec3::new(
        fresnel_f82(cos_theta, f0.x, tint.x),
        fresnel_f82(cos_theta, f0.y, tint.y),
        fresnel_f82(cos_theta, f0.z, tint.z),
    )
}

/// A dielectric's reflectance at normal incidence.
#[must_use]
#[inline]
pub fn f0_from_ior(ior: f64) -> f64 {
    let ior = non_negative(ior);
    square((ior - 1.0) / (ior + 1.0))
}

/// The index, 1 or more, whose reflectance at normal incidence is `f0`, clamped to [0, 0.99].
#[must_use]
#[inline]
pub fn ior_from_f0(f0: f64) -> f64 {
    let f0 = f0.clamp(0.0, MAX_F0);
    // (1 + √f0)/(1 − √f0), without the cancellation in its denominator.
    square(1.0 + libm::sqrt(f0)) / (1.0 - f0)
}

/// (ηt·cos θt)² = ηt² − ηi²·sin² θi, which is negative beyond the critical angle.
#[inline]
fn snell_discriminant(cos_i: f64, eta_i: f64, eta_t: f64) -> f64 {
    if cos_i < 0.5 {
        // Towards grazing incidence, sin² θi would round the cosine away.
        (eta_t - eta_i) * (eta_t + eta_i) + square(eta_i * cos_i)
    } else {
        square(eta_t) - square(eta_i) * (1.0 - cos_i) * (1.0 + cos_i)
    }
}
