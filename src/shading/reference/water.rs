//! Gerstner's waves. y is up, and `uv` is the x and z of a point of the water at rest.

use core::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::geometry::safe_normalize;
use super::math::{fract, saturate};
use crate::GerstnerWave;

/// Keeps the phase finite.
const MIN_WAVELENGTH: f64 = 1e-4;

/// Keeps the normal from vanishing on a sharp crest, and from pointing down on a folded one.
const MIN_NORMAL_Y: f64 = 1e-4;

/// Bounds the loop of a shader.
const MAX_ITERATIONS: u32 = 16;

/// How far one wave moves the point that rests at `uv`.
#[must_use]
#[inline]
pub fn gerstner_offset(
    uv: DVec2,
    time: f64,
    direction: DVec2,
    wavelength: f64,
    steepness: f64,
    speed: f64,
) -> DVec3 {
    Wave::new(direction, wavelength, steepness, speed).offset(uv, time)
}

/// The normal of one wave, at the point that it has moved from `uv`.
#[must_use]
#[inline]
pub fn gerstner_normal(
    uv: DVec2,
    time: f64,
    direction: DVec2,
    wavelength: f64,
    steepness: f64,
    speed: f64,
) -> DVec3 {
    let wave = Wave::new(direction, wavelength, steepness, speed);
    let (sin, cos) = libm::sincos(wave.phase(uv, time));
    upward(DVec3::Y - wave.steepness * (cos * wave.direction + sin * DVec3::Y))
}

/// The sum of the offsets of the first `count` waves.
#[must_use]
#[inline]
pub fn waves_offset(uv: DVec2, time: f64, waves: [GerstnerWave; 8], count: u32) -> DVec3 {
    first(waves, count).map(|wave| wave.offset(uv, time)).sum()
}

/// The normal of the surface that [`waves_offset`] makes: the cross product of its tangents.
#[must_use]
#[inline]
pub fn waves_normal(uv: DVec2, time: f64, waves: [GerstnerWave; 8], count: u32) -> DVec3 {
    let mut tangent_x = DVec3::X;
    let mut tangent_z = DVec3::Z;
    for wave in first(waves, count) {
        let derivative = wave.derivative(uv, time);
        tangent_x += wave.direction.x * derivative;
        tangent_z += wave.direction.z * derivative;
    }
    upward(tangent_z.cross(tangent_x))
}

/// The resting point that the waves carry to the x and z of `position`, by up to 16 fixed-point
/// `iterations`. They converge if the steepnesses add up to less than 1.
#[must_use]
#[inline]
pub fn waves_uv(
    position: DVec2,
    time: f64,
    waves: [GerstnerWave; 8],
    count: u32,
    iterations: u32,
) -> DVec2 {
    let mut uv = position;
    for _ in 0..iterations.min(MAX_ITERATIONS) {
        uv = position - waves_offset(uv, time, waves, count).xz();
    }
    uv
}

/// The height of the water at the x and z of `position`: that of the point at [`waves_uv`].
#[must_use]
#[inline]
pub fn waves_height(
    position: DVec2,
    time: f64,
    waves: [GerstnerWave; 8],
    count: u32,
    iterations: u32,
) -> f64 {
    let uv = waves_uv(position, time, waves, count, iterations);
    waves_offset(uv, time, waves, count).y
}

/// A wave whose parameters are in their ranges.
struct Wave {
    /// Horizontal, and either of unit length or zero.
    direction: DVec3,
    wavelength: f64,
    steepness: f64,
    speed: f64,
}

impl Wave {
    fn new(direction: DVec2, wavelength: f64, steepness: f64, speed: f64) -> Self {
        Self {
            direction: safe_normalize(DVec3::new(direction.x, 0.0, direction.y)),
            wavelength: wavelength.max(MIN_WAVELENGTH),
            steepness: saturate(steepness),
            speed,
        }
    }

    /// In radians, within one turn.
    fn phase(&self, uv: DVec2, time: f64) -> f64 {
        TAU * fract((self.direction.xz().dot(uv) - self.speed * time) / self.wavelength)
    }

    /// Each point goes round an upright circle.
    fn offset(&self, uv: DVec2, time: f64) -> DVec3 {
        let (sin, cos) = libm::sincos(self.phase(uv, time));
        let amplitude = self.steepness * self.wavelength / TAU;
        amplitude * (cos * self.direction + sin * DVec3::Y)
    }

    /// The change of the offset per unit of distance along the wave's direction.
    fn derivative(&self, uv: DVec2, time: f64) -> DVec3 {
        let (sin, cos) = libm::sincos(self.phase(uv, time));
        self.steepness * (cos * DVec3::Y - sin * self.direction)
    }
}

#[inline]
fn first(waves: [GerstnerWave; 8], count: u32) -> impl Iterator<Item = Wave> {
    waves.into_iter().take(count as usize).map(|wave| {
        let GerstnerWave { direction, wavelength, steepness, speed } = wave;
        Wave::new(direction.as_dvec2(), wavelength.into(), steepness.into(), speed.into())
    })
}

/// `normal`, raised above the horizon and normalised.
#[inline]
fn upward(normal: DVec3) -> DVec3 {
    safe_normalize(normal.with_y(normal.y.max(MIN_NORMAL_Y)))
}
