//! Edges and bands.

pub(crate) use crate::math::ramps::hermite;
use crate::math::*;
#[doc(inline)]
pub use crate::math::{ramps::linearstep, smoothstep};

shader!(
    /// A toon edge: 0 below `threshold` and 1 above it, blended over a width of `softness`.
    ///
    /// At softness 0 the threshold itself gives 0. In a fragment shader, `fwidth(x)` as the
    /// softness gives an edge one pixel wide.
    ///
    /// ```
    /// assert_eq!(rimlight::band(0.5, 0.5, 0.1), 0.5);
    /// assert_eq!(rimlight::band(0.6, 0.5, 0.1), 1.0);
    /// ```
    pub fn band<R: Real>(x: R, threshold: R, softness: R) -> R {
        let half_width = 0.5 * max(softness, 0.0);
        smoothstep(-half_width, half_width, x - threshold)
    }

    /// A `band` whose edge is one pixel wide, in fragment shaders only.
    #[cfg(feature = "catalog")]
    pub(crate) fn band_pixel<R: Real>(x: R, threshold: R) -> R {
        band(x, threshold, x.op_fwidth())
    }

    /// Quantises [0, 1] to `count` even levels from 0 to 1, with soft edges between them.
    ///
    /// The count is rounded down, and is at least 2. The softness, in [0, 1], is the share of
    /// each level that its edges take.
    ///
    /// ```
    /// assert_eq!([0.2, 0.5, 0.8].map(|x| rimlight::bands(x, 3.0, 0.0)), [0.0, 0.5, 1.0]);
    /// ```
    pub fn bands<R: Real>(x: R, count: R, softness: R) -> R {
        let levels = max(floor(count), 2.0);
        let nearest_edge = clamp(floor(mul_add(x, levels, 0.5)), 1.0, levels - 1.0);
        let past = mul_add(x, levels, -nearest_edge);
        let width = saturate(softness);
        let steepness = slope(width);
        let rise = hermite(saturate(mul_add(past, steepness, 0.5 * width * steepness)));
        let level = nearest_edge - 1.0 + rise;
        /// A true division, since n * (1 / n) can fall short of 1.
        level
            / (levels - 1.0)
    }

    /// Rounds down to a multiple of 1 / `steps`, as Unity's Shader Graph does.
    ///
    /// `steps` is at least 1. On [0, 1] there are `steps` + 1 levels, the last only at 1.
    ///
    /// ```
    /// assert_eq!(rimlight::posterize(0.6, 4.0), 0.5);
    /// ```
    pub fn posterize<R: Real>(x: R, steps: R) -> R {
        let count = max(steps, 1.0);
        floor(x * count) / count
    }

    /// Internal: 1 / width, and merely huge at 0. A loop can compute it once, and then multiply.
    pub(crate) fn slope<R: Real>(width: R) -> R {
        select(at_least(width, 0.0), 1.0, -1.0) / max(abs(width), MIN_WIDTH)
    }
);
