//! Several lights on an MToon surface, as a scalar and in SIMD.

use super::lights::Lighting;
use super::prepared::Arrival;
use crate::math::*;
use crate::shading::formulas::band::slope;
use crate::shading::models::mtoon::{Mtoon, MtoonMaterial, mtoon_rim};

shader!(
    /// The light that arrives at a surface. Both parts start as the ambient.
    ///
    /// A light adds a blend of two colours that are the same for all lights. So the lights' shares of
    /// each are summed, and the material's colours come in once, at the end.
    pub(crate) struct Shares<V: Vector> {
        pub all: V,
        /// The part that gets the lit colour.
        pub lit: V,
    }
);

impl<V: Vector> Shares<V> {
    /// With more lights.
    #[inline(always)]
    pub(crate) fn with(self, lights: impl Lighting<V>, shading: Mtoon<V>) -> Self {
        let half_width = 1.0 - saturate(shading.shading_toony);
        let (offset, steepness) = (shading.shading_shift + half_width, slope(2.0 * half_width));
        lights.fold(
            self,
            #[inline(always)]
            |Self { all, lit }, Arrival { light, cosine }, shadow| {
                let mut share = saturate((cosine + offset) * steepness);
                if let Some(shadow) = shadow {
                    share *= shadow;
                }
                Self {
                    all: mul_add(light.color, light.attenuation, all),
                    lit: mul_add(light.color, light.attenuation * share, lit),
                }
            },
        )
    }

    /// The surface's colour.
    #[inline(always)]
    pub(crate) fn color(self, normal: V, view: V, matcap: V, material: MtoonMaterial<V>) -> V {
        let (Self { all, lit }, MtoonMaterial { shading, rim, emission }) = (self, material);
        let glow = emission + mtoon_rim(normal, view, matcap, all, rim);
        mul_add(shading.lit_color, lit, mul_add(shading.shade_color, all - lit, glow))
    }
}
