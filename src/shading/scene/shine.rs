//! Where a cel surface cannot have a highlight or a rim, found without their costly powers.
//!
//! Few points have either. Both tests err towards "may", so that skipping changes no result.

use crate::math::*;
use crate::shading::formulas::specular::shininess_from_smoothness;
use crate::shading::models::cel::{Cel, cel_rim_start, cel_specular_start};

/// A factor on where a highlight's or a rim's edge starts, which covers the error of a power.
const MARGIN: f32 = 0.99;

/// Covers the rounding of a cosine between unit vectors.
const COSINE_MARGIN: f32 = 1e-5;

/// There is no highlight where the cosine between the normal and the halfway vector is below this.
#[inline(always)]
pub(crate) fn least_highlight_cosine(material: Cel) -> f32 {
    let start = cel_specular_start(material);
    if !(start > 0.0 && material.edge_specular >= 0.0) {
        return f32::NEG_INFINITY;
    }
    // The glint is at most cosineⁿ, which is at most e^(n (cosine − 1)).
    let peak = max(saturate(material.smoothness) / (MARGIN * start), 1.0);
    1.0 - log(min(peak, f32::MAX)) / shininess_from_smoothness(material.smoothness) - COSINE_MARGIN
}

/// There is no rim where the exposure is at most this.
#[inline(always)]
pub(crate) fn least_rim_exposure<R: Real>(n_dot_v: R, material: Cel) -> R {
    let least_power = MARGIN * cel_rim_start(material) / max(1.0 - n_dot_v, MIN_WIDTH);
    // With t = saturate(rim_threshold), the exposure's power is at most 1 − t + t × exposure.
    let t = saturate(material.rim_threshold);
    max((least_power - (1.0 - t)) * (1.0 / max(t, MIN_WIDTH)), 0.0)
}
