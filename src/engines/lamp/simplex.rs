//! Nelder and Mead's search for a minimum. It needs no derivatives, which a hard edge lacks.

use std::vec::Vec;

/// The steps of a search, for each coordinate.
const STEPS: usize = 60;

/// A search ends when its corners' costs differ by less than this share of the least.
const SETTLED: f32 = 1e-4;

/// A point near the origin where `cost` is least. The first moves are 1 along each axis.
pub fn minimize(dimensions: usize, cost: impl Fn(&[f32]) -> f32) -> Vec<f32> {
    let corner = |point: Vec<f32>| -> (f32, Vec<f32>) {
        (Some(cost(&point)).filter(|own| !own.is_nan()).unwrap_or(f32::INFINITY), point)
    };
    let between = |from: &[f32], to: &[f32], share: f32| {
        corner(from.iter().zip(to).map(|(from, to)| from + share * (to - from)).collect())
    };
    let along = |axis: usize| (1..=dimensions).map(|own| f32::from(own == axis)).collect();
    let mut corners: Vec<(f32, Vec<f32>)> = (0..=dimensions).map(along).map(corner).collect();
    corners.sort_by(|a, b| a.0.total_cmp(&b.0));

    for _ in 0..STEPS * dimensions {
        let (others, (best, worst)) = (&corners[..dimensions], (&corners[0], &corners[dimensions]));
        if worst.0 - best.0 <= SETTLED * best.0 {
            break;
        }
        let sum = |axis: usize| others.iter().map(|own| own.1[axis]).sum::<f32>();
        let middle: Vec<f32> = (0..dimensions).map(|axis| sum(axis) / dimensions as f32).collect();
        let mirrored = between(&middle, &worst.1, -1.0);
        let next = if mirrored.0 < best.0 {
            let farther = between(&middle, &worst.1, -2.0);
            if farther.0 < mirrored.0 { farther } else { mirrored }
        } else if mirrored.0 < others[dimensions - 1].0 {
            mirrored
        } else {
            between(&middle, if mirrored.0 < worst.0 { &mirrored.1 } else { &worst.1 }, 0.5)
        };
        if next.0 < worst.0 {
            corners[dimensions] = next;
        } else {
            corners = corners.iter().map(|own| between(&best.1, &own.1, 0.5)).collect();
        }
        corners.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    corners.swap_remove(0).1
}
