//! Rough surfaces as many small facets.
//!
//! A BRDF here includes its 1/π, but no cosine and no mask: multiply it by `lambert`.

use super::fresnel::{fresnel_schlick, fresnel_schlick_rgb};
use super::geometry::{bounded_unit, halfway_cosine};
use super::roughness::ggx_alpha;
use crate::math::*;
use core::f32::consts::FRAC_1_PI;

shader!(
    /// three.js's floor under the visibility's divisor, which is 0 where both cosines are.
    const MIN_MASKING: Constant = 1e-6;

    /// Keeps GGX's q finite for vectors of any length. Unit vectors give at most 4 before it is scaled.
    const MAX_SPREAD: Constant = 1e4;

    /// The floor under the anisotropic lobe's divisor, which unit vectors keep at 1 or more if the
    /// tangent lies along the surface.
    const MIN_ANISOTROPIC_SPREAD: Constant = 0.01;

    /// MaterialX's floor under the larger cosine, which is 0 where both directions graze.
    const OREN_NAYAR_MIN_COSINE: Constant = 1e-8;

    /// three.js's floor under a sheen's roughness, whose inverse square is an exponent.
    const MIN_SHEEN_ROUGHNESS: Constant = 1e-4;

    /// three.js's floor under a sheen's squared sine, 2^-7, whose square a half float can hold.
    const MIN_SHEEN_SINE_SQUARED: Constant = 1.0 / 128.0;

    /// How many facets face a way, in GGX: a narrow peak with a long tail.
    ///
    /// It is a^2 / (pi q^2), with q = 1 - c^2 + a^2 c^2, a = roughness^2 and c = saturate(cosine)
    /// (Trowbridge and Reitz 1975; Walter et al. 2007). The roughness is in [0.045, 1], so the
    /// peak is at most 77625. There, one f32 step of the cosine below 1 costs 6%: `ggx` avoids that.
    ///
    /// ```
    /// assert_eq!(rimlight::ggx_distribution(0.5, 1.0), std::f32::consts::FRAC_1_PI);
    /// ```
    pub fn ggx_distribution<R: Real>(cosine: R, roughness: R) -> R {
        let alpha = ggx_alpha(roughness);
        let c = saturate(cosine);
        /// The clamp keeps a compiler from multiplying this out to 1 - c^2, which cancels.
        let sine_squared = saturate(1.0 - cosine) * (1.0 + c);
        let height = alpha * c;
        /// Only rounding gets q below alpha^2.
        let spread = max(mul_add(height, height, sine_squared), alpha * alpha);
        let ratio = alpha / spread;
        FRAC_1_PI * ratio * ratio
    }

    /// The share of GGX's facets that both the light and the eye see, over 4 n.l n.v.
    ///
    /// It is 0.5 / (L sqrt(a^2 + (1 - a^2) V^2) + V sqrt(a^2 + (1 - a^2) L^2)), the
    /// height-correlated Smith term of Heitz 2014, with the cosines L and V in [0, 1] and the
    /// roughness in [0.045, 1]. It exceeds 1 at grazing angles, and stops at 5e5.
    ///
    /// ```
    /// assert_eq!(rimlight::ggx_visibility(1.0, 1.0, 0.5), 0.25);
    /// ```
    pub fn ggx_visibility<R: Real>(n_dot_l: R, n_dot_v: R, roughness: R) -> R {
        0.5 / ggx_masking(n_dot_l, n_dot_v, ggx_alpha(roughness))
    }

    /// The specular BRDF of most engines: Schlick's Fresnel times GGX's visibility and
    /// distribution. Multiply it by the light and by `lambert`.
    ///
    /// As in Filament, the distribution takes its sine from a cross product, which keeps the peak
    /// of a smooth surface exact. The roughness is in [0.045, 1]. Light bounces only once, so a
    /// rough metal loses energy.
    ///
    /// ```
    /// # use rimlight::{ggx, glam::Vec3};
    /// let head_on = ggx(Vec3::Z, Vec3::Z, Vec3::Z, Vec3::ONE, 0.5);
    /// assert!((head_on.x - 4.0 / std::f32::consts::PI).abs() < 1e-6);
    /// ```
    pub fn ggx<V: Vector>(normal: V, light: V, view: V, f0: V, roughness: V::Scalar) -> V {
        let v_dot_h = halfway_cosine(view, light, view);
        ggx_lobe(normal, light, view, roughness) * fresnel_schlick_rgb(v_dot_h, f0, 1.0)
    }

    /// GGX with a highlight that stretches along `tangent`, as on brushed metal. Multiply it by
    /// the light and by `lambert`.
    ///
    /// This is glTF's KHR_materials_anisotropy (Burley 2012; Heitz 2014). Along the tangent, a unit
    /// vector that is used as given, GGX's alpha grows to mix(alpha, 1, anisotropy^2). The
    /// anisotropy is in [0, 1] and the roughness in [0.045, 1]. Khronos stops the visibility at 1,
    /// so at grazing angles anisotropy 0 is darker than `ggx`. Where n.h <= 0 the result is 0.
    ///
    /// ```
    /// # use rimlight::{ggx_anisotropic, glam::Vec3};
    /// let brushed = |light| ggx_anisotropic(Vec3::Z, light, Vec3::Z, Vec3::X, Vec3::ONE, 0.2, 0.8);
    /// assert!(brushed(Vec3::new(0.6, 0.0, 0.8)).x > 100.0 * brushed(Vec3::new(0.0, 0.6, 0.8)).x);
    /// ```
    pub fn ggx_anisotropic<V: Vector>(
        normal: V,
        light: V,
        view: V,
        tangent: V,
        f0: V,
        roughness: V::Scalar,
        anisotropy: V::Scalar,
    ) -> V {
        let bitangent = bounded_unit(cross(normal, tangent));
        let stretch = saturate(anisotropy);
        let across = ggx_alpha(roughness);
        let along = mix(across, 1.0, stretch * stretch);

        let h = bounded_unit(light + view);
        let n_dot_h = saturate(dot(normal, h));
        let facet = V::new(dot(tangent, h) / along, dot(bitangent, h) / across, n_dot_h);
        let peak = 1.0 / max(dot(facet, facet), MIN_ANISOTROPIC_SPREAD);
        let distribution = FRAC_1_PI * peak * peak / (along * across);

        let (l, v) = (saturate(dot(normal, light)), saturate(dot(normal, view)));
        let to_eye = V::new(along * dot(tangent, view), across * dot(bitangent, view), v);
        let to_light = V::new(along * dot(tangent, light), across * dot(bitangent, light), l);
        let visibility = 1.0 / max(2.0 * (l * length(to_eye) + v * length(to_light)), 1.0);

        let fresnel = fresnel_schlick_rgb(dot(view, h), f0, 1.0);
        fresnel * select(greater(n_dot_h, 0.0), visibility * distribution, 0.0)
    }

    /// Disney's diffuse BRDF: at grazing angles a smooth surface darkens and a rough one
    /// brightens. Multiply it by the albedo, the light and `lambert`.
    ///
    /// It is F(n.l) F(n.v) / pi, where F is Schlick's curve from 1 to 0.5 + 2 roughness (v.h)^2
    /// (Burley 2012). The roughness is in [0, 1], and 0 is not Lambert. For Bevy's and Filament's
    /// numbers pass its square.
    ///
    /// ```
    /// # use rimlight::{burley, glam::Vec3};
    /// assert_eq!(burley(Vec3::Z, Vec3::Z, Vec3::Z, 0.5), std::f32::consts::FRAC_1_PI);
    /// ```
    pub fn burley<V: Vector>(normal: V, light: V, view: V, roughness: V::Scalar) -> V::Scalar {
        let v_dot_h = saturate(halfway_cosine(view, light, view));
        let grazing = 0.5 + 2.0 * saturate(roughness) * v_dot_h * v_dot_h;
        let entering = fresnel_schlick(dot(normal, light), 1.0, grazing);
        let leaving = fresnel_schlick(dot(normal, view), 1.0, grazing);
        FRAC_1_PI * entering * leaving
    }

    /// The diffuse BRDF of clay or the moon, which look flat when lit from the front. Multiply it
    /// by the albedo, the light and `lambert`.
    ///
    /// It is (A + B max(l.v - n.l n.v, 0) / max(n.l, n.v)) / pi, the qualitative model of Oren and
    /// Nayar 1994, as in MaterialX. The roughness, in [0, 1], is the deviation of the facets'
    /// slopes, and 0 gives Lambert's 1 / pi. With both the light and the view below the
    /// horizon it can reach 1e7, so keep the `lambert`. MaterialX applies `face_forward` first.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, oren_nayar};
    /// assert_eq!(oren_nayar(Vec3::Z, Vec3::X, Vec3::Z, 0.0), std::f32::consts::FRAC_1_PI);
    /// ```
    pub fn oren_nayar<V: Vector>(normal: V, light: V, view: V, roughness: V::Scalar) -> V::Scalar {
        let deviation = saturate(roughness);
        let variance = deviation * deviation;
        let a = 1.0 - 0.5 * variance / (variance + 0.33);
        let b = 0.45 * variance / (variance + 0.09);
        let (l, v) = (saturate(dot(normal, light)), saturate(dot(normal, view)));
        let backwards = max(saturate(dot(light, view)) - l * v, 0.0);
        FRAC_1_PI * (a + b * backwards / max(max(l, v), OREN_NAYAR_MIN_COSINE))
    }

    /// The soft shine at the edges of velvet, as in three.js. Multiply it by the sheen's colour,
    /// the light and `lambert`.
    ///
    /// With k = 1 / roughness^2, the distribution is (2 + k) sin(n, h)^k / (2 pi) (Estevez and
    /// Kulla 2017) and the visibility 1 / (4 (n.l + n.v - n.l n.v)), at most 1 (Neubelt and
    /// Pettineo 2013). The roughness is in [1e-4, 1], and usually above 0.07.
    ///
    /// ```
    /// # use rimlight::{charlie_sheen, glam::Vec3};
    /// let lit_from_the_eye = |normal| charlie_sheen(normal, Vec3::Z, Vec3::Z, 0.5);
    /// assert!(lit_from_the_eye(Vec3::X) > 0.95 && lit_from_the_eye(Vec3::Z) < 1e-4);
    /// ```
    pub fn charlie_sheen<V: Vector>(
        normal: V,
        light: V,
        view: V,
        roughness: V::Scalar,
    ) -> V::Scalar {
        let r = clamp(roughness, MIN_SHEEN_ROUGHNESS, 1.0);
        let k = 1.0 / (r * r);
        let n_dot_h = saturate(halfway_cosine(normal, light, view));
        let sine_squared = max(1.0 - n_dot_h * n_dot_h, MIN_SHEEN_SINE_SQUARED);
        let distribution = (1.0 + 0.5 * k) * clamped_pow(sine_squared, 0.5 * k) * FRAC_1_PI;
        let (l, v) = (saturate(dot(normal, light)), saturate(dot(normal, view)));
        distribution / max(4.0 * (l + v - l * v), 1.0)
    }

    /// Internal: `ggx` without its Fresnel term.
    pub(crate) fn ggx_lobe<V: Vector>(
        normal: V,
        light: V,
        view: V,
        roughness: V::Scalar,
    ) -> V::Scalar {
        let alpha = ggx_alpha(roughness);
        let (n_dot_l, n_dot_v) = (dot(normal, light), dot(normal, view));
        /// The halfway vector is this times `scale`. Scaling one number at the end is cheaper than three now.
        let between = light + view;
        let (tilt, along) = (cross(normal, between), n_dot_l + n_dot_v);
        let squared = dot(between, between) + TINY_SQUARE;
        let scale = inverse_sqrt(squared);
        let masking = ggx_masking(n_dot_l, n_dot_v, alpha);
        let unscaled = mul_add(alpha * alpha, min(along * along, squared), dot(tilt, tilt));
        /// The q of `ggx_distribution`. For unit vectors, only rounding gets it below alpha^2.
        let facing = clamp(min(unscaled, MAX_SPREAD) * (scale * scale), alpha * alpha, MAX_SPREAD);
        let spread = select(greater(along, 0.0), facing, 1.0);
        (0.5 * FRAC_1_PI) * alpha * alpha / (spread * spread * masking)
    }

    /// Internal: the divisor of `ggx_visibility`.
    fn ggx_masking<R: Real>(n_dot_l: R, n_dot_v: R, alpha: R) -> R {
        let alpha_squared = alpha * alpha;
        let (l, v) = (saturate(n_dot_l), saturate(n_dot_v));
        let masked = sqrt(mul_add(v * v, 1.0 - alpha_squared, alpha_squared));
        let shadowed = sqrt(mul_add(l * l, 1.0 - alpha_squared, alpha_squared));
        max(mul_add(l, masked, v * shadowed), MIN_MASKING)
    }
);
