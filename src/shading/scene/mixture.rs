//! Several lights on a cel surface, in each way of [`Combine`].

use super::light::brightness;
use crate::math::*;
use crate::shading::models::cel::{Cel, cel_bands};

/// How the cel shader combines several lights. With one light all three agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Combine {
    /// Each light has its own bands, and they add up where they overlap. The original's way.
    #[default]
    BandThenSum,
    /// The lights add up to one set of bands, in their average colour.
    SumThenBand,
    /// Only the light with the largest exposure times brightest channel counts; the first wins a
    /// tie.
    StrongestThenBand,
}

shader!(
    /// What the lights so far have added up to. It starts as zeros.
    pub(crate) struct Mixture<V: Vector> {
        /// The sum of the colours times their bands or their exposures, or the strongest's colour.
        pub color: V,
        /// The sum of the exposures, or the strongest's. `BandThenSum` does not use it.
        pub exposure: V::Scalar,
        /// The same for the highlights before banding.
        pub glint: V::Scalar,
        /// The strongest light's exposure times its brightest channel.
        pub strength: V::Scalar,
    }
);

impl<V: Vector> Mixture<V> {
    /// With one more light.
    #[inline(always)]
    pub(crate) fn with(
        self,
        color: V,
        exposure: V::Scalar,
        glint: V::Scalar,
        n_dot_v: V::Scalar,
        material: Cel<V::Scalar>,
        combine: Combine,
    ) -> Self {
        match combine {
            Combine::BandThenSum => {
                let bands = cel_bands(exposure, glint, n_dot_v, material);
                Self { color: mul_add(color, bands, self.color), ..self }
            }
            Combine::SumThenBand => Self {
                color: mul_add(color, exposure, self.color),
                exposure: self.exposure + exposure,
                glint: self.glint + glint,
                ..self
            },
            Combine::StrongestThenBand => {
                let strength = exposure * brightness(color);
                let is_first = equal(self.exposure, 0.0);
                let wins = greater(exposure, 0.0) & (is_first | greater(strength, self.strength));
                Self {
                    color: select(wins, color, self.color),
                    exposure: select(wins, exposure, self.exposure),
                    glint: select(wins, glint, self.glint),
                    strength: select(wins, strength, self.strength),
                }
            }
        }
    }

    /// The light that all of them give the surface, before the ambient and the albedo.
    #[inline(always)]
    pub(crate) fn lighting(
        self,
        n_dot_v: V::Scalar,
        material: Cel<V::Scalar>,
        combine: Combine,
    ) -> V {
        let color = match combine {
            Combine::BandThenSum => return self.color,
            Combine::SumThenBand => self.color / max(self.exposure, f32::MIN_POSITIVE),
            Combine::StrongestThenBand => self.color,
        };
        color * cel_bands(self.exposure, self.glint, n_dot_v, material)
    }
}
