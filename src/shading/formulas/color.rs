//! HSV, Oklab, and the colour of a temperature. Channels may be negative or exceed 1.

use super::transform::{Rows, transform};
use crate::math::*;

/// The responses of the eye's long, medium and short cones, as Oklab has them.
const LMS_FROM_REC709: Rows = [
    [0.41222146, 0.53633255, 0.051445995],
    [0.2119035, 0.6806995, 0.10739695],
    [0.08830246, 0.28171885, 0.6299787],
];

const REC709_FROM_LMS: Rows = [
    [4.0767417, -3.3077116, 0.2309699],
    [-1.268438, 2.6097574, -0.34131938],
    [-0.004196076, -0.7034186, 1.7076147],
];

const OKLAB_FROM_ROOTS: Rows = [
    [0.21045427, 0.7936178, -0.004072043],
    [1.9779985, -2.4285922, 0.4505937],
    [0.025904043, 0.7827717, -0.80867577],
];

const ROOTS_FROM_OKLAB: Rows = [
    [1.0, 0.39633778, 0.21580376],
    [1.0, -0.105561346, -0.06385417],
    [1.0, -0.08948418, -1.2914855],
];

const REC709_FROM_XYZ: Rows =
    [[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.204, 1.057]];

/// The cubic with these coefficients, from that of x³ down.
#[inline(always)]
fn cubic<R: Real>([a, b, c, d]: [f32; 4], x: R) -> R {
    ((x * a + b) * x + c) * x + d
}

shader!(
    /// HSV divides by a colour's value and by its chroma. Up to this much of either, it is a grey.
    const HSV_MIN_DIVISOR: Constant = 1e-30;

    /// MaterialX takes a colour with less saturation than this for a grey.
    const HSV_MIN_SATURATION: Constant = 1e-4;

    /// A colour's hue in turns, its saturation and its value, as in MaterialX.
    ///
    /// No transfer curve is applied. A grey has hue 0, and a hue just below red may round up to 1.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, rgb_to_hsv};
    /// assert_eq!(rgb_to_hsv(Vec3::new(0.0, 2.0, 2.0)), Vec3::new(0.5, 1.0, 2.0));
    /// ```
    pub fn rgb_to_hsv<V: Vector>(color: V) -> V {
        let [r, g, b] = color.to_array();
        let value = max(max(r, g), b);
        let chroma = value - min(min(r, g), b);
        /// The clamp changes no result. It keeps a compiler from dividing each channel by a tiny chroma.
        let differences = clamp(V::new(g - b, b - r, r - g), -chroma, chroma);
        /// How far the hue is from each primary, in sixths of a turn.
        let away = differences / max(chroma, HSV_MIN_DIVISOR);
        let unless_red = select(equal(g, value), 2.0 + away.y(), 4.0 + away.z());
        let hue = fract(select(equal(r, value), away.x(), unless_red) / 6.0);
        let saturation = chroma / max(value, HSV_MIN_DIVISOR);
        let is_grey = at_most(min(value, chroma), HSV_MIN_DIVISOR);
        V::new(select(is_grey, 0.0, hue), select(is_grey, 0.0, saturation), value)
    }

    /// The colour of a hue in turns, a saturation and a value, as in MaterialX.
    ///
    /// The hue wraps, and nothing is clamped.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, hsv_to_rgb};
    /// assert_eq!(hsv_to_rgb(Vec3::new(-0.5, 1.0, 2.0)), Vec3::new(0.0, 2.0, 2.0));
    /// ```
    pub fn hsv_to_rgb<V: Vector>(hsv: V) -> V {
        let sixths = 6.0 * fract(hsv.x());
        let away = abs(sixths - hsv.lift3(3.0, 2.0, 4.0));
        /// How much of each channel the pure hue lacks.
        let lack = saturate(V::new(2.0 - away.x(), away.y() - 1.0, away.z() - 1.0));
        let saturation = select(less(hsv.y(), HSV_MIN_SATURATION), 0.0, hsv.y());
        hsv.z() * (1.0 - saturation * lack)
    }

    /// A linear Rec. 709 colour in Oklab, where equal steps look alike: Ottosson 2020.
    ///
    /// The components are the lightness, then from green to red, and from blue to yellow. White is
    /// (1, 0, 0) and black is exactly zero. A colour outside the gamut keeps its signs.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, linear_to_oklab};
    /// assert!(linear_to_oklab(Vec3::splat(0.125)).abs_diff_eq(Vec3::new(0.5, 0.0, 0.0), 1e-6));
    /// ```
    pub fn linear_to_oklab<V: Vector>(color: V) -> V {
        let lms = transform(LMS_FROM_REC709, color);
        let roots = sign(lms) * clamped_pow(abs(lms), 1.0 / 3.0);
        transform(OKLAB_FROM_ROOTS, roots)
    }

    /// An Oklab colour in linear Rec. 709, which may lie outside the gamut.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, linear_to_oklab, oklab_to_linear};
    /// assert!(oklab_to_linear(linear_to_oklab(Vec3::X)).abs_diff_eq(Vec3::X, 1e-5));
    /// ```
    pub fn oklab_to_linear<V: Vector>(lab: V) -> V {
        let roots = transform(ROOTS_FROM_OKLAB, lab);
        let lms = roots * roots * roots;
        transform(REC709_FROM_LMS, lms)
    }

    /// The colour of something that glows at a temperature in [1667, 25000] kelvin.
    ///
    /// This is the fit of Kang et al. 2002, as in MaterialX, but for the lower limit. Its luminance
    /// is 1 before a negative channel is raised to 0, so some channel exceeds 1.
    ///
    /// ```
    /// # use rimlight::{blackbody, glam::Vec3};
    /// let daylight: Vec3 = blackbody(6500.0);
    /// assert!(daylight.abs_diff_eq(Vec3::ONE, 0.05));
    /// ```
    pub fn blackbody<V: Vector>(kelvin: V::Scalar) -> V {
        let t = 1000.0 / clamp(kelvin, 1667.0, 25000.0);
        let is_warm = less(kelvin, 4000.0);
        let warm_x = cubic([-0.2661239, -0.234358, 0.8776956, 0.17991], t);
        let cool_x = cubic([-3.025847, 2.1070378, 0.2226347, 0.24039], t);
        /// The clamp changes no result, and shows that y is far from 0.
        let x = clamp(select(is_warm, warm_x, cool_x), 0.25, 0.57);
        let red_y = cubic([-1.1063814, -1.3481102, 2.1855583, -0.20219684], x);
        let warm_y = cubic([-0.9549476, -1.3741859, 2.09137, -0.16748866], x);
        let cool_y = cubic([3.081758, -5.873387, 3.7511299, -0.37001482], x);
        let y = select(less(kelvin, 2222.0), red_y, select(is_warm, warm_y, cool_y));
        let xyz = V::new(x / y, 1.0, (1.0 - x - y) / y);
        max(transform(REC709_FROM_XYZ, xyz), 0.0)
    }
);
