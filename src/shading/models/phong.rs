//! The classic: diffuse, a white highlight and ambient.

use crate::math::*;
use crate::shading::formulas::{diffuse::lambert, geometry::safe_normalize, specular::blinn_phong};
use glam::Vec3;

parameters! {
    /// The material of `shade_phong`.
    pub struct Phong<V: Vector> {
        /// The diffuse colour.
        pub albedo: V = Vec3::splat(0.8),
        /// The colour added everywhere.
        pub ambient: V = Vec3::splat(0.1),
        /// The highlight's exponent.
        pub shininess: V::Scalar = 50.0,
    }
}

shader!(
    /// A whole surface under one white light, after wgld.org's per-pixel lighting sample.
    ///
    /// Unlike the original it normalises an interpolated normal, and has no highlight on the
    /// unlit side.
    ///
    /// ```
    /// # use rimlight::{Phong, glam::Vec3, shade_phong};
    /// let unlit = shade_phong(Vec3::Z, Vec3::NEG_Z, Vec3::Z, Phong::default());
    /// assert_eq!(unlit, Phong::DEFAULT.ambient);
    /// ```
    pub fn shade_phong<V: Vector>(normal: V, light: V, view: V, material: Phong<V>) -> V {
        let n = safe_normalize(normal);
        let diffuse = material.albedo * lambert(n, light);
        let specular = blinn_phong(n, light, view, material.shininess);
        diffuse + specular + material.ambient
    }
);
