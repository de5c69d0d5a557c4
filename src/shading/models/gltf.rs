//! The metallic-roughness material of glTF 2.0.

use crate::math::*;
use crate::shading::formulas::diffuse::lambert;
use crate::shading::formulas::fresnel::{
    f0_from_ior, fresnel_schlick, fresnel_schlick_rgb, schlick_weight,
};
use crate::shading::formulas::{geometry::halfway_cosine, microfacet::ggx_lobe};
use core::f32::consts::FRAC_1_PI;
use glam::Vec3;

/// (1 − f0) / π for a plastic, rounded only once.
const TRANSMITTED_OVER_PI: f32 = (0.96 / core::f64::consts::PI) as f32;

parameters! {
    /// The material of `shade_gltf`.
    pub struct MetallicRoughness<V: Vector> {
        /// A dielectric's diffuse colour, or a metal's reflectance head-on.
        pub base_color: V = Vec3::ONE,
        /// In [0, 1]: from a dielectric to a metal.
        pub metallic: V::Scalar = 1.0,
        /// In [0.045, 1]: from a small, bright highlight to a broad one.
        pub roughness: V::Scalar = 1.0,
    }
}

parameters! {
    /// What `shade_gltf_layered` adds to a material: KHR_materials_ior, _specular and _clearcoat.
    pub struct GltfLayers<V: Vector> {
        /// The index of refraction of the dielectric and of the coat. Larger reflects more.
        pub ior: V::Scalar = 1.5,
        /// In [0, 1]: the strength of the dielectric's reflection.
        pub specular: V::Scalar = 1.0,
        /// Tints the dielectric's reflection head-on.
        pub specular_color: V = Vec3::ONE,
        /// In [0, 1]: the strength of a clear coat, such as a varnish.
        pub clearcoat: V::Scalar = 0.0,
        /// The coat's own roughness, which is taken to be at least 0.045.
        pub clearcoat_roughness: V::Scalar = 0.0,
    }
}

shader!(
    /// What one light adds to glTF's metallic-roughness material: a blend of a plastic and a metal.
    ///
    /// This is Appendix B of glTF 2.0 as Khronos's Sample Renderer evaluates it. The plastic is
    /// mix(base_color / pi, lobe, F), with Schlick's F from 0.04; the metal is `ggx` with the base
    /// colour as f0. Engines that blend f0 by `metallic` first give other numbers. The result
    /// includes n.l, and is exactly 0 on the unlit side. The floor on the roughness is rimlight's.
    ///
    /// ```
    /// # use rimlight::{MetallicRoughness, glam::Vec3, shade_gltf};
    /// let chalk = MetallicRoughness { metallic: 0.0, ..MetallicRoughness::DEFAULT };
    /// let head_on = shade_gltf(Vec3::Z, Vec3::Z, Vec3::Z, Vec3::ONE, 1.0, chalk);
    /// assert!((head_on.x * std::f32::consts::PI - 0.97).abs() < 1e-6);
    /// ```
    pub fn shade_gltf<V: Vector>(
        normal: V,
        light: V,
        view: V,
        light_color: V,
        attenuation: V::Scalar,
        material: MetallicRoughness<V>,
    ) -> V {
        let irradiance = attenuation * lambert(normal, light);
        let grazing = schlick_weight(halfway_cosine(view, light, view));
        let lobe = ggx_lobe(normal, light, view, material.roughness);
        /// A `mix` would lose the digits of a dark metal, which the lobe's peak then magnifies.
        let (metal, plastic) = (saturate(material.metallic), saturate(1.0 - material.metallic));
        let f0 = metal * material.base_color + 0.04 * plastic;
        let diffuse = plastic * TRANSMITTED_OVER_PI * material.base_color;
        /// Towards grazing angles, the plastic and the metal both turn into the white lobe.
        let brdf = mul_add(mul_add(f0, lobe, diffuse), 1.0 - grazing, grazing * lobe);
        irradiance * light_color * brdf
    }

    /// `shade_gltf` with an index of refraction, a tinted reflection and a clear coat.
    ///
    /// It follows Khronos's Sample Renderer where that leaves the extensions' text: the coat has the
    /// base's index and not 1.5, and the reflection dims each diffuse channel by itself. With the
    /// default layers it is `shade_gltf`, up to rounding.
    ///
    /// ```
    /// # use rimlight::{GltfLayers, MetallicRoughness, glam::Vec3, shade_gltf_layered};
    /// let chalk = MetallicRoughness { metallic: 0.0, ..MetallicRoughness::DEFAULT };
    /// let varnish = GltfLayers { clearcoat: 1.0, clearcoat_roughness: 0.2, ..GltfLayers::DEFAULT };
    /// assert!(shade_gltf_layered(Vec3::Z, Vec3::Z, Vec3::Z, Vec3::ONE, 1.0, chalk, varnish).x > 2.0);
    /// ```
    pub fn shade_gltf_layered<V: Vector>(
        normal: V,
        light: V,
        view: V,
        light_color: V,
        attenuation: V::Scalar,
        material: MetallicRoughness<V>,
        layers: GltfLayers<V>,
    ) -> V {
        let lobe = ggx_lobe(normal, light, view, material.roughness);
        let v_dot_h = halfway_cosine(view, light, view);
        let f0 = f0_from_ior(layers.ior);
        let tinted = saturate(f0 * layers.specular_color);
        let fresnel = saturate(layers.specular) * fresnel_schlick_rgb(v_dot_h, tinted, 1.0);
        let dielectric = mix(material.base_color * FRAC_1_PI, V::splat(lobe), fresnel);
        let metal = lobe * fresnel_schlick_rgb(v_dot_h, material.base_color, 1.0);
        let base =
            saturate(material.metallic) * metal + saturate(1.0 - material.metallic) * dielectric;
        let coat = ggx_lobe(normal, light, view, layers.clearcoat_roughness);
        let coating = saturate(layers.clearcoat) * fresnel_schlick(dot(normal, view), f0, 1.0);
        attenuation * lambert(normal, light) * light_color * mix(base, V::splat(coat), coating)
    }
);
