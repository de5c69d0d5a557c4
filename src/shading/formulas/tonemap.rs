//! From the light in a scene to what a screen can show.
//!
//! Each curve takes and gives linear Rec. 709: multiply by the exposure before it, and apply
//! `linear_to_srgb` after it.

use super::transform::{Rows, transform, weigh};
use crate::math::*;

/// From Rec. 709 to the space of the ACES curve, with its desaturation.
const ACES_INPUT: Rows =
    [[0.59719, 0.35458, 0.04823], [0.076, 0.90834, 0.01566], [0.0284, 0.13383, 0.83777]];

/// From the space of the ACES curve to Rec. 709.
const ACES_OUTPUT: Rows =
    [[1.60475, -0.53108, -0.07367], [-0.10208, 1.10813, -0.00605], [-0.00327, -0.07276, 1.07602]];

const REC2020_FROM_REC709: Rows =
    [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0113], [0.0164, 0.088, 0.8956]];

const REC709_FROM_REC2020: Rows =
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]];

/// Pulls the primaries towards white, so that a bright pure colour ends there.
const AGX_INSET: Rows = [
    [0.85662717, 0.09512124, 0.048251607],
    [0.13731897, 0.761242, 0.10143904],
    [0.11189821, 0.076799415, 0.81130236],
];

/// Gives back the saturation that the inset took.
const AGX_OUTSET: Rows = [
    [1.1271006, -0.11060664, -0.016493939],
    [-0.14132977, 1.1578237, -0.016493939],
    [-0.14132977, -0.11060664, 1.2519364],
];

shader!(
    /// Just under the least value of the ACES fit's divisor, 0.1904. It changes no result, and
    /// shows that the divisor is never 0.
    const ACES_MIN_DIVISOR: Constant = 0.19;

    /// The brightest channel from which Khronos PBR Neutral compresses a colour.
    const NEUTRAL_KNEE: Constant = 0.76;

    /// three.js's floor under AgX's logarithm, far below its black.
    const AGX_MIN_LIGHT: Constant = 1e-10;

    /// How bright a linear Rec. 709 colour looks: 0.2126 r + 0.7152 g + 0.0722 b, unclamped.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, luminance};
    /// assert_eq!(luminance(Vec3::Y), 0.7152);
    /// ```
    pub fn luminance<V: Vector>(color: V) -> V::Scalar {
        weigh([0.2126, 0.7152, 0.0722], color)
    }

    /// The plainest tone curve, which greys and flattens: x / (1 + x) in each channel.
    ///
    /// It is from Reinhard et al. 2002, applied as in three.js. A negative channel counts as 0,
    /// where three.js turns one below -1 white. The result is linear.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, tonemap_reinhard};
    /// assert_eq!(tonemap_reinhard(Vec3::new(0.0, 1.0, 3.0)), Vec3::new(0.0, 0.5, 0.75));
    /// ```
    pub fn tonemap_reinhard<V: Vector>(color: V) -> V {
        let x = max(color, 0.0);
        x / (1.0 + x)
    }

    /// A contrasty, filmic tone curve that shifts bright hues: three.js's ACESFilmic.
    ///
    /// It is Stephen Hill's rational fit between two matrices. three.js first divides the colour by
    /// 0.6, so for Hill's own curve pass 0.6 times the colour. Negative input is not clamped, and
    /// can come out bright. The result is linear, in [0, 1].
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, tonemap_aces};
    /// assert!(tonemap_aces(Vec3::ONE).abs_diff_eq(Vec3::splat(0.763), 1e-3));
    /// ```
    pub fn tonemap_aces<V: Vector>(color: V) -> V {
        let exposed = color / 0.6;
        let v = transform(ACES_INPUT, exposed);
        let above = v * (v + 0.0245786) - 0.000090537;
        let below = v * (0.983729 * v + 0.432951) + 0.238081;
        let fitted = above / max(below, ACES_MIN_DIVISOR);
        saturate(transform(ACES_OUTPUT, fitted))
    }

    /// A tone curve that keeps hues, and all but the brightest colours: Khronos PBR Neutral.
    ///
    /// It takes off up to 0.04, which a dielectric's highlight adds. From a brightest channel of
    /// 0.76 on, it compresses the colour and fades it to white. A negative channel counts as 0.
    /// The result is linear, in [0, 1].
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, tonemap_neutral};
    /// let paint = Vec3::new(0.7, 0.3, 0.1);
    /// assert!(tonemap_neutral(paint + 0.04).abs_diff_eq(paint, 1e-6));
    /// ```
    pub fn tonemap_neutral<V: Vector>(color: V) -> V {
        let x = max(color, 0.0);
        let least = min(min(min(x.x(), x.y()), x.z()), 0.08);
        let lowered = x - (least - 6.25 * least * least);
        let brightest = max(max(lowered.x(), lowered.y()), lowered.z());
        let peak = max(brightest, NEUTRAL_KNEE);
        let new_peak = 1.0 - 0.0576 / (peak - 0.52);
        let saturation = 1.0 / (1.0 + 0.15 * (peak - new_peak));
        let compressed = mix(V::splat(new_peak), lowered * (new_peak / peak), saturation);
        select(less(brightest, NEUTRAL_KNEE), lowered, compressed)
    }

    /// A soft, filmic tone curve in which every bright colour fades to white: three.js's AgX.
    ///
    /// It is Troy Sobotka's AgX with Benjamin Wrensch's polynomial for its S curve over 16.5 stops,
    /// and no look. Negative input is not clamped. The result is linear: black stays 0, and white
    /// ends at 0.997.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, tonemap_agx};
    /// assert_eq!(tonemap_agx(Vec3::ZERO), Vec3::ZERO);
    /// assert!(tonemap_agx(Vec3::splat(100.0)).abs_diff_eq(Vec3::splat(0.997), 1e-3));
    /// ```
    pub fn tonemap_agx<V: Vector>(color: V) -> V {
        let wide = transform(REC2020_FROM_REC709, color);
        let inset = transform(AGX_INSET, wide);
        let u = saturate((log2(max(inset, AGX_MIN_LIGHT)) + 12.47393) / 16.499999);
        let cubic = ((15.5 * u - 40.14) * u + 31.96) * u - 6.868;
        let curved = ((cubic * u + 0.4298) * u + 0.1191) * u - 0.00232;
        let outset = transform(AGX_OUTSET, curved);
        let decoded = clamped_pow(outset, 2.2);
        saturate(transform(REC709_FROM_REC2020, decoded))
    }
);
