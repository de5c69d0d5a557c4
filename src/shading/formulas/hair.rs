//! The ring of light on hair.

use super::geometry::{bounded_unit, halfway_cosine};
use super::toon::MIN_PROJECTION_SQUARED;
use crate::math::*;

shader!(
    /// Where to sample the Unity Toon Shader's "angel ring", a highlight painted on hair that
    /// stays level when the camera rolls.
    ///
    /// `normal` and the world's `up` are in view space, with x right and y up. With the roll taken
    /// out, the normal's x and y give a point within (1 - offset_u) / 2 of the middle. Its v is
    /// blended with `height`, the v of the second UV set, which `offset_v` 0 keeps alone. `offset_u`
    /// is in [0, 0.5] and `offset_v` in [0, 1]. Seen from straight above or below, the roll is 0.
    ///
    /// ```
    /// # use rimlight::{angel_ring_uv, glam::{Vec2, Vec3}};
    /// assert_eq!(angel_ring_uv(Vec3::X, Vec3::Y, 0.75, 0.0, 0.0), Vec2::new(1.0, 0.75));
    /// ```
    pub fn angel_ring_uv<V: Vector>(
        normal: V,
        up: V,
        height: V::Scalar,
        offset_u: V::Scalar,
        offset_v: V::Scalar,
    ) -> V::Vec2 {
        let on_screen = up.truncate();
        let upright = at_least(dot(on_screen, on_screen), MIN_PROJECTION_SQUARED);
        let roll = select(upright, normalize(on_screen), on_screen.lift2(0.0, 1.0));
        let radius = 0.5 - 0.5 * clamp(offset_u, 0.0, 0.5);
        let u = 0.5 + radius * (roll.y() * normal.x() - roll.x() * normal.y());
        let v = 0.5 + radius * (roll.x() * normal.x() + roll.y() * normal.y());
        V::vec2(u, mix(height, v, saturate(offset_v)))
    }

    /// The highlight of strands, a band across them: sin(strand, h)^shininess.
    ///
    /// This is Scheuermann's form (2004) of Kajiya and Kay 1989. `tangent` runs along the strand,
    /// and `shift` tilts it towards the normal, which slides the band. The highlight fades as h
    /// turns against the tangent, so the tangent's sign matters. The unlit side is not masked, and
    /// where the light is opposite the view the result is 1.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, kajiya_kay};
    /// assert_eq!(kajiya_kay(Vec3::Y, Vec3::Z, Vec3::X, Vec3::Z, 0.0, 80.0), 1.0);
    /// assert!(kajiya_kay(Vec3::Y, Vec3::Z, Vec3::Y, Vec3::Z, 0.0, 80.0) < 1e-9);
    /// ```
    pub fn kajiya_kay<V: Vector>(
        tangent: V,
        normal: V,
        light: V,
        view: V,
        shift: V::Scalar,
        shininess: V::Scalar,
    ) -> V::Scalar {
        let strand = bounded_unit(tangent + shift * normal);
        let cosine = clamp(halfway_cosine(strand, light, view), -1.0, 1.0);
        smoothstep(-1.0, 0.0, cosine) * clamped_pow(1.0 - cosine * cosine, 0.5 * shininess)
    }

    /// GDQuest's ring on hair: a jagged band around a `height` of 0.5, wider in the light.
    ///
    /// The band is streak * max(S(0.083, 0.637, highlight * width), shadow_strength), fading out
    /// 0.08 to each side, and is then cut by a hard or a soft edge. `highlight`, `shadow_strength`
    /// and `softness` are in [0, 1]. From three noises a, b and c along the texture's u, and the
    /// view-space up, GDQuest takes height = v + 0.2 (a + b - 1) + 0.33 up.z and
    /// streak = 0.85 + 5 (c - 0.5).
    ///
    /// ```
    /// let ring = |height| rimlight::hair_band(height, 0.85, 1.0, 10.0, 0.1, 0.0);
    /// assert_eq!([0.4, 0.5, 0.6].map(ring), [0.0, 1.0, 0.0]);
    /// ```
    pub fn hair_band<R: Real>(
        height: R,
        streak: R,
        highlight: R,
        width: R,
        shadow_strength: R,
        softness: R,
    ) -> R {
        let profile = smoothstep(0.42, 0.5, height) * (1.0 - smoothstep(0.5, 0.58, height));
        let lit = smoothstep(0.083, 0.637, saturate(highlight) * width);
        let shine = streak * profile * max(lit, saturate(shadow_strength));
        mix(smoothstep(0.34, 0.35, shine), smoothstep(0.06, 0.364, shine), saturate(softness))
    }
);
