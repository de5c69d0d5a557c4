//! Robin Seibold's cel shader.

use crate::math::*;
use crate::shading::formulas::band::{hermite, slope};
use crate::shading::formulas::diffuse::lambert;
use crate::shading::formulas::geometry::halfway_cosine;
use crate::shading::formulas::specular::shininess_from_smoothness;

parameters! {
    /// The material of `shade_cel`.
    pub struct Cel<R: Real> {
        /// In [0, 1]: how tight the highlight is, and how bright it and the rim are.
        pub smoothness: R = 0.5,
        /// How quickly the rim ends as the surface turns from the light.
        pub rim_threshold: R = 0.5,
        /// The width of the edge between light and shade.
        pub edge_diffuse: R = 0.02,
        /// The width of the highlight's edge.
        pub edge_specular: R = 0.01,
        /// Where the highlight's edge is. Larger is a smaller highlight.
        pub edge_specular_offset: R = 0.05,
        /// The attenuation from which a light counts in full.
        pub edge_attenuation: R = 0.1,
        /// The shadow term from which a light counts in full.
        pub edge_shadow: R = 0.1,
        /// Where the rim's edge is. Larger is a thinner rim.
        pub edge_rim: R = 0.6,
        /// The width of the rim's edge.
        pub edge_rim_offset: R = 0.1,
    }
}

