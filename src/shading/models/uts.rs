//! The Unity Toon Shader's "double shade with feather".

use crate::math::*;
use glam::Vec3;

parameters! {
    /// The material of `shade_uts`.
    pub struct Uts<V: Vector> {
        /// The colour in the light.
        pub base_color: V = Vec3::ONE,
        /// The colour in the shade.
        pub first_shade_color: V = Vec3::ONE,
        /// The colour deep in the shade.
        pub second_shade_color: V = Vec3::ONE,
        /// In [0, 1]: the n.l / 2 + 1/2 from which a surface has the base colour.
        pub base_step: V::Scalar = 0.5,
        /// In [1e-4, 1]: the width of that edge, which lies wholly below its step.
        pub base_feather: V::Scalar = 1e-4,
        /// In [0, 1]: the n.l / 2 + 1/2 from which the shade has its first colour.
        pub shade_step: V::Scalar = 0.0,
        /// In [1e-4, 1]: the width of that edge, which lies wholly below its step.
        pub shade_feather: V::Scalar = 1e-4,
        /// In [-0.5, 0.5]: larger weakens cast shadows.
        pub shadow_level: V::Scalar = 0.0,
    }
}

shader!(
    /// The Unity Toon Shader's narrowest feather, which it divides by.
    const UTS_MIN_FEATHER: Constant = 1e-4;

    /// The least share of the light that the Unity Toon Shader leaves in a cast shadow.
    const UTS_MIN_UNSHADOWED: Constant = 1e-4;

    /// What the main light adds in the Unity Toon Shader: a base colour and two shades.
    ///
    /// This is its "double shade with feather" in URP, with white position maps. `shadow` is in
    /// [0, 1], and 1 in the light. A full shadow only halves n.l / 2 + 1/2, so it leaks light at a
    /// base step below 0.5, and it never moves the second shade's edge. For that shader's light
    /// filter, which is on by default, pass saturate(light_color).
    ///
    /// ```
    /// # use rimlight::{Uts, glam::Vec3, shade_uts};
    /// let (first_shade_color, second_shade_color) = (Vec3::splat(0.5), Vec3::splat(0.25));
    /// let cloth = Uts { first_shade_color, second_shade_color, shade_step: 0.1, ..Uts::DEFAULT };
    /// let lights = [Vec3::Z, Vec3::new(0.8, 0.0, -0.6), Vec3::NEG_Z];
    /// let tones = lights.map(|light| shade_uts(Vec3::Z, light, Vec3::ONE, 1.0, cloth).x);
    /// assert_eq!(tones, [1.0, 0.5, 0.25]);
    /// ```
    pub fn shade_uts<V: Vector>(
        normal: V,
        light: V,
        light_color: V,
        shadow: V::Scalar,
        material: Uts<V>,
    ) -> V {
        let facing = 0.5 * dot(normal, light) + 0.5;
        let level = 0.5 * saturate(shadow) + 0.5 + clamp(material.shadow_level, -0.5, 0.5);
        let unshadowed = select(greater(level, 0.001), min(level, 1.0), UTS_MIN_UNSHADOWED);
        let shallow = uts_feather(facing, material.shade_step, material.shade_feather);
        let lit = uts_feather(facing * unshadowed, material.base_step, material.base_feather);
        let shade = mix(material.second_shade_color, material.first_shade_color, shallow);
        light_color * mix(shade, material.base_color, lit)
    }

    /// Internal: a ramp of this width that reaches 1 at `end`.
    fn uts_feather<R: Real>(x: R, end: R, width: R) -> R {
        saturate(1.0 + (x - saturate(end)) / clamp(width, UTS_MIN_FEATHER, 1.0))
    }
);
