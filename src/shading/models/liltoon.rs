//! lilToon's first and second shadow.

use crate::math::*;
use crate::shading::formulas::band::linearstep;
use glam::Vec3;

parameters! {
    /// The material of `shade_liltoon`. The default colours are lilToon's, decoded from sRGB.
    pub struct LilToon<V: Vector> {
        /// The surface's colour.
        pub albedo: V = Vec3::ONE,
        /// What multiplies the albedo in the first shadow.
        pub shadow_color: V = Vec3::new(0.638, 0.538, 0.692),
        /// In [0, 1]: the n.l / 2 + 1/2 at the middle of the first shadow's edge.
        pub border: V::Scalar = 0.5,
        /// In [0, 1]: the width of that edge.
        pub blur: V::Scalar = 0.1,
        /// What multiplies the albedo in the second shadow. For a colour with alpha, pass
        /// mix(shadow_color, second_color, alpha).
        pub second_color: V = Vec3::new(0.42, 0.393, 0.587),
        /// In [0, 1]: the n.l / 2 + 1/2 at the middle of the second shadow's edge.
        pub second_border: V::Scalar = 0.15,
        /// In [0, 1]: the width of that edge.
        pub second_blur: V::Scalar = 0.1,
        /// In [0, 1]: how much the shadows count.
        pub strength: V::Scalar = 1.0,
        /// How much of each channel's light bleeds past the first edge, as red does in skin.
        pub border_color: V = Vec3::new(1.0, 0.01, 0.0),
        /// In [0, 1]: how far it bleeds.
        pub border_range: V::Scalar = 0.08,
    }
}

shader!(
    /// What the main light adds in lilToon: two shadows, and a coloured fringe along the first.
    ///
    /// The edges are ramps in x = saturate(n.l / 2 + 1/2) * shadow. `pixel_width`, fwidth(x) or 0,
    /// widens each on its lit side. A shadow is never brighter than the light.
    ///
    /// `shadow` is in [0, 1], and 1 in the light. lilToon ignores cast shadows by default: pass 1,
    /// or mix(1, shadow, receive). Its third shadow, masks, contrast, environment light and limits
    /// on the light's colour are left out.
    ///
    /// ```
    /// # use rimlight::{LilToon, glam::Vec3, shade_liltoon};
    /// let skin = LilToon::DEFAULT;
    /// let far_side = shade_liltoon(Vec3::Z, Vec3::NEG_Z, Vec3::ONE, 1.0, skin, 0.0);
    /// assert_eq!(far_side, skin.second_color);
    /// ```
    pub fn shade_liltoon<V: Vector>(
        normal: V,
        light: V,
        light_color: V,
        shadow: V::Scalar,
        material: LilToon<V>,
        pixel_width: V::Scalar,
    ) -> V {
        let LilToon { border, blur, second_border, second_blur, border_range, .. } = material;
        let x = saturate(0.5 * dot(normal, light) + 0.5) * saturate(shadow);
        let lit = liltoon_edge(x, border, blur, 0.0, pixel_width);
        let fringe = liltoon_edge(x, border, blur, border_range, pixel_width);
        let shallow = liltoon_edge(x, second_border, second_blur, 0.0, pixel_width);

        let bright = material.albedo * light_color;
        let dark = min(bright, bright * mix(material.second_color, material.shadow_color, shallow));
        let shaded = dark + (bright - dark) * material.border_color * fringe;
        mix(shaded, bright, mix(1.0, lit, saturate(material.strength)))
    }

    /// Internal: a ramp about `border`, which `reach` extends into the shadow.
    fn liltoon_edge<R: Real>(x: R, border: R, blur: R, reach: R, pixel_width: R) -> R {
        let (middle, half_width) = (saturate(border), 0.5 * saturate(blur));
        let start = saturate(middle - half_width - saturate(reach));
        let width = saturate(saturate(middle + half_width) - start + max(pixel_width, 0.0));
        linearstep(0.0, width, x - start)
    }
);
