//! GDQuest's toon shader.

use crate::math::*;
use crate::shading::formulas::band::linearstep;
use crate::shading::formulas::geometry::offset_normal;
use crate::shading::formulas::rim::{outline, rim, rim_band};
use glam::Vec3;

parameters! {
    /// The material of `shade_three_point`.
    pub struct ThreePoint<V: Vector> {
        /// The surface's colour.
        pub albedo: V = Vec3::new(0.85, 0.32, 0.18),
        /// The colour of the key light, which multiplies the albedo.
        pub key_color: V = Vec3::new(1.0, 0.95, 0.85),
        /// The colour that the fill light adds.
        pub fill_color: V = Vec3::new(0.03, 0.04, 0.09),
        /// The colour that the kick light adds.
        pub kick_color: V = Vec3::new(0.2, 0.14, 0.08),
        /// What multiplies the albedo where the key light does not reach.
        pub shadow_color: V = Vec3::new(0.2, 0.2, 0.35),
        /// The colour of the rim, on the kick light's side. Black is off.
        pub rim_color: V = Vec3::ZERO,
        /// Larger is a thinner rim.
        pub rim_power: V::Scalar = 3.0,
        /// In [0, 1]: from a hard rim to a soft one.
        pub rim_softness: V::Scalar = 0.5,
        /// Slides the rim, in view space.
        pub rim_offset: V = Vec3::ZERO,
        /// The colour that the highlight adds.
        pub specular_color: V = Vec3::splat(0.5),
        /// Scales the highlight before it is banded.
        pub specular_size: V::Scalar = 0.4,
        /// In [0, 1]: from a hard highlight to a soft one.
        pub specular_softness: V::Scalar = 0.5,
        /// The colour of the ink line.
        pub outline_color: V = Vec3::new(0.02, 0.01, 0.02),
        /// The thickness of the ink line. 0 is off.
        pub outline_size: V::Scalar = 0.0,
        /// Where the key light's ramp starts.
        pub key_edge0: V::Scalar = 0.23,
        /// Where it ends.
        pub key_edge1: V::Scalar = 0.29,
        /// Where the fill light's ramp starts.
        pub fill_edge0: V::Scalar = 0.2,
        /// Where it ends.
        pub fill_edge1: V::Scalar = 0.81,
        /// Where the kick light's ramp starts.
        pub kick_edge0: V::Scalar = 0.15,
        /// Where it ends.
        pub kick_edge1: V::Scalar = 0.31,
    }
}

shader!(
    /// A whole surface in GDQuest's toon shader: key, fill and kick lights, and a rim that the
    /// kick light steers.
    ///
    /// `normal` and `view` are in view space. `key`, `fill`, `kick` and `highlight` say how much
    /// of each light arrives, in [0, 1]: `lambert` and `blinn_phong` will do.
    ///
    /// ```
    /// # use rimlight::{ThreePoint, glam::Vec3, shade_three_point};
    /// let toon = ThreePoint::default();
    /// let unlit = shade_three_point(Vec3::Z, Vec3::Z, 0.0, 0.0, 0.0, 0.0, toon);
    /// assert_eq!(unlit, toon.albedo * toon.shadow_color);
    /// ```
    pub fn shade_three_point<V: Vector>(
        normal: V,
        view: V,
        key: V::Scalar,
        fill: V::Scalar,
        kick: V::Scalar,
        highlight: V::Scalar,
        material: ThreePoint<V>,
    ) -> V {
        let keyed = linearstep(material.key_edge0, material.key_edge1, saturate(key));
        let filled = linearstep(material.fill_edge0, material.fill_edge1, saturate(fill));
        let kicked = linearstep(material.kick_edge0, material.kick_edge1, saturate(kick));
        let base = material.albedo * max(keyed * material.key_color, material.shadow_color);
        let lit = base + filled * material.fill_color + kicked * material.kick_color;

        let edge = rim(offset_normal(normal, material.rim_offset), view, material.rim_power);
        let glow = kicked * rim_band(edge, material.rim_softness) * material.rim_color;

        let glint = saturate(highlight) * material.specular_size;
        let hard = smoothstep(0.17, 0.18, glint);
        let soft = smoothstep(0.0, 0.64, glint);
        let shine = material.specular_color * mix(hard, soft, saturate(material.specular_softness));

        let uninked = outline(normal, view, material.outline_size, key);
        mix(material.outline_color, lit + glow + shine, uninked)
    }
);
