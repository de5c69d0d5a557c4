//! The arithmetic that the formulas are written in.

use core::ops::{Add, Mul};

use glam::DVec3;

/// The rows of a matrix that multiplies a column.
pub(super) type Matrix = [[f64; 3]; 3];

/// 2¹²⁰, where a power stops.
const MAX_POWER: f64 = (1_u128 << 120) as f64;

/// `base` to the power `exponent`, where a negative base counts as 0, and 0⁰ is 1. Results stop
/// at 2¹²⁰, which is also 0 to a negative power.
#[must_use]
#[inline]
pub fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(non_negative(base), exponent).clamp(0.0, MAX_POWER)
}

/// The power of the formulas, in which a negative exponent counts as 0.
#[inline]
pub(super) fn clamped_pow(base: f64, exponent: f64) -> f64 {
    pow(base, non_negative(exponent))
}

/// `max(x, 0)`, but never −0, whose sign would survive a division or an odd power.
#[inline]
pub(super) fn non_negative(x: f64) -> f64 {
    if x <= 0.0 { 0.0 } else { x }
}

#[inline]
pub(super) fn saturate(x: f64) -> f64 {
    x.clamp(0.0, 1.0)
}

#[inline]
pub(super) fn square(x: f64) -> f64 {
    x * x
}

/// What `x` has above its floor, so never negative.
#[inline]
pub(super) fn fract(x: f64) -> f64 {
    x - libm::floor(x)
}

/// −1 below 0, and otherwise 1, also for −0.
#[inline]
pub(super) fn sign(x: f64) -> f64 {
    if x < 0.0 { -1.0 } else { 1.0 }
}

/// 1 from `edge` on, and 0 below it.
#[inline]
pub(super) fn step(edge: f64, x: f64) -> f64 {
    if x >= edge { 1.0 } else { 0.0 }
}

/// Exactly `a` at `t` = 0 and exactly `b` at `t` = 1.
#[inline]
pub(super) fn mix<T>(a: T, b: T, t: f64) -> T
where
    T: Add<Output = T> + Mul<f64, Output = T>,
{
    a * (1.0 - t) + b * t
}

/// The polynomial with these `coefficients`, from the highest power down.
#[inline]
pub(super) fn polynomial(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

#[inline]
pub(super) fn transform(matrix: Matrix, color: DVec3) -> DVec3 {
    DVec3::from_array(matrix.map(|row| DVec3::from_array(row).dot(color)))
}
