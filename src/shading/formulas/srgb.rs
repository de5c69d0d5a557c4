//! The sRGB transfer curves.

use crate::math::*;

shader!(
    /// Decodes one sRGB channel to linear light, by the piecewise curve of IEC 61966-2-1.
    ///
    /// ```
    /// assert!((rimlight::srgb_to_linear(0.5) - 0.214).abs() < 1e-3);
    /// ```
    pub fn srgb_to_linear<R: Real>(x: R) -> R {
        let curve = clamped_pow((x + 0.055) / 1.055, 2.4);
        select(at_most(x, 0.04045), x / 12.92, curve)
    }

    /// Encodes one linear channel as sRGB, by the piecewise curve of IEC 61966-2-1.
    ///
    /// ```
    /// assert_eq!(rimlight::linear_to_srgb(1.0), 1.0);
    /// ```
    pub fn linear_to_srgb<R: Real>(x: R) -> R {
        /// 1.055 * x^(1 / 2.4) - 0.055, arranged so that white stays exactly 1.
        let curve = 1.055 * (clamped_pow(x, 1.0 / 2.4) - 1.0) + 1.0;
        select(at_most(x, 0.0031308), 12.92 * x, curve)
    }

    /// Decodes an sRGB colour to linear light: `srgb_to_linear` for each channel.
    ///
    /// A negative channel stays on the straight piece, as in three.js.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, srgb_to_linear_rgb};
    /// assert!(srgb_to_linear_rgb(Vec3::splat(0.5)).abs_diff_eq(Vec3::splat(0.214), 1e-3));
    /// ```
    pub fn srgb_to_linear_rgb<V: Vector>(color: V) -> V {
        V::new(srgb_to_linear(color.x()), srgb_to_linear(color.y()), srgb_to_linear(color.z()))
    }

    /// Encodes a linear colour as sRGB: `linear_to_srgb` for each channel.
    ///
    /// A negative channel stays on the straight piece, as in three.js.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, linear_to_srgb_rgb};
    /// assert_eq!(linear_to_srgb_rgb(Vec3::X), Vec3::X);
    /// ```
    pub fn linear_to_srgb_rgb<V: Vector>(color: V) -> V {
        V::new(linear_to_srgb(color.x()), linear_to_srgb(color.y()), linear_to_srgb(color.z()))
    }
);
