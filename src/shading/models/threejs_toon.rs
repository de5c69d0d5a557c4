//! three.js's `MeshToonMaterial`.

use crate::math::*;
use crate::shading::formulas::band::band;
use core::f32::consts::FRAC_1_PI;

shader!(
    /// What one light adds in three.js's MeshToonMaterial with no gradient map: two flat tones.
    ///
    /// The edge is at n.l = 0.4, the far side keeps 0.7 of the light, and all is divided by pi.
    /// `pixel_width` is the edge's width in n.l / 2 + 1/2: three.js passes half of fwidth(n.l), and
    /// 0 is a hard edge. A cast shadow is black, so multiply it into the attenuation.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, shade_threejs_toon};
    /// let sun = Vec3::splat(std::f32::consts::PI);
    /// let far_side = shade_threejs_toon(Vec3::Z, Vec3::NEG_Z, sun, 1.0, Vec3::ONE, 0.0);
    /// assert!(far_side.abs_diff_eq(Vec3::splat(0.7), 1e-6));
    /// ```
    pub fn shade_threejs_toon<V: Vector>(
        normal: V,
        light: V,
        light_color: V,
        attenuation: V::Scalar,
        albedo: V,
        pixel_width: V::Scalar,
    ) -> V {
        let lit = band(0.5 * dot(normal, light) + 0.5, 0.7, pixel_width);
        FRAC_1_PI * attenuation * mix(0.7, 1.0, lit) * light_color * albedo
    }
);
