//! Diffuse and ambient light.

use crate::math::*;

shader!(
    /// Lambert's cosine law: saturate(n.l), with no 1 / pi.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, lambert};
    /// assert_eq!(lambert(Vec3::Z, Vec3::new(0.6, 0.0, 0.8)), 0.8);
    /// ```
    pub fn lambert<V: Vector>(normal: V, light: V) -> V::Scalar {
        saturate(dot(normal, light))
    }

    /// Valve's diffuse, which carries light round to the far side: (n.l / 2 + 1/2)^2.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, half_lambert};
    /// assert_eq!(half_lambert(Vec3::Z, Vec3::X), 0.25);
    /// ```
    pub fn half_lambert<V: Vector>(normal: V, light: V) -> V::Scalar {
        let lit = saturate(0.5 * dot(normal, light) + 0.5);
        lit * lit
    }

    /// Diffuse that wraps past the terminator and keeps its energy: (n.l + wrap) / (1 + wrap)^2.
    ///
    /// `wrap` is in [0, 1]. Over pi, the result integrates to 1 on the sphere.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, wrap_lambert};
    /// assert_eq!(wrap_lambert(Vec3::Z, Vec3::X, 1.0), 0.25);
    /// ```
    pub fn wrap_lambert<V: Vector>(normal: V, light: V, wrap: V::Scalar) -> V::Scalar {
        let w = saturate(wrap);
        max(dot(normal, light) + w, 0.0) / ((1.0 + w) * (1.0 + w))
    }

    /// Gooch's technical shading: from `cool` away from the light to `warm` towards it.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, gooch};
    /// let (blue, yellow) = (Vec3::new(0.0, 0.0, 0.5), Vec3::new(0.5, 0.5, 0.0));
    /// assert_eq!(gooch(Vec3::Z, Vec3::Z, blue, yellow), yellow);
    /// ```
    pub fn gooch<V: Vector>(normal: V, light: V, cool: V, warm: V) -> V {
        mix(cool, warm, saturate(0.5 * dot(normal, light) + 0.5))
    }

    /// Ambient light from a sky above and a ground below, as three.js's hemisphere light.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, hemisphere_ambient};
    /// assert_eq!(hemisphere_ambient(Vec3::X, Vec3::Y, Vec3::ZERO, Vec3::ONE), Vec3::splat(0.5));
    /// ```
    pub fn hemisphere_ambient<V: Vector>(normal: V, up: V, ground: V, sky: V) -> V {
        mix(ground, sky, saturate(0.5 * dot(normal, up) + 0.5))
    }
);