shader!(
    /// What one light adds in Robin Seibold's cel shader: a flat tone, and a highlight or a rim.
    ///
    /// The whole surface is albedo * (ambient + the sum over the lights). `shadow` is 1 in the
    /// light. Where the attenuation or the shadow is 0 the result is exactly 0, rim included.
    ///
    /// The attenuation only makes an edge: inside it the light has its whole colour. For a lamp in
    /// physical units, which is meant to be dimmed by distance, use `shade_cel_physical`.
    ///
    /// ```
    /// # use rimlight::{Cel, glam::Vec3, shade_cel};
    /// let head_on = shade_cel(Vec3::Z, Vec3::Z, Vec3::Z, Vec3::ONE, 1.0, 1.0, Cel::default());
    /// assert_eq!(head_on, Vec3::splat(1.5));
    /// ```
    pub fn shade_cel<V: Vector>(
        normal: V,
        light: V,
        view: V,
        light_color: V,
        attenuation: V::Scalar,
        shadow: V::Scalar,
        material: Cel<V::Scalar>,
    ) -> V {
        let exposure = cel_exposure(normal, light, attenuation, shadow, material);
        let glint = cel_glint(normal, light, view, exposure, material);
        light_color * cel_bands(exposure, glint, dot(normal, view), material)
    }

    /// `shade_cel` for a light in physical units: the attenuation dims it, and is not banded.
    ///
    /// The material's `edge_attenuation` is not used.
    ///
    /// ```
    /// # use rimlight::{Cel, Falloff, Light, Lights, glam::Vec3, shade_cel_physical};
    /// let lamp = [Light::point(Vec3::Z * 8.0, Vec3::splat(32.0), Falloff::InverseSquare)];
    /// let (normal, view) = (Vec3::Z, Vec3::Z);
    /// let color = Lights::new(&lamp).sum(Vec3::ZERO, |light, shadow| {
    ///     let rimlight::Incident { direction, color, attenuation } = light;
    ///     shade_cel_physical(normal, direction, view, color, attenuation, shadow, Cel::DEFAULT)
    /// });
    /// assert_eq!(color, Vec3::splat(0.75));
    /// ```
    pub fn shade_cel_physical<V: Vector>(
        normal: V,
        light: V,
        view: V,
        light_color: V,
        attenuation: V::Scalar,
        shadow: V::Scalar,
        material: Cel<V::Scalar>,
    ) -> V {
        let exposure = lambert(normal, light) * cel_unshadowed(shadow, material);
        let glint = cel_glint(normal, light, view, exposure, material);
        let bands = cel_bands(exposure, glint, dot(normal, view), material);
        light_color * (max(attenuation, 0.0) * bands)
    }

    /// How exposed a surface is to a light, in [0, 1]: what the three cel terms start from.
    ///
    /// `shade_cel` is light_color * (cel_diffuse + max(cel_specular, cel_rim)).
    ///
    /// ```
    /// # use rimlight::{Cel, cel_exposure, glam::Vec3};
    /// assert_eq!(cel_exposure(Vec3::Z, Vec3::new(0.6, 0.0, 0.8), 1.0, 1.0, Cel::default()), 0.8);
    /// ```
    pub fn cel_exposure<V: Vector>(
        normal: V,
        light: V,
        attenuation: V::Scalar,
        shadow: V::Scalar,
        material: Cel<V::Scalar>,
    ) -> V::Scalar {
        cel_exposure_at(dot(normal, light), attenuation, cel_unshadowed(shadow, material), material)
    }

    /// The cel shader's flat tone alone, from `cel_exposure`.
    ///
    /// ```
    /// # use rimlight::{Cel, cel_diffuse};
    /// assert_eq!(cel_diffuse(0.3, Cel::default()), 1.0);
    /// ```
    pub fn cel_diffuse<R: Real>(exposure: R, material: Cel<R>) -> R {
        cel_tone(saturate(exposure), material)
    }

    /// The cel shader's highlight alone, from `cel_exposure`.
    ///
    /// ```
    /// # use rimlight::{Cel, cel_specular, glam::Vec3};
    /// assert_eq!(cel_specular(Vec3::Z, Vec3::Z, Vec3::Z, 1.0, Cel::default()), 0.5);
    /// ```
    pub fn cel_specular<V: Vector>(
        normal: V,
        light: V,
        view: V,
        exposure: V::Scalar,
        material: Cel<V::Scalar>,
    ) -> V::Scalar {
        let glint = cel_glint(normal, light, view, saturate(exposure), material);
        cel_shine(cel_specular_ramp(glint, material), exposure, material)
    }

    /// The cel shader's rim alone, from `cel_exposure`.
    ///
    /// ```
    /// # use rimlight::{Cel, cel_rim, glam::Vec3};
    /// assert_eq!(cel_rim(Vec3::Z, Vec3::X, 1.0, Cel::default()), 0.5);
    /// ```
    pub fn cel_rim<V: Vector>(
        normal: V,
        view: V,
        exposure: V::Scalar,
        material: Cel<V::Scalar>,
    ) -> V::Scalar {
        let ramp = cel_rim_ramp(dot(normal, view), exposure, material);
        cel_shine(ramp, exposure, material)
    }

    /// Internal: `cel_exposure`, from the light's cosine and `cel_unshadowed`.
    pub(crate) fn cel_exposure_at<R: Real>(
        n_dot_l: R,
        attenuation: R,
        unshadowed: R,
        material: Cel<R>,
    ) -> R {
        saturate(n_dot_l) * unshadowed * cel_in_range(attenuation, material)
    }

    /// Internal: the edge of a cast shadow.
    pub(crate) fn cel_unshadowed<R: Real>(shadow: R, material: Cel<R>) -> R {
        cel_edge(shadow * slope(material.edge_shadow))
    }

    /// Internal: the edge of a light's reach.
    fn cel_in_range<R: Real>(attenuation: R, material: Cel<R>) -> R {
        cel_edge(attenuation * slope(material.edge_attenuation))
    }

    /// Internal: the edge between light and shade.
    pub(crate) fn cel_tone<R: Real>(exposure: R, material: Cel<R>) -> R {
        cel_edge(exposure * slope(material.edge_diffuse))
    }

    /// Internal: the highlight before banding, and before it is scaled by the smoothness.
    fn cel_glint<V: Vector>(
        normal: V,
        light: V,
        view: V,
        exposure: V::Scalar,
        material: Cel<V::Scalar>,
    ) -> V::Scalar {
        cel_lobe(halfway_cosine(normal, light, view), material) * exposure
    }

    /// Internal: the highlight's lobe.
    pub(crate) fn cel_lobe<R: Real>(n_dot_h: R, material: Cel<R>) -> R {
        loose_pow(n_dot_h, shininess_from_smoothness(material.smoothness))
    }

    /// Internal: the three terms together, for one light or for the sum of several.
    pub(crate) fn cel_bands<R: Real>(exposure: R, glint: R, n_dot_v: R, material: Cel<R>) -> R {
        cel_tone(exposure, material) + cel_gloss(exposure, glint, n_dot_v, material)
    }

    /// Internal: the highlight or the rim, whichever is brighter.
    pub(crate) fn cel_gloss<R: Real>(exposure: R, glint: R, n_dot_v: R, material: Cel<R>) -> R {
        let specular = cel_specular_ramp(glint, material);
        /// The edge only rises, so one edge of the larger ramp serves both.
        let ramp = max(specular, cel_rim_ramp(n_dot_v, exposure, material));
        cel_shine(ramp, exposure, material)
    }

    /// Internal: 0 at the start of the highlight's edge and 1 at its end.
    fn cel_specular_ramp<R: Real>(glint: R, material: Cel<R>) -> R {
        let s = saturate(material.smoothness);
        mul_add(glint, s, -cel_specular_start(material)) * slope(s * material.edge_specular)
    }

    /// Internal: the glint times the smoothness at which the highlight's edge starts.
    pub(crate) fn cel_specular_start<R: Real>(material: Cel<R>) -> R {
        (1.0 - saturate(material.smoothness)) * material.edge_specular
            + material.edge_specular_offset
    }

    /// Internal: 0 at the start of the rim's edge and 1 at its end.
    fn cel_rim_ramp<R: Real>(n_dot_v: R, exposure: R, material: Cel<R>) -> R {
        let lit = loose_pow(exposure, material.rim_threshold);
        let past = mul_add(max(1.0 - n_dot_v, 0.0), lit, -cel_rim_start(material));
        past * slope(max(material.edge_rim_offset, 0.0))
    }

    /// Internal: where the rim's edge starts.
    pub(crate) fn cel_rim_start<R: Real>(material: Cel<R>) -> R {
        material.edge_rim - 0.5 * max(material.edge_rim_offset, 0.0)
    }

    /// Internal: the brightness of a highlight or a rim, which only a lit surface has.
    fn cel_shine<R: Real>(ramp: R, exposure: R, material: Cel<R>) -> R {
        select(greater(exposure, 0.0), saturate(material.smoothness) * cel_edge(ramp), 0.0)
    }

    /// Internal: smoothstep(0, 1, ramp).
    fn cel_edge<R: Real>(ramp: R) -> R {
        hermite(saturate(ramp))
    }
);
