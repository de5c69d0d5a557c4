//! Rough surfaces, as a distribution of small facets.
//!
//! `roughness` is perceptual: GGX's α is its square. A BRDF includes its 1/π, but no cosine and no
//! mask for the unlit side.

use core::f64::consts::PI;

use glam::DVec3;

use super::diffuse::lambert;
use super::fresnel::{fresnel_schlick, fresnel_schlick_rgb};
use super::geometry::{halfway, safe_normalize};
use super::math::{clamped_pow, mix, non_negative, saturate, square};
use super::roughness::alpha;

/// The floor that three.js puts on the visibility's divisor, which is 0 where both cosines are.
const MIN_VISIBILITY_DIVISOR: f64 = 1e-6;

/// Keeps the anisotropic lobe finite for a tangent that is not perpendicular to the normal.
const MIN_STRETCHED_LENGTH_SQUARED: f64 = 0.01;

/// MaterialX's floor on the larger cosine, by which Oren and Nayar's model divides.
const OREN_NAYAR_MIN_COSINE: f64 = 1e-8;

/// Keeps the sheen's exponent, 1/roughness², finite.
const SHEEN_MIN_ROUGHNESS: f64 = 1e-4;

/// The floor of three.js on the squared sine: 2⁻⁷, whose square is normal in half precision.
const SHEEN_MIN_SINE_SQUARED: f64 = 1.0 / 128.0;

/// Trowbridge and Reitz's density of facets whose normal is at `cosine` to the surface's.
#[must_use]
#[inline]
pub fn ggx_distribution(cosine: f64, roughness: f64) -> f64 {
    let alpha2 = square(alpha(roughness));
    let c = saturate(cosine);
    alpha2 / (PI * square((1.0 - c) * (1.0 + c) + alpha2 * square(c)))
}

/// Heitz's height-correlated Smith term, divided by 4(n·l)(n·v).
#[must_use]
#[inline]
pub fn ggx_visibility(n_dot_l: f64, n_dot_v: f64, roughness: f64) -> f64 {
    let alpha2 = square(alpha(roughness));
    let (cos_l, cos_v) = (saturate(n_dot_l), saturate(n_dot_v));
    let stretched = |cosine: f64| libm::sqrt(alpha2 + (1.0 - alpha2) * square(cosine));
    0.5 / (cos_l * stretched(cos_v) + cos_v * stretched(cos_l)).max(MIN_VISIBILITY_DIVISOR)
}

/// The single-scattering GGX BRDF, with Schlick's Fresnel term.
#[must_use]
#[inline]
pub fn ggx(normal: DVec3, light: DVec3, view: DVec3, f0: DVec3, roughness: f64) -> DVec3 {
    let fresnel = fresnel_schlick_rgb(view.dot(halfway(light, view)), f0, 1.0);
    fresnel * ggx_lobe(normal, light, view, roughness)
}

/// [`ggx`] without its Fresnel term.
#[inline]
pub(super) fn ggx_lobe(normal: DVec3, light: DVec3, view: DVec3, roughness: f64) -> f64 {
    let alpha2 = square(alpha(roughness));
    let h = halfway(light, view);
    let cos_h = saturate(normal.dot(h));
    // Unlike 1 − cos², the cross product forgives a normal that is only nearly of unit length.
    let sin2_h = normal.cross(h).length_squared();
    // Normalising may round a cosine of exactly 0 to either side of this jump.
    let is_facing = normal.dot(light + view) > 0.0;
    let q = if is_facing { (sin2_h + alpha2 * square(cos_h)).max(alpha2) } else { 1.0 };
    let distribution = alpha2 / (PI * square(q));
    distribution * ggx_visibility(normal.dot(light), normal.dot(view), roughness)
}

/// The BRDF of `KHR_materials_anisotropy`: GGX stretched along `tangent`.
///
/// Its visibility stops at 1, so at grazing angles it is darker than [`ggx`].
#[must_use]
#[inline]
pub fn ggx_anisotropic(
    normal: DVec3,
    light: DVec3,
    view: DVec3,
    tangent: DVec3,
    f0: DVec3,
    roughness: f64,
    anisotropy: f64,
) -> DVec3 {
    let h = halfway(light, view);
    if normal.dot(h) <= 0.0 {
        return DVec3::ZERO;
    }
    let bitangent = safe_normalize(normal.cross(tangent));
    let local = |w: DVec3| DVec3::new(tangent.dot(w), bitangent.dot(w), saturate(normal.dot(w)));
    let alpha_b = alpha(roughness);
    let alpha_t = mix(alpha_b, 1.0, square(saturate(anisotropy)));
    let stretch = DVec3::new(alpha_t, alpha_b, 1.0);

    let q = (local(h) / stretch).length_squared().max(MIN_STRETCHED_LENGTH_SQUARED);
    let distribution = 1.0 / (PI * alpha_t * alpha_b * square(q));

    let (l, v) = (local(light), local(view));
    let divisor = 2.0 * (l.z * (v * stretch).length() + v.z * (l * stretch).length());
    fresnel_schlick_rgb(view.dot(h), f0, 1.0) * distribution / divisor.max(1.0)
}

/// Burley's diffuse BRDF, without albedo: darker at grazing angles if smooth, brighter if rough.
#[must_use]
#[inline]
pub fn burley(normal: DVec3, light: DVec3, view: DVec3, roughness: f64) -> f64 {
    let cos_d = saturate(view.dot(halfway(light, view)));
    let f90 = 0.5 + 2.0 * saturate(roughness) * square(cos_d);
    fresnel_schlick(normal.dot(light), 1.0, f90) * fresnel_schlick(normal.dot(view), 1.0, f90) / PI
}

/// Oren and Nayar's qualitative BRDF, without albedo. `roughness` is the slope's deviation σ.
#[must_use]
#[inline]
pub fn oren_nayar(normal: DVec3, light: DVec3, view: DVec3, roughness: f64) -> f64 {
    let sigma2 = square(saturate(roughness));
    let a = 1.0 - 0.5 * sigma2 / (sigma2 + 0.33);
    let b = 0.45 * sigma2 / (sigma2 + 0.09);
    let (cos_l, cos_v) = (lambert(normal, light), lambert(normal, view));
    let s = non_negative(saturate(light.dot(view)) - cos_l * cos_v);
    (a + b * s / cos_l.max(cos_v).max(OREN_NAYAR_MIN_COSINE)) / PI
}

/// The sheen of three.js, without colour: Estevez and Kulla's distribution, and Neubelt and
/// Pettineo's visibility.
#[must_use]
#[inline]
pub fn charlie_sheen(normal: DVec3, light: DVec3, view: DVec3, roughness: f64) -> f64 {
    let exponent = 1.0 / square(roughness.clamp(SHEEN_MIN_ROUGHNESS, 1.0));
    let cos_h = saturate(normal.dot(halfway(light, view)));
    let sin2_h = (1.0 - square(cos_h)).max(SHEEN_MIN_SINE_SQUARED);
    let distribution = (2.0 + exponent) * clamped_pow(sin2_h, exponent / 2.0) / (2.0 * PI);
    let (cos_l, cos_v) = (lambert(normal, light), lambert(normal, view));
    distribution / (4.0 * (cos_l + cos_v - cos_l * cos_v)).max(1.0)
}
