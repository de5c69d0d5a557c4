//! Shades made of marks: dots, lines and dither.

use super::band::band;
use crate::math::*;
use core::f32::consts::{FRAC_PI_2, PI, TAU};

shader!(
    /// Printer's dots, one in each unit of `uv`, that cover a share `value` of the surface.
    ///
    /// 1 is inside a dot. The dots are round, touch at a value of pi / 4, and fill the corners by
    /// 1. The mean over a cell is the value, in [0, 1], at every angle and softness. `angle` turns
    /// the grid from +x towards +y, in radians. A softness of 2 fwidth(uv.x) is about a pixel.
    ///
    /// ```
    /// # use rimlight::{glam::Vec2, halftone};
    /// assert_eq!(halftone(Vec2::new(0.5, 0.6), 0.25, 0.0, 0.0), 1.0);
    /// assert_eq!(halftone(Vec2::new(0.5, 0.9), 0.25, 0.0, 0.0), 0.0);
    /// ```
    pub fn halftone<V: Vector2>(
        uv: V,
        value: V::Scalar,
        angle: V::Scalar,
        softness: V::Scalar,
    ) -> V::Scalar {
        let point = pattern_cell(uv, angle);
        let radius_squared = dot(point, point);
        /// The circle through the point meets each side of the cell in a chord of length q.
        let q2 = clamp(4.0 * radius_squared - 1.0, MIN_SQUARE, 1.0);
        /// The circle's area beyond the four chords is (1 + q^2) atan(q) - q. This polynomial times
        /// q^3 is within 8e-8 of that, and does not cancel where the dots touch.
        let high = ((0.0013043798 * q2 - 0.0065081674) * q2 + 0.016235646) * q2 - 0.030536022;
        let fit = ((high * q2 + 0.056956105) * q2 - 0.1333221) * q2 + 0.66666657;
        let beyond = fit * q2 * sqrt(q2);
        pattern_cover(saturate(PI * radius_squared - beyond), value, softness)
    }

    /// Parallel lines, one in each unit of `uv`, that cover a share `value` of the surface.
    ///
    /// 1 is inside a line. The mean over a cell is the value, in [0, 1], at every angle and
    /// softness. The lines run at `angle` from +x towards +y, in radians. Twice the fwidth of the
    /// coordinate across them is a softness of one pixel.
    ///
    /// ```
    /// # use rimlight::{glam::Vec2, hatch};
    /// assert_eq!([0.3, 0.5].map(|v| hatch(Vec2::new(7.0, v), 0.25, 0.0, 0.0)), [0.0, 1.0]);
    /// ```
    pub fn hatch<V: Vector2>(
        uv: V,
        value: V::Scalar,
        angle: V::Scalar,
        softness: V::Scalar,
    ) -> V::Scalar {
        let point = pattern_cell(uv, angle);
        pattern_cover(2.0 * abs(point.y()), value, softness)
    }

    /// The threshold of an ordered dither at a pixel, from the 8 by 8 matrix of Bayer 1973.
    ///
    /// Each block holds every (i + 1/2) / 64 once, so step(bayer, value) has a mean within 1/128 of
    /// the value. The coordinates are rounded down, and may be negative. The result is exact.
    ///
    /// ```
    /// # use rimlight::{bayer, glam::Vec2};
    /// let rank = |x| bayer(Vec2::new(x, 0.5)) * 64.0 - 0.5;
    /// assert_eq!([0.5, 1.5, 2.5, 3.5].map(rank), [0.0, 32.0, 8.0, 40.0]);
    /// ```
    pub fn bayer<V: Vector2>(pixel: V) -> V::Scalar {
        let ones = floor(pixel);
        let twos = floor(0.5 * ones);
        let fours = floor(0.5 * twos);
        let eights = floor(0.5 * fours);
        let fine = bayer_rank(ones - 2.0 * twos);
        let middle = bayer_rank(twos - 2.0 * fours);
        let coarse = bayer_rank(fours - 2.0 * eights);
        (16.0 * fine + 4.0 * middle + coarse + 0.5) * (1.0 / 64.0)
    }

    /// Internal: the 2 by 2 Bayer matrix, at coordinates that are 0 or 1.
    fn bayer_rank<V: Vector2>(bits: V) -> V::Scalar {
        2.0 * abs(bits.x() - bits.y()) + bits.y()
    }

    /// Internal: where a point is in its cell of a turned grid, from -0.5 to 0.5.
    fn pattern_cell<V: Vector2>(uv: V, angle: V::Scalar) -> V {
        let turns = angle * (1.0 / TAU);
        let half_angle = PI * clamp(turns - floor(turns + 0.5), -0.5, 0.5);
        let half_sine = pattern_sine(half_angle);
        let s = 2.0 * half_sine * pattern_sine(FRAC_PI_2 - abs(half_angle));
        let c = 1.0 - 2.0 * half_sine * half_sine;
        fract(V::new(uv.x() * c + uv.y() * s, uv.y() * c - uv.x() * s)) - 0.5
    }

    /// Internal: the sine, up to pi / 2 either way. A GPU's own may be off by 0.0008, which would
    /// move a grid by most of a cell 1000 cells from the origin.
    fn pattern_sine<R: Real>(x: R) -> R {
        let x2 = x * x;
        /// Taylor's series, whose next term is below 7e-10.
        let high = (1.0 / 6_227_020_800.0 * x2 - 1.0 / 39_916_800.0) * x2 + 1.0 / 362_880.0;
        let low = ((high * x2 - 1.0 / 5040.0) * x2 + 1.0 / 120.0) * x2 - 1.0 / 6.0;
        x * (low * x2 + 1.0)
    }

    /// Internal: 1 where `value` has passed `threshold`, which a cell has evenly from 0 to 1.
    fn pattern_cover<R: Real>(threshold: R, value: R, softness: R) -> R {
        let share = saturate(value);
        /// An edge that reached past 0 or 1 would change the mean.
        let width = min(softness, 2.0 * min(share, 1.0 - share));
        select(less(share, 1.0), band(share, threshold, width), 1.0)
    }
);
