//! Highlights.

use super::fresnel::fresnel_schlick_exp2;
use super::geometry::{halfway, halfway_cosine};
use crate::math::*;
use core::f32::consts::PI;

shader!(
    /// The shape of a highlight: saturate(cosine)^shininess, with no mask for the unlit side.
    ///
    /// ```
    /// assert_eq!(rimlight::specular_lobe(0.5, 3.0), 0.125);
    /// ```
    pub fn specular_lobe<R: Real>(cosine: R, shininess: R) -> R {
        /// The power counts a negative base as 0.
        clamped_pow(min(cosine, 1.0), shininess)
    }

    /// Blinn's highlight: (n.h)^shininess, where h is halfway between the light and the view.
    ///
    /// It is 0 on the unlit side.
    ///
    /// ```
    /// # use rimlight::{blinn_phong, glam::Vec3};
    /// assert_eq!(blinn_phong(Vec3::Z, Vec3::Z, Vec3::Z, 50.0), 1.0);
    /// ```
    pub fn blinn_phong<V: Vector>(normal: V, light: V, view: V, shininess: V::Scalar) -> V::Scalar {
        let lit = greater(dot(normal, light), 0.0);
        let n_dot_h = halfway_cosine(normal, light, view);
        select(lit, specular_lobe(n_dot_h, shininess), 0.0)
    }

    /// Phong's highlight: (r.v)^shininess, where r is the light mirrored in the surface.
    ///
    /// It is 0 on the unlit side, and about as tight as `blinn_phong` at four times the shininess.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, phong};
    /// assert_eq!(phong(Vec3::Z, Vec3::Z, Vec3::Z, 12.0), 1.0);
    /// ```
    pub fn phong<V: Vector>(normal: V, light: V, view: V, shininess: V::Scalar) -> V::Scalar {
        let n_dot_l = dot(normal, light);
        let mirrored = 2.0 * n_dot_l * normal - light;
        let lobe = specular_lobe(dot(mirrored, view), shininess);
        select(greater(n_dot_l, 0.0), lobe, 0.0)
    }

    /// The factor with which `blinn_phong` reflects exactly all of a head-on light.
    ///
    /// The popular (n + 8) / (8 pi) reflects up to 7.5% more than arrives.
    ///
    /// ```
    /// assert!((rimlight::blinn_phong_normalization(0.0) - 0.3183).abs() < 1e-4);
    /// ```
    pub fn blinn_phong_normalization<R: Real>(shininess: R) -> R {
        let n = max(shininess, 0.0);
        (n + 2.0) * (n + 4.0) / (n.lift(8.0) * PI * (exp2(-0.5 * n) + n))
    }

    /// The specular BRDF of three.js's Phong material. Multiply it by the light and by n.l.
    ///
    /// ```
    /// # use rimlight::{blinn_phong_threejs, glam::Vec3};
    /// let head_on = blinn_phong_threejs(Vec3::Z, Vec3::Z, Vec3::Z, 1.0, 30.0);
    /// assert!((head_on - 1.273).abs() < 1e-3);
    /// ```
    pub fn blinn_phong_threejs<V: Vector>(
        normal: V,
        light: V,
        view: V,
        f0: V::Scalar,
        shininess: V::Scalar,
    ) -> V::Scalar {
        let h = halfway(light, view);
        let fresnel = fresnel_schlick_exp2(dot(view, h), f0, 1.0);
        let scale = (max(shininess, 0.0) + 2.0) / (f0.lift(8.0) * PI);
        fresnel * scale * specular_lobe(dot(normal, h), shininess)
    }

    /// Unity URP's shininess for a smoothness in [0, 1]: from 2 to 2048.
    ///
    /// ```
    /// assert_eq!(rimlight::shininess_from_smoothness(0.5), 64.0);
    /// ```
    pub fn shininess_from_smoothness<R: Real>(smoothness: R) -> R {
        exp2(10.0 * saturate(smoothness) + 1.0)
    }
);
