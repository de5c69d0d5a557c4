//! MaterialX's noises, with one cell per unit.

use glam::{DVec2, DVec3, IVec2, IVec3};

use super::hash::{lookup3, unit_interval};
use super::math::fract;

/// The last `f32` below 2³¹, so that the index of a cell fits an `i32`.
const MAX_COORDINATE: f64 = 2_147_483_520.0;

/// MaterialX's factor, which brings Perlin's noise in the plane to about ±1.
const PERLIN_2D_SCALE: f64 = 0.6616;

/// The same factor in space.
const PERLIN_SCALE: f64 = 0.982;

/// Where Worley's search for the nearest point starts, and so the most that it returns.
const WORLEY_MAX_DISTANCE: f64 = 1000.0;

/// Bounds the loop of a shader.
const MAX_OCTAVES: u32 = 8;

/// Keeps the last octave's amplitude finite in an `f32`.
const MAX_DIMINISH: f64 = 1e4;

/// One random value in [0, 1) for each square.
#[must_use]
#[inline]
pub fn noise_cell_2d(uv: DVec2) -> f64 {
    let (cell, _) = locate_2d(uv);
    unit_interval(lookup3(&cell.to_array()))
}

/// One random value in [0, 1) for each cube.
#[must_use]
#[inline]
pub fn noise_cell(position: DVec3) -> f64 {
    let (cell, _) = locate(position);
    unit_interval(lookup3(&cell.to_array()))
}

/// Perlin's gradient noise in the plane: within ±1, and 0 at the corners of the cells.
#[must_use]
#[inline]
pub fn noise_perlin_2d(uv: DVec2) -> f64 {
    let (cell, within) = locate_2d(uv);
    let mut sum = 0.0;
    for y in 0..=1 {
        for x in 0..=1 {
            let corner = IVec2::new(x, y);
            let weight = corner_weight(x, within.x) * corner_weight(y, within.y);
            let hash = lookup3(&(cell + corner).to_array());
            sum += weight * gradient_2d(hash, within - corner.as_dvec2());
        }
    }
    PERLIN_2D_SCALE * sum
}

/// Perlin's gradient noise in space: within ±1.018, and 0 at the corners of the cells.
#[must_use]
#[inline]
pub fn noise_perlin(position: DVec3) -> f64 {
    let (cell, within) = locate(position);
    let mut sum = 0.0;
    for z in 0..=1 {
        for y in 0..=1 {
            for x in 0..=1 {
                let corner = IVec3::new(x, y, z);
                let weight = corner_weight(x, within.x)
                    * corner_weight(y, within.y)
                    * corner_weight(z, within.z);
                let hash = lookup3(&(cell + corner).to_array());
                sum += weight * gradient(hash, within - corner.as_dvec3());
            }
        }
    }
    PERLIN_SCALE * sum
}

/// The distance to the nearest point of the 9 squares around `uv`. Each square has one, which
/// `jitter` moves from its centre.
#[must_use]
#[inline]
pub fn noise_worley_2d(uv: DVec2, jitter: f64) -> f64 {
    let (cell, within) = locate_2d(uv);
    let mut nearest = WORLEY_MAX_DISTANCE;
    for y in -1..=1 {
        for x in -1..=1 {
            let offset = IVec2::new(x, y);
            let neighbour = cell + offset;
            let random = |axis| unit_interval(lookup3(&[neighbour.x, neighbour.y, axis]));
            let shift = DVec2::new(random(0), random(1)) - 0.5;
            let point = offset.as_dvec2() + 0.5 + jitter * shift;
            nearest = nearest.min(point.distance(within));
        }
    }
    nearest
}

/// [`noise_worley_2d`] in space, over the 27 cubes around `position`.
#[must_use]
#[inline]
pub fn noise_worley(position: DVec3, jitter: f64) -> f64 {
    let (cell, within) = locate(position);
    let mut nearest = WORLEY_MAX_DISTANCE;
    for z in -1..=1 {
        for y in -1..=1 {
            for x in -1..=1 {
                let offset = IVec3::new(x, y, z);
                let neighbour = cell + offset;
                let random = |axis| unit_interval(lookup3(&neighbour.extend(axis).to_array()));
                let shift = DVec3::new(random(0), random(1), random(2)) - 0.5;
                let point = offset.as_dvec3() + 0.5 + jitter * shift;
                nearest = nearest.min(point.distance(within));
            }
        }
    }
    nearest
}

/// The sum of up to 8 `octaves` of [`noise_perlin`], not normalised. Each has `lacunarity` times
/// the frequency of the one before, and `diminish` times its amplitude.
#[must_use]
#[inline]
pub fn noise_fractal(position: DVec3, octaves: u32, lacunarity: f64, diminish: f64) -> f64 {
    let diminish = diminish.clamp(-MAX_DIMINISH, MAX_DIMINISH);
    let mut position = position.map(confine);
    let mut amplitude = 1.0;
    let mut sum = 0.0;
    for _ in 0..octaves.min(MAX_OCTAVES) {
        sum += amplitude * noise_perlin(position);
        position = (position * lacunarity).map(confine);
        amplitude *= diminish;
    }
    sum
}

#[inline]
fn confine(coordinate: f64) -> f64 {
    coordinate.clamp(-MAX_COORDINATE, MAX_COORDINATE)
}

/// The square that holds `uv`, and the place within it.
#[inline]
fn locate_2d(uv: DVec2) -> (IVec2, DVec2) {
    let uv = uv.map(confine);
    (uv.map(libm::floor).as_ivec2(), uv.map(fract))
}

/// The cube that holds `position`, and the place within it.
#[inline]
fn locate(position: DVec3) -> (IVec3, DVec3) {
    let position = position.map(confine);
    (position.map(libm::floor).as_ivec3(), position.map(fract))
}

/// The share of `corner`, 0 or 1, at `t` along one axis: Perlin's quintic fade.
#[inline]
fn corner_weight(corner: i32, t: f64) -> f64 {
    let fade = t * t * t * (6.0 * t * t - 15.0 * t + 10.0);
    if corner == 1 { fade } else { 1.0 - fade }
}

/// The dot product of `offset` with the one of 8 gradients that `hash` chooses.
#[inline]
fn gradient_2d(hash: u32, offset: DVec2) -> f64 {
    let (u, v) = if hash % 8 < 4 { (offset.x, offset.y) } else { (offset.y, offset.x) };
    signed_sum(hash, u, 2.0 * v)
}

/// The dot product of `offset` with the one of 12 gradients that `hash` chooses.
#[inline]
fn gradient(hash: u32, offset: DVec3) -> f64 {
    let choice = hash % 16;
    let u = if choice < 8 { offset.x } else { offset.y };
    let v = match choice {
        0..4 => offset.y,
        12 | 14 => offset.x,
        _ => offset.z,
    };
    signed_sum(hash, u, v)
}

/// ±u ± v, with the signs in the two lowest bits of `hash`.
#[inline]
fn signed_sum(hash: u32, u: f64, v: f64) -> f64 {
    let u = if hash & 1 == 0 { u } else { -u };
    let v = if hash & 2 == 0 { v } else { -v };
    u + v
}
