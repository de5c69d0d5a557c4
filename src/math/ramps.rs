//! Ramps between two edges, which unlike a GPU's own are defined for any edges.

use super::*;

shader!(
    /// A straight ramp from 0 at `edge0` to 1 at `edge1`, level outside them.
    ///
    /// Reversed edges fall. Equal edges give 1 for x > edge and else 0, so a term that is clamped
    /// at 0 and banded from 0 stays dark.
    ///
    /// ```
    /// assert_eq!(rimlight::linearstep(2.0, 6.0, 3.0), 0.25);
    /// ```
    pub fn linearstep<R: Real>(edge0: R, edge1: R, x: R) -> R {
        let width = abs(edge1 - edge0);
        let past = (x - edge0) * select(at_least(edge1, edge0), 1.0, -1.0);
        let ramp = saturate(past / max(width, MIN_WIDTH));
        select(greater(past, width), 1.0, ramp)
    }

    /// An S-shaped ramp from 0 at `edge0` to 1 at `edge1`: t^2 (3 - 2t) of `linearstep`.
    ///
    /// Unlike a GPU's own, it is defined for equal and reversed edges.
    pub fn smoothstep<R: Real>(edge0: R, edge1: R, x: R) -> R {
        hermite(linearstep(edge0, edge1, x))
    }

    /// Internal: the S curve on [0, 1].
    pub(crate) fn hermite<R: Real>(t: R) -> R {
        t * t * mul_add(t, -2.0, 3.0)
    }
);
