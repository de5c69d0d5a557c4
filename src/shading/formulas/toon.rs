//! The parts of an anime character's look, other than its hair.

use super::band::{band, linearstep};
use super::geometry::halfway_cosine;
use super::rim::rim;
use crate::math::*;

shader!(
    /// The least threshold of the Unity Toon Shader's rim. At 0 a hard rim would cover everything.
    const UTS_MIN_RIM_THRESHOLD: Constant = 1e-4;

    /// The squared length below which a unit vector's shadow on a plane has no direction.
    pub(crate) const MIN_PROJECTION_SQUARED: Constant = 1e-8;

    /// The Unity Toon Shader's highlight: a hard disc, a soft lobe, or a blend of the two.
    ///
    /// With s = n.h / 2 + 1/2, the disc is where s > 1 - size^5, and the lobe is
    /// s^(2^(11 - 10 size)). Both parameters are in [0, 1]. The size is that shader's "power", and
    /// larger is wider. The unlit side is not masked.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, uts_highlight};
    /// assert_eq!(uts_highlight(Vec3::Z, Vec3::new(0.28, 0.0, 0.96), Vec3::Z, 0.5, 0.0), 1.0);
    /// assert_eq!(uts_highlight(Vec3::Z, Vec3::X, Vec3::Z, 0.5, 0.0), 0.0);
    /// ```
    pub fn uts_highlight<V: Vector>(
        normal: V,
        light: V,
        view: V,
        size: V::Scalar,
        softness: V::Scalar,
    ) -> V::Scalar {
        let facing = saturate(0.5 * halfway_cosine(normal, light, view) + 0.5);
        let extent = saturate(size);
        let squared = extent * extent;
        let hard = select(greater(facing, 1.0 - squared * squared * extent), 1.0, 0.0);
        let soft = clamped_pow(facing, exp2(11.0 - 10.0 * extent));
        mix(hard, soft, saturate(softness))
    }

    /// The Unity Toon Shader's rim, which can keep to the lit side.
    ///
    /// `rim` at a power of 2^(3 - 3 size) is cut at `threshold`, that shader's "inside mask", by a
    /// step or by a ramp up to 1. `light_mask` blends in that minus (1 - n.l) / 2 and minus
    /// `light_mask_level`. The threshold is in [1e-4, 1], the level in [0, 0.5] and the rest in
    /// [0, 1]. The second, antipodean rim is left out.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, uts_rim};
    /// let masked = |light| uts_rim(Vec3::X, light, Vec3::Z, 0.5, 0.1, 0.0, 1.0, 0.0);
    /// assert_eq!([Vec3::X, Vec3::Y, Vec3::NEG_X].map(masked), [1.0, 0.5, 0.0]);
    /// ```
    #[allow(clippy::too_many_arguments, reason = "each is a slider of the original")]
    pub fn uts_rim<V: Vector>(
        normal: V,
        light: V,
        view: V,
        size: V::Scalar,
        threshold: V::Scalar,
        softness: V::Scalar,
        light_mask: V::Scalar,
        light_mask_level: V::Scalar,
    ) -> V::Scalar {
        let edge = rim(normal, view, exp2(3.0 - 3.0 * saturate(size)));
        let start = clamp(threshold, UTS_MIN_RIM_THRESHOLD, 1.0);
        let all_round = mix(step(start, edge), linearstep(start, 1.0, edge), saturate(softness));
        let unlit = 0.5 - 0.5 * dot(normal, light);
        let on_lit_side = saturate(all_round - unlit - clamp(light_mask_level, 0.0, 0.5));
        mix(all_round, on_lit_side, saturate(light_mask))
    }

    /// GDQuest's toon metal: a matcap's reflection, kept between a dark and a bright colour.
    ///
    /// In each channel it is mix(color, clamp(matcap^contrast, dark, bright), metalness), and
    /// bright wins where the two cross. The matcap and the metalness are in [0, 1]. GDQuest samples
    /// at (1 + normal.x, 1 - normal.y) / 2 in view space, which is not `matcap_uv`.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, metal_look};
    /// let steel = metal_look(Vec3::X, Vec3::splat(0.5), Vec3::ZERO, Vec3::ONE, 2.0, 1.0);
    /// assert_eq!(steel, Vec3::splat(0.25));
    /// ```
    pub fn metal_look<V: Vector>(
        color: V,
        matcap_color: V,
        dark_color: V,
        bright_color: V,
        contrast: V::Scalar,
        metalness: V::Scalar,
    ) -> V {
        let reflection = clamped_pow(saturate(matcap_color), contrast);
        mix(color, clamp(reflection, dark_color, bright_color), saturate(metalness))
    }

    /// A face's shadow as an artist drew it, from a threshold map and not from normals. 1 is lit.
    ///
    /// The samples are the map at (u, v) and at (1 - u, v), named for the side of the head that
    /// the light is on; which is the mirrored one depends on the map. `forward` and `right` are the
    /// head's unit axes. With the light at an angle a from the front, whatever its elevation, the
    /// result is band(sample, (1 - cos a) / 2, softness): brighter texels stay lit longer.
    ///
    /// A light straight above or below counts as frontal. At softness 0 a tie is dark.
    ///
    /// ```
    /// # use rimlight::{face_shadow, glam::Vec3};
    /// let right_cheek = |light| face_shadow(0.2, 0.8, Vec3::Z, Vec3::X, light, 0.0);
    /// assert_eq!([Vec3::X, Vec3::Z, Vec3::NEG_X].map(right_cheek), [1.0, 1.0, 0.0]);
    /// ```
    pub fn face_shadow<V: Vector>(
        sample_left: V::Scalar,
        sample_right: V::Scalar,
        forward: V,
        right: V,
        light: V,
        softness: V::Scalar,
    ) -> V::Scalar {
        let (x, z) = (dot(right, light), dot(forward, light));
        let level_squared = x * x + z * z;
        let has_bearing = at_least(level_squared, MIN_PROJECTION_SQUARED);
        let cosine = select(has_bearing, z / sqrt(max(level_squared, MIN_PROJECTION_SQUARED)), 1.0);
        let texel = select(has_bearing & greater(x, 0.0), sample_right, sample_left);
        band(texel, saturate(0.5 - 0.5 * cosine), softness)
    }
);
