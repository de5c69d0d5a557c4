//! The segments of a colour ramp.

use glam::DVec3;

use super::band::{linearstep, smoothstep};
use super::color::{linear_to_oklab, oklab_to_linear};
use super::math::mix;

/// `color` below `end`, and `next` from there on.
#[must_use]
#[inline]
pub fn ramp_constant(color: DVec3, next: DVec3, end: f64, x: f64) -> DVec3 {
    if x >= end { next } else { color }
}

/// From `color` at `start` to `next` at `end`, by [`linearstep`].
#[must_use]
#[inline]
pub fn ramp_linear(color: DVec3, next: DVec3, start: f64, end: f64, x: f64) -> DVec3 {
    mix(color, next, linearstep(start, end, x))
}

/// From `color` at `start` to `next` at `end`, by [`smoothstep`].
#[must_use]
#[inline]
pub fn ramp_smooth(color: DVec3, next: DVec3, start: f64, end: f64, x: f64) -> DVec3 {
    mix(color, next, smoothstep(start, end, x))
}

/// From `color` at `start` to `next` at `end`, along a straight line in Oklab.
#[must_use]
#[inline]
pub fn ramp_oklab(color: DVec3, next: DVec3, start: f64, end: f64, x: f64) -> DVec3 {
    match linearstep(start, end, x) {
        0.0 => color,
        1.0 => next,
        share => oklab_to_linear(mix(linear_to_oklab(color), linear_to_oklab(next), share)),
    }
}
