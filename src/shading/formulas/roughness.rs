//! The width of a highlight: as a roughness, as a shininess, and widened so that it does not
//! sparkle.

use crate::math::*;

shader!(
    /// The least roughness of three.js and desktop Filament. At 0, a point light's highlight has
    /// no width and no finite height.
    pub(super) const MIN_ROUGHNESS: Constant = 0.045;

    /// The floor under Toksvig's divisor, which is 0 where both the length and the exponent are.
    const MIN_TOKSVIG_DIVISOR: Constant = 1e-12;

    /// The roughness whose highlight is about as wide as Blinn-Phong's: (2 / (n + 2))^(1/4).
    ///
    /// This is from Walter et al. 2007. The square root that is often quoted gives alpha, the
    /// roughness squared. The result has no floor.
    ///
    /// ```
    /// assert_eq!(rimlight::roughness_from_shininess(30.0), 0.5);
    /// ```
    pub fn roughness_from_shininess<R: Real>(shininess: R) -> R {
        sqrt(sqrt(2.0 / (max(shininess, 0.0) + 2.0)))
    }

    /// The Blinn-Phong exponent whose highlight is about as wide as GGX's: 2 / roughness^4 - 2.
    ///
    /// The roughness is in [0.045, 1], which gives from 487729 to exactly 0. It inverts
    /// `roughness_from_shininess`, and is unrelated to `shininess_from_smoothness`.
    ///
    /// ```
    /// assert_eq!(rimlight::shininess_from_roughness(0.5), 30.0);
    /// ```
    pub fn shininess_from_roughness<R: Real>(roughness: R) -> R {
        let alpha = ggx_alpha(roughness);
        let alpha_squared = alpha * alpha;
        2.0 * max(1.0 - alpha_squared, 0.0) / alpha_squared
    }

    /// Roughens a surface where it curves within a pixel, so that its highlight does not sparkle.
    ///
    /// It is (roughness^4 + min(2 variance (dx.dx + dy.dy), threshold))^(1/4), at most 1, as in
    /// Filament (Tokuyoshi and Kaplanyan 2019). `normal_dx` and `normal_dy` are how much the
    /// geometric normal changes in a pixel. The other three are in [0, 1]; the variance is usually
    /// 0.15 and the threshold 0.2. The result has no floor, since GGX applies its own.
    ///
    /// ```
    /// # use rimlight::{filtered_roughness, glam::Vec3};
    /// let on_a_bevel = filtered_roughness(0.0, Vec3::X * 0.1, Vec3::ZERO, 0.15, 0.2);
    /// assert!((on_a_bevel - 0.234).abs() < 1e-3);
    /// ```
    pub fn filtered_roughness<V: Vector>(
        roughness: V::Scalar,
        normal_dx: V,
        normal_dy: V,
        variance: V::Scalar,
        threshold: V::Scalar,
    ) -> V::Scalar {
        let r = saturate(roughness);
        let alpha = r * r;
        let bend = dot(normal_dx, normal_dx) + dot(normal_dy, normal_dy);
        let widening = min(2.0 * saturate(variance) * bend, saturate(threshold));
        clamped_pow(saturate(alpha * alpha + widening), 0.25)
    }

    /// Lowers a shininess where a normal map's bumps are too small to see, so that they do not
    /// sparkle: n l / (l + n (1 - l)), from Toksvig 2005.
    ///
    /// `normal_length`, l, is the mipmapped normal's length before it is normalised. It is in
    /// [0, 1], and usually above 0.9: 1 keeps the shininess, and 0 gives 0. Normalise the lobe for
    /// the new exponent.
    ///
    /// ```
    /// assert_eq!(rimlight::toksvig_shininess(100.0, 1.0), 100.0);
    /// assert!((rimlight::toksvig_shininess(100.0, 0.99) - 49.75).abs() < 0.01);
    /// ```
    pub fn toksvig_shininess<R: Real>(shininess: R, normal_length: R) -> R {
        let n = max(shininess, 0.0);
        let l = saturate(normal_length);
        n * l / max(l + n * (1.0 - l), MIN_TOKSVIG_DIVISOR)
    }

    /// Internal: GGX's alpha, the square of a roughness in [0.045, 1].
    pub(crate) fn ggx_alpha<R: Real>(roughness: R) -> R {
        let r = clamp(roughness, MIN_ROUGHNESS, 1.0);
        r * r
    }
);
