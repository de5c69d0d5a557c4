//! The segments of a colour ramp, which a shader chains in place of a texture.

use super::band::linearstep;
use super::color::{linear_to_oklab, oklab_to_linear};
use crate::math::*;

shader!(
    /// A hard step of a colour ramp: `next` from `end` on, and `color` before it.
    ///
    /// Start from the first stop's colour, and pass each segment's result on as `color`.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, ramp_constant, ramp_linear};
    /// let x = 0.75;
    /// let color = ramp_constant(Vec3::ZERO, Vec3::X, 0.5, x);
    /// let color = ramp_linear(color, Vec3::Y, 0.5, 1.0, x);
    /// assert_eq!(color, Vec3::new(0.5, 0.5, 0.0));
    /// ```
    pub fn ramp_constant<V: Vector>(color: V, next: V, end: V::Scalar, x: V::Scalar) -> V {
        select(at_least(x, end), next, color)
    }

    /// A straight segment of a colour ramp: from `color` at `start` to `next` at `end`.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, ramp_linear};
    /// assert_eq!(ramp_linear(Vec3::ZERO, Vec3::ONE, 0.0, 1.0, 0.25), Vec3::splat(0.25));
    /// ```
    pub fn ramp_linear<V: Vector>(
        color: V,
        next: V,
        start: V::Scalar,
        end: V::Scalar,
        x: V::Scalar,
    ) -> V {
        mix(color, next, linearstep(start, end, x))
    }

    /// An eased segment of a colour ramp: from `color` at `start` to `next` at `end`.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, ramp_smooth};
    /// assert_eq!(ramp_smooth(Vec3::ZERO, Vec3::ONE, 0.0, 1.0, 0.25), Vec3::splat(0.15625));
    /// ```
    pub fn ramp_smooth<V: Vector>(
        color: V,
        next: V,
        start: V::Scalar,
        end: V::Scalar,
        x: V::Scalar,
    ) -> V {
        mix(color, next, smoothstep(start, end, x))
    }

    /// A segment of a colour ramp that is straight in Oklab, and so looks even.
    ///
    /// It is exactly `color` up to `start`, and `next` from `end` on. Between two strong colours it
    /// can leave the gamut a little.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, ramp_oklab};
    /// let grey = ramp_oklab(Vec3::ZERO, Vec3::ONE, 0.0, 1.0, 0.5);
    /// assert!(grey.abs_diff_eq(Vec3::splat(0.125), 1e-6));
    /// ```
    pub fn ramp_oklab<V: Vector>(
        color: V,
        next: V,
        start: V::Scalar,
        end: V::Scalar,
        x: V::Scalar,
    ) -> V {
        let share = linearstep(start, end, x);
        let blend = oklab_to_linear(mix(linear_to_oklab(color), linear_to_oklab(next), share));
        select(at_most(share, 0.0), color, select(at_least(share, 1.0), next, blend))
    }
);
