//! VRMC_materials_mtoon 1.0, the toon material of VRM avatars.

use crate::math::*;
use crate::shading::formulas::{band::linearstep, rim::rim_lifted};
use glam::Vec3;

parameters! {
    /// The material of `shade_mtoon`.
    pub struct Mtoon<V: Vector> {
        /// The colour on the lit side.
        pub lit_color: V = Vec3::ONE,
        /// The colour on the far side, which the light also multiplies.
        pub shade_color: V = Vec3::ZERO,
        /// Moves the edge. Larger is more lit.
        pub shading_shift: V::Scalar = 0.0,
        /// In [0, 1]: from a gradient all round to a hard edge.
        pub shading_toony: V::Scalar = 0.9,
    }
}

parameters! {
    /// The material of `mtoon_rim`.
    pub struct MtoonRim<V: Vector> {
        /// The colour of the parametric rim. Black is off.
        pub rim_color: V = Vec3::ZERO,
        /// Larger is a thinner rim.
        pub power: V::Scalar = 5.0,
        /// Spreads the rim inwards.
        pub lift: V::Scalar = 0.0,
        /// Multiplies the rim and the matcap.
        pub rim_mask: V = Vec3::ONE,
        /// In [0, 1]: from glowing by itself to being multiplied by the lighting.
        pub rim_lighting_mix: V::Scalar = 1.0,
    }
}

parameters! {
    /// A whole MToon material, for `mtoon_surface`.
    pub struct MtoonMaterial<V: Vector> {
        /// How it takes each light.
        pub shading: Mtoon<V> = Mtoon::DEFAULT,
        /// Its rim.
        pub rim: MtoonRim<V> = MtoonRim::DEFAULT,
        /// The colour that it gives off.
        pub emission: V = Vec3::ZERO,
    }
}

shader!(
    /// What one light adds in MToon 1.0: the lit colour, the shade colour, or a blend.
    ///
    /// The whole surface is the sum over the lights + `mtoon_ambient` + emission + `mtoon_rim`.
    /// Where the attenuation is 0 the result is exactly 0, so a shadow multiplied into it would be
    /// black. For a light that casts shadows use `shade_mtoon_shadowed`.
    ///
    /// ```
    /// # use rimlight::{Mtoon, glam::Vec3, shade_mtoon};
    /// let skin = Mtoon { shade_color: Vec3::new(0.8, 0.5, 0.5), ..Mtoon::DEFAULT };
    /// assert_eq!(shade_mtoon(Vec3::Z, Vec3::NEG_Z, Vec3::ONE, 1.0, skin), skin.shade_color);
    /// ```
    pub fn shade_mtoon<V: Vector>(
        normal: V,
        light: V,
        light_color: V,
        attenuation: V::Scalar,
        material: Mtoon<V>,
    ) -> V {
        let lit = mtoon_lit(normal, light, material);
        attenuation * light_color * mix(material.shade_color, material.lit_color, lit)
    }

    /// `shade_mtoon` under a cast shadow, which has the shade colour, as in three-vrm.
    ///
    /// `shadow` is 1 in the light and 0 in shadow. three-vrm divides the light's colour by pi.
    /// UniVRM shadows its main light in this way, and its other lights to black.
    ///
    /// ```
    /// # use rimlight::{Mtoon, glam::Vec3, shade_mtoon_shadowed};
    /// let skin = Mtoon { shade_color: Vec3::new(0.8, 0.5, 0.5), ..Mtoon::DEFAULT };
    /// let in_shadow = shade_mtoon_shadowed(Vec3::Z, Vec3::Z, Vec3::ONE, 1.0, 0.0, skin);
    /// assert_eq!(in_shadow, skin.shade_color);
    /// ```
    pub fn shade_mtoon_shadowed<V: Vector>(
        normal: V,
        light: V,
        light_color: V,
        attenuation: V::Scalar,
        shadow: V::Scalar,
        material: Mtoon<V>,
    ) -> V {
        let lit = shadow * mtoon_lit(normal, light, material);
        attenuation * light_color * mix(material.shade_color, material.lit_color, lit)
    }

    /// Internal: 0 where a surface has the shade colour, and 1 where it has the lit colour.
    fn mtoon_lit<V: Vector>(normal: V, light: V, material: Mtoon<V>) -> V::Scalar {
        let half_width = 1.0 - saturate(material.shading_toony);
        let shifted = dot(normal, light) + material.shading_shift;
        linearstep(-half_width, half_width, shifted)
    }

    /// MToon's ambient term, which evens out the light from different directions.
    ///
    /// The three ambients are your own light probe's, along the normal, +y and -y.
    /// `gi_equalization` is in [0, 1], and usually 0.9.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, mtoon_ambient};
    /// let (sky, ground) = (Vec3::ONE, Vec3::ZERO);
    /// assert_eq!(mtoon_ambient(Vec3::ONE, sky, sky, ground, 1.0), Vec3::splat(0.5));
    /// ```
    pub fn mtoon_ambient<V: Vector>(
        lit_color: V,
        ambient: V,
        ambient_up: V,
        ambient_down: V,
        gi_equalization: V::Scalar,
    ) -> V {
        let even = 0.5 * (ambient_up + ambient_down);
        lit_color * mix(ambient, even, saturate(gi_equalization))
    }

    /// MToon's rim and matcap, once for the whole surface.
    ///
    /// `matcap` is the texture's colour at `matcap_uv`, or black. `lighting` is the sum of the
    /// arriving light colours and the ambient, without albedo or shadows.
    ///
    /// ```
    /// # use rimlight::{MtoonRim, glam::Vec3, mtoon_rim};
    /// let blue = MtoonRim { rim_color: Vec3::Z, ..MtoonRim::DEFAULT };
    /// assert_eq!(mtoon_rim(Vec3::X, Vec3::Z, Vec3::ZERO, Vec3::ONE, blue), Vec3::Z);
    /// ```
    pub fn mtoon_rim<V: Vector>(
        normal: V,
        view: V,
        matcap: V,
        lighting: V,
        material: MtoonRim<V>,
    ) -> V {
        let edge = rim_lifted(normal, view, material.power, material.lift);
        let light = mix(1.0, lighting, saturate(material.rim_lighting_mix));
        mul_add(material.rim_color, edge, matcap) * material.rim_mask * light
    }

    /// MToon 1.0's `shading_toony` for a VRM 0.x material.
    ///
    /// The shift is in [-1, 1] and the toony in [0, 1].
    ///
    /// ```
    /// assert!((rimlight::mtoon_toony_from_vrm0(-0.3, 0.5) - 0.675).abs() < 1e-6);
    /// ```
    pub fn mtoon_toony_from_vrm0<R: Real>(shade_shift: R, shade_toony: R) -> R {
        mix(saturate(shade_toony), 1.0, saturate(0.5 + 0.5 * shade_shift))
    }

    /// MToon 1.0's `shading_shift` for a VRM 0.x material.
    ///
    /// ```
    /// assert!((rimlight::mtoon_shift_from_vrm0(-0.3, 0.5) + 0.025).abs() < 1e-6);
    /// ```
    pub fn mtoon_shift_from_vrm0<R: Real>(shade_shift: R, shade_toony: R) -> R {
        let toony = mtoon_toony_from_vrm0(shade_shift, shade_toony);
        -clamp(shade_shift, -1.0, 1.0) - (1.0 - toony)
    }
);
