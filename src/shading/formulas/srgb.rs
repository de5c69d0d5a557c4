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
);
