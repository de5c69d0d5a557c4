//! Directions.

use crate::math::*;

/// Keeps a matcap's samples half a percent inside the texture, clear of its border.
const MATCAP_RADIUS: f32 = 0.495;

shader!(
    /// The unit vector along `vector`, or zero for zero, where a GPU's `normalize` gives NaN.
    ///
    /// Lengths from 1e-12 to 1e18 are normalised. Shorter vectors come out no longer than 1.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, safe_normalize};
    /// assert_eq!(safe_normalize(Vec3::new(0.0, 4.0, 0.0)), Vec3::Y);
    /// assert_eq!(safe_normalize(Vec3::ZERO), Vec3::ZERO);
    /// ```
    pub fn safe_normalize<V: Vector>(vector: V) -> V {
        normalize(vector)
    }

    /// The unit vector between `light` and `view`: the normal that would mirror one into the
    /// other. Zero where they are opposite.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, halfway};
    /// assert!(halfway(Vec3::X, Vec3::Y).abs_diff_eq(Vec3::new(0.707, 0.707, 0.0), 1e-3));
    /// ```
    pub fn halfway<V: Vector>(light: V, view: V) -> V {
        safe_normalize(light + view)
    }

    /// Tilts a normal by `offset`, which slides a rim or a highlight over the surface.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, offset_normal};
    /// assert!(offset_normal(Vec3::Z, Vec3::X * 0.75).abs_diff_eq(Vec3::new(0.6, 0.0, 0.8), 1e-6));
    /// ```
    pub fn offset_normal<V: Vector>(normal: V, offset: V) -> V {
        safe_normalize(normal + offset)
    }

    /// Turns a normal towards the viewer, for two-sided materials. Edge-on, it is left alone.
    ///
    /// ```
    /// # use rimlight::{face_forward, glam::Vec3};
    /// assert_eq!(face_forward(Vec3::NEG_Z, Vec3::Z), Vec3::Z);
    /// ```
    pub fn face_forward<V: Vector>(normal: V, view: V) -> V {
        select(at_least(dot(normal, view), 0.0), normal, -normal)
    }

    /// Where to sample a matcap texture, as in MToon. It does not turn when the camera rolls.
    ///
    /// In a right-handed space with +y up, u runs to the right and v upwards. For a texture whose
    /// origin is its top left (glTF, wgpu, Godot, Metal) take 1 - v, and in Unity's left-handed
    /// space 1 - u.
    ///
    /// ```
    /// # use rimlight::{glam::{Vec2, Vec3}, matcap_uv};
    /// assert_eq!(matcap_uv(Vec3::Z, Vec3::Z), Vec2::new(0.5, 0.5));
    /// ```
    pub fn matcap_uv<V: Vector>(normal: V, view: V) -> V::Vec2 {
        let across = V::new(view.z(), 0.0, -view.x());
        /// Seen from straight above or below, no horizontal is singled out.
        let tilted = greater(dot(across, across), MIN_SQUARE);
        let x_axis = view.lift3(1.0, 0.0, 0.0);
        let right = select(tilted, safe_normalize(across), x_axis);
        let up = cross(view, right);
        let u = MATCAP_RADIUS * dot(right, normal) + 0.5;
        let v = MATCAP_RADIUS * dot(up, normal) + 0.5;
        V::vec2(u, v)
    }

    /// Internal: `safe_normalize`, with each component kept in [-1, 1]. A nearly cancelled vector's
    /// huge scale then cannot reach a product that follows, however a compiler groups it.
    pub(crate) fn bounded_unit<V: Vector>(vector: V) -> V {
        clamp(safe_normalize(vector), -1.0, 1.0)
    }

    /// Internal: dot(normal, halfway(light, view)), scaling one number in place of three.
    pub(crate) fn halfway_cosine<V: Vector>(normal: V, light: V, view: V) -> V::Scalar {
        let between = light + view;
        dot(normal, between) * inverse_sqrt(dot(between, between) + TINY_SQUARE)
    }
);
