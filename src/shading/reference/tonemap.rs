//! Tone mapping, from linear Rec. 709 to linear values in [0, 1].

use glam::DVec3;

use super::math::{
    Matrix, clamped_pow, mix, non_negative, polynomial, saturate, square, transform,
};

/// The brightening that three.js applies before Hill's curve.
const ACES_EXPOSURE: f64 = 1.0 / 0.6;

const ACES_INPUT: Matrix =
    [[0.59719, 0.35458, 0.04823], [0.076, 0.90834, 0.01566], [0.0284, 0.13383, 0.83777]];

const ACES_OUTPUT: Matrix =
    [[1.60475, -0.53108, -0.07367], [-0.10208, 1.10813, -0.00605], [-0.00327, -0.07276, 1.07602]];

/// What a dielectric reflects head-on, which PBR Neutral subtracts to leave the base colour.
const NEUTRAL_F0: f64 = 0.04;

/// The peak from which PBR Neutral compresses.
const NEUTRAL_KNEE: f64 = 0.76;

/// How fast PBR Neutral turns a compressed colour white.
const NEUTRAL_DESATURATION: f64 = 0.15;

/// Keeps AgX's logarithm finite.
const AGX_MIN_CHANNEL: f64 = 1e-10;

/// The darkest value that AgX tells from black, in stops: 10 below middle grey.
const AGX_MIN_STOP: f64 = -12.47393;

/// The stops from AgX's black to its white.
const AGX_STOPS: f64 = 16.499999;

/// Wrensch's fit to AgX's contrast curve, from the sixth power down.
const AGX_CONTRAST: [f64; 7] = [15.5, -40.14, 31.96, -6.868, 0.4298, 0.1191, -0.00232];

const AGX_INSET: Matrix = [
    [0.856627153, 0.0951212405, 0.0482516061],
    [0.137318973, 0.761241991, 0.101439036],
    [0.111898213, 0.0767994186, 0.811302368],
];

const AGX_OUTSET: Matrix = [
    [1.12710058, -0.110606643, -0.0164939387],
    [-0.141329763, 1.1578237, -0.0164939387],
    [-0.141329763, -0.110606643, 1.25193641],
];

const REC2020_FROM_REC709: Matrix =
    [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0113], [0.0164, 0.088, 0.8956]];

const REC709_FROM_REC2020: Matrix =
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]];

/// The Rec. 709 luminance, unclamped.
#[must_use]
#[inline]
pub fn luminance(color: DVec3) -> f64 {
    DVec3::new(0.2126, 0.7152, 0.0722).dot(color)
}

/// Reinhard's x/(1 + x) for each channel. Negative channels count as 0.
#[must_use]
#[inline]
pub fn tonemap_reinhard(color: DVec3) -> DVec3 {
    let color = color.map(non_negative);
    color / (1.0 + color)
}

/// Hill's fit to ACES, as three.js brightens it. Negative channels are not clamped.
#[must_use]
#[inline]
pub fn tonemap_aces(color: DVec3) -> DVec3 {
    let curve = |v: f64| {
        (square(v) + 0.0245786 * v - 0.000090537) / (0.983729 * square(v) + 0.432951 * v + 0.238081)
    };
    let fitted = transform(ACES_INPUT, color * ACES_EXPOSURE).map(curve);
    transform(ACES_OUTPUT, fitted).map(saturate)
}

/// Khronos's PBR Neutral. Negative channels count as 0.
#[must_use]
#[inline]
pub fn tonemap_neutral(color: DVec3) -> DVec3 {
    let color = color.map(non_negative);
    let least = color.min_element();
    let offset = if least < 2.0 * NEUTRAL_F0 {
        least - square(least) / (4.0 * NEUTRAL_F0)
    } else {
        NEUTRAL_F0
    };
    let color = color - offset;
    let peak = color.max_element();
    if peak < NEUTRAL_KNEE {
        return color;
    }
    let headroom = 1.0 - NEUTRAL_KNEE;
    let new_peak = 1.0 - square(headroom) / (peak - NEUTRAL_KNEE + headroom);
    let saturation = 1.0 / (1.0 + NEUTRAL_DESATURATION * (peak - new_peak));
    mix(DVec3::splat(new_peak), color * new_peak / peak, saturation)
}

/// Sobotka's AgX as three.js has it, with no look. Negative channels are not clamped.
#[must_use]
#[inline]
pub fn tonemap_agx(color: DVec3) -> DVec3 {
    let encode = |x: f64| saturate((libm::log2(x.max(AGX_MIN_CHANNEL)) - AGX_MIN_STOP) / AGX_STOPS);
    let contrast = |u: f64| polynomial(&AGX_CONTRAST, u);
    let inset = transform(AGX_INSET, transform(REC2020_FROM_REC709, color));
    let outset = transform(AGX_OUTSET, inset.map(encode).map(contrast));
    transform(REC709_FROM_REC2020, outset.map(|x| clamped_pow(x, 2.2))).map(saturate)
}
