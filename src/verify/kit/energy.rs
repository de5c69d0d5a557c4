//! The integral of a function over all directions of its light.
//!
//! A sharp highlight falls between the points of an even grid. So there are two lattices, each
//! densest at its pole: halfway vectors about the normal, where Blinn's lobe is round, and lights
//! about the mirrored view, where Phong's is. A point's weight is one over their summed densities.

use super::trial::{Fault, Trial};
use core::f64::consts::{FRAC_PI_2, PI, TAU};
use core::ops::Range;
use glam::DVec3;
use std::vec;
use std::vec::Vec;

/// Consecutive Fibonacci numbers, which make an even lattice of `POINTS` points.
const POINTS: u32 = 6765;
const STRIDE: u32 = 4181;

/// The relative error that is allowed for the lattices.
pub(super) const QUADRATURE_ERROR: f64 = 2e-3;

/// Directions at the angles `reach`·u² from `pole`, for u evenly in [0, 1].
#[derive(Clone, Copy)]
struct Lattice {
    pole: DVec3,
    reach: f64,
}

impl Lattice {
    fn points(self) -> impl Iterator<Item = DVec3> {
        let (tangent, bitangent) = self.pole.any_orthonormal_pair();
        (0..POINTS).map(move |point| {
            let u = (f64::from(point) + 0.5) / f64::from(POINTS);
            let azimuth = TAU * f64::from(point * STRIDE % POINTS) / f64::from(POINTS);
            let (sin, cos) = (self.reach * u * u).sin_cos();
            self.pole * cos + (tangent * azimuth.cos() + bitangent * azimuth.sin()) * sin
        })
    }

    /// Points per steradian.
    fn density(self, direction: DVec3) -> f64 {
        let sin = self.pole.cross(direction).length();
        let angle = sin.atan2(self.pole.dot(direction));
        f64::from(POINTS) / (TAU * sin * 2.0 * (self.reach * angle).sqrt())
    }
}

/// Integrates each component over the sphere of directions in the columns `light`.
pub(super) fn integrate(
    trial: Trial<'_>,
    row: &[f32],
    light: Range<usize>,
    normal: DVec3,
    view: DVec3,
) -> Result<Vec<f64>, Fault> {
    // A halfway vector and its negation mirror the view alike, so a hemisphere has them all.
    let halfways = Lattice { pole: normal, reach: FRAC_PI_2 };
    let lights = Lattice { pole: -view.reflect(normal), reach: PI };
    let (mut row, mut rows, mut weights) = (row.to_vec(), Vec::new(), Vec::new());
    for direction in halfways.points().map(|halfway| -view.reflect(halfway)).chain(lights.points())
    {
        direction.as_vec3().write_to_slice(&mut row[light.clone()]);
        rows.extend_from_slice(&row);
        let halfway = (direction + view).normalize_or(normal);
        let upper = halfway * halfway.dot(normal).signum();
        let by_halfway = halfways.density(upper) / (4.0 * view.dot(halfway).abs());
        weights.push(1.0 / (by_halfway + lights.density(direction)));
    }
    let mut sums = vec![0.0; trial.function.outputs()];
    for (values, weight) in trial.evaluate(&rows)?.chunks_exact(sums.len()).zip(weights) {
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
    }
    Ok(sums)
}
