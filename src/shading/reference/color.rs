//! Colour spaces, and the colour of a temperature. Channels may be negative or exceed 1.

use glam::DVec3;

use super::math::{Matrix, fract, non_negative, polynomial, saturate, transform};

/// The value or chroma up to which a colour is grey, since HSV divides by both: 1e-30 as an `f32`
/// holds it.
const HSV_MIN_DIVISOR: f64 = 1e-30_f32 as f64;

/// MaterialX's saturation below which a colour is grey: 1e-4 as an `f32` holds it.
const HSV_MIN_SATURATION: f64 = 1e-4_f32 as f64;

/// The lowest temperature that Kang et al. fitted.
const MIN_KELVIN: f64 = 1667.0;

/// The highest temperature that they fitted.
const MAX_KELVIN: f64 = 25000.0;

const LMS_FROM_REC709: Matrix = [
    [0.4122214695, 0.5363325373, 0.0514459933],
    [0.2119034958, 0.6806995506, 0.1073969535],
    [0.0883024592, 0.2817188391, 0.6299787017],
];

const OKLAB_FROM_LMS_ROOTS: Matrix = [
    [0.2104542683, 0.7936177747, -0.004072043],
    [1.9779985324, -2.428592242, 0.4505937096],
    [0.0259040425, 0.7827717125, -0.8086757549],
];

const LMS_ROOTS_FROM_OKLAB: Matrix = [
    [1.0, 0.3963377774, 0.2158037573],
    [1.0, -0.1055613458, -0.0638541728],
    [1.0, -0.0894841775, -1.291485548],
];

const REC709_FROM_LMS: Matrix = [
    [4.0767416361, -3.3077115393, 0.2309699032],
    [-1.2684379733, 2.6097573493, -0.341319376],
    [-0.0041960761, -0.7034186179, 1.7076146941],
];

const REC709_FROM_XYZ: Matrix =
    [[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.204, 1.057]];

/// Hue in turns, saturation and value, with no transfer curve. A grey has hue 0.
#[must_use]
#[inline]
pub fn rgb_to_hsv(color: DVec3) -> DVec3 {
    let [red, green, blue] = color.to_array();
    let value = color.max_element();
    let chroma = value - color.min_element();
    if value.min(chroma) <= HSV_MIN_DIVISOR {
        return DVec3::new(0.0, 0.0, value);
    }
    let sixths = if red == value {
        (green - blue) / chroma
    } else if green == value {
        2.0 + (blue - red) / chroma
    } else {
        4.0 + (red - green) / chroma
    };
    DVec3::new(fract(sixths / 6.0), chroma / value, value)
}

/// The inverse of [`rgb_to_hsv`]. The hue wraps, and nothing is clamped.
#[must_use]
#[inline]
pub fn hsv_to_rgb(hsv: DVec3) -> DVec3 {
    let [hue, saturation, value] = hsv.to_array();
    if saturation < HSV_MIN_SATURATION {
        return DVec3::splat(value);
    }
    let sixths = 6.0 * fract(hue);
    let away_from = |centre: f64| (sixths - centre).abs();
    // How much of each channel the pure hue lacks.
    let lack = DVec3::new(2.0 - away_from(3.0), away_from(2.0) - 1.0, away_from(4.0) - 1.0);
    value * (1.0 - saturation * lack.map(saturate))
}

/// Ottosson's Oklab, in which white is (1, 0, 0). A negative cone response keeps its sign.
#[must_use]
#[inline]
pub fn linear_to_oklab(color: DVec3) -> DVec3 {
    transform(OKLAB_FROM_LMS_ROOTS, transform(LMS_FROM_REC709, color).map(libm::cbrt))
}

/// The inverse of [`linear_to_oklab`], not clamped to the gamut.
#[must_use]
#[inline]
pub fn oklab_to_linear(lab: DVec3) -> DVec3 {
    let roots = transform(LMS_ROOTS_FROM_OKLAB, lab);
    transform(REC709_FROM_LMS, roots * roots * roots)
}

/// The colour of a black body from 1667 to 25000 K, by the fit of Kang et al. Its luminance is 1
/// before negative channels are raised to 0.
#[must_use]
#[inline]
pub fn blackbody(kelvin: f64) -> DVec3 {
    let kelvin = kelvin.clamp(MIN_KELVIN, MAX_KELVIN);
    let t = 1000.0 / kelvin;
    let x = if kelvin < 4000.0 {
        polynomial(&[-0.2661239, -0.234358, 0.8776956, 0.17991], t)
    } else {
        polynomial(&[-3.0258469, 2.1070379, 0.2226347, 0.24039], t)
    };
    let y = if kelvin < 2222.0 {
        polynomial(&[-1.1063814, -1.3481102, 2.18555832, -0.20219683], x)
    } else if kelvin < 4000.0 {
        polynomial(&[-0.9549476, -1.37418593, 2.09137015, -0.16748867], x)
    } else {
        polynomial(&[3.081758, -5.8733867, 3.75112997, -0.37001483], x)
    };
    let xyz = DVec3::new(x / y, 1.0, (1.0 - x - y) / y);
    transform(REC709_FROM_XYZ, xyz).map(non_negative)
}
