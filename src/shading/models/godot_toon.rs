//! The toon modes and the rim of Godot 4's standard material.

use crate::math::*;
use crate::shading::formulas::band::band;
use core::f32::consts::FRAC_1_PI;
use glam::Vec3;

parameters! {
    /// The material of `shade_godot_toon`.
    pub struct GodotToon<V: Vector> {
        /// The surface's colour. Here it only tints the rim.
        pub albedo: V = Vec3::ONE,
        /// In [0, 1]: larger softens the edges, dims the highlight and spreads the rim.
        pub roughness: V::Scalar = 1.0,
        /// Scales the highlight: a sun's `light_specular`, or twice a local light's.
        pub specular_amount: V::Scalar = 1.0,
        /// How bright the rim is. 0 is off.
        pub rim: V::Scalar = 0.0,
        /// In [0, 1]: from a white rim to one of the albedo's colour.
        pub rim_tint: V::Scalar = 0.5,
    }
}

shader!(
    /// Godot's floor under the lit end of the toon edge, which keeps the edge from having no width.
    const GODOT_MIN_TOON_EDGE: Constant = 0.01;

    /// Godot's floor under the base of its rim's power, which it also keeps as far below 1.
    const GODOT_MIN_RIM: Constant = 1e-4;

    /// What one light adds in Godot 4's toon diffuse, toon specular and rim.
    ///
    /// Godot adds all three to its diffuse sum, and later multiplies that by
    /// albedo * (1 - metallic): do the same. `light_color` is its LIGHT_COLOR, with the factor pi.
    /// `attenuation` is without the shadow, which is in [0, 1] and 1 in the light.
    ///
    /// The highlight and the rim have no 1 / pi and no mask for the unlit side, and the rim ignores
    /// the shadow. At a roughness of 0 or 1 there is no highlight. The light's size is 0.
    ///
    /// ```
    /// # use rimlight::{GodotToon, glam::Vec3, shade_godot_toon};
    /// let sun = Vec3::splat(std::f32::consts::PI);
    /// let edge_on = shade_godot_toon(Vec3::Z, Vec3::X, Vec3::Z, sun, 1.0, 1.0, GodotToon::DEFAULT);
    /// assert!(edge_on.abs_diff_eq(Vec3::splat(0.5), 1e-6));
    /// ```
    pub fn shade_godot_toon<V: Vector>(
        normal: V,
        light: V,
        view: V,
        light_color: V,
        attenuation: V::Scalar,
        shadow: V::Scalar,
        material: GodotToon<V>,
    ) -> V {
        let (n_dot_l, n_dot_v) = (dot(normal, light), dot(normal, view));
        let r = saturate(material.roughness);
        let diffuse = FRAC_1_PI * smoothstep(-r, max(r, GODOT_MIN_TOON_EDGE), n_dot_l);

        let gloss = (1.0 - r) * (1.0 - r);
        let mirrored = clamp(2.0 * n_dot_l * n_dot_v - dot(light, view), -1.0, 1.0);
        let highlight = select(greater(r, 0.0), gloss * band(mirrored, gloss, r), 0.0);

        let edge = clamp(1.0 - n_dot_v, GODOT_MIN_RIM, 0.9999);
        let tint = mix(1.0, material.albedo, saturate(material.rim_tint));
        let glow = material.rim * clamped_pow(edge, 16.0 * (1.0 - r)) * tint;

        let direct = saturate(shadow) * (diffuse + material.specular_amount * highlight);
        attenuation * light_color * (direct + glow)
    }
);
