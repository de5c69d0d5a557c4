//! Normal maps, and normals as texture coordinates. In tangent space, (0, 0, 1) is flat.

use super::geometry::safe_normalize;
use crate::math::*;

shader!(
    /// Leaves an unpacked normal some height, so that a strength of 0 is flat for every texel.
    const MIN_NORMAL_Z_SQUARED: Constant = 1e-16;

    /// Sends the zero vector to the centre of the octahedral map.
    const OCTAHEDRAL_MIN_DIVISOR: Constant = 1e-30;

    /// A normal with no component this large has no direction.
    const TRIPLANAR_MIN_COMPONENT: Constant = 1e-12;

    /// The unit normal in the red and green of a normal map, with its slope times `strength`.
    ///
    /// It is three.js's, and has the direction of Unity's. For a DirectX map, pass 1 - green.
    ///
    /// ```
    /// # use rimlight::{glam::{Vec2, Vec3}, unpack_normal};
    /// assert!(unpack_normal(Vec2::new(0.8, 0.5), 1.0).abs_diff_eq(Vec3::new(0.6, 0.0, 0.8), 1e-6));
    /// ```
    pub fn unpack_normal<V: Vector2>(texel: V, strength: V::Scalar) -> V::Vec3 {
        let xy = 2.0 * saturate(texel) - 1.0;
        let z = sqrt(max(1.0 - dot(xy, xy), MIN_NORMAL_Z_SQUARED));
        safe_normalize(V::Vec3::new(strength * xy.x(), strength * xy.y(), z))
    }

    /// Takes a `mapped` normal from tangent space to the mesh's, by MikkTSpace's rule, as in Bevy and URP.
    ///
    /// Pass the normal and the tangent as they were interpolated: bakers expect that they are neither
    /// normalised nor straightened. Only the sign of the tangent's w counts. A zero sum gives zero.
    ///
    /// ```
    /// # use rimlight::{apply_normal_map, glam::{Vec3, Vec4}};
    /// let mirrored = Vec4::new(1.0, 0.0, 0.0, -1.0);
    /// assert_eq!(apply_normal_map(Vec3::Z, mirrored, Vec3::Y), Vec3::NEG_Y);
    /// ```
    pub fn apply_normal_map<V: Vector>(normal: V, tangent: V::Vec4, mapped: V) -> V {
        let along = V::from_vec4(tangent);
        let bitangent = side(tangent.w()) * cross(normal, along);
        safe_normalize(mapped.x() * along + mapped.y() * bitangent + mapped.z() * normal)
    }

    /// Lays a `detail` normal over a `base` one, both unit vectors in tangent space.
    ///
    /// This is the reoriented blend of Barre-Brisebois and Hill 2012, as in Unity. If either is flat,
    /// the result is the other. A base of (0, 0, -1) gives zero.
    ///
    /// ```
    /// # use rimlight::{blend_normals, glam::Vec3};
    /// let tilted = Vec3::new(0.6, 0.0, 0.8);
    /// assert!(blend_normals(tilted, tilted).abs_diff_eq(Vec3::new(0.96, 0.0, 0.28), 1e-6));
    /// ```
    pub fn blend_normals<V: Vector>(base: V, detail: V) -> V {
        let t = V::new(base.x(), base.y(), base.z() + 1.0);
        let u = V::new(-detail.x(), -detail.y(), detail.z());
        safe_normalize(dot(t, u) * t - t.z() * u)
    }

    /// A direction of any length as a point of the unit square: Cigolle et al. 2014, as in Godot.
    ///
    /// The zero vector gives the centre. For z < 0 the result jumps where x or y is 0, between points
    /// that decode alike. Unity's range is [-1, 1].
    ///
    /// ```
    /// # use rimlight::{glam::{Vec2, Vec3}, octahedral_encode};
    /// assert_eq!(octahedral_encode(Vec3::X), Vec2::new(1.0, 0.5));
    /// ```
    pub fn octahedral_encode<V: Vector>(direction: V) -> V::Vec2 {
        let size = abs(direction);
        let upper =
            direction.truncate() / max(size.x() + size.y() + size.z(), OCTAHEDRAL_MIN_DIVISOR);
        /// The lower half of the octahedron is folded out into the square's corners.
        let sides = V::vec2(side(direction.x()), side(direction.y()));
        let lower = sides * (1.0 - abs(V::vec2(upper.y(), upper.x())));
        saturate(0.5 * select(at_least(direction.z(), 0.0), upper, lower) + 0.5)
    }

    /// The unit vector that `octahedral_encode` takes to `uv`, as in Bevy.
    ///
    /// ```
    /// # use rimlight::{glam::{Vec2, Vec3}, octahedral_decode};
    /// assert_eq!(octahedral_decode(Vec2::ONE), Vec3::NEG_Z);
    /// ```
    pub fn octahedral_decode<V: Vector2>(uv: V) -> V::Vec3 {
        let point = 2.0 * saturate(uv) - 1.0;
        let z = 1.0 - abs(point.x()) - abs(point.y());
        let xy = point - V::new(side(point.x()), side(point.y())) * max(-z, 0.0);
        safe_normalize(V::Vec3::new(xy.x(), xy.y(), z))
    }

    /// The shares of three textures that are projected along x, y and z, as in Godot. They add up to 1.
    ///
    /// `sharpness`, in [0, 150], narrows the blend between them. A sharpness of 0, or a zero normal,
    /// gives thirds.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, triplanar_weights};
    /// let weights = triplanar_weights(Vec3::new(0.6, 0.0, -0.8), 2.0);
    /// assert!(weights.abs_diff_eq(Vec3::new(0.36, 0.0, 0.64), 1e-6));
    /// ```
    pub fn triplanar_weights<V: Vector>(normal: V, sharpness: V::Scalar) -> V {
        let size = abs(normal);
        let greatest = max(max(size.x(), size.y()), size.z());
        /// With the greatest at 1, the three powers cannot all underflow.
        let relative = saturate(size / max(greatest, TRIPLANAR_MIN_COMPONENT));
        let base = select(less(greatest, TRIPLANAR_MIN_COMPONENT), 1.0, relative);
        let weights = clamped_pow(base, min(sharpness, 150.0));
        /// The floor changes no result, and shows that the sum is never 0.
        weights
            / max(weights.x() + weights.y() + weights.z(), 0.5)
    }

    /// Internal: -1 below 0, and else 1.
    fn side<R: Real>(x: R) -> R {
        select(less(x, 0.0), -1.0, 1.0)
    }
);
