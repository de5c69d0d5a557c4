//! Roystan's toon shader.

use crate::math::*;
use crate::shading::formulas::band::band;
use crate::shading::formulas::geometry::halfway_cosine;
use crate::shading::formulas::specular::specular_lobe;
use glam::Vec3;

parameters! {
    /// The material of `shade_roystan`.
    pub struct Roystan<V: Vector> {
        /// The surface's colour, which multiplies everything.
        pub albedo: V = Vec3::new(0.13, 0.3, 0.8),
        /// The light that arrives everywhere.
        pub ambient: V = Vec3::splat(0.4),
        /// The colour of the highlight.
        pub specular_color: V = Vec3::splat(0.9),
        /// The square root of the highlight's exponent.
        pub glossiness: V::Scalar = 32.0,
        /// The colour of the rim.
        pub rim_color: V = Vec3::ONE,
        /// Where the rim's edge is. Larger is a thinner rim.
        pub rim_amount: V::Scalar = 0.716,
        /// How quickly the rim ends as the surface turns from the light.
        pub rim_threshold: V::Scalar = 0.1,
    }
}

shader!(
    /// A whole surface in Roystan's toon shader, under one directional light.
    ///
    /// `shadow` is 1 in the light. The unlit side has no rim, even at a threshold of 0.
    ///
    /// ```
    /// # use rimlight::{Roystan, glam::Vec3, shade_roystan};
    /// let toon = Roystan::default();
    /// let unlit = shade_roystan(Vec3::Z, Vec3::NEG_Z, Vec3::Z, Vec3::ONE, 1.0, toon);
    /// assert_eq!(unlit, toon.albedo * toon.ambient);
    /// ```
    pub fn shade_roystan<V: Vector>(
        normal: V,
        light: V,
        view: V,
        light_color: V,
        shadow: V::Scalar,
        material: Roystan<V>,
    ) -> V {
        let n_dot_l = dot(normal, light);
        let lit = smoothstep(0.0, 0.01, n_dot_l * shadow);

        let shininess = material.glossiness * material.glossiness;
        let lobe = specular_lobe(halfway_cosine(normal, light, view) * lit, shininess);
        let specular = material.specular_color * smoothstep(0.005, 0.01, lobe);

        let edge =
            (1.0 - dot(normal, view)) * clamped_pow(saturate(n_dot_l), material.rim_threshold);
        let rim = select(greater(n_dot_l, 0.0), band(edge, material.rim_amount, 0.02), 0.0);

        material.albedo
            * (lit * light_color + material.ambient + specular + material.rim_color * rim)
    }
);
