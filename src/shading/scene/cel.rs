//! Several lights on a cel surface, as a scalar and in SIMD.

use super::lights::{Lighting, Sparse};
use super::mixture::{Combine, Mixture};
use super::prepared::{Arrival, squared_plus};
use crate::math::*;
use crate::shading::formulas::specular::shininess_from_smoothness;
use crate::shading::models::cel::*;

/// A factor on where a highlight's or a rim's edge starts, which covers the error of a power.
const MARGIN: f32 = 0.99;

/// Keeps the terms of the bound for a full rim well above 0.
const MIN_START: f32 = 1e-6;

/// Covers the rounding of a cosine between unit vectors.
const COSINE_MARGIN: f32 = 1e-5;

/// `mixture` with more lights, in any way of combining.
#[inline(always)]
pub(crate) fn add_mixed<V: Vector>(
    mixture: Mixture<V>,
    lights: impl Lighting<V>,
    view: V,
    n_dot_v: V::Scalar,
    material: Cel<V::Scalar>,
    combine: Combine,
) -> Mixture<V> {
    lights.fold(
        mixture,
        #[inline(always)]
        |mixture, arrival, shadow| {
            let exposure = exposure(arrival, shadow, material);
            let glint = cel_lobe(sqrt(halfway_square(arrival, view, n_dot_v)), material) * exposure;
            mixture.with(arrival.light.color, exposure, glint, n_dot_v, material, combine)
        },
    )
}

/// `sum` with more lights, for [`Combine::BandThenSum`] and one material.
///
/// Few points have a highlight or a rim, so their two powers are taken only where they may.
#[inline(always)]
pub(crate) fn add_banded<V: Vector>(
    sum: V,
    lights: impl Lighting<V>,
    view: V,
    n_dot_v: V::Scalar,
    cel: Cel,
) -> V {
    let material: Cel<V::Scalar> = lifted(cel, n_dot_v);
    let least_cosine = least_highlight_cosine(cel);
    let (least_square, [least_exposure, full_exposure]) =
        (least_cosine * abs(least_cosine), rim_exposures(n_dot_v, cel));
    lights.add_sparse(
        sum,
        #[inline(always)]
        |arrival, shadow| {
            let (exposure, square) =
                (exposure(arrival, shadow, material), halfway_square(arrival, view, n_dot_v));
            let may_glint = at_least(square, least_square) & greater(exposure, 0.0);
            let (tone, has_full_rim) =
                (cel_tone(exposure, material), greater(exposure, full_exposure));
            Sparse {
                common: select(has_full_rim, tone + saturate(material.smoothness), tone),
                is_rare: (may_glint | greater(exposure, least_exposure)) & !has_full_rim,
                arguments: V::new(exposure, square, n_dot_v),
            }
        },
        #[inline(always)]
        |arguments| {
            let [exposure, square, n_dot_v] = arguments.to_array();
            // In two arms, the two powers can overlap where both are needed.
            if at_least(square, least_square).any() {
                cel_gloss(exposure, cel_lobe(sqrt(square), material) * exposure, n_dot_v, material)
            } else {
                cel_gloss(exposure, exposure.lift(0.0), n_dot_v, material)
            }
        },
    )
}

/// [`cel_exposure`]. In two arms, the shadow's edge is computed once for lights that have none.
#[inline(always)]
fn exposure<V: Vector>(
    Arrival { light, cosine }: Arrival<V>,
    shadow: Option<V::Scalar>,
    material: Cel<V::Scalar>,
) -> V::Scalar {
    let unshadowed = match shadow {
        Some(shadow) => cel_unshadowed(shadow, material),
        None => cel_unshadowed(1.0, material),
    };
    cel_exposure_at(cosine, light.attenuation, unshadowed, material)
}

/// The square of max(n·h, 0), from the two cosines that are at hand.
#[inline(always)]
fn halfway_square<V: Vector>(
    Arrival { light, cosine }: Arrival<V>,
    view: V,
    n_dot_v: V::Scalar,
) -> V::Scalar {
    let along = max(cosine + n_dot_v, 0.0);
    along * along / squared_plus(light.direction + view, TINY_SQUARE)
}

/// There is no highlight where the cosine between the normal and the halfway vector is below this.
#[inline(always)]
fn least_highlight_cosine(material: Cel) -> f32 {
    let start = cel_specular_start(material);
    if !(start > 0.0 && material.edge_specular >= 0.0) {
        return f32::NEG_INFINITY;
    }
    // The glint is at most cosineⁿ, which is at most e^(n (cosine − 1)).
    let peak = max(saturate(material.smoothness) / (MARGIN * start), 1.0);
    1.0 - log(min(peak, f32::MAX)) / shininess_from_smoothness(material.smoothness) - COSINE_MARGIN
}

/// There is no rim where the exposure e is at most the first, and a full one where it is above the second.
///
/// For a threshold t in [0, 1], e / (t + (1 − t) e) ≤ e^t ≤ 1 − t + t e.
#[inline(always)]
fn rim_exposures<R: Real>(n_dot_v: R, material: Cel) -> [R; 2] {
    let (edge, t) = (max(1.0 - n_dot_v, MIN_WIDTH), saturate(material.rim_threshold));
    let start = cel_rim_start(material);
    let least = max((MARGIN * start / edge - (1.0 - t)) * (1.0 / max(t, MIN_WIDTH)), 0.0);
    let is_bounded = material.rim_threshold <= 1.0 && start > MIN_START;
    let end =
        if is_bounded { (start + max(material.edge_rim_offset, 0.0)) / MARGIN } else { f32::MAX };
    [least, end * max(t, MIN_START) / max(edge - end * (1.0 - t), 0.0)]
}
