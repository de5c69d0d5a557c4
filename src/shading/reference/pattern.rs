//! Patterns that turn a value into marks. A cell is one unit of `uv`, and 1 is inside a mark.

use core::f64::consts::PI;

use glam::DVec2;

use super::band::band;
use super::math::saturate;

/// The order in which Bayer's 2×2 matrix fills, by row and column.
const BAYER_2X2: [[f64; 2]; 2] = [[0.0, 2.0], [3.0, 1.0]];

/// Round dots that cover `value` of each cell, on a grid turned by `angle` radians.
#[must_use]
#[inline]
pub fn halftone(uv: DVec2, value: f64, angle: f64, softness: f64) -> f64 {
    cover(disc_area_in_cell(from_cell_centre(uv, angle).length_squared()), value, softness)
}

/// Lines along `angle`, `value` of a cell wide.
#[must_use]
#[inline]
pub fn hatch(uv: DVec2, value: f64, angle: f64, softness: f64) -> f64 {
    cover(2.0 * from_cell_centre(uv, angle).y.abs(), value, softness)
}

/// Bayer's 8×8 ordered dither: each block holds every threshold (i + ½)/64 once.
#[must_use]
#[inline]
pub fn bayer(pixel: DVec2) -> f64 {
    let mut pixel = pixel.map(libm::floor);
    let mut rank = 0.0;
    // The lowest bits of the coordinates choose the highest digit of the rank, in base 4.
    for _ in 0..3 {
        let block = (pixel / 2.0).map(libm::floor);
        let odd = (pixel - 2.0 * block).cmpeq(DVec2::ONE);
        rank = 4.0 * rank + BAYER_2X2[usize::from(odd.y)][usize::from(odd.x)];
        pixel = block;
    }
    (rank + 0.5) / 64.0
}

/// The offset of `uv` from the centre of its cell, along the axes of the turned grid.
#[inline]
fn from_cell_centre(uv: DVec2, angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    let turned = DVec2::new(uv.x * cos + uv.y * sin, uv.y * cos - uv.x * sin);
    turned - turned.map(libm::floor) - 0.5
}

/// The area that a unit square shares with a disc about its centre.
#[inline]
fn disc_area_in_cell(radius_squared: f64) -> f64 {
    if radius_squared <= 0.25 {
        return PI * radius_squared;
    }
    // Four triangles, each on the chord that a side cuts, and four sectors between them.
    let chord = libm::sqrt(4.0 * radius_squared - 1.0);
    saturate(chord + radius_squared * (PI - 4.0 * libm::atan(chord)))
}

/// Whether a mark that covers `value` of the cell holds a point that it reaches at `threshold`.
#[inline]
fn cover(threshold: f64, value: f64, softness: f64) -> f64 {
    if value <= 0.0 {
        return 0.0;
    }
    if value >= 1.0 {
        return 1.0;
    }
    // An edge that ran past a threshold of 0 or 1 would change the mean.
    band(value, threshold, softness.min(2.0 * value).min(2.0 - 2.0 * value))
}
