//! Several lights on an MToon surface.
//!
//! A light adds a blend of two colours that are the same for all lights. So the lights' shares of
//! each are summed, and the material's colours come in once, at the end.

use crate::math::*;
use crate::shading::formulas::band::slope;
use crate::shading::models::mtoon::{Mtoon, MtoonMaterial, mtoon_rim};

shader!(
    /// MToon's edge between the shade and the lit side, as a line over the cosine.
    pub(crate) struct Edge<R: Real> {
        pub offset: R,
        pub steepness: R,
    }
);

impl<R: Real> Edge<R> {
    #[inline(always)]
    pub(crate) fn new<V: Vector<Scalar = R>>(shading: Mtoon<V>) -> Self {
        let half_width = 1.0 - saturate(shading.shading_toony);
        Self { offset: shading.shading_shift + half_width, steepness: slope(2.0 * half_width) }
    }

    /// How much of a light gets the lit colour.
    #[inline(always)]
    pub(crate) fn share(self, cosine: R, shadow: Option<R>) -> R {
        let share = saturate((cosine + self.offset) * self.steepness);
        match shadow {
            Some(shadow) => share * shadow,
            None => share,
        }
    }
}

/// The surface's colour, from `all` the light that arrives and the part of it that is `lit`.
#[inline(always)]
pub(crate) fn blend<V: Vector>(
    normal: V,
    view: V,
    matcap: V,
    all: V,
    lit: V,
    material: MtoonMaterial<V>,
) -> V {
    let MtoonMaterial { shading, rim, emission } = material;
    let shaded = mul_add(shading.lit_color, lit, mul_add(shading.shade_color, all - lit, emission));
    shaded + mtoon_rim(normal, view, matcap, all, rim)
}
